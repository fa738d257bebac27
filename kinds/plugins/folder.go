package plugins

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/plugin"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var ignoredByLoader = &diagnostics.Rule{
	Name:     "ignored-by-loader",
	Severity: vocab.Warning,
	Summary:  "A plugin's `SKILL.md` or Claude Code manifest has something that Open Design ignores or changes.",
	Why: "Open Design takes only a few keys from those files. It does not take a pipeline, capabilities, parameters " +
		"or commands, and it rewrites a name in the Claude Code manifest that is not a valid plugin id.",
	Bad: diagnostics.Plugin(wired).And(exampleSkillPath,
		"---\nname: menu\ndescription: Lays out a menu.\nod:\n  capabilities: [network]\n---\nAsk for the dishes.\n"),
	Good: withKeys(wired, `"capabilities": ["network"]`).And(exampleSkillPath, exampleSkill),
	Check: onPlugin(func(p *diagnostics.Pass) {
		if p.Plugin.Skill != nil {
			checkSkillLayer(p, p.Plugin.Skill.Root.Get("od"))
		}
		if p.Plugin.Claude.Valid() {
			checkClaudeLayer(p, p.Plugin.Claude)
		}
	}),
}

func checkSkillLayer(p *diagnostics.Pass, od *tree.Node) {
	for _, key := range []string{"pipeline", "capabilities"} {
		if od.Get(key) != nil && p.Plugin.OD(key) == nil {
			p.Report(od.Key(key).Place, `Open Design reads "od.%s" only from %s, and ignores it here. Move the key `+
				"to that file",
				key, vocab.PluginFile)
		}
	}
	if od.Get("parameters").Is(tree.List) {
		p.Report(od.Key("parameters").Place,
			`Open Design ignores "od.parameters" in a plugin, and warns about it. Use "od.inputs" instead`)
	}
}

func checkClaudeLayer(p *diagnostics.Pass, claude *jsondoc.Document) {
	if !claude.Root.Is(tree.Map) {
		p.Report(claude.File.FirstLine(), "this manifest is not a JSON object, so Open Design ignores it")
	}
	name := claude.Root.Get("name")
	if written := js.Trim(name.String()); plugin.SanitizeName(written) != written {
		p.Report(name.Content(), "this name is not %s, so Open Design rewrites it and warns", vocab.PluginID.Describe).
			SuggestName(name.Content(), english.Kebab(name.Str))
	}
	if len(claude.Root.Get("commands").Elements()) > 0 {
		p.Report(claude.Root.Key("commands").Place,
			`Open Design does not load the "commands" of a Claude Code plugin, and warns about them`)
	}
}

func named(id string) diagnostics.Example {
	return diagnostics.Example{"plugins/menu/open-design.json": `{ "name": "` + id + `", "version": "1.0.0" }` + "\n"}
}

var replacesBundledPlugin = &diagnostics.Rule{
	Name:     "replaces-bundled-plugin",
	Severity: vocab.Warning,
	Summary:  "A plugin has the same name as one that ships with Open Design.",
	Why: "Installing it replaces the bundled plugin with no warning, and Open Design puts the bundled one back when " +
		"it next starts. The bundled plugins themselves, under `plugins/_official`, are not reported.",
	Bad:  named("od-default"),
	Good: named("menu"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		isOfficial := slices.Contains(strings.Split(p.Folder, "/"), vocab.OfficialFolder)
		if !isOfficial && vocab.IsBundledPlugin(p.Plugin.ID()) {
			p.Report(p.Plugin.NamePlace(), "Open Design ships with a plugin called %s. Installing your plugin "+
				"silently replaces the bundled one, and Open Design puts the bundled one back when it next starts. "+
				"Choose another name",
				english.Quote(p.Plugin.ID()))
		}
	}),
}

const mebibyte = 1 << 20

var installFails = &diagnostics.Rule{
	Name:     "install-fails",
	Severity: vocab.Warning,
	Summary:  "A plugin passes validation, but cannot be installed.",
	Why:      "The installer refuses any symbolic link or special file, and a folder of more than 50 MiB.",
	Bad:      diagnostics.Plugin(`"mode": "deck"`).And("plugins/menu/logo.svg", "-> ../logo.svg"),
	Good:     diagnostics.Plugin(`"mode": "deck"`).And("plugins/menu/logo.svg", "<svg/>\n"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		var size int64
		var refused []string
		p.Listing.Walk("", func(name string, item index.Item) {
			size += item.Size
			if item.Kind == index.Symlink || item.Kind == index.Special {
				refused = append(refused, name)
			}
		})
		if len(refused) > 0 {
			p.Report(p.Plugin.NamePlace(), "Open Design refuses to install a plugin that contains a symbolic link or "+
				"a special file, and this folder has %s. Use regular files instead", english.Some(refused, 3))
		}
		if size > vocab.InstallLimit {
			p.Report(p.Plugin.NamePlace(), "this folder holds %.1f MiB, and Open Design refuses to install a plugin "+
				"of more than %d MiB. Remove some files, or make them smaller",
				float64(size)/mebibyte, vocab.InstallLimit/mebibyte)
		}
	}),
}

var packedSecret = &diagnostics.Rule{
	Name:     "packed-secret",
	Severity: vocab.Warning,
	Summary:  "A plugin's folder holds a `.env` file.",
	Why: "`od plugin pack` does not read `.gitignore`, so it puts the file in the archive that you publish. A sample " +
		"such as `.env.example` is not reported.",
	Bad:  named("menu").And("plugins/menu/.env", "API_KEY=1234\n"),
	Good: named("menu").And("plugins/menu/.env.example", "API_KEY=\n"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		isUnpacked := func(part string) bool { return slices.Contains(vocab.Unpacked, part) }
		var secrets []string
		p.Listing.Walk("", func(name string, item index.Item) {
			isSecret := item.Kind == index.Regular && vocab.IsEnvFile(item.Name)
			if isSecret && !slices.ContainsFunc(strings.Split(name, "/"), isUnpacked) {
				secrets = append(secrets, name)
			}
		})
		if len(secrets) > 0 {
			p.Report(p.Plugin.NamePlace(), `"od plugin pack" puts %s in the archive, even if Git ignores it, so any `+
				"password in it would be published. Move it out of the plugin's folder", english.Some(secrets, 3)).
				Subjects = secrets
		}
	}),
}
