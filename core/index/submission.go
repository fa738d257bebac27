package index

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/host"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/pathkey"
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
	CraftHome
	// NestedHome is that of a SKILL.md below another asset's folder, which only the craft lint reads.
	NestedHome
	// PreviewsHome is that of the checkout's list of plugin previews.
	PreviewsHome
)

// Submitted reports whether the asset is checked as a contribution to Open Design.
func (s *Source) Submitted() bool { return s.HostOverrides.Submit }

// Home goes by what the folder holds and where it lies.
func (s *Source) Home() Home {
	switch {
	case s.IsFile() && s.Root.Holds == vocab.CraftRef:
		return CraftHome
	case s.pathInCheckout() == path.Dir(vocab.PreviewList):
		return PreviewsHome
	case s.IsFile():
		return NoHome
	case s.inOpenDesignSkillRoot() && path.Base(s.Root.Path) == vocab.TemplatesFolder:
		return TemplateHome
	case s.inOpenDesignSkillRoot():
		return SkillHome
	case s.Listing.Has(vocab.PluginFile), strings.HasSuffix(path.Dir(s.Folder), communityPlugins):
		return PluginHome
	case s.Listing.Has(vocab.SkillFile) && nestedInHome.MatchString(s.pathInCheckout()):
		return NestedHome
	case MayBeDesign(s.Folder, s.Placement, s.Listing), s.Checkout != "" && s.InRoot(vocab.DesignRef):
		return DesignHome
	case s.Listing.Has(vocab.SkillFile):
		return SkillHome
	}
	return NoHome
}

func (s *Source) inOpenDesignSkillRoot() bool {
	return s.InRoot(vocab.SkillRef) && s.Root.Host == host.OpenDesign && !s.InLookalikeRoot
}

// The parts of a checkout that its guards read as assets.
var (
	inHome       = regexp.MustCompile(`^((skills|design-templates|design-systems|craft)/[^/]+$|plugins/)`)
	nestedInHome = regexp.MustCompile(`^(skills|design-templates|plugins/_official/examples)/[^/]+/`)
)

// pathInCheckout is empty outside one.
func (s *Source) pathInCheckout() string {
	if s.Checkout == "" {
		return ""
	}
	relative, _ := pathkey.Within(s.Checkout, s.Key)
	return relative
}

// IsInItsHome is false for a skill that lies in another host's root or among other files, and for whatever lies in
// another part of a checkout, such as apps/.
func (s *Source) IsInItsHome() bool {
	if home := s.Home(); s.Checkout != "" && home != NestedHome && home != PreviewsHome {
		if !inHome.MatchString(s.pathInCheckout()) {
			return false
		}
	}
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
	if !a.Submitted() || a.Home() == NestedHome {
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

// HasCraftLinted reports whether CI would check the craft entries in one file of a submitted skill or plugin.
func (s *Source) HasCraftLinted(file *text.File) bool {
	switch home := s.Home(); {
	case !s.Submitted():
		return false
	case path.Base(file.Path) == vocab.PluginFile:
		return s.OfficialTier() != ""
	default:
		return home == SkillHome || home == TemplateHome || home == NestedHome || s.OfficialTier() == "examples"
	}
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
	if !a.Submitted() || a.Home() == NestedHome {
		return nil
	}
	return slices.Concat(a.PageNames(), a.ownFiles(a.IsSearchedText), a.componentFiles())
}

// componentFiles lists the files that the index among a design system's runtime files names.
func (a *Asset) componentFiles() []string {
	if a.Design == nil {
		return nil
	}
	list := jsondoc.Parse(a.Files[js.Trim(a.Design.Manifest.Get("runtime", "components").String())])
	if list == nil {
		return nil
	}
	named := map[string]bool{}
	for _, name := range list.Root.Get("components").Column("path") {
		named[js.Trim(name.Str)] = true
	}
	return a.ownFiles(func(name string) bool { return named[name] })
}
