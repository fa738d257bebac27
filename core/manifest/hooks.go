package manifest

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

const (
	skipsHook  = "does not run this hook"
	skipsHooks = "runs none of the hooks in this file"
)

// hookFileFaults lists what a host cannot accept in a plugin's file of hooks.
func hookFileFaults(document *jsondoc.Document, h *host.Host) []Fault {
	faults := syntaxFaults(document, false)
	if document.Understood() {
		faults = append(faults, hookFileShapeFaults(document.Root, h)...)
	}
	for i, fault := range faults {
		if fault.Host == nil {
			faults[i] = fault.costing(h, skipsHooks)
		}
		faults[i].Cause = BadHook
	}
	if !document.Understood() {
		return faults
	}
	// A host that cannot parse the file never meets the entries that would lose the plugin.
	for _, fault := range HookFaults(document.Root.Get("hooks"), vocab.PluginHooks, h) {
		if !document.Valid() && fault.Fatal {
			fault = fault.costing(h, skipsHook)
		}
		faults = append(faults, fault)
	}
	return faults
}

func hookFileShapeFaults(root *tree.Node, h *host.Host) []Fault {
	isEvent := func(entry tree.Entry) bool { return vocab.Hooks.Child(nil, entry.Key.Str) != nil }
	if i := slices.IndexFunc(root.Entries, isEvent); i >= 0 && root.Get("hooks") == nil {
		fault := faultAt(root.Entries[i].Key.Place, `the events are at the top of the file, but must be under "hooks"`)
		return []Fault{fault.suggesting(`Put them under "hooks"`, around(root, `{ "hooks": `, " }")...)}
	}
	var faults []Fault
	dialect := h.Packaging.Hooks
	isExplained := map[*tree.Node]bool{}
	for _, m := range mismatches(root, vocab.HooksFile, h.Keys) {
		fault := describe(m, "the file")
		switch {
		case m.Key.String() == "hooks" && m.Node.Is(tree.List) && dialect.Guards:
			fault = fault.refusedBy(h)
		case m.Key.String() == "description", m.Wanted != nil && m.Wanted.Key == "description":
			continue
		}
		isExplained[m.Entry.Key] = true
		faults = append(faults, fault)
	}
	for _, entry := range root.Live() {
		if dialect.StrictFile && vocab.HooksFile.Child(root, entry.Key.Str) == nil && !isExplained[entry.Key] {
			const message = `%s is not allowed at the top of the file, where only "hooks" and "description" are`
			faults = append(faults, faultAt(entry.Key.Place, message, english.Quote(entry.Key.Str)).
				suggesting("Remove the key", jsondoc.Remove(root, entry.Key)))
		}
	}
	return faults
}

func inlineHookFaults(events *tree.Node, h *host.Host) []Fault {
	inner, isWrapped := events.Entry("hooks")
	if !isWrapped {
		return HookFaults(events, vocab.PluginHooks, h)
	}
	fault := faultAt(inner.Key.Place, `in a manifest the events go directly under "hooks", without a second "hooks"`)
	if len(events.Entries) == 1 && inner.Value.Is(tree.Map) {
		fault = fault.suggesting(`Remove the inner "hooks"`, events.Replace(inner.Value.Text()))
	}
	fault.Cause = BadHook
	return []Fault{fault.costing(h, "runs none of these hooks")}
}

// HookFaults lists the malformed entries under those events that a host has, in JSON or in frontmatter.
func HookFaults(events *tree.Node, section vocab.Section, h *host.Host) []Fault {
	if !events.Is(tree.Map) {
		return nil
	}
	var faults []Fault
	dialect := h.Packaging.Hooks
	for _, m := range mismatches(events, vocab.Hooks, h.Keys) {
		event, _, _ := strings.Cut(m.Path(), ".")
		if m.Parent == nil || !vocab.Hooks.Child(nil, event).ReadBy(h.Keys) {
			continue // whether an event is a mistake depends on all the hosts that read it
		}
		fault := describeHook(m).costing(h, skipsHook)
		isGuard := dialect.Guards && slices.Contains(vocab.GuardEvents, event)
		switch {
		case !m.Fatal():
			fault.Loss = "ignores the key"
		case isGuard && section == vocab.PluginHooks:
			fault = fault.refusedBy(h)
		case isGuard && section == vocab.AgentHooks:
			fault.Loss, fault.Fatal = "drops the subagent", true
		case dialect.StrictFile && m.Wanted != nil && m.Wanted.Key == "type":
			fault.Loss = skipsHooks
		}
		fault.Cause = BadHook
		fault.Guess = true // a command that never ran would begin to
		faults = append(faults, fault)
	}
	return faults
}

// RefusesHooks finds the entry for which a host drops a subagent, given the value of its key hooks.
func RefusesHooks(events *tree.Node, h *host.Host) (Fault, bool) {
	return firstFatal(HookFaults(events, vocab.AgentHooks, h))
}

func describeHook(m schema.Mismatch) Fault {
	subject := "this entry"
	if m.Field.VariantKey != "" {
		subject = "this hook"
	}
	fault := describe(m, subject)
	hasCommand := m.Node.Get("command") != nil
	switch {
	case m.Trouble == schema.BadValue && m.Field.Key == "type" && m.Parent.Node.Get("command") != nil:
		return fault.suggesting(`Change to "command"`, frontmatter.Respell(m.Node, "command"))
	case m.Trouble != schema.MissingKey:
	case m.Wanted.Key == "type" && hasCommand:
		return fault.adding(m.Node, "type", "command")
	case m.Wanted.Key == "hooks" && (hasCommand || m.Node.Get("type") != nil):
		fault.Message = `this hook is directly under the event, but must be in the "hooks" list of an entry`
		if m.Node.Style == tree.Flow && m.Node.Get("matcher") == nil {
			return fault.suggesting("Put it in an entry", around(m.Node, `{ "hooks": [`, "] }")...)
		}
	}
	return fault
}
