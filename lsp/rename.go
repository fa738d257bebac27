package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/pathkey"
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

// Rename looks at the disk first, since a reference in a file that nobody has reported yet would be left behind.
func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	key := s.documentKey(params.TextDocument.URI)
	snapshot, err := s.live.AwaitDisk(ctx, momentOf(ctx), key)
	if errors.Is(err, engine.ErrContentModified) {
		return nil, refusal(err)
	} else if err != nil {
		return nil, err
	}
	v, isAsset := snapshot.View(key)
	if !isAsset {
		return nil, nil
	}
	change, err := s.live.Rename(v, s.offset(v.File, params.Position), js.Trim(params.NewName))
	if err != nil {
		return nil, refusal(err)
	}
	edit, err := s.workspaceEdit(snapshot, change)
	if err != nil {
		return nil, refusal(err)
	}
	s.ownMoves.Store(&change.Moves)
	s.warnAbout(change)
	return edit, nil
}

func (s *server) WillRenameFiles(
	ctx context.Context, params *protocol.RenameFilesParams,
) (*protocol.WorkspaceEdit, error) {
	snapshot, err := s.live.AwaitDisk(ctx, momentOf(ctx), "")
	if err != nil {
		return nil, err
	}
	own := orZero(s.ownMoves.Swap(nil))
	// VS Code asks about the moves of our own rename too, whose edits have dealt with them.
	moves := slices.DeleteFunc(movesOf(params.Files), func(move text.Move) bool { return slices.Contains(own, move) })
	change, left := s.live.FollowFileRenames(snapshot, moves)
	if len(change.Links) > 0 && !s.can.reportsMoves {
		left = errors.Join(left, fmt.Errorf("the link %s will lead nowhere; "+
			`"od-lsp check --fix --unsafe-fixes" may repair it`, change.Links[0].OldPath))
	}
	s.warnUnfollowed(left)
	s.warnAbout(change)
	if len(change.Edits)+len(change.Creates) == 0 {
		return nil, nil
	}
	return s.workspaceEdit(snapshot, text.Change{Edits: change.Edits, Creates: change.Creates})
}

// DidRenameFiles remakes the symbolic links that a move has broken, be it a rename's, the user's or an undo's.
func (s *server) DidRenameFiles(_ context.Context, params *protocol.RenameFilesParams) error {
	moves := movesOf(params.Files)
	s.tasks.Go(func() {
		s.relinking.Lock()
		defer s.relinking.Unlock()
		s.guarded("remaking links", func() { s.warnUnfollowed(s.live.FollowMovesWithLinks(moves)) })
	})
	return nil
}

func movesOf(files []protocol.FileRename) []text.Move {
	var moves []text.Move
	for _, file := range files {
		from, fromErr := uri.Parse(file.OldURI)
		to, toErr := uri.Parse(file.NewURI)
		if fromErr == nil && toErr == nil && from.IsFile() && to.IsFile() {
			moves = append(moves, text.Move{From: keyOf(from), To: keyOf(to)})
		}
	}
	return moves
}

func (s *server) warnUnfollowed(left error) {
	if left != nil {
		reasons := strings.ReplaceAll(left.Error(), "\n", ". ")
		s.show(protocol.MessageTypeWarning, "od-lsp could not follow all of this rename: "+reasons+".")
	}
}

// warnAbout tells the user what a rename does not take care of.
func (s *server) warnAbout(change text.Change) {
	for _, warning := range change.Warnings {
		s.show(protocol.MessageTypeWarning, warning)
	}
	if len(change.Left) == 0 {
		return
	}
	var lines []string
	for _, place := range change.Left {
		name := pathkey.Shown(cmp.Or(s.live.Folders()...), place.File.Path)
		lines = append(lines, fmt.Sprintf("%s:%d", name, place.File.LineNumber(place.Span.Start)+1))
	}
	s.show(protocol.MessageTypeInfo, fmt.Sprintf("The word %s stays where it may mean something else: %s.",
		english.Quote(change.Left[0].Text()), english.Some(slices.Compact(lines), 5)))
}

func (s *server) show(level protocol.MessageType, message string) {
	s.sent(s.client.ShowMessage(s.life, &protocol.ShowMessageParams{Type: level, Message: message}))
}
