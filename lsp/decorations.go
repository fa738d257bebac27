package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"od-lsp/core/css"
	"od-lsp/core/index"
	"od-lsp/ide"
)

func (s *server) CodeLens(ctx context.Context, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.CodeLens, error) {
		return each(ide.Lenses(v), func(lens ide.Note) protocol.CodeLens {
			at := s.position(v.File, lens.Offset)
			return protocol.CodeLens{Range: protocol.Range{Start: at, End: at}, Command: command(lens.Text, inspectCommand, v.File)}
		}), nil
	})
}

func (s *server) InlayHint(ctx context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.InlayHint, error) {
		visible := s.span(v.File, params.Range)
		return each(slices.DeleteFunc(ide.Hints(v), func(hint ide.Note) bool { return !visible.Touches(hint.Offset) }), func(hint ide.Note) protocol.InlayHint {
			return protocol.InlayHint{Position: s.position(v.File, hint.Offset), Label: protocol.String(hint.Text), PaddingLeft: new(true), PaddingRight: new(true)}
		}), nil
	})
}

func (s *server) DocumentColor(ctx context.Context, params *protocol.DocumentColorParams) ([]protocol.ColorInformation, error) {
	colors, err := answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.ColorInformation, error) {
		return each(ide.Swatches(v), func(swatch ide.Swatch) protocol.ColorInformation {
			c := swatch.Color
			return protocol.ColorInformation{Range: s.rangeOf(v.File.Place(swatch.Span)), Color: protocol.Color{Red: c.R, Green: c.G, Blue: c.B, Alpha: c.A}}
		}), nil
	})
	return append([]protocol.ColorInformation{}, colors...), err // this answer may not be null
}

func (s *server) ColorPresentation(ctx context.Context, params *protocol.ColorPresentationParams) ([]protocol.ColorPresentation, error) {
	spellings, err := answer(ctx, s, params.TextDocument, func(v index.View) ([]string, error) {
		c := params.Color
		return ide.Spellings(v, s.span(v.File, params.Range), css.Color{R: c.Red, G: c.Green, B: c.Blue, A: c.Alpha}), nil
	})
	return each(spellings, func(spelling string) protocol.ColorPresentation {
		return protocol.ColorPresentation{Label: spelling, TextEdit: protocol.TextEdit{Range: params.Range, NewText: spelling}}
	}), err
}

func (s *server) SemanticTokensFull(ctx context.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (*protocol.SemanticTokens, error) {
		tokens := &protocol.SemanticTokens{Data: []uint32{}}
		var last protocol.Position
		for _, token := range ide.Semantics(v) {
			r := s.rangeOf(v.File.Place(token.Span))
			if r.Start.Line != last.Line {
				last.Character = 0
			}
			tokens.Data = append(tokens.Data, r.Start.Line-last.Line, r.Start.Character-last.Character, r.End.Character-r.Start.Character, uint32(token.Type), 0)
			last = r.Start
		}
		return tokens, nil
	})
}
