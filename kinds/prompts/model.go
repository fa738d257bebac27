// Package prompts holds what skills, subagents and commands share: each is a Markdown file with frontmatter, which
// every host reads in its own way. It has the model of the latter two, which are single files.
package prompts

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/schema"
	"od-lsp/core/skill"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// FileKind finds and loads subagents, or commands.
func FileKind(id index.KindID, kind vocab.Ref, pluginFolder string) index.Kind {
	patterns := []string{pluginFolder + "/**/*.md"}
	for _, each := range host.All {
		for _, root := range each.ProjectRoots {
			if root.Holds == kind && path.Base(root.Path) != pluginFolder {
				patterns = append(patterns, root.Path+"/**/*.md")
			}
		}
	}
	return index.Kind{
		ID: id, Ref: kind, Patterns: patterns,
		Find:   func(l *index.Locator, folder string) []index.Path { return l.PromptFiles(kind, folder) },
		Load:   func(a, earlier *index.Asset) index.Model { return load(kind, a, earlier.Prompt) },
		Sketch: func(a *index.Asset) index.Model { return load(kind, a, nil) },
	}
}

func load(kind vocab.Ref, a *index.Asset, earlier *index.Prompt) index.Model {
	if a.Prompt != nil || !a.IsFile() || !strings.EqualFold(path.Ext(a.Key), ".md") {
		return nil
	}
	plugins := a.PluginsShipping(kind)
	if len(plugins) == 0 && !a.InRootOf(kind) {
		return nil
	}
	file := a.Read(a.MainName())
	if file == nil || index.IsLinkText(file) {
		return nil
	}
	a.Prompt = &index.Prompt{Kind: kind, Plugins: plugins}
	if earlier != nil && earlier.File == file {
		a.Prompt.Skill = earlier.Skill
	} else {
		a.Prompt.Skill = skill.Parse(file)
	}
	a.Verdicts = a.JudgeFile()
	if !a.Prompt.Sound() && a.Prompt.HasFrontmatter() {
		a.Malformed = append(a.Malformed, file)
	}
	return model{a}
}

type model struct{ asset *index.Asset }

// IsNote reports whether a file among subagents or commands is a page for people, such as a README.
func IsNote(a *index.Asset) bool {
	written := a.Prompt.Written
	if a.Prompt.Fence != nil || written.Get("name") != nil || written.Get("description") != nil {
		return false
	}
	first, _, _ := strings.Cut(a.Stem(), ".")
	if strings.EqualFold(first, "readme") || slices.Contains([]string{"CLAUDE", "AGENTS", "GEMINI"}, first) {
		return true
	}
	// A host that needs frontmatter passes over the pages that authors keep for their subagents to read.
	isAside := a.Verdicts[0].Place.Depth > 1 || strings.HasPrefix(first, "_") || first == strings.ToUpper(first)
	return isAside && len(a.Verdicts.Keeping()) == 0
}

// Documents gives the frontmatter, in the vocabulary of the first target. What another target cannot accept is
// reported from its reading.
func (m model) Documents() []index.Document {
	prompt, owner := m.asset.Prompt, m.asset.Verdicts[0]
	table := owner.Host.Loader(prompt.Kind).Vocabulary(owner.Root.IsPlugins())
	document := index.Document{
		File: prompt.File, Root: prompt.Written, Field: table, Keys: owner.Host.Keys, Cost: m.cost,
	}
	if owner.Fields.Is(tree.Map) && !owner.Has(host.EndsEarly) && !IsNote(m.asset) && !IsSetAside(owner) {
		isExplained := func(mismatch schema.Mismatch) bool { return !m.counts(mismatch) }
		document.Mismatches = slices.DeleteFunc(schema.Check(prompt.Written, table, document.Keys), isExplained)
	}
	return []index.Document{document}
}

// IsSetAside reports whether the author has kept a file from a host on purpose, by its name or its folder.
func IsSetAside(verdict index.Verdict) bool {
	isByName := func(fault host.Fault) bool { return fault.Cause == host.Withheld && fault.Key == "" }
	return slices.ContainsFunc(verdict.Faults, isByName) || verdict.Root.IsSetAside(verdict.Place, verdict.Miss)
}

// counts reports whether a mismatch is worth a finding of its own.
func (m model) counts(mismatch schema.Mismatch) bool {
	prompt := m.asset.Prompt
	switch severity, _ := m.cost(mismatch); {
	case severity == 0:
		return false
	case prompt.Sound():
		return mismatch.Trouble >= schema.MissingKey || !prompt.LostToHash(mismatch.Key, mismatch.Node)
	}
	// The host has repaired a slip. The stand-in tree is the line reader's, so only what both read alike is judged.
	key := mismatch.TopKey()
	return tree.Equal(m.asset.Verdicts[0].Fields.Get(key), prompt.Written.Get(key))
}

// cost asks the targets what a mismatch does to them. A severity of zero is no finding.
func (m model) cost(mismatch schema.Mismatch) (vocab.Severity, string) {
	key, owner := mismatch.TopKey(), m.asset.Verdicts[0]
	if harm := m.asset.Harm(index.AtKey(key, host.MissingField, host.WrongType, host.UnknownKey)); harm.Severity != 0 {
		isOptional := mismatch.Trouble < schema.MissingKey && !mismatch.Field.Required && len(harm.Dropping) == 0
		if !isOptional || mismatch.Node.Span.Len() > 0 {
			return harm.Severity, harm.String()
		}
	}
	ignores := owner.Host.Name + " ignores it"
	meansGrant := mismatch.Wanted != nil && mismatch.Wanted.Grants
	switch {
	case mismatch.Trouble == schema.UnknownKey && meansGrant && owner.Tools != nil:
		return vocab.Warning, ignores + " and gives the subagent " + owner.Tools.String()
	case mismatch.Trouble == schema.UnknownKey:
		return vocab.Warning, ignores
	case mismatch.Trouble >= schema.MissingKey, slices.Contains(owner.Tolerated, key):
		return 0, ""
	case mismatch.Node.Span.Len() == 0:
		return 0, "" // a key with nothing after it yet
	}
	return vocab.Warning, ignores
}

func (m model) Names() []index.Entry { return m.asset.FileEntries() }

// Refs gives the names in a list that is written as text with commas. The vocabulary finds those in a real list.
func (m model) Refs() []index.Ref {
	document := m.asset.Documents[0]
	var refs []index.Ref
	for _, field := range document.Field.Fields {
		value := document.Root.Get(field.Key)
		if !field.Joined || field.Each.Ref == vocab.NoRef || !value.Is(tree.String) {
			continue
		}
		for _, word := range host.ClaudeWords(value) {
			refs = append(refs, index.Ref{Kind: field.Each.Ref, Name: word.Text, Place: word.Place()})
		}
	}
	return refs
}

func (m model) Targets() []host.Target { return m.asset.Verdicts.Targets() }

func (m model) Statuses(catalog *index.Catalog) []index.Status {
	var statuses []index.Status
	for _, verdict := range m.asset.Verdicts {
		status := catalog.FileStatusIn(m.asset, verdict)
		status.IsPart = status.State == index.Dropped && IsNote(m.asset)
		statuses = append(statuses, status)
	}
	return statuses
}

func (m model) InstalledIn(catalog *index.Catalog, h *host.Host, setup host.Setup) (index.Installed, bool) {
	installed, found := catalog.FileInstalledIn(m.asset, h, setup)
	return installed, found && (installed.State != index.Dropped || !IsNote(m.asset))
}

func (m model) Introduce() (heading, about string) {
	return "", js.Squeeze(m.asset.Prompt.Written.Get("description").String())
}
