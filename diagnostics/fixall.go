package diagnostics

import (
	"maps"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/text"
)

// maxRounds ends a run in which fixes keep uncovering more to fix.
const maxRounds = 25

// Plan is the outcome of fixing an asset until nothing changes.
type Plan struct {
	// Rewrites replace whole files, which Smallest can narrow.
	Rewrites []text.Edit
	Creates  []*text.File
	Moves    []text.Move
}

// Selection says which fixes to take.
type Selection struct {
	// Unsafe adds the suggestions.
	Unsafe bool
	// Only, if set, is the path of the one file to change.
	Only string
}

// FixAll applies fixes in memory, round after round.
func (c *Checker) FixAll(asset *index.Asset, catalog *index.Catalog, selection Selection) Plan {
	var plan Plan
	fixed := asset
	for range maxRounds {
		change := selection.pick(c.evaluate(fixed, catalog, result{}).all)
		if len(change.Edits) == 0 {
			// Files are created and moved last, once the text that names them has settled.
			plan.Creates, plan.Moves = change.Creates, change.Moves
			break
		}
		fixed = fixed.Edited(change.Edits)
	}
	for _, name := range slices.Sorted(maps.Keys(asset.Files)) {
		if before, after := asset.Files[name], fixed.Files[name]; before.Text != after.Text {
			plan.Rewrites = append(plan.Rewrites, text.Edit{Place: before.Place(text.Span{End: len(before.Text)}), New: after.Text})
		}
	}
	return plan
}

// pick takes one fix for each finding, leaving for the next round any that touches another.
func (s Selection) pick(findings []*Finding) (all text.Change) {
	for _, finding := range findings {
		i := slices.IndexFunc(finding.Fixes, func(fix Fix) bool { return fix.Safe || s.Unsafe })
		if i < 0 || s.Only != "" && finding.File.Path != s.Only {
			continue
		}
		change := finding.Fixes[i].Change()
		elsewhere := func(edit text.Edit) bool { return edit.File.Path != s.Only }
		if s.Only != "" && (len(change.Creates)+len(change.Moves) > 0 || slices.ContainsFunc(change.Edits, elsewhere)) || collides(all, change) {
			continue
		}
		all.Edits, all.Creates, all.Moves = append(all.Edits, change.Edits...), append(all.Creates, change.Creates...), append(all.Moves, change.Moves...)
	}
	return all
}

func collides(taken, change text.Change) bool {
	return slices.ContainsFunc(change.Edits, func(edit text.Edit) bool {
		return slices.ContainsFunc(taken.Edits, func(other text.Edit) bool { return other.File == edit.File && other.Span.Meets(edit.Span) })
	}) || slices.ContainsFunc(change.Creates, func(file *text.File) bool {
		return slices.ContainsFunc(taken.Creates, func(other *text.File) bool { return other.Path == file.Path })
	})
}
