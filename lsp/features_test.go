package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	glsp "github.com/tliron/glsp/protocol_3_16"
)

// reader asks about the demo through another library's types, which also checks what we put on the wire.
type reader struct {
	*client
	files map[string]string
}

func newReader(t *testing.T) reader {
	files := demo(t)
	c := spawn(t, files)
	c.initialize(`{}`, ".")
	return reader{c, files}
}

func (r reader) document(name string) glsp.TextDocumentIdentifier {
	return glsp.TextDocumentIdentifier{URI: r.uri(name)}
}

func (r reader) whole(name string) object { return object{"textDocument": r.document(name)} }

func (r reader) cursor(name string, line, character uint32) glsp.TextDocumentPositionParams {
	at := glsp.Position{Line: line, Character: character}
	return glsp.TextDocumentPositionParams{TextDocument: r.document(name), Position: at}
}

func (r reader) name(location string) string { return strings.TrimPrefix(location, r.uri(".")+"/") }

// marked gives the line, from 1, and the text of a range within one line. The demo is ASCII.
func (r reader) marked(name string, at glsp.Range) string {
	line := strings.Split(r.files[name], "\n")[at.Start.Line]
	return fmt.Sprintf("%d %s", at.Start.Line+1, line[at.Start.Character:at.End.Character])
}

func (r reader) places(locations []glsp.Location) []string {
	return each(locations, func(at glsp.Location) string {
		return r.name(at.URI) + ":" + r.marked(r.name(at.URI), at.Range)
	})
}

func (r reader) want(got []string, want ...string) {
	r.t.Helper()
	if !slices.Equal(got, want) {
		r.t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestDefinition(t *testing.T) {
	r := newReader(t)
	found := decode[[]glsp.Location](t, r.result("textDocument/definition", r.cursor(pluginFile, 11, 28)))
	r.want(r.places(found), skillFile+":2 tide-table")
}

func TestReferences(t *testing.T) {
	r := newReader(t)
	params := glsp.ReferenceParams{TextDocumentPositionParams: r.cursor(skillFile, 1, 8)}
	uses := decode[[]glsp.Location](t, r.result("textDocument/references", params))
	r.want(r.places(uses), pluginFile+":12 tide-table")

	params.Context.IncludeDeclaration = true
	all := r.places(decode[[]glsp.Location](t, r.result("textDocument/references", params)))
	slices.Sort(all)
	r.want(all, pluginFile+":12 tide-table", skillFile+":2 tide-table")
}

func TestHighlights(t *testing.T) {
	r := newReader(t)
	reply := r.result("textDocument/documentHighlight", r.cursor(tokensFile, 2, 4))
	kinds := map[glsp.DocumentHighlightKind]string{
		glsp.DocumentHighlightKindRead: "read", glsp.DocumentHighlightKindWrite: "write",
	}
	got := each(decode[[]glsp.DocumentHighlight](t, reply), func(h glsp.DocumentHighlight) string {
		return kinds[*h.Kind] + " " + r.marked(tokensFile, h.Range)
	})
	slices.Sort(got)
	r.want(got, "read 4 --surface", "write 3 --surface")
}

func TestLinks(t *testing.T) {
	r := newReader(t)
	links := decode[[]glsp.DocumentLink](t, r.result("textDocument/documentLink", r.whole(pluginFile)))
	got := each(links, func(link glsp.DocumentLink) string {
		return r.marked(pluginFile, link.Range) + " " + r.name(*link.Target)
	})
	r.want(got,
		"12 tide-table "+skillFile,
		"13 harbor design-systems/harbor/DESIGN.md",
		"14 typography craft/typography.md",
		"9 island "+pluginFile+"#L10",
	)
}

func TestLenses(t *testing.T) {
	r := newReader(t)
	lenses := decode[[]glsp.CodeLens](t, r.result("textDocument/codeLens", r.whole(tokensFile)))
	i := slices.IndexFunc(lenses, func(lens glsp.CodeLens) bool { return lens.Command.Command == inspectCommand })
	if i < 0 {
		t.Fatalf("no lens inspects: %+v", lenses)
	}
	lens := lenses[i]
	if lens.Range.Start.Line != 0 || !strings.Contains(lens.Command.Title, "56 of 56") {
		t.Errorf("got %+v at %+v", lens.Command, lens.Range)
	}
	click := object{"command": lens.Command.Command, "arguments": lens.Command.Arguments}
	r.expect(r.result("workspace/executeCommand", click), "design system harbor")
}

func TestColorsAndTheirSpellings(t *testing.T) {
	r := newReader(t)
	first := decode[[]glsp.ColorInformation](t, r.result("textDocument/documentColor", r.whole(tokensFile)))[0]
	color := first.Color
	channels := fmt.Sprintf("%.0f %.0f %.0f %g", color.Red*255, color.Green*255, color.Blue*255, color.Alpha)
	r.want([]string{r.marked(tokensFile, first.Range), channels}, "2 #f7fafc", "247 250 252 1")

	picked := glsp.ColorPresentationParams{
		TextDocument: r.document(tokensFile),
		Range:        first.Range,
		Color:        glsp.Color{Red: 1, Alpha: 1},
	}
	edit := decode[[]glsp.ColorPresentation](t, r.result("textDocument/colorPresentation", picked))[0].TextEdit
	r.want([]string{r.marked(tokensFile, edit.Range), edit.NewText}, "2 #f7fafc", "#ff0000")
}

func TestAFlatOutline(t *testing.T) {
	r := newReader(t)
	symbols := decode[[]glsp.SymbolInformation](t, r.result("textDocument/documentSymbol", r.whole(tokensFile)))
	i := slices.IndexFunc(symbols, func(symbol glsp.SymbolInformation) bool { return symbol.Name == "--accent" })
	if i < 0 || symbols[i].Kind != glsp.SymbolKindVariable {
		t.Fatalf("got %+v", symbols)
	}
	r.want(r.places([]glsp.Location{symbols[i].Location}), tokensFile+":11 --accent: #0b6477;")
	r.want([]string{*symbols[i].ContainerName}, "A1-identity")
}

func TestWorkspaceSymbols(t *testing.T) {
	r := newReader(t)
	reply := r.result("workspace/symbol", glsp.WorkspaceSymbolParams{Query: "frygd"})
	got := each(decode[[]glsp.SymbolInformation](t, reply), func(symbol glsp.SymbolInformation) string {
		return symbol.Name + " " + r.name(symbol.Location.URI)
	})
	r.want(got, "ferry-guide "+pluginFile)
}
