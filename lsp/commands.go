package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/english"
	"od-lsp/core/text"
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
		return protocol.LSPAny("null"), s.removeMark(keyOf(target))
	}
	return s.inspect(ctx, keyOf(target))
}

func (s *server) inspect(ctx context.Context, key string) (protocol.LSPAny, error) {
	snapshot, err := s.snapshot(ctx, key)
	if err != nil {
		return nil, err
	}
	subject, found := report.SubjectAt(snapshot, key)
	if !found {
		return json.Marshal("This file is not part of a skill, plugin or design system.\n")
	}
	printer := report.Printer{From: subject.Project()}
	printer.Inspect(subject, snapshot.Catalog)
	return json.Marshal(printer.String())
}

func (s *server) removeMark(key string) error {
	defer s.scans.request()
	if err := s.workspace.RemoveMark(key); err != nil {
		return fmt.Errorf("left %s as it is: %w", path.Base(key), err)
	}
	return nil
}
