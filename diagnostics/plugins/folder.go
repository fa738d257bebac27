package plugins

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const (
	exampleSkillPath = "plugins/menu/SKILL.md"
	exampleSkill     = "---\nname: menu\ndescription: Lays out a menu.\n---\nAsk for the dishes.\n"
	wired            = `"context": { "skills": [{ "path": "./SKILL.md" }] }`
)

var skillNotInjected = &diagnostics.Rule{
	Name:     "skill-not-injected",
	Severity: vocab.Warning,
	Summary:  "A plugin's own skill never reaches the agent.",
	Why:      "Only the first local path in `od.context.skills` is read. Neither `compat` nor a `ref` to the plugin's own name loads the file.",
	Bad:      diagnostics.Plugin(`"mode": "prototype"`).And(exampleSkillPath, exampleSkill),
	Good:     diagnostics.Plugin(wired).And(exampleSkillPath, exampleSkill),
	Check: onPlugin(func(p *diagnostics.Pass) {
		const local = "./" + vocab.SkillFile
		entries, locals := p.Plugin.OD("context", "skills"), p.Plugin.LocalSkills()
		for _, later := range locals[min(1, len(locals)):] {
			p.Report(later.Content(), "Open Design reads only the first local skill, so this one never reaches the agent").See(locals[0].Content(), "the one that is read")
		}
		for _, entry := range entries.Elements() {
			file, ref := entry.Get("path"), entry.Get("ref")
			if path.Ext(file.String()) == ".md" && !strings.Contains(file.Str, "/") && ref == nil {
				p.Report(file.Content(), "a path with no slash is taken for the id of an installed skill, so this file never reaches the agent").
					Fix("Write ./"+file.Str, file.File.Insert(file.Content().Span.Start, "./"))
			} else if strings.Contains(file.String(), "/") && js.Trim(ref.String()) != "" {
				p.Report(ref.Content(), "with a ref, Open Design looks for an installed skill and never reads %s", english.Quote(file.Str)).
					Suggest("Remove the ref", jsondoc.Remove(entry, entry.Key("ref")))
			} else if file == nil && plugin.IsPathLike(ref.String()) {
				finding := p.Report(ref.Content(), `a ref is the id of an installed skill, so this file never reaches the agent; a file goes under "path"`)
				edits := []text.Edit{entry.Key("ref").Content().Replace("path")}
				if !strings.Contains(ref.Str, "/") {
					edits = append(edits, ref.File.Insert(ref.Content().Span.Start, "./"))
				}
				finding.Suggest(`Change the key to "path"`, edits...)
			} else if p.Plugin.Skill != nil && len(locals) == 0 && file == nil && ref.String() == p.Plugin.ID() && !p.InRoot(vocab.SkillRef) {
				p.Report(ref.Content(), "a ref names an installed skill, so this plugin's own %s never reaches the agent", vocab.SkillFile).
					Suggest("Point at "+local, entry.Replace(`{ "path": "`+local+`" }`))
			}
		}
		if len(locals) > 0 {
			item, spelt, presence := p.Listing.Find(locals[0].Str)
			if presence == index.Present && (item.Kind == index.Directory || item.Kind == index.Regular && item.Size == 0 && p.Files[spelt] == nil) {
				p.Report(locals[0].Content(), "this is a folder or an empty file, so the agent gets no instructions")
			}
		}
		switch {
		case p.Plugin.Skill == nil, p.Plugin.OD("kind").String() == "atom":
		case len(locals) > 0 && path.Clean(locals[0].Str) == vocab.SkillFile && js.Trim(p.Skill.File.Text[p.Plugin.Skill.Body:]) == "":
			p.Report(locals[0].Content(), "%s has no body below its frontmatter, so the agent gets no instructions", vocab.SkillFile)
		case len(entries.Column("path"))+len(entries.Column("ref")) == 0 && !misspelt(p, nil, "path") && !entries.Is(tree.Any&^tree.List) && !misspelt(p, nil, "skills") && !misspelt(p, nil, "context"):
			p.Report(p.Plugin.NamePlace(), "od.context.skills does not list %s, so its instructions never reach the agent", local).
				Suggest("Add "+local+" to od.context.skills", appendTo(p, tree.NewMap().SetString("path", local), "context", "skills")...)
		}
	}),
}

var unsafePath = &diagnostics.Rule{
	Name:     "unsafe-path",
	Severity: vocab.Warning,
	Summary:  "A path leaves the plugin's folder.",
	Why:      "Open Design passes over such a skill or preview, and an installed plugin has nothing there. In a component's path it is an error.",
	Bad:      diagnostics.Plugin(`"context": { "skills": [{ "path": "../other/SKILL.md" }] }`),
	Good:     diagnostics.Plugin(wired).And(exampleSkillPath, exampleSkill),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, component := range p.Plugin.EscapingComponents() {
			p.Report(component.Content(), `a component's path may not hold "..", or Open Design fails the plugin in validation`).As(vocab.Error)
		}
		for _, ref := range p.Refs {
			if ref.IsPath() && ref.Site != nil && ref.Site.Path() != "od.genui.surfaces.component.path" && p.Plugin.Supplies(ref.Place) &&
				(path.IsAbs(ref.Name) || slices.Contains(strings.Split(ref.Name, "/"), "..")) {
				p.Report(ref.Place, `a path that is absolute or has a ".." part is refused, or leads nowhere once the plugin is installed; keep the file in this folder`)
			}
		}
	}),
}

var ignoredByLoader = &diagnostics.Rule{
	Name:     "ignored-by-loader",
	Severity: vocab.Warning,
	Summary:  "A plugin's `SKILL.md` or Claude manifest holds something that the loader drops or changes.",
	Why:      "Only a few keys of those files are merged. A pipeline, capabilities, parameters and commands are not, and the Claude manifest's name is rewritten.",
	Bad:      diagnostics.Plugin(wired).And(exampleSkillPath, "---\nname: menu\ndescription: Lays out a menu.\nod:\n  capabilities: [network]\n---\nAsk for the dishes.\n"),
	Good:     diagnostics.Plugin(wired+`, "capabilities": ["network"]`).And(exampleSkillPath, exampleSkill),
	Check: onPlugin(func(p *diagnostics.Pass) {
		if p.Plugin.Skill != nil {
			od := p.Plugin.Skill.Root.Get("od")
			for _, key := range []string{"pipeline", "capabilities"} {
				if od.Get(key) != nil && p.Plugin.OD(key) == nil {
					p.Report(od.Key(key).Place, "Open Design reads od.%s only from %s, and ignores it here", key, vocab.PluginFile)
				}
			}
			if od.Get("parameters").Is(tree.List) {
				p.Report(od.Key("parameters").Place, "Open Design does not carry od.parameters into a plugin, and warns about it; use inputs")
			}
		}
		claude := p.Plugin.Claude
		if !claude.Valid() {
			return
		}
		if !claude.Root.Is(tree.Map) {
			p.Report(claude.File.FirstLine(), "this manifest is not a JSON object, so Open Design ignores it")
		}
		if name := claude.Root.Get("name"); js.Trim(name.String()) != "" && plugin.SanitizeName(name.Str) != js.Trim(name.Str) {
			p.Report(name.Content(), "this name is not %s, so Open Design rewrites it and warns", vocab.PluginID.Describe).
				SuggestName(name.Content(), english.Kebab(name.Str))
		}
		if len(claude.Root.Get("commands").Elements()) > 0 {
			p.Report(claude.Root.Key("commands").Place, "Open Design does not register a Claude plugin's commands, and warns about them")
		}
	}),
}

var installFails = &diagnostics.Rule{
	Name:     "install-fails",
	Severity: vocab.Warning,
	Summary:  "A plugin validates, but cannot be installed.",
	Why:      "The installer refuses any symbolic link or special file, and a folder of more than 50 MiB.",
	Bad:      diagnostics.Plugin(`"mode": "deck"`).And("plugins/menu/logo.svg", "-> ../logo.svg"),
	Good:     diagnostics.Plugin(`"mode": "deck"`).And("plugins/menu/logo.svg", "<svg/>\n"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		var size int64
		var refused []string
		p.Listing.Walk("", func(name string, item index.Item) {
			if size += item.Size; item.Kind == index.Symlink || item.Kind == index.Special {
				refused = append(refused, name)
			}
		})
		if len(refused) > 0 {
			p.Report(p.Plugin.NamePlace(), "Open Design installs no symbolic link or special file, and this folder has %s; use real files", english.Some(refused, 3))
		}
		if size > vocab.InstallLimit {
			p.Report(p.Plugin.NamePlace(), "this folder holds %.1f MiB, and Open Design installs at most %d", float64(size)/(1<<20), vocab.InstallLimit>>20)
		}
	}),
}

var notPacked = &diagnostics.Rule{
	Name:     "not-packed",
	Severity: vocab.Warning,
	Summary:  "A plugin refers to a file that `od plugin pack` leaves out.",
	Why:      "Folders such as `dist`, `build` and `out` are silently omitted at any depth, so the packed plugin lacks the file.",
	Bad:      diagnostics.Plugin(`"preview": { "entry": "./dist/index.html" }`).And("plugins/menu/dist/index.html", "<h1>Menu</h1>\n"),
	Good:     diagnostics.Plugin(`"preview": { "entry": "./preview/index.html" }`).And("plugins/menu/preview/index.html", "<h1>Menu</h1>\n"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, ref := range p.Refs {
			if !ref.IsPath() || ref.Mention {
				continue
			}
			parts := strings.Split(path.Clean(ref.Name), "/")
			i := slices.IndexFunc(parts, func(part string) bool { return slices.Contains(vocab.Unpacked, part) })
			if _, _, presence := p.Listing.Find(ref.Name); i >= 0 && presence != index.Absent && parts[0] != ".." {
				p.Report(ref.Place, "od plugin pack leaves out anything called %s, so the packed plugin lacks this file; move it", parts[i])
			}
		}
	}),
}
