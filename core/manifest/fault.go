package manifest

import (
	"fmt"
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/jsondoc"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Cause is a kind of fault.
type Cause uint8

// The causes.
const (
	BadManifest Cause = iota
	// BadSyntax is a manifest that is not strict JSON.
	BadSyntax
	// BarePath is a path without "./", and WrongSuffix one that does not end as the host demands.
	BarePath
	WrongSuffix
	BadHook
	BadServer
)

// Fault is something in a plugin's files that a host cannot accept.
type Fault struct {
	File *text.File
	// Problem says what is wrong, and may have a remedy.
	text.Problem
	Cause Cause
	Host  *host.Host
	// Loss completes a sentence that starts with the host's name. Fatal says that it is the whole plugin.
	Loss  string
	Fatal bool
	// Entry is the entry of a marketplace in which the fault lies, if any.
	Entry *tree.Node
	// Path and Part are set for a fault in a path. A source has no part.
	Path Path
	Part host.Part
}

// Reason says why a plugin is lost, for each of its parts to repeat. A fault in a manifest needs no plugin.
func (f Fault) Reason(plugin *Plugin) string {
	var file string
	if m := Parse(f.File); m != nil {
		file = m.Name
	} else {
		file = pathkey.Relative(plugin.Folder, f.File.Path)
	}
	lost := f.Host.Packaging.Noun
	if f.Loss == cannotAdd {
		lost = "marketplace"
	}
	return fmt.Sprintf("the whole %s is lost because of a mistake in %s: %s", lost, file, f.Message)
}

func faultAt(at text.Place, format string, args ...any) Fault {
	problem := text.Problem{Span: at.Span, Message: fmt.Sprintf(format, args...), Removes: at.Span}
	return Fault{File: at.File, Problem: problem}
}

// suggesting adds a remedy that assumes what the author meant.
func (f Fault) suggesting(title string, edits ...text.Edit) Fault {
	f.Remedy, f.Edits, f.Guess = title, edits, true
	return f
}

// costing says what a host loses, short of the whole plugin.
func (f Fault) costing(h *host.Host, loss string) Fault {
	f.Host, f.Loss, f.Fatal = h, loss, false
	return f
}

// refusedBy says that a host loses the whole plugin.
func (f Fault) refusedBy(h *host.Host) Fault {
	f.Host, f.Loss, f.Fatal = h, h.Packaging.Refusal, true
	return f
}

func firstFatal(faults []Fault) (Fault, bool) {
	i := slices.IndexFunc(faults, func(fault Fault) bool { return fault.Fatal })
	if i < 0 {
		return Fault{}, false
	}
	return faults[i], true
}

// syntaxFaults lists where a document is not strict JSON, as far as the parser is sure of it.
func syntaxFaults(document *jsondoc.Document, skipsBOM bool) []Fault {
	var faults []Fault
	start := document.File.Start()
	for _, problem := range document.Findings() {
		if skipsBOM && start > 0 && problem.Span.End <= start {
			continue
		}
		faults = append(faults, Fault{File: document.File, Problem: problem})
	}
	return faults
}
