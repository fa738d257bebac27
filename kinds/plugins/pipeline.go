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
	Summary:  "An atom does not exist.",
	Why: "`od plugin validate` and the doctor fail, though the plugin still installs and runs. " +
		"A plugin cannot add atoms; `extra-atoms` in the config names those of a newer host.",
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
	finding := p.Report(atom.Content(), "there is no atom %s, so od plugin validate fails, "+
		"though the plugin installs%s", english.Quote(atom.Str), wayOut)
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
		return "; od-lsp explain atoms lists them" // the task kind is a mistake too
	}
	return "; those that suit " + taskKind + " are " + english.List(fitting, "and")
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
		"stage %s repeats but has no until, so Open Design rejects the plugin", english.Quote(stage.ID()))
	if written := stage.Node.Get("until"); written != nil {
		finding.Suggest(title, written.Content().Replace(condition))
	} else if !misspelt(p, stage.Node, "until") {
		finding.Suggest(title, addEntry(p, stage.Node, "until", tree.NewString(condition))...)
	}
}

var emptyPipeline = &diagnostics.Rule{
	Name:     "empty-pipeline",
	Severity: vocab.Warning,
	Summary:  "An empty list of stages does not mean no pipeline.",
	Why:      "Open Design runs the task kind's default pipeline in its place.",
	Bad:      withStages(),
	Good:     withStages(`{ "id": "draw", "atoms": ["media-image"] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		stages := p.Plugin.OD("pipeline", "stages")
		if !stages.Is(tree.List) || len(stages.Items) > 0 {
			return
		}
		finding := p.Report(stages.Place, "an empty list counts as no pipeline declared, so Open Design runs: %s",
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
	Why: "The bundled code-migration pipeline has an `until` that Open Design itself cannot parse, " +
		"so its schedule stops at `verify`.",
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
		finding := p.Report(p.Plugin.OD("taskKind").Place, "Open Design cannot parse the until of its own %s "+
			"pipeline, so the schedule aborts at %q; declare the stages yourself", taskKind, pipeline[i].ID)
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
	Summary:  "Open Design adds a critique beside the plugin's own.",
	Why:      "It looks only for a stage whose id is `critique`, whatever atoms the others use.",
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
			"no stage has the id %q, so Open Design adds a second critique beside this one", id)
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
	Summary:  "A mode misses `image`, `video` or `audio` only by its spelling.",
	Why:      "Open Design compares exactly, so it adds the plan and critique stages that media plugins are spared.",
	Bad:      diagnostics.Plugin(`"mode": "Video"`),
	Good:     diagnostics.Plugin(`"mode": "video"`),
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
	Why:      "Open Design does not check, and triggers, answers and placeholders cannot tell them apart.",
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
		p.Report(name.Content(), "another %s is already called %s, and Open Design cannot tell them apart; rename one",
			what, english.Quote(name.Str)).See(earlier.Content(), "the first one")
	}
}
