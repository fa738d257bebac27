// Package mcp gives a coding agent the engine, through the Model Context Protocol. Each tool converts its arguments,
// opens the disk as it is now, and cuts the answer down to what a model can take in. It knows nothing of assets.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/core/jsondoc"
	"od-lsp/engine"
	"od-lsp/workspace"
)

const instructions = "od-lsp knows what each host does with agent skills (SKILL.md), subagents, commands, hooks, " +
	"plugins, marketplaces and design systems (tokens.css). Hosts drop or misread a faulty file without any error, " +
	"so call check after you write or edit one, and then fix. Before you write one, call explain with its kind, " +
	"such as skill, for the required keys and an example. Explain also takes any rule or term that is unclear. " +
	"Paths are relative to the folder that the server was started in, and must lie inside it."

type server struct {
	environment workspace.Environment
	dir         string
	// schemas describe each tool's arguments.
	schemas map[string]*jsonschema.Schema
	// busy lets one call run at a time, so that none sees another's writes half done.
	busy sync.Mutex
}

// Serve answers on standard input and output, about the folder with a given key, until the client hangs up.
func Serve(ctx context.Context, env workspace.Environment, dir, version string) error {
	return NewServer(env, dir, version).Run(ctx, &sdk.StdioTransport{})
}

// NewServer makes a server for any transport.
func NewServer(env workspace.Environment, dir, version string) *sdk.Server {
	s := &server{environment: env, dir: dir, schemas: map[string]*jsonschema.Schema{}}
	protocol := sdk.NewServer(&sdk.Implementation{Name: "od-lsp", Version: version}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}}, // no logging, and the tools never change
	})
	protocol.AddReceivingMiddleware(s.refuseBadArguments)
	addTool(protocol, s, checkTool(), s.check)
	addTool(protocol, s, fixTool(), s.fix)
	addTool(protocol, s, inspectTool(), s.inspect)
	addTool(protocol, s, promptTool(), s.prompt)
	addTool(protocol, s, listTool(), s.list)
	addTool(protocol, s, explainTool(), explain)
	addTool(protocol, s, renameTool(), s.rename)
	addTool(protocol, s, newTool(), s.create)
	return protocol
}

func addTool[In, Out any](protocol *sdk.Server, s *server, tool *sdk.Tool, handle func(In) (Out, error)) {
	tool.OutputSchema = schemaOf[Out](nil)
	schema := tool.InputSchema.(*jsonschema.Schema)
	s.schemas[tool.Name] = schema
	call := func(ctx context.Context, _ *sdk.CallToolRequest, in In) (result *sdk.CallToolResult, out Out, err error) {
		s.busy.Lock()
		defer s.busy.Unlock()
		// A call that was cancelled while it waited for its turn must not write.
		if ctx.Err() != nil {
			return nil, out, ctx.Err()
		}
		defer func() {
			if failure := recover(); failure != nil {
				err = fmt.Errorf("od-lsp failed in %s: %v", tool.Name, failure)
			}
		}()
		out, err = handle(in)
		if err != nil {
			return nil, out, errors.New(withoutFlags(err.Error(), schema))
		}
		// The SDK's own copy would have its keys sorted, and the counts belong first.
		asText := &sdk.TextContent{Text: jsondoc.Encode(out, "")}
		return &sdk.CallToolResult{Content: []sdk.Content{asText}}, out, nil
	}
	sdk.AddTool(protocol, tool, call)
}

func readOnly() *sdk.ToolAnnotations {
	return &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)}
}

// open reads the disk afresh, and nothing outside the server's folder is shown or written.
func (s *server) open(options engine.Options) (*engine.Project, error) {
	options.Environment = s.environment
	options.Dir = s.dir
	options.Confined = true
	return engine.Open(options)
}

// oneOrNone makes a list of an optional argument.
func oneOrNone(value string) []string {
	if value == "" {
		return nil
	}
	return []string{value}
}
