package index

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/design"
	"od-lsp/core/host"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// This file decides what a folder or file is. Its names say what it may be, and
// its content keeps out what only shares a name or a layout with an asset.

// SkillName is the name of the folder's skill file, in whatever case, or empty.
func SkillName(items Listing) string {
	if items.Has(vocab.SkillFile) {
		return vocab.SkillFile
	}
	for _, item := range items {
		if item.Kind != Directory && strings.EqualFold(item.Name, vocab.SkillFile) {
			return item.Name
		}
	}
	return ""
}

// MayHoldAsset reports whether a folder's names allow it to be an asset.
func (l *Locator) MayHoldAsset(folder string) bool {
	items := l.List(folder)
	locate := func() Placement { return l.Locate(Path{Key: folder}) }
	if name := SkillName(items); name != "" {
		isRepository := items.Has(".git")
		if roots := l.Roots(folder); len(roots) > 0 && roots[0].Holds == vocab.SkillRef && !isRepository {
			return false // directly in a root it is a loose file
		}
		// Outside a root, a lower-case skill.md is just a page about skills.
		if name == vocab.SkillFile || isRepository || locate().InRoot(vocab.SkillRef) {
			return true
		}
	}
	if items.Has(vocab.PluginFile) || items.Has(vocab.MarketplaceFile) || HasManifestFolder(items) {
		return true
	}
	designFiles := []string{vocab.TokensFile, vocab.ProseFile, vocab.ManifestFile, vocab.FixtureFile}
	return slices.ContainsFunc(designFiles, items.Has) && MayBeDesign(folder, locate(), items)
}

// MayBeDesign reports whether a folder's names allow it to be a design system.
func MayBeDesign(folder string, at Placement, items Listing) bool {
	tokens, prose, manifest := items.Has(vocab.TokensFile), items.Has(vocab.ProseFile), items.Has(vocab.ManifestFile)
	if !at.InRoot(vocab.DesignRef) {
		isPackaged := manifest && (tokens || prose)
		return isPackaged || at.StandsAlone && tokens
	}
	hasOtherPart := prose || manifest || items.Has(vocab.FixtureFile)
	return path.Base(folder) != "_schema" && (tokens || hasOtherPart && !items.Has(vocab.PluginFile))
}

func isOurManifest(manifest *text.File) bool {
	family, _, _ := strings.Cut(vocab.ManifestVersion, "/")
	return manifest != nil && strings.Contains(manifest.Text, family)
}

func isPlainlyOurDesign(manifest, tokens *text.File) bool {
	return isOurManifest(manifest) || tokens != nil && design.Resembles(tokens)
}

// isDesign keeps out an application's own tokens.css and manifest.json, and another tool's packages.
func (s *Source) isDesign() bool {
	if s.IsFile() || !MayBeDesign(s.Folder, s.Placement, s.Listing) {
		return false
	}
	manifest, tokens := s.Files[vocab.ManifestFile], s.Files[vocab.TokensFile]
	prose, fixture := s.Listing.Has(vocab.ProseFile), s.Listing.Has(vocab.FixtureFile)
	switch {
	case isOurManifest(manifest):
		return true
	case !s.InRoot(vocab.DesignRef):
		hasOurTokens := tokens != nil && design.Resembles(tokens)
		hasBothParts, hasOnePart := prose && fixture, prose || fixture
		return s.StandsAlone && (hasBothParts || hasOnePart && hasOurTokens)
	case tokens != nil && design.Resembles(tokens):
		return true
	case namesOtherSchema(manifest):
		return false
	case s.isInOpenDesignProject():
		return true
	case tokens != nil && hasOtherTokens(tokens):
		// Open Design's importer takes any theme, and its DESIGN.md gives a category in a way of its own.
		return s.hasOurProse()
	case s.InUnscannedNamesake && tokens == nil && !fixture:
		return s.hasOurProse() // any skill or manual may keep some DESIGN.md files in a folder of that name
	}
	return !s.InUnscannedNamesake || prose || fixture
}

func (s *Source) hasOurProse() bool {
	return strings.Contains(s.textOf(vocab.ProseFile), "> Category:")
}

func (s *Source) textOf(name string) string {
	if file := s.Files[name]; file != nil {
		return file.Text
	}
	return ""
}

// isInOpenDesignProject reports whether more than the name of its root says that a package is Open Design's.
func (s *Source) isInOpenDesignProject() bool {
	isConventional := path.Dir(s.Root.Path) == s.Root.Project
	isNamed := s.Wishes.Forced.Has(host.OpenDesign) || s.Wishes.Configured.Has(host.OpenDesign)
	isSigned := slices.ContainsFunc(s.Clues, func(clue host.Clue) bool { return clue.Host == host.OpenDesign })
	return !isConventional || isNamed || isSigned
}

// namesOtherSchema reports whether a manifest says that it is in some other tool's format.
func namesOtherSchema(manifest *text.File) bool {
	if manifest == nil {
		return false
	}
	return strings.Contains(jsondoc.Parse(manifest).Root.Get("schemaVersion").String(), "/")
}

// hasOtherTokens reports whether a sheet declares several variables, and most are outside the schema.
func hasOtherTokens(tokens *text.File) bool {
	ours, others := 0, 0
	for at := range text.Occurrences(tokens.Text, "--") {
		end := js.NameEnd(tokens.Text, at)
		if !strings.HasPrefix(js.TrimStart(tokens.Text[end:]), ":") {
			continue
		}
		if vocab.FindToken(tokens.Text[at:end]) != nil {
			ours++
		} else {
			others++
		}
	}
	const several = 3
	return others >= several && others > ours
}

// isPlugin keeps out a settings file that is only named after the product.
func (a *Asset) isPlugin(manifest *jsondoc.Document) bool {
	root := manifest.Root
	hasPluginsPlace := SkillName(a.Listing) != "" || path.Base(path.Dir(a.Folder)) == "plugins"
	if hasPluginsPlace || root.Get("od") != nil || root.Get("specVersion") != nil || !root.Is(tree.Map) {
		return true
	}
	known := 0
	for _, entry := range root.Entries {
		if vocab.Plugin.Child(root, entry.Key.Str) != nil {
			known++
		}
	}
	isHalfTyped := !manifest.Valid() && known > 0
	return 2*known > len(root.Entries) || isHalfTyped || len(root.Entries) == 0
}

var noteNames = []string{"readme", "agents", "claude", "changelog", "contributing", "license", "notes", "index"}

// isMeantAsSkill tells a loose skill from the notes that people keep beside their skills.
func (a *Asset) isMeantAsSkill() bool {
	name := strings.ToLower(path.Base(a.Key))
	stem := name[:strings.IndexAny(name, "-_. ")]
	isScanned := slices.ContainsFunc(a.Verdicts, Verdict.Scanned)
	written := a.Skill.Written
	switch {
	case path.Base(a.Key) == vocab.SkillFile:
		return true
	case !isScanned:
		return false
	case stem == "skill", written.Get("name") != nil && written.Get("description") != nil:
		return true
	}
	takesAnyFile := slices.ContainsFunc(a.Verdicts, func(v Verdict) bool { return v.Certain && v.Reached() })
	return takesAnyFile && !slices.Contains(noteNames, stem)
}

// blankName is a name that is still to be filled in: {{name}}, ${NAME}, <skill-name> or [name].
var blankName = regexp.MustCompile(`(?m)^name: *["']?(\$?\{|<|\[)`)

// isTemplate keeps out the form from which skills are made. Its blanks are no YAML, and to quote them would spoil it.
func (a *Asset) isTemplate() bool {
	isNamedSo := func(folder string) bool { return strings.Contains(strings.ToLower(path.Base(folder)), "template") }
	hasTemplatesPlace := a.Places[0].InsideSkill || isNamedSo(a.Folder) || isNamedSo(path.Dir(a.Folder))
	if !hasTemplatesPlace || a.ForOpenDesign() || slices.ContainsFunc(a.Verdicts, Verdict.Reached) {
		return false
	}
	return blankName.MatchString(a.Skill.File.Text[:a.Skill.Lines.Body])
}

// previewPages lists the pages in a design system's preview folder, whether or not its manifest names them.
func (s *Source) previewPages() []string {
	var names []string
	folder, _ := s.Listing.Item(design.PreviewFolder)
	for _, item := range folder.Items {
		if name := path.Join(folder.Name, item.Name); item.Kind == Regular && design.IsPreviewPage(name) {
			names = append(names, name)
		}
	}
	return names
}
