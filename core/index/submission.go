package index

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/host"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Home is the part of Open Design's repository that an asset would be submitted to. Each has its own demands.
type Home uint8

// The homes.
const (
	NoHome Home = iota
	SkillHome
	TemplateHome
	DesignHome
	PluginHome
)

// Submitted reports whether the asset is checked as a contribution to Open Design.
func (s *Source) Submitted() bool { return s.Wishes.Submit }

// Home goes by what the folder holds and where it lies.
func (s *Source) Home() Home {
	switch {
	case s.IsFile():
		return NoHome
	case s.inOpenDesignSkillRoot() && path.Base(s.Root.Path) == vocab.TemplatesFolder:
		return TemplateHome
	case s.inOpenDesignSkillRoot():
		return SkillHome
	case s.Listing.Has(vocab.PluginFile), strings.HasSuffix(path.Dir(s.Folder), communityPlugins):
		return PluginHome
	case MayBeDesign(s.Folder, s.Placement, s.Listing):
		return DesignHome
	case s.Listing.Has(vocab.SkillFile):
		return SkillHome
	}
	return NoHome
}

func (s *Source) inOpenDesignSkillRoot() bool {
	return s.InRoot(vocab.SkillRef) && s.Root.Host == host.OpenDesign && !s.InUnscannedNamesake
}

// IsInItsHome is false for a skill that lies in another host's root, or among other files.
func (s *Source) IsInItsHome() bool {
	if home := s.Home(); home != SkillHome {
		return home != NoHome
	}
	return s.inOpenDesignSkillRoot() || s.StandsAlone
}

const communityPlugins = "/" + vocab.PluginsFolder + "/" + vocab.CommunityFolder

// OfficialTier is the folder between plugins/_official and a bundled plugin, such as "examples". It is empty for
// any other asset.
func (s *Source) OfficialTier() string {
	tier := path.Dir(s.Folder)
	if path.Base(path.Dir(tier)) != vocab.OfficialFolder {
		return ""
	}
	return path.Base(tier)
}

// servedPages are the names under which Open Design looks for a skill's example or a plugin's preview.
var servedPages = []string{vocab.ExampleFile, "assets/template.html", "assets/index.html", "preview/index.html"}

// WalkFiles visits each regular file that is not marked as ignored, with its path under a prefix.
func (l Listing) WalkFiles(prefix string, visit func(string, Item)) {
	for _, item := range l {
		switch {
		case item.Ignored:
		case item.Kind == Regular:
			visit(prefix+item.Name, item)
		default:
			item.Items.WalkFiles(prefix+item.Name+"/", visit)
		}
	}
}

// ownFiles lists the files that pass a test and are small enough to be read.
func (s *Source) ownFiles(wanted func(name string) bool) []string {
	var names []string
	s.Listing.WalkFiles("", func(name string, item Item) {
		if item.Size <= MaxFileSize && wanted(name) {
			names = append(names, name)
		}
	})
	return names
}

// readSubmissionFiles leaves out a file that is not readable text, since the hosts do not load these.
func (a *Asset) readSubmissionFiles() {
	for _, name := range a.SubmissionFiles() {
		if a.Files[name] != nil || a.Unread[name] != nil {
			continue
		}
		if file, err := a.Disk.Read(path.Join(a.Folder, name)); err == nil && utf8.ValidString(file.Text) {
			a.Files[name] = file
		}
	}
}

// IsSearchedText reports whether Open Design's guard reads a file of the asset for names of other products.
func (s *Source) IsSearchedText(name string) bool {
	if path.Base(name) == vocab.SkillFile && name != vocab.SkillFile {
		return false // it is an asset of its own
	}
	if s.Home() != PluginHome {
		return slices.Contains([]string{".md", ".mdx", ".ts", ".tsx"}, path.Ext(name))
	}
	stem, _, _ := strings.Cut(path.Base(name), ".")
	isGuide := slices.Contains([]string{"README", "AGENTS", "CLAUDE", "CONTRIBUTING", "QUICKSTART"}, stem)
	return isGuide && path.Ext(name) == ".md"
}

// Pages gives the example pages and the fixture of a submitted asset.
func (a *Asset) Pages() []*text.File {
	if !a.Submitted() {
		return nil
	}
	var pages []*text.File
	for _, name := range a.PageNames() {
		if file := a.Files[name]; file != nil {
			pages = append(pages, file)
		}
	}
	if a.Design != nil && a.Design.Fixture != nil {
		pages = append(pages, a.Design.Fixture.File)
	}
	return pages
}

// HasCraftLinted reports whether CI would check the craft entries of a submitted skill or plugin.
func (s *Source) HasCraftLinted() bool {
	home := s.Home()
	return s.Submitted() && (home == SkillHome || home == TemplateHome || s.OfficialTier() != "")
}

// PageNames lists the example pages of a skill or a plugin, relative to its folder.
func (a *Asset) PageNames() []string {
	if a.IsFile() || !a.Listing.Has(vocab.SkillFile) && !a.Listing.Has(vocab.PluginFile) {
		return nil
	}
	named := slices.Concat(servedPages, plugin.PagePaths(a.Files[vocab.PluginFile]))
	return a.ownFiles(func(name string) bool {
		return slices.Contains(named, name) || strings.HasPrefix(name, "examples/") && plugin.IsPage(name)
	})
}

// SubmissionFiles lists what only a check of a submission reads: the example pages, and the text that CI searches.
func (a *Asset) SubmissionFiles() []string {
	if !a.Submitted() {
		return nil
	}
	return append(a.PageNames(), a.ownFiles(a.IsSearchedText)...)
}
