package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/ide"
)

func (s *server) DocumentSymbol(
	ctx context.Context, params *protocol.DocumentSymbolParams,
) (protocol.DocumentSymbolResult, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (protocol.DocumentSymbolResult, error) {
		if s.can.outlineTree {
			return protocol.DocumentSymbolSlice(each(ide.Outline(v), s.symbolTree)), nil
		}
		return s.flatOutline(ide.Outline(v), ""), nil
	})
}

func (s *server) Symbols(
	ctx context.Context, params *protocol.WorkspaceSymbolParams,
) (protocol.WorkspaceSymbolResult, error) {
	snapshot, err := s.snapshot(ctx, "")
	if err != nil {
		return nil, err
	}
	list := protocol.SymbolInformationSlice{}
	for _, asset := range ide.Search(snapshot, params.Query) {
		list = append(list, s.symbolInformation(asset, asset.Detail))
	}
	return list, nil
}

func (s *server) symbolTree(symbol ide.Symbol) protocol.DocumentSymbol {
	return protocol.DocumentSymbol{
		Name:           symbol.Name,
		Detail:         &symbol.Detail,
		Kind:           symbolKind(symbol),
		Range:          s.rangeOf(symbol.File.Place(symbol.Whole)),
		SelectionRange: s.rangeOf(symbol.Place),
		Children:       each(symbol.Children, s.symbolTree),
	}
}

func (s *server) flatOutline(symbols []ide.Symbol, container string) protocol.SymbolInformationSlice {
	list := protocol.SymbolInformationSlice{}
	for _, symbol := range symbols {
		list = append(list, s.symbolInformation(symbol, container))
		list = append(list, s.flatOutline(symbol.Children, symbol.Name)...)
	}
	return list
}

func (s *server) symbolInformation(symbol ide.Symbol, container string) protocol.SymbolInformation {
	converted := protocol.SymbolInformation{Location: s.location(symbol.File.Place(symbol.Whole))}
	converted.Name, converted.Kind, converted.ContainerName = symbol.Name, symbolKind(symbol), &container
	return converted
}

// symbolKind keeps to the kinds that every client knows.
func symbolKind(symbol ide.Symbol) protocol.SymbolKind {
	if symbol.IsHeading {
		return protocol.SymbolKindString // as editors show the headings of any Markdown file
	}
	switch symbol.Kind {
	case vocab.SkillRef, vocab.PluginRef, vocab.DesignRef:
		return protocol.SymbolKindPackage
	case vocab.CraftRef:
		return protocol.SymbolKindFile
	case vocab.StageRef:
		return protocol.SymbolKindFunction
	case vocab.InputRef, vocab.TokenRef:
		return protocol.SymbolKindVariable
	default:
		return protocol.SymbolKindProperty
	}
}
