package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/ide"
)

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
