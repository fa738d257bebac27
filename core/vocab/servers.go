package vocab

import (
	"slices"

	"od-lsp/core/tree"
)

func textMap(key, doc string) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.Map, Each: &Field{Type: tree.String}}
}

var (
	localServer = []*Field{
		need("command", nil, "The program to start, without its arguments."),
		strs("args", "The program's arguments.", NoRef),
		textMap("env", "Environment variables for the program. Each value is a string."),
	}
	remoteServer = []*Field{
		need("url", nil, "The server's address."),
		textMap("headers", "HTTP headers to send with each request."),
	}
)

// Server describes one MCP server of a plugin.
var Server = document(ClaudeKeys|CodexKeys, &Field{
	Type: tree.Map, VariantKey: "type", Doc: "An MCP server that starts with the plugin.",
	Fields: []*Field{{
		Key: "type", Type: tree.String, Default: "`stdio`",
		Doc: "How the server is reached. Claude Code needs it for a server that has a `url`.",
		Values: []Value{
			{"stdio", "A program that the host starts."}, {"http", "A remote server, over HTTP."},
			{"streamable-http", "The same as `http`."}, {"sse", "A remote server, over server-sent events."},
			{"ws", "A remote server, over a WebSocket."},
		},
	}},
	Variants: map[string][]*Field{
		"": localServer, "stdio": localServer,
		"http": remoteServer, "streamable-http": remoteServer, "sse": remoteServer, "ws": remoteServer,
	},
})

// ServersKey holds a plugin's MCP servers, in its manifest or in a file of their own.
const ServersKey = "mcpServers"

func serversKey(doc string) *Field {
	return &Field{
		Key: ServersKey, Type: tree.Map, Section: Servers, Each: Server, Doc: doc,
		Mistaken: []string{"servers", "mcp_servers", "mcp-servers", "mcpservers", "mcp"},
	}
}

// ServersFile describes a plugin's .mcp.json. The servers may also lie at its top.
var ServersFile = document(ClaudeKeys|CodexKeys, object("", "", serversKey("The plugin's MCP servers, by name.")))

// BareServersFile describes one in which they do.
var BareServersFile = &Field{Type: tree.Map, Groups: Server.Groups, Each: Server}

// ServerReference has each key of a server once, for the reference.
var ServerReference = document(Server.Groups, object("", "", slices.Concat(Server.Fields, localServer, remoteServer)...))
