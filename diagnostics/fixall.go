package diagnostics

import (
	"cmp"
	"maps"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/text"
)

// maxRounds ends a run in which fixes keep uncovering more to fix.
const maxRounds = 25

// Selection says which fixes to take.
type Selection struct {
	// Unsafe adds the suggestions.
	Unsafe bool
	// Only, if set, is the path of the one file to change.
	Only string
	// Wanted, if set, says which findings to mend.
	Wanted func(*Finding) bool
}

// FixAll applies fixes in memory, round after round. The safe fixes of each round pass the gate together.
// Each edit of the result replaces a whole file.
func (c *Checker) FixAll(asset *index.Asset, catalog *index.Catalog, selection Selection) text.Change {
	var all text.Change
	fixed := asset
	// An edit of a manifest can change which files an asset has, so each is followed by its path.
	rewrites := map[string]text.Edit{}
	for range maxRounds {
		g := gate{checker: c, asset: fixed, catalog: catalog, findings: c.evaluate(fixed, catalog, result{}).all}
		change := selection.pick(&g)
		if len(change.Edits) == 0 {
			// Files are created and moved last, once the text that names them has settled.
			all = change
			break
		}
		for _, edits := range text.EditsByFile(change.Edits) {
			file := edits[0].File
			original := cmp.Or(rewrites[file.Path].File, file)
			rewrites[file.Path] = text.Edit{Place: original.Whole(), New: text.Apply(file.Text, edits)}
		}
		fixed = c.edited(fixed, change.Edits)
	}
	for _, key := range slices.Sorted(maps.Keys(rewrites)) {
		if rewrite := rewrites[key]; rewrite.New != rewrite.File.Text {
			all.Edits = append(all.Edits, rewrite)
		}
	}
	return all
}

// pick takes one fix for each finding, leaving for the next round any that touches another.
func (s Selection) pick(g *gate) text.Change {
	for _, batch := range batches(s.candidates(g)) {
		if s.Unsafe {
			return merge(batch)
		}
		if passed := g.sift(nil, batch); len(passed) > 0 {
			return merge(passed)
		}
	}
	return text.Change{}
}

// candidates lists each finding's first fix that the selection takes. Not even a suggestion is taken if it does harm.
func (s Selection) candidates(g *gate) []*candidate {
	var candidates []*candidate
	for _, finding := range g.findings {
		if s.Only != "" && finding.File.Path != s.Only {
			continue
		}
		if s.Wanted != nil && !s.Wanted(finding) {
			continue
		}
		i := slices.IndexFunc(finding.Fixes, func(fix Fix) bool { return fix.Safe || s.Unsafe && !fix.OnlyOnRequest })
		if i < 0 {
			continue
		}
		each := newCandidate(finding, i)
		if s.allows(each.change) && editsOwnText(g.asset, each.change.Edits) {
			candidates = append(candidates, each)
		}
	}
	if !s.Unsafe {
		return candidates
	}
	claimedSafe := slices.DeleteFunc(slices.Clone(candidates), func(each *candidate) bool {
		return !each.finding.Fixes[each.position].Safe
	})
	g.judgeAll(claimedSafe)
	return slices.DeleteFunc(candidates, func(each *candidate) bool { return each.verdict == harmful })
}

// allows reports whether a change stays within the one file that is to change, if there is one.
func (s Selection) allows(change text.Change) bool {
	if s.Only == "" {
		return true
	}
	isElsewhere := func(edit text.Edit) bool { return edit.File.Path != s.Only }
	editsOthers := slices.ContainsFunc(change.Edits, isElsewhere)
	change.Edits = nil
	return change.IsEmpty() && !editsOthers
}

func merge(candidates []*candidate) text.Change {
	var all text.Change
	for _, each := range candidates {
		all.Add(each.change)
	}
	return all
}

// collides reports whether two changes touch the same text, or create the same file.
func collides(a, b text.Change) bool {
	for _, inFile := range text.EditsByFile(b.Edits) {
		sorted := text.Sorted(inFile)
		if slices.ContainsFunc(a.Edits, func(edit text.Edit) bool { return meetsAny(edit, sorted) }) {
			return true
		}
	}
	for _, file := range a.Creates {
		if slices.ContainsFunc(b.Creates, func(other *text.File) bool { return other.Path == file.Path }) {
			return true
		}
	}
	return false
}

// meetsAny searches the sorted edits of one file by halves, since a fix may have one for each of thousands of places.
func meetsAny(edit text.Edit, sorted []text.Edit) bool {
	i, _ := slices.BinarySearchFunc(sorted, edit.Span.Start, func(other text.Edit, start int) int {
		return cmp.Compare(other.Span.End, start)
	})
	return i < len(sorted) && sorted[i].File == edit.File && sorted[i].Span.Meets(edit.Span)
}
