package compositions

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/cordis"
	"od-lsp/core/english"
	"od-lsp/core/npm"
	"od-lsp/core/tree"
)

// checkName is about the module that a row imports.
func (m *model) checkName(written *tree.Node) {
	name, subpath := npm.Split(written.Str)
	_, isShipped := cordis.FindPlugin(name)
	switch {
	case strings.Contains(written.Str, ":"), strings.HasPrefix(written.Str, "/"):
		// It is one of the loader's own, an address, or a path on the author's machine.
	case name == "." || name == "..":
		m.checkRelativeName(written)
	case name == m.own.Name():
		m.checkOwnModule(written, subpath)
	case !isShipped && !m.own.DependsOn(name) && !m.isInProfile(name):
		m.checkForeignName(written, name)
	}
}

// checkRelativeName accepts both starts, the profile and the file's own folder, since releases differ.
func (m *model) checkRelativeName(written *tree.Node) {
	starts := []string{path.Dir(written.File.Path)}
	if !m.isPreset {
		starts = append(starts, m.profiles...)
	}
	exists := func(start string) bool { return m.asset.Disk.Stat(path.Join(start, written.Str)).Exists }
	isUnknown := m.isUnused && !m.isPreset || m.own.Node != nil && m.mayBeBuilt(written.Str)
	if !isUnknown && !slices.ContainsFunc(starts, exists) {
		m.fail(unresolvedPlugin, written.Place, "the module %s does not exist", english.Quote(written.Str))
	}
}

func (m *model) checkOwnModule(written *tree.Node, subpath string) {
	candidates := m.own.Candidates(subpath)
	if len(candidates) == 0 {
		m.fail(unresolvedPlugin, written.Place, `"exports" in %s has no %q to import`, cordis.PackageFile, subpath).
			see(m.own.Key("exports").Place, "the package's exports")
		return
	}
	isFile := func(relative string) bool {
		info := m.asset.Disk.Stat(path.Join(m.asset.Folder, relative))
		return info.Exists && !info.IsFolder
	}
	switch i := slices.IndexFunc(candidates, isFile); {
	case i >= 0:
		m.checkPacked(unresolvedPlugin, written.Place, candidates[i])
	case m.mayBeBuilt(candidates[0]):
		m.checkPacked(unresolvedPlugin, written.Place, candidates[0])
	default:
		const what = "the package has no module %s, and no script that builds one"
		m.fail(unresolvedPlugin, written.Place, what, english.Quote(candidates[0]))
	}
}

// isInProfile reports whether a profile has a package, or will once it is installed.
func (m *model) isInProfile(name string) bool {
	dependsOnIt := func(profile string) bool {
		manifest := readPackage(m.asset.Disk, profile)
		return manifest != nil && npm.Package{Node: manifest.Root}.DependsOn(name)
	}
	return m.installedAt(name) != "" || slices.ContainsFunc(m.profiles, dependsOnIt)
}

// checkForeignName is about a package that is neither shipped nor declared.
func (m *model) checkForeignName(written *tree.Node, name string) {
	quoted := english.Quote(name)
	near, isSlip := m.meantPackage(name)
	switch {
	case isSlip:
		m.fail(unresolvedPlugin, written.Place, "there is no package %s", quoted).
			didYouMean(written, near+strings.TrimPrefix(written.Str, name))
	case strings.HasPrefix(name, cordis.Scope):
		// A later release may ship it.
	case m.own.Get("devDependencies", name) != nil:
		m.fail(unresolvedPlugin, written.Place, `%s is only in "devDependencies", which users do not get`, quoted).
			advise(`Move it to "dependencies"`)
	case m.own.Node != nil:
		m.fail(unresolvedPlugin, written.Place, "%s is neither this package nor one of its dependencies", quoted)
	case len(m.profiles) > 0:
		m.fail(unresolvedPlugin, written.Place, "the package %s is not installed in the profile", quoted).
			advise("Install it, or remove the row")
	}
}

// meantPackage finds the package of which a name lacks the scope, or is a misspelling.
func (m *model) meantPackage(name string) (string, bool) {
	known := cordis.PluginNames()
	if m.own.Name() != "" {
		known = append(known, m.own.Name())
	}
	if i := slices.IndexFunc(known, func(each string) bool { return path.Base(each) == name }); i >= 0 {
		return known[i], true
	}
	// The start that the host's packages share is no evidence of likeness, so the rest has to be near too.
	near, isNear := english.Nearest(name, known)
	const shared = cordis.Scope + "dsh-"
	_, isRestNear := english.Nearest(strings.TrimPrefix(name, shared), []string{strings.TrimPrefix(near, shared)})
	isSlip := isNear && (isRestNear || !strings.HasPrefix(name, shared))
	return near, isSlip && !slices.Contains(laterPackages, name)
}

// laterPackages are shipped by releases after the modelled one, and look like slips for packages that it has.
var laterPackages = []string{"@deepseek-ai/dsh-agent-preset"}
