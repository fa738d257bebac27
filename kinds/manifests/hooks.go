package manifests

import (
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// hookSet is one map of events, wherever it is written, and the hosts that read it.
type hookSet struct {
	events  *tree.Node
	section vocab.Section
	hosts   host.List
	// folder is the plugin's, or empty for frontmatter outside a plugin.
	folder string
}

// hookSets lists the hooks in a bundle's JSON.
func (b *bundle) hookSets() []hookSet {
	var sets []hookSet
	for _, m := range b.manifests {
		for _, plugin := range m.Plugins() {
			if events := plugin.InlineHooks(); events != nil {
				sets = append(sets, hookSet{events, vocab.PluginHooks, host.List{m.Host}, plugin.Folder})
			}
		}
	}
	for _, file := range b.files {
		if events := file.Root.Get("hooks"); file.part == host.Hooks && events.Is(tree.Map) {
			sets = append(sets, hookSet{events, vocab.PluginHooks, hostsOf(file.plugins), file.plugins[0].Folder})
		}
	}
	return sets
}

// frontmatterHooks lists the hooks of a skill, a command or a subagent that a certain target runs.
func frontmatterHooks(a *index.Asset) []hookSet {
	var sets []hookSet
	for _, document := range a.Documents {
		events := document.Root.Get("hooks")
		if document.JSON != nil || !events.Is(tree.Map) || slices.Contains(a.Malformed, document.File) {
			continue
		}
		field := document.Field.Child(document.Root, "hooks")
		if field == nil || field.Section == vocab.NoSection {
			continue
		}
		set := hookSet{events: events, section: field.Section}
		for _, target := range a.Targets() {
			runsHooks := target.Host.Packaging != nil && field.ReadBy(target.Host.Keys)
			if target.Certain && runsHooks && !set.hosts.Has(target.Host) {
				set.hosts = append(set.hosts, target.Host)
			}
		}
		if len(set.hosts) == 0 {
			continue
		}
		set.folder = shippingPlugin(a, set.hosts[0])
		if set.section == vocab.AgentHooks && set.folder != "" {
			continue // a plugin's subagent has its hooks ignored, which its own rules say
		}
		sets = append(sets, set)
	}
	return sets
}

// shippingPlugin is the folder of the plugin from which a host loads an asset, or empty.
func shippingPlugin(a *index.Asset, h *host.Host) string {
	plugin := a.PluginOf(h)
	loadsIt := func(part host.Part) bool { return plugin.Loads(part, a.Key) }
	if plugin == nil || !slices.ContainsFunc(host.Parts, loadsIt) {
		return ""
	}
	return plugin.Folder
}

// checkedHooks lists all of an asset's hooks whose text is understood.
func checkedHooks(a *index.Asset) []hookSet {
	sets := frontmatterHooks(a)
	for b := range bundles(a) {
		for _, set := range b.hookSets() {
			if document, _ := a.Document(set.events.File); document.JSON.Understood() {
				sets = append(sets, set)
			}
		}
	}
	return sets
}

// hostsOn keeps the hosts that have an event.
func (s hookSet) hostsOn(event *vocab.Field) host.List { return s.hosts.Reading(event) }

// underEvent is an entry of an event's list, or one hook of such an entry.
type underEvent struct {
	event, field *vocab.Field
	node         *tree.Node
}

// entries lists the entries under those events that one of the hosts has.
func (s hookSet) entries() []underEvent {
	var found []underEvent
	for _, entry := range s.events.Live() {
		event := vocab.Hooks.Child(nil, entry.Key.Str)
		if event == nil || len(s.hostsOn(event)) == 0 {
			continue
		}
		for _, node := range entry.Value.Elements() {
			found = append(found, underEvent{event, event.Each, node})
		}
	}
	return found
}

func (s hookSet) hooks() []underEvent {
	var found []underEvent
	for _, entry := range s.entries() {
		for _, node := range entry.node.Get("hooks").Elements() {
			found = append(found, underEvent{entry.event, entry.field.At("hooks").Each, node})
		}
	}
	return found
}

// withHooks is a plugin with one entry under an event.
func withHooks(event, entry string) diagnostics.Example {
	return pluginWith("hooks/hooks.json", `{ "hooks": { "`+event+`": [`+"\n  "+entry+"\n] } }\n")
}

func commandEntry(command string) string {
	return `"hooks": [{ "type": "command", "command": "` + command + `" }]`
}

var invalidHook = &diagnostics.Rule{
	Name:     "invalid-hook",
	Severity: vocab.Warning,
	Also:     alsoError,
	Summary:  "A hook, or a plugin's file of hooks, does not have the shape that its host demands.",
	Why: "The host skips a malformed entry, and runs no hook from a file that is not strict JSON or lacks the outer " +
		"`hooks`. Under `PreToolUse`, `PermissionRequest` and `PreSkillShellCommand`, Claude Code drops the whole " +
		"plugin or subagent instead, which is an error. Codex ignores a file with an unknown key at its top.",
	Bad:  withHooks("Stop", `{ "type": "command", "command": "make lint" }`),
	Good: withHooks("Stop", "{ "+commandEntry("make lint")+" }"),
	Check: func(p *diagnostics.Pass) {
		faults := faultsOf(p.Asset, manifest.BadHook)
		for _, set := range frontmatterHooks(p.Asset) {
			for _, h := range set.hosts {
				faults = append(faults, manifest.HookFaults(set.events, set.section, h)...)
			}
		}
		reportFaults(p, faults)
	},
}
