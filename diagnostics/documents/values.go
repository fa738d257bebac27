package documents

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var unknownValue = &diagnostics.Rule{
	Name:     "unknown-value",
	Severity: vocab.Error,
	Also:     milderSeverities,
	Summary:  "A value is not one that the host accepts.",
	Why: "Open Design replaces an unknown `od.mode` with a guess from words in the skill's text, and refuses a " +
		"manifest with an unknown value." + severityNote,
	Bad:  diagnostics.Skill("od:", "  mode: utility"),
	Good: diagnostics.Skill("od:", "  mode: prototype"),
	Check: onMismatch(schema.BadValue, func(p *diagnostics.Pass, document index.Document, m schema.Mismatch) {
		switch {
		case m.Field.Form != nil && !m.Field.Form.Accepts(m.Node):
			reportBadForm(p, document, m)
		case document.Field == vocab.Skill && m.Path() == "od.mode" && m.Node.Str == vocab.UtilityMode:
			reportUtilityMode(p, document, m)
		default:
			reportUnknownWord(p, document, m)
		}
	}),
}

func reportBadForm(p *diagnostics.Pass, document index.Document, m schema.Mismatch) {
	severity, consequence := cost(p, document, m)
	form := m.Field.Form
	finding := p.Report(m.Node.Place, "%s is not valid, so %s; it must be %s", m.Name(), consequence, form.Describe)
	finding.As(severity)
	if form.Repair != nil && form.Fits(form.Repair(m.Node.Str)) {
		suggestValue(finding, document, m.Site, form.Repair(m.Node.Str), false)
	}
}

func reportUnknownWord(p *diagnostics.Pass, document index.Document, m schema.Mismatch) {
	severity, consequence := cost(p, document, m)
	choices := english.List(vocab.Names(m.Field.Values), "or")
	const message = "%s is not a valid value for %q, so %s. Use %s"
	finding := p.Report(m.Node.Place, message, english.Quote(m.Node.Str), m.Path(), consequence, choices).As(severity)
	truth, isTruth := frontmatter.Truth(m.Node)
	switch near := nearestWord(m.Field, m.Node.Str); {
	case isTruth && m.Field.Type&tree.Bool != 0:
		value := tree.NewBool(truth)
		finding.Fix("Write "+value.JSON(""), setValue(document, m.Site, value)...)
	case near != "":
		suggestValue(finding, document, m.Site, near, english.SameWord(near, m.Node.Str))
	default:
		for _, name := range likeliestFirst(p, document, m.Field) {
			suggestValue(finding, document, m.Site, name, false)
		}
	}
}

// nearestWord is the field's word that a text is most likely meant as, or empty.
func nearestWord(field *vocab.Field, written string) string {
	names := vocab.Names(field.Values)
	if converted := vocab.SkillInputTypes[written]; field.Key == "type" && slices.Contains(names, converted) {
		return converted
	}
	if near, found := english.Nearest(written, names); found {
		return near
	}
	for _, name := range names {
		if len(written) > 2 && text.HasPrefixFold(name, written) {
			return name // cut short, as in "warn"
		}
	}
	return ""
}

// reportUtilityMode offers only the modes that make no media file, whatever the loader guesses today.
func reportUtilityMode(p *diagnostics.Pass, document index.Document, m schema.Mismatch) {
	severity, consequence := cost(p, document, m)
	finding := p.Report(m.Node.Place, "Open Design's contribution guide asks for the mode %q, but Open Design itself "+
		`has no such mode, so %s. The nearest modes that it knows are "prototype" and "design-system"`,
		vocab.UtilityMode, consequence).As(severity)
	for _, mode := range []string{"prototype", "design-system"} {
		suggestValue(finding, document, m.Site, mode, false)
	}
}

// likeliestFirst puts what the host guesses today first, so that the first fix changes no behaviour.
func likeliestFirst(p *diagnostics.Pass, document index.Document, field *vocab.Field) []string {
	names := vocab.Names(field.Values)
	if document.Field == vocab.Skill && vocab.Clues[field.Key] != nil {
		if i := slices.Index(names, p.Skill.Setting(field.Key).Value); i > 0 {
			names[0], names[i] = names[i], names[0]
		}
	}
	return names
}

func suggestValue(finding *diagnostics.Finding, document index.Document, site *schema.Site, word string, safe bool) {
	edits := setValue(document, site, tree.NewString(word))
	if site.Node.Style == tree.Single || site.Node.Style == tree.Double && !strings.ContainsAny(word, `"\`) {
		edits = []text.Edit{site.Node.Content().Replace(word)}
	}
	finding.Offer(safe, "Change to "+english.Quote(word), edits...)
}
