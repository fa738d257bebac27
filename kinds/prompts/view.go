package prompts

import (
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/layout"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/kinds/kind"
)

// FileView is a subagent or a command as each host reads it.
type FileView struct {
	index.Heading
	Targets []Target `json:"targets"`
	// Hosts has the targets first. In JSON each is a key of the view, under its id.
	Hosts []HostView `json:"-"`
	// Values are what the hosts that meet the file get from it.
	Values []Value `json:"values"`
}

// MarshalJSON gives each host a key of its own.
func (v FileView) MarshalJSON() ([]byte, error) {
	type fields FileView
	return WithHosts(fields(v), v.Hosts)
}

// Print writes the view for a person.
func (v *FileView) Print(p *layout.Page) {
	PrintHosts(p, v.Heading, v.Targets, v.Hosts)
	p.WrappedTable("\n", ValueRows(v.Hosts))
}

// Inspect shows the file in each host that reads its kind.
func (m model) Inspect(snapshot *index.Snapshot, dir string) index.Inspection {
	a := m.asset
	view := &FileView{Heading: snapshot.Catalog.Heading(a, m, dir), Targets: TargetsOf(a, dir)}
	var meeting []HostView
	for _, each := range TargetsFirst(a, host.All.Loading(a.Prompt.Kind)) {
		verdict := a.VerdictOf(each)
		status := snapshot.Catalog.FileStatusIn(a, verdict)
		shown := ViewHost(a, status, withDetails(verdict), dir)
		if status.Caveat != "" {
			shown.Verdict += ", " + status.Caveat
		}
		if !a.Prompt.HasFrontmatter() {
			shown.Notes = nil // there are no fields to lose
		}
		view.Hosts = append(view.Hosts, shown)
		if verdict.Scanned() || verdict.Certain {
			meeting = append(meeting, shown)
		}
	}
	view.Values = jsondoc.OrEmpty(CompareValues(meeting))
	return view
}

// withDetails adds the tools to a reading, or the fault for which the host never opens the file.
func withDetails(verdict index.Verdict) host.Reading {
	reading := verdict.Reading
	if verdict.Miss != host.Found {
		return host.Reading{Faults: []host.Fault{{Cause: host.NotFound, Drops: true}}}
	}
	add := func(key string, value *tree.Node) {
		reading.Details = append(slices.Clip(reading.Details), host.Detail{Key: key, Value: value})
	}
	switch tools := reading.Tools; {
	case reading.Fails():
		add("starts", tree.NewBool(false))
	case tools == nil:
	case tools.All:
		add("tools", tree.NewString("all"))
		if len(tools.Except) > 0 {
			add("exceptTools", tree.NewStrings(tools.Except...))
		}
	default:
		add("tools", tree.NewStrings(tools.Names...))
		if len(tools.Unchecked) > 0 {
			add("uncheckedTools", tree.NewStrings(tools.Unchecked...))
		}
	}
	return reading
}

// Formats lists the vocabulary of each host that has one of its own for subagents, or for commands.
func Formats(ref vocab.Ref) []kind.Format {
	var formats []kind.Format
	for _, each := range host.All.Loading(ref) {
		loader, root := each.Loader(ref), each.RootFor(ref)
		if !root.Borrowed {
			title := each.Name + " " + ref.String() + " frontmatter"
			pattern := root.Path + "/*" + loader.Suffix
			formats = append(formats, kind.Format{File: pattern, Title: title, Root: loader.Fields})
		}
	}
	return formats
}
