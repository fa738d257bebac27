package index

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/manifest"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// PluginFolder is what ${CLAUDE_PLUGIN_ROOT} stands for in the asset's skill. It is empty outside a plugin.
func (s *Source) PluginFolder() string {
	if owners := manifest.Owners(manifestDisk{s.Disk}, s.Key); len(owners) > 0 {
		return owners[0].Folder
	}
	return ""
}

type manifestDisk struct{ disk Disk }

func (m manifestDisk) Exists(key string) bool { return m.disk.Stat(key).Exists }

func (m manifestDisk) Read(key string) *text.File {
	file, err := m.disk.Read(key)
	if err != nil {
		return nil
	}
	return file
}

// ReadSideTexts makes the skill's further instructions part of the asset, so that their links can have findings.
// It reuses the parses of an earlier build. A file that is not readable text is left out, since no host loads these.
func (a *Asset) ReadSideTexts(earlier *Asset) {
	parsed := map[*text.File]*skill.Text{}
	for _, side := range earlier.SideTexts {
		parsed[side.File] = side
	}
	a.Listing.Walk("", func(name string, item Item) {
		if item.Kind != Regular || !isSideText(name) || name == a.MainName() || len(a.SideTexts) == maxSideTexts {
			return
		}
		file, err := a.Disk.Read(path.Join(a.Folder, name))
		if err != nil || parsed[file] == nil && !utf8.ValidString(file.Text) {
			return
		}
		if parsed[file] == nil {
			parsed[file] = skill.ParseText(file)
		}
		a.Files[name] = file
		a.SideTexts = append(a.SideTexts, parsed[file])
	})
}

// maxSideTexts keeps a skill that carries a copy of a whole manual quick to check.
const maxSideTexts = 200

// isSideText leaves out notes for people, such as a README, and templates, whose links start where they are copied to.
func isSideText(name string) bool {
	if path.Ext(name) != ".md" || path.Base(name) == vocab.SkillFile {
		return false
	}
	lower := strings.ToLower(name)
	if strings.Contains(lower, "template") || strings.Contains(lower, "example") {
		return false
	}
	if folder, _, isInFolder := strings.Cut(lower, "/"); isInFolder {
		return slices.Contains([]string{"references", "reference"}, folder)
	}
	stem := name[:strings.IndexAny(name, "._")]
	return !skill.IsCommonName(stem)
}
