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
	Summary:  "Open Design cannot parse a stage's `until` condition.",
	Why: "Validation fails, and a run's pipeline aborts at that stage. A condition is comparisons joined by `&&` and " +
		"`||`. It cannot have a signal with no comparison, commas, parentheses that group, `=` or `and`.",
	Bad:  looping("critique.score >= 4, iterations >= 3"),
	Good: looping("critique.score >= 4 || iterations >= 3"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, stage := range p.Plugin.UnparsableStages() {
			source, fault := stage.Node.Get("until"), stage.Until.Fault
			finding := p.Report(source.Part(fault.Span),
				`Open Design cannot parse this "until" condition, so the plugin fails validation: %s`, fault.Message)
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
	Why:      "Open Design ignores an `&&` or `||` that has an empty side, and reads a missing number as 0.",
	Bad:      looping("critique.score >= 4 || iterations >="),
	Good:     looping("critique.score >= 4 || iterations >= 3"),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, source *tree.Node) {
		if term, found := stage.Until.Valueless(); found {
			p.Report(source.Part(term.All), "this comparison has no number, so Open Design compares with 0. Write a "+
				"number after the operator")
			return
		}
		if len(stage.Until.Dropped) == 0 {
			return
		}
		stray := stage.Until.Dropped[0]
		operator := source.Str[stray.Start:stray.End]
		p.Report(source.Part(stray), "this %q has a comparison on only one side, so Open Design ignores the "+
			"operator. Add the missing comparison, or remove the operator", operator).
			Suggest("Remove the stray "+operator, respell(source, stage.Until.Kept()))
	}),
}

var untilAlwaysTrue = &diagnostics.Rule{
	Name:     "until-always-true",
	Severity: vocab.Warning,
	Summary:  "An `until` condition is always true after the first pass.",
	Why: "The stage never repeats. `until` says when to stop, not how long to continue, and `iterations` is 1 after " +
		"the first pass.",
	Bad:  looping("iterations < 3"),
	Good: looping("iterations >= 3"),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, source *tree.Node) {
		_, lacksNumber := stage.Until.Valueless()
		isTruncated := lacksNumber || len(stage.Until.Dropped) > 0
		if isTruncated || !stage.Repeats() || !stage.Until.HoldsAtOnce() {
			return
		}
		finding := p.Report(source.Content(),
			`this condition is always true after the first pass, so the stage %s never repeats. "until" must say `+
				"when to stop, not how long to continue", english.Quote(stage.ID()))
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
	Summary:  "An `until` condition, or part of one, can never be true.",
	Why: fmt.Sprintf("A score is between 0 and 5, and `iterations` is a whole number up to the limit of %d passes.",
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
			p.Report(source.Part(branch.Span), "%s, so this part of the condition is never true and has no effect",
				branch.Reason)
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
	finding := p.Report(source.Part(whole), "%s, so this condition is never true, and the stage always runs to the "+
		"limit of %d passes",
		strings.Join(reasons, ", and "), vocab.IterationCap)
	finding.Subjects = subjects
}

func polishing(atoms string) diagnostics.Example {
	return withStages(`{ "id": "polish", "atoms": [` + atoms + `], "repeat": true, "until": "critique.score >= 4" }`)
}

var untilSignalUnavailable = &diagnostics.Rule{
	Name:     "until-signal-unavailable",
	Severity: vocab.Warning,
	Summary: "An `until` condition tests a signal (a value such as `critique.score`) that nothing in its stage " +
		"produces.",
	Why: "`critique.score` comes from the atom `critique-theater`, and `build.passing` and `tests.passing` come from " +
		"`build-test`.",
	Bad:  polishing(`"file-edit"`),
	Good: polishing(`"file-edit", "critique-theater"`),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, source *tree.Node) {
		reported := map[string]bool{}
		for _, term := range stage.Until.Terms() {
			name := source.Str[term.SignalSpan.Start:term.SignalSpan.End]
			if term.Signal == nil && !reported[name] {
				reported[name] = true
				p.Report(source.Part(term.SignalSpan), "%q is not a signal. Open Design accepts the name by accident "+
					`but never gives it a value, so this comparison is always false. Run "od-lsp explain until" to `+
					"list the signals", name)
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
	finding := p.Report(at, "the signal %q comes from the atom (built-in step) %q, which this stage does not use. "+
		"Add the atom to the stage, or test another signal", signal.Name, signal.Atom)
	if editable(p, stage.Node) {
		addition := diagnostics.Possible(jsondoc.Append(stage.Node, tree.NewString(signal.Atom), "atoms"))
		finding.Suggest("Add "+signal.Atom, addition...)
	}
}

var untilWithoutRepeat = &diagnostics.Rule{
	Name:     "until-without-repeat",
	Severity: vocab.Warning,
	Summary:  "A stage has an `until` but does not repeat.",
	Why:      "The stage runs once, whatever the condition says.",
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
		p.Report(stage.Node.Key("until").Place, `the stage %s has an "until" condition but no "repeat": true, so it `+
			"runs only once",
			english.Quote(stage.ID())).Suggest("Make the stage repeat", edits...)
	}),
}
