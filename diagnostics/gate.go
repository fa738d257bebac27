package diagnostics

import (
	"slices"

	"od-lsp/core/config"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// A safe fix is applied unseen, so it must not rest on its rule's care. The gate makes the edit in memory and reads
// the result back. A fix stays safe only if
//
//   - whatever loaded the asset still does, and no new error appears;
//   - every word and value that its finding does not declare changeable is still there;
//   - it was worked out from the asset's own bytes, and those are UTF-8.

// verdict is what the gate makes of a change.
type verdict uint8

const (
	// proven changes are safe.
	proven verdict = iota
	// doubtful changes are for the author to judge, as suggestions.
	doubtful
	// harmful changes are not offered at all.
	harmful
)

// maxRefusals bounds the trials that one gate may lose, each of which costs a check of the asset.
// The fixes that are then left untried count as doubtful.
const maxRefusals = 64

type gate struct {
	checker *Checker
	asset   *index.Asset
	catalog *index.Catalog
	// findings are the asset's, before any change.
	findings []*Finding
	refusals int
}

// candidate is one fix of one finding, worked out.
type candidate struct {
	finding *Finding
	// position is the fix's index in the finding's Fixes.
	position int
	change   text.Change
	verdict  verdict
}

// newCandidate works a fix out. One that panics is harmful, and costs nothing more.
func newCandidate(finding *Finding, position int) (c *candidate) {
	c = &candidate{finding: finding, position: position}
	defer func() {
		if recover() != nil {
			c.verdict = harmful
		}
	}()
	c.change = finding.Fixes[position].Change()
	if !isOrderly(c.change.Edits) {
		c.change, c.verdict = text.Change{}, harmful
	}
	return c
}

// isOrderly reports whether edits lie within their files, and do not overlap.
func isOrderly(edits []text.Edit) bool {
	for _, group := range text.EditsByFile(edits) {
		done := 0
		for _, edit := range text.Sorted(group) {
			if edit.Span.Start < done || edit.Span.Len() < 0 || edit.Span.End > len(edit.File.Text) {
				return false
			}
			done = edit.Span.End
		}
	}
	return true
}

// Prove copies some findings of an asset, with each fix that a rule calls safe put through the gate. One that fails
// becomes a suggestion, or is left out if it would do harm. Whatever shows a fix as safe must ask here first.
// Findings with no safe fix cost nothing.
func (c *Checker) Prove(asset *index.Asset, catalog *index.Catalog, findings []*Finding) []*Finding {
	var candidates []*candidate
	for _, finding := range findings {
		for i, fix := range finding.Fixes {
			if fix.Safe {
				candidates = append(candidates, newCandidate(finding, i))
			}
		}
	}
	if len(candidates) == 0 {
		return findings
	}
	g := gate{checker: c, asset: asset, catalog: catalog, findings: c.Check(asset, catalog)}
	g.judgeAll(candidates)
	judged := slices.Clone(findings)
	// Backwards, so that leaving a fix out does not move those that are yet to be looked at.
	for _, each := range slices.Backward(candidates) {
		if each.verdict == proven {
			continue
		}
		i := slices.Index(findings, each.finding)
		copied := *judged[i]
		copied.Fixes = slices.Clone(copied.Fixes)
		copied.Fixes[each.position].Safe = false
		if each.verdict == harmful {
			copied.Fixes = slices.Delete(copied.Fixes, each.position, each.position+1)
		}
		judged[i] = &copied
	}
	return judged
}

// Offers lists the fixes of one finding as an editor may offer them: proven, and for the text as it is now.
func (c *Checker) Offers(snapshot *index.Snapshot, finding *Finding) []Fix {
	var offers []Fix
	for _, asset := range snapshot.Around(finding.File.Path) {
		if asset.File(finding.File.Path) != finding.File && !asset.HasBrokenLink(finding.File.Path) {
			continue
		}
		for _, fix := range c.Prove(asset, snapshot.Catalog, []*Finding{finding})[0].Fixes {
			change := fix.Change()
			if applies(snapshot, change) {
				fix.Change = func() text.Change { return change }
				offers = append(offers, fix)
			}
		}
		break
	}
	return offers
}

// applies reports whether a change was worked out from the bytes that a snapshot holds, and those are UTF-8.
// While a config has a mistake, assets go on with its last good version, whose offsets mean nothing any more.
func applies(snapshot *index.Snapshot, change text.Change) bool {
	for _, edits := range text.EditsByFile(change.Edits) {
		file := edits[0].File
		_, current := snapshot.Find(file.Path)
		if buffer, isOpen := snapshot.Open[file.Path]; isOpen {
			current = buffer.File
		}
		if current != nil && current.Text != file.Text || !file.IsUTF8() {
			return false
		}
	}
	return true
}

// batches deals candidates into groups that can be applied together: no two touch, or mend one finding.
// It leaves out those already known to be harmful.
func batches(candidates []*candidate) [][]*candidate {
	var groups [][]*candidate
	for _, each := range candidates {
		if each.verdict == harmful {
			continue
		}
		clashes := func(other *candidate) bool {
			return other.finding == each.finding || collides(other.change, each.change)
		}
		i := slices.IndexFunc(groups, func(group []*candidate) bool { return !slices.ContainsFunc(group, clashes) })
		if i < 0 {
			groups = append(groups, []*candidate{each})
		} else {
			groups[i] = append(groups[i], each)
		}
	}
	return groups
}

// judgeAll gives each candidate its verdict.
func (g *gate) judgeAll(candidates []*candidate) {
	for _, batch := range batches(candidates) {
		g.sift(nil, batch)
	}
}

// sift gives each of a batch its verdict, and adds those that pass to some that have passed. It tries them all at
// once, which is nearly always enough, and halves the batch only to find a culprit.
func (g *gate) sift(passed, batch []*candidate) []*candidate {
	together := slices.Concat(passed, batch)
	outcome := doubtful
	if g.refusals < maxRefusals {
		outcome = g.judge(together)
	}
	if outcome == proven {
		return together
	}
	g.refusals++
	if len(batch) == 1 {
		batch[0].verdict = outcome
		return passed
	}
	half := len(batch) / 2
	return g.sift(g.sift(passed, batch[:half]), batch[half:])
}

// judge tries some candidates together. Files that they create or move need no trial: nothing is ever overwritten.
func (g *gate) judge(candidates []*candidate) verdict {
	edits := merge(candidates).Edits
	if len(edits) == 0 {
		return proven
	}
	if !editsOwnText(g.asset, edits) {
		return doubtful // Offers has the snapshot, and so can tell whether it applies at all
	}
	after := g.checker.edited(g.asset, edits)
	if stopsLoading(g.asset, after) {
		return harmful
	}
	var changeable []text.Place
	for _, each := range candidates {
		changeable = append(changeable, each.finding.changeable...)
	}
	wasUnderstood := true
	for _, group := range text.EditsByFile(edits) {
		before := read(g.asset, group[0].File)
		now := read(after, after.File(before.file.Path))
		if before.sound && !now.sound {
			return harmful
		}
		if !before.survivesIn(now, changeable) {
			return doubtful
		}
		wasUnderstood = wasUnderstood && before.sound
	}
	// Mending a file's syntax uncovers the errors that it hid, and those are not new.
	if wasUnderstood && newError(g.findings, g.checker.evaluate(after, g.catalog, result{}).all) != nil {
		return doubtful
	}
	return proven
}

// editsOwnText reports whether edits were all worked out from the asset's own files, and those are UTF-8.
func editsOwnText(asset *index.Asset, edits []text.Edit) bool {
	for _, group := range text.EditsByFile(edits) {
		file := group[0].File
		if asset.File(file.Path) != file || !file.IsUTF8() {
			return false
		}
	}
	return true
}

// edited rebuilds an asset after some edits. Only the checker knows the rules that a config is read with.
func (c *Checker) edited(asset *index.Asset, edits []text.Edit) *index.Asset {
	if asset.OwnConfig == nil {
		return asset.Edited(edits)
	}
	file := asset.OwnConfig.File
	own := slices.DeleteFunc(slices.Clone(edits), func(edit text.Edit) bool { return edit.File != file })
	source := asset.Source
	source.OwnConfig = config.Parse(&text.File{Path: file.Path, Text: text.Apply(file.Text, own)}, c.summaries())
	return index.Build(source, asset)
}

func stopsLoading(before, after *index.Asset) bool {
	still := loadedAs(after)
	return slices.ContainsFunc(loadedAs(before), func(role string) bool { return !slices.Contains(still, role) })
}

// loadedAs names each way in which a host loads an asset.
func loadedAs(asset *index.Asset) []string {
	var roles []string
	for _, role := range asset.Roles {
		for _, status := range (&index.Catalog{}).StatusesOf(role) {
			if status.State != index.Dropped && status.State != index.Unreadable {
				roles = append(roles, string(status.Kind)+" in "+status.Host.ID)
			}
		}
	}
	return roles
}

// newError finds an error of a rule that has more errors in its file than it had, or else gives nil.
func newError(before, after []*Finding) *Finding {
	type ruleInFile struct{ rule, path string }
	had := map[ruleInFile]int{}
	for _, finding := range before {
		if finding.Severity == vocab.Error {
			had[ruleInFile{finding.Rule.Name, finding.File.Path}]++
		}
	}
	for _, finding := range after {
		if finding.Severity != vocab.Error {
			continue
		}
		key := ruleInFile{finding.Rule.Name, finding.File.Path}
		if had[key] == 0 {
			return finding
		}
		had[key]--
	}
	return nil
}
