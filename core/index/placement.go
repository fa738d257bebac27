package index

import (
	"cmp"
	"path"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/vocab"
)

// Root is a folder that a host scans, one level deep.
type Root struct {
	Path string
	// Holds is SkillRef, DesignRef or CraftRef.
	Holds vocab.Ref
	Host  vocab.Host
	// Source is the host's name for the root. Of two roots, the lower Rank wins, then the lower Order.
	Source      string
	Rank, Order int
	// Project is the folder whose assets see this root. It is empty for one that all see, such as a user's.
	Project string
}

// The sources of DeepSeek Harness's roots that the code singles out.
const (
	CustomSource  = "custom"
	BundledSource = "bundled"
)

// builtIn is Open Design's name for a root of its own checkout.
const builtIn = "built-in"

// The ranks of Open Design's roots begin at these, in the order in which it resolves an id.
const (
	dataRank     = 1
	resourceRank = 3
)

var dshRanks = map[string]int{"project-dsh": 100, "project-agents": 200, CustomSource: 300, "user-dsh": 400, "user-agents": 500, BundledSource: 600}

// DSHRoot describes a root of DeepSeek Harness.
func DSHRoot(source, folder, project string) Root {
	return Root{Path: folder, Holds: vocab.SkillRef, Host: vocab.DSH, Source: source, Rank: dshRanks[source], Project: project}
}

// ClaudeRoot describes the skills folder that Claude Code reads under a project or a home.
func ClaudeRoot(folder, project string) Root {
	source := "project"
	if project == "" {
		source = "user"
	}
	return Root{Path: path.Join(folder, ".claude/skills"), Holds: vocab.SkillRef, Host: vocab.ClaudeCode, Source: source, Project: project}
}

// DesignFolder is the folder that holds design systems.
const DesignFolder = "design-systems"

// CraftFolder is the folder that holds craft sections.
const CraftFolder = "craft"

func openDesignRoots(folder, source, project string, rank int) []Root {
	root := func(name string, holds vocab.Ref, rank int) Root {
		return Root{Path: path.Join(folder, name), Holds: holds, Host: vocab.OpenDesign, Source: source, Rank: rank, Project: project}
	}
	return []Root{root("skills", vocab.SkillRef, rank), root("design-templates", vocab.SkillRef, rank+1), root(DesignFolder, vocab.DesignRef, rank)}
}

// DataRoots lists the roots in Open Design's data folder.
func DataRoots(folder, project string) []Root {
	return openDesignRoots(folder, "user", project, dataRank)
}

// ResourceRoots lists the roots in an Open Design checkout.
func ResourceRoots(folder, project string) []Root {
	return append(openDesignRoots(folder, builtIn, project, resourceRank),
		Root{Path: path.Join(folder, CraftFolder), Holds: vocab.CraftRef, Host: vocab.OpenDesign, Source: builtIn, Project: project})
}

// ProjectRoots lists the conventional roots under a folder.
func ProjectRoots(project string) []Root {
	roots := append(ResourceRoots(project, project), DataRoots(path.Join(project, ".od"), project)...)
	return append(roots, DSHRoot("project-dsh", path.Join(project, ".dsh/skills"), project),
		DSHRoot("project-agents", path.Join(project, ".agents/skills"), project), ClaudeRoot(project, project))
}

// ConventionalRoot recognises a root by its path alone.
func ConventionalRoot(folder string) (Root, bool) {
	name := path.Base(folder)
	if name != "skills" && name != "design-templates" && name != DesignFolder && name != CraftFolder {
		return Root{}, false
	}
	parent := path.Dir(folder)
	for _, root := range ProjectRoots(path.Dir(parent)) {
		if root.Path == folder {
			return root, true
		}
	}
	if tool := path.Base(parent); name == "skills" && strings.HasPrefix(tool, ".") {
		return Root{Path: folder, Holds: vocab.SkillRef, Host: vocab.AgentSkills, Source: tool, Project: path.Dir(parent)}, true
	}
	for _, root := range ResourceRoots(parent, parent) {
		if root.Path == folder {
			return root, true
		}
	}
	return Root{}, false
}

// Placement is where an asset lies, as the hosts see it.
type Placement struct {
	Owner vocab.Host
	// Root is the nearest root above it, if any, and Depth is 1 for an entry of that root.
	Root  Root
	Depth int
	// Top says that the asset is a repository or workspace of its own, so its folder's name means nothing.
	Top bool
	// Doubtful says that the root may only share a root's name, like docs/skills or the skills folder of a Claude Code plugin.
	Doubtful bool
	// Linked says that the entry in the root is a symbolic link.
	Linked bool
	// Repository is the nearest folder with a .git, if any.
	Repository string
}

// InRoot reports whether a host's scan for the kind finds the asset.
func (p Placement) InRoot(kind vocab.Ref) bool { return p.Depth == 1 && p.Root.Holds == kind }

// compareEntries puts the winner of a name first.
func compareEntries(a, b Entry) int {
	byName := strings.Compare
	if a.Root.Host == vocab.DSH {
		byName = js.Collate
	}
	if a.Planned != b.Planned {
		return map[bool]int{true: 1, false: -1}[a.Planned]
	}
	return cmp.Or(cmp.Compare(a.Root.Rank, b.Root.Rank), cmp.Compare(a.Root.Order, b.Root.Order),
		strings.Compare(b.Root.Project, a.Root.Project), byName(path.Base(a.Key), path.Base(b.Key)), strings.Compare(a.Key, b.Key))
}
