package lsp

import (
	"go.lsp.dev/protocol"

	"od-lsp/core/text"
	"od-lsp/ide"
)

const yes = protocol.Boolean(true)

// capabilities are what the server can do, in the terms that this client knows.
func (s *server) capabilities() protocol.ServerCapabilities {
	capabilities := protocol.ServerCapabilities{
		PositionEncoding: protocol.PositionEncodingKindUTF16,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes,
		},
		CompletionProvider:        &protocol.CompletionOptions{TriggerCharacters: triggerCharacters},
		HoverProvider:             yes,
		DefinitionProvider:        yes,
		ReferencesProvider:        yes,
		DocumentHighlightProvider: yes,
		DocumentSymbolProvider:    yes,
		WorkspaceSymbolProvider:   yes,
		ColorProvider:             yes,
		InlayHintProvider:         yes,
		RenameProvider:            yes,
		CodeActionProvider:        yes,
		CodeLensProvider:          &protocol.CodeLensOptions{ResolveProvider: new(false)},
		DocumentLinkProvider:      &protocol.DocumentLinkOptions{ResolveProvider: new(false)},
		ExecuteCommandProvider:    protocol.ExecuteCommandOptions{Commands: commands},
		SemanticTokensProvider: &protocol.SemanticTokensOptions{
			Legend: protocol.SemanticTokensLegend{TokenTypes: ide.SemanticTypes, TokenModifiers: []string{}},
			Full:   yes,
		},
		Workspace: workspaceCapabilities(),
	}
	if s.can.encoding == text.UTF8 {
		capabilities.PositionEncoding = protocol.PositionEncodingKindUTF8
	}
	if s.can.actionLiterals {
		kinds := []protocol.CodeActionKind{
			protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactorExtract, fixAllKind, syncKind,
		}
		capabilities.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: kinds}
	}
	if s.can.resolvesDocumentation {
		capabilities.CompletionProvider.ResolveProvider = new(true)
	}
	if s.can.prepareRename {
		capabilities.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if s.can.pull {
		capabilities.DiagnosticProvider = &protocol.DiagnosticOptions{
			Identifier: new(source), InterFileDependencies: true,
		}
	}
	return capabilities
}

func workspaceCapabilities() *protocol.WorkspaceOptions {
	anyFile := protocol.FileOperationFilter{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*"}}
	anyMove := protocol.FileOperationRegistrationOptions{Filters: []protocol.FileOperationFilter{anyFile}}
	return &protocol.WorkspaceOptions{
		WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
		FileOperations:   &protocol.FileOperationOptions{WillRename: anyMove, DidRename: anyMove},
	}
}
