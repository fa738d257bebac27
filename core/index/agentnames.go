package index

import (
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/vocab"
)

// This file resolves the names by which skills, subagents and commands call each other in a coding agent.

// IsSkill reports whether the entry names a skill, in a root or in a plugin.
func (e Entry) IsSkill() bool {
	return e.Root.Holds == vocab.SkillRef || e.Root.Holds == vocab.AgentSkillRef
}

// FullName has the plugin's name before the entry's own, if it is a plugin's.
func (e Entry) FullName() string {
	if e.Plugin == "" {
		return e.Name
	}
	return e.Plugin + ":" + e.Name
}

// agentSkillEntries gives the names by which a subagent can ask for the skill, beside those in the roots: that in its
// plugin, and its `name` where the host goes by the folder. It reads only what Sketch parses.
func (a *Asset) agentSkillEntries(inRoots []Entry) []Entry {
	h := host.SkillKeyReader(vocab.AgentKey)
	named := slices.DeleteFunc(slices.Clone(inRoots), func(entry Entry) bool { return entry.Root.Host != h })
	var entries []Entry
	if plugin := a.PluginOf(h); plugin != nil && !a.IsFile() && plugin.Loads(host.Skills, a.Key) {
		root := h.PluginRoot(vocab.AgentSkillRef, plugin.Folder, plugin.Folder)
		entry := a.entryOf(Verdict{Root: root, Place: a.Places[0]}, a.Stem())
		entry.Plugin = strings.Clone(plugin.Name)
		entries, named = append(entries, entry), append(named, entry)
	}
	for _, entry := range named {
		if alias := a.Skill.Lines.Root.Get("name").String(); alias != "" && alias != entry.Name {
			entry.Name, entry.Root.Holds, entry.isAlias = alias, vocab.AgentSkillRef, true
			entries = append(entries, entry)
		}
	}
	return entries
}

// NamingHost is the host that resolves the names of subagents and skills in the asset's frontmatter.
func (s *Source) NamingHost() *host.Host {
	if s.Root.Holds == vocab.SubagentRef || s.Root.Holds == vocab.CommandRef {
		return s.Root.Host
	}
	return host.SkillKeyReader(vocab.AgentKey)
}

// Callable lists the subagents, or the skills, that an asset can name: its own plugin's, and those of the roots that
// its host scans, nearest first.
func (c *Catalog) Callable(kind vocab.Ref, from *Asset) []Entry {
	var entries []Entry
	for _, project := range from.projectsOfAgents() {
		entries = append(entries, c.collectionOf(from.NamingHost(), kind, project)...)
		if kind == vocab.AgentSkillRef {
			entries = append(entries, c.collectionOf(from.NamingHost(), vocab.SkillRef, project)...)
		}
	}
	return entries
}

// projectsOfAgents also has the asset's own folder, which may be the top of a plugin.
func (a *Asset) projectsOfAgents() []string {
	projects := a.projects()
	if projects[0] != a.Folder {
		projects = slices.Insert(projects, 0, a.Folder)
	}
	return projects
}

// resolveForAgent finds the subagent or the skill that a coding agent takes a name for. A plugin's subagent needs the
// plugin's name before its own. A plugin's skill does without, for the other parts of that plugin.
func (c *Catalog) resolveForAgent(kind vocab.Ref, name string, from *Asset) (Entry, bool) {
	candidates := c.named(name)
	if _, own, hasPrefix := strings.Cut(name, ":"); hasPrefix {
		candidates = slices.Concat(c.named(own), candidates)
	}
	projects := from.projectsOfAgents()
	var best Entry
	bestDistance := len(projects) + 1
	for _, entry := range candidates {
		isOfKind := entry.Root.Holds == kind || kind == vocab.AgentSkillRef && entry.IsSkill()
		distance := slices.Index(projects, entry.Root.Project)
		isNamed := entry.FullName() == name || entry.IsSkill() && entry.Name == name && distance >= 0
		if distance < 0 && entry.Plugin != "" {
			distance = len(projects) // another plugin of the workspace
		}
		if isOfKind && isNamed && entry.Root.Host == from.NamingHost() && 0 <= distance && distance < bestDistance {
			best, bestDistance = entry, distance
		}
	}
	return best, best.Name != ""
}

// commandOver finds the command of the same plugin that takes the name of the asset's skill in one host.
func (c *Catalog) commandOver(a *Asset, h *host.Host) (Entry, bool) {
	for _, own := range a.exports {
		if own.Plugin == "" || own.isAlias || own.Root.Host != h {
			continue
		}
		for _, entry := range c.named(own.Name) {
			isBeside := entry.Root.Host == h && entry.Plugin == own.Plugin && entry.Root.Project == own.Root.Project
			if isBeside && entry.Root.Holds == vocab.CommandRef {
				return entry, true
			}
		}
	}
	return Entry{}, false
}
