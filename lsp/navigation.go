package lsp

import (
	"context"
	"fmt"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/ide"
)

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
		uses := slices.DeleteFunc(ide.References(v, s.offset(v.File, params.Position)), func(use ide.Use) bool { return use.Declares && !params.Context.IncludeDeclaration })
		return each(uses, func(use ide.Use) protocol.Location { return s.location(use.Place) }), nil
	})
}

func (s *server) DocumentHighlight(ctx context.Context, params *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.DocumentHighlight, error) {
		return each(ide.Highlights(v, s.offset(v.File, params.Position)), func(use ide.Use) protocol.DocumentHighlight {
			if use.Declares {
				return protocol.DocumentHighlight{Range: s.rangeOf(use.Place), Kind: protocol.DocumentHighlightKindWrite}
			}
			return protocol.DocumentHighlight{Range: s.rangeOf(use.Place), Kind: protocol.DocumentHighlightKindRead}
		}), nil
	})
}

func (s *server) DocumentLink(ctx context.Context, params *protocol.DocumentLinkParams) ([]protocol.DocumentLink, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.DocumentLink, error) {
		return each(ide.Links(v), func(link ide.Link) protocol.DocumentLink {
			target := uriOf(link.Target.File.Path)
			if line := link.Target.File.LineNumber(link.Target.Span.Start); line > 1 {
				target += uri.URI(fmt.Sprintf("#L%d", line+1))
			}
			return protocol.DocumentLink{Range: s.rangeOf(v.File.Place(link.Span)), Target: &target}
		}), nil
	})
}

// refusal carries a reason to the user.
func refusal(err error) error {
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), "Cannot rename: "+err.Error()+".")
}

func (s *server) PrepareRename(ctx context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (protocol.PrepareRenameResult, error) {
		ref, err := ide.Renamable(v, s.offset(v.File, params.Position))
		if err != nil {
			return nil, refusal(err)
		}
		return &protocol.PrepareRenamePlaceholder{Range: s.rangeOf(ref.Place), Placeholder: ref.Name}, nil
	})
}

func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (edit *protocol.WorkspaceEdit, err error) {
		change, err := ide.Rename(v, s.offset(v.File, params.Position), js.Trim(params.NewName))
		if err == nil {
			edit, err = s.workspaceEdit(v.Snapshot, change)
		}
		if err != nil {
			return nil, refusal(err)
		}
		s.ownMoves.Store(&change.Moves)
		return edit, nil
	})
}

func (s *server) WillRenameFiles(ctx context.Context, params *protocol.RenameFilesParams) (*protocol.WorkspaceEdit, error) {
	snapshot, err := s.snapshot(ctx, "")
	if err != nil {
		return nil, err
	}
	var moves []text.Move
	own := s.ownMoves.Swap(nil)
	for _, file := range params.Files {
		from, fromErr := uri.Parse(file.OldURI)
		to, toErr := uri.Parse(file.NewURI)
		// VS Code also asks about the moves in our own rename, whose edits have dealt with them.
		if move := (text.Move{From: keyOf(from), To: keyOf(to)}); fromErr == nil && toErr == nil && (own == nil || !slices.Contains(*own, move)) {
			moves = append(moves, move)
		}
	}
	edits := ide.FollowFileRenames(snapshot, moves)
	if len(edits) == 0 {
		return nil, nil
	}
	return s.workspaceEdit(snapshot, text.Change{Edits: edits})
}

func symbolKind(symbol ide.Symbol) protocol.SymbolKind {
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

func (s *server) symbolTree(symbol ide.Symbol) protocol.DocumentSymbol {
	return protocol.DocumentSymbol{Name: symbol.Name, Detail: &symbol.Detail, Kind: symbolKind(symbol), Range: s.rangeOf(symbol.File.Place(symbol.Whole)),
		SelectionRange: s.rangeOf(symbol.Place), Children: each(symbol.Children, s.symbolTree)}
}

func (s *server) symbolList(symbols []ide.Symbol, container func(ide.Symbol) string) protocol.SymbolInformationSlice {
	list := protocol.SymbolInformationSlice{}
	for _, symbol := range symbols {
		list = append(list, protocol.SymbolInformation{Location: s.location(symbol.File.Place(symbol.Whole)),
			BaseSymbolInformation: protocol.BaseSymbolInformation{Name: symbol.Name, Kind: symbolKind(symbol), ContainerName: new(container(symbol))}})
		list = append(list, s.symbolList(symbol.Children, func(ide.Symbol) string { return symbol.Name })...)
	}
	return list
}

func (s *server) DocumentSymbol(ctx context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (protocol.DocumentSymbolResult, error) {
		if s.can.outlineTree {
			return protocol.DocumentSymbolSlice(each(ide.Outline(v), s.symbolTree)), nil
		}
		return s.symbolList(ide.Outline(v), func(ide.Symbol) string { return "" }), nil
	})
}

func (s *server) Symbols(ctx context.Context, params *protocol.WorkspaceSymbolParams) (protocol.WorkspaceSymbolResult, error) {
	snapshot, err := s.snapshot(ctx, "")
	if err != nil {
		return nil, err
	}
	return s.symbolList(ide.Search(snapshot, params.Query), func(symbol ide.Symbol) string { return symbol.Detail }), nil
}
