package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"od-lsp/core/index"
)

// Kind is what an asset is, as the command line and JSON name it.
type Kind = index.KindID

// The kinds.
const (
	Skill        Kind = "skill"
	Plugin       Kind = "plugin"
	DesignSystem Kind = "design-system"
)

// ErrNoAsset is for a path with nothing to inspect.
var ErrNoAsset = errors.New("not part of any asset that od-lsp can inspect")

// Inspect describes the asset at each of the project's paths. On an error it also gives those that came before.
func (p *Project) Inspect() ([]index.Inspection, error) {
	if err := p.requireSoundConfigs(); err != nil {
		return nil, err
	}
	snapshot := p.workspace.Snapshot()
	var inspections []index.Inspection
	for _, name := range p.options.Paths {
		key := Resolve(p.options.Dir, name)
		if err := firstUnread(snapshot, key); err != nil {
			return inspections, fmt.Errorf("cannot inspect %s: %w", name, err)
		}
		inspection, found := InspectAt(snapshot, key, p.options.Dir)
		if !found {
			return inspections, fmt.Errorf("%s is %w", name, ErrNoAsset)
		}
		if p.showsOutOfBounds(inspection.Head().Path) {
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
		if len(asset.BrokenLinks) > 0 && len(asset.Roles) == 1 { // it is nothing but unreadable
			return errors.New(asset.BrokenLinks[0].Describe())
		}
	}
	return nil
}

// InspectAt describes what a path means. Paths become relative to dir, or if that is empty to the asset's own project.
func InspectAt(snapshot *index.Snapshot, key, dir string) (index.Inspection, bool) {
	for _, asset := range snapshot.Around(key) {
		for _, role := range rolesMeantBy(key, asset, snapshot.Catalog) {
			if inspection := role.Model.Inspect(snapshot, cmp.Or(dir, asset.Project())); inspection != nil {
				return inspection, true
			}
		}
	}
	return nil, false
}

// rolesMeantBy orders the roles of a folder that is several things. The one whose main file is named comes first, and
// then the later kinds, since a plugin holds its skill and not the other way round.
func rolesMeantBy(key string, asset *index.Asset, catalog *index.Catalog) []index.Role {
	var named, others []index.Role
	for _, role := range slices.Backward(asset.Roles) {
		if status, found := catalog.Overall(role); found && status.Place.File.Path == key {
			named = append(named, role)
		} else {
			others = append(others, role)
		}
	}
	return append(named, others...)
}
