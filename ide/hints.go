package ide

import (
	"cmp"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/plugin"
	"od-lsp/core/vocab"
)

// Hints shows what the host works out and the file does not say.
func Hints(v index.View) []Note {
	var hints []Note
	switch {
	case isSkill(v) && isReadByOpenDesign(v.Asset) && !v.Asset.IsFile():
		hints = guessHints(v)
	case isSidecar(v) && v.Asset.Plugin.Sidecar.Understood():
		hints = stageHints(v.Asset.Plugin)
	case isTokens(v):
		hints = valueHints(v.Asset.Design.Tokens)
	}
	hints = append(hints, aliasHints(v)...)
	return hints[:min(len(hints), maxDecorations)]
}

// aliasHints shows what Open Design looks up in place of a retired skill.
func aliasHints(v index.View) []Note {
	var hints []Note
	for _, ref := range v.Asset.Refs {
		namesASkill := ref.Kind == vocab.SkillRef && !ref.Declares && ref.File == v.File
		if target := vocab.SkillAliases[ref.Name]; namesASkill && target != "" {
			hints = append(hints, NewNote(ref.Site.Node.Span.End, "→ %s", target))
		}
	}
	return hints
}

// valueHints shows what an alias or a computed colour comes to.
func valueHints(tokens *design.Tokens) []Note {
	var hints []Note
	for _, variable := range tokens.Variables {
		value, resolves := tokens.Scope.Substitute(variable)
		if !resolves || !variable.Global() {
			continue
		}
		color, isColor := css.ParseColor(value)
		if isColor && strings.Contains(value, "color-mix(") {
			value = color.Hex()
		}
		isAlias := len(variable.Uses) > 0 && variable.Uses[0].Call == variable.ValueSpan
		if value != variable.Value && (isAlias || isColor) {
			hints = append(hints, NewNote(variable.ValueSpan.End, "= %s", english.Shorten(value, 40)))
		}
	}
	return hints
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
		hints = append(hints, NewNote(at, "%s: %s", guess.Key, guess.Setting))
	}
	return hints
}

func stageHints(p *plugin.Plugin) []Note {
	steps := p.Pipeline()
	if len(p.Stages) > 0 {
		return injectionHints(steps)
	}
	key := cmp.Or(p.Sidecar.Root.Key("od"), p.Sidecar.Root.Key("name"))
	if key == nil || len(steps) == 0 {
		return nil
	}
	return []Note{NewNote(key.File.LineAt(key.Span.Start).End, "inherits %s", strings.Join(steps.IDs(), " → "))}
}

// injectionHints shows the stages that Open Design adds, beside those that they precede or follow.
func injectionHints(steps []plugin.Step) []Note {
	var hints []Note
	for i, step := range steps {
		switch {
		case step.Origin != plugin.Injected:
		case step.ID == vocab.InjectedPlan.ID:
			hints = append(hints, NewNote(steps[i+1].Node.Span.Start, "%s (injected) →", step.ID))
		default:
			hints = append(hints, NewNote(steps[i-1].Node.Span.End, "→ %s (injected)", step.ID))
		}
	}
	return hints
}
