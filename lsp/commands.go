package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/english"
	"od-lsp/core/text"
)

// Each command takes one argument, which unless said otherwise is a file's URI.
const (
	// inspectCommand returns what `od-lsp inspect` prints for the file.
	inspectCommand = source + ".inspect"
	// previewCommand returns the page of the design system that the file belongs to.
	previewCommand = source + ".preview"
	// removeMarkCommand rewrites the file on disk without its byte order mark.
	removeMarkCommand = source + ".removeByteOrderMark"
	// assetsCommand takes a folder's URI, and returns each host's assets with their state.
	assetsCommand = source + ".assets"
	// switchCommand takes switchParams, and switches a skill off or on in a host's settings.
	switchCommand = source + ".switchSkill"
	// applyCommand takes a workspace edit, and has the client apply it.
	applyCommand = source + ".applyEdit"
)

var commands = []string{
	inspectCommand, promptCommand, previewCommand, removeMarkCommand, applyCommand, assetsCommand, switchCommand,
}

var noResult = protocol.LSPAny("null")

func command(title, name string, file *text.File) protocol.Command {
	argument, _ := json.Marshal(uriOf(file.Path)) // a string always encodes
	return protocol.Command{Title: title, Command: name, Arguments: []protocol.LSPAny{argument}}
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	if !slices.Contains(commands, params.Command) || len(params.Arguments) != 1 {
		return nil, invalid("the commands are " + english.List(commands, "and") + ", and each takes one argument")
	}
	argument := params.Arguments[0]
	if params.Command == applyCommand {
		return noResult, s.apply(ctx, argument)
	}
	if params.Command == switchCommand {
		return s.switchSkill(argument)
	}
	var target uri.URI
	if err := json.Unmarshal(argument, &target); err != nil {
		return nil, invalid(params.Command + " takes a file's URI")
	}
	if params.Command == removeMarkCommand {
		return noResult, s.live.RemoveMark(s.documentKey(target))
	}
	if params.Command == assetsCommand {
		return s.assets(target)
	}
	if params.Command == previewCommand {
		return s.preview(ctx, target)
	}
	if params.Command == promptCommand {
		return s.prompt(ctx, target)
	}
	return s.inspect(ctx, target)
}

func invalid(message string) error { return jsonrpc2.NewError(jsonrpc2.InvalidParams, message) }

func (s *server) apply(ctx context.Context, argument protocol.LSPAny) error {
	var params protocol.ApplyWorkspaceEditParams
	if err := protocol.Unmarshal(argument, &params.Edit); err != nil {
		return invalid(applyCommand + " takes a workspace edit")
	}
	result, err := s.client.ApplyEdit(ctx, &params)
	if err == nil && !orZero(result).Applied {
		return errors.New("the editor did not apply the edit")
	}
	return err
}
