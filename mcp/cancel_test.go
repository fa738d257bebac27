package mcp

import (
	"context"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/tools/fixture"
)

func TestACancelledFixWritesNothing(t *testing.T) {
	tree := fixture.New(t, map[string]string{skillFile: cutSkill})
	server := NewServer(tree.Environment(), tree.Root, "test")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	answered := make(chan struct{})
	// The call is held back, as it is behind a slow one, until the client's cancellation has reached it.
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			if _, isCall := request.(*sdk.CallToolRequest); isCall {
				defer close(answered)
				cancel()
				<-ctx.Done()
			}
			return next(ctx, method, request)
		}
	})
	serverEnd, clientEnd := sdk.NewInMemoryTransports()
	_, err := server.Connect(t.Context(), serverEnd, nil)
	fixture.Must(t, err)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), clientEnd, nil)
	fixture.Must(t, err)

	_, err = session.CallTool(ctx, &sdk.CallToolParams{Name: "fix", Arguments: arguments{"write": true}})
	<-answered
	if got := tree.Files()[skillFile]; err == nil || got != cutSkill {
		t.Errorf("the call ended with %v, and the file is %q", err, got)
	}
	fixture.Must(t, session.Close())
}
