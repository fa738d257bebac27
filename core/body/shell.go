package body

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/text"
)

// Shell is how a host runs commands that are written in a body.
type Shell struct {
	// Find lists the commands.
	Find func(source string) []Mark
	// NeedsApproval reports whether the host is known to ask before it runs a program with some arguments.
	// It is nil for a host that runs everything unasked.
	NeedsApproval func(words []string) bool
}

// InlineCommand reads !`command` at the offset of its exclamation mark.
func InlineCommand(source string, bang int) (Mark, bool) {
	start := bang + len("!`")
	length := strings.IndexByte(source[start:], '`')
	if length <= 0 {
		return Mark{}, false
	}
	span := text.Span{Start: bang, End: start + length + 1}
	return Mark{Kind: Command, Span: span, Text: source[start : start+length]}, true
}

// Refusal is why a host does not run a command.
type Refusal struct {
	// Step is the words of the part that no rule permits.
	Step []string
	// Expansion is a $(command) or a ${variable}, which only a rule that permits everything covers.
	Expansion string
}

var (
	singleQuoted = regexp.MustCompile(`'[^']*'`)
	expansion    = regexp.MustCompile(`\$\([^(][^)]*\)|\$\{[^}]*\}`)
	// A step ends at an operator or a line end outside quotes. The & of 2>&1 is no operator.
	step = regexp.MustCompile(`(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\(?s:.)|[<>]&|&>|[^;&|\n])+`)
)

// Refuses tests a command against the patterns inside the Bash(...) rules that apply to it. Whatever is not known to
// be refused passes. isKnown says which variables the host replaces before it looks at the command.
func (s *Shell) Refuses(command string, patterns []string, isKnown func(name string) bool) (Refusal, bool) {
	if s.NeedsApproval == nil || slices.Contains(patterns, "*") {
		return Refusal{}, false
	}
	for _, found := range expansion.FindAllString(singleQuoted.ReplaceAllString(command, ""), -1) {
		if variable, isPlain := VariableAt(found, 0); !isPlain || !isKnown(variable.Text) {
			return Refusal{Expansion: found}, true
		}
	}
	if strings.Contains(command, "<<") {
		return Refusal{}, false // the lines of a here-document are no commands
	}
	for _, each := range step.FindAllString(command, -1) {
		words := Words(each)
		isPermitted := slices.ContainsFunc(patterns, func(pattern string) bool { return permits(pattern, words) })
		if len(words) > 0 && !isPermitted && s.NeedsApproval(words) {
			return Refusal{Step: words}, true
		}
	}
	return Refusal{}, false
}

// permits compares a pattern such as `git add:*` or `npm run *` with a step. It ignores quotes and redirections, and
// takes a variable or an argument for any text, so it may pass a step that the host refuses, and never the reverse.
func permits(pattern string, words []string) bool {
	pattern = strings.Join(Words(pattern), " ")
	prefix, isPrefix := strings.CutSuffix(pattern, ":*")
	if !isPrefix {
		prefix, isPrefix = strings.CutSuffix(pattern, " *")
	}
	if before, _, hasVariable := strings.Cut(prefix, "$"); hasVariable {
		prefix = before + "*"
	}
	expression := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(prefix, "")), `\*`, ".*")
	ending := `( \d?[<>&].*)?$`
	if isPrefix {
		ending = `( |$)`
	}
	typed := strings.Join(words, " ")
	if before, _, hasVariable := strings.Cut(typed, " $"); hasVariable && strings.HasPrefix(prefix, before+" ") {
		return true
	}
	isMatch, _ := regexp.MatchString("(?s)^"+expression+ending, typed) // a pattern that is too long matches nothing
	return isMatch
}
