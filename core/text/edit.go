package text

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Edit replaces a place with new text.
type Edit struct {
	Place
	New string
}

// Replace builds an edit. Line ends in the new text are LF, and become the file's own.
func (f *File) Replace(span Span, replacement string) Edit {
	if strings.Contains(replacement, "\n") {
		replacement = strings.ReplaceAll(strings.ReplaceAll(replacement, "\r\n", "\n"), "\n", f.newline())
	}
	return Edit{Place{f, span}, replacement}
}

// Insert builds an edit that adds text at an offset.
func (f *File) Insert(offset int, addition string) Edit { return f.Replace(At(offset), addition) }

// Delete builds an edit that removes a span.
func (f *File) Delete(span Span) Edit { return f.Replace(span, "") }

// Replace builds an edit of the place.
func (p Place) Replace(replacement string) Edit { return p.File.Replace(p.Span, replacement) }

// Smallest narrows an edit to the part that differs.
func (e Edit) Smallest() Edit {
	old, head, tail := e.Text(), 0, 0
	for head < len(old) && head < len(e.New) && old[head] == e.New[head] {
		head++
	}
	for head > 0 && (splits(old, head) || splits(e.New, head)) {
		head--
	}
	for tail < len(old)-head && tail < len(e.New)-head && old[len(old)-1-tail] == e.New[len(e.New)-1-tail] {
		tail++
	}
	for tail > 0 && (splits(old, len(old)-tail) || splits(e.New, len(e.New)-tail)) {
		tail--
	}
	return Edit{Place{e.File, Span{e.Span.Start + head, e.Span.End - tail}}, e.New[head : len(e.New)-tail]}
}

// splits reports whether an offset falls inside a character or a CRLF, where no editor position exists.
func splits(s string, at int) bool {
	return at > 0 && at < len(s) && (!utf8.RuneStart(s[at]) || s[at-1:at+1] == "\r\n")
}

// Sorted copies the edits of one file in their order of position. Insertions at one offset keep their order.
func Sorted(edits []Edit) []Edit {
	return slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
}

// Apply makes edits, which must not overlap, in source.
func Apply(source string, edits []Edit) string {
	var out strings.Builder
	done := 0
	for _, edit := range Sorted(edits) {
		out.WriteString(source[done:edit.Span.Start])
		out.WriteString(edit.New)
		done = edit.Span.End
	}
	out.WriteString(source[done:])
	return out.String()
}

// Change is everything that one fix or rename does. Edits name files as they
// are before the moves.
type Change struct {
	Edits   []Edit
	Creates []*File
	Moves   []Move
	// Copies, Deletes and Links are made only on disk, and after the moves. An editor cannot be asked to make them.
	Copies  []Copy
	Deletes []*File
	Links   []Link
	// Left are the uses of a renamed name. Those that no edit reaches stay, since they may mean something else.
	Left []Place
	// Warnings are full sentences that tell the user of a consequence which the edits do not show.
	Warnings []string
}

// Add takes in the steps of another change.
func (c *Change) Add(other Change) {
	c.Edits = append(c.Edits, other.Edits...)
	c.Creates = append(c.Creates, other.Creates...)
	c.Moves = append(c.Moves, other.Moves...)
	c.Deletes = append(c.Deletes, other.Deletes...)
	c.Copies = append(c.Copies, other.Copies...)
	c.Links = append(c.Links, other.Links...)
	c.Left = append(c.Left, other.Left...)
	c.Warnings = append(c.Warnings, other.Warnings...)
}

// IsEmpty reports whether the change does nothing.
func (c *Change) IsEmpty() bool {
	return len(c.Edits)+len(c.Creates)+len(c.Moves)+len(c.Deletes)+len(c.Links)+len(c.Copies) == 0
}

// Link makes a symbolic link. Targets are as the link holds them, so they may be relative to its folder.
type Link struct {
	Path, Target string
	// OldPath and OldTarget describe the link that this one replaces, if there is one.
	OldPath, OldTarget string
}

// Copy gives a file, which need not exist yet, the bytes of another. A new one gets its permissions too.
type Copy struct{ From, To string }

// Move renames a file or a folder.
type Move struct{ From, To string }

// AfterMoves is where a path lies once some moves are made.
func AfterMoves(key string, moves []Move) string {
	for _, move := range moves {
		if rest, inside := strings.CutPrefix(key+"/", move.From+"/"); inside {
			return strings.TrimSuffix(move.To+"/"+rest, "/")
		}
	}
	return key
}

// EditsByFile groups edits, keeping the order in which files first appear.
func EditsByFile(edits []Edit) [][]Edit {
	var groups [][]Edit
	group := map[string]int{}
	for _, edit := range edits {
		i, seen := group[edit.File.Path]
		if !seen {
			i = len(groups)
			group[edit.File.Path] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], edit)
	}
	return groups
}

// Problem is something that a parser could not accept.
type Problem struct {
	Span    Span
	Message string
	// Remedy titles Edits, which mend the problem. Guess says that they assume what the author meant.
	Remedy string
	Edits  []Edit
	Guess  bool
	// Removes is text that the edits take out on purpose. They keep every other word.
	Removes Span
	// Former is what an earlier release underlined for the same mistake, if that differs.
	Former Span
}
