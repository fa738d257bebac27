package host

import (
	"strings"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Word is one name in a value that lists several, such as `Read, Grep` or a YAML list.
type Word struct {
	Text string
	// Node is the string that holds it, and Span is where it lies in that string's content.
	Node *tree.Node
	Span text.Span
}

// Place is where the word is written. In a string that is wrapped over lines, it is found by its text.
func (w Word) Place() text.Place {
	if place := w.Node.Part(w.Span); place.Text() == w.Text {
		return place
	}
	earlier := strings.Count(w.Node.Str[:w.Span.Start], w.Text)
	for at := range text.Occurrences(w.Node.Text(), w.Text) {
		if earlier == 0 {
			return w.Node.File.Place(text.Span{Start: at, End: at + len(w.Text)}.Shift(w.Node.Span.Start))
		}
		earlier--
	}
	return w.Node.Place
}

// Rule splits a word such as Bash(git diff:*) into its tool and its pattern. The pattern of a bare name is "*".
func (w Word) Rule() (tool, pattern string) {
	tool, rest, _ := strings.Cut(w.Text, "(")
	if pattern = strings.TrimSuffix(rest, ")"); pattern == "" {
		pattern = "*"
	}
	return tool, pattern
}

// ClaudeWords splits text, or each item of a list, at the commas and blanks that lie outside parentheses.
func ClaudeWords(value *tree.Node) []Word { return splitWords(value, ", \t\n") }

// splitWords splits text, or each item of a list, at some separators that lie outside parentheses.
func splitWords(value *tree.Node, separators string) []Word {
	nodes := value.Strings()
	if value.Is(tree.String) {
		nodes = []*tree.Node{value}
	}
	var words []Word
	for _, node := range nodes {
		start, isInside := 0, false
		for i := 0; i <= len(node.Str); i++ {
			if i < len(node.Str) && (isInside || strings.IndexByte(separators, node.Str[i]) < 0) {
				isInside = node.Str[i] == '(' || isInside && node.Str[i] != ')'
				continue
			}
			if span := text.TrimSpan(node.Str, text.Span{Start: start, End: i}); span.Len() > 0 {
				words = append(words, Word{Text: node.Str[span.Start:span.End], Node: node, Span: span})
			}
			start = i + 1
		}
	}
	return words
}

// ShellPatterns lists the patterns of the rules for Bash in a value such as that of allowed-tools.
func ShellPatterns(rules *tree.Node) []string {
	var patterns []string
	for _, word := range ClaudeWords(rules) {
		if tool, pattern := word.Rule(); tool == "Bash" {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}
