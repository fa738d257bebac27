package plugin

import (
	"cmp"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Origin is how a stage came to be in a pipeline.
type Origin string

// The origins of a stage.
const (
	Declared  Origin = "declared"
	Inherited Origin = "inherited"
	Injected  Origin = "injected"
)

// Step is a stage as it will run.
type Step struct {
	ID     string   `json:"id"`
	Atoms  []string `json:"atoms"`
	Repeat bool     `json:"repeat"`
	Until  *string  `json:"until"`
	Origin Origin   `json:"-"`
	// Node is the source of a declared stage.
	Node *tree.Node `json:"-"`
}

// Pipeline is the stages that will really run. It is empty when there are none.
type Pipeline []Step

func bundled(stage vocab.Stage, origin Origin) Step {
	step := Step{ID: stage.ID, Atoms: stage.Atoms, Origin: origin}
	if stage.Until != "" {
		step.Repeat, step.Until = true, &stage.Until
	}
	return step
}

// TaskKind picks the fallback pipeline.
func (p *Plugin) TaskKind() string { return cmp.Or(p.OD("taskKind").String(), vocab.NewGeneration) }

// Pipeline mirrors resolveAppliedPipeline followed by ensureCoreQualityStages.
func (p *Plugin) Pipeline() Pipeline {
	var steps Pipeline
	for _, stage := range p.Stages {
		step := Step{ID: stage.ID(), Atoms: stage.Atoms(), Repeat: stage.Repeats(), Origin: Declared, Node: stage.Node}
		if until := stage.Node.Get("until"); until.Is(tree.String) {
			step.Until = &until.Str
		}
		steps = append(steps, step)
	}
	if len(steps) == 0 && p.OD("kind").String() != "scenario" {
		for _, stage := range vocab.Scenarios[p.TaskKind()] {
			steps = append(steps, bundled(stage, Inherited))
		}
	}
	switch {
	case p.TaskKind() != vocab.NewGeneration || len(steps) == 0:
		return steps
	case !slices.Contains(vocab.MediaModes, p.OD("mode").String()):
		return steps.withCoreStages()
	case len(p.Stages) == 0:
		return Pipeline{bundled(vocab.Generate, Inherited)}
	}
	return steps
}

// writesArtifact reports whether the host takes the step for the one that a plan and a critique go around.
func (s Step) writesArtifact() bool {
	writes := func(atom string) bool { return slices.Contains(vocab.Generate.Atoms, atom) }
	return s.ID == vocab.Generate.ID && slices.ContainsFunc(s.Atoms, writes)
}

func (steps Pipeline) withCoreStages() Pipeline {
	generate := slices.IndexFunc(steps, Step.writesArtifact)
	if generate < 0 {
		return steps
	}
	if !slices.Contains(steps.IDs(), vocab.InjectedCritique.ID) {
		steps = slices.Insert(steps, generate+1, bundled(vocab.InjectedCritique, Injected))
	}
	if !slices.Contains(steps.IDs(), vocab.InjectedPlan.ID) {
		steps = slices.Insert(steps, generate, bundled(vocab.InjectedPlan, Injected))
	}
	return steps
}

// IDs lists the stages' names.
func (steps Pipeline) IDs() []string {
	ids := make([]string, len(steps))
	for i, step := range steps {
		ids[i] = step.ID
	}
	return ids
}

// String draws the pipeline on one line. A stage that the author did not declare is in brackets.
func (steps Pipeline) String() string {
	labels := steps.IDs()
	for i, step := range steps {
		if step.Repeat {
			labels[i] += " ↻"
		}
		if step.Origin != Declared {
			labels[i] = "(" + labels[i] + ")"
		}
	}
	return cmp.Or(strings.Join(labels, " → "), "no pipeline")
}

// Capabilities mirrors requiredCapabilities.
func (p *Plugin) Capabilities() []string {
	required := []string{vocab.PromptCapability}
	add := func(prefix string, nodes []*tree.Node, suffix string) {
		for _, node := range nodes {
			if node.Str != "" {
				required = append(required, prefix+node.Str+suffix)
			}
		}
	}
	add("mcp:", p.Servers(), "")
	add(vocab.ConnectorPrefix, p.OD("connectors", "required").Column("id"), "")
	add(vocab.ConnectorPrefix, p.OD("connectors", "optional").Column("id"), "?")
	add("genui:", p.OD("genui", "surfaces").Column("kind"), "")
	add("", p.OD("capabilities").Strings(), "")
	if len(p.Stages) > 0 {
		required = append(required, "pipeline:*")
	}
	slices.SortFunc(required, js.CompareUnits)
	return slices.Compact(required)
}

// Grants lists what each run of a restricted install must be given.
func (p *Plugin) Grants() []string {
	isFree := func(capability string) bool { return capability == vocab.PromptCapability }
	return slices.DeleteFunc(p.Capabilities(), isFree)
}
