package lsp

import (
	"context"
	"encoding/json"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/engine"
	"od-lsp/report"
)

// Each command takes a file's URI.
const (
	// inspectCommand returns what `od-lsp inspect` prints for the file.
	inspectCommand = source + ".inspect"
	// removeMarkCommand rewrites the file on disk without its byte order mark.
	removeMarkCommand = source + ".removeByteOrderMark"
)

var commands = []string{inspectCommand, removeMarkCommand}

func command(title, name string, file *text.File) protocol.Command {
	argument, _ := json.Marshal(uriOf(file.Path)) // a string always encodes
	return protocol.Command{Title: title, Command: name, Arguments: []protocol.LSPAny{argument}}
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	var target uri.URI
	if !slices.Contains(commands, params.Command) || len(params.Arguments) != 1 || json.Unmarshal(params.Arguments[0], &target) != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "the commands are "+english.List(commands, "and")+", and each takes one URI")
	}
	if params.Command == removeMarkCommand {
		return protocol.LSPAny("null"), s.live.RemoveMark(keyOf(target))
	}
	return s.inspect(ctx, keyOf(target))
}

func (s *server) inspect(ctx context.Context, key string) (protocol.LSPAny, error) {
	snapshot, err := s.snapshot(ctx, key)
	if err != nil {
		return nil, err
	}
	inspection, found := engine.InspectAt(snapshot, key, "")
	if !found {
		return json.Marshal("This file is not part of a skill, plugin or design system.\n")
	}
	var printer report.Printer
	printer.Inspect(inspection)
	return json.Marshal(printer.String())
}
