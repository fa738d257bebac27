package plugins

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/plugin"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var unsafePath = &diagnostics.Rule{
	Name:     "unsafe-path",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error, vocab.Info},
	Summary:  "A path points outside the plugin's folder.",
	Why: "Open Design skips a skill, preview or example with such a path. For a component's path, the finding is an " +
		"error. For a path that Open Design only records, such as an asset's, the severity is info.",
	Bad:  diagnostics.Plugin(`"context": { "skills": [{ "path": "../other/SKILL.md" }] }`),
	Good: diagnostics.Plugin(wired).And(exampleSkillPath, exampleSkill),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, component := range p.Plugin.EscapingComponents() {
			p.Report(component.Content(), `a component's path must not contain "..", so the plugin fails Open `+
				"Design's validation. Keep the component inside the plugin's folder").As(vocab.Error)
		}
		for _, ref := range p.Refs {
			if ref.IsPath() && ref.Site != nil && p.Plugin.Supplies(ref.Place) {
				checkPathStaysInside(p, ref)
			}
		}
	}),
}

func checkPathStaysInside(p *diagnostics.Pass, ref index.Ref) {
	const advice = "Keep the file inside the plugin's folder, and use a relative path"
	switch use := plugin.UseOf(ref.Site.Path()); use {
	case plugin.SkillPath:
		_, _, presence := p.Listing.Find(plugin.InFolder(ref.Name))
		if plugin.Climbs(ref.Name) {
			p.Report(ref.Place, `Open Design does not read a skill whose path has a ".." part, so %s. %s`,
				use.WhenLost(), advice)
		} else if path.IsAbs(ref.Name) && presence != index.Present {
			p.Report(ref.Place, "Open Design looks for this file inside the plugin's folder even though the path is "+
				"absolute, so %s. %s",
				use.WhenLost(), advice)
		}
	case plugin.PreviewPath, plugin.ExamplePath:
		if path.IsAbs(ref.Name) || strings.Contains(ref.Name, "..") {
			p.Report(ref.Place, `Open Design skips a path that is absolute or contains ".." anywhere, so %s. Use a `+
				"relative path inside the plugin's folder", use.WhenLost())
		}
	case plugin.Recorded:
		if path.IsAbs(ref.Name) || plugin.Climbs(ref.Name) {
			p.Report(ref.Place, "this path points outside the plugin's folder, and installing copies only that "+
				"folder, so the installed plugin lacks the file. Open Design does not read it yet, so nothing "+
				"fails today. Copy the file into the plugin, or remove the path").As(vocab.Info).OnceFor("recorded")
		}
	case plugin.ComponentPath:
	}
}

var notPacked = &diagnostics.Rule{
	Name:     "not-packed",
	Severity: vocab.Warning,
	Summary:  "A plugin refers to a file that `od plugin pack` leaves out.",
	Why: "Folders such as `dist`, `build` and `out` are silently omitted at any depth, " +
		"so the packed plugin lacks the file.",
	Bad:  withPage(`"type": "html", "entry": "./dist/index.html"`, "dist/index.html"),
	Good: withPage(`"type": "html", "entry": "./preview/index.html"`, "preview/index.html"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, ref := range p.Refs {
			if !ref.IsPath() || ref.Mention {
				continue
			}
			omitted := omittedPart(ref.Name)
			if _, _, presence := p.Listing.Find(ref.Name); omitted != "" && presence != index.Absent {
				p.Report(ref.Place, `"od plugin pack" leaves out every file or folder called %q, so the packed `+
					"plugin lacks this file. Move or rename it", omitted).OnceFor(omitted)
			}
		}
	}),
}

// omittedPart is the part of a path inside the plugin that packing leaves out, or empty.
func omittedPart(name string) string {
	parts := strings.Split(path.Clean(name), "/")
	i := slices.IndexFunc(parts, func(part string) bool { return slices.Contains(vocab.Unpacked, part) })
	if i < 0 || parts[0] == ".." {
		return ""
	}
	return parts[i]
}
