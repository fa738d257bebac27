package lsp

import (
	"context"
	"slices"
	"time"

	"go.lsp.dev/protocol"
)

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.can = readAbilities(params)
	folders, _ := params.WorkspaceFolders.Get()
	root := params.RootURI //nolint:staticcheck // older clients send only this
	if len(folders) == 0 && root != nil {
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
	about := protocol.ServerInfo{Name: source, Version: protocol.NewOptional(s.version)}
	return &protocol.InitializeResult{Capabilities: s.capabilities(), ServerInfo: about}, nil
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

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	s.live.SetClientWatches(s.can.watch)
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

func (s *server) DidChangeWorkspaceFolders(
	_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams,
) error {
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
