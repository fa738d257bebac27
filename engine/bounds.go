package engine

import (
	"fmt"
	"path"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/workspace"
)

// leadsOut reports whether a path lies outside a folder once all links are followed.
func leadsOut(dir, key string) bool {
	_, inside := pathkey.Within(workspace.RealPath(dir), workspace.RealPath(key))
	return !inside
}

func outOfBounds(dir, name string) error {
	return fmt.Errorf("%s leads outside %s, the folder that od-lsp was started in; give a path inside it", name, dir)
}

func (p *Project) outOfBounds(name string) error { return outOfBounds(p.options.Dir, name) }

func (p *Project) isOutOfBounds(key string) bool {
	return p.options.Confined && leadsOut(p.options.Dir, key)
}

// isAssetOutOfBounds reports whether any of an asset's text comes from where a confined project may not show it.
func (p *Project) isAssetOutOfBounds(a *index.Asset) bool {
	if !p.options.Confined {
		return false
	}
	for name := range a.Files {
		if p.isOutOfBounds(path.Join(a.Folder, name)) {
			return true
		}
	}
	return p.isOutOfBounds(a.Key)
}

// showsOutOfBounds is isAssetOutOfBounds for the asset that a result names by its main file.
func (p *Project) showsOutOfBounds(name string) bool {
	key := Resolve(p.options.Dir, name)
	asset, _ := p.workspace.Snapshot().Find(key)
	return p.isOutOfBounds(key) || asset != nil && p.isAssetOutOfBounds(asset)
}

// noteAssetsOutOfBounds says what a confined project leaves out, so that silence is not taken for a clean check.
func (p *Project) noteAssetsOutOfBounds() {
	if !p.options.Confined {
		return
	}
	for _, summary := range p.reportedSummaries() {
		if summary.OwnConfig == nil && p.isAssetOutOfBounds(summary.Load()) {
			notice := fmt.Sprintf("skipped %s, which has files outside %s", p.relative(summary.Key), p.options.Dir)
			p.Notices = append(p.Notices, notice)
		}
	}
}
