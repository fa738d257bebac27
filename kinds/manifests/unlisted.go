package manifests

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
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
		"are listed, if it lies in the manifest's own folder, if the plugin has no other, or if there is no list and " +
		"it lies too deep in `skills/`. Tests, templates, examples and drafts are left alone.",
	Bad: example(manifest.CodexPlugin, `{ "name": "harbour", "skills": ["./skills/tide"] }`).
		And("skills/wind/SKILL.md", skillText("wind")),
	Good: example(manifest.CodexPlugin, `{ "name": "harbour", "skills": "./skills" }`).
		And("skills/wind/SKILL.md", skillText("wind")),
	Check: checkReach,
}

// skillFolders lists the folders with a SKILL.md in an asset that has manifests, apart from those inside a skill.
func skillFolders(p *diagnostics.Pass) []string {
	var folders []string
	var search func(folder string, items index.Listing)
	search = func(folder string, items index.Listing) {
		if items.Has(vocab.SkillFile) {
			folders = append(folders, folder)
			if folder != p.Folder {
				return
			}
		}
		for _, item := range items {
			search(path.Join(folder, item.Name), item.Items)
		}
	}
	search(p.Folder, p.Listing)
	return folders
}

// reach is what the manifests that one host reads make of a folder's skills.
type reach struct {
	*diagnostics.Pass
	reader  manifest.Reader
	plugins []manifest.Declaration
	// folders are where the host looks: each is a skill, or holds skills.
	folders []string
}

func checkReach(p *diagnostics.Pass) {
	all := p.Manifests()
	if len(all) == 0 || len(understood(p)) < len(all) {
		return
	}
	for _, reader := range manifest.Readers() {
		r := reach{Pass: p, reader: reader}
		for _, each := range all {
			if each.Reader() == reader {
				r.plugins = append(r.plugins, each.Plugins()...)
			}
		}
		r.folders = reader.SkillFolders(p.Folder, r.plugins)
		if len(r.plugins) > 0 && r.pathsAreSound() {
			r.check()
		}
	}
}

// pathsAreSound is false while a path is a finding itself: it may be the one that was meant for the skill.
func (r reach) pathsAreSound() bool {
	for _, plugin := range r.plugins {
		for _, node := range plugin.Skills() {
			item, _, presence := r.Listing.Find(pathkey.Relative(r.Folder, path.Join(plugin.Folder, node.Str)))
			if !manifest.StartsHere(node.Str) || presence != index.Present || item.Kind != index.Directory {
				return false
			}
		}
	}
	return true
}

func (r reach) check() {
	skills := skillFolders(r.Pass)
	reached := slices.DeleteFunc(slices.Clone(skills), func(skill string) bool {
		return !r.reader.Reaches(r.folders, skill)
	})
	if r.reader.TakesLoneSkill {
		for _, plugin := range r.plugins {
			isOwn := func(skill string) bool { return strings.HasPrefix(skill, plugin.Folder+"/") }
			if slices.Contains(skills, plugin.Folder) && !slices.ContainsFunc(reached, isOwn) {
				reached = append(reached, plugin.Folder)
			}
		}
	}
	for _, skill := range skills {
		if slices.Contains(reached, skill) || !r.isMeantToLoad(skill, reached) {
			continue
		}
		if plugin, found := r.pluginFor(skill); found {
			r.report(plugin, skill)
		}
	}
}

// asides are the names of folders whose skills are not for a plugin's users.
var asides = strings.Fields(`archive archived deprecated docs draft drafts evals example examples experimental fixtures
	samples template templates test testdata tests vendor wip`)

func (r reach) isMeantToLoad(skill string, reached []string) bool {
	relative := pathkey.Relative(r.Folder, skill)
	first, _, _ := strings.Cut(relative, "/")
	if manifest.IsFolder(first) {
		return first == r.reader.Folder
	}
	for part := range strings.SplitSeq(relative, "/") {
		isHidden := part != "." && strings.IndexAny(part, "._") == 0
		if isHidden || slices.Contains(asides, strings.ToLower(part)) {
			return false
		}
	}
	if r.inOtherPlugin(skill) {
		return false
	}
	isNeighbour := func(other string) bool { return path.Dir(other) == path.Dir(skill) }
	return len(reached) == 0 || slices.ContainsFunc(reached, isNeighbour) || r.liesTooDeep(skill)
}

// liesTooDeep reports whether a skill is below a folder that the host scans. An author who lists skills has chosen
// among them, so it holds only where there is no list.
func (r reach) liesTooDeep(skill string) bool {
	hasList := func(plugin manifest.Declaration) bool { return len(plugin.Skills()) > 0 }
	holdsSkill := func(folder string) bool { return strings.HasPrefix(skill, folder+"/") }
	return !slices.ContainsFunc(r.plugins, hasList) && slices.ContainsFunc(r.folders, holdsSkill)
}

// inOtherPlugin reports whether a nearer manifest speaks for a skill.
func (r reach) inOtherPlugin(skill string) bool {
	for folder := range pathkey.Ancestors(skill) {
		if folder == r.Folder {
			break
		}
		item, _, _ := r.Listing.Find(pathkey.Relative(r.Folder, folder))
		if index.HasManifestFolder(item.Items) {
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
		for _, node := range plugin.Skills() {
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
	at := plugin.Node.File.FirstLine()
	if key := plugin.Node.Key("skills"); key != nil {
		at = key.Place
	} else if key := plugin.Node.Key("name"); key != nil {
		at = key.Place
	}
	written := manifest.Spell(plugin.Folder, skill)
	finding := r.Report(at, "no path here leads to the skill in %s, so %s does not load it",
		english.Quote(written), r.reader.Host)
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
