package engine

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// Kind is what an asset is, as the command line and JSON name it.
type Kind string

// The kinds.
const (
	Skill        Kind = "skill"
	Plugin       Kind = "plugin"
	DesignSystem Kind = "design-system"
)

var kindNames = map[vocab.Ref]Kind{vocab.SkillRef: Skill, vocab.PluginRef: Plugin, vocab.DesignRef: DesignSystem}

// Inspection is what the hosts make of one skill, plugin or design system. Exactly one view is set.
type Inspection struct {
	Skill  *SkillView
	Plugin *PluginView
	Design *DesignView
}

// ErrNoAsset is for a path with nothing to inspect.
var ErrNoAsset = errors.New("not part of a skill, plugin or design system")

// Heading is that of the view which is set.
func (i Inspection) Heading() Heading {
	switch {
	case i.Skill != nil:
		return i.Skill.Heading
	case i.Plugin != nil:
		return i.Plugin.Heading
	}
	return i.Design.Heading
}

// Heading starts every view.
type Heading struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	// Path is that of the main file.
	Path  string      `json:"path"`
	State index.State `json:"state"`
	// Reason says why an asset is dropped or invalid.
	Reason string `json:"reason,omitempty"`
	// Verdict says in words what becomes of the asset, and in which host.
	Verdict string `json:"verdict"`
}

func headingOf(status index.Status, dir string) Heading {
	return Heading{
		Kind:    kindNames[status.Kind],
		Name:    status.Name,
		Path:    pathkey.Relative(dir, status.Place.File.Path),
		State:   status.State,
		Reason:  status.Reason,
		Verdict: status.Host.Title() + ": " + status.Describe(dir),
	}
}

// Inspect describes the asset at each of the project's paths. On an error it also gives those that came before.
func (p *Project) Inspect() ([]Inspection, error) {
	if err := p.requireSoundConfigs(); err != nil {
		return nil, err
	}
	snapshot := p.workspace.Snapshot()
	var inspections []Inspection
	for _, name := range p.options.Paths {
		key := Resolve(p.options.Dir, name)
		if err := firstUnread(snapshot, key); err != nil {
			return inspections, fmt.Errorf("cannot inspect %s: %w", name, err)
		}
		inspection, found := InspectAt(snapshot, key, p.options.Dir)
		if !found {
			return inspections, fmt.Errorf("%s is %w", name, ErrNoAsset)
		}
		if p.showsOutOfBounds(inspection.Heading().Path) {
			return inspections, p.outOfBounds("the asset at " + name)
		}
		inspections = append(inspections, inspection)
	}
	return inspections, nil
}

func firstUnread(snapshot *index.Snapshot, key string) error {
	for _, asset := range snapshot.Around(key) {
		if len(asset.Unread) > 0 {
			name := slices.Min(slices.Collect(maps.Keys(asset.Unread)))
			return fmt.Errorf("%s: %w", name, asset.Unread[name])
		}
		hasModel := asset.Skill != nil || asset.Plugin != nil || asset.Design != nil
		if len(asset.BrokenLinks) > 0 && !hasModel {
			return errors.New(asset.BrokenLinks[0].Describe())
		}
	}
	return nil
}

// InspectAt describes what a path means, in a folder that may be several things. Paths become relative to dir, or if
// that is empty to the asset's own project.
func InspectAt(snapshot *index.Snapshot, key, dir string) (Inspection, bool) {
	for _, asset := range snapshot.Around(key) {
		from := dir
		if from == "" {
			from = asset.Project()
		}
		switch {
		case asset.Skill != nil && key == asset.Skill.File.Path:
			return Inspection{Skill: viewSkill(asset, snapshot, from)}, true
		case asset.Plugin != nil && (asset.Design == nil || path.Base(key) == vocab.PluginFile):
			return Inspection{Plugin: viewPlugin(asset, from)}, true
		case asset.Design != nil:
			return Inspection{Design: viewDesign(asset, from)}, true
		case asset.Skill != nil:
			return Inspection{Skill: viewSkill(asset, snapshot, from)}, true
		}
	}
	return Inspection{}, false
}
