package manifest

import (
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

const (
	skipsServer  = "does not start this server"
	skipsServers = "starts none of the servers in this file"
)

// serversIn finds the map of servers in a file of them, which is under mcpServers or is the whole file.
func serversIn(root *tree.Node) *tree.Node {
	if servers := root.Get(vocab.ServersKey); servers != nil {
		return servers
	}
	return root
}

// serverFileFaults lists what a host cannot accept in a plugin's file of MCP servers.
func serverFileFaults(document *jsondoc.Document, h *host.Host) []Fault {
	// What the hosts do with a byte order mark here has not been observed.
	faults := syntaxFaults(document, true)
	if document.Understood() {
		faults = append(faults, serverFileShapeFaults(document.Root, h)...)
	}
	for i, fault := range faults {
		if fault.Host == nil {
			faults[i] = fault.costing(h, skipsServers)
		}
		faults[i].Cause = BadServer
	}
	return faults
}

func serverFileShapeFaults(root *tree.Node, h *host.Host) []Fault {
	for _, m := range mismatches(root, vocab.ServersFile, h.Keys) {
		// At the top of the file, a key that resembles mcpServers may be the name of a server.
		if m.Trouble != schema.UnknownKey || !isServer(m.Entry.Value) {
			return []Fault{describe(m, "the file")}
		}
	}
	return serverFaults(serversIn(root), h)
}

func isServer(node *tree.Node) bool {
	return node.Get("command") != nil || node.Get("url") != nil || node.Get("type") != nil
}

// HasServersAtTop reports whether a file of servers does without the key mcpServers.
func HasServersAtTop(root *tree.Node) bool {
	holdsServer := func(entry tree.Entry) bool { return isServer(entry.Value) }
	return serversIn(root) == root && slices.ContainsFunc(root.Entries, holdsServer)
}

func serverFaults(servers *tree.Node, h *host.Host) []Fault {
	var faults []Fault
	for _, server := range servers.Live() {
		faults = append(faults, faultsOfServer(server, h)...)
	}
	return faults
}

func faultsOfServer(server tree.Entry, h *host.Host) []Fault {
	// A value such as that of "$schema" is not meant as a server.
	if !h.Packaging.ChecksServers || !server.Value.Is(tree.Map) {
		return nil
	}
	var faults []Fault
	for _, m := range mismatches(server.Value, vocab.Server, h.Keys) {
		fault := describeServer(server, m).costing(h, skipsServer)
		if !m.Fatal() {
			fault.Loss = "ignores the key"
		}
		fault.Cause = BadServer
		fault.Guess = true // a program that never ran would begin to
		faults = append(faults, fault)
	}
	return faults
}

func describeServer(server tree.Entry, m schema.Mismatch) Fault {
	subject := "this server"
	if m.Parent != nil {
		subject = subjectOf(m.Site)
	}
	fault := describe(m, subject)
	node := server.Value
	switch {
	case m.Trouble == schema.MissingKey && node.Get("type") == nil && node.Get("url") != nil:
		return faultAt(server.Key.Place, `this server has a "url" but no "type"`).adding(node, "type", "http")
	case m.Trouble == schema.MissingKey:
		fault.Span = server.Key.Span
	case m.Trouble == schema.BadValue && fault.Remedy == "" && node.Get("command") != nil:
		return fault.suggesting(`Change to "stdio"`, m.Node.Content().Replace("stdio"))
	case m.Trouble == schema.BadValue && fault.Remedy == "" && node.Get("url") != nil:
		return fault.suggesting(`Change to "http"`, m.Node.Content().Replace("http"))
	case m.Field.Key == "command" && node.Get("args") == nil && isListOfText(m.Node):
		words := tree.Texts(m.Node.Items)
		written := m.Node.Items[0].Text() + `, "args": ` + jsondoc.Inline(tree.NewStrings(words[1:]...))
		return fault.suggesting(`Move the arguments to "args"`, m.Node.Replace(written))
	}
	return fault
}

func isListOfText(node *tree.Node) bool {
	return len(node.Items) > 0 && len(node.Strings()) == len(node.Items)
}
