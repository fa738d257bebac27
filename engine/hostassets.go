package engine

import (
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/index"
)

// HostAssets is what one host meets when it starts.
type HostAssets struct {
	ID, Name string
	Assets   []HostAsset
}

// HostAsset is one asset as one host has it.
type HostAsset struct {
	Listed
	// Key is the path of its main file.
	Key string
	// Enabled is nil for an asset that the host has no switch for.
	Enabled *bool
}

// AssetsByHost lists what each host meets when it starts in the working folder, and the project's assets that are
// meant for it and not installed. It leaves out a host that has none.
func (p *Project) AssetsByHost() ([]HostAssets, error) {
	if err := p.requireSoundConfigs(); err != nil {
		return nil, err
	}
	own := p.listAll().Assets
	var hosts []HostAssets
	for _, each := range host.Choices {
		assets := p.installedIn(each)
		for _, listed := range own {
			isSame := func(other HostAsset) bool { return other.Path == listed.Path && other.Kind == listed.Kind }
			if listed.Host == each.ID && !slices.ContainsFunc(assets, isSame) {
				assets = append(assets, HostAsset{Listed: listed, Key: Resolve(p.options.Dir, listed.Path)})
			}
		}
		if len(assets) > 0 {
			hosts = append(hosts, HostAssets{ID: each.ID, Name: each.Title(), Assets: assets})
		}
	}
	return hosts, nil
}

func (p *Project) installedIn(target *host.Host) []HostAsset {
	var assets []HostAsset
	for _, found := range p.workspace.Snapshot().InstalledIn(target, p.workspace.Setup(p.options.Dir)) {
		if found.Root.NeedsSign && !found.Asset.Hosts().Has(target) {
			continue // the folder only has the name of one of its roots
		}
		asset := HostAsset{Listed: p.listed(found.Asset, found.Status), Key: found.Place.File.Path}
		if found.Kind == Skill && found.Reason == "" && found.State != index.Shadowed && found.Switched().CanSwitch() {
			asset.Enabled = new(found.State != index.SwitchedOff)
		}
		assets = append(assets, asset)
	}
	return assets
}

// Project takes one look at the disk, as a host that starts in a folder would. It sees no unsaved text.
func (l *Live) Project(folder string, hosts ...string) (*Project, error) {
	return Open(Options{Environment: l.workspace.Environment(), Dir: folder, Hosts: hosts, AsHostsScan: true})
}
