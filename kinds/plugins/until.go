package plugins

import (
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/until"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// onUntil runs a check for each expression that parses, with the string that holds it.
func onUntil(check func(p *diagnostics.Pass, stage plugin.Stage, source *tree.Node)) func(*diagnostics.Pass) {
	return onPlugin(func(p *diagnostics.Pass) {
		for _, stage := range p.Plugin.Stages {
			if stage.Until != nil && stage.Until.Fault == nil {
				check(p, stage, stage.Node.Get("until"))
			}
		}
	})
}

var invalidUntil = &diagnostics.Rule{
	Name:     "invalid-until",
	Severity: vocab.Error,
	Summary:  "An `until` does not parse.",
	Why: "Validation fails, and a run's schedule aborts at that stage. The grammar is comparisons joined by " +
		"`&&` and `||`: no bare booleans, commas, grouping parentheses, `=` or `and`.",
	Bad:  looping("critique.score >= 4, iterations >= 3"),
	Good: looping("critique.score >= 4 || iterations >= 3"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, stage := range p.Plugin.UnparsableStages() {
			source, fault := stage.Node.Get("until"), stage.Until.Fault
			finding := p.Report(source.Part(fault.Span),
				"Open Design cannot parse this until, and fails the plugin: %s", fault.Message)
			if rewritten, guessed, ok := until.Rewrite(source.Str); ok {
				finding.MayChange(source.Content())
				finding.Offer(!guessed, "Rewrite as "+english.Shorten(rewritten, 80), respell(source, rewritten))
			}
		}
	}),
}

var untilTruncated = &diagnostics.Rule{
	Name:     "until-truncated",
	Severity: vocab.Warning,
	Summary:  "An `until` has a part missing.",
	Why:      "Open Design drops an empty side of `&&` or `||`, and reads a missing number as 0.",
	Bad:      looping("critique.score >= 4 || iterations >="),
	Good:     looping("critique.score >= 4 || iterations >= 3"),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, source *tree.Node) {
		if term, found := stage.Until.Valueless(); found {
			p.Report(source.Part(term.All), "this comparison has no number, so Open Design compares with 0")
			return
		}
		if len(stage.Until.Dropped) == 0 {
			return
		}
		stray := stage.Until.Dropped[0]
		operator := source.Str[stray.Start:stray.End]
		p.Report(source.Part(stray), "this %s has a comparison on only one side, so Open Design drops it", operator).
			Suggest("Remove the stray "+operator, respell(source, stage.Until.Kept()))
	}),
}

var untilAlwaysTrue = &diagnostics.Rule{
	Name:     "until-always-true",
	Severity: vocab.Warning,
	Summary:  "An `until` already holds after the first pass.",
	Why: "The stage never repeats. `until` says when to stop and not how long to go on, " +
		"and `iterations` is 1 after the first pass.",
	Bad:  looping("iterations < 3"),
	Good: looping("iterations >= 3"),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, source *tree.Node) {
		_, lacksNumber := stage.Until.Valueless()
		isTruncated := lacksNumber || len(stage.Until.Dropped) > 0
		if isTruncated || !stage.Repeats() || !stage.Until.HoldsAtOnce() {
			return
		}
		finding := p.Report(source.Content(),
			"this holds after the first pass whatever happens, so stage %s never repeats", english.Quote(stage.ID()))
		for _, term := range stage.Until.Terms() {
			if isWhileCondition(term) {
				operator := text.TrimSpan(source.Str, text.Span{Start: term.SignalSpan.End, End: term.ValueSpan.Start})
				title := "Stop after " + js.FormatNumber(term.Value) + " passes"
				finding.Suggest(title, source.Part(operator).Replace(">="))
			}
		}
	}),
}

// isWhileCondition reports whether a term says how long to go on, as "iterations < 3" does.
func isWhileCondition(term until.Term) bool {
	countsPasses := term.Signal != nil && term.Signal.Name == vocab.Iterations
	return countsPasses && strings.HasPrefix(term.Operator, "<") && term.Value > 1
}

var untilNeverTrue = &diagnostics.Rule{
	Name:     "until-never-true",
	Severity: vocab.Warning,
	Summary:  "An `until`, or part of one, can never hold.",
	Why: fmt.Sprintf("Scores run from 0 to 5, and `iterations` through the whole numbers up to the cap of %d.",
		vocab.IterationCap),
	Bad:  looping("critique.score >= 8"),
	Good: looping("critique.score >= 4"),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, source *tree.Node) {
		if _, lacksNumber := stage.Until.Valueless(); lacksNumber {
			return
		}
		dead := stage.Until.DeadBranches()
		if stage.Repeats() && len(dead) == len(stage.Until.Branches) {
			reportNeverStops(p, source, dead)
			return
		}
		for _, branch := range dead {
			p.Report(source.Part(branch.Span), "%s; this never holds, so it has no effect", branch.Reason)
		}
	}),
}

func reportNeverStops(p *diagnostics.Pass, source *tree.Node, dead []until.DeadBranch) {
	var reasons, subjects []string
	for _, branch := range dead {
		if !slices.Contains(reasons, branch.Reason) {
			reasons = append(reasons, branch.Reason)
		}
		// A baseline knows each branch by itself.
		subjects = append(subjects, (&diagnostics.Finding{Place: source.Part(branch.Span)}).KnownAs()...)
	}
	whole := text.Span{Start: dead[0].Span.Start, End: dead[len(dead)-1].Span.End}
	finding := p.Report(source.Part(whole), "%s; this never holds, so the stage always runs to the cap of %d passes",
		strings.Join(reasons, ", and "), vocab.IterationCap)
	finding.Subjects = subjects
}

func polishing(atoms string) diagnostics.Example {
	return withStages(`{ "id": "polish", "atoms": [` + atoms + `], "repeat": true, "until": "critique.score >= 4" }`)
}

var untilSignalUnavailable = &diagnostics.Rule{
	Name:     "until-signal-unavailable",
	Severity: vocab.Warning,
	Summary:  "An `until` tests a signal that nothing in its stage gives.",
	Why: "`critique.score` belongs to the atom `critique-theater`, " +
		"and `build.passing` and `tests.passing` to `build-test`.",
	Bad:  polishing(`"file-edit"`),
	Good: polishing(`"file-edit", "critique-theater"`),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, source *tree.Node) {
		reported := map[string]bool{}
		for _, term := range stage.Until.Terms() {
			name := source.Str[term.SignalSpan.Start:term.SignalSpan.End]
			if term.Signal == nil && !reported[name] {
				reported[name] = true
				p.Report(source.Part(term.SignalSpan), "%s is not a signal; it parses by accident and never has "+
					"a value, so this test is always false", name)
			}
			if term.Signal != nil && !reported[term.Signal.Atom] && lacksAtom(stage, term.Signal.Atom) {
				reported[term.Signal.Atom] = true
				reportLackingAtom(p, stage, source.Part(term.SignalSpan), term.Signal)
			}
		}
	}),
}

// lacksAtom is false where the stage has a misspelling of the atom, which is a finding already.
func lacksAtom(stage plugin.Stage, atom string) bool {
	if atom == "" || stage.Has(atom) {
		return false
	}
	_, hasSlip := english.Nearest(atom, stage.Atoms())
	return !hasSlip
}

func reportLackingAtom(p *diagnostics.Pass, stage plugin.Stage, at text.Place, signal *vocab.Signal) {
	finding := p.Report(at, "%s belongs to the atom %s, and this stage does not use it", signal.Name, signal.Atom)
	if editable(p, stage.Node) {
		addition := diagnostics.Possible(jsondoc.Append(stage.Node, tree.NewString(signal.Atom), "atoms"))
		finding.Suggest("Add "+signal.Atom, addition...)
	}
}

var untilWithoutRepeat = &diagnostics.Rule{
	Name:     "until-without-repeat",
	Severity: vocab.Warning,
	Summary:  "A stage has an `until` but does not repeat.",
	Why:      "It runs once, whatever the condition says.",
	Bad:      withStages(`{ "id": "polish", "atoms": ["file-edit"], "until": "iterations >= 3" }`),
	Good:     withStages(`{ "id": "polish", "atoms": ["file-edit"], "repeat": true, "until": "iterations >= 3" }`),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, _ *tree.Node) {
		repeat := stage.Node.Get("repeat")
		if stage.Repeats() || mistyped(repeat, tree.Bool) || misspelt(p, stage.Node, "repeat") {
			return
		}
		edits := addEntry(p, stage.Node, "repeat", tree.NewBool(true))
		if repeat != nil {
			edits = []text.Edit{repeat.Replace("true")}
		}
		p.Report(stage.Node.Key("until").Place, `stage %s runs once, because it lacks "repeat": true`,
			english.Quote(stage.ID())).Suggest("Make the stage repeat", edits...)
	}),
}
