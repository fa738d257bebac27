package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/jsondoc"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// This file applies the baselines, and keeps them in force when files are fixed or moved.

// configuredBaselines lists the keys of those that the configs of the checked assets name.
func (p *Project) configuredBaselines() []string {
	var keys []string
	for _, summary := range p.reportedSummaries() {
		if key := summary.Config.Baseline(); key != "" && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (p *Project) hideAccepted(checked *Checked, options CheckOptions) error {
	total := len(checked.Findings)
	switch {
	case options.NoBaseline:
	case options.Baseline != nil:
		checked.Findings = options.Baseline.without(checked.Findings)
	default:
		for _, key := range p.configuredBaselines() {
			baseline, err := ReadBaseline(p.options.Dir, p.relative(key))
			if err != nil {
				return err
			}
			baseline.configuredAs = key
			checked.Findings = baseline.without(checked.Findings)
		}
	}
	checked.Hidden = total - len(checked.Findings)
	return nil
}

// passesByBaseline reports whether a check passes while a baseline hides some of its findings.
func (p *Project) passesByBaseline(options CheckOptions) bool {
	if options.Baseline == nil && len(p.configuredBaselines()) == 0 {
		return false // as for most projects, which so pay for no second check
	}
	failing, hidden := p.failing(options)
	return len(failing) == 0 && hidden > 0
}

func (p *Project) failing(options CheckOptions) (findings []Finding, hidden int) {
	checked := p.check(p.reportedSummaries(), options)
	if p.hideAccepted(&checked, options) != nil {
		return nil, 0 // Check reports a baseline that cannot be read
	}
	return slices.DeleteFunc(checked.Findings, func(f Finding) bool { return !fails(f) }), checked.Hidden
}

// explainNewFailures is for a check that passed before the fixes. It is empty if the check still does.
func (p *Project) explainNewFailures(options CheckOptions) string {
	failing, _ := p.failing(options)
	if len(failing) == 0 {
		return ""
	}
	var places []string
	for _, finding := range failing {
		places = append(places, finding.Rule+" in "+finding.Path)
	}
	const few = 3
	return fmt.Sprintf("the check passed before the fixes and fails now, for %s that the baseline does not hold: %s. "+
		"A fix can uncover a mistake that broken syntax was hiding, or change the text by which the baseline knows "+
		"one. Correct each, or accept it with --write-baseline",
		english.Count(len(failing), "finding"), english.Some(slices.Compact(places), few))
}

// followBaselines carries moves into the paths of the baselines that the configs name.
func (s *editSession) followBaselines(p *plan) {
	var done []string
	for _, move := range p.Moves {
		for _, summary := range s.snapshot.SummariesAround(move.From) {
			key := summary.Config.Baseline()
			if key == "" || slices.Contains(done, key) {
				continue
			}
			done = append(done, key)
			if file := s.read(key); file != nil {
				p.Edits = append(p.Edits, notYetIn(p.Edits, movedEntries(file, p.Moves))...)
			}
		}
	}
}

func movedEntries(baseline *text.File, moves []text.Move) []text.Edit {
	folder := path.Dir(baseline.Path)
	var edits []text.Edit
	for _, entry := range jsondoc.Parse(baseline).Root.Get("findings").Elements() {
		written := entry.Get("path")
		if !written.Is(tree.String) || strings.HasPrefix(written.Str, "/") {
			continue
		}
		old := path.Join(folder, written.Str)
		if moved := text.AfterMoves(old, moves); moved != old {
			edits = append(edits, written.Replace(tree.NewString(pathkey.Relative(folder, moved)).JSON("")))
		}
	}
	return edits
}
