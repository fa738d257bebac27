package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"od-lsp/core/css"
	"od-lsp/core/index"
	"od-lsp/ide"
)

func (s *server) CodeLens(ctx context.Context, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.CodeLens, error) {
		return each(ide.Lenses(v), func(lens ide.Note) protocol.CodeLens {
			at := s.position(v.File, lens.Offset)
			name := inspectCommand
			if lens.OpensPrompt {
				name = promptCommand
			}
			return protocol.CodeLens{
				Range:   protocol.Range{Start: at, End: at},
				Command: command(lens.Text, name, v.File),
			}
		}), nil
	})
}

func (s *server) InlayHint(ctx context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.InlayHint, error) {
		visible := s.span(v.File, params.Range)
		hints := []protocol.InlayHint{}
		for _, hint := range ide.Hints(v) {
			if visible.Touches(hint.Offset) {
				hints = append(hints, protocol.InlayHint{
					Position:    s.position(v.File, hint.Offset),
					Label:       protocol.String(hint.Text),
					PaddingLeft: new(true), PaddingRight: new(true),
				})
			}
		}
		return hints, nil
	})
}

func (s *server) DocumentColor(
	ctx context.Context, params *protocol.DocumentColorParams,
) ([]protocol.ColorInformation, error) {
	colors, err := answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.ColorInformation, error) {
		return each(ide.Swatches(v), func(swatch ide.Swatch) protocol.ColorInformation {
			c := swatch.Color
			return protocol.ColorInformation{
				Range: s.rangeOf(v.File.Place(swatch.Span)),
				Color: protocol.Color{Red: c.R, Green: c.G, Blue: c.B, Alpha: c.A},
			}
		}), nil
	})
	return append([]protocol.ColorInformation{}, colors...), err // this answer may not be null
}

func (s *server) ColorPresentation(
	ctx context.Context, params *protocol.ColorPresentationParams,
) ([]protocol.ColorPresentation, error) {
	picked := css.Color{R: params.Color.Red, G: params.Color.Green, B: params.Color.Blue, A: params.Color.Alpha}
	spellings, err := answer(ctx, s, params.TextDocument, func(v index.View) ([]string, error) {
		return ide.Spellings(v, s.span(v.File, params.Range), picked), nil
	})
	return each(spellings, func(spelling string) protocol.ColorPresentation {
		edit := protocol.TextEdit{Range: params.Range, NewText: spelling}
		return protocol.ColorPresentation{Label: spelling, TextEdit: edit}
	}), err
}

func (s *server) SemanticTokensFull(
	ctx context.Context, params *protocol.SemanticTokensParams,
) (*protocol.SemanticTokens, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (*protocol.SemanticTokens, error) {
		const noModifiers = 0
		data := []uint32{}
		var previous protocol.Position
		for _, token := range ide.Semantics(v) {
			at := s.rangeOf(v.File.Place(token.Span))
			// Each token's place is given from the one before.
			down, across := at.Start.Line-previous.Line, at.Start.Character
			if down == 0 {
				across -= previous.Character
			}
			data = append(data, down, across, at.End.Character-at.Start.Character, uint32(token.Type), noModifiers)
			previous = at.Start
		}
		return &protocol.SemanticTokens{Data: data}, nil
	})
}
