package index

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Prompt is a Markdown file with frontmatter whose body a host sends to the model.
type Prompt struct {
	*skill.Skill
	// Kind is SkillRef, SubagentRef or CommandRef.
	Kind vocab.Ref
	// Plugins are those that ship a subagent or a command, one for each host that could install it.
	Plugins []*manifest.Plugin
}

// HasFrontmatter reports whether the author has written any, be it sound or not.
func (p *Prompt) HasFrontmatter() bool { return p.YAML.Found || p.Fence != nil }

// Noun is what the asset's prompt is called in a message.
func (a *Asset) Noun() string {
	if a.Prompt == nil {
		return vocab.SkillRef.String()
	}
	return a.Prompt.Kind.String()
}

// PluginFor finds the plugin from which a host would take the subagent or command. It is nil if there is none.
func (p *Prompt) PluginFor(h *host.Host) *manifest.Plugin {
	if i := slices.IndexFunc(p.Plugins, func(plugin *manifest.Plugin) bool { return plugin.Host == h }); i >= 0 {
		return p.Plugins[i]
	}
	return nil
}

var partOf = map[vocab.Ref]host.Part{vocab.SubagentRef: host.Agents, vocab.CommandRef: host.Commands}

// ships reports whether a file is meant as one of a plugin's subagents or commands: the host loads it, or it lies in
// the usual folder, where the host may miss it.
func ships(plugin *manifest.Plugin, kind vocab.Ref, key string) bool {
	rule, hasPart := plugin.Host.Packaging.Parts[partOf[kind]]
	if !hasPart || plugin.Host.Loader(kind) == nil || path.Base(key) == vocab.SkillFile {
		return false
	}
	_, isInUsualFolder := pathkey.Within(path.Join(plugin.Folder, rule.Default), key)
	return isInUsualFolder || plugin.Loads(partOf[kind], key)
}

// PluginsShipping lists the plugins of which the asset's file is a subagent or a command. A host that only borrows
// another's manifest is among them only if that other ships the file too.
func (a *Asset) PluginsShipping(kind vocab.Ref) []*manifest.Plugin {
	if !slices.ContainsFunc(a.Clues, host.Clue.IsManifest) {
		return nil
	}
	isOthers := func(plugin *manifest.Plugin) bool { return !ships(plugin, kind, a.Key) }
	plugins := slices.DeleteFunc(manifest.Owners(a.PluginDisk(), a.Key), isOthers)
	if len(plugins) == 0 {
		return nil
	}
	for _, each := range host.All.Loading(kind) {
		plugin := manifest.Owner(a.PluginDisk(), each, a.Key)
		if plugin != nil && plugin.IsBorrowed() && !isOthers(plugin) {
			plugins = append(plugins, plugin)
		}
	}
	return plugins
}

// InRootOf reports whether some path to the asset lies in a root of one kind, at any depth.
func (p Placement) InRootOf(kind vocab.Ref) bool {
	return slices.ContainsFunc(p.Places, func(place host.Place) bool {
		return slices.ContainsFunc(place.Roots, func(root host.Root) bool { return root.Holds == kind })
	})
}

// PromptFiles lists the Markdown files of a folder that lie in a root of subagents or of commands, or in a plugin's.
func (l *Locator) PromptFiles(kind vocab.Ref, folder string) []Path {
	var paths []Path
	for _, item := range l.List(folder) {
		if item.Kind != Directory && strings.EqualFold(path.Ext(item.Name), ".md") {
			paths = append(paths, Path{Key: path.Join(folder, item.Name), IsFile: true})
		}
	}
	if len(paths) == 0 || l.FileRootAbove(folder) == kind {
		return paths
	}
	if !l.mayHoldPart(folder, partOf[kind]) || !slices.ContainsFunc(l.clues(paths[0]), host.Clue.IsManifest) {
		return nil
	}
	plugins := manifest.Owners(locatorDisk{l}, folder)
	return slices.DeleteFunc(paths, func(file Path) bool {
		shipsIt := func(plugin *manifest.Plugin) bool { return ships(plugin, kind, file.Key) }
		return !slices.ContainsFunc(plugins, shipsIt)
	})
}

// FileRootAbove says whether a folder is, or lies in, a root of subagents or of commands. It is NoRef otherwise.
func (l *Locator) FileRootAbove(folder string) vocab.Ref {
	for ancestor := range pathkey.Ancestors(folder) {
		if !host.MayNameFileRoot(path.Base(ancestor)) {
			continue
		}
		if roots := l.Roots(ancestor); len(roots) > 0 && roots[0].Scanner().Files {
			return roots[0].Holds
		}
	}
	return vocab.NoRef
}

// JudgeFile gives the verdict of each target on the asset's subagent or command.
func (a *Asset) JudgeFile() Verdicts {
	kind := a.Prompt.Kind
	var clues []host.Clue
	for _, plugin := range a.Prompt.Plugins {
		declaration := plugin.Declarations()[0].In
		if !plugin.IsBorrowed() {
			clues = append(clues, host.Clue{Host: plugin.Host, Path: declaration.File.Path})
		}
	}
	var verdicts Verdicts
	evidence := host.Evidence{Overrides: a.HostOverrides, Places: a.Places, Clues: clues}
	for _, target := range host.DecideForFile(kind, evidence) {
		verdicts = append(verdicts, a.fileVerdict(target, func(host.Root) bool { return true }))
	}
	return verdicts
}

// fileVerdicts gives one for each way in which a host meets the subagent or command: through a root, or a plugin.
func (a *Asset) fileVerdicts(target host.Target) Verdicts {
	kind := a.Prompt.Kind
	var verdicts Verdicts
	for _, place := range a.Places {
		for _, root := range place.Roots {
			if root.Host == target.Host && root.Holds == kind {
				verdicts = append(verdicts, a.fileVerdictAt(target, root, place))
			}
		}
	}
	plugin := a.Prompt.PluginFor(target.Host)
	if plugin == nil {
		return verdicts
	}
	root := target.Host.PluginRoot(kind, plugin.Folder, sourceFolder(plugin, kind, a.Key))
	relative, _ := pathkey.Within(root.Path, a.Key)
	place := host.Place{Key: a.Key, IsFile: true, FileName: path.Base(a.Key), Depth: 1 + strings.Count(relative, "/")}
	verdict := a.fileVerdictAt(target, root, place)
	if verdict.Miss == host.Found && !plugin.Loads(partOf[kind], a.Key) {
		verdict.Miss = host.NotListed
	}
	return append(verdicts, verdict)
}

// sourceFolder is the folder below which a plugin's file gets its name.
func sourceFolder(plugin *manifest.Plugin, kind vocab.Ref, key string) string {
	for _, source := range plugin.Sources(partOf[kind]) {
		if _, isInside := pathkey.Within(source, key); isInside && source != key {
			return source
		}
	}
	return path.Dir(key)
}

// fileVerdict takes the best way in which a host meets the file, of those that count. With none, it says what the
// host would do with a copy in its own root.
func (a *Asset) fileVerdict(target host.Target, counts func(host.Root) bool) Verdict {
	verdicts := a.fileVerdicts(target).Where(func(v Verdict) bool { return counts(v.Root) })
	if len(verdicts) > 0 {
		return verdicts[max(0, slices.IndexFunc(verdicts, Verdict.Reached))]
	}
	file := host.File{Skill: a.Prompt.Skill, Relative: path.Base(a.Key)}
	return Verdict{Target: target, Place: a.Places[0], Reading: target.Host.Loader(a.Prompt.Kind).Read(file)}
}

func (a *Asset) fileVerdictAt(target host.Target, root host.Root, place host.Place) Verdict {
	file := host.File{Skill: a.Prompt.Skill, InPlugin: root.IsPlugins()}
	file.Relative, _ = pathkey.Within(root.Path, place.Key)
	if file.InPlugin {
		file.Plugin = a.Prompt.PluginFor(target.Host).Name
	}
	reading := target.Host.Loader(root.Holds).Read(file)
	hooks := target.Host.Loader(root.Holds).Fields.At("hooks")
	if hooks != nil && hooks.Section == vocab.AgentHooks && !file.InPlugin {
		if fault, isRefused := manifest.RefusesHooks(reading.Fields.Get("hooks"), target.Host); isRefused {
			words := "in its hooks, " + fault.Message
			drop := host.Fault{Cause: host.BadHooks, Key: "hooks", Drops: true, Words: words}
			reading.Faults = append(reading.Faults, drop)
		}
	}
	return Verdict{Target: target, Reading: reading, Root: root, Place: place, Miss: root.Misses(place)}
}

// FileEntries gives the name of the subagent or command for each host that finds and keeps it, be that a target or not.
func (a *Asset) FileEntries() []Entry {
	var entries []Entry
	for _, each := range host.All.Loading(a.Prompt.Kind) {
		for _, verdict := range a.fileVerdicts(host.Target{Host: each}).Keeping() {
			entries = append(entries, a.fileEntry(verdict))
		}
	}
	return entries
}

func (a *Asset) fileEntry(verdict Verdict) Entry {
	entry := a.entryOf(verdict, verdict.Name)
	if verdict.Root.IsPlugins() {
		entry.Plugin = strings.Clone(a.Prompt.PluginFor(verdict.Host).Name)
		entry.Name = strings.TrimPrefix(entry.Name, entry.Plugin+":")
	}
	return entry
}

// FileStatusIn is the fate of the asset's subagent or command in one host.
func (c *Catalog) FileStatusIn(a *Asset, verdict Verdict) Status {
	return c.fileStatusAmong(a, verdict, verdict.Root.SharesProject)
}

func (c *Catalog) fileStatusAmong(a *Asset, verdict Verdict, isSeen func(host.Root) bool) Status {
	status := Status{
		Name: cmp.Or(verdict.Name, a.Stem()), Place: a.Prompt.NamePlace(), Target: verdict.Target, Root: verdict.Root,
		State: Loads, Reason: verdict.Dropped(), IsHypothetical: !verdict.Scanned() || verdict.Root.IsPlugins(),
	}
	if plugin := a.Prompt.PluginFor(verdict.Host); verdict.Root.IsPlugins() {
		if fault, isLost := plugin.Lost(); isLost {
			status.Reason = fault.Reason(plugin)
		}
	}
	winner, isShadowed := c.fileWinner(a, verdict, isSeen)
	switch {
	case status.Reason != "":
		status.State = Dropped
	case isShadowed:
		status.State, status.Winner = Shadowed, winner.Path
		status.Races = winner.Root.Path == verdict.Root.Path && verdict.Host.Loader(a.Prompt.Kind).Clash == host.Race
	case status.IsHypothetical:
		status.State = NotInstalled
	}
	if status.State == Loads || status.State == NotInstalled {
		status.Caveat = verdict.Caveat()
	}
	return status
}

// fileWinner finds the file that takes the name of a subagent or a command. In a race, that is any rival.
func (c *Catalog) fileWinner(a *Asset, verdict Verdict, isSeen func(host.Root) bool) (Entry, bool) {
	loader := verdict.Host.Loader(a.Prompt.Kind)
	if !verdict.Reached() || !verdict.Loads() || loader.Clash == host.BothStay {
		return Entry{}, false
	}
	own := a.fileEntry(verdict)
	for _, entry := range c.named(own.Name) {
		isSkillBesideCommand := entry.Root.Holds == vocab.SkillRef && own.Root.Holds == vocab.CommandRef
		isRival := entry.Root.Holds == own.Root.Holds || isSkillBesideCommand
		if !isRival || entry.Root.Host != verdict.Host || entry.Plugin != own.Plugin || !isSeen(entry.Root) {
			continue
		}
		isRace := loader.Clash == host.Race && entry.Root.Path == own.Root.Path
		if entry.identity != own.identity && (isRace || compareEntries(entry, own) < 0) {
			return entry, true
		}
	}
	return Entry{}, false
}

// SkillHiddenBy finds the skill whose name the asset's command takes in one host.
func (c *Catalog) SkillHiddenBy(a *Asset, verdict Verdict) (Entry, bool) {
	wins := verdict.Root.IsPlugins() || verdict.Host.Commands.Skills == host.CommandWinsWhenTyped
	if !wins || !verdict.Reached() || !verdict.Loads() {
		return Entry{}, false
	}
	own := a.fileEntry(verdict)
	for _, entry := range c.named(own.Name) {
		isBeside := entry.Plugin == own.Plugin && entry.Root.Project == own.Root.Project
		if isBeside && entry.Root.Host == verdict.Host && entry.IsSkill() && !entry.isAlias {
			return entry, true
		}
	}
	return Entry{}, false
}

// FileInstalledIn gives the fate of a subagent or a command if it lies in a root that a host scans when it starts.
func (c *Catalog) FileInstalledIn(a *Asset, h *host.Host, setup host.Setup) (Installed, bool) {
	if h.Loader(a.Prompt.Kind) == nil {
		return Installed{}, false
	}
	isScanned := func(root host.Root) bool { return !root.IsPlugins() && root.ScannedFrom(setup) }
	verdict := a.fileVerdict(host.Target{Host: h}, isScanned)
	installed := Installed{Status: c.fileStatusAmong(a, verdict, isScanned), Asset: a}
	if a.Prompt.Kind == vocab.CommandRef {
		installed.Reading = verdict.Reading // the model's list of skills has the commands too
	}
	return installed, verdict.Scanned()
}

// locatorDisk lets the manifests be read while assets are still being found.
type locatorDisk struct{ *Locator }

func (d locatorDisk) Read(key string) *text.File {
	if !d.Exists(path.Dir(key)) {
		return nil
	}
	return d.Locator.Read(key)
}

func (d locatorDisk) Exists(key string) bool { return d.Has(path.Dir(key), path.Base(key)) }
