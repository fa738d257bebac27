package plugin

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// OwnSkill is how a manifest names the SKILL.md beside it.
const OwnSkill = "./" + vocab.SkillFile

// IsPathLike reports whether an author means a file by what the host takes for a skill's id.
func IsPathLike(id string) bool { return strings.HasSuffix(id, ".md") || strings.HasPrefix(id, "./") }

// LocalSkills lists the paths in od.context.skills that the host takes for files of the plugin. It reads the first.
func (p *Plugin) LocalSkills() []*tree.Node {
	var paths []*tree.Node
	for _, entry := range p.OD("context", "skills").Elements() {
		hasRef := js.Trim(entry.Get("ref").String()) != ""
		if !hasRef && strings.Contains(entry.Get("path").String(), "/") {
			paths = append(paths, entry.Get("path"))
		}
	}
	return paths
}

// SkillRefs lists the ids of installed skills in od.context.skills. The host takes the first, if no local skill loads.
func (p *Plugin) SkillRefs() []*tree.Node {
	var refs []*tree.Node
	for _, ref := range p.OD("context", "skills").Column("ref") {
		if js.Trim(ref.Str) != "" {
			refs = append(refs, ref)
		}
	}
	return refs
}

// Climbs reports whether a path has a ".." part, for which the host reads no skill.
func Climbs(name string) bool { return slices.Contains(strings.Split(name, "/"), "..") }

// InFolder is the file that the host opens for a local skill's path. It joins even an absolute one to the folder.
func InFolder(skillPath string) string { return path.Join(".", js.Trim(skillPath)) }

// ReadsOwnSkill reports whether the skill that reaches the agent is the SKILL.md beside the manifest.
func (p *Plugin) ReadsOwnSkill() bool {
	locals := p.LocalSkills()
	return p.Skill != nil && len(locals) > 0 && InFolder(locals[0].Str) == vocab.SkillFile
}

// SendsFrontmatter reports whether the agent gets that file's frontmatter too. The host cuts it off only where
// the file starts with the fence, and so not behind a byte order mark.
func (p *Plugin) SendsFrontmatter() bool {
	if !p.ReadsOwnSkill() {
		return false
	}
	file := p.Skill.Root.File
	return file.Start() > 0 && strings.HasPrefix(file.Text[file.Start():], "---")
}
