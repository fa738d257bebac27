package compositions

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/cordis"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/npm"
	"od-lsp/core/pathkey"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// findPatch takes a patch file that no package accounts for: that of a home folder, or one for --patch.
func findPatch(l *index.Locator, folder string) []index.Path {
	if !l.List(folder).Has(cordis.PatchFile) {
		return nil
	}
	for above := range pathkey.Ancestors(folder) {
		if l.Has(above, cordis.PackageFile) && mentionsHost(l.Read(path.Join(above, cordis.PackageFile))) {
			return nil
		}
		if path.Base(above) == homeFolder || l.Has(above, ".git") {
			break
		}
	}
	return []index.Path{{Key: path.Join(folder, cordis.PatchFile), IsFile: true}}
}

// homeFolder is the usual name of the host's home.
var homeFolder = "." + cordis.ManifestKey

func loadPatch(a, _ *index.Asset) index.Model {
	if a.IsFile() && a.MainName() == cordis.PatchFile {
		return loadHomePatch(a)
	}
	if a.IsFile() || !a.Listing.Has(cordis.PackageFile) || !isProfile(a.Disk, a.Folder) {
		return nil
	}
	m := &model{asset: a, name: a.Stem()}
	manifest := m.addManifest()
	m.composeBundles(a.Folder, manifest)
	if patch := m.addFile(cordis.PatchFile); patch != nil {
		m.main = patch.FirstLine()
		m.rows.Apply(patch)
	}
	if parent := path.Dir(a.Folder); path.Base(parent) == cordis.ProfilesFolder {
		m.rows.Apply(m.readRows(path.Join(path.Dir(parent), cordis.PatchFile)))
	}
	m.checkRows()
	m.checkBundleList(manifest)
	m.checkComposedFile()
	return m
}

func isProfile(disk index.Disk, folder string) bool {
	manifest := readPackage(disk, folder)
	return manifest != nil && manifest.Root.Get(cordis.ManifestKey, "profile") != nil
}

// profilesIn lists the profiles of a folder. There are none unless it is the host's home.
func profilesIn(disk index.Disk, home string) []string {
	var profiles []string
	parent := path.Join(home, cordis.ProfilesFolder)
	for _, item := range disk.List(parent) {
		if folder := path.Join(parent, item.Name); isProfile(disk, folder) {
			profiles = append(profiles, folder)
		}
	}
	return profiles
}

func loadHomePatch(a *index.Asset) index.Model {
	m := &model{asset: a, name: path.Base(a.Folder)}
	patch := m.addFile(cordis.PatchFile)
	if patch == nil {
		return nil
	}
	m.main = patch.FirstLine()
	profiles := profilesIn(a.Disk, a.Folder)
	if len(profiles) == 1 {
		m.composeBundles(profiles[0], npm.Package{Node: readPackage(a.Disk, profiles[0]).Root})
		m.rows.Apply(m.readRows(path.Join(profiles[0], cordis.PatchFile)))
	} else {
		// It applies to each profile, so a row that it does not find in one may be another's.
		m.rows = cordis.NewComposition(cordis.Web, cordis.Headless)
		m.profiles, m.mayBeWeb, m.isUnused = profiles, true, len(profiles) == 0
	}
	m.rows.Apply(patch)
	m.checkRows()
	return m
}

// readRows parses another asset's patch. It is nil if there is none.
func (m *model) readRows(key string) *cordis.File {
	file, err := m.asset.Disk.Read(key)
	if err != nil {
		return nil
	}
	return cordis.Parse(file)
}

func listedBundles(profile npm.Package) []*tree.Node {
	return profile.Get(cordis.ManifestKey, "profile", "bundles").Strings()
}

// composeBundles starts the rows from the bundles that a profile lists.
func (m *model) composeBundles(folder string, profile npm.Package) {
	m.profiles, m.isComplete = []string{folder}, true
	var shipped, installed []string
	for _, listed := range listedBundles(profile) {
		if name, isShipped := cordis.ProfileOfBundle[listed.Str]; isShipped {
			shipped = append(shipped, name)
		} else if !slices.Contains(installed, listed.Str) {
			installed = append(installed, listed.Str)
		}
	}
	if len(shipped) > 1 {
		// The others hold its rows, and have the last word on which are off.
		shipped = slices.DeleteFunc(shipped, func(name string) bool { return name == cordis.Base })
	}
	m.mayBeWeb = slices.Contains(shipped, cordis.Web)
	m.rows = cordis.NewComposition(shipped...)
	for _, name := range installed {
		patches := m.installedPatches(name)
		m.isComplete = m.isComplete && len(patches) > 0
		for _, patch := range patches {
			m.isComplete = m.isComplete && patch != nil && len(patch.Problems) == 0
			m.rows.Apply(patch)
		}
	}
}

func (m *model) installedPatches(name string) []*cordis.File {
	folder := m.installedAt(name)
	if folder == "" {
		return nil
	}
	manifest := readPackage(m.asset.Disk, folder)
	if manifest == nil {
		return nil
	}
	var patches []*cordis.File
	for _, written := range patchPaths(npm.Package{Node: manifest.Root}) {
		patches = append(patches, m.readRows(path.Join(folder, written.Str)))
	}
	return patches
}

// installedAt is the folder in which Node finds a package from one of the profiles, or empty.
func (m *model) installedAt(name string) string {
	for _, profile := range m.profiles {
		for above := range pathkey.Ancestors(profile) {
			if folder := path.Join(above, "node_modules", name); m.asset.Disk.Stat(folder).IsFolder {
				return folder
			}
		}
	}
	return ""
}

func (m *model) checkBundleList(profile npm.Package) {
	var seen []string
	for _, listed := range listedBundles(profile) {
		name := english.Quote(listed.Str)
		// The host's own bundles come with it, and a dependency is there once the profile is installed.
		isSupplied := strings.HasPrefix(listed.Str, cordis.Scope) || profile.DependsOn(listed.Str)
		switch isInstalled := m.installedAt(listed.Str) != ""; {
		case slices.Contains(seen, listed.Str):
			m.fail(brokenProfile, listed.Place, "%s is listed twice, and adds each of its rows twice", name)
		case !isInstalled && !isSupplied:
			m.fail(brokenProfile, listed.Place, "the bundle %s is not installed in this profile", name)
		case isInstalled && len(m.installedPatches(listed.Str)) == 0:
			m.fail(brokenProfile, listed.Place, `%s is not a bundle, since it has no "dsh.bundle.patch"`, name)
		}
		seen = append(seen, listed.Str)
	}
	for _, dependency := range profile.Get("dependencies").Live() {
		name := dependency.Key.Str
		isNamedByRow := slices.ContainsFunc(m.rows.Rows, func(row *cordis.Row) bool { return row.Name == name })
		if slices.Contains(seen, name) || isNamedByRow || len(m.installedPatches(name)) == 0 {
			continue
		}
		what := english.Quote(name) + ` is an installed bundle that "dsh.profile.bundles" does not list`
		fault := m.record(brokenProfile, vocab.Error, dependency.Key.Place, what, "DeepSeek Harness never loads it")
		if m.documents[0].JSON.Valid() {
			addition, ok := jsondoc.Append(profile.Node, tree.NewString(name), cordis.ManifestKey, "profile", "bundles")
			fault.suggest("List the bundle", diagnostics.Possible(addition, ok)...)
		}
	}
}

func (m *model) checkComposedFile() {
	if rows := cordis.Parse(m.asset.Read(cordis.ComposedFile)).Entries(); len(rows) > 0 {
		const what = "DeepSeek Harness overwrites " + cordis.ComposedFile + " at each start"
		m.warn(brokenProfile, anchor(rows[0]), what, "these rows are lost").
			advise(`Move them to %s, under "- insert:"`, cordis.PatchFile)
	}
}
