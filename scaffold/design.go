package scaffold

import (
	"cmp"
	"embed"
	"html"
	"path"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/text"
	"od-lsp/core/theme"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

//go:embed design
var designTemplates embed.FS

// fill gives a template with each {{name}} replaced. The arguments are names and values in turn.
func fill(template string, namesAndValues ...string) string {
	content, err := designTemplates.ReadFile("design/" + template)
	if err != nil {
		panic(err) // the templates are compiled in
	}
	pairs := []string{"\r\n", "\n"}
	for pair := range slices.Chunk(namesAndValues, 2) {
		pairs = append(pairs, "{{"+pair[0]+"}}", pair[1])
	}
	return strings.NewReplacer(pairs...).Replace(string(content))
}

// schemeSelector is the hook by which Open Design's pages choose the "dark" or the "light" theme.
func schemeSelector(scheme string) string { return `[data-theme="` + scheme + `"]` }

// DesignSystem starts a package from a theme, with the four files that Open Design's catalogue and prompt read.
func DesignSystem(project, name string, from *theme.Theme) *Asset {
	title := english.Title(name)
	summary, origin := summaryPrompt, originalWork
	asset := &Asset{Folder: path.Join(project, host.DesignFolder, name)}
	if len(from.Files) > 0 {
		asset.imported = from.Tokens
		source := path.Base(from.Files[0])
		summary = cmp.Or(from.Description, "The look of "+title+", started from the theme in "+source+".")
		origin = "Imported from " + source
	}
	tokens := tokenBlocks(from, true)
	parsed := design.ParseTokens(&text.File{Text: tokens})

	asset.Add(vocab.TokensFile, tokens)
	asset.Add(vocab.FixtureFile, fixtureText(title, tokenBlocks(from, false)))
	asset.Add(vocab.ProseFile, proseText(title, summary, parsed))
	asset.Add(vocab.ManifestFile, manifestText(name, design.Card{Title: title, Category: "Uncategorized"}, origin))
	return asset
}

const (
	summaryPrompt = "Say in a sentence or two how this brand looks and feels."
	originalWork  = "Original work"
)

// tokenBlocks writes the main block and that of each other scheme. With notes, it marks the placeholders.
func tokenBlocks(from *theme.Theme, notes bool) string {
	blocks := design.WriteTokens(from.Tokens, notes)
	if len(from.Dark) > 0 {
		blocks += "\n" + design.WriteBlock(schemeSelector("dark"), from.Dark, notes)
	}
	if len(from.Light) > 0 {
		blocks += "\n" + design.WriteBlock(schemeSelector("light"), from.Light, notes)
	}
	return blocks
}

// otherSchemes lists which of "dark" and "light" have a block of their own.
func otherSchemes(tokens *design.Tokens) []string {
	return slices.DeleteFunc([]string{"dark", "light"}, func(scheme string) bool {
		isItsBlock := func(rule *css.Rule) bool { return rule.Selector == schemeSelector(scheme) }
		return !slices.ContainsFunc(tokens.Themes(), isItsBlock)
	})
}

func fixtureText(title, tokens string) string {
	return fill("fixture.html", "title", html.EscapeString(title), "tokens", tokens)
}

// proseText names the four colours so that Open Design's swatches are the tokens' own.
func proseText(title, summary string, tokens *design.Tokens) string {
	dark := ""
	for _, scheme := range otherSchemes(tokens) {
		dark += "\nFor the " + scheme + " theme, copy its block from `tokens.css` too, " +
			"and put `data-theme=\"" + scheme + "\"` on `<html>`."
	}
	return fill("prose.md", "title", title, "summary", summary, "swatches", tokens.SwatchList(), "dark", dark)
}

func manifestText(id string, card design.Card, origin string) string {
	files := tree.NewMap().
		SetString("design", vocab.ProseFile).
		SetString("tokens", vocab.TokensFile).
		SetString("components", vocab.FixtureFile)
	manifest := tree.NewMap().
		SetString("schemaVersion", vocab.ManifestVersion).
		SetString("id", id).
		SetString("name", card.Title).
		SetString("category", card.Category).
		Set("source", tree.NewMap().SetString("type", "bundled").SetString("origin", origin)).
		Set("files", files)
	return manifest.JSON("  ") + "\n"
}
