// Package lsp speaks the Language Server Protocol. It is the only package with
// protocol types, and it holds no knowledge of assets: each handler converts a
// request, calls one function elsewhere, and converts the answer.
package lsp

import (
	"context"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"od-lsp/completion"
	"od-lsp/core/text"
	"od-lsp/engine"
	"od-lsp/workspace"
)

// The phases of a session.
const (
	starting int32 = iota
	running
	stopping
)

type server struct {
	protocol.UnimplementedServer
	version string
	conn    jsonrpc2.Conn
	client  protocol.Client
	live    *engine.Live
	// can is set once, by initialize, before any other request runs.
	can   abilities
	phase atomic.Int32

	// life ends with the session, and tasks are the goroutines that last no longer.
	life  context.Context
	end   context.CancelFunc
	tasks sync.WaitGroup

	publisher *publisher
	// spellings maps the key of each open document, as the client spells it, to the workspace's.
	spellings sync.Map
	// offered is the last list of completions, for a client that asks for an item's documentation later.
	offered atomic.Pointer[[]completion.Item]
	// ownMoves is what the last rename asked the client to move.
	ownMoves atomic.Pointer[[]text.Move]
	// relinking lets the links follow one move at a time.
	relinking sync.Mutex
}

// Serve runs one session, and reports whether the client asked for a shutdown before it ended.
func Serve(in io.Reader, out io.Writer, env workspace.Environment, version string) (orderly bool) {
	s := newServer(env, version)
	return s.serve(s, in, out)
}

func newServer(env workspace.Environment, version string) *server {
	s := &server{version: version}
	s.life, s.end = context.WithCancel(context.Background())
	s.live = engine.NewLive(s.life, env)
	s.publisher = newPublisher(s)
	return s
}

func (s *server) serve(handlers protocol.Server, in io.Reader, out io.Writer) (orderly bool) {
	stream := tolerantStream{jsonrpc2.NewHeaderStream(stdio{in, out}), s.life}
	s.conn = jsonrpc2.NewConn(stream, jsonrpc2.WithCodec(codec{}))
	s.client = protocol.ClientDispatcher(s.conn)
	s.conn.Go(context.Background(), newDispatcher(s, handlers).handle)
	select {
	case <-s.conn.Done():
	case <-s.life.Done():
	}
	s.end()
	s.awaitTasks()
	return s.phase.Load() == stopping
}

// exitPatience bounds the wait for a long scan, or for a write that the client no longer reads.
const exitPatience = 500 * time.Millisecond

func (s *server) awaitTasks() {
	stopped := make(chan struct{})
	go func() {
		s.tasks.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(exitPatience):
	}
}

func (s *server) reportPanic(during string, failure any) error {
	log.Printf("panic in %s: %v\n%s", during, failure, debug.Stack())
	err := fmt.Errorf("%w: od-lsp failed in %s: %v", jsonrpc2.ErrInternal, during, failure)
	s.tell(protocol.MessageTypeError, err.Error())
	return err
}

// guarded contains a panic in background work.
func (s *server) guarded(during string, work func()) {
	defer func() {
		if failure := recover(); failure != nil {
			_ = s.reportPanic(during, failure) // there is no request to answer
		}
	}()
	work()
}

// tell writes to the client's log.
func (s *server) tell(level protocol.MessageType, message string) {
	s.sent(s.client.LogMessage(s.life, &protocol.LogMessageParams{Type: level, Message: message}))
}

// sent logs a message that the client did not take. Nothing depends on one.
func (s *server) sent(err error) {
	if err != nil && s.life.Err() == nil {
		log.Print(err)
	}
}

func (s *server) Shutdown(context.Context) error {
	s.phase.Store(stopping)
	return nil
}
