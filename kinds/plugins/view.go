package plugins

import (
	"cmp"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/plugin"
	"od-lsp/core/tree"
	"od-lsp/core/until"
)

// PluginView is a plugin as Open Design loads it.
type PluginView struct {
	index.Heading
	Loads bool `json:"loads"`
	*LoadedPlugin
}

// LoadedPlugin is what is known of a plugin that loads.
type LoadedPlugin struct {
	ID string `json:"id"`
	// Valid says that the host's validator passes it too.
	Valid    bool   `json:"valid"`
	TaskKind string `json:"taskKind"`
	// Pipeline is nil if no stage will run, and Outline draws it on one line.
	Pipeline             *Pipeline `json:"pipeline"`
	Outline              string    `json:"outline"`
	CapabilitiesRequired []string  `json:"capabilitiesRequired"`
	RestrictedGrants     []string  `json:"restrictedGrants"`
	Digest               string    `json:"digest"`
	// Skill is the path or the installed skill's id that reaches the agent, if any does.
	Skill *string `json:"skill"`
	// Card says what the gallery's tile shows. It is nil for a plugin that has no card.
	Card *plugin.Tile `json:"card"`
	// Inputs are those that remain after the merge with the plugin's SKILL.md.
	Inputs []Input `json:"inputs"`
	// Surfaces are those that the plugin declares. Open Design adds its own for diff reviews and sign-ins.
	Surfaces []Surface `json:"surfaces"`
}

// Input is a value that a run takes.
type Input struct {
	Name     string `json:"name"`
	Type     string `json:"type"`
	Required bool   `json:"required"`
	// Default is nil if the input has none.
	Default *tree.Node `json:"default"`
}

// Surface is a question put to the user during a run.
type Surface struct {
	ID      string `json:"id"`
	Kind    string `json:"kind"`
	Persist string `json:"persist"`
	// Stage is where the question is raised, or nil if that is before all stages.
	Stage *string `json:"stage"`
	// Shown is false if no stage of that id runs.
	Shown bool `json:"shown"`
}

// Pipeline is the stages that will really run.
type Pipeline struct {
	// Source is "declared", or "scenario" for a plugin that declares no stage.
	Source string  `json:"source"`
	Stages []Stage `json:"stages"`
}

// Stage is one step of a pipeline.
type Stage struct {
	ID     string        `json:"id"`
	Atoms  []string      `json:"atoms"`
	Repeat bool          `json:"repeat"`
	Until  *string       `json:"until"`
	Origin plugin.Origin `json:"origin"`
	// Outlook says when a repeating stage will stop.
	Outlook string `json:"outlook,omitempty"`
}

// Inspect shows the plugin as Open Design loads it.
func (m model) Inspect(snapshot *index.Snapshot, dir string) index.Inspection {
	a := m.asset
	view := &PluginView{Heading: snapshot.Catalog.Heading(a, m, dir)}
	view.Loads = view.State != index.Dropped
	if !view.Loads {
		return view
	}
	view.LoadedPlugin = &LoadedPlugin{
		ID:                   a.Plugin.ID(),
		Valid:                view.State == index.Loads,
		TaskKind:             a.Plugin.TaskKind(),
		Pipeline:             viewPipeline(a.Plugin),
		Outline:              a.Plugin.Pipeline().String(),
		CapabilitiesRequired: a.Plugin.Capabilities(),
		RestrictedGrants:     a.Plugin.Grants(),
		Digest:               a.Plugin.Digest(),
		Inputs:               viewInputs(a.Plugin),
		Surfaces:             viewSurfaces(a.Plugin),
	}
	skill, _ := a.RunSkill()
	view.Skill = jsondoc.OrNull(skill.String())
	if a.Plugin.InGallery() {
		view.Card = jsondoc.OrNull(a.Plugin.Tile())
	}
	return view
}

func viewPipeline(loaded *plugin.Plugin) *Pipeline {
	steps := loaded.Pipeline()
	if len(steps) == 0 {
		return nil
	}
	pipeline := &Pipeline{Source: string(plugin.Declared)}
	if len(loaded.Stages) == 0 {
		pipeline.Source = "scenario"
	}
	for _, step := range steps {
		stage := Stage{ID: step.ID, Atoms: step.Atoms, Repeat: step.Repeat, Until: step.Until, Origin: step.Origin}
		if step.Repeat && step.Until != nil {
			stage.Outlook = until.Parse(*step.Until).Outlook()
		}
		pipeline.Stages = append(pipeline.Stages, stage)
	}
	return pipeline
}

func viewInputs(loaded *plugin.Plugin) []Input {
	inputs := []Input{}
	for _, input := range loaded.OD("inputs").Elements() {
		inputs = append(inputs, Input{
			Name:     input.Get("name").String(),
			Type:     cmp.Or(input.Get("type").String(), "string"),
			Required: input.Get("required").IsTrue(),
			Default:  plugin.Default(input),
		})
	}
	return inputs
}

func viewSurfaces(loaded *plugin.Plugin) []Surface {
	surfaces := []Surface{}
	stages := loaded.Pipeline().IDs()
	for _, surface := range loaded.Surfaces() {
		stage := surface.Get("trigger", "stageId").String()
		surfaces = append(surfaces, Surface{
			ID:      surface.Get("id").String(),
			Kind:    surface.Get("kind").String(),
			Persist: surface.Get("persist").String(),
			Stage:   jsondoc.OrNull(stage),
			Shown:   stage == "" || slices.Contains(stages, stage),
		})
	}
	return surfaces
}
