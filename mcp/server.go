// Package mcp gives a coding agent the engine, through the Model Context Protocol. Each tool converts its arguments,
// opens the disk as it is now, and cuts the answer down to what a model can take in. It knows nothing of assets.
package mcp

import (
	"context"
	"fmt"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/core/english"
	"od-lsp/core/jsondoc"
	"od-lsp/engine"
	"od-lsp/workspace"
)

const instructions = "od-lsp knows what each host does with agent skills (SKILL.md), Open Design plugins " +
	"(open-design.json) and design systems (tokens.css). Those hosts drop or misread a faulty file without a word, " +
	"so call check after you write or edit one. Then call fix, and explain for any rule or term that is unclear. " +
	"Paths are relative to the folder that the server was started in, and must lie inside it."

type server struct {
	environment workspace.Environment
	dir         string
	// arguments holds the names of each tool's arguments.
	arguments map[string][]string
	// busy lets one call run at a time, so that none sees another's writes half done.
	busy sync.Mutex
}

// Serve answers on standard input and output, about the folder with a given key, until the client hangs up.
func Serve(ctx context.Context, env workspace.Environment, dir, version string) error {
	return NewServer(env, dir, version).Run(ctx, &sdk.StdioTransport{})
}

// NewServer makes a server for any transport.
func NewServer(env workspace.Environment, dir, version string) *sdk.Server {
	s := &server{environment: env, dir: dir, arguments: map[string][]string{}}
	protocol := sdk.NewServer(&sdk.Implementation{Name: "od-lsp", Version: version}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}}, // no logging, and the tools never change
	})
	protocol.AddReceivingMiddleware(s.listArguments)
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
	s.arguments[tool.Name] = schemaOf[In](nil).PropertyOrder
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
			return nil, out, err
		}
		// The SDK's own copy would have its keys sorted, and the counts belong first.
		asText := &sdk.TextContent{Text: jsondoc.Encode(out, "")}
		return &sdk.CallToolResult{Content: []sdk.Content{asText}}, out, nil
	}
	sdk.AddTool(protocol, tool, call)
}

// listArguments adds a way out to the SDK's error for arguments that do not fit a schema, which names only the fault.
func (s *server) listArguments(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		result, err := next(ctx, method, request)
		call, isCall := request.(*sdk.CallToolRequest)
		reply, isReply := result.(*sdk.CallToolResult)
		if !isCall || !isReply || reply == nil || reply.GetError() == nil {
			return result, err
		}
		if fault, isMisfit := strings.CutPrefix(reply.GetError().Error(), `validating "arguments": `); isMisfit {
			name := call.Params.Name
			message := fmt.Sprintf("%s cannot take this (%s); its arguments are %s",
				name, fault, english.List(s.arguments[name], "and"))
			reply.Content = []sdk.Content{&sdk.TextContent{Text: message}}
		}
		return reply, err
	}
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
