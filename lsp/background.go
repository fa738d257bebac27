package lsp

import (
	"fmt"
	"time"

	"go.lsp.dev/protocol"

	"od-lsp/engine"
)

// followDisk runs the workspace's scans, and passes on what they have to say.
func (s *server) followDisk() {
	s.sent(s.live.Run(engine.RunOptions{
		Indexing: s.startProgress,
		Notice:   func(message string) { s.tell(protocol.MessageTypeWarning, message) },
		Polling:  s.warnOfPolling,
		Panicked: func(failure any) { _ = s.reportPanic("a scan", failure) }, // there is no request to answer
	}))
}

func (s *server) warnOfPolling(reason error) {
	const format = "od-lsp has run out of file watches (%v), so changes on disk show after a few seconds."
	warning := protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: fmt.Sprintf(format, reason)}
	s.sent(s.client.ShowMessage(s.life, &warning))
}

// registerWatching asks the client to watch the workspace. If it refuses, we do.
func (s *server) registerWatching() {
	registration := protocol.Registration{
		ID:     "watch",
		Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
		// Any file can matter: a link's target, an example page, a .gitignore.
		RegisterOptions: protocol.LSPAny(`{"watchers":[{"globPattern":"**/*"}]}`),
	}
	params := protocol.RegistrationParams{Registrations: []protocol.Registration{registration}}
	if err := s.client.RegisterCapability(s.life, &params); err != nil {
		s.live.SetClientWatches(false)
		s.live.Rescan()
	}
}

// startProgress shows progress beside the scan, which never waits for the client.
func (s *server) startProgress(done <-chan struct{}) {
	if s.can.progress {
		s.tasks.Go(func() { s.showProgress(done) })
	}
}

func (s *server) showProgress(done <-chan struct{}) {
	token := protocol.String(fmt.Sprint("od-lsp/index/", time.Now().UnixNano()))
	err := s.client.WorkDoneProgressCreate(s.life, &protocol.WorkDoneProgressCreateParams{Token: token})
	if err != nil {
		return
	}
	send := func(value string) {
		s.sent(s.client.Progress(s.life, &protocol.ProgressParams{Token: token, Value: protocol.LSPAny(value)}))
	}
	send(`{"kind":"begin","title":"Indexing assets"}`)
	select {
	case <-done:
		send(`{"kind":"end"}`)
	case <-s.life.Done():
	}
}
