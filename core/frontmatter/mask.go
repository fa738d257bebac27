package frontmatter

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"od-lsp/core/tree"
)

// The YAML library refuses a few things that the host's parser takes as text.
// We hide each behind one private-use character, so that columns stay true, and
// bring it back in the parsed value.
const (
	maskBase = 0xF0000
	// maskedByte stands for a byte that is not UTF-8, and so keeps its width of one.
	maskedByte = maskBase + 0xD800
)

var (
	escapePair   = regexp.MustCompile(`\\\\|\\u[dD][89a-fA-F]`)
	unicodeAlias = regexp.MustCompile(`(?m)(^[ \t]*(?:-|[\w-]+:) +[&*])([^\s*]*[^\x00-\x7F][^\s*]*)`)
)

func mask(source string) string {
	if strings.Contains(source, `\u`) {
		source = escapePair.ReplaceAllStringFunc(source, func(escape string) string {
			if escape == `\\` {
				return escape
			}
			return string(rune(maskBase+'\\')) + escape[1:] // half of a surrogate pair
		})
	}
	if strings.Count(source, " &") > strings.Count(source, " & ") {
		source = unicodeAlias.ReplaceAllStringFunc(source, asciiAnchor)
	}
	var out strings.Builder
	done := 0
	for i, r := range source {
		hidden := maskBase + r
		switch {
		case r >= ' ' && r < 0x7F, r == '\n', r == '\t', r == '\r' && strings.HasPrefix(source[i:], "\r\n"):
			continue
		case r == utf8.RuneError && !strings.HasPrefix(source[i:], "\uFFFD"):
			hidden = maskedByte
		case !isUnprintable(r):
			continue
		}
		_, size := utf8.DecodeRuneInString(source[i:])
		out.WriteString(source[done:i])
		out.WriteRune(hidden)
		done = i + size
	}
	if done == 0 {
		return source
	}
	return out.String() + source[done:]
}

func isUnprintable(r rune) bool {
	isSeparator, isNoCharacter := r == 0x2028 || r == 0x2029, r == 0xFFFE || r == 0xFFFF
	return unicode.IsControl(r) || isSeparator || isNoCharacter
}

// asciiAnchor respells the name of an anchor or alias, which no value holds.
func asciiAnchor(match string) string {
	parts := unicodeAlias.FindStringSubmatch(match)
	return parts[1] + strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf {
			return 'a' + r%26
		}
		return r
	}, parts[2])
}

func unmask(value string, decodeEscapes bool) string {
	const leadByte = 0xF3 // of every character from maskBase to the end of its plane
	if strings.IndexByte(value, leadByte) < 0 {
		return value
	}
	const backslash = string(rune(maskBase + '\\'))
	var out strings.Builder
	for value != "" {
		r, size := utf8.DecodeRuneInString(value)
		switch {
		case r == maskedByte:
			out.WriteByte(0xFF)
		case r == maskBase+'\\' && decodeEscapes:
			longestPair := value[:min(len(value), 2*len(backslash)+10)]
			decoded, length := tree.Unescape(strings.ReplaceAll(longestPair, backslash, `\`))
			out.WriteRune(decoded)
			size = max(size, length/6*(len(backslash)+5))
		case r == maskBase+'\\', r >= maskBase && isUnprintable(r-maskBase):
			out.WriteRune(r - maskBase)
		default:
			out.WriteRune(r)
		}
		value = value[min(size, len(value)):]
	}
	return out.String()
}
