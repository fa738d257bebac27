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
		unknownAtom, repeatWithoutUntil, emptyPipeline, inheritedPipelineAborts, doubleCritique, mediaModeMissed, duplicateID,
		invalidUntil, untilTruncated, untilAlwaysTrue, untilNeverTrue, untilSignalUnavailable, untilWithoutRepeat,
		unknownCapability, missingCapability, danglingOAuth, unknownStage, unknownPlaceholder, selectOptions,
		skillNotInjected, unsafePath, ignoredByLoader, installFails, notPacked, marketplaceEntry,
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

// appendTo adds an item to a list under od in the sidecar. It gives nothing if
// that would hide a list that a lower layer supplies.
func appendTo(p *diagnostics.Pass, item *tree.Node, keys ...string) []text.Edit {
	sidecar := p.Plugin.Sidecar
	if !sidecar.Valid() || p.Plugin.OD(keys...) != nil && sidecar.Root.Get("od").Get(keys...) == nil {
		return nil
	}
	return diagnostics.Possible(jsondoc.Append(sidecar.Root, item, append([]string{"od"}, keys...)...))
}

// addEntry adds a key to an object of the sidecar.
func addEntry(p *diagnostics.Pass, object *tree.Node, key string, value *tree.Node) []text.Edit {
	if !p.Plugin.Sidecar.Valid() || object.File != p.Plugin.Sidecar.File || object.Get(key) != nil {
		return nil
	}
	return []text.Edit{jsondoc.AddEntry(object, key, value)}
}

// misspelt reports whether a key of an object is already flagged as a slip for the given one.
func misspelt(p *diagnostics.Pass, object *tree.Node, key string) bool {
	for _, m := range p.Plugin.Mismatches {
		if m.Wanted != nil && m.Wanted.Key == key && m.Entry.Key != nil && (object == nil || m.Node.Span == object.Span) {
			return true
		}
	}
	return false
}

func withStage(stage string) diagnostics.Example {
	return diagnostics.Plugin(`"pipeline": { "stages": [` + stage + `] }`)
}

func withSurface(extra string) string {
	return `"genui": { "surfaces": [{ "id": "ask", "kind": "form", "persist": "run", ` + extra + ` }] }`
}
