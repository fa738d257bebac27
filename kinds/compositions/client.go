package compositions

import (
	"path"
	"regexp"

	"od-lsp/core/cordis"
	"od-lsp/core/english"
	"od-lsp/core/jsondoc"
	"od-lsp/core/npm"
	"od-lsp/core/tree"
)

const (
	clientExport = "./client"
	notServed    = "DeepSeek Harness silently starts without the browser script"
)

// checkClient is about the half of a bundle that runs in the browser.
func (m *model) checkClient() {
	declared := m.own.Get(cordis.ManifestKey)
	if !declared.Get("client").Is(tree.Map) {
		return
	}
	at := declared.Key("client").Place
	if platform := declared.Get("client", "platform"); platform.Is(tree.String) && platform.Str != cordis.Web {
		what := "the platform is " + english.Quote(platform.Str) + ` and not "web"`
		m.warn(brokenClient, platform.Place, what, notServed).didYouMean(platform, cordis.Web)
		return
	}
	export := m.own.Get("exports", clientExport)
	if export == nil {
		m.fail(brokenClient, at, `the package declares a browser script, and its "exports" has no %q`, clientExport)
		return
	}
	m.checkScript(export)
	if m.own.Candidates("./"+cordis.PackageFile) == nil {
		const self = "./" + cordis.PackageFile
		fault := m.warn(brokenClient, m.own.Key("exports").Place, `"exports" has no "`+self+`"`, notServed)
		if m.documents[0].JSON.Valid() {
			fault.suggest("Export "+self, jsondoc.AddEntry(m.own.Get("exports"), self, tree.NewString(self)))
		}
	}
	m.checkBareRow()
}

var loadedID = regexp.MustCompile(`__ModuleLoader__\.load\(\{\s*id:\s*['"]([^'"]+)['"]`)

func (m *model) checkScript(export *tree.Node) {
	target := export
	if export.Is(tree.Map) {
		target = export.Get("default")
	}
	if !target.Is(tree.String) {
		at := m.own.Get("exports").Key(clientExport).Place
		m.fail(brokenClient, at, `%q is neither a path nor an object with a path under "default"`, clientExport)
		return
	}
	relative := path.Clean(target.Str)
	if !m.exists(relative) && !m.mayBeBuilt(relative) {
		m.fail(brokenClient, target.Place, "the browser script %s does not exist", english.Quote(target.Str))
		return
	}
	m.checkPacked(brokenClient, target.Place, relative)
	script, err := m.asset.Disk.Read(path.Join(m.asset.Folder, relative))
	if err != nil {
		return
	}
	if match := loadedID.FindStringSubmatch(script.Text); match != nil && match[1] != m.own.Name() {
		what := "this script registers itself as " + english.Quote(match[1]) + " instead of the package's name"
		m.warn(brokenClient, target.Place, what, "the page refuses to load it")
	}
}

// checkBareRow holds because the host looks for a browser script only in a package that a row names with no subpath.
func (m *model) checkBareRow() {
	var withSubpath *tree.Node
	for _, row := range m.rows.Rows {
		name, subpath := npm.Split(row.Name)
		if row.Node == nil || name != m.own.Name() {
			continue
		}
		if subpath == "." {
			return
		}
		withSubpath = row.Node.Get("name")
	}
	if withSubpath != nil {
		what := "no row (plugin entry) names the package " + english.Quote(m.own.Name()) + " without a subpath"
		m.warn(brokenClient, withSubpath.Place, what, notServed)
	}
}
