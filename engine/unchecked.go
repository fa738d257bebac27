package engine

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/kinds"
	"od-lsp/workspace"
)

// uncheckedFiles says which of the files that the user named no rule will see, so that silence about them is not
// taken for a clean check.
func (p *Project) uncheckedFiles() []string {
	if p.options.Unsaved != nil {
		return nil // that has a notice of its own
	}
	var unhandled, excluded []string
	for _, name := range p.options.Paths {
		key := Resolve(p.options.Dir, name)
		if workspace.IsFolder(key) {
			continue
		}
		readers := slices.DeleteFunc(p.workspace.Snapshot().Readers(key), func(a *index.Asset) bool {
			return len(a.Roles) == 0 // it was read only to see whether it is an asset
		})
		switch {
		case len(readers) == 0:
			unhandled = append(unhandled, name)
		case !slices.ContainsFunc(readers, func(a *index.Asset) bool { return a.Reported }):
			excluded = append(excluded, name)
		}
	}
	const few = 5
	var notices []string
	if len(unhandled) > 0 {
		notices = append(notices, "did not check "+english.Some(unhandled, few)+
			", because od-lsp has no rules for such a file in that place")
	}
	if len(excluded) > 0 {
		notices = append(notices, "did not check "+english.Some(excluded, few)+", which the config excludes")
	}
	return notices
}

// lostAssets says which of the named assets a certain host drops. A check with no error needs that, since the cause
// may lie in a file that was not named, such as the manifest of a plugin.
func (p *Project) lostAssets() []string {
	snapshot := p.workspace.Snapshot()
	var notices []string
	for _, name := range p.options.Paths {
		key := Resolve(p.options.Dir, name)
		for _, asset := range snapshot.Around(key) {
			if asset.Key != key && !asset.Reads(key) {
				continue
			}
			for _, status := range snapshot.Catalog.Statuses(asset) {
				if status.Certain && status.State == index.Dropped {
					notices = append(notices, status.Host.Title()+" does not load "+name+": "+status.Reason)
				}
			}
		}
	}
	return slices.Compact(notices)
}

// NothingFound says that there was no asset to check, and what would have been one.
func NothingFound() string {
	var sought []string
	for _, kind := range kinds.Loaders() {
		if example := exampleOf(kind); example != "" && !kind.IsAuxiliary {
			sought = append(sought, kind.ID.Noun()+" ("+example+")")
		}
	}
	return "No assets were found. od-lsp looks for these kinds: " + english.List(sought, "and") +
		". It skips what Git ignores, and folders of test data such as fixtures/ and testdata/, unless you name them."
}

// exampleOf gives the pattern that is named after a kind, or else its first that says more than a file's type.
func exampleOf(kind *index.Kind) string {
	words := strings.Fields(kind.ID.Noun())
	example := ""
	for _, pattern := range kind.Patterns {
		if strings.HasPrefix(path.Base(pattern), words[len(words)-1]+".") {
			return pattern
		}
		if example == "" && !strings.HasPrefix(pattern, "*.") {
			example = pattern
		}
	}
	return example
}
