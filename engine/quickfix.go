package engine

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
	"od-lsp/workspace"
)

// QuickFix is one thing that an editor can offer to do about a finding.
type QuickFix struct {
	Finding *diagnostics.Finding
	Title   string
	Safe    bool
	Change  text.Change
}

// QuickFixes offers the fixes of the findings at a span, the gravest first, and then ways to mute them.
func (l *Live) QuickFixes(v index.View, span text.Span) []QuickFix {
	var fixes, mutes []QuickFix
	offered := map[string]bool{}
	add := func(list []QuickFix, finding *diagnostics.Finding, alternatives []diagnostics.Fix) []QuickFix {
		for _, fix := range alternatives {
			change := fix.Change()
			if key := changeKey(change); !offered[key] {
				offered[key] = true
				list = append(list, QuickFix{finding, fix.Title, fix.Safe, change})
			}
		}
		return list
	}
	for _, finding := range l.findingsAt(v, span) {
		fixes = add(fixes, finding, l.checker.Offers(v.Snapshot, finding))
		mutes = add(mutes, finding, diagnostics.MuteFixes(v.Snapshot, finding))
	}
	return append(fixes, mutes...)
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
	fmt.Fprintf(&key, "move %q", change.Moves)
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

// FixFile gives the edits that make every safe fix in one buffer.
func (l *Live) FixFile(v index.View) []text.Edit {
	var edits []text.Edit
	plan := l.checker.FixAll(v.Asset, v.Snapshot.Catalog, diagnostics.Selection{Only: v.File.Path})
	for _, rewrite := range plan.Rewrites {
		if rewrite.File.HiddenBOM {
			rewrite.Span.Start = len(text.BOM)
			rewrite.New = strings.TrimPrefix(rewrite.New, text.BOM)
		}
		if rewrite.Text() != rewrite.New {
			edits = append(edits, rewrite.Smallest())
		}
	}
	return edits
}

// CheckRoom refuses a change that would create or move a file onto one that exists.
func CheckRoom(change text.Change) error {
	for _, file := range change.Creates {
		if workspace.Exists(file.Path) {
			return fmt.Errorf("%s already exists", path.Base(file.Path))
		}
	}
	for _, move := range change.Moves {
		// Where the disk ignores case, the target of a change of capitals is the file itself.
		onlyRecases := strings.EqualFold(move.From, move.To) && workspace.SameFile(move.From, move.To)
		if !onlyRecases && workspace.Exists(move.To) {
			return fmt.Errorf("%s already exists", path.Base(move.To))
		}
	}
	return nil
}
