package design

import (
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// placeholderNote marks a value that only the brand can choose.
const placeholderNote = " /* TODO: choose this brand's own value */"

// WriteTokens writes a whole :root block. With notes, it marks the values that are placeholders.
func WriteTokens(bindings []Binding, notes bool) string {
	var out strings.Builder
	out.WriteString(":root {\n")
	for _, binding := range bindings {
		out.WriteString("  " + binding.Name + ": " + binding.Value + ";")
		if notes && binding.Confidence == Low {
			out.WriteString(placeholderNote)
		}
		out.WriteString("\n")
	}
	return out.String() + "}\n"
}

// InsertTokens adds tokens in schema order, to the fixture too if it is in step.
func (p *Package) InsertTokens(tokens []vocab.Token) []text.Edit {
	edits := insertTokens(p.Tokens.Sheet, p.Tokens.Main(), tokens)
	if f := p.Fixture; f != nil && f.Block.Found && p.Tokens.Block.Found && len(p.Drifts()) == 0 {
		if i := slices.IndexFunc(f.Roots, func(rule *css.Rule) bool { return rule.Body.Start == f.Block.Body.Start }); i >= 0 {
			edits = append(edits, insertTokens(f.Sheet, f.Roots[i], tokens)...)
		}
	}
	return edits
}

func insertTokens(sheet *css.Sheet, rule *css.Rule, tokens []vocab.Token) []text.Edit {
	file := sheet.File
	declared := map[string]*css.Variable{}
	for _, v := range sheet.Variables {
		if v.Rule == rule {
			declared[v.Name] = v
		}
	}
	// Each token goes after the nearest one before it in the schema, or else at the top of the block.
	additions := map[*css.Variable][]string{}
	var anchors []*css.Variable
	var anchor *css.Variable
	for _, token := range vocab.Tokens {
		if declared[token.Name] != nil && rule != nil {
			anchor = declared[token.Name]
		} else if slices.Contains(tokens, token) {
			line := token.Name + ": " + token.Default + ";"
			if token.Layer.OwnValue {
				line += placeholderNote
			}
			if additions[anchor] = append(additions[anchor], line); len(additions[anchor]) == 1 {
				anchors = append(anchors, anchor)
			}
		}
	}
	if rule == nil {
		return []text.Edit{file.Insert(len(file.Text), "\n:root {\n  "+strings.Join(additions[nil], "\n  ")+"\n}\n")}
	}
	var edits []text.Edit
	for _, anchor := range anchors {
		at, indent := rule.Body.Start, file.Indent(rule.Head.Start)+"  "
		if anchor != nil {
			if at, indent = anchor.Span.End, file.Indent(anchor.Span.Start); file.Text[at-1] != ';' {
				edits = append(edits, file.Insert(at, ";"))
			}
		}
		// A comment at the end of the line stays with its declaration.
		if end := file.LineAt(at).End; js.Trim(css.StripComments(file.Text[at:end])) == "" {
			at = end
		}
		edits = append(edits, file.Insert(at, "\n"+indent+strings.Join(additions[anchor], "\n"+indent)))
	}
	return edits
}

// RemovePiece deletes one declaration of the fixture's token block, with its line if that holds nothing else.
func (f *Fixture) RemovePiece(piece Declaration) text.Edit {
	span := piece.Span
	if strings.HasPrefix(f.File.Text[span.End:], ";") {
		span.End++
	}
	if lines := f.File.WholeLines(span); text.TrimSpan(f.File.Text, lines) == span {
		span = lines
	}
	return f.File.Delete(span)
}

// NeededPieces names the variables that the fixture uses and only its copy of the tokens declares.
func (p *Package) NeededPieces() map[string]bool {
	copied, needed := p.Fixture.Block.Tokens(), map[string]bool{}
	for _, use := range p.Fixture.Uses {
		if copied[use.Name].Name != "" && p.Tokens.Find(use.Name) == nil && p.Fixture.Local(use.Name) == nil {
			needed[use.Name] = true
		}
	}
	return needed
}

// MovePieceOut gives a declaration of the fixture's token block a rule of its own, which the guards do not read.
func (f *Fixture) MovePieceOut(piece Declaration) []text.Edit {
	rule := "\n" + f.File.Indent(f.Block.Head.Start) + "html { " + piece.Name + ": " + piece.Value + "; }"
	return []text.Edit{f.RemovePiece(piece), f.File.Insert(f.Block.Body.End+1, rule)}
}

// AddLackingPieces puts each declaration that only tokens.css has into the fixture, before the one that follows it there.
func (p *Package) AddLackingPieces() []text.Edit {
	f, present := p.Fixture, map[string]Declaration{}
	for _, piece := range f.Block.Pieces {
		present[piece.Name] = piece
	}
	var edits []text.Edit
	var pending []string
	var last Declaration
	for _, piece := range p.Tokens.Block.Pieces {
		next, found := present[piece.Name]
		if !found {
			pending = append(pending, piece.Name+": "+piece.Value)
			continue
		}
		if last = next; len(pending) > 0 {
			gap := ";\n" + f.File.Indent(next.Span.Start)
			edits, pending = append(edits, f.File.Insert(next.Span.Start, strings.Join(pending, gap)+gap)), nil
		}
	}
	if len(pending) > 0 && last.Name != "" {
		gap := ";\n" + f.File.Indent(last.Span.Start)
		edits = append(edits, f.File.Insert(last.Span.End, gap+strings.Join(pending, gap)))
	}
	return edits
}

// CopyRoot makes the fixture's token block a copy of the one in tokens.css, without its comments.
func (p *Package) CopyRoot() text.Edit {
	f := p.Fixture
	body := func(indent string) string {
		var out strings.Builder
		for _, piece := range p.Tokens.Block.Pieces {
			out.WriteString("\n" + indent + "  " + strings.TrimPrefix(piece.Name+": ", ": ") + piece.Value + ";")
		}
		return out.String() + "\n" + indent
	}
	switch {
	case f.Block.Found:
		return f.File.Replace(f.Block.Body, body(f.File.Indent(f.Block.Head.Start))).Smallest()
	case len(f.Page.Styles) > 0 && !strings.Contains(f.File.Slice(f.Page.Styles[0]), "@import"):
		return f.File.Insert(f.Page.Styles[0].Start, "\n:root {"+body("")+"}")
	case len(f.Page.Styles) > 0: // an @import must stay first
		return f.File.Insert(f.Page.Styles[0].End, ":root {"+body("")+"}\n")
	}
	at := strings.Index(lowerASCII(f.File.Text), "</head>")
	if at < 0 {
		at = len(f.File.Text)
	}
	return f.File.Insert(at, "<style>\n:root {"+body("")+"}\n</style>\n")
}
