// Package documents holds the rules that every kind of asset shares: JSON
// syntax, fields against the vocabulary, and names and paths that lead nowhere.
package documents

import (
	"fmt"
	"slices"

	"od-lsp/core/design"
	"od-lsp/core/index"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// Rules lists the package's rules.
func Rules() []*diagnostics.Rule {
	return []*diagnostics.Rule{invalidJSON, duplicateKey, invalidEncoding, missingField, wrongType, unknownValue, unknownKey, misplacedKey,
		unknownCraft, plannedCraft, unknownSkill, unknownDesignSystem, missingFile, invalidConfig, missingRoot}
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

// cost says whether a mismatch makes the host refuse the asset, and what it does, in words.
func cost(p *diagnostics.Pass, document index.Document, m schema.Mismatch) (refused bool, words string) {
	field := m.Field
	if m.Trouble >= schema.MissingKey {
		field = m.Wanted
	}
	if p.OwnConfig != nil {
		return true, "the config cannot be used"
	}
	switch document.Field {
	case vocab.Manifest:
		if !design.VoidsManifest(m) {
			return true, "Open Design's validator rejects the manifest"
		}
		return true, refusal(document)
	case vocab.Skill:
		return skillCost(p, m, field)
	}
	if document.Field == vocab.Plugin && p.Plugin.Refuses(m) || document.Field == vocab.Marketplace && m.Fatal() {
		return true, refusal(document)
	}
	return false, "Open Design ignores it"
}

func skillCost(p *diagnostics.Pass, m schema.Mismatch, field *vocab.Field) (refused bool, words string) {
	host := p.Owner
	switch {
	case field.Required && host == vocab.DSH:
		return true, "DeepSeek Harness drops the skill"
	case field.Required && host == vocab.AgentSkills:
		return true, "tools that follow the Agent Skills format refuse the skill"
	case field.Key == "name" && field.Required:
		return false, fmt.Sprintf("%s uses the folder's name, and strict hosts drop the skill", host)
	case field.Required:
		return false, fmt.Sprintf("%s has no description for it, and strict hosts drop the skill", host)
	case host != vocab.OpenDesign && (host != vocab.DSH || !field.ReadBy(vocab.DSH)):
		return false, "a host may ignore it or refuse the skill"
	case host == vocab.OpenDesign && p.Readers()&vocab.OpenDesign != 0 && vocab.Clues[field.Key] != nil && field == vocab.Skill.At("od."+field.Key):
		if setting := p.Skill.Setting(field.Key); setting.Guessed && (field.Key != "platform" || p.Skill.Setting("mode").Value == "prototype") {
			return false, "Open Design ignores it and guesses " + setting.String()
		}
	case m.Trouble < schema.MissingKey && field.Default != "" && field.Default != "unset":
		return false, fmt.Sprintf("%s ignores it (default: %s)", host, field.Default)
	}
	return false, fmt.Sprintf("%s ignores it", host)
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

func countsInSkill(p *diagnostics.Pass, m schema.Mismatch) bool {
	s := p.Skill
	isFlag := slices.Contains([]string{vocab.DisableModelKey, vocab.UserInvocableKey}, m.Field.Key)
	switch {
	case m.Trouble == schema.MissingKey:
		return s.Sound()
	case m.Trouble > schema.MissingKey:
		return !slices.ContainsFunc(vocab.LegacyKeys, func(k vocab.LegacyKey) bool { return k.Key == m.Entry.Key.Str && p.Owner == vocab.DSH })
	case isFlag && p.Owner == vocab.DSH: // it has booleans of its own
		return false
	case m.Trouble == schema.BadValue && p.Readers() == vocab.PluginLoader && vocab.Clues[m.Field.Key] != nil: // a plugin takes any word
		return false
	case m.Node.Span.Len() == 0 && !m.Field.Required: // a key with nothing after it yet
		return false
	case !s.Sound():
		// The stand-in tree is the line reader's, so only what it reads like YAML can be judged.
		return s.Fence == nil && m.Trouble == schema.BadValue && m.Node.Style == tree.Plain && vocab.FileSafe.Fits(m.Node.Text())
	}
	return !s.LostToHash(m.Key, m.Node)
}
