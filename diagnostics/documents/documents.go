// Package documents holds the rules that every kind of asset shares: JSON
// syntax, fields against the vocabulary, and names and paths that lead nowhere.
package documents

import (
	"od-lsp/core/design"
	"od-lsp/core/index"
	"od-lsp/core/schema"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// Rules lists the package's rules.
func Rules() []*diagnostics.Rule {
	return []*diagnostics.Rule{
		invalidJSON, duplicateKey, invalidEncoding, missingField, wrongType, unknownValue, unknownKey, misplacedKey,
		unknownCraft, plannedCraft, unknownSkill, unknownDesignSystem, missingFile, invalidConfig, missingRoot,
	}
}

// refusal says what a host does with a JSON document that it cannot accept.
func refusal(document index.Document) string {
	switch document.Field {
	case vocab.Plugin:
		return "Open Design rejects the plugin"
	case vocab.Marketplace:
		return "Open Design rejects the marketplace"
	}
	return "Open Design's catalogue ignores the whole manifest"
}

// cost says how grave a mismatch is and what the host does about it. A severity of zero is no finding.
func cost(p *diagnostics.Pass, document index.Document, m schema.Mismatch) (vocab.Severity, string) {
	isRefused := document.Field == vocab.Plugin && p.Plugin.Refuses(m) ||
		document.Field == vocab.Marketplace && m.Fatal()
	switch {
	case p.OwnConfig != nil:
		return vocab.Error, "the config cannot be used"
	case document.Field == vocab.Skill:
		return skillCost(p, m)
	case document.Field == vocab.Manifest && !design.VoidsManifest(m):
		return vocab.Error, "Open Design's validator rejects the manifest"
	case document.Field == vocab.Manifest, isRefused:
		return vocab.Error, refusal(document)
	}
	return vocab.Warning, "Open Design ignores it"
}

// mismatches visits each mismatch of one kind that is worth a finding of its own.
func mismatches(p *diagnostics.Pass, trouble schema.Trouble, visit func(index.Document, schema.Mismatch)) {
	for _, document := range p.Documents {
		if document.JSON != nil && !document.JSON.Understood() {
			continue
		}
		for _, m := range document.Mismatches {
			if m.Trouble == trouble && (document.Field != vocab.Skill || countsInSkill(p, m)) {
				visit(document, m)
			}
		}
	}
}
