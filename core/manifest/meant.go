package manifest

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/pathkey"
)

// asides are the names of folders whose skills are not for a plugin's users.
var asides = strings.Fields(`archive archived deprecated docs draft drafts evals example examples experimental fixtures
	samples template templates test testdata tests vendor wip`)

// IsAside reports whether a skill's path in a plugin passes through a hidden folder, or one such as docs or tests.
func IsAside(relative string) bool {
	for part := range strings.SplitSeq(relative, "/") {
		isHidden := part != "." && strings.IndexAny(part, "._") == 0
		if isHidden || slices.Contains(asides, strings.ToLower(part)) {
			return true
		}
	}
	return false
}

// IsBesideManifest reports whether a path in a plugin lies in the folder of a host's manifest, such as .claude-plugin.
func IsBesideManifest(h *host.Host, relative string) bool {
	first, _, _ := strings.Cut(relative, "/")
	return first == path.Dir(h.Packaging.Manifest.Path) && first != "."
}

// IsMeantToShip reports whether the host loads a skill's folder, or whether it looks left out by mistake: it lies
// in the usual folder or beside a listed skill, or the plugin has no skills elsewhere.
func (p *Plugin) IsMeantToShip(skill string) bool {
	relative := pathkey.Relative(p.Folder, skill)
	if skill == p.Folder || p.Loads(host.Skills, skill) || IsBesideManifest(p.Host, relative) {
		return true
	}
	if IsAside(relative) {
		return false
	}
	sources := p.Sources(host.Skills)
	isNeighbour := func(source string) bool { return path.Dir(source) == path.Dir(skill) }
	isInUsualFolder := strings.HasPrefix(relative, p.Host.Packaging.Parts[host.Skills].Default+"/")
	return isInUsualFolder || slices.ContainsFunc(sources, isNeighbour) || !slices.ContainsFunc(sources, p.disk.Exists)
}
