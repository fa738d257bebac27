package preview

import (
	"encoding/base64"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/js"
	"od-lsp/core/markup"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

var mediaTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp",
	".avif": "image/avif", ".svg": "image/svg+xml",
	".woff2": "font/woff2", ".woff": "font/woff", ".ttf": "font/ttf", ".otf": "font/otf",
}

const (
	// nothing stands for an address that may not be loaded.
	nothing = "data:,"
	// maxEmbedded bounds what pictures, fonts and linked sheets add to a page.
	maxEmbedded = 24 << 20
)

// embedder puts the package's own pictures and fonts into the page.
type embedder struct {
	files Files
	room  int
}

func newEmbedder(files Files) *embedder { return &embedder{files: files, room: maxEmbedded} }

// inPackage resolves an address against a folder of the package. It is empty if it leads anywhere else.
func inPackage(folder, address string) string {
	parsed, err := url.Parse(js.Trim(address))
	if err != nil || parsed.Scheme != "" || parsed.Host != "" || path.IsAbs(parsed.Path) {
		return ""
	}
	relative := path.Join(folder, parsed.Path)
	if relative == ".." || strings.HasPrefix(relative, "../") || strings.Contains(relative, `\`) {
		return ""
	}
	return relative
}

func (e *embedder) read(relative string) (string, bool) {
	if e.room <= 0 {
		return "", false
	}
	content, found := e.files(relative)
	e.room -= len(content)
	return content, found && e.room >= 0
}

var quotable = strings.NewReplacer(`"`, "%22", `\`, "%5C", "\n", "", "\r", "", "\f", "", "<", "%3C")

// address gives what to load in place of an address.
func (e *embedder) address(folder, address string) string {
	if strings.HasPrefix(address, "#") || text.HasPrefixFold(address, "data:") {
		return quotable.Replace(address)
	}
	relative := inPackage(folder, address)
	mediaType := mediaTypes[strings.ToLower(path.Ext(relative))]
	if mediaType == "" {
		return nothing
	}
	content, found := e.read(relative)
	if !found {
		return nothing
	}
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString([]byte(content))
}

func (e *embedder) css(folder, source string) string {
	return css.ReplaceURLs(source, func(address string) string { return e.address(folder, address) })
}

// sheet gives a style sheet that the fixture links. The page supplies tokens.css in its own way.
func (e *embedder) sheet(address string) string {
	relative := inPackage(".", address)
	if path.Ext(relative) != ".css" || relative == vocab.TokensFile {
		return ""
	}
	content, found := e.read(relative)
	if !found {
		return ""
	}
	return e.css(path.Dir(relative), strings.TrimPrefix(content, text.BOM))
}

var fontFaceRule = regexp.MustCompile(`@font-face\s*\{([^{}]*)\}`)

// fontFaces gives the rules for the fonts that the package ships: in its manifest, its tokens or its fixture.
func (e *embedder) fontFaces(p *design.Package, tokens *design.Tokens) string {
	var faces [][]string
	for _, font := range p.Manifest.Get("fonts").Elements() {
		face := []string{"font-family: " + font.Get("family").JSON(""), "src: url(" + font.Get("file").JSON("") + ")"}
		for _, key := range []string{"weight", "style"} {
			if value := font.Get(key); value.Is(tree.String | tree.Number) {
				face = append(face, "font-"+key+": "+strings.Trim(value.JSON(""), `"`))
			}
		}
		faces = append(faces, face)
	}
	sheets := []string{tokens.File.Text}
	if p.Fixture != nil {
		for _, style := range p.Fixture.Page.Styles {
			sheets = append(sheets, p.Fixture.File.Slice(style))
		}
	}
	for _, sheet := range sheets {
		for _, match := range fontFaceRule.FindAllStringSubmatch(css.StripComments(sheet), -1) {
			faces = append(faces, css.Split(match[1], ";"))
		}
	}

	var rules strings.Builder
	for _, face := range faces {
		rules.WriteString(e.fontFace(face))
	}
	return rules.String()
}

// fontFace writes one rule. A font that would come from the network is looked for on the reader's machine instead.
func (e *embedder) fontFace(descriptors []string) string {
	descriptors = slices.DeleteFunc(descriptors, func(descriptor string) bool { return !css.SelfContained(descriptor) })
	var rule, family string
	for _, descriptor := range descriptors {
		rule += e.css(".", descriptor) + ";"
		if name, value, _ := strings.Cut(descriptor, ":"); js.Trim(name) == "font-family" {
			family = value
		}
	}
	if !strings.Contains(rule, ";base64,") && !strings.Contains(rule, "local(") {
		rule += "src: local(" + e.css(".", family) + ");"
	}
	return "@font-face {" + rule + "}\n"
}

// frame gives the fixture under the theme's tokens, or else why there is none to show.
func (t theme) frame(fixture *design.Fixture, fonts string, embedded *embedder) (document, whyNot string) {
	if fixture == nil {
		return "", "There is no " + vocab.FixtureFile + " yet. od-lsp sync --complete writes one."
	}
	// !important outranks the fixture's own copy of the tokens, which may be out of date.
	style := fonts + ":root {" + t.declarations(" !important", embedded) + "}"
	if t.usesLightDark {
		style += ":root { color-scheme: " + t.colorScheme() + " !important; }"
	}
	document, err := markup.Inert{
		Policy:  policy,
		Style:   style,
		Root:    t.rootAttributes,
		Address: func(address string) string { return embedded.address(".", address) },
		CSS:     func(source string) string { return embedded.css(".", source) },
		Sheet:   embedded.sheet,
	}.Rewrite(strings.TrimPrefix(fixture.File.Text, text.BOM))
	if err != nil {
		return "", vocab.FixtureFile + " is nested too deeply to show."
	}
	return document, ""
}
