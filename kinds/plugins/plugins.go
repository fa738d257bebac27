// Package plugins holds the rules about a plugin folder and a marketplace, beyond their schemas.
package plugins

import (
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/diagnostics"
)

// Rules lists the package's rules.
func Rules() []*diagnostics.Rule {
	return []*diagnostics.Rule{
		unknownAtom, repeatWithoutUntil, emptyPipeline, inheritedPipelineAborts, doubleCritique, mediaModeMissed,
		duplicateID,
		invalidUntil, untilTruncated, untilAlwaysTrue, untilNeverTrue, untilSignalUnavailable, untilWithoutRepeat,
		unknownCapability, missingCapability, danglingOAuth, unknownStage, unknownSchemaType, defaultOutsideEnum,
		unknownPlaceholder, unfillableInput, selectOptions, defaultType,
		skillNotInjected, previewNotShown, unsafePath, ignoredByLoader,
		replacesBundledPlugin, installFails, notPacked, packedSecret, marketplaceEntry, orphanedPreview,
	}
}

// onPlugin runs a check only for a plugin whose manifest we can trust to be what the author means.
func onPlugin(check func(*diagnostics.Pass)) func(*diagnostics.Pass) {
	return func(p *diagnostics.Pass) {
		if p.Plugin != nil && p.Plugin.Sidecar.Understood() && p.Plugin.Sidecar.Root.Is(tree.Map) {
			check(p)
		}
	}
}

// editable reports whether a fix may restructure a node: it lies in the sidecar, and that is strict JSON.
func editable(p *diagnostics.Pass, node *tree.Node) bool {
	return node != nil && node.File == p.Plugin.Sidecar.File && p.Plugin.Sidecar.Valid()
}

// appendTo adds an item to a list under od in the sidecar. It gives nothing if
// that would hide a list that a lower layer supplies.
func appendTo(p *diagnostics.Pass, item *tree.Node, keys ...string) []text.Edit {
	sidecar := p.Plugin.Sidecar
	suppliedBelow := p.Plugin.OD(keys...) != nil && sidecar.Root.Get("od").Get(keys...) == nil
	if !sidecar.Valid() || suppliedBelow {
		return nil
	}
	return diagnostics.Possible(jsondoc.Append(sidecar.Root, item, append([]string{"od"}, keys...)...))
}

// addEntry adds a key to an object of the sidecar.
func addEntry(p *diagnostics.Pass, object *tree.Node, key string, value *tree.Node) []text.Edit {
	if !editable(p, object) || object.Get(key) != nil {
		return nil
	}
	return []text.Edit{jsondoc.AddEntry(object, key, value)}
}

// suggestRemoval offers to take an item out of a list of the sidecar, or a key out of an object.
func suggestRemoval(p *diagnostics.Pass, finding *diagnostics.Finding, title string, container, member *tree.Node) {
	if !editable(p, container) {
		return
	}
	finding.OfferChange(false, title, func() text.Change {
		return text.Change{Edits: []text.Edit{jsondoc.Remove(container, member)}}
	})
}

// respell puts other content in a JSON string, with the least edit.
func respell(source *tree.Node, content string) text.Edit {
	return source.Replace(tree.NewString(content).JSON("")).Smallest()
}

// mistyped reports whether a value is there with another type than the wanted one, which is a finding already.
func mistyped(node *tree.Node, wanted tree.Kind) bool { return node != nil && !node.Is(wanted) }

// misspelt reports whether a key of an object is already flagged as a slip for the given one.
// With no object, any will do.
func misspelt(p *diagnostics.Pass, object *tree.Node, key string) bool {
	for _, m := range p.Plugin.Mismatches {
		isSlip := m.Wanted != nil && m.Wanted.Key == key && m.Entry.Key != nil
		if isSlip && (object == nil || m.Node.Span == object.Span) {
			return true
		}
	}
	return false
}
