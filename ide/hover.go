package ide

import (
	"cmp"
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

// Explainer is for a model that has more to say than its vocabulary. An empty answer leaves it to the vocabulary.
type Explainer interface {
	Hover(v index.View, offset int) (markdown string, span text.Span)
}

// Hover explains what the cursor is on, in Markdown. It is empty where there is nothing to say.
func Hover(v index.View, offset int) (markdown string, span text.Span) {
	for model := range index.ModelsOf[Explainer](v.Asset) {
		if markdown, span := model.Hover(v, offset); markdown != "" {
			return markdown, span
		}
	}
	site, onKey := siteAt(v, offset)
	if site != nil && site.Field.Syntax == vocab.UntilSyntax && site.Node.String() != "" {
		return hoverUntil(site, offset)
	}
	if ref, found := v.Asset.RefAt(v.File, offset); found {
		if markdown := explainRef(v, ref); markdown != "" {
			return markdown, ref.Span
		}
	}
	if entry, call, found := calledSkillAt(v, offset); found {
		return explain.Entry(v.Snapshot, entry), call.Span
	}
	if site == nil {
		return hoverBody(v, offset)
	}
	if site.Field.Ref == vocab.CapabilityRef { // the cursor may be on the id in connector:<id>
		if markdown := explain.Capability(site.Node.Str); markdown != "" {
			return markdown, site.Node.Content().Span
		}
	}
	if onKey {
		return explainSite(v, site), site.Key.Span
	}
	return explainSite(v, site), site.Node.Span
}

// siteAt finds the innermost described value or key that the cursor touches.
func siteAt(v index.View, offset int) (found *schema.Site, onKey bool) {
	document, _ := v.Asset.Document(v.File)
	schema.Walk(document.Root, document.Field, func(site *schema.Site) {
		isLeaf := len(site.Node.Entries)+len(site.Node.Items) == 0 && site.Parent != nil
		switch {
		case site.Key != nil && site.Key.Span.Touches(offset) && site.Key.File == v.File:
			found, onKey = site, true
		case !onKey && isLeaf && site.Node.Span.Touches(offset):
			found = site
		}
	})
	return found, onKey
}

func explainSite(v index.View, site *schema.Site) string {
	paragraphs := []string{explain.Field(site.Path(), site.Described(), v.Asset, v.File)}
	if value, known := site.Field.Word(site.Node.Str); known && site.Node.Is(tree.String) {
		paragraphs = append(paragraphs, explain.Value(value))
	}
	if isSkill(v) {
		paragraphs = append(paragraphs, skillNote(v, site))
	}
	return explain.Join(paragraphs...)
}

// skillNote says what the hosts make of this skill's own value.
func skillNote(v index.View, site *schema.Site) string {
	switch site.Path() {
	case "name":
		return bullets(explain.Verdicts(v.Snapshot.Catalog, v.Asset))
	case "description":
		return bullets(explain.Limits(v.Asset, "description"))
	case "od.mode", "od.platform", "od.scenario":
		setting := v.Asset.Skill.Setting(site.Field.Key)
		if setting.Guessed && isReadByOpenDesign(v.Asset) {
			return "Open Design does not accept this value, and guesses " + explain.Literal(setting.String()) + "."
		}
	}
	return ""
}

func bullets(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "- " + strings.Join(lines, "\n- ")
}

func explainRef(v index.View, ref index.Ref) string {
	switch ref.Kind {
	case vocab.TokenRef:
		return explainToken(v, ref)
	case vocab.AtomRef:
		if atom, found := vocab.FindAtom(ref.Name); found {
			return explain.Atom(atom)
		}
	case vocab.CapabilityRef:
		return explain.Capability(ref.Name)
	case vocab.CraftRef, vocab.SkillRef, vocab.DesignRef, vocab.SubagentRef, vocab.AgentSkillRef:
		if entry, found := v.Snapshot.Catalog.Resolve(ref.Kind, ref.Name, v.Asset); found && !ref.Declares {
			return explain.Entry(v.Snapshot, entry)
		}
	case vocab.InputRef:
		if v.Asset.Plugin != nil && !ref.Declares {
			return explainInput(v.Asset.Plugin, ref.Name)
		}
	case vocab.StageRef:
		return explainStage(v.Asset.Plugin, ref.Name)
	default:
	}
	return ""
}

func explainToken(v index.View, ref index.Ref) string {
	isKnown := v.Asset.Design.Tokens.Find(ref.Name) != nil || vocab.FindToken(ref.Name) != nil
	if ref.Mention && !isKnown {
		return "" // prose about something else, such as a command-line flag
	}
	return explain.Join(explain.Token(v.Asset, ref.Name), overrideNote(v, ref))
}

func explainInput(p *plugin.Plugin, name string) string {
	for _, input := range p.OD("inputs").Elements() {
		if input.Get("name").String() == name {
			return explain.Input(input)
		}
	}
	return ""
}

func explainStage(p *plugin.Plugin, id string) string {
	steps := p.Pipeline()
	for _, step := range steps {
		if step.ID == id {
			return explain.Join(explain.Stage(step), "Pipeline: "+explain.Literal(steps.String()))
		}
	}
	return ""
}

// overrideNote tells a theme's declaration from the value that holds on the plain page.
func overrideNote(v index.View, ref index.Ref) string {
	if !isTokens(v) {
		return ""
	}
	tokens := v.Asset.Design.Tokens
	for _, variable := range tokens.Variables {
		inTheme := variable.Rule != nil && !variable.Global()
		if variable.NameSpan == ref.Span && inTheme && tokens.Find(variable.Name) != variable {
			selector := js.Squeeze(cmp.Or(variable.Rule.Parent, variable.Rule).Selector)
			return "Under " + explain.Code(selector) + " the value is " + explain.Code(variable.Value) +
				". The value above applies outside that selector."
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
