package engine

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/prompt"
)

// Prompt gives what a host sends of the assets at the project's paths. Arguments is what a user types after a skill's
// name. With no host named, it is the one that the first asset is most plainly for.
func (p *Project) Prompt(arguments string) (*prompt.Prompt, error) {
	if err := p.requireSoundConfigs(); err != nil {
		return nil, err
	}
	snapshot := p.workspace.Snapshot()
	var assets []*index.Asset
	var hosts host.List
	for _, name := range p.options.Paths {
		key := Resolve(p.options.Dir, name)
		if err := firstUnread(snapshot, key); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", name, err)
		}
		asset := promptedAt(snapshot, key)
		switch {
		case asset == nil:
			return nil, fmt.Errorf("%s is %w", name, errNoPrompt)
		case p.isAssetOutOfBounds(asset):
			return nil, p.outOfBounds("the asset at " + name)
		}
		assets, hosts = append(assets, asset), append(hosts, prompt.HostOf(asset))
	}
	chosen := cmp.Or(slices.Concat(p.hosts, hosts)...)
	if len(p.hosts) == 0 && hosts.Has(host.OpenDesign) {
		chosen = host.OpenDesign // a plugin or a design system makes it one of its runs
	}
	sent, err := prompt.Of(snapshot, chosen, assets, arguments)
	if err != nil {
		return nil, err
	}
	for i, part := range sent.Parts {
		if source := cmp.Or(part.File, part.From); source != "" && p.isOutOfBounds(source) {
			sent.Parts[i].Text = ""
		}
	}
	sent.RelativeTo(p.options.Dir)
	return sent, nil
}

var errNoPrompt = errors.New("not part of a skill, an Open Design plugin or a design system")

func promptedAt(snapshot *index.Snapshot, key string) *index.Asset {
	for _, asset := range snapshot.Around(key) {
		if prompt.HostOf(asset) != nil {
			return asset
		}
	}
	return nil
}

// PromptAt is Prompt for the one asset around a path, unsaved edits included.
func PromptAt(snapshot *index.Snapshot, key string) (*prompt.Prompt, error) {
	asset := promptedAt(snapshot, key)
	if asset == nil {
		return nil, fmt.Errorf("%s is %w", path.Base(key), errNoPrompt)
	}
	sent, err := prompt.Of(snapshot, prompt.HostOf(asset), []*index.Asset{asset}, "")
	if err == nil {
		sent.RelativeTo(asset.Project())
	}
	return sent, err
}

// sizesOf gives what an asset costs in one host, or in its likeliest one if no host stands out.
func (p *Project) sizesOf(asset *index.Asset, h *host.Host) (always, onUse *prompt.Size) {
	likeliest := prompt.HostOf(asset)
	if likeliest == nil {
		return nil, nil
	}
	if h == host.Format {
		h = likeliest
	}
	sent, err := prompt.Of(p.workspace.Snapshot(), h, []*index.Asset{asset}, "")
	if err != nil {
		return nil, nil
	}
	return new(sent.Size(prompt.Always)), new(sent.Size(prompt.OnUse))
}
