package workspace

import (
	"cmp"
	"path"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// maxBelowRoot bounds the folders that are searched below a root's entries, since a link may lead to any tree.
const maxBelowRoot = 2000

// roots gives the roots that a folder is, of the kinds that this scan looks in.
func (s *scan) roots(folder string) []host.Root {
	if s.options.AsHostsScan {
		return s.locator.Roots(folder)
	}
	return s.locator.SkillRoots(folder)
}

func (s *scan) isRoot(folder string) bool { return len(s.roots(folder)) > 0 }

// visitRootsOf visits a project's roots. Those in dot folders are reported whatever .gitignore says.
func (s *scan) visitRootsOf(project string, reported bool) {
	for _, root := range host.RootsOf(project) {
		first := topFolderOf(root)
		if s.disk.has(project, first) || s.unsaved[root.Path] != nil {
			s.visitRoot(root.Path, reported && first[0] == '.')
		}
	}
}

// claimRoot reports whether a root is still to be visited, as reported or not.
func (s *scan) claimRoot(folder string, reported bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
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
	s.disk.heedEveryName(folder)
	if len(s.list(folder)) == 0 {
		s.visitEmptyRoot(folder, roots[0], reported)
		return
	}
	s.follow(folder)
	s.visit(folder, reported)
	if roots[0].Holds == vocab.CraftRef {
		return
	}
	search := rootSearch{scan: s, reported: reported, budget: maxBelowRoot, entered: map[string]bool{}}
	for _, root := range roots {
		search.private = cmp.Or(search.private, root.Scanner().Private)
		search.depth = max(search.depth, root.Scanner().MaxDepth)
		search.commands = search.commands || root.Scanner().Commands
	}
	search.enter(folder, 1)
}

// visitEmptyRoot takes a root that is no folder for a link that may be broken.
func (s *scan) visitEmptyRoot(folder string, root host.Root, reported bool) {
	if !strings.HasPrefix(path.Base(path.Dir(folder)), ".") || root.Holds != vocab.SkillRef {
		return // a file called skills may be anything
	}
	if s.disk.has(path.Dir(folder), path.Base(folder)) && s.mayBeBrokenLink(folder) {
		s.add(folder, true, reported)
	}
}

// visitHostLink does the same for a host's whole folder, such as .claude.
func (s *scan) visitHostLink(key string) {
	if s.mayBeBrokenLink(key) {
		s.add(key, true, true)
	}
}

// mayBeBrokenLink holds for a name that leads to nothing, and for a file that is small enough to be a link's text.
func (s *scan) mayBeBrokenLink(key string) bool {
	to := s.disk.follow(key)
	if to.isLink {
		return !to.exists
	}
	return to.size > 0 && to.size <= index.MaxLinkText
}

// rootSearch looks for skills below one root.
type rootSearch struct {
	*scan
	reported, commands bool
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
	for _, item := range r.list(folder) {
		child := path.Join(folder, item.Name)
		isFolder := item.Kind == index.Directory || item.Kind == index.Symlink && r.follow(child)
		switch {
		case !isFolder:
			r.visitFile(child, item, depth)
		case item.Name == ".git", depth == 1 && item.Name == r.private:
		case unentered(item.Name) && !r.options.AsHostsScan:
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
	isCommand := r.commands && strings.HasSuffix(item.Name, ".md") && item.Name != vocab.SkillFile
	isEntry := depth == 1 && !strings.HasPrefix(item.Name, ".")
	if isCommand || isEntry && !r.isFound(key) && r.mayBeBrokenLink(key) {
		r.add(key, true, r.reported)
	}
}

// goesBelow leaves a skill's own folders to the search of the workspace, unless every file that a host finds is wanted.
func (r *rootSearch) goesBelow(folder string, depth int) bool {
	if depth >= r.depth || r.budget <= 0 || r.entered[r.realPath(folder)] {
		return false
	}
	return r.options.AsHostsScan || !r.list(folder).Has(vocab.SkillFile)
}

// visitLinksTo visits the entries of a project's roots that lead to a folder through a link, and no others.
func (s *scan) visitLinksTo(folder, project string) {
	s.follow(folder)
	target := s.realPath(folder)
	for _, root := range host.RootsOf(project) {
		first := topFolderOf(root)
		if first[0] != '.' || !s.disk.has(project, first) || !s.isRoot(root.Path) {
			continue
		}
		var links []string
		for _, item := range s.list(root.Path) {
			if item.Kind == index.Symlink {
				links = append(links, pathkey.Child(root.Path, item.Name))
			}
		}
		for _, link := range append(links, root.Path) { // the root itself may be one
			s.follow(link)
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
