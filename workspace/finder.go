package workspace

import (
	"path"
	"slices"
	"strings"
	"sync"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/vfs"
)

const gitFolder = ".git"

// finder answers questions about where things lie. It reads only through its one recorder.
type finder struct {
	*Workspace
	disk    *vfs.Recorder
	locator *index.Locator
	// configsRead holds the key of each config file that it has read.
	configsRead sync.Map
}

// newFinder takes the roots that the environment and the hosts' settings name.
func (w *Workspace) newFinder(targets []string, shared map[string][]host.Root) *finder {
	disk := w.fs.Record()
	locator := &index.Locator{
		Kinds: w.kinds, Has: disk.Has, List: disk.List, Read: disk.ReadSaved,
		Shared: shared, Home: w.env.Home, Targets: targets,
	}
	return &finder{Workspace: w, disk: disk, locator: locator}
}

func (f *finder) roots(folder string) []host.Root { return f.locator.Roots(folder) }

func (f *finder) isRoot(folder string) bool { return len(f.roots(folder)) > 0 }

// folderOf is the folder of the asset that a file most likely belongs to.
func (f *finder) folderOf(file string) string {
	own := path.Dir(file)
	if manifest.IsManifest(file) {
		return path.Dir(own)
	}
	if f.isRoot(own) || len(f.locator.Find(own)) > 0 {
		return own
	}
	for folder := range pathkey.Ancestors(own) {
		holds := func(name string) bool { return f.disk.Has(folder, name) }
		if slices.ContainsFunc([]string{vocab.SkillFile, vocab.PluginFile, vocab.TokensFile}, holds) {
			return folder
		}
		if holds(gitFolder) {
			break
		}
	}
	return own
}

// project is the top of the tree whose roots a folder's assets may name: the
// repository, or without one the outermost folder that holds it in a conventional place.
func (f *finder) project(folder string) string {
	if repository := f.locator.Repository(folder); repository != "" && !f.isRoot(path.Dir(repository)) {
		return repository
	}
	project := folder
	for ancestor := range pathkey.Ancestors(folder) {
		if roots := host.RootsAt(ancestor); len(roots) > 0 {
			project = roots[0].Project
		} else if path.Base(ancestor) == "plugins" {
			project = path.Dir(ancestor)
		} else if f.disk.Has(ancestor, vocab.ConfigFile) {
			return ancestor
		}
	}
	if project == folder {
		return f.nearestWithRoots(folder)
	}
	return project
}

// nearestWithRoots finds the project around a folder by a host's dot folder, whose links may lead to it.
func (f *finder) nearestWithRoots(folder string) string {
	for ancestor := range pathkey.Ancestors(folder) {
		if ancestor == f.env.Home {
			break
		}
		if slices.ContainsFunc(host.Folders, func(name string) bool { return f.disk.Has(ancestor, name) }) {
			return ancestor
		}
	}
	return folder
}

// startFor is where hosts are taken to start when they meet the assets of a folder.
func (f *finder) startFor(folder string) start {
	if f.options.AsHostsScan {
		return start{folder, f.configFor(folder)}
	}
	return start{f.project(folder), f.configFor(folder)}
}

// mayBeBrokenLink holds for a name that leads to nothing, and for a file that is small enough to be a link's text.
func (f *finder) mayBeBrokenLink(key string) bool {
	info := f.disk.Stat(key)
	if info.LinkTarget != "" {
		return !info.Exists
	}
	return info.Size > 0 && info.Size <= index.MaxLinkText
}

func isDotFolder(folder string) bool { return strings.HasPrefix(path.Base(folder), ".") }
