package frontmatter

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

func (l line) indentSpan() text.Span { return text.Span{Start: l.span.Start, End: l.content.Start} }

func (s *slipFinder) leastIndent() int {
	least := -1
	for _, l := range s.lines {
		if !s.skippable(l) && (least < 0 || l.indent < least) {
			least = l.indent
		}
	}
	return least
}

// checkIndentCharacters reports an indent of anything but spaces, and gives the width that it will have once mended.
func (s *slipFinder) checkIndentCharacters(l line) (width int) {
	indent := s.file.Slice(l.indentSpan())
	odd := strings.Trim(indent, " ")
	if odd == "" {
		return l.indent
	}
	message := "YAML cannot be indented with tabs"
	if first, _ := utf8.DecodeRuneInString(odd); first != '\t' {
		message = fmt.Sprintf("the indent holds %U, which looks like a space but is not one in YAML", first)
	}
	// In a nested block, how wide a tab is decides whose child the line becomes.
	isUnclear := strings.Contains(indent, "\t") && s.top().indent > 0 && s.usesSpaces
	tab := "  "
	if isUnclear {
		tab = "    "
	}
	width = utf8.RuneCountInString(strings.NewReplacer("\t", tab, "\u3000", "  ").Replace(indent))
	spaces := s.file.Replace(l.indentSpan(), strings.Repeat(" ", width))
	problem := mend(l.indentSpan(), message, "Indent with spaces", spaces)
	problem.Guess = isUnclear
	s.addHabit(problem)
	return width
}

// closeLevels finds a line's parent.
func (s *slipFinder) closeLevels(l line, isItem bool) {
	for s.top().indent >= l.indent {
		top := s.top()
		// A list may stand at the indent of its key.
		if isItem && !top.isItem && top.indent == l.indent && top.holds != tree.Map {
			break
		}
		s.levels = s.levels[:len(s.levels)-1]
	}
	if s.top().children < 0 {
		s.top().children = l.indent
	}
	kind := tree.Map
	if isItem {
		kind = tree.List
	}
	s.top().holds = cmp.Or(s.top().holds, kind)
}

// checkItem reports a list item that has fallen out of its list, or has none, and says whether it did.
func (s *slipFinder) checkItem(l line, holdsKeys bool) bool {
	top := s.top()
	isAtKey := l.indent == top.indent && l.indent < top.children
	isUnderQuotes := s.closingQuote.Len() > 0 && l.indent > top.children
	var problem *text.Problem
	switch {
	case top.holds == tree.Map && l.indent == top.children:
		const message = "this list item stands among keys, so it belongs to no list. Indent it under a key that " +
			`holds a list, or under a text that starts with "|"`
		problem = &text.Problem{Span: l.content, Message: message}
	case top.holds == tree.List && (isAtKey || isUnderQuotes):
		linedUp := s.file.Replace(l.indentSpan(), strings.Repeat(" ", top.children))
		problem = mend(l.content, "this list item is not indented like the items above it", "Line it up", linedUp)
		problem.Guess = holdsKeys || isUnderQuotes
	default:
		return false
	}
	problem.Former = cmp.Or(s.closingQuote, s.refused)
	s.add(problem)
	return true
}

// checkLevel checks that a key or an item lines up with its siblings.
func (s *slipFinder) checkLevel(l line, isItem, opens bool) {
	s.usesSpaces = s.usesSpaces || l.indent > 0
	if l.indent == s.top().children {
		return
	}
	linedUp := s.file.Replace(l.indentSpan(), strings.Repeat(" ", s.top().children))
	problem := mend(l.content, "this line is not indented like the others in its block", "Line it up", linedUp)
	problem.Guess = opens || s.hasTwoLevels(l, isItem)
	if source := s.file.Slice(l.content); s.plain.Len() > 0 && strings.Contains(source, "://") {
		colon := l.content.Start + strings.IndexByte(source, ':')
		problem.Former = text.Span{Start: colon, End: colon + 1}
	}
	s.add(problem)
}

// hasTwoLevels reports whether a line that is out of line could as well belong elsewhere.
func (s *slipFinder) hasTwoLevels(l line, isItem bool) bool {
	top := s.top()
	if l.indent > top.children {
		continuesText := s.plain.Len() > 0 && (len(s.levels) == 1 || strings.Contains(s.file.Slice(s.plain), " "))
		return l.indent > top.children+1 || continuesText || s.followsDeeper(l) && !s.belongsHere(l)
	}
	nearParent := l.indent == top.indent+1
	return nearParent && !isItem && s.nextIndent() != top.children && !s.belongsHere(l)
}

// followsDeeper reports whether the line above lies deeper than this one, which may then be meant for that block.
func (s *slipFinder) followsDeeper(l line) bool {
	return len(s.file.Indent(l.span.Start-1)) > l.indent
}

// belongsHere reports whether the vocabulary knows the line's key in the block that it would join.
func (s *slipFinder) belongsHere(l line) bool {
	key, _, _ := strings.Cut(s.file.Slice(l.content), ":")
	return s.kinds(s.top().pathTo(key)) != 0
}

// nextIndent is the indent of the next key or item, or -1.
func (s *slipFinder) nextIndent() int {
	for _, l := range s.lines {
		if !s.skippable(l) {
			return l.indent
		}
	}
	return -1
}
