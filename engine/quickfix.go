package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
)

// QuickFix is one thing that an editor can offer to do about a finding.
type QuickFix struct {
	Finding *diagnostics.Finding
	Title   string
	Safe    bool
	Change  text.Change
}

// QuickFixes offers the fixes of the findings at a span, the gravest first, and then ways to mute them.
// An editor that announces moves asks FollowFileRenames as it makes one, so a fix that moves something comes alone.
func (l *Live) QuickFixes(v index.View, span text.Span, announcesMoves bool) []QuickFix {
	var fixes, mutes []QuickFix
	offered := map[string]bool{}
	session := l.session(v.Snapshot, v.Asset)
	add := func(list []QuickFix, finding *diagnostics.Finding, alternatives []diagnostics.Fix) []QuickFix {
		for _, fix := range alternatives {
			quick := QuickFix{finding, fix.Title, fix.Safe, fix.Change()}
			key := changeKey(quick.Change)
			if !offered[key] && session.complete(&quick, v.Asset, announcesMoves) {
				list = append(list, quick)
			}
			offered[key] = true
		}
		return list
	}
	for _, finding := range l.findingsAt(v, span) {
		fixes = add(fixes, finding, l.checker.Offers(v.Snapshot, finding))
		mutes = add(mutes, finding, diagnostics.MuteFixes(v.Snapshot, finding))
	}
	return append(fixes, mutes...)
}

// complete takes a quick fix through apply, and reports whether it can be offered. If what refers to the asset cannot
// follow, the fix is offered alone, as a suggestion whose title says so.
func (s *editSession) complete(fix *QuickFix, asset *index.Asset, announcesMoves bool) bool {
	editorWillAsk := announcesMoves && len(fix.Change.Moves) > 0
	change, err := s.applyOne(plan{Change: fix.Change, fixes: asset, alone: editorWillAsk})
	if err != nil {
		fix.Title += ", and nothing else: " + err.Error()
		fix.Safe = false
		change, err = s.applyOne(plan{Change: fix.Change, fixes: asset, alone: true})
	}
	fix.Change = change
	return err == nil
}

// findingsAt gives the findings that a span touches, or failing that those on its lines.
func (l *Live) findingsAt(v index.View, span text.Span) []*diagnostics.Finding {
	lines := text.Span{Start: v.File.LineAt(span.Start).Start, End: v.File.LineAt(span.End).End}
	var touched, nearby []*diagnostics.Finding
	for _, finding := range l.MarksIn(v.Snapshot, v.File.Path) {
		if finding.Span.Meets(span) {
			touched = append(touched, finding)
		} else if finding.Span.Meets(lines) {
			nearby = append(nearby, finding)
		}
	}
	findings := touched
	if len(findings) == 0 {
		findings = nearby
	}
	slices.SortStableFunc(findings, func(a, b *diagnostics.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	return findings
}

// changeKey is the same for two changes that do the same.
func changeKey(change text.Change) string {
	var key strings.Builder
	for _, edit := range change.Edits {
		fmt.Fprintf(&key, "edit %q %v %q\n", edit.File.Path, edit.Span, edit.New)
	}
	for _, file := range change.Creates {
		fmt.Fprintf(&key, "create %q %q\n", file.Path, file.Text)
	}
	fmt.Fprintf(&key, "move %q link %q copy %q", change.Moves, change.Links, change.Copies)
	return key.String()
}

// OnlyRemovesHiddenMark reports whether the fix is one that no text edit can make, as the editor hides the byte order
// mark. Live.RemoveMark makes it.
func (f QuickFix) OnlyRemovesHiddenMark() bool {
	if len(f.Change.Edits) != 1 {
		return false
	}
	edit := f.Change.Edits[0]
	return edit.File.HiddenBOM && edit.Span.End <= len(text.BOM) && edit.New == ""
}

// FixFile gives the change that makes every safe fix in one buffer. It is empty if there is none.
func (l *Live) FixFile(v index.View) text.Change {
	session := l.session(v.Snapshot, v.Asset)
	selection := diagnostics.Selection{Only: v.File.Path}
	change, err := session.applyOne(l.planFixFile(v, selection))
	if err != nil && v.Asset.Skill != nil {
		// What refers to the skill cannot follow a fix of its name. The other fixes can still be made.
		selection.Wanted = func(f *diagnostics.Finding) bool { return !f.Span.Meets(v.Asset.Skill.NamePlace().Span) }
		change, _ = session.applyOne(l.planFixFile(v, selection)) // a save has nobody to tell why not
	}
	return change
}

func (l *Live) planFixFile(v index.View, selection diagnostics.Selection) plan {
	var edits []text.Edit
	for _, rewrite := range l.checker.FixAll(v.Asset, v.Snapshot.Catalog, selection).Edits {
		if rewrite.File.HiddenBOM {
			rewrite.Span.Start = len(text.BOM)
			rewrite.New = strings.TrimPrefix(rewrite.New, text.BOM)
		}
		if rewrite.Text() != rewrite.New {
			edits = append(edits, rewrite.Smallest())
		}
	}
	return plan{Change: text.Change{Edits: edits}, fixes: v.Asset}
}
