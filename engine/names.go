package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/workspace"
)

// This file finds the assets that a user means by a name or a path.

// IsName reports whether what a user wrote while working in a folder can only be an asset's name.
func IsName(dir, written string) bool {
	return !strings.ContainsAny(written, `/\`) && !workspace.Exists(Resolve(dir, written))
}

// PathsToSearch gives the paths to open for some names or paths: the working folder, and each one that is a path.
func PathsToSearch(dir string, written ...string) []string {
	paths := []string{"."}
	for _, each := range written {
		if looksLikePath(each) && workspace.Exists(Resolve(dir, each)) {
			paths = append(paths, each)
		}
	}
	return paths
}

func looksLikePath(written string) bool { return strings.ContainsAny(written, `/\.`) }

// assetsCalled finds the asset at a path, or else those that have a name. It passes over any that has no names.
func (p *Project) assetsCalled(written string, namesOf func(*index.Asset) []string) ([]*index.Asset, error) {
	var found []*index.Asset
	var known []string
	key := workspace.RealPath(Resolve(p.options.Dir, written))
	for _, asset := range p.workspace.Snapshot().Assets() {
		names := namesOf(asset)
		if len(names) == 0 || p.isAssetOutOfBounds(asset) {
			continue
		}
		real := workspace.RealPath(asset.Key)
		if looksLikePath(written) && (key == real || key == path.Join(real, asset.MainName())) {
			return []*index.Asset{asset}, nil
		}
		known = append(known, names...)
		isSame := func(other *index.Asset) bool { return workspace.RealPath(other.Key) == real }
		if slices.Contains(names, written) && !slices.ContainsFunc(found, isSame) {
			found = append(found, asset)
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	advice := `"od-lsp list" shows the names`
	if near, isNear := english.Nearest(written, known); isNear {
		advice = "did you mean " + english.Quote(near) + "?"
	}
	return nil, fmt.Errorf("no asset here has the name or the path %s; %s", english.Quote(written), advice)
}

// isInUsersRoot reports whether an asset lies in a root that every project sees.
func isInUsersRoot(asset *index.Asset) bool { return asset.Root.Path != "" && asset.Root.Project == "" }
