package preview

import (
	"encoding/base64"
	"net/url"
	"path"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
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
	return e.css(path.Dir(relative), css.FixViewportHeight(strings.TrimPrefix(content, text.BOM), windowHeight))
}
