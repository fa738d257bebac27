package pages

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/markup"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// styles is the style sheets that give a page its variables.
type styles struct {
	page *design.Fixture
	// sheets starts with the page's own. The rest are those in the asset's folder that it links to.
	sheets []*css.Sheet
	// isComplete is false if the page loads a sheet or a script that was not read, which may declare anything.
	isComplete bool
}

var (
	loadingTag = regexp.MustCompile(`(?i)<link\b[^>]*stylesheet[^>]*>|<script\b[^>]*\bsrc\b[^>]*>`)
	cssImport  = regexp.MustCompile(`(?i)@import\b[^;]*`)
	jsImport   = regexp.MustCompile(`\bimport\b`)
)

// isFontService reports whether a tag or a rule loads a sheet that only declares fonts.
func isFontService(loader string) bool { return strings.Contains(loader, "//fonts.") }

func importsStyles(source string) bool {
	return len(slices.DeleteFunc(cssImport.FindAllString(source, -1), isFontService)) > 0
}

func (m model) stylesOf(file *text.File) styles {
	page := m.pageOf(file).parsed()
	importsCode := func(script text.Span) bool { return jsImport.MatchString(file.Slice(script)) }
	s := styles{page: page, sheets: []*css.Sheet{page.Sheet}}
	s.isComplete = !page.TooDeep && !importsStyles(file.Text) && !slices.ContainsFunc(page.Page.Scripts, importsCode)
	for _, tag := range loadingTag.FindAllString(file.Text, -1) {
		if isFontService(tag) {
			continue
		}
		linked := m.linkedSheet(file, tag)
		if linked != nil {
			s.sheets = append(s.sheets, design.ParseTokens(linked).Sheet)
		}
		s.isComplete = s.isComplete && linked != nil && !importsStyles(linked.Text)
	}
	return s
}

// linkedSheet reads the style sheet that a tag links to. It is nil for anything but one in the asset's own folder.
func (m model) linkedSheet(page *text.File, tag string) *text.File {
	addresses := markup.Resources(tag)
	if len(addresses) != 1 {
		return nil
	}
	address, err := url.Parse(addresses[0].URL)
	if err != nil || address.Host != "" || path.IsAbs(address.Path) || path.Ext(address.Path) != ".css" {
		return nil
	}
	disk, key := m.asset.Disk, path.Join(path.Dir(page.Path), address.Path)
	if _, isOwn := pathkey.Within(disk.Stat(m.asset.Folder).RealPath, disk.Stat(key).RealPath); !isOwn {
		return nil
	}
	file, err := disk.Read(key)
	if err != nil {
		return nil
	}
	return file
}

// names lists the declared variables, each once. It is bounded, since each undeclared use is compared with them all.
func (s styles) names() []string {
	const most = 500
	var names []string
	for _, sheet := range s.sheets {
		for _, v := range sheet.Variables {
			if len(names) < most && !slices.Contains(names, v.Name) {
				names = append(names, v.Name)
			}
		}
	}
	return names
}

// awaitsBrand reports whether the page declares none of the schema's tokens, as a template does into which an agent
// pastes those of a design system.
func (s styles) awaitsBrand() bool {
	return !slices.ContainsFunc(s.names(), func(name string) bool { return vocab.FindToken(name) != nil })
}

// declaration is a variable's value, and where it is given.
type declaration struct {
	*css.Variable
	// resolved is the value with each var() replaced, as far as the one sheet tells.
	resolved string
}

// declarations gives, for each name, the declaration that holds on the whole page, or else the first.
func (s styles) declarations() map[string]declaration {
	byName := map[string]declaration{}
	// A page's own styles usually follow its links, and so they win.
	for _, sheet := range slices.Backward(s.sheets) {
		scope := sheet.Resolve()
		for _, v := range sheet.Variables {
			if _, isKnown := byName[v.Name]; !isKnown || scope.Variable(v.Name) == v {
				byName[v.Name] = resolve(scope, v)
			}
		}
	}
	return byName
}

func resolve(scope *css.Scope, v *css.Variable) declaration {
	if resolved, resolves := scope.Substitute(v); resolves {
		return declaration{v, resolved}
	}
	return declaration{v, v.Value}
}
