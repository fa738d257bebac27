package skill

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// Anchor is what a text says of where a path starts.
type Anchor uint8

// The anchors of a path.
const (
	Unanchored     Anchor = iota
	InSkillFolder         // after a variable such as ${CLAUDE_SKILL_DIR}
	InPluginFolder        // after ${CLAUDE_PLUGIN_ROOT}
	InAttribute           // the value of src or href, so it starts at its own file
)

// PathWord is a word of code or prose that may be a relative path.
type PathWord struct {
	// Span leaves out any variable before the path.
	Span   text.Span
	Anchor Anchor
}

var (
	skillVariable = regexp.MustCompile(`(?i)[${<](?:claude_)?(?:skill[-_]?(?:dir|root|path)|baseDir)[}>]?"?$`)
	rootVariable  = regexp.MustCompile(`[${](?:CLAUDE_)?PLUGIN_ROOT}?"?$`)
	attribute     = regexp.MustCompile(`(?:src|href)=["']$`)
	// otherSkill is the name in a path such as ferry-guide:references/fares.md.
	otherSkill = regexp.MustCompile("(`\\w+|\\w-\\w+):$")
)

// longestLead is as far before a path as a variable or an attribute can start.
const longestLead = 24

// pathBytes is a table, since it is asked about every byte of every skill.
var pathBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = js.IsNameByte(byte(c)) || c == '.' || c == '/'
	}
	return table
}()

func isPathByte(c byte) bool { return pathBytes[c] }

// PathWords lists the body's words that may be relative paths, apart from its links.
func (s *Skill) PathWords() []PathWord { return PathWordsIn(s.File, s.Lines.Body, s.Links) }

// PathWordsIn lists the words after an offset that have a slash or an extension, apart from the given links.
func PathWordsIn(file *text.File, start int, links []Link) []PathWord {
	var words []PathWord
	source := file.Text
	for start < len(source) {
		end := wordEnd(source, start)
		span := text.Span{Start: start, End: end}
		start = end + 1
		for span.Len() > 0 && source[span.End-1] == '.' {
			span.End--
		}
		if !hasDotOrSlash(file.Slice(span)) {
			continue
		}
		for len(links) > 0 && links[0].Span.End <= span.Start {
			links = links[1:]
		}
		if len(links) > 0 && links[0].Span.Start < span.End {
			continue
		}
		if word, isRelative := anchored(source, span); isRelative {
			words = append(words, word)
		}
	}
	return words
}

// hasDotOrSlash is asked of every word of every skill, for which strings.ContainsAny is too slow.
func hasDotOrSlash(word string) bool {
	for i := range len(word) {
		if word[i] == '.' || word[i] == '/' {
			return true
		}
	}
	return false
}

// wordEnd takes ASCII only, since Chinese prose puts no space around a path. In backticks a name may be in any script.
func wordEnd(source string, start int) int {
	end := start
	for end < len(source) && isPathByte(source[end]) {
		end++
	}
	if start == 0 || source[start-1] != '`' || !isOpeningTick(source, start-1) {
		return end
	}
	code, _, closed := strings.Cut(source[start:min(len(source), start+longestLink)], "`")
	isOther := func(r rune) bool { return !unicode.IsLetter(r) && (r > unicode.MaxASCII || !isPathByte(byte(r))) }
	if closed && !strings.ContainsFunc(code, isOther) {
		return start + len(code)
	}
	return end
}

func isOpeningTick(source string, tick int) bool {
	before := source[max(0, tick-longestLink):tick]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return strings.Count(line, "`")%2 == 0
}

// anchored reads what stands before a word. It fails for the tail of a URL, a pattern or any other longer path.
func anchored(source string, span text.Span) (PathWord, bool) {
	if slash := strings.IndexByte(source[span.Start:span.End], '/'); slash >= 0 && span.Start > 0 {
		slash += span.Start
		afterVariable := strings.IndexByte(`$}>"`, source[span.Start-1]) >= 0
		lead := source[max(0, slash-longestLead):slash]
		rest := text.Span{Start: slash + 1, End: span.End}
		if afterVariable && skillVariable.MatchString(lead) {
			return PathWord{Span: rest, Anchor: InSkillFolder}, rest.Len() > 0
		}
		if afterVariable && rootVariable.MatchString(lead) {
			return PathWord{Span: rest, Anchor: InPluginFolder}, rest.Len() > 0
		}
	}
	lead := source[max(0, span.Start-longestLead):span.Start]
	if source[span.Start] == '/' || strings.TrimRight(lead, `$}~\%`) != lead {
		return PathWord{}, false
	}
	if strings.HasSuffix(lead, ":") && otherSkill.MatchString(lead) {
		return PathWord{}, false
	}
	if strings.TrimRight(lead, `"'`) != lead && attribute.MatchString(lead) {
		return PathWord{Span: span, Anchor: InAttribute}, true
	}
	return PathWord{Span: span}, true
}

// commonNames are files that any project may have, so that the bare name is seldom the skill's own.
var commonNames = []string{
	"agents", "changelog", "claude", "contributing", "design", "gemini", "index", "license", "package",
	"readme", "requirements", "security", "skill", "todo",
}

// IsCommonName reports whether a path is only the name of such a file.
func IsCommonName(written string) bool {
	stem := strings.TrimSuffix(written, path.Ext(written))
	return slices.Contains(commonNames, strings.ToLower(stem))
}

// NamesOwnFile reports whether a word that spells a side file's path means that file.
// A bare name may be one in the user's project, or one that the agent is to write.
func NamesOwnFile(word text.Place) bool {
	if strings.Contains(word.Text(), "/") {
		return true
	}
	return !IsCommonName(word.Text()) && !IsOutput(word)
}
