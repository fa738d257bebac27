package documents

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var unknownKey = &diagnostics.Rule{
	Name:     "unknown-key",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error, vocab.Info},
	Summary:  "A key looks like a typo for one that the host reads.",
	Why: "Hosts silently ignore unknown keys, so the setting has no effect. A key that resembles no known key is not " +
		"reported, except in a design system manifest and in the config, which allow no other keys." + severityNote,
	Bad:   diagnostics.Plugin(`"pipline": { "stages": [] }`),
	Good:  diagnostics.Plugin(`"pipeline": { "stages": [] }`),
	Check: onMismatch(schema.UnknownKey, reportUnknownKey),
}

func reportUnknownKey(p *diagnostics.Pass, document index.Document, m schema.Mismatch) {
	key := m.Entry.Key
	severity, consequence := cost(p, document, m)
	if m.Wanted == nil {
		finding := p.Report(key.Place, "%s is not allowed here, so %s", english.Quote(key.Str), consequence)
		finding.As(severity)
		if document.JSON.Valid() {
			finding.Suggest("Remove the key", jsondoc.Remove(m.Node, key))
		}
		return
	}
	const message = "%s is not a known key, so %s; did you mean %q?"
	finding := p.Report(key.Place, message, english.Quote(key.Str), consequence, m.Wanted.Key)
	finding.As(severity).OnceFor(key.Str + " " + m.Wanted.Key)
	// In a manifest that loads, bringing a key to life can bring a rejection with it.
	harmless := m.Wanted.Required || document.JSON == nil && m.Wanted.Accepts(m.Entry.Value)
	sure := harmless && !m.Wanted.Grants && english.SameWord(key.Str, m.Wanted.Key) && harmsATarget(finding)
	finding.Offer(sure, "Rename to "+m.Wanted.Key, key.Content().Replace(m.Wanted.Key))
}

var misplacedKey = &diagnostics.Rule{
	Name:     "misplaced-key",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "A key is at the wrong level, such as outside `od`.",
	Why: "Open Design reads the key in one place only. For a key that other tools read at the top level, such as " +
		"`category`, the severity is info.",
	Bad:   diagnostics.Skill("od:", "mode: deck"),
	Good:  diagnostics.Skill("od:", "  mode: deck"),
	Check: onMismatch(schema.MisplacedKey, reportMisplaced),
}

func reportMisplaced(p *diagnostics.Pass, document index.Document, m schema.Mismatch) {
	key, od := m.Entry.Key, m.Node.Get("od")
	isSkill := document.Field == vocab.Skill
	// A slip may have moved it, and in a plugin the manifest may say the same.
	if isSkill && (!p.Skill.Sound() || p.Plugin != nil && p.Plugin.OD(key.Str) != nil) {
		return
	}
	const message = "Open Design ignores %s here, and reads that key only %s"
	finding := p.Report(key.Place, message, english.Quote(key.Str), whereRead(m.Home))
	if isSkill && len(od.Live()) > 0 && slices.Contains(vocab.SharedWithOtherTools, key.Str) {
		finding.As(vocab.Info)
	}
	if m.Parent == nil && m.Home == "od."+key.Str {
		finding.Suggest("Move it under od", moveUnderOD(document, m)...)
	}
}

func moveUnderOD(document index.Document, m schema.Mismatch) []text.Edit {
	key, value, od := m.Entry.Key, m.Entry.Value, m.Node.Get("od")
	switch {
	case document.JSON == nil:
		if edits, ok := frontmatter.Nest(m.Node, m.Entry, "od"); ok {
			return edits
		}
	case document.JSON.Valid() && od == nil:
		return []text.Edit{document.File.Insert(key.Span.Start, `"od": { `), document.File.Insert(value.Span.End, " }")}
	case document.JSON.Valid() && od.Is(tree.Map):
		return []text.Edit{jsondoc.Remove(m.Node, key), jsondoc.AddEntry(od, key.Str, value)}
	}
	return nil
}

func whereRead(home string) string {
	if last := strings.LastIndexByte(home, '.'); last >= 0 {
		return "under " + english.Quote(home[:last])
	}
	return "at the top level"
}
