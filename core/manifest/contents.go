package manifest

import (
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// ParsePart parses a plugin's file of hooks or of MCP servers.
func ParsePart(file *text.File) *jsondoc.Document { return text.Derived(file, jsondoc.Parse) }

// FileFaults lists what the host cannot accept in one of the plugin's files of hooks or of MCP servers.
func (p *Plugin) FileFaults(part host.Part, document *jsondoc.Document) []Fault {
	if part == host.Hooks {
		return hookFileFaults(document, p.Host)
	}
	return serverFileFaults(document, p.Host)
}

// InlineHooks gives the events that a declaration holds itself, or nil.
func (d Declaration) InlineHooks() *tree.Node {
	field, events := d.In.Host.Packaging.Manifest.Fields.At(string(host.Hooks)), d.Node.Get(string(host.Hooks))
	if field == nil || field.Section != vocab.PluginHooks || !events.Is(tree.Map) {
		return nil
	}
	return events
}

// Events lists those on which the host has hooks from the plugin.
func (p *Plugin) Events() []string {
	var sets []*tree.Node
	for _, declaration := range p.Declarations() {
		sets = append(sets, declaration.InlineHooks())
	}
	for _, document := range p.usableFiles(host.Hooks, skipsHooks) {
		sets = append(sets, document.Root.Get("hooks"))
	}
	var names []string
	for _, event := range vocab.Hooks.Fields {
		hasEntries := func(events *tree.Node) bool { return len(events.Get(event.Key).Elements()) > 0 }
		if event.ReadBy(p.Host.Keys) && slices.ContainsFunc(sets, hasEntries) {
			names = append(names, event.Key)
		}
	}
	return names
}

// Servers lists the names of the MCP servers that the host starts.
func (p *Plugin) Servers() []string {
	var sets []*tree.Node
	for _, declaration := range p.Declarations() {
		sets = append(sets, declaration.Node.Get(vocab.ServersKey))
	}
	for _, document := range p.usableFiles(host.Servers, skipsServers) {
		sets = append(sets, serversIn(document.Root))
	}
	var names []string
	for _, servers := range sets {
		for _, server := range servers.Live() {
			isSkipped := slices.ContainsFunc(faultsOfServer(server, p.Host), losing(skipsServer))
			if server.Value.Is(tree.Map) && !isSkipped {
				names = append(names, server.Key.Str)
			}
		}
	}
	return names
}

// usableFiles leaves out the files with a fault that loses all that they hold.
func (p *Plugin) usableFiles(part host.Part, totalLoss string) []*jsondoc.Document {
	return slices.DeleteFunc(p.Files(part), func(document *jsondoc.Document) bool {
		return slices.ContainsFunc(p.FileFaults(part, document), losing(totalLoss))
	})
}

func losing(loss string) func(Fault) bool {
	return func(fault Fault) bool { return fault.Loss == loss }
}
