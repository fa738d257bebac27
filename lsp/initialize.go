package lsp

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"od-lsp/core/text"
	"od-lsp/ide"
)

// abilities is what the client supports, of the things that change our answers.
type abilities struct {
	encoding                       text.Encoding
	pull, watch, progress          bool
	snippets, outlineTree          bool
	markdownHover, markdownItems   bool
	versionedEdits, create, rename bool
	prepareRename                  bool
	refreshLens, refreshHints      bool
}

// capabilities reads the client's announcement by path, since nearly every level of it is optional.
type capabilities map[string]any

func (c capabilities) at(keys ...string) any {
	var value any = map[string]any(c)
	for _, key := range keys {
		parent, _ := value.(map[string]any)
		value = parent[key]
	}
	return value
}

func (c capabilities) offers(keys ...string) bool {
	return c.at(keys...) != nil && c.at(keys...) != false
}

func (c capabilities) lists(word string, keys ...string) bool {
	list, _ := c.at(keys...).([]any)
	return slices.Contains(list, any(word))
}

func readAbilities(announced protocol.ClientCapabilities) (abilities, error) {
	var c capabilities
	encoded, err := protocol.Marshal(announced)
	if err == nil {
		err = json.Unmarshal(encoded, &c)
	}
	can := abilities{
		// A client that cannot be told to pull again would miss changes in other files, so it gets pushes.
		pull:           c.offers("textDocument", "diagnostic") && c.offers("workspace", "diagnostics", "refreshSupport"),
		watch:          c.offers("workspace", "didChangeWatchedFiles", "dynamicRegistration"),
		progress:       c.offers("window", "workDoneProgress"),
		snippets:       c.offers("textDocument", "completion", "completionItem", "snippetSupport"),
		outlineTree:    c.offers("textDocument", "documentSymbol", "hierarchicalDocumentSymbolSupport"),
		markdownHover:  c.lists("markdown", "textDocument", "hover", "contentFormat"),
		markdownItems:  c.lists("markdown", "textDocument", "completion", "completionItem", "documentationFormat"),
		versionedEdits: c.offers("workspace", "workspaceEdit", "documentChanges"),
		create:         c.lists("create", "workspace", "workspaceEdit", "resourceOperations"),
		rename:         c.lists("rename", "workspace", "workspaceEdit", "resourceOperations"),
		prepareRename:  c.offers("textDocument", "rename", "prepareSupport"),
		refreshLens:    c.offers("workspace", "codeLens", "refreshSupport"),
		refreshHints:   c.offers("workspace", "inlayHint", "refreshSupport"),
	}
	if c.lists("utf-8", "general", "positionEncodings") {
		can.encoding = text.UTF8
	}
	return can, err
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	var err error
	if s.can, err = readAbilities(params.Capabilities); err != nil {
		return nil, err
	}
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // older clients send only this
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.live.SetFolders(folderKeys(folders))
	// If we cannot see it now, it is in another container, where its id means nothing to us.
	if params.ProcessID != nil && isAlive(int(*params.ProcessID)) {
		process := int(*params.ProcessID)
		s.tasks.Go(func() { s.outlive(process) })
	}
	s.tasks.Go(s.followDisk)
	s.tasks.Go(s.publisher.run)
	s.phase.Store(running)
	return &protocol.InitializeResult{Capabilities: s.offer(), ServerInfo: protocol.ServerInfo{Name: source, Version: protocol.NewOptional(s.version)}}, nil
}

// outlive ends the session when the editor dies and something else keeps our input open.
func (s *server) outlive(process int) {
	tick := time.NewTicker(2 * time.Second)
	defer tick.Stop()
	for isAlive(process) {
		select {
		case <-tick.C:
		case <-s.life.Done():
			return
		}
	}
	s.end()
}

func (s *server) offer() protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	anyFile := protocol.FileOperationFilter{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*"}}
	offer := protocol.ServerCapabilities{
		PositionEncoding:   protocol.PositionEncodingKindUTF16,
		TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes},
		CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{`"`, "(", "[", "{", "-", ":", " ", "/", "."}},
		HoverProvider:      yes, DefinitionProvider: yes, ReferencesProvider: yes, DocumentHighlightProvider: yes,
		DocumentSymbolProvider: yes, WorkspaceSymbolProvider: yes, ColorProvider: yes, InlayHintProvider: yes, RenameProvider: yes,
		CodeActionProvider:     &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAllKind}},
		CodeLensProvider:       &protocol.CodeLensOptions{ResolveProvider: new(false)},
		DocumentLinkProvider:   &protocol.DocumentLinkOptions{ResolveProvider: new(false)},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: commands},
		SemanticTokensProvider: &protocol.SemanticTokensOptions{Legend: protocol.SemanticTokensLegend{TokenTypes: ide.SemanticTypes, TokenModifiers: []string{}}, Full: yes},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
			FileOperations:   &protocol.FileOperationOptions{WillRename: protocol.FileOperationRegistrationOptions{Filters: []protocol.FileOperationFilter{anyFile}}},
		},
	}
	if s.can.encoding == text.UTF8 {
		offer.PositionEncoding = protocol.PositionEncodingKindUTF8
	}
	if s.can.prepareRename {
		offer.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if s.can.pull {
		offer.DiagnosticProvider = &protocol.DiagnosticOptions{Identifier: new(source), InterFileDependencies: true}
	}
	return offer
}

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	if s.can.watch {
		s.tasks.Go(s.registerWatching)
	}
	s.live.Rescan()
	return nil
}

func folderKeys(folders []protocol.WorkspaceFolder) []string {
	var keys []string
	for _, folder := range folders {
		if folder.URI.IsFile() {
			keys = append(keys, keyOf(folder.URI))
		}
	}
	return keys
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	removed := folderKeys(params.Event.Removed)
	kept := slices.DeleteFunc(s.live.Folders(), func(key string) bool { return slices.Contains(removed, key) })
	s.live.SetFolders(append(kept, folderKeys(params.Event.Added)...))
	s.live.Rescan()
	return nil
}

// DidChangeConfiguration has nothing to do: all settings are in the project's config file.
func (s *server) DidChangeConfiguration(context.Context, *protocol.DidChangeConfigurationParams) error {
	return nil
}
