package compositions

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/cordis"
	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/npm"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/scaffold"
)

// findPackage takes a folder whose package.json speaks of the host. It may be a bundle or a profile.
func findPackage(l *index.Locator, folder string) []index.Path {
	if !l.List(folder).Has(cordis.PackageFile) || !mentionsHost(l.Read(path.Join(folder, cordis.PackageFile))) {
		return nil
	}
	return []index.Path{{Key: folder}}
}

// mentionsHost spares nearly every package.json a parse.
func mentionsHost(manifest *text.File) bool {
	if manifest == nil {
		return false
	}
	return strings.Contains(manifest.Text, `"`+cordis.ManifestKey+`"`) ||
		strings.Contains(manifest.Text, `"`+keyword+`"`)
}

// keyword is what the host's plugins are tagged with on npm.
const keyword = "dsh-plugin"

// readPackage is nil for a folder with no package.json that speaks of the host.
func readPackage(disk index.Disk, folder string) *jsondoc.Document {
	file, err := disk.Read(path.Join(folder, cordis.PackageFile))
	if err != nil || !mentionsHost(file) {
		return nil
	}
	return jsondoc.Parse(file)
}

func loadBundle(a, _ *index.Asset) index.Model {
	if a.IsFile() || !a.Listing.Has(cordis.PackageFile) {
		return nil
	}
	manifest := readPackage(a.Disk, a.Folder)
	if manifest == nil || !isBundle(manifest.Root, a.Listing) {
		return nil
	}
	m := &model{asset: a}
	m.own = m.addManifest()
	m.name = cmp.Or(m.own.Name(), a.Stem())
	if m.own.Node == nil {
		return nil
	}
	for _, written := range patchPaths(m.own) {
		m.addPatch(written)
	}
	profiles := m.profilesToExpect()
	m.mayBeWeb = slices.Contains(profiles, cordis.Web)
	m.rows = cordis.NewComposition(profiles...)
	for _, file := range m.files {
		m.rows.Apply(file)
	}
	m.checkRows()
	if m.documents[0].JSON.Understood() {
		m.checkDeclaration()
		m.checkClient()
	}
	return m
}

func isBundle(manifest *tree.Node, items index.Listing) bool {
	declared := manifest.Get(cordis.ManifestKey)
	switch {
	case declared.Get("profile") != nil:
		return false
	case declared.Get("bundle") != nil, declared.Get("client") != nil:
		return true
	}
	isTagged := slices.Contains(tree.Texts(manifest.Get("keywords").Strings()), keyword)
	return items.Has(cordis.PatchFile) && (isTagged || declared != nil)
}

// addManifest makes the folder's package.json part of the asset.
func (m *model) addManifest() npm.Package {
	manifest := jsondoc.Parse(m.asset.Read(cordis.PackageFile))
	if manifest == nil {
		return npm.Package{}
	}
	document := index.JSONDocument(manifest, cordis.Manifest)
	document.Refusal = "DeepSeek Harness cannot use the package"
	document.Cost = func(mismatch schema.Mismatch) (vocab.Severity, string) {
		if mismatch.Trouble == schema.UnknownKey && !mismatch.Wanted.Required {
			return vocab.Warning, "DeepSeek Harness ignores it"
		}
		return vocab.Error, document.Refusal
	}
	// The other keys of a package.json are npm's.
	isNPMs := func(mismatch schema.Mismatch) bool { return mismatch.Parent == nil }
	document.Mismatches = slices.DeleteFunc(schema.Check(manifest.Root, cordis.Manifest, vocab.HarnessKeys), isNPMs)
	m.documents = append(m.documents, document)
	m.main = manifest.File.FirstLine()
	return npm.Package{Node: manifest.Root}
}

// patchPaths takes one path, or the list that later releases allow.
func patchPaths(manifest npm.Package) []*tree.Node {
	written := manifest.Get(cordis.ManifestKey, "bundle", "patch")
	if written.Is(tree.String) {
		return []*tree.Node{written}
	}
	return written.Strings()
}

func (m *model) addPatch(written *tree.Node) {
	relative := path.Clean(written.Str)
	m.refs = append(m.refs, index.Ref{Kind: vocab.FileRef, Name: relative, Place: written.Content(), Mention: true})
	if m.addFile(relative) != nil {
		m.checkPacked(brokenBundle, written.Place, relative)
		return
	}
	if m.exists(relative) || m.mayBeBuilt(relative) && strings.Contains(relative, "/") {
		m.isComplete = false
		return
	}
	fault := m.fail(brokenBundle, written.Place, "the patch file %s does not exist", english.Quote(written.Str))
	var names []string
	m.asset.Listing.WalkFiles("", func(name string, _ index.Item) { names = append(names, name) })
	if near, found := english.Nearest(relative, names); found {
		fault.didYouMean(written, "./"+near)
	}
}

func (m *model) exists(relative string) bool {
	return m.asset.Disk.Stat(path.Join(m.asset.Folder, relative)).Exists
}

// mayBeBuilt reports whether a file's absence proves nothing. In a monorepo the build script may be the top package's.
func (m *model) mayBeBuilt(relative string) bool {
	hasSource := m.asset.Listing.Has("src") || m.asset.Listing.Has("tsconfig.json")
	return m.own.HasBuild() || hasSource || m.asset.Disk.IsIgnored(path.Join(m.asset.Folder, relative))
}

func (m *model) checkPacked(rule string, at text.Place, relative string) {
	ignoreText := ""
	if file, err := m.asset.Disk.Read(path.Join(m.asset.Folder, npm.IgnoreFile)); err == nil {
		ignoreText = file.Text
	}
	culprit := m.own.LeftOutBy(relative, ignoreText)
	if culprit == "" {
		return
	}
	what := fmt.Sprintf("%q leaves %s out of the published package", culprit, english.Quote(relative))
	fault := m.record(rule, vocab.Error, at, what, m.refusal()+" for anyone who installs it")
	if culprit == npm.IgnoreFile {
		fault.advise("Add the line %s to that file", english.Quote("!"+relative))
		return
	}
	fault.advise(`Add it to "files" in %s`, cordis.PackageFile)
	if m.documents[0].JSON.Valid() {
		addition := diagnostics.Possible(jsondoc.Append(m.own.Node, tree.NewString(relative), "files"))
		// What is published is the author's to decide, but the package declares this file itself.
		fault.offer(rule == brokenBundle, `Add it to "files"`, addition...)
	}
}

// profilesToExpect gives the shipped profiles that a bundle may be added to. One that brings several of the web
// profile's own rows takes its place, as the host's own bundles do.
func (m *model) profilesToExpect() []string {
	if _, isShipped := cordis.FindPlugin(m.own.Name()); isShipped {
		return nil
	}
	alone := cordis.NewComposition()
	for _, file := range m.files {
		alone.Apply(file)
	}
	const several = 3
	repeated := 0
	for _, row := range alone.Rows {
		if shipped, found := cordis.FindShipped(row.ID); found && shipped.Name == row.Name {
			repeated++
		}
	}
	if repeated >= several {
		return []string{cordis.Base}
	}
	return []string{cordis.Web, cordis.Headless}
}

// checkDeclaration is about a package that has a patch file and does not tell the host.
func (m *model) checkDeclaration() {
	declared := m.own.Get(cordis.ManifestKey)
	isExplained := len(m.documents[0].Mismatches) > 0
	if declared.Get("bundle") != nil || isExplained || !m.asset.Listing.Has(cordis.PatchFile) {
		return
	}
	const what = `this package has a ` + cordis.PatchFile + `, and no "dsh.bundle.patch" that names it`
	fault := m.record(brokenBundle, vocab.Error, m.main, what, "DeepSeek Harness installs it and never loads it")
	if !m.documents[0].JSON.Valid() {
		return
	}
	bundle := tree.NewMap().SetString("patch", "./"+cordis.PatchFile)
	addition := jsondoc.AddEntry(m.own.Node, cordis.ManifestKey, tree.NewMap().Set("bundle", bundle))
	if declared != nil {
		addition = jsondoc.AddEntry(declared, "bundle", bundle)
	}
	fault.suggest("Name the patch file", addition)
}

func draftBundle(project scaffold.Project, name string, _ *host.Host) *scaffold.Asset {
	const manifest = `{
  "name": "%s",
  "version": "0.1.0",
  "type": "module",
  "keywords": ["dsh-plugin"],
  "files": ["cordis.patch.yml", "skills"],
  "dsh": { "bundle": { "patch": "./cordis.patch.yml" } }
}
`
	const patch = `# Offers the skills in this package. In a bundle, baseUrl is the profile that has installed it.
- insert:
    - id: %[1]s-skills
      name: '%[2]s'
      config:
        providerName: %[1]s
        includeDefaultRoots: false
        customSkillDirs:
          - !!js process.getBuiltinModule('node:url').fileURLToPath(new URL('node_modules/%[1]s/skills/', baseUrl))
`
	// The sample skill works as it is, so that an author can try the install before writing their own.
	const sample = `---
name: %[1]s
description: Confirms that the %[1]s plugin is installed. Use it when someone asks whether it is.
---

Say that the %[1]s plugin is installed, and that its skills are available.
`
	asset := &scaffold.Asset{Folder: path.Join(project.Folder, name)}
	asset.Add(path.Join("skills", name, vocab.SkillFile), fmt.Sprintf(sample, name))
	asset.Add(cordis.PackageFile, fmt.Sprintf(manifest, name))
	return asset.Add(cordis.PatchFile, fmt.Sprintf(patch, name, cordis.SkillsPlugin))
}
