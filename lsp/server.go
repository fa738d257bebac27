// Package lsp speaks the Language Server Protocol. It is the only package with
// protocol types, and it holds no knowledge of assets: each handler converts a
// request, calls one function elsewhere, and converts the answer.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"od-lsp/core/index"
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
	// ownMoves is what the last rename asked the client to move.
	ownMoves atomic.Pointer[[]text.Move]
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
	conn := jsonrpc2.NewConn(tolerantStream{jsonrpc2.NewHeaderStream(stdio{in, out}), s.life}, jsonrpc2.WithCodec(codec{}))
	s.conn, s.client = conn, protocol.ClientDispatcher(conn)
	conn.Go(context.Background(), s.dispatcher(handlers))
	select {
	case <-conn.Done():
	case <-s.life.Done():
	}
	s.end()
	stopped := make(chan struct{})
	go func() {
		s.tasks.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(500 * time.Millisecond): // a long scan, or a write that the client no longer reads
	}
	return s.phase.Load() == stopping
}

type momentKey struct{}

// dispatcher replaces the library's default, which reorders notifications and
// closes the connection when one fails. Notifications run inline, in wire order;
// requests run concurrently, each on the snapshot at the moment it was read.
func (s *server) dispatcher(handlers protocol.Server) jsonrpc2.Handler {
	route := protocol.ServerHandler(handlers, jsonrpc2.MethodNotFoundHandler)
	concurrent := protocol.CancelHandler(func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		ctx = context.WithValue(ctx, momentKey{}, s.live.Now())
		jsonrpc2.Async(ctx)
		return route(ctx, request)
	})
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		method, isCall := strings.Clone(request.Method()), request.IsCall()
		defer func() {
			if failure := recover(); failure != nil {
				err = s.reportPanic(method, failure)
			}
			switch {
			case err != nil && !isCall: // returning it would end the connection
				if !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
					log.Printf("%s: %v", method, err)
				}
				err = nil
			case errors.Is(err, context.Canceled):
				err = protocol.ErrRequestCancelled
			case errors.Is(err, jsonrpc2.ErrParse) && !strings.HasPrefix(method, "textDocument/") && !strings.HasPrefix(method, "workspace/") && method != protocol.MethodInitialize:
				err = jsonrpc2.ErrMethodNotFound // the library decodes the parameters even of a method that it does not know
			case errors.Is(err, jsonrpc2.ErrParse):
				err = jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
			}
		}()
		switch phase := s.phase.Load(); {
		case method == protocol.MethodExit:
			s.end()
			return nil, nil
		case phase == starting && method != protocol.MethodInitialize:
			return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
		case phase == stopping, phase == running && method == protocol.MethodInitialize:
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the session is past "+method)
		case method == protocol.MethodInitialize, method == protocol.MethodShutdown, !isCall && method != protocol.MethodCancelRequest:
			return route(jsonrpc2.DetachContext(ctx), request)
		}
		return concurrent(ctx, request)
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

// momentOf is the state when a request was read.
func momentOf(ctx context.Context) engine.Moment { return ctx.Value(momentKey{}).(engine.Moment) }

// snapshot is the state that a request about a file is to be answered from.
func (s *server) snapshot(ctx context.Context, key string) (*index.Snapshot, error) {
	return s.live.Await(ctx, momentOf(ctx), key)
}

func (s *server) Shutdown(context.Context) error {
	s.phase.Store(stopping)
	return nil
}
