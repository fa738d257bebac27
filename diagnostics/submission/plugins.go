package submission

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const (
	communityExample = "plugins/" + vocab.CommunityFolder + "/menu"
	exampleSkillFile = communityExample + "/" + vocab.SkillFile
	exampleSkill     = "---\nname: menu\ndescription: Lays out a menu.\n---\nAsk for the dishes.\n"
	notesItsSkill    = `"compat": { "agentSkills": [{ "path": "./SKILL.md" }] }`
	mostSkillLines   = 500
)

var semanticVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(?:-[\w.-]+)?(?:\+[\w.-]+)?$`)

var pluginGuide = &diagnostics.Rule{
	Name:       "plugin-guide",
	Severity:   vocab.Warning,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A submitted plugin lacks something that Open Design's guide asks for.",
	Why: "It asks for a manifest with `specVersion`, a semantic version and a plain name, and for a `SKILL.md` of " +
		"under 500 lines with a name and a description, which `compat.agentSkills` names first.",
	Bad:  pluginAt(communityExample, notesItsSkill).And(exampleSkillFile, exampleSkill),
	Good: pluginAt(communityExample, `"specVersion": "1.0.0"`, notesItsSkill).And(exampleSkillFile, exampleSkill),
	Check: on(func(p *diagnostics.Pass) {
		if p.Plugin == nil && p.Skill != nil {
			report(p, "manifest", p.Skill.NamePlace(), "Open Design's guide asks a plugin for an %s; without one, "+
				"this skill's body never reaches the agent", vocab.PluginFile)
		}
		if hasSoundPlugin(p) {
			checkIdentity(p, p.Plugin.Sidecar.Root)
			checkPluginSkill(p)
		}
	}, index.PluginHome),
}

func checkIdentity(p *diagnostics.Pass, root *tree.Node) {
	if spec := root.Get("specVersion"); spec.String() != vocab.SpecVersion {
		at := p.Plugin.NamePlace()
		if spec != nil {
			at = spec.Place
		}
		report(p, "specVersion", at, `Open Design's guide asks for "specVersion": %q`, vocab.SpecVersion)
	}
	if version := root.Get("version"); !semanticVersion.MatchString(version.Str) {
		report(p, "version", version.Place, "Open Design's guide asks for a semantic version, such as 0.1.0")
	}
	if name := root.Get("name"); !repositoryID.MatchString(name.Str) {
		report(p, "name", name.Place, "Open Design's guide asks for a name of %s", describeID)
	}
}

func checkPluginSkill(p *diagnostics.Pass) {
	if p.Plugin.Skill == nil {
		isExcused := slices.Contains([]string{"image-templates", "video-templates", "design-systems"}, p.OfficialTier())
		if !isExcused {
			report(p, "skill", p.Plugin.NamePlace(), "Open Design's guide asks a plugin for a %s", vocab.SkillFile)
		}
		return
	}
	file, header := p.Skill.File, p.Plugin.Skill.Root
	if header.Get("name").String() == "" || header.Get("description").String() == "" {
		report(p, "frontmatter", file.FirstLine(), "Open Design's guide asks for a name and a description in %s",
			vocab.SkillFile).SupersededAnywhereBy("missing-frontmatter", "missing-field")
	}
	if lines := strings.Count(file.Text, "\n"); lines >= mostSkillLines {
		report(p, "length", p.Skill.NamePlace(), "Open Design's guide asks for under %d lines, and this file has %d; "+
			"move detail to references/", mostSkillLines, lines)
	}
	noted := p.Plugin.Sidecar.Root.Get("compat", "agentSkills").Column("path")
	if len(noted) == 0 || noted[0].Str != plugin.OwnSkill {
		report(p, "compat", p.Plugin.NamePlace(), "Open Design's guide asks for %q as the first path in "+
			`"compat.agentSkills"`, plugin.OwnSkill)
	}
}

func adviseOnPlugin(p *diagnostics.Pass) {
	at := p.Plugin.NamePlace()
	for _, name := range []string{vocab.ReadmeFile, vocab.EvalsFile} {
		if lacks(p, name) {
			report(p, name, at, "Open Design's guide asks a plugin for %s", name)
		}
	}
	if !hasLane(p.Plugin) {
		report(p, "lane", at, `Open Design's guide asks that "tags" names a lane, which is one of these categories: `+
			"%s", english.List(vocab.Lanes, "or"))
	}
	if isVisual(p.Plugin) && !hasShowpiece(p) {
		report(p, "preview", at, "Open Design's guide asks a visual plugin for a preview, such as preview/index.html")
	}
	names := []string{p.Plugin.ID()}
	if !p.StandsAlone {
		names = append(names, path.Base(p.Folder))
	}
	if p.Plugin.Skill != nil {
		header := p.Plugin.Skill.Root
		if name := header.Get("name").String(); name != "" {
			names = append(names, name)
		}
		description := js.Trim(header.Get("description").String())
		if description != "" && !strings.HasPrefix(description, vocab.PluginOpening) {
			report(p, "opening", header.Key("description").Place, "Open Design's guide asks a plugin's description to "+
				"open with %q", vocab.PluginOpening)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if len(names) > 1 {
		report(p, "names", at, "Open Design's guide asks for one name for the folder, the manifest and the skill, "+
			"and these have %s", english.List(names, "and"))
	}
}

func hasLane(p *plugin.Plugin) bool {
	facets := append(p.Manifest.Get("tags").Strings(), p.OD("scenario"), p.OD("mode"))
	return slices.ContainsFunc(facets, func(facet *tree.Node) bool {
		return slices.Contains(vocab.Lanes, facet.String())
	})
}

func isVisual(p *plugin.Plugin) bool {
	mode := p.OD("mode").String()
	_, documented := vocab.Plugin.At("od.mode").Word(mode)
	return documented && mode != "audio" && mode != "template"
}

var showpiece = regexp.MustCompile(`^(preview/(index\.html|poster\.png|demo\.mp4)|` +
	`examples/[^/]+/(index\.html|README\.md))$`)

func hasShowpiece(p *diagnostics.Pass) bool {
	found := false
	p.Listing.WalkFiles("", func(name string, _ index.Item) { found = found || showpiece.MatchString(name) })
	return found
}
