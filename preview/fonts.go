package preview

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/js"
	"od-lsp/core/tree"
)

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

	// The three often declare the same face. A browser takes the last, so the others need no room.
	last := map[string]int{}
	for i, face := range faces {
		last[faceIdentity(face)] = i
	}
	var rules strings.Builder
	for i, face := range faces {
		if last[faceIdentity(face)] == i {
			rules.WriteString(e.fontFace(face))
		}
	}
	return rules.String()
}

// faceIdentity is what a browser tells two faces apart by.
func faceIdentity(descriptors []string) string {
	given := map[string]string{}
	for _, descriptor := range descriptors {
		name, value, _ := strings.Cut(strings.ToLower(descriptor), ":")
		given[js.Trim(name)] = strings.Trim(js.Trim(value), `"'`)
	}
	weight := strings.NewReplacer("normal", "400", "bold", "700").Replace(cmp.Or(given["font-weight"], "normal"))
	style := cmp.Or(given["font-style"], "normal")
	identity := []string{given["font-family"], weight, style, given["font-stretch"], given["unicode-range"]}
	return strings.Join(identity, "|")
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
