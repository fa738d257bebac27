package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/ide"
)

func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (*protocol.Hover, error) {
		markdown, span := ide.Hover(v, s.offset(v.File, params.Position))
		if markdown == "" {
			return nil, nil
		}
		about := s.rangeOf(v.File.Place(span))
		return &protocol.Hover{Contents: markup(markdown, s.can.markdownHover), Range: &about}, nil
	})
}

func (s *server) Definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (protocol.DefinitionResult, error) {
		if target, found := ide.Definition(v, s.offset(v.File, params.Position)); found {
			return protocol.LocationSlice{s.location(target)}, nil
		}
		return nil, nil
	})
}

func (s *server) References(ctx context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.Location, error) {
		locations := []protocol.Location{}
		for _, use := range ide.References(v, s.offset(v.File, params.Position)) {
			if !use.Declares || params.Context.IncludeDeclaration {
				locations = append(locations, s.location(use.Place))
			}
		}
		return locations, nil
	})
}

func (s *server) DocumentHighlight(
	ctx context.Context, params *protocol.DocumentHighlightParams,
) ([]protocol.DocumentHighlight, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.DocumentHighlight, error) {
		return each(ide.Highlights(v, s.offset(v.File, params.Position)), s.highlight), nil
	})
}

func (s *server) highlight(use ide.Use) protocol.DocumentHighlight {
	kind := protocol.DocumentHighlightKindRead
	if use.Declares {
		kind = protocol.DocumentHighlightKindWrite
	}
	return protocol.DocumentHighlight{Range: s.rangeOf(use.Place), Kind: kind}
}

func (s *server) DocumentLink(
	ctx context.Context, params *protocol.DocumentLinkParams,
) ([]protocol.DocumentLink, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.DocumentLink, error) {
		return each(ide.Links(v), func(link ide.Link) protocol.DocumentLink {
			return protocol.DocumentLink{Range: s.rangeOf(v.File.Place(link.Span)), Target: new(linkTo(link.Target))}
		}), nil
	})
}

// linkTo names the line too, unless it is at the top of its file.
func linkTo(place text.Place) uri.URI {
	target := uriOf(place.File.Path)
	if line := place.File.LineNumber(place.Span.Start); line > 1 {
		target += uri.URI(fmt.Sprintf("#L%d", line+1))
	}
	return target
}
