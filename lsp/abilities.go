package lsp

import (
	"encoding/json"
	"slices"

	"go.lsp.dev/protocol"

	"od-lsp/core/text"
)

// abilities is what the client supports, of the things that change our answers. The zero value suits any client.
type abilities struct {
	encoding text.Encoding
	progress bool

	pull, watch                    bool
	refreshLens, refreshHints      bool
	applyEdit                      bool
	versionedEdits, create, rename bool
	announcesMoves, reportsMoves   bool

	relatedPlaces                   bool
	actionLiterals, preferredAction bool
	markdownHover                   bool
	outlineTree                     bool
	prepareRename                   bool

	snippets, markdownItems, labelDetails, textAsIs bool
	resolvesDocumentation, sharesRange              bool
	itemKinds                                       []protocol.CompletionItemKind

	clientOptions
}

// clientOptions are the initializationOptions, for what the protocol has no capability.
type clientOptions struct {
	// SuggestCommand is the client's own command that opens the list of suggestions.
	SuggestCommand string `json:"suggestCommand"`
	// EditCommand is the client's own command that applies and saves an edit which reaches beyond the current file.
	EditCommand string `json:"editCommand"`
	// RecaseInTwoSteps says that the client skips a rename to other capitals, where the disk ignores case.
	RecaseInTwoSteps bool `json:"recaseInTwoSteps"`
}

// orZero reads an optional part of the announcement, of which nearly every level is optional.
func orZero[T any](part *T) T {
	if part == nil {
		var zero T
		return zero
	}
	return *part
}

func readAbilities(params *protocol.InitializeParams) abilities {
	announced := params.Capabilities
	workspace, document := orZero(announced.Workspace), orZero(announced.TextDocument)

	var can abilities
	if slices.Contains(orZero(announced.General).PositionEncodings, protocol.PositionEncodingKindUTF8) {
		can.encoding = text.UTF8
	}
	can.progress = orZero(orZero(announced.Window).WorkDoneProgress)
	// A client that cannot be told to pull again would miss changes in other files, so it gets pushes.
	can.pull = document.Diagnostic != nil && orZero(orZero(workspace.Diagnostics).RefreshSupport)
	can.readWorkspace(workspace)
	can.readDocument(document)
	can.readCompletion(orZero(document.Completion))
	if json.Unmarshal(params.InitializationOptions, &can.clientOptions) != nil {
		can.clientOptions = clientOptions{} // there are none, or they are meant for another server
	}
	return can
}

func (can *abilities) readWorkspace(workspace protocol.WorkspaceClientCapabilities) {
	can.watch = orZero(orZero(workspace.DidChangeWatchedFiles).DynamicRegistration)
	can.refreshLens = orZero(orZero(workspace.CodeLens).RefreshSupport)
	can.refreshHints = orZero(orZero(workspace.InlayHint).RefreshSupport)
	can.applyEdit = orZero(workspace.ApplyEdit)
	can.announcesMoves = orZero(orZero(workspace.FileOperations).WillRename)
	can.reportsMoves = orZero(orZero(workspace.FileOperations).DidRename)

	edits := orZero(workspace.WorkspaceEdit)
	can.versionedEdits = orZero(edits.DocumentChanges)
	can.create = slices.Contains(edits.ResourceOperations, protocol.ResourceOperationKindCreate)
	can.rename = slices.Contains(edits.ResourceOperations, protocol.ResourceOperationKindRename)
}

func (can *abilities) readDocument(document protocol.TextDocumentClientCapabilities) {
	can.relatedPlaces = orZero(orZero(document.PublishDiagnostics).RelatedInformation)
	can.markdownHover = slices.Contains(orZero(document.Hover).ContentFormat, protocol.MarkupKindMarkdown)
	can.outlineTree = orZero(orZero(document.DocumentSymbol).HierarchicalDocumentSymbolSupport)
	can.prepareRename = orZero(orZero(document.Rename).PrepareSupport)

	actions := orZero(document.CodeAction)
	can.actionLiterals = actions.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
	can.preferredAction = orZero(actions.IsPreferredSupport)
}

func (can *abilities) readCompletion(completion protocol.CompletionClientCapabilities) {
	item := orZero(completion.CompletionItem)
	can.snippets = orZero(item.SnippetSupport)
	can.markdownItems = slices.Contains(item.DocumentationFormat, protocol.MarkupKindMarkdown)
	can.labelDetails = orZero(item.LabelDetailsSupport)
	can.textAsIs = slices.Contains(item.InsertTextModeSupport.ValueSet, protocol.InsertTextModeAsIs)
	can.resolvesDocumentation = slices.Contains(item.ResolveSupport.Properties, "documentation")
	can.sharesRange = slices.Contains(orZero(completion.CompletionList).ItemDefaults, "editRange")
	can.itemKinds = orZero(completion.CompletionItemKind).ValueSet
}
