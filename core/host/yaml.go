package host

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

const fence = "---"

// dialect is where one host's YAML parser departs from YAML 1.2. Its zero value refuses all that any of them does.
type dialect struct {
	// allowsRepeat reports whether the key at a dotted path may appear twice.
	allowsRepeat                               func(path string) bool
	wrapsAtMargin, unknownTags, surrogatePairs bool
	controlCharacters, tabOnlyLines            bool
	// merges says that `<<` brings in another map's keys.
	merges bool
	// breaksAtSeparators says that U+2028 and U+2029 end a line.
	breaksAtSeparators bool
}

var (
	loneCR           = regexp.MustCompile(`\r($|[^\n])`)
	separators       = strings.NewReplacer("\u2028", "\n", "\u2029", "\n")
	tabOnlyLine      = regexp.MustCompile(`(?m)^\t[ \t]*\r?$`)
	surrogateEscape  = regexp.MustCompile(`(^|[^\\])(\\\\)*\\u[dD][89a-fA-F]`)
	standardTag      = regexp.MustCompile(`^!(!(str|int|float|bool|null|seq|map|binary|timestamp|set|omap|pairs))?$`)
	leadingTabs      = regexp.MustCompile(`(?m)^\t+`)
	blockScalarStart = regexp.MustCompile(`^[|>][-+0-9]*(\s+#.*)?$`)
)

func isControl(r rune) bool {
	const nextLine = 0x85
	isSpace := r == '\t' || r == '\n' || r == '\r' || r == nextLine
	return !isSpace && (r < ' ' || 0x7F <= r && r < 0xA0)
}

// parse reads YAML as the host does, or says what it refuses. The root of an empty document is nil.
func (d dialect) parse(file File, source string) (root *tree.Node, refusal string) {
	if strings.Contains(source, "\r") {
		source = loneCR.ReplaceAllString(source, "\n$1")
	}
	if d.breaksAtSeparators && strings.ContainsAny(source, "\u2028\u2029") {
		source = separators.Replace(source)
	}
	document := file.YAML // most hosts find the same text between the fences, so it is parsed once
	if !document.Found || source != file.File.Slice(document.Header) {
		document = frontmatter.ParseFile(&text.File{Text: source})
	}
	if refusal := d.refusal(source, document); refusal != "" {
		return nil, refusal
	}
	if d.merges {
		return merged(document.Root), ""
	}
	return document.Root, ""
}

func (d dialect) refusal(source string, document *frontmatter.Document) string {
	switch {
	case document.Malformed || document.PastLimit:
		return "is not valid YAML"
	case document.WrapsAtMargin && !d.wrapsAtMargin:
		return "continues a value on a line that is not indented"
	case !d.controlCharacters && strings.ContainsFunc(source, isControl):
		return "holds a control character"
	case !d.tabOnlyLines && strings.Contains(source, "\t") && tabOnlyLine.MatchString(source):
		return "has a line with only a tab"
	case !d.surrogatePairs && strings.Contains(source, `\u`) && hasSurrogateEscape(document.Root):
		return "has an escape for only half of a character, such as \"\\ud83c\""
	case document.Problem != nil && d.refusesRepeat(document.Root, ""):
		return "repeats a key"
	}
	for _, tag := range document.Tags {
		if !d.unknownTags && !standardTag.MatchString(tag) {
			return `has a word after "!" that is not a known YAML tag`
		}
	}
	return ""
}

func hasSurrogateEscape(root *tree.Node) bool {
	found := false
	root.Walk(func(node *tree.Node) {
		found = found || node.Style == tree.Double && surrogateEscape.MatchString(node.Text())
	})
	return found
}

func (d dialect) refusesRepeat(node *tree.Node, prefix string) bool {
	if node == nil || node.Style == tree.Alias {
		return false
	}
	for _, entry := range node.Replaced() {
		if d.allowsRepeat == nil || !d.allowsRepeat(prefix+entry.Key.Str) {
			return true
		}
	}
	for _, entry := range node.Entries {
		if d.refusesRepeat(entry.Value, prefix+entry.Key.Str+".") {
			return true
		}
	}
	return slices.ContainsFunc(node.Items, func(item *tree.Node) bool { return d.refusesRepeat(item, prefix+".") })
}

// merged puts the keys that `<<` brings before the map's own, which so replace them.
func merged(root *tree.Node) *tree.Node {
	base := root.Get("<<")
	if base == nil {
		return root
	}
	copied := *root
	copied.Entries = slices.Concat(base.Entries, root.Entries)
	for _, each := range base.Items {
		copied.Entries = slices.Concat(each.Entries, copied.Entries)
	}
	return &copied
}

// isValidAlone reports whether a value parses by itself.
func isValidAlone(value string) bool {
	return !frontmatter.ParseFile(&text.File{Text: "k: " + value + "\n"}).Malformed
}

// rewriteLines passes each line, without its end, through a host's repair.
func rewriteLines(source string, repair func(line string) string) string {
	var out strings.Builder
	for line := range strings.Lines(source) {
		out.WriteString(repair(strings.TrimRight(line, "\r\n")))
		out.WriteByte('\n')
	}
	return out.String()
}

func doubleQuoted(s string) string { return tree.NewString(s).JSON("") }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// header is the text between two fences.
type header struct {
	source, body string
	// end is the offset of the closing line in the text that was searched.
	end int
}

// betweenLines finds the text between the first line and the next that passes the same test, with at least
// some lines between the two.
func betweenLines(source string, least int, isFence func(line string) bool) (header, bool) {
	start, offset, number := 0, 0, 0
	for line := range strings.Lines(source) {
		fenced := isFence(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
		switch {
		case number == 0 && !fenced:
			return header{}, false
		case number == 0:
			start = len(line)
		case fenced && number > least:
			return header{source: source[start:offset], body: source[offset+len(line):], end: offset}, true
		}
		offset += len(line)
		number++
	}
	return header{}, false
}

// isPaddedFence accepts three dashes with blanks or tabs after them.
func isPaddedFence(line string) bool { return strings.TrimRight(line, " \t") == fence }

// withoutLastBreak is for a host that gives its parser no final line end, which only block text can tell.
func withoutLastBreak(file File, source string) string {
	if root := file.YAML.Root; root.Is(tree.Map) && len(root.Entries) > 0 {
		if root.Entries[len(root.Entries)-1].Value.Style != tree.Block {
			return source
		}
	}
	return strings.TrimSuffix(strings.TrimSuffix(source, "\n"), "\r")
}

// asJSYAMLSees is the source as js-yaml gets it from its hosts: they cut the last line end, and it adds a missing one.
func asJSYAMLSees(file File, source string) string {
	source = withoutLastBreak(file, source)
	if !strings.HasSuffix(source, "\n") {
		source += "\n"
	}
	return source
}

var yamlDate = regexp.MustCompile(`^\d{4}-\d\d?-\d\d?([Tt ]+\d\d?:\d\d:\d\d.*)?$`)

// isPlainLike reports whether a value that is text in YAML 1.2 has no quotes and fits an older type's pattern.
func isPlainLike(node *tree.Node, pattern *regexp.Regexp) bool {
	return node.Is(tree.String) && node.Style == tree.Plain && pattern.MatchString(node.Str)
}
