package ide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/until"
	"od-lsp/core/vocab"
)

// maxDecorations bounds the hints, swatches and links of one file.
const maxDecorations = 5000

// Note is a short text shown at an offset: an inlay hint or a code lens.
type Note struct {
	Offset int
	Text   string
}

func note(offset int, format string, args ...any) Note {
	return Note{offset, english.Shorten(fmt.Sprintf(format, args...), 200)}
}

func isSkill(v index.View) bool { return v.Asset.Skill != nil && v.File == v.Asset.Skill.File }
func isSidecar(v index.View) bool {
	return v.Asset.Plugin != nil && v.File == v.Asset.Plugin.Sidecar.File
}

// sheetOf is the file's CSS, or nil.
func sheetOf(v index.View) *css.Sheet {
	switch d := v.Asset.Design; {
	case d == nil || d.Tokens == nil:
	case v.File == d.Tokens.File:
		return d.Tokens.Sheet
	case d.Fixture != nil && v.File == d.Fixture.File:
		return d.Fixture.Sheet
	}
	return nil
}

// Lenses gives the one-line verdict on a file.
func Lenses(v index.View) []Note {
	switch a := v.Asset; {
	case isSkill(v):
		return []Note{note(0, "%s", v.Snapshot.Catalog.Glance(a, a.Project()))}
	case isSidecar(v) && a.Plugin.Refusal() != "":
		return []Note{note(0, "Open Design: %s", a.PluginStatus().Describe(""))}
	case isSidecar(v):
		at := 0
		if pipeline := a.Plugin.Sidecar.Root.Get("od").Key("pipeline"); pipeline != nil {
			at = pipeline.Span.Start
		}
		return []Note{note(0, "Open Design: %s", a.PluginStatus().Describe("")), note(at, "Runs: %s", a.Plugin.Pipeline())}
	case sheetOf(v) != nil && v.File == a.Design.Tokens.File:
		declared, total := a.Design.Tokens.Coverage(nil)
		return []Note{note(a.Design.Tokens.Block.Head.Start, "%d of %d tokens · importer's score %s", declared, total, a.Design.Contract())}
	}
	return nil
}

// Hints shows what the host works out and the file does not say.
func Hints(v index.View) []Note {
	var hints []Note
	if isSkill(v) && v.Asset.SkillKeys()&vocab.OpenDesign != 0 && !v.Asset.IsFile() {
		hints = guessHints(v)
	}
	if isSidecar(v) && v.Asset.Plugin.Sidecar.Understood() {
		hints = stageHints(v.Asset.Plugin)
	}
	for _, ref := range v.Asset.Refs {
		if target := vocab.SkillAliases[ref.Name]; target != "" && ref.Kind == vocab.SkillRef && !ref.Declares && ref.File == v.File {
			hints = append(hints, note(ref.Site.Node.Span.End, "→ %s", target))
		}
	}
	if sheet := sheetOf(v); sheet != nil && sheet == v.Asset.Design.Tokens.Sheet {
		for _, variable := range sheet.Variables {
			value, resolves := v.Asset.Design.Tokens.Scope.Substitute(variable)
			color, isColor := css.ParseColor(value)
			if isColor && strings.Contains(value, "color-mix(") {
				value = color.Hex()
			}
			if isAlias := len(variable.Uses) > 0 && variable.Uses[0].Call == variable.ValueSpan; resolves && variable.Global() && value != variable.Value && (isAlias || isColor) {
				hints = append(hints, note(variable.ValueSpan.End, "= %s", english.Shorten(value, 40)))
			}
		}
	}
	return hints[:min(len(hints), maxDecorations)]
}

func guessHints(v index.View) []Note {
	s := v.Asset.Skill
	registered := s.Registered(nil)
	if registered == nil {
		return nil
	}
	// A value that is not written is shown on the od line, or else on the opening fence.
	home := v.File.FirstLine().Span.End
	if od := s.Written.Key("od"); od != nil {
		home = v.File.LineAt(od.Span.Start).End
	}
	var hints []Note
	for _, guess := range registered.Guesses() {
		at := home
		if key := s.Written.Get("od").Key(guess.Key); key != nil {
			at = v.File.LineAt(key.Span.Start).End
		}
		hints = append(hints, note(at, "%s: %s", guess.Key, guess.Setting))
	}
	return hints
}

func stageHints(p *plugin.Plugin) []Note {
	steps := p.Pipeline()
	if len(p.Stages) == 0 {
		if key := cmp.Or(p.Sidecar.Root.Key("od"), p.Sidecar.Root.Key("name")); key != nil && len(steps) > 0 {
			return []Note{note(key.File.LineAt(key.Span.Start).End, "inherits %s", strings.Join(steps.IDs(), " → "))}
		}
		return nil
	}
	var hints []Note
	for i, step := range steps {
		switch {
		case step.Origin != plugin.Injected:
		case step.ID == vocab.InjectedPlan.ID:
			hints = append(hints, note(steps[i+1].Node.Span.Start, "%s (injected) →", step.ID))
		default:
			hints = append(hints, note(steps[i-1].Node.Span.End, "→ %s (injected)", step.ID))
		}
	}
	return hints
}

// Swatch is a colour shown beside the text that gives it.
type Swatch struct {
	Span  text.Span
	Color css.Color
}

// Swatches lists the colours of a design system's CSS: each token's value, and each other use of a colour token.
func Swatches(v index.View) []Swatch {
	sheet := sheetOf(v)
	if sheet == nil {
		return nil
	}
	tokens := v.Asset.Design.Tokens
	scope := tokens.Scope
	if sheet != tokens.Sheet {
		scope = sheet.Resolve(nil)
	}
	var swatches []Swatch
	covered := map[text.Span]bool{}
	for _, variable := range sheet.Variables {
		value, _ := scope.Substitute(variable)
		if color, isColor := css.ParseColor(value); isColor && vocab.KindOfToken(variable.Name) != vocab.FontFamily {
			swatches = append(swatches, Swatch{variable.ValueSpan, color})
			for _, use := range variable.Uses {
				covered[use.Call] = true
			}
		}
	}
	for _, use := range sheet.Uses {
		if color, isColor := tokens.Color(use.Name); isColor && !covered[use.Call] && !use.HasFallback {
			swatches = append(swatches, Swatch{use.Call, color})
		}
	}
	return swatches[:min(len(swatches), maxDecorations)]
}

// Spellings lists what a colour picker may write over a swatch, the present notation first.
// A use of a token stays as it is, so that touching the picker cannot cut it off from the token.
func Spellings(v index.View, span text.Span, color css.Color) []string {
	current := v.File.Slice(span)
	if sheet := sheetOf(v); sheet != nil && strings.Contains(current, "var(") && !slices.ContainsFunc(sheet.Variables, func(each *css.Variable) bool { return each.ValueSpan == span }) {
		return []string{current}
	}
	spellings := color.Spellings()
	if i := slices.IndexFunc(spellings, func(s string) bool { return text.HasPrefixFold(current, s[:3]) }); i > 0 {
		spellings[0], spellings[i] = spellings[i], spellings[0]
	}
	return spellings
}

// SemanticTypes are the standard token types that Semantics uses, by index.
var SemanticTypes = []string{"variable", "number", "keyword", "operator", "parameter"}

// Semantic is a coloured span inside a string.
type Semantic struct {
	Span text.Span
	Type int
}

// Semantics colours the inside of until expressions and placeholders, in order.
func Semantics(v index.View) []Semantic {
	if v.Asset.Plugin == nil {
		return nil
	}
	var found []Semantic
	add := func(span text.Span, name string) {
		found = append(found, Semantic{span, slices.Index(SemanticTypes, name)})
	}
	for _, stage := range v.Asset.Plugin.Stages {
		source := stage.Node.Get("until")
		if !source.Is(tree.String) || source.File != v.File {
			continue
		}
		for _, token := range tokensOf(source) {
			switch _, isNumber := js.Number(token.Text); {
			case vocab.FindSignal(token.Text) != nil:
				add(token.Span, "variable")
			case isNumber:
				add(token.Span, "number")
			case token.Kind == until.Literal:
				add(token.Span, "keyword")
			case token.Kind == until.Comparison || token.Kind == until.Join:
				add(token.Span, "operator")
			}
		}
	}
	for _, ref := range v.Asset.Refs {
		if ref.Kind == vocab.InputRef && !ref.Declares && ref.File == v.File && vocab.InputName.Fits(ref.Name) {
			add(ref.Span, "parameter")
		}
	}
	slices.SortFunc(found, func(a, b Semantic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}
