// Package compositions holds the kinds with which DeepSeek Harness is configured and extended: bundles, the patches of
// a profile or a home folder, and presets. Package cordis says what the host does with their rows.
package compositions

import (
	"path"
	"slices"

	"od-lsp/core/cordis"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/npm"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/ide"
	"od-lsp/kinds/kind"
)

// Bundle is an npm package that adds rows to the profiles that list it.
var Bundle = &kind.Kind{
	Kind: index.Kind{
		ID:       "dsh-bundle",
		Patterns: []string{cordis.PackageFile, cordis.PatchFile, "*.yml", "*.yaml"},
		Find:     findPackage,
		Load:     loadBundle,
	},
	Title: "DeepSeek Harness's bundles, patches and presets",
	Rules: rules,
	Formats: []kind.Format{
		{File: cordis.PackageFile, Title: "DeepSeek Harness's key in " + cordis.PackageFile, Root: cordis.Manifest},
	},
	Starters: []kind.Starter{
		{ID: "dsh-plugin", Title: "DeepSeek Harness plugin", Hosts: host.List{harness}, Draft: draftBundle},
	},
	Guide: bundleGuide,
}

// Patch is a profile with its patch, or the patch of a home folder.
var Patch = &kind.Kind{
	Kind: index.Kind{
		ID:       "dsh-patch",
		Patterns: []string{cordis.PatchFile, cordis.ComposedFile},
		Find:     findPatch,
		Load:     loadPatch,
	},
	Formats: []kind.Format{{File: cordis.PatchFile, Title: cordis.PatchFile, Root: cordis.Patch(nil, nil).Each}},
	Guide:   patchGuide,
}

// Preset is a folder with the rows of one kind of agent.
var Preset = &kind.Kind{
	Kind: index.Kind{
		ID:       "dsh-preset",
		Patterns: []string{cordis.PresetFile, cordis.DisplayFile, cordis.PresetsFolder + "/*/*.yaml"},
		Find:     findPreset,
		Load:     loadPreset,
	},
	Formats: []kind.Format{{File: cordis.DisplayFile, Title: "A preset's " + cordis.DisplayFile, Root: cordis.Display}},
	Guide:   presetGuide,
}

var harness = cordis.Host

// model is any of the three. Loading it records each fault, so that its status and its findings cannot disagree.
type model struct {
	asset *index.Asset
	name  string
	// main is where its status goes.
	main text.Place
	// files are its own lists of rows or entries, and documents are its other structured files.
	files     []*cordis.File
	documents []index.Document
	refs      []index.Ref

	rows *cordis.Composition
	surroundings
	faults []fault
}

// surroundings is what is known of the profile in which the rows will run.
type surroundings struct {
	// own is the bundle's package.json. Its Node is nil for the other kinds.
	own npm.Package
	// profiles are the folders from which a package's name may be resolved, if any is known.
	profiles []string
	// mayBeWeb says that the web profile is, or may be, among them.
	mayBeWeb bool
	// isComplete says that every earlier patch has been read.
	isComplete bool
	isPreset   bool
	// isUnused says that the files lie where the host does not look for them.
	isUnused bool
}

// addFile makes a list of rows part of the asset. It gives nil if there is no such file.
func (m *model) addFile(relative string) *cordis.File {
	file := cordis.Parse(m.asset.Read(relative))
	if file == nil {
		return nil
	}
	m.files = append(m.files, file)
	if file.TooDeep {
		m.asset.TooDeep = append(m.asset.TooDeep, file.File)
	}
	if len(file.Problems) > 0 {
		m.asset.Malformed = append(m.asset.Malformed, file.File)
	}
	return file
}

// ownSteps leaves out what the patches of other assets did.
func (m *model) ownSteps() []cordis.Step {
	isOthers := func(step cordis.Step) bool { return !slices.Contains(m.files, step.File) }
	return slices.DeleteFunc(slices.Clone(m.rows.Steps), isOthers)
}

func (m *model) Documents() []index.Document {
	documents := slices.Clone(m.documents)
	for _, file := range m.files {
		documents = append(documents, m.documentOf(file))
	}
	return documents
}

func (m *model) Names() []index.Entry { return nil }

func (m *model) Refs() []index.Ref { return m.refs }

func (m *model) Targets() []host.Target { return []host.Target{harness.AsOwner()} }

func (m *model) Statuses(*index.Catalog) []index.Status {
	status := index.Status{Name: m.name, Place: m.main, Target: harness.AsOwner(), State: index.Loads}
	if m.isUnused {
		status.State, status.IsHypothetical = index.NotInstalled, true
	}
	if reason := m.firstError(); reason != "" {
		status.State, status.Reason = index.Dropped, reason
	}
	return []index.Status{status}
}

// firstError is empty if the host can use the asset.
func (m *model) firstError() string {
	for _, document := range m.documents {
		if document.JSON != nil && !document.JSON.Valid() {
			return path.Base(document.File.Path) + " is not valid JSON"
		}
		for _, mismatch := range document.Mismatches {
			if severity, _ := document.Cost(mismatch); severity == vocab.Error {
				return mismatch.Name() + " is not valid"
			}
		}
	}
	for _, each := range m.faults {
		if each.severity == vocab.Error {
			return each.what
		}
	}
	return ""
}

// Lenses puts the verdict on each list of rows, since those are the files that an author edits.
func (m *model) Lenses(v index.View, verdict []ide.Note) []ide.Note {
	if m.fileOf(v) == nil {
		return verdict
	}
	return []ide.Note{ide.NewNote(0, "%s", index.Glance(m.Statuses(nil), m.asset.Folder))}
}

// fileOf is nil unless a view is of one of the asset's lists of rows.
func (m *model) fileOf(v index.View) *cordis.File {
	i := slices.IndexFunc(m.files, func(file *cordis.File) bool { return file.File == v.File })
	if i < 0 {
		return nil
	}
	return m.files[i]
}
