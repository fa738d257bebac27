package plugins

import (
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/until"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var unknownAtom = &diagnostics.Rule{
	Name:     "unknown-atom",
	Severity: vocab.Error,
	Summary:  "A plugin names an atom (a built-in step) that Open Design does not have.",
	Why: "`od plugin validate` and `od plugin doctor` fail, though the plugin still installs and runs. A plugin " +
		"cannot add atoms. If a newer Open Design has the atom, list it under `extra-atoms` in the config.",
	Bad:  withStages(`{ "id": "draw", "atoms": ["image-generate"] }`),
	Good: withStages(`{ "id": "draw", "atoms": ["media-image"] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, atom := range p.Plugin.UnknownAtoms(p.Config.ExtraAtoms()) {
			reportUnknownAtom(p, atom)
		}
	}),
}

func reportUnknownAtom(p *diagnostics.Pass, atom *tree.Node) {
	names := p.Config.ExtraAtoms()
	for _, known := range vocab.Atoms {
		names = append(names, known.Name)
	}
	near, wayOut := diagnostics.DidYouMean(vocab.AtomRef, atom.Str, names)
	if loosely, found := english.NearestLoosely(atom.Str, names); found && near == "" {
		near, wayOut = loosely, "; did you mean "+english.Quote(loosely)+"?"
	}
	if near == "" {
		wayOut = fittingAtoms(p.Plugin.TaskKind())
	}
	finding := p.Report(atom.Content(), `Open Design has no atom (built-in step) called %s, so "od plugin validate" `+
		"fails, though the plugin still installs%s", english.Quote(atom.Str), wayOut)
	if near != "" {
		sure := english.SameWord(near, atom.Str) || vocab.Renamed[vocab.AtomRef][atom.Str] != ""
		finding.Offer(sure, "Change to "+english.Quote(near), atom.Content().Replace(near))
	}
}

// fittingAtoms ends a message with the atoms that suit a kind of task.
func fittingAtoms(taskKind string) string {
	var fitting []string
	for _, atom := range vocab.Atoms {
		if slices.Contains(atom.TaskKinds, taskKind) {
			fitting = append(fitting, atom.Name)
		}
	}
	if len(fitting) == 0 {
		return `. Run "od-lsp explain atoms" to list the atoms` // the task kind is a mistake too
	}
	return ". Remove it, or use an atom that suits the task kind " +
		english.Quote(taskKind) + ": " + english.List(fitting, "or")
}

var repeatWithoutUntil = &diagnostics.Rule{
	Name:     "repeat-without-until",
	Severity: vocab.Error,
	Summary:  "A repeating stage must say when to stop.",
	Why:      "Open Design refuses to load the plugin.",
	Bad:      withStages(`{ "id": "polish", "atoms": ["file-edit"], "repeat": true }`),
	Good:     withStages(`{ "id": "polish", "atoms": ["file-edit"], "repeat": true, "until": "iterations>=3" }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, stage := range p.Plugin.EndlessStages() {
			if !mistyped(stage.Node.Get("until"), tree.String) {
				reportEndless(p, stage)
			}
		}
	}),
}

func reportEndless(p *diagnostics.Pass, stage plugin.Stage) {
	title, condition := "Stop after 3 passes", vocab.Iterations+">=3"
	if stage.Has(vocab.CritiqueAtom) {
		title, condition = "Stop at a good score or after 3 passes", vocab.InjectedCritique.Until
	}
	finding := p.Report(stage.Node.Key("repeat").Place,
		`the stage %s repeats but has no "until" condition that says when to stop, so Open Design rejects the plugin`,
		english.Quote(stage.ID()))
	if written := stage.Node.Get("until"); written != nil {
		finding.Suggest(title, written.Content().Replace(condition))
	} else if !misspelt(p, stage.Node, "until") {
		finding.Suggest(title, addEntry(p, stage.Node, "until", tree.NewString(condition))...)
	}
}

var emptyPipeline = &diagnostics.Rule{
	Name:     "empty-pipeline",
	Severity: vocab.Warning,
	Summary:  "A plugin has an empty list of stages, which does not turn the pipeline off.",
	Why:      "Open Design runs the default pipeline of the plugin's task kind instead.",
	Bad:      withStages(),
	Good:     withStages(`{ "id": "draw", "atoms": ["media-image"] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		stages := p.Plugin.OD("pipeline", "stages")
		if !stages.Is(tree.List) || len(stages.Items) > 0 {
			return
		}
		finding := p.Report(stages.Place, "Open Design treats an empty list of stages as if no pipeline were "+
			"declared, and uses its default: %s",
			p.Plugin.Pipeline())
		od := p.Plugin.Sidecar.Root.Get("od")
		suggestRemoval(p, finding, "Remove the empty pipeline", od, od.Key("pipeline"))
	}),
}

const migrates = `"taskKind": "code-migration"`

var inheritedPipelineAborts = &diagnostics.Rule{
	Name:     "inherited-pipeline-aborts",
	Severity: vocab.Warning,
	Summary:  "A plugin inherits a pipeline that cannot finish.",
	Why: "Open Design's default pipeline for `code-migration` has an `until` that Open Design itself cannot parse, " +
		"so the pipeline stops at the stage `verify`.",
	Bad:  withKeys(migrates),
	Good: withKeys(migrates, `"pipeline": { "stages": [{ "id": "patch", "atoms": ["patch-edit"] }] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		pipeline := p.Plugin.Pipeline()
		i := slices.IndexFunc(pipeline, func(s plugin.Step) bool {
			return s.Origin == plugin.Inherited && s.Until != nil && until.Parse(*s.Until).Fault != nil
		})
		if i < 0 {
			return
		}
		taskKind := p.Plugin.TaskKind()
		finding := p.Report(p.Plugin.OD("taskKind").Place, "this plugin inherits Open Design's default %q pipeline, "+
			`which has an "until" condition that Open Design itself cannot parse, so the pipeline aborts at the `+
			`stage %q. Declare your own stages under "od.pipeline"`, taskKind, pipeline[i].ID)
		if od := p.Plugin.Sidecar.Root.Get("od"); od.Is(tree.Map) {
			finding.Suggest("Declare a corrected copy", addEntry(p, od, "pipeline", correctedPipeline(taskKind))...)
		}
	}),
}

func correctedPipeline(taskKind string) *tree.Node {
	stages := tree.NewList()
	for _, stage := range vocab.Scenarios[taskKind] {
		if stage.Until != "" {
			stage.Until, _, _ = until.Rewrite(stage.Until)
		}
		stages.Items = append(stages.Items, stage.Node())
	}
	return tree.NewMap().Set("stages", stages)
}

const generates = `{ "id": "generate", "atoms": ["file-write"] }`

var doubleCritique = &diagnostics.Rule{
	Name:     "double-critique",
	Severity: vocab.Warning,
	Summary:  "Open Design adds a critique stage although the plugin has its own.",
	Why:      "Open Design looks only for a stage whose id is `critique`, whatever atoms the other stages use.",
	Bad:      withStages(generates, `{ "id": "review", "atoms": ["critique-theater"] }`),
	Good:     withStages(generates, `{ "id": "critique", "atoms": ["critique-theater"] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		id := vocab.InjectedCritique.ID
		injected := slices.ContainsFunc(p.Plugin.Pipeline(), func(s plugin.Step) bool {
			return s.ID == id && s.Origin == plugin.Injected
		})
		own := slices.IndexFunc(p.Plugin.Stages, func(s plugin.Stage) bool {
			return s.Has(vocab.CritiqueAtom) && s.ID() != ""
		})
		if !injected || own < 0 {
			return
		}
		name := p.Plugin.Stages[own].Node.Get("id")
		finding := p.Report(name.Content(),
			"no stage has the id %q, so Open Design adds its own critique stage, and the work is critiqued twice", id)
		if name.Str != vocab.Generate.ID {
			finding.Suggest("Rename the stage to "+id, renameStage(p, name.Str, id)...)
		}
	}),
}

func renameStage(p *diagnostics.Pass, from, to string) []text.Edit {
	var edits []text.Edit
	for _, ref := range p.Refs {
		if ref.Kind == vocab.StageRef && ref.Name == from {
			edits = append(edits, ref.Replace(to))
		}
	}
	return edits
}

var mediaModeMissed = &diagnostics.Rule{
	Name:     "media-mode-missed",
	Severity: vocab.Warning,
	Summary:  "A mode differs from `image`, `video` or `audio` only in letter case or spaces.",
	Why: "Open Design compares the mode exactly, so it adds the plan and critique stages that it leaves out for " +
		"media plugins.",
	Bad:  diagnostics.Plugin(`"mode": "Video"`),
	Good: diagnostics.Plugin(`"mode": "video"`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		mode := p.Plugin.OD("mode")
		meant := js.Lowered(mode.String())
		if meant == mode.String() || !slices.Contains(vocab.MediaModes, meant) {
			return
		}
		p.Report(mode.Content(), "%s is not exactly %q, so Open Design does not treat this as a media plugin",
			english.Quote(mode.Str), meant).Fix("Change to "+english.Quote(meant), mode.Content().Replace(meant))
	}),
}

var duplicateID = &diagnostics.Rule{
	Name:     "duplicate-id",
	Severity: vocab.Warning,
	Summary:  "Two stages, surfaces or inputs have the same name.",
	Why:      "Open Design does not check for this, and triggers, answers and placeholders cannot tell the two apart.",
	Bad:      diagnostics.Plugin(`"inputs": [{ "name": "dish" }, { "name": "dish" }]`),
	Good:     diagnostics.Plugin(`"inputs": [{ "name": "dish" }, { "name": "price" }]`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		checkDistinct(p, "stage", p.Plugin.OD("pipeline", "stages").Column("id"))
		checkDistinct(p, "surface", p.Plugin.OD("genui", "surfaces").Column("id"))
		checkDistinct(p, "input", p.Plugin.Inputs())
	}),
}

func checkDistinct(p *diagnostics.Pass, what string, names []*tree.Node) {
	first := map[string]*tree.Node{}
	for _, name := range names {
		earlier := first[name.Str]
		if earlier == nil || name.Str == "" {
			first[name.Str] = name
			continue
		}
		p.Report(name.Content(), "another %s is already called %s, and Open Design cannot tell the two apart. Rename "+
			"one of them",
			what, english.Quote(name.Str)).See(earlier.Content(), "the first one")
	}
}
