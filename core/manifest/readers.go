package manifest

import (
	"path"
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/tree"
)

// Reader is how the host for which a manifest is written reads it.
type Reader struct {
	Host string
	// Folder holds its manifests.
	Folder string
	// Refusal says what becomes of a plugin whose manifest it cannot accept.
	Refusal string
	// Strict says that one bad path makes it refuse the manifest.
	Strict bool
	// ListAdds says that the listed paths add to the skills folder, and do not replace it.
	ListAdds bool
	// Nests says that it finds skills at any depth below a path.
	Nests bool
	// TakesLoneSkill says that a SKILL.md at the plugin's top loads if there is no other.
	TakesLoneSkill bool
}

var (
	claudeCode = Reader{
		Host: "Claude Code", Folder: path.Dir(ClaudePlugin), Refusal: "Claude Code loads none of the plugin's skills",
		Strict: true, ListAdds: true, TakesLoneSkill: true,
	}
	codex = Reader{
		Host: "Codex", Folder: path.Dir(CodexPlugin), Refusal: "Codex fails to install the plugin", Nests: true,
	}
)

// Readers lists the hosts that have manifests of their own.
func Readers() []Reader { return []Reader{claudeCode, codex} }

// Reader is the host for which the manifest is written.
func (m *Manifest) Reader() Reader {
	if m.Format.Path == CodexPlugin {
		return codex
	}
	return claudeCode
}

// SkillFolders lists where the host looks for the skills of some plugins, whose manifests lie in one folder.
func (r Reader) SkillFolders(top string, plugins []Declaration) []string {
	var folders []string
	for _, plugin := range plugins {
		listed := plugin.Skills()
		for _, node := range listed {
			folders = append(folders, path.Join(plugin.Folder, node.Str))
		}
		// A marketplace can divide the skills of its own repository among several plugins.
		isShare := plugin.IsEntry() && plugin.Folder == top
		if len(listed) == 0 || r.ListAdds && !isShare {
			folders = append(folders, path.Join(plugin.Folder, "skills"))
		}
	}
	return folders
}

// Reaches reports whether the host finds a skill's folder from those in which it looks.
func (r Reader) Reaches(folders []string, skill string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		_, below := pathkey.Within(folder, skill)
		return folder == skill || folder == path.Dir(skill) || below && r.Nests
	})
}

// The manifests, by their paths from the folder that they describe.
const (
	ClaudePlugin      = ".claude-plugin/plugin.json"
	ClaudeMarketplace = ".claude-plugin/marketplace.json"
	CodexPlugin       = ".codex-plugin/plugin.json"
)

// Names lists the manifests.
func Names() []string { return []string{ClaudePlugin, ClaudeMarketplace, CodexPlugin} }

// IsFolder reports whether a name is that of a folder that holds manifests.
func IsFolder(name string) bool { return name == claudeCode.Folder || name == codex.Folder }

// IsManifest reports whether a path is that of a manifest.
func IsManifest(key string) bool {
	return slices.Contains(Names(), path.Join(path.Base(path.Dir(key)), path.Base(key)))
}

// Skills lists the paths under the key skills, which holds one or a list.
func (d Declaration) Skills() []*tree.Node { return d.Listed(host.Skills) }
