package manifests

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var unlistedSkill = &diagnostics.Rule{
	Name:     "unlisted-skill",
	Severity: vocab.Warning,
	Summary:  "A plugin ships a skill that no manifest reaches.",
	Why: "Whoever installs the plugin does not get it. Codex takes only the listed skills when there is a list, and " +
		"so does Claude Code for a marketplace's entry with the source `./`. A skill is reported if its neighbours " +
		"are listed, if it is in the manifest's own folder, if the plugin has no other, or if there is no list and " +
		"it is too deep in `skills/`. Tests, templates, examples and drafts are not reported.",
	Bad: example(codexManifest, `{ "name": "harbour", "skills": ["./skills/tide"] }`).
		And("skills/wind/SKILL.md", skillText("wind")),
	Good: example(codexManifest, `{ "name": "harbour", "skills": "./skills" }`).
		And("skills/wind/SKILL.md", skillText("wind")),
	Check: checkReach,
}

// reach is what the manifests that are written for one host make of a folder's skills.
type reach struct {
	*diagnostics.Pass
	host    *host.Host
	plugins []manifest.Declaration
	// installed has the same plugins as the host would install them.
	installed []*manifest.Plugin
}

func checkReach(p *diagnostics.Pass) {
	all := manifestsOf(p.Asset)
	if len(all) == 0 || len(understood(p.Asset)) < len(all) {
		return
	}
	for _, h := range host.Packagers() {
		// A host without a list of skills cannot be told of one more, and may be given the same skills another way.
		if h.Packaging.Parts[host.Skills].Listed == host.ListIgnored {
			continue
		}
		r := reach{Pass: p, host: h}
		for _, each := range all {
			if each.Host == h {
				r.plugins = append(r.plugins, each.Plugins()...)
			}
		}
		hasBadPath := func(plugin manifest.Declaration) bool { return !pathsAreSound(p.Asset, plugin, host.Skills) }
		if len(r.plugins) == 0 || slices.ContainsFunc(r.plugins, hasBadPath) {
			continue
		}
		for _, plugin := range r.plugins {
			r.installed = append(r.installed, manifest.Through(p.PluginDisk(), h, plugin))
		}
		r.check()
	}
}

func (r reach) check() {
	skills := skillFolders(r.Asset)
	isReached := map[string]bool{}
	var reached []string
	for _, plugin := range r.installed {
		reaches := plugin.Reaches(host.Skills)
		for _, skill := range skills {
			if !isReached[skill] && strings.HasPrefix(skill, plugin.Folder) && reaches(skill) {
				isReached[skill] = true
				reached = append(reached, skill)
			}
		}
	}
	for _, skill := range skills {
		if isReached[skill] || !r.isMeantToLoad(skill, reached) {
			continue
		}
		if plugin, found := r.pluginFor(skill); found {
			r.report(plugin, skill)
		}
	}
}

func (r reach) isMeantToLoad(skill string, reached []string) bool {
	relative := pathkey.Relative(r.Folder, skill)
	if manifest.IsBesideManifest(r.host, relative) {
		return true
	}
	if manifest.IsAside(relative) || r.inOtherPlugin(skill) {
		return false
	}
	isNeighbour := func(other string) bool { return path.Dir(other) == path.Dir(skill) }
	return len(reached) == 0 || slices.ContainsFunc(reached, isNeighbour) || r.liesTooDeep(skill)
}

// liesTooDeep reports whether a skill is below a folder that the host scans. An author who lists skills has chosen
// among them, so it holds only where there is no list.
func (r reach) liesTooDeep(skill string) bool {
	hasList := func(plugin manifest.Declaration) bool { return len(plugin.Listed(host.Skills)) > 0 }
	usual := r.host.Packaging.Parts[host.Skills].Default
	holdsSkill := func(plugin manifest.Declaration) bool {
		return strings.HasPrefix(skill, path.Join(plugin.Folder, usual)+"/")
	}
	return !slices.ContainsFunc(r.plugins, hasList) && slices.ContainsFunc(r.plugins, holdsSkill)
}

// inOtherPlugin reports whether a nearer manifest speaks for a skill.
func (r reach) inOtherPlugin(skill string) bool {
	for folder := range pathkey.Ancestors(skill) {
		if folder == r.Folder {
			break
		}
		item, _, _ := r.Listing.Find(pathkey.Relative(r.Folder, folder))
		if index.HasManifest(item.Items) {
			return true
		}
	}
	return false
}

// pluginFor finds the plugin that should list a skill: one that lists a neighbour, or else the first that holds it.
func (r reach) pluginFor(skill string) (manifest.Declaration, bool) {
	holders := slices.DeleteFunc(slices.Clone(r.plugins), func(plugin manifest.Declaration) bool {
		_, inside := pathkey.Within(plugin.Folder, skill)
		return !inside
	})
	for _, plugin := range holders {
		for _, node := range plugin.Listed(host.Skills) {
			if path.Dir(path.Join(plugin.Folder, node.Str)) == path.Dir(skill) {
				return plugin, true
			}
		}
	}
	if len(holders) == 0 {
		return manifest.Declaration{}, false
	}
	return holders[0], true
}

func (r reach) report(plugin manifest.Declaration, skill string) {
	written := manifest.Spell(plugin.Folder, skill)
	finding := r.Report(anchor(plugin, host.Skills), "no path here includes the skill in %s, so %s does not load "+
		"that skill",
		english.Quote(written), r.host)
	finding.Subjects = []string{written}
	if edit, possible := listSkill(plugin, written); possible && skill != r.Folder {
		finding.Suggest("List "+english.Quote(written), edit)
	}
}

// listSkill adds a path to a plugin's skills.
func listSkill(plugin manifest.Declaration, written string) (text.Edit, bool) {
	skills := plugin.Node.Get("skills")
	if skills.Is(tree.String) {
		return skills.Replace(jsondoc.Inline(tree.NewStrings(skills.Str, written))), true
	}
	return jsondoc.Append(plugin.Node, tree.NewString(written), "skills")
}
