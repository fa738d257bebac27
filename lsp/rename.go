package lsp

import (
	"context"
	"errors"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/engine"
	"od-lsp/ide"
)

// refusal carries a reason to the user. Where the cursor is on nothing of ours there is none, so that
// the editor goes on to its own rename, as of an HTML tag.
func refusal(err error) error {
	if errors.Is(err, ide.ErrNoName) {
		return nil
	}
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), "Cannot rename: "+err.Error()+".")
}

func (s *server) PrepareRename(
	ctx context.Context, params *protocol.PrepareRenameParams,
) (protocol.PrepareRenameResult, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (protocol.PrepareRenameResult, error) {
		ref, err := ide.Renamable(v, s.offset(v.File, params.Position))
		if err != nil {
			return nil, refusal(err)
		}
		return &protocol.PrepareRenamePlaceholder{Range: s.rangeOf(ref.Place), Placeholder: ref.Name}, nil
	})
}

func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (*protocol.WorkspaceEdit, error) {
		change, err := s.live.Rename(v, s.offset(v.File, params.Position), js.Trim(params.NewName))
		if err != nil {
			return nil, refusal(err)
		}
		edit, err := s.workspaceEdit(v.Snapshot, change)
		if err != nil {
			return nil, refusal(err)
		}
		s.ownMoves.Store(&change.Moves)
		for _, warning := range change.Warnings {
			message := &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: warning}
			s.sent(s.client.ShowMessage(ctx, message))
		}
		return edit, nil
	})
}

func (s *server) WillRenameFiles(
	ctx context.Context, params *protocol.RenameFilesParams,
) (*protocol.WorkspaceEdit, error) {
	snapshot, err := s.snapshot(ctx, "")
	if err != nil {
		return nil, err
	}
	edits, left := s.live.FollowFileRenames(snapshot, s.usersMoves(params.Files))
	if left != nil {
		message := "od-lsp could not follow all of this rename: " + strings.ReplaceAll(left.Error(), "\n", ". ") + "."
		s.sent(s.client.ShowMessage(ctx, &protocol.ShowMessageParams{
			Type:    protocol.MessageTypeWarning,
			Message: message,
		}))
	}
	if len(edits) == 0 {
		return nil, nil
	}
	return s.workspaceEdit(snapshot, text.Change{Edits: edits})
}

// usersMoves leaves out the moves of our own rename, which VS Code asks about too: its edits have dealt with them.
func (s *server) usersMoves(files []protocol.FileRename) []text.Move {
	own := s.ownMoves.Swap(nil)
	var moves []text.Move
	for _, file := range files {
		from, fromErr := uri.Parse(file.OldURI)
		to, toErr := uri.Parse(file.NewURI)
		if fromErr != nil || toErr != nil || !from.IsFile() || !to.IsFile() {
			continue
		}
		move := text.Move{From: keyOf(from), To: keyOf(to)}
		if own == nil || !slices.Contains(*own, move) {
			moves = append(moves, move)
		}
	}
	return moves
}

// withFollowers makes a fix of a skill's name or place update what refers to the skill, as a rename does.
func (s *server) withFollowers(v index.View, fix engine.QuickFix) engine.QuickFix {
	if len(fix.Change.Moves) > 0 && s.can.announcesMoves {
		return fix // the client asks what follows as it makes the move
	}
	followed, err := s.live.FollowFix(v, fix.Change)
	if err != nil {
		fix.Title += ", and nothing else: " + err.Error()
		fix.Safe = false
		return fix
	}
	fix.Change = followed
	return fix
}
