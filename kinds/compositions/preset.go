package compositions

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/cordis"
	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func findPreset(l *index.Locator, folder string) []index.Path {
	items := l.List(folder)
	if items.Has(cordis.PresetFile) {
		return []index.Path{{Key: folder}}
	}
	if isInPresets(folder) && misnamedFile(items) != "" {
		return []index.Path{{Key: folder}}
	}
	var links []index.Path
	for _, item := range items {
		if item.Kind == index.Symlink && path.Base(folder) == cordis.PresetsFolder {
			links = append(links, index.Path{Key: path.Join(folder, item.Name)}) // no search follows them
		}
	}
	return links
}

func isInPresets(folder string) bool { return path.Base(path.Dir(folder)) == cordis.PresetsFolder }

// misnamedFile finds the YAML file that must be meant as the rows of a preset which has none.
func misnamedFile(items index.Listing) string {
	for _, item := range items {
		isYAML := path.Ext(item.Name) == ".yml" || path.Ext(item.Name) == ".yaml"
		if isYAML && item.Name != cordis.DisplayFile {
			return item.Name
		}
	}
	return ""
}

func loadPreset(a, _ *index.Asset) index.Model {
	name := cordis.PresetFile
	if !a.Listing.Has(name) && isInPresets(a.Folder) {
		name = misnamedFile(a.Listing)
	}
	if a.IsFile() || a.Read(name) == nil {
		return nil
	}
	m := &model{asset: a, name: a.Stem(), main: a.Files[name].FirstLine(), rows: cordis.NewComposition()}
	m.isPreset, m.isUnused = true, !isInPresets(a.Folder)
	if !m.isUnused && a.Disk.Stat(a.Folder).LinkTarget != "" {
		// Its content is checked where it really lies.
		m.record(brokenPreset, vocab.Error, m.main, "this preset's folder is a symbolic link", unlisted).
			advise("Copy the folder into %s", cordis.PresetsFolder)
		return m
	}
	if !m.isUnused {
		m.profiles = profilesIn(a.Disk, path.Dir(path.Dir(a.Folder)))
		m.checkFolder(name)
	}
	m.rows.Mount(m.addFile(name))
	m.checkRows()
	m.checkOwnSkills()
	m.checkDisplay()
	return m
}

const unlisted = "DeepSeek Harness silently leaves it out of the list of presets"

var presetID = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

func (m *model) checkFolder(file string) {
	switch {
	case !presetID.MatchString(m.name):
		what := "the folder's name " + english.Quote(m.name) + " is not made of lower-case letters, digits and hyphens"
		m.record(brokenPreset, vocab.Error, m.main, what, unlisted).advise("Rename the folder")
	case slices.Contains(host.ShippedPresets, m.name):
		what := "DeepSeek Harness ships a preset called " + english.Quote(m.name)
		m.record(brokenPreset, vocab.Error, m.main, what, "it never uses this one").advise("Rename the folder")
	case file != cordis.PresetFile:
		what := "this file is not called " + cordis.PresetFile
		fault := m.record(brokenPreset, vocab.Error, m.main, what, "DeepSeek Harness lists the preset as broken")
		move := text.Move{From: m.main.File.Path, To: path.Join(m.asset.Folder, cordis.PresetFile)}
		change := func() text.Change { return text.Change{Moves: []text.Move{move}} }
		fault.fixes = append(fault.fixes, diagnostics.Fix{Title: "Rename it to " + cordis.PresetFile, Change: change})
	}
}

// checkOwnSkills is about a skills folder beside the rows, which nothing scans unless a row names it.
func (m *model) checkOwnSkills() {
	folder, _ := m.asset.Listing.Item(vocab.SkillsFolder)
	hasSkill := slices.ContainsFunc(folder.Items, func(item index.Item) bool { return item.Items.Has(vocab.SkillFile) })
	mayScanIt := func(row *cordis.Row) bool {
		return row.Config.Get("customSkillDirs") != nil || !strings.HasPrefix(row.Name, cordis.Scope)
	}
	if hasSkill && len(m.faults) == 0 && !slices.ContainsFunc(m.rows.Rows, mayScanIt) {
		const what = `no row names this preset's skills folder under "customSkillDirs"`
		m.warn(unscannedSkills, m.main, what, "DeepSeek Harness does not offer its skills")
	}
}

func (m *model) checkDisplay() {
	file := m.asset.Read(cordis.DisplayFile)
	if file == nil {
		return
	}
	parsed := frontmatter.ParseFile(file)
	document := index.Document{File: file, Root: parsed.Root, Field: cordis.Display, Keys: vocab.HarnessKeys}
	document.Cost = func(schema.Mismatch) (vocab.Severity, string) { return vocab.Warning, ignored }
	if parsed.Problem != nil {
		m.asset.Malformed = append(m.asset.Malformed, file)
		for _, slip := range frontmatter.Slips(file, parsed, cordis.Display.KindsAt) {
			m.warn(brokenPreset, file.Place(slip.Span), "this file is not valid YAML",
				"DeepSeek Harness shows the preset without its name and description").
				advise("The cause: %s", slip.Message).offer(!slip.Guess, slip.Remedy, slip.Edits...)
		}
	} else if !parsed.Root.Is(tree.Null) {
		document.Mismatches = schema.Check(parsed.Root, cordis.Display, vocab.HarnessKeys)
	}
	m.documents = append(m.documents, document)
}
