package diagnostics

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// content is what an author wrote in one file, as far as it can be told.
type content struct {
	file *text.File
	// root is nil for a file that is neither YAML nor JSON. Unless sound is set, it is a forgiving reader's guess.
	root  *tree.Node
	sound bool
}

func read(asset *index.Asset, file *text.File) content {
	document, _ := asset.Document(file)
	return content{file: file, root: document.Root, sound: !slices.Contains(asset.Malformed, file)}
}

// survivesIn reports whether all of the content but some changeable places is still in a later version of its file.
func (c content) survivesIn(later content, changeable []text.Place) bool {
	var free spans
	for _, place := range changeable {
		if place.File.Path == c.file.Path && place.Span.Len() > 0 {
			free = append(free, place.Span)
		}
	}
	if !c.sound {
		keysSurvive := hasAll(keys(later.root, nil), keys(c.root, free))
		return keysSurvive && wordsSurvive(newPassage(c.file, free), newPassage(later.file, nil))
	}
	// Values are compared as they are read, since an escape or a line break may be respelt. What is left of the
	// text is comments and prose.
	prose := newPassage(c.file, slices.Concat(free, scalars(c.root)))
	return valueSurvives(c.root, later.root, free) && wordsSurvive(prose, newPassage(later.file, scalars(later.root)))
}

type spans []text.Span

func (s spans) overlap(span text.Span) bool {
	return slices.ContainsFunc(s, func(each text.Span) bool { return each.Start < span.End && span.Start < each.End })
}

func (s spans) cover(span text.Span) bool {
	return slices.ContainsFunc(s, func(each text.Span) bool { return each.Covers(span) })
}

// scalars lists where a tree has its keys and its values that hold no others.
func scalars(root *tree.Node) spans {
	var found spans
	root.Walk(func(node *tree.Node) {
		if !node.Is(tree.List|tree.Map) || node.Style == tree.Alias {
			found = append(found, node.Span)
			return
		}
		for _, entry := range node.Entries {
			found = append(found, entry.Key.Span)
		}
	})
	return found
}

// wordOrEscape matches a word, of which 1.10 is one, or an escape, whose letters belong to no word.
var wordOrEscape = text.LazyPattern(`\\u[0-9a-fA-F]{4}|\\[nrtbf]|[\pL\pN\pM]+(?:[.\x00]+[\pL\pN\pM]+)*`)

// passage is some whole lines of a file, and for each byte whether it is left out of account.
type passage struct {
	text    string
	skipped []bool
}

func newPassage(file *text.File, except spans) passage {
	p := passage{file.Text, make([]bool, len(file.Text))}
	for _, span := range except {
		for i := span.Start; i < span.End; i++ {
			p.skipped[i] = true
		}
	}
	return p
}

func (p passage) lines() []passage {
	var lines []passage
	start := 0
	for line := range strings.Lines(p.text) {
		lines = append(lines, passage{line, p.skipped[start : start+len(line)]})
		start += len(line)
	}
	return lines
}

// wordsSurvive reports whether a later passage has every word as often. A fix leaves nearly all lines as they are, and
// those need no count.
func wordsSurvive(before, after passage) bool {
	unmatched := map[string][]passage{}
	for _, line := range after.lines() {
		unmatched[line.text] = append(unmatched[line.text], line)
	}
	had := map[string]int{}
	for _, line := range before.lines() {
		if alike := unmatched[line.text]; len(alike) > 0 && slices.Equal(alike[0].skipped, line.skipped) {
			unmatched[line.text] = alike[1:]
		} else {
			line.countWords(had)
		}
	}
	has := map[string]int{}
	for _, lines := range unmatched {
		for _, line := range lines {
			line.countWords(has)
		}
	}
	return hasAll(has, had)
}

// countWords counts in lower case, and leaves out the words that touch what is skipped.
func (p passage) countWords(counts map[string]int) {
	for _, match := range wordOrEscape().FindAllStringIndex(p.text, -1) {
		word := p.text[match[0]:match[1]]
		if word[0] != '\\' && !slices.Contains(p.skipped[match[0]:match[1]], true) {
			counts[strings.ToLower(visible(word))]++
		}
	}
}

// visible is text without what no reader sees: its layout, and NUL bytes.
func visible(s string) string { return js.Squeeze(strings.ReplaceAll(s, "\x00", "")) }

// keyAsTyped matches what an author surely means as a key, where a forgiving reader takes any colon for one.
var keyAsTyped = regexp.MustCompile(`^("[a-z][\w-]*"|[a-z][\w-]*):\s`)

// keys counts the keys of a tree, but for those that lie in some spans.
func keys(root *tree.Node, except spans) map[string]int {
	counts := map[string]int{}
	root.Walk(func(node *tree.Node) {
		for _, entry := range node.Entries {
			key := entry.Key
			if keyAsTyped.MatchString(key.File.Text[key.Span.Start:]) && !except.overlap(key.Span) {
				counts[key.Str]++
			}
		}
	})
	return counts
}

func hasAll(have, want map[string]int) bool {
	for word, count := range want {
		if have[word] < count {
			return false
		}
	}
	return true
}

// valueSurvives reports whether a later value holds all of an earlier one that is not free to change.
func valueSurvives(before, after *tree.Node, free spans) bool {
	switch {
	case before == nil, before.Is(tree.Null) && before.Span.Len() == 0, free.cover(before.Span):
		return true
	case !before.Is(tree.List|tree.Map) && free.overlap(before.Span):
		return true
	case !after.Is(before.Kind):
		return false
	case before.Is(tree.Map):
		isLost := func(entry tree.Entry) bool { return !entrySurvives(entry, after, free) }
		return !slices.ContainsFunc(before.Live(), isLost)
	case before.Is(tree.List):
		return itemsSurvive(before.Items, after.Items, free)
	case before.Is(tree.String | tree.Number):
		// A number's Str is its spelling.
		return before.Str == after.Str || visible(before.Str) == visible(after.Str)
	default:
		return tree.Equal(before, after)
	}
}

func entrySurvives(entry tree.Entry, after *tree.Node, free spans) bool {
	if !free.overlap(entry.Key.Span) {
		kept := after.Get(entry.Key.Str)
		return kept != nil && valueSurvives(entry.Value, kept, free)
	}
	// The key may be renamed, or go with its value.
	return valueSurvives(entry.Value, nil, free) || slices.ContainsFunc(after.Entries, func(other tree.Entry) bool {
		return valueSurvives(entry.Value, other.Value, free)
	})
}

// itemsSurvive reports whether the items that are not free to go are still there, in their order.
func itemsSurvive(before, after []*tree.Node, free spans) bool {
	for _, item := range before {
		if valueSurvives(item, nil, free) {
			continue
		}
		i := slices.IndexFunc(after, func(other *tree.Node) bool { return valueSurvives(item, other, free) })
		if i < 0 {
			return false
		}
		after = after[i+1:]
	}
	return true
}
