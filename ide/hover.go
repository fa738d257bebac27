package ide

import (
	"cmp"
	"slices"
	"strings"

	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/until"
	"od-lsp/core/vocab"
)

// Hover explains what the cursor is on, in Markdown. It is empty where there is nothing to say.
func Hover(v index.View, offset int) (markdown string, span text.Span) {
	site, onKey := siteAt(v, offset)
	if site != nil && site.Field.Syntax == vocab.UntilSyntax && site.Node.String() != "" {
		return hoverUntil(site, offset)
	}
	if ref, found := v.Asset.RefAt(v.File, offset); found {
		if markdown = explainRef(v, ref); markdown != "" {
			return markdown, ref.Span
		}
	}
	if site == nil {
		return "", span
	}
	if site.Field.Ref == vocab.CapabilityRef { // the cursor may be on the id in connector:<id>
		if markdown = explain.Capability(site.Node.Str); markdown != "" {
			return markdown, site.Node.Content().Span
		}
	}
	if span = site.Node.Span; onKey {
		span = site.Key.Span
	}
	paragraphs := []string{explain.Field(site.Path(), site.Described(), v.Asset, v.File)}
	if value, known := site.Field.Word(site.Node.Str); known && site.Node.Is(tree.String) {
		paragraphs = append(paragraphs, explain.Value(value))
	}
	if v.Asset.Skill != nil && v.File == v.Asset.Skill.File {
		paragraphs = append(paragraphs, skillNotes(v, site)...)
	}
	return explain.Join(paragraphs...), span
}

func skillNotes(v index.View, site *schema.Site) []string {
	var lines []string
	switch site.Path() {
	case "name":
		for _, verdict := range explain.Verdicts(v.Snapshot.Catalog, v.Asset) {
			lines = append(lines, "- "+verdict)
		}
	case "description":
		for _, limit := range explain.Limits(v.Asset, "description") {
			lines = append(lines, "- "+limit)
		}
	case "od.mode", "od.platform", "od.scenario":
		if setting := v.Asset.Skill.Setting(site.Field.Key); setting.Guessed && v.Asset.SkillKeys()&vocab.OpenDesign != 0 {
			lines = append(lines, "Open Design does not accept this value, and guesses "+explain.Literal(setting.String())+".")
		}
	}
	return []string{strings.Join(lines, "\n")}
}

func explainRef(v index.View, ref index.Ref) string {
	switch ref.Kind {
	case vocab.TokenRef:
		if ref.Mention && v.Asset.Design.Tokens.Find(ref.Name) == nil && vocab.FindToken(ref.Name) == nil {
			return "" // prose about something else, such as a command-line flag
		}
		return explain.Join(explain.Token(v.Asset, ref.Name), overrideNote(v, ref))
	case vocab.AtomRef:
		if atom, found := vocab.FindAtom(ref.Name); found {
			return explain.Atom(atom)
		}
	case vocab.CapabilityRef:
		return explain.Capability(ref.Name)
	case vocab.CraftRef, vocab.SkillRef, vocab.DesignRef:
		if entry, found := v.Snapshot.Catalog.Resolve(ref.Kind, ref.Name, v.Asset); found && !ref.Declares {
			return explain.Entry(v.Snapshot, entry)
		}
	case vocab.InputRef:
		if v.Asset.Plugin != nil && !ref.Declares {
			for _, input := range v.Asset.Plugin.OD("inputs").Elements() {
				if input.Get("name").String() == ref.Name {
					return explain.Input(input)
				}
			}
		}
	case vocab.StageRef:
		steps := v.Asset.Plugin.Pipeline()
		if i := slices.IndexFunc(steps, func(s plugin.Step) bool { return s.ID == ref.Name }); i >= 0 {
			return explain.Join(explain.Stage(steps[i]), "Pipeline: "+explain.Literal(steps.String()))
		}
	default:
	}
	return ""
}

// overrideNote tells a theme's declaration from the value that holds on the plain page.
func overrideNote(v index.View, ref index.Ref) string {
	tokens := v.Asset.Design.Tokens
	if tokens == nil || v.File != tokens.File {
		return ""
	}
	for _, each := range tokens.Variables {
		if each.NameSpan == ref.Span && each.Rule != nil && !each.Global() && tokens.Find(each.Name) != each {
			return "Under " + explain.Code(js.Squeeze(cmp.Or(each.Rule.Parent, each.Rule).Selector)) + " it is " + explain.Code(each.Value) + "; the value above is the plain page's."
		}
	}
	return ""
}

func hoverUntil(site *schema.Site, offset int) (string, text.Span) {
	expression := until.Parse(site.Node.Str)
	whole := explain.Until(expression, site.Parent.Node.Get("repeat").IsTrue())
	for _, token := range tokensOf(site.Node) {
		if signal := vocab.FindSignal(token.Text); signal != nil && token.Span.Touches(offset) {
			return explain.Join(explain.Signal(signal), whole), token.Span
		}
	}
	if site.Key.Span.Touches(offset) {
		return explain.Join(site.Field.Doc, whole), site.Key.Span
	}
	return whole, site.Node.Span
}

// tokensOf scans an until, and gives the tokens their places in the file.
func tokensOf(source *tree.Node) []until.Token {
	tokens := until.Scan(source.Str)
	spans := make([]text.Span, len(tokens))
	for i, token := range tokens {
		spans[i] = token.Span
	}
	for i, place := range source.Parts(spans...) {
		tokens[i].Span = place.Span
	}
	return tokens
}
