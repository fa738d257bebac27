package skills

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// suggestRelinking offers to point a dead link at the skill that has its target's name, if there is exactly one.
func suggestRelinking(p *diagnostics.Pass, finding *diagnostics.Finding, link index.BrokenLink) {
	folder := p.Disk.Stat(path.Dir(link.File.Path)).RealPath
	own, lost := path.Join(folder, path.Base(link.File.Path)), path.Clean(link.Target)
	isAbsolute := path.IsAbs(lost) || strings.Contains(lost, ":/")
	if !isAbsolute {
		lost = path.Join(folder, lost)
	}
	if lost != own && p.Disk.Stat(lost).LinkTarget != "" {
		return // the fault is in the next link, and repairing that one repairs this one too
	}
	fileInSkill := ""
	switch {
	case path.Base(own) == vocab.SkillFile && path.Base(lost) == vocab.SkillFile:
		lost, fileInSkill = path.Dir(lost), vocab.SkillFile
	case !p.IsFile() || p.Root.Holds != vocab.SkillRef || p.Depth == 0:
		return // it is a side file or a whole root
	}
	search := skillSearch{disk: p.Disk, name: path.Base(lost), link: own, budget: maxSearchedFolders}
	found, isOnlyOne := search.around(path.Dir(lost))
	if !isOnlyOne {
		return
	}
	target := path.Join(found, fileInSkill)
	if !isAbsolute {
		target = pathkey.Relative(folder, target)
	}
	repaired := text.Link{Path: link.File.Path, Target: target, OldPath: link.File.Path, OldTarget: link.Target}
	finding.OfferChange(false, "Point the link at "+target, func() text.Change {
		return text.Change{Links: []text.Link{repaired}}
	})
}

// maxSearchedFolders bounds the search for one link. A search that is cut short suggests nothing.
const maxSearchedFolders = 2000

// skillSearch looks on disk for the skills in folders of one name. The catalog would not do, since a skill that was
// moved often lies in no root.
type skillSearch struct {
	disk       index.Disk
	name, link string
	budget     int
	found      []string
}

// around searches below a folder, and then below each one above it, until it finds something or has covered a
// repository, or the project or home folder whose root holds the link. It never searches a folder above those.
func (s *skillSearch) around(start string) (skill string, isOnlyOne bool) {
	searched := ""
	for folder := range pathkey.Ancestors(start) {
		_, holdsLink := pathkey.Within(folder, s.link)
		if path.Dir(folder) == folder || holdsLink && !s.isInProject(folder) {
			break
		}
		s.below(folder, searched)
		searched = folder
		isTop := s.has(folder, ".git") || holdsLink && s.isProject(folder)
		if len(s.found) > 0 || isTop {
			break
		}
	}
	if len(s.found) != 1 || s.budget < 0 {
		return "", false
	}
	return s.found[0], true
}

func (s *skillSearch) has(folder, name string) bool {
	return s.disk.Stat(pathkey.Child(folder, name)).Exists
}

// isProject holds for a home folder too.
func (s *skillSearch) isProject(folder string) bool {
	has := func(name string) bool { return s.has(folder, name) }
	return has(".git") || slices.ContainsFunc(host.Folders, has)
}

func (s *skillSearch) isInProject(folder string) bool {
	return slices.ContainsFunc(slices.Collect(pathkey.Ancestors(folder)), s.isProject)
}

func (s *skillSearch) below(folder, searched string) {
	s.budget--
	if s.budget < 0 {
		return
	}
	items := s.disk.List(folder)
	if item, isSkill := items.Item(vocab.SkillFile); isSkill {
		if path.Base(folder) == s.name && item.Kind == index.Regular {
			s.found = append(s.found, folder)
		}
		if !items.Has(".git") {
			return
		}
	}
	for _, item := range items {
		isHidden := item.Name[0] == '.' && !host.IsHostFolder(item.Name)
		isSkipped := isHidden || item.Name == "node_modules" || index.IsTestData(item.Name)
		if child := pathkey.Child(folder, item.Name); item.Kind == index.Directory && !isSkipped && child != searched {
			s.below(child, searched)
		}
	}
}
