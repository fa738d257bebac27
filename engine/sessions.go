package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/workspace"
)

// projectOf is the folder in which references to an asset are looked for.
func projectOf(asset *index.Asset, home string) string {
	return projectOr(cmp.Or(asset.Repository, asset.Root.Project), asset.Key, home)
}

// projectOr gives a project, or the folder above a path if there is none. A home folder is too large to search.
func projectOr(project, key, home string) string {
	if project == "" || project == home {
		return path.Dir(key)
	}
	return project
}

func withinAny(folders []string, key string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		_, inside := pathkey.Within(folder, key)
		return inside
	})
}

// session edits the open folders, and the project of an asset that was opened from outside them.
func (l *Live) session(snapshot *index.Snapshot, assets ...*index.Asset) *editSession {
	folders := l.Folders()
	dir := cmp.Or(folders...)
	for _, asset := range assets {
		if asset.Reported && !withinAny(folders, asset.Key) {
			folders = append(folders, projectOf(asset, l.workspace.Environment().Home))
		}
	}
	return &editSession{
		to: toEditor, snapshot: snapshot, checker: l.checker, files: l.workspace.SideFiles(snapshot, folders),
		env: l.workspace.Environment(), dir: dir, folders: folders, outdated: l.Changed,
	}
}

// session edits the paths that were named and the working folder.
func (p *Project) session(to destination) *editSession {
	snapshot, folders := p.workspace.Snapshot(), p.writableFolders()
	s := &editSession{
		to: to, snapshot: snapshot, checker: p.checker, files: p.workspace.SideFiles(snapshot, folders),
		env: p.options.Environment, dir: p.options.Dir, folders: folders, confined: p.options.Confined,
		outdated: func(...string) {}, // the next scan reads everything again
	}
	wider := map[string]*editSession{}
	s.surroundings = func(asset *index.Asset) (*editSession, error) {
		missing := slices.DeleteFunc(p.foldersAround(asset), func(folder string) bool {
			return withinAny(p.workspace.Targets(), folder)
		})
		if len(missing) == 0 || p.options.Unsaved != nil {
			return s, nil
		}
		key := strings.Join(missing, "\n")
		if wider[key] == nil {
			options := p.options
			options.Paths = slices.Concat(missing, options.Paths)
			project, err := Open(options)
			if err != nil {
				return nil, err
			}
			wider[key] = project.session(to)
		}
		return wider[key], nil
	}
	return s
}

func (p *Project) writableFolders() []string {
	if p.options.Confined {
		return []string{p.options.Dir}
	}
	targets := p.workspace.Targets()
	folders := append(slices.Clone(targets), p.options.Dir)
	for _, summary := range p.reportedSummaries() {
		// A file stands for its whole asset.
		isNamed := slices.ContainsFunc(targets, func(target string) bool {
			_, isInside := pathkey.Within(summary.Key, target)
			return target == summary.Key || isInside && summary.Load().Reads(target)
		})
		if isNamed {
			folders = append(folders, summary.Folder)
		}
	}
	return folders
}

// foldersAround lists those that have to be read before an asset can be renamed or moved: its project, that of the
// folder which it is a link to, and the user's roots that hold it.
func (p *Project) foldersAround(asset *index.Asset) []string {
	dir, home := p.options.Dir, p.options.Environment.Home
	if p.options.Confined {
		return []string{dir}
	}
	var folders []string
	if real := workspace.RealPath(asset.Key); real != ownPath(asset.Key) {
		folders = append(folders, projectOr(workspace.Repository(real), real, home))
	}
	project := projectOf(asset, home)
	if asset.Repository == "" && dir != home && withinAny([]string{dir}, project) {
		project = dir // with no repository, the working folder is the best sign of where the project ends
	}
	folders = append(folders, project)
	for _, place := range asset.Places {
		if len(place.Roots) > 0 && place.Roots[0].Project == "" {
			folders = append(folders, place.Roots[0].Path)
		}
	}
	return folders
}

// shownPath is relative to the working folder, but for a path in the home folder that lies outside it.
func (p *Project) shownPath(key string) string {
	_, isHere := pathkey.Within(cmp.Or(workspace.Repository(p.options.Dir), p.options.Dir), key)
	if inHome, found := pathkey.Within(p.options.Environment.Home, key); found && !isHere {
		return "~/" + inHome
	}
	return p.relative(key)
}
