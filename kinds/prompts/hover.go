package prompts

import (
	"od-lsp/core/explain"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Hover explains a tool's name, and says on the key `tools` what each target makes of the whole list.
func (m model) Hover(_ index.View, offset int) (markdown string, span text.Span) {
	document := m.asset.Documents[0]
	for _, key := range []string{vocab.ToolsKey, vocab.DisallowedToolsKey} {
		field, entry := document.Field.At(key), document.Root.Key(key)
		if field == nil || entry == nil {
			continue
		}
		if entry.Span.Touches(offset) {
			return explainTools(m.asset, field), entry.Span
		}
		for _, word := range host.ClaudeWords(document.Root.Get(key)) {
			name, _ := word.Rule()
			if tool, isKnown := field.Each.Word(name); isKnown && word.Place().Span.Touches(offset) {
				return explain.Value(tool), word.Place().Span
			}
		}
	}
	return "", text.Span{}
}

func explainTools(a *index.Asset, field *vocab.Field) string {
	paragraphs := []string{explain.Field(field.Key, field, a, a.Prompt.File)}
	for _, verdict := range a.Verdicts.Keeping() {
		if verdict.Tools != nil && !verdict.Fails() {
			tools := explain.Literal(verdict.Tools.String())
			paragraphs = append(paragraphs, verdict.Host.Name+" gives this subagent "+tools+".")
		}
	}
	return explain.Join(paragraphs...)
}
