package plugins

import (
	"slices"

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

var unknownAtom = &diagnostics.Rule{
	Name:     "unknown-atom",
	Severity: vocab.Error,
	Summary:  "An atom does not exist.",
	Why:      "`od plugin validate` fails, and no run gives the agent that step. A plugin cannot add atoms; `extra-atoms` in the config names those of a newer host.",
	Bad:      withStage(`{ "id": "draw", "atoms": ["image-generate"] }`),
	Good:     withStage(`{ "id": "draw", "atoms": ["media-image"] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, atom := range p.Plugin.UnknownAtoms(p.Config.ExtraAtoms()) {
			names := p.Config.ExtraAtoms()
			for _, known := range vocab.Atoms {
				names = append(names, known.Name)
			}
			near, question := diagnostics.DidYouMean(vocab.AtomRef, atom.Str, names)
			finding := p.Report(atom.Content(), "there is no atom %s, so Open Design fails the plugin in validation%s", english.Quote(atom.Str), question)
			if near != "" {
				finding.Offer(english.SameWord(near, atom.Str) || vocab.Renamed[vocab.AtomRef][atom.Str] != "", "Change to "+english.Quote(near), atom.Content().Replace(near))
			}
		}
	}),
}

var repeatWithoutUntil = &diagnostics.Rule{
	Name:     "repeat-without-until",
	Severity: vocab.Error,
	Summary:  "A repeating stage must say when to stop.",
	Why:      "Open Design refuses to load the plugin.",
	Bad:      withStage(`{ "id": "polish", "atoms": ["file-edit"], "repeat": true }`),
	Good:     withStage(`{ "id": "polish", "atoms": ["file-edit"], "repeat": true, "until": "iterations>=3" }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, stage := range p.Plugin.EndlessStages() {
			written := stage.Node.Get("until")
			if written.Is(tree.Any &^ tree.String) {
				continue // its type is the finding
			}
			title, condition := "Stop after 3 passes", vocab.Iterations+">=3"
			if stage.Has(vocab.CritiqueAtom) {
				title, condition = "Stop at a good score or after 3 passes", vocab.InjectedCritique.Until
			}
			finding := p.Report(stage.Node.Key("repeat").Place, "stage %s repeats but has no until, so Open Design rejects the plugin", english.Quote(stage.ID()))
			if written != nil {
				finding.Suggest(title, written.Content().Replace(condition))
			} else if !misspelt(p, stage.Node, "until") {
				finding.Suggest(title, addEntry(p, stage.Node, "until", tree.NewString(condition))...)
			}
		}
	}),
}

var emptyPipeline = &diagnostics.Rule{
	Name:     "empty-pipeline",
	Severity: vocab.Warning,
	Summary:  "An empty list of stages does not mean no pipeline.",
	Why:      "Open Design runs the task kind's default pipeline in its place.",
	Bad:      withStage(""),
	Good:     withStage(`{ "id": "draw", "atoms": ["media-image"] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		stages := p.Plugin.OD("pipeline", "stages")
		if !stages.Is(tree.List) || len(stages.Items) > 0 {
			return
		}
		finding := p.Report(stages.Place, "an empty list counts as no pipeline declared, so Open Design runs: %s", p.Plugin.Pipeline())
		if od := p.Plugin.Sidecar.Root.Get("od"); p.Plugin.Sidecar.Valid() {
			finding.Suggest("Remove the empty pipeline", jsondoc.Remove(od, od.Key("pipeline")))
		}
	}),
}

var inheritedPipelineAborts = &diagnostics.Rule{
	Name:     "inherited-pipeline-aborts",
	Severity: vocab.Warning,
	Summary:  "A plugin inherits a pipeline that cannot finish.",
	Why:      "The bundled code-migration pipeline has an `until` that Open Design itself cannot parse, so its schedule stops at `verify`.",
	Bad:      diagnostics.Plugin(`"taskKind": "code-migration"`),
	Good:     diagnostics.Plugin(`"taskKind": "code-migration", "pipeline": { "stages": [{ "id": "patch", "atoms": ["patch-edit"] }] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		pipeline := p.Plugin.Pipeline()
		i := slices.IndexFunc(pipeline, func(s plugin.Step) bool {
			return s.Origin == plugin.Inherited && s.Until != nil && until.Parse(*s.Until).Fault != nil
		})
		if i < 0 {
			return
		}
		stages := tree.NewList()
		for _, stage := range vocab.Scenarios[p.Plugin.TaskKind()] {
			if stage.Until != "" {
				stage.Until, _, _ = until.Rewrite(stage.Until)
			}
			stages.Items = append(stages.Items, stage.Node())
		}
		finding := p.Report(p.Plugin.OD("taskKind").Place, "Open Design cannot parse the until of its own %s pipeline, so the schedule aborts at %q; declare the stages yourself",
			p.Plugin.TaskKind(), pipeline[i].ID)
		if od := p.Plugin.Sidecar.Root.Get("od"); od.Is(tree.Map) {
			finding.Suggest("Declare a corrected copy", addEntry(p, od, "pipeline", tree.NewMap().Set("stages", stages))...)
		}
	}),
}

var doubleCritique = &diagnostics.Rule{
	Name:     "double-critique",
	Severity: vocab.Warning,
	Summary:  "Open Design adds a critique beside the plugin's own.",
	Why:      "It looks only for a stage whose id is `critique`, whatever atoms the others use.",
	Bad:      withStage(`{ "id": "generate", "atoms": ["file-write"] }, { "id": "review", "atoms": ["critique-theater"] }`),
	Good:     withStage(`{ "id": "generate", "atoms": ["file-write"] }, { "id": "critique", "atoms": ["critique-theater"] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		id := vocab.InjectedCritique.ID
		injected := slices.ContainsFunc(p.Plugin.Pipeline(), func(s plugin.Step) bool { return s.ID == id && s.Origin == plugin.Injected })
		own := slices.IndexFunc(p.Plugin.Stages, func(s plugin.Stage) bool { return s.Has(vocab.CritiqueAtom) && s.ID() != "" })
		if !injected || own < 0 {
			return
		}
		name := p.Plugin.Stages[own].Node.Get("id")
		finding := p.Report(name.Content(), "no stage has the id %q, so Open Design adds a second critique beside this one", id)
		if name.Str != vocab.Generate.ID {
			var edits []text.Edit
			for _, ref := range p.Refs {
				if ref.Kind == vocab.StageRef && ref.Name == name.Str {
					edits = append(edits, ref.Replace(id))
				}
			}
			finding.Suggest("Rename the stage to "+id, edits...)
		}
	}),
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
		if meant := js.Lowered(mode.String()); meant != mode.String() && slices.Contains(vocab.MediaModes, meant) {
			p.Report(mode.Content(), "%s is not exactly %q, so Open Design does not treat this as a media plugin", english.Quote(mode.Str), meant).
				Fix("Change to "+english.Quote(meant), mode.Content().Replace(meant))
		}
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
		for what, names := range map[string][]*tree.Node{
			"stage": p.Plugin.OD("pipeline", "stages").Column("id"), "surface": p.Plugin.OD("genui", "surfaces").Column("id"), "input": p.Plugin.Inputs(),
		} {
			first := map[string]*tree.Node{}
			for _, name := range names {
				if earlier := first[name.Str]; earlier != nil && name.Str != "" {
					p.Report(name.Content(), "another %s is already called %s, and Open Design cannot tell them apart; rename one", what, english.Quote(name.Str)).
						See(earlier.Content(), "the first one")
				} else {
					first[name.Str] = name
				}
			}
		}
	}),
}
