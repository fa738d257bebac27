package lsp

import (
	"context"
	"errors"
	"log"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"od-lsp/core/index"
	"od-lsp/engine"
)

// dispatcher replaces the library's default, which reorders notifications and closes the connection when one fails.
// Notifications run inline, in wire order; requests run concurrently, each on the state at the moment it was read.
type dispatcher struct {
	server             *server
	inline, concurrent jsonrpc2.Handler
}

type momentKey struct{}

func newDispatcher(s *server, handlers protocol.Server) dispatcher {
	route := protocol.ServerHandler(handlers, jsonrpc2.MethodNotFoundHandler)
	concurrent := func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		moment := s.live.Now()
		// A command may have written files by the time that it ends, so the client must not be told to try again.
		canRepeat := request.Method() != protocol.MethodWorkspaceExecuteCommand
		ctx = context.WithValue(ctx, momentKey{}, moment)
		jsonrpc2.Async(ctx)
		result, err := route(ctx, request)
		if modified := s.live.CheckUnmodified(moment); modified != nil && canRepeat {
			return nil, modified
		}
		return result, err
	}
	return dispatcher{server: s, inline: route, concurrent: protocol.CancelHandler(concurrent)}
}

func (d dispatcher) handle(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	method := strings.Clone(request.Method())
	isCall := request.IsCall()
	defer func() {
		if failure := recover(); failure != nil {
			err = d.server.reportPanic(method, failure)
		}
		if isCall {
			err = asProtocolError(method, err)
		} else {
			logFailedNotification(method, err)
			err = nil // returning it would end the connection
		}
	}()
	if method == protocol.MethodExit {
		d.server.end()
		return nil, nil
	}
	if err := refusalInPhase(d.server.phase.Load(), method); err != nil {
		return nil, err
	}
	if runsInline(method, isCall) {
		return d.inline(jsonrpc2.DetachContext(ctx), request)
	}
	return d.concurrent(ctx, request)
}

func refusalInPhase(phase int32, method string) error {
	isInitialize := method == protocol.MethodInitialize
	switch {
	case phase == starting && !isInitialize:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case phase == stopping, phase == running && isInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the session is past "+method)
	}
	return nil
}

// runsInline reports whether a message changes the state that later ones must see.
func runsInline(method string, isCall bool) bool {
	if method == protocol.MethodInitialize || method == protocol.MethodShutdown {
		return true
	}
	// A cancellation goes to the handler that holds the running requests.
	return !isCall && method != protocol.MethodCancelRequest
}

func logFailedNotification(method string, err error) {
	if err != nil && !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
		log.Printf("%s: %v", method, err)
	}
}

func asProtocolError(method string, err error) error {
	if errors.Is(err, context.Canceled) {
		return protocol.ErrRequestCancelled
	}
	if errors.Is(err, engine.ErrContentModified) {
		return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesContentModified), err.Error())
	}
	if !errors.Is(err, jsonrpc2.ErrParse) {
		return err
	}
	// The library decodes the parameters even of a method that it does not know.
	isFeature := strings.HasPrefix(method, "textDocument/") || strings.HasPrefix(method, "workspace/")
	if !isFeature && method != protocol.MethodInitialize {
		return jsonrpc2.ErrMethodNotFound
	}
	return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
}

// momentOf is the state when a request was read.
func momentOf(ctx context.Context) engine.Moment { return ctx.Value(momentKey{}).(engine.Moment) }

// snapshot is the state that a request about a file is to be answered from.
func (s *server) snapshot(ctx context.Context, key string) (*index.Snapshot, error) {
	return s.live.Await(ctx, momentOf(ctx), key)
}
