package workspace

import (
	"cmp"
	"path"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/vfs"
)

// maxBelowRoot bounds the folders that are searched below a root's entries, since a link may lead to any tree.
const maxBelowRoot = 2000

// rootVisit is a root that is to be searched, and whether its assets are reported.
type rootVisit struct {
	folder     string
	isReported bool
}

// rootsOf lists the roots that a project may have. Those in dot folders are reported whatever .gitignore says.
func (f *finder) rootsOf(project string) []rootVisit {
	var roots []rootVisit
	for _, root := range host.RootsOf(project) {
		if first := topFolderOf(root); f.disk.Has(project, first) {
			roots = append(roots, rootVisit{root.Path, first[0] == '.'})
		}
	}
	return roots
}

// claimRoot reports whether a root is still to be visited, as reported or not.
func (s *scan) claimRoot(folder string, reported bool) bool {
	wasReported, visited := s.visitedRoots[folder]
	s.visitedRoots[folder] = wasReported || reported
	return !visited || reported && !wasReported
}

// visitRoot takes each entry of a root, following links as the hosts do.
func (s *scan) visitRoot(folder string, reported bool) {
	roots := s.roots(folder)
	if len(roots) == 0 || !s.claimRoot(folder, reported) {
		return
	}
	if len(s.disk.List(folder)) == 0 {
		s.visitEmptyRoot(folder, roots[0], reported)
		return
	}
	s.visit(folder, reported)
	if roots[0].Holds == vocab.CraftRef {
		return
	}
	search := rootSearch{scan: s, reported: reported, budget: maxBelowRoot, entered: map[string]bool{}}
	for _, root := range roots {
		search.private = cmp.Or(search.private, root.Scanner().Private)
		search.depth = max(search.depth, root.Scanner().MaxDepth)
	}
	search.enter(folder, 1)
}

// visitEmptyRoot takes a root that is no folder for a link that may be broken.
func (s *scan) visitEmptyRoot(folder string, root host.Root, reported bool) {
	if !strings.HasPrefix(path.Base(path.Dir(folder)), ".") || root.Holds != vocab.SkillRef {
		return // a file called skills may be anything
	}
	if s.disk.Has(path.Dir(folder), path.Base(folder)) && s.mayBeBrokenLink(folder) {
		s.add(folder, true, reported)
	}
}

// rootSearch looks for skills below one root.
type rootSearch struct {
	*scan
	reported bool
	// depth is that of the host which looks deepest.
	depth, budget int
	// private is the entry that the root's host keeps for itself.
	private string
	// entered holds the real path of each folder, so that links cannot lead in a circle.
	entered map[string]bool
}

// enter visits the entries of a folder, which lie at a depth below the root.
func (r *rootSearch) enter(folder string, depth int) {
	r.entered[r.realPath(folder)] = true
	for _, item := range r.disk.List(folder) {
		child := path.Join(folder, item.Name)
		isFolder := item.Kind == index.Directory || item.Kind == index.Symlink && r.disk.Stat(child).IsFolder
		switch {
		case !isFolder:
			r.visitFile(child, item, depth)
		case item.Name == ".git", depth == 1 && item.Name == r.private:
		case vfs.IsNeverEntered(item.Name) && !r.options.AsHostsScan:
		default:
			r.visit(child, r.reported)
			r.visitBareEntry(child)
			if r.goesBelow(child, depth) {
				r.budget--
				r.enter(child, depth+1)
			}
		}
	}
}

func (r *rootSearch) visitFile(key string, item index.Item, depth int) {
	isEntry := depth == 1 && !strings.HasPrefix(item.Name, ".")
	_, isFound := r.found[key]
	if isEntry && !isFound && r.mayBeBrokenLink(key) {
		r.add(key, true, r.reported)
	}
}

// goesBelow leaves a skill's own folders to the search of the workspace, unless every file that a host finds is wanted.
func (r *rootSearch) goesBelow(folder string, depth int) bool {
	if depth >= r.depth || r.budget <= 0 || r.entered[r.realPath(folder)] {
		return false
	}
	return r.options.AsHostsScan || !r.disk.List(folder).Has(vocab.SkillFile)
}

// visitLinksTo visits the entries of a project's roots that lead to a folder through a link, and no others.
func (s *scan) visitLinksTo(folder, project string) {
	target := s.realPath(folder)
	for _, root := range host.RootsOf(project) {
		first := topFolderOf(root)
		if first[0] != '.' || !s.disk.Has(project, first) || !s.isRoot(root.Path) {
			continue
		}
		var links []string
		for _, item := range s.disk.List(root.Path) {
			if item.Kind == index.Symlink {
				links = append(links, pathkey.Child(root.Path, item.Name))
			}
		}
		for _, link := range append(links, root.Path) { // the root itself may be one
			if rest, leadsThere := pathkey.Within(s.realPath(link), target); leadsThere {
				s.visit(path.Join(link, rest), false)
			}
		}
	}
}

// topFolderOf is the entry of its project in which a root lies, such as .claude.
func topFolderOf(root host.Root) string {
	relative, _ := pathkey.Within(root.Project, root.Path)
	first, _, _ := strings.Cut(relative, "/")
	return first
}
