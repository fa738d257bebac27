// Package documents holds the rules that every kind of asset shares: JSON
// syntax, fields against the vocabulary, and names and paths that lead nowhere.
package documents

import (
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

// cost says how severe a mismatch is and what the host does about it. A severity of zero is no finding.
func cost(p *diagnostics.Pass, document index.Document, m schema.Mismatch) (vocab.Severity, string) {
	if document.Field == vocab.Skill {
		return skillCost(p, m)
	}
	return document.Cost(m)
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
