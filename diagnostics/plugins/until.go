package plugins

import (
	"fmt"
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

func looping(condition string) diagnostics.Example {
	return withStage(`{ "id": "critique", "atoms": ["critique-theater"], "repeat": true, "until": "` + condition + `" }`)
}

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

func truncated(e *until.Expression) (span text.Span, emptyValue, found bool) {
	for _, term := range e.Terms() {
		if term.ValueSpan.Len() == 0 {
			return term.All, true, true
		}
	}
	if len(e.Dropped) > 0 {
		return e.Dropped[0], false, true
	}
	return span, false, false
}

var invalidUntil = &diagnostics.Rule{
	Name:     "invalid-until",
	Severity: vocab.Error,
	Summary:  "An `until` does not parse.",
	Why: "Validation fails, and a run's schedule aborts at that stage. The grammar is comparisons joined by `&&` and `||`: " +
		"no bare booleans, commas, grouping parentheses, `=` or `and`.",
	Bad:  looping("critique.score >= 4, iterations >= 3"),
	Good: looping("critique.score >= 4 || iterations >= 3"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, stage := range p.Plugin.UnparsableStages() {
			source, fault := stage.Node.Get("until"), stage.Until.Fault
			finding := p.Report(source.Part(fault.Span), "Open Design cannot parse this until, and fails the plugin: %s", fault.Message)
			if rewritten, guessed, ok := until.Rewrite(source.Str); ok {
				finding.Offer(!guessed, "Rewrite as "+english.Shorten(rewritten, 80), source.Replace(tree.NewString(rewritten).JSON("")).Smallest())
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
		switch span, emptyValue, found := truncated(stage.Until); {
		case emptyValue:
			p.Report(source.Part(span), "this comparison has no number, so Open Design compares with 0")
		case found:
			var branches []string
			for _, branch := range stage.Until.Branches {
				var terms []string
				for _, term := range branch.Terms {
					terms = append(terms, source.Str[term.All.Start:term.All.End])
				}
				branches = append(branches, strings.Join(terms, " && "))
			}
			operator := source.Str[span.Start:span.End]
			p.Report(source.Part(span), "this %s has a comparison on only one side, so Open Design drops it", operator).
				Suggest("Remove the stray "+operator, source.Replace(tree.NewString(strings.Join(branches, " || ")).JSON("")).Smallest())
		}
	}),
}

var untilAlwaysTrue = &diagnostics.Rule{
	Name:     "until-always-true",
	Severity: vocab.Warning,
	Summary:  "An `until` already holds after the first pass.",
	Why:      "The stage never repeats. `until` says when to stop and not how long to go on, and `iterations` is 1 after the first pass.",
	Bad:      looping("iterations < 3"),
	Good:     looping("iterations >= 3"),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, source *tree.Node) {
		if _, _, incomplete := truncated(stage.Until); incomplete || !stage.Repeats() || !stage.Until.HoldsAtOnce() {
			return
		}
		finding := p.Report(source.Content(), "this holds after the first pass whatever happens, so stage %s never repeats", english.Quote(stage.ID()))
		for _, term := range stage.Until.Terms() {
			if term.Signal != nil && term.Signal.Name == vocab.Iterations && term.Operator[0] == '<' && term.Value > 1 {
				operator := text.TrimSpan(source.Str, text.Span{Start: term.SignalSpan.End, End: term.ValueSpan.Start})
				finding.Suggest("Stop after "+js.FormatNumber(term.Value)+" passes", source.Part(operator).Replace(">="))
			}
		}
	}),
}

var untilNeverTrue = &diagnostics.Rule{
	Name:     "until-never-true",
	Severity: vocab.Warning,
	Summary:  "Part of an `until` can never hold.",
	Why:      fmt.Sprintf("Scores run from 0 to 5, and `iterations` through the whole numbers up to the cap of %d.", vocab.IterationCap),
	Bad:      looping("critique.score >= 8"),
	Good:     looping("critique.score >= 4"),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, source *tree.Node) {
		if _, emptyValue, _ := truncated(stage.Until); emptyValue {
			return
		}
		consequence := "so it has no effect"
		if len(stage.Until.Branches) == 1 && stage.Repeats() {
			consequence = fmt.Sprintf("so the stage always runs to the cap of %d passes", vocab.IterationCap)
		}
		for _, branch := range stage.Until.Branches {
			switch signal, span, alone := branch.Impossible(); {
			case signal == nil:
			case !alone:
				p.Report(source.Part(span), "these tests of %s contradict each other; they never hold together, %s", signal.Name, consequence)
			case signal.Name == vocab.Iterations:
				p.Report(source.Part(span), "%s is a whole number from 1 to the cap of %g; this never holds, %s", signal.Name, signal.Max, consequence)
			default:
				p.Report(source.Part(span), "%s runs from %g to %g; this never holds, %s", signal.Name, signal.Min, signal.Max, consequence)
			}
		}
	}),
}

var untilSignalUnavailable = &diagnostics.Rule{
	Name:     "until-signal-unavailable",
	Severity: vocab.Warning,
	Summary:  "An `until` tests a signal that nothing in its stage gives.",
	Why:      "`critique.score` needs the atom `critique-theater`, and `build.passing` and `tests.passing` need `build-test`.",
	Bad:      withStage(`{ "id": "polish", "atoms": ["file-edit"], "repeat": true, "until": "critique.score >= 4" }`),
	Good:     withStage(`{ "id": "polish", "atoms": ["file-edit", "critique-theater"], "repeat": true, "until": "critique.score >= 4" }`),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, source *tree.Node) {
		reported := map[string]bool{}
		for _, term := range stage.Until.Terms() {
			name := source.Str[term.SignalSpan.Start:term.SignalSpan.End]
			switch {
			case term.Signal == nil && !reported[name]:
				reported[name] = true
				p.Report(source.Part(term.SignalSpan), "%s is not a signal; it parses by accident and never has a value, so this test is always false", name)
			case term.Signal != nil && term.Signal.Atom != "" && !stage.Has(term.Signal.Atom) && !reported[term.Signal.Atom] && !hasSlipFor(stage, term.Signal.Atom):
				reported[term.Signal.Atom] = true
				finding := p.Report(source.Part(term.SignalSpan), "only the atom %s gives %s, and this stage does not use it", term.Signal.Atom, name)
				if p.Plugin.Sidecar.Valid() {
					finding.Suggest("Add "+term.Signal.Atom, diagnostics.Possible(jsondoc.Append(stage.Node, tree.NewString(term.Signal.Atom), "atoms"))...)
				}
			}
		}
	}),
}

// hasSlipFor reports whether the stage has a misspelling of an atom, which is a finding already.
func hasSlipFor(stage plugin.Stage, atom string) bool {
	_, found := english.Nearest(atom, tree.Texts(stage.Node.Get("atoms").Strings()))
	return found
}

var untilWithoutRepeat = &diagnostics.Rule{
	Name:     "until-without-repeat",
	Severity: vocab.Warning,
	Summary:  "A stage has an `until` but does not repeat.",
	Why:      "It runs once, whatever the condition says.",
	Bad:      withStage(`{ "id": "polish", "atoms": ["file-edit"], "until": "iterations >= 3" }`),
	Good:     withStage(`{ "id": "polish", "atoms": ["file-edit"], "repeat": true, "until": "iterations >= 3" }`),
	Check: onUntil(func(p *diagnostics.Pass, stage plugin.Stage, _ *tree.Node) {
		repeat, key := stage.Node.Get("repeat"), stage.Node.Key("until")
		if stage.Repeats() || repeat.Is(tree.Any&^tree.Bool) || misspelt(p, stage.Node, "repeat") {
			return
		}
		edits := addEntry(p, stage.Node, "repeat", tree.NewBool(true))
		if repeat != nil {
			edits = []text.Edit{repeat.Replace("true")}
		}
		p.Report(key.Place, `stage %s runs once, because it lacks "repeat": true`, english.Quote(stage.ID())).Suggest("Make the stage repeat", edits...)
	}),
}
