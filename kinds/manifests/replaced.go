package manifests

import (
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/jsondoc"
	"od-lsp/core/manifest"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func withCommands(listed string) diagnostics.Example {
	return diagnostics.Example{
		claudeManifest:       `{ "name": "harbour", "commands": ` + listed + " }\n",
		"commands/report.md": commandText,
		"more/digest.md":     commandText,
	}
}

var replacedFolder = &diagnostics.Rule{
	Name:     "replaced-plugin-folder",
	Severity: vocab.Warning,
	Summary:  "A key of a plugin's manifest replaces a default folder that still has files.",
	Why: "In Claude Code, `skills` adds to its folder, but `agents` and `commands` replace theirs, even when they " +
		"are `[]`. In Codex, `\"hooks\": {}` switches `hooks/hooks.json` off, which is reported if no other host " +
		"reads that file. The hosts' validators say nothing.",
	Bad:  withCommands(`["./more"]`),
	Good: withCommands(`["./more", "./commands"]`),
	Check: onPlugins(func(c partChecker) {
		c.checkReplaced(host.Agents)
		c.checkReplaced(host.Commands)
		c.checkHooksOff()
	}),
}

func (c partChecker) checkReplaced(part host.Part) {
	if !c.loads(part) || c.own.IsEntry() || !c.plugin.Replaces(c.own, part) || !pathsAreSound(c.Asset, c.own, part) {
		return
	}
	reaches := c.plugin.Reaches(part)
	lost := slices.DeleteFunc(markdownUnder(c.Asset, c.usual(part)), func(file string) bool {
		return reaches(file) || !c.hasDescription(file)
	})
	if len(lost) == 0 {
		return
	}
	folder := c.packaging.Parts[part].Default
	const message = "%[2]q replaces the folder %[3]s/, so %[4]s does not load %[1]s"
	finding := c.report(part, lost, message, part, folder, c.plugin.Host)
	value, listed := c.own.Node.Get(string(part)), c.own.Listed(part)
	if len(listed) == 0 {
		finding.Suggest("Remove the key", jsondoc.Remove(c.own.Node, c.own.Node.Key(string(part))))
		return
	}
	var more []string
	for _, file := range lost {
		more = append(more, jsondoc.Inline(tree.NewString(manifest.Spell(c.plugin.Folder, file))))
	}
	addition := ", " + strings.Join(more, ", ")
	if value.Is(tree.String) {
		finding.Suggest("List them too", value.Replace("["+value.Text()+addition+"]"))
	} else if value.Is(tree.List) {
		finding.Suggest("List them too", value.File.Insert(listed[len(listed)-1].Span.End, addition))
	}
}

func (c partChecker) checkHooksOff() {
	value := c.own.Node.Get(string(host.Hooks))
	isOff := c.plugin.Replaces(c.own, host.Hooks) && value.Is(tree.Map) && len(value.Entries) == 0
	if !isOff || len(c.bundle.plugins) > 1 || !isPresent(c.Asset, c.usual(host.Hooks)) {
		return
	}
	const message = `"hooks" is empty, so %[2]s does not read %[1]s`
	c.report(host.Hooks, []string{c.usual(host.Hooks)}, message, c.plugin.Host).
		Suggest("Remove the key", jsondoc.Remove(c.own.Node, c.own.Node.Key(string(host.Hooks))))
}
