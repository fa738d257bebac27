package skill

import (
	"regexp"
	"strings"

	"od-lsp/core/markup"
	"od-lsp/core/text"
)

// Call is a place in Markdown that may name a skill: as /name, as $name, or alone between backticks.
type Call struct {
	// Span is the name, and Sign the character before it.
	Span text.Span
	Sign byte
}

var (
	callPattern = regexp.MustCompile("[/$`][a-z0-9]+(?:-[a-z0-9]+)*")
	// The name goes on, or is the start of a path, a file's name or an assignment.
	callContinues = text.LazyPattern(`^([\pL\pN_/\\=(-]|[.:?][\pL\pN{])`)
	// What comes before makes a path or a route of /name.
	pathBefore = regexp.MustCompile(`(\]\(|\]: +|=["']|\b(GET|POST|PUT|PATCH|DELETE) +)$`)
)

// CallsIn finds the calls in a file. In a block of code only a /name that starts its line counts.
func CallsIn(file *text.File) []Call {
	inBlock := markup.CodeFences(file.Text)
	var calls []Call
	for _, match := range callPattern.FindAllStringIndex(file.Text, -1) {
		call := Call{Span: text.Span{Start: match[0] + 1, End: match[1]}, Sign: file.Text[match[0]]}
		line := file.LineAt(match[0])
		before, after := file.Text[line.Start:match[0]], file.Text[match[1]:line.End]
		if isCall(call.Sign, before, after, inBlock(match[0])) {
			calls = append(calls, call)
		}
	}
	return calls
}

func isCall(sign byte, before, after string, isInBlock bool) bool {
	switch {
	case callContinues().MatchString(after):
		return false
	case isInBlock:
		return sign == '/' && strings.Trim(before, " \t>") == ""
	case sign == '`':
		return strings.HasPrefix(after, "`") && strings.Count(before, "`")%2 == 0
	}
	return StartsWord(before) && !pathBefore.MatchString(before)
}

// StartsWord reports whether what follows the start of a line begins a word, and is not the rest of a path.
func StartsWord(before string) bool {
	last := len(before) - 1
	if last >= 0 && before[last] == '`' {
		return strings.Count(before, "`")%2 == 1
	}
	// Chinese and Japanese put no blank between words.
	return last < 0 || before[last] >= 0x80 || strings.IndexByte(" \t([\"'|", before[last]) >= 0 ||
		strings.HasSuffix(before, " **") || before == "**"
}
