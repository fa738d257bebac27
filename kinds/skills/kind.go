package skills

import (
	"path"
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/schema"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics/documents"
	"od-lsp/kinds/kind"
	"od-lsp/scaffold"
)

// Kind is a SKILL.md in a folder, or a loose Markdown file in a root of skills.
var Kind = &kind.Kind{
	Kind: index.Kind{
		ID:       "skill",
		Ref:      vocab.SkillRef,
		Patterns: append([]string{vocab.SkillFile, "*.md", "*.html"}, host.SideFiles()...),
		Find:     find,
		Load:     loadWhole,
		Sketch:   sketch,
	},
	Title:   "Skills",
	Rules:   slices.Concat(Rules(), documents.PromptRules(), sizeRules),
	Formats: []kind.Format{{File: vocab.SkillFile, Title: vocab.SkillFile + " frontmatter", Root: vocab.Skill}},
	Starters: []kind.Starter{
		{ID: "skill", Hosts: host.Choices, Draft: draftSkill},
		// To the hosts a design template is a skill, in a root of its own.
		{ID: "design-template", Hosts: host.List{host.OpenDesign}, Draft: draftTemplate},
	},
	Guide: guide,
}

func draftSkill(project scaffold.Project, name string, target *host.Host) *scaffold.Asset {
	return scaffold.Skill(project.Folder, name, target)
}

func draftTemplate(project scaffold.Project, name string, _ *host.Host) *scaffold.Asset {
	return scaffold.DesignTemplate(project.Folder, name)
}

func find(l *index.Locator, folder string) []index.Path {
	items := l.List(folder)
	name := index.SkillName(items)
	isRepository := items.Has(".git")
	roots := l.SkillRoots(folder)
	switch {
	case name != "" && isRepository && !index.IsMisnamedSkill(name):
	case len(roots) > 0 && roots[0].Holds == vocab.SkillRef:
		return l.MarkdownFiles(folder) // directly in a root, even a SKILL.md is a loose file
	case name == "" || l.FileRootAbove(folder) != vocab.NoRef:
		return nil
	case name != vocab.SkillFile && !l.Locate(index.Path{Key: folder}).InRoot(vocab.SkillRef):
		return nil // outside a root, a lower-case skill.md is just a page about skills
	}
	return []index.Path{{Key: folder}}
}

func loadWhole(a, earlier *index.Asset) index.Model {
	loaded := load(a, earlier.Skill, skill.Parse)
	if loaded != nil && !a.IsFile() && a.Reported {
		a.ReadSideTexts(earlier)
	}
	return loaded
}

func sketch(a *index.Asset) index.Model {
	isInRoot := slices.ContainsFunc(a.Places, func(place host.Place) bool { return len(place.Roots) > 0 })
	switch {
	case !isInRoot && !slices.ContainsFunc(a.Clues, host.Clue.IsManifest):
		return nil
	case a.IsNamedByLines():
		return load(a, nil, skill.ParseLines)
	}
	return load(a, nil, skill.Parse)
}

func load(a *index.Asset, earlier *skill.Skill, parse func(*text.File) *skill.Skill) index.Model {
	name := a.MainName()
	if name == "" || a.Prompt != nil || a.IsFile() && (path.Ext(name) != ".md" || a.Root.Holds == vocab.CraftRef) {
		return nil
	}
	if !a.IsFile() && index.IsMisnamedSkill(name) && !a.InRoot(vocab.SkillRef) {
		return nil
	}
	file := a.Read(name)
	for _, side := range host.SideFiles() {
		a.Read(side)
	}
	if file == nil || index.IsLinkText(file) {
		return nil
	}
	a.Skill = text.Reparse(file, earlier, parse, func(s *skill.Skill) *text.File { return s.File })
	a.Verdicts = a.Judge()
	if a.IsFile() && !isMeantAsSkill(a) || isTemplate(a) || isOtherPage(a) {
		a.Skill, a.Verdicts = nil, nil
		return nil
	}
	a.Prompt = &index.Prompt{Skill: a.Skill, Kind: vocab.SkillRef}
	if !a.Skill.Sound() {
		a.Malformed = append(a.Malformed, file)
	}
	return model{a}
}

type model struct{ asset *index.Asset }

// Documents gives the frontmatter. What a mismatch costs depends on the hosts' verdicts, which the shared rules ask.
func (m model) Documents() []index.Document {
	s, keys := m.asset.Skill, m.asset.SkillKeys()
	mismatches := schema.Check(s.Written, vocab.Skill, keys)
	return []index.Document{{File: s.File, Root: s.Written, Field: vocab.Skill, Keys: keys, Mismatches: mismatches}}
}

func (m model) Names() []index.Entry { return m.asset.SkillEntries() }

func (m model) Targets() []host.Target { return m.asset.Verdicts.Targets() }

func (m model) Statuses(catalog *index.Catalog) []index.Status {
	a := m.asset
	// A plugin's own SKILL.md is part of the plugin, unless a root of skills holds it.
	isPart := a.Plugin != nil && !slices.ContainsFunc(a.Verdicts, index.Verdict.Reached)
	var statuses []index.Status
	for _, verdict := range a.Verdicts {
		status := catalog.StatusIn(a, verdict)
		status.IsPart = isPart
		statuses = append(statuses, status)
	}
	return statuses
}

func (m model) InstalledIn(catalog *index.Catalog, h *host.Host, setup host.Setup) (index.Installed, bool) {
	return catalog.SkillInstalledIn(m.asset, h, setup)
}

func (m model) Introduce() (heading, about string) {
	return "", js.Squeeze(m.asset.Skill.Written.Get("description").String())
}
