package design

import (
	"strings"

	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// This file writes a package's first report and list of source tokens. No guard rebuilds either, so a sync only
// corrects them afterwards.

const sourceScope = "tokens.css"

// NewReport writes the token contract report of a package whose tokens.css is its source.
func (p *Package) NewReport(timestamp string) string {
	declared := p.Tokens.byLine()
	entries := tree.NewList()
	var source []Declaration
	own, aliases := 0, 0
	for _, token := range vocab.Tokens {
		declaration, found := declared[token.Name]
		if !found {
			continue
		}
		entries.Items = append(entries.Items, p.Tokens.newEntry(token, declaration))
		source = append(source, declaration)
		if token.Layer.OwnValue {
			own++
		}
		if strings.HasPrefix(declaration.Value, "var(") {
			aliases++
		}
	}
	layers := tree.NewMap()
	for _, layer := range vocab.Layers {
		_, total := p.Tokens.Coverage(layer)
		layers.Set(layer.Name, tree.NewNumber(total))
	}
	contract := bindAll(source)
	summary := tree.NewMap().
		Set("totalTokens", tree.NewNumber(len(vocab.Tokens))).
		Set("declaredTokens", tree.NewNumber(len(source))).
		Set("sourceBackedTokens", tree.NewNumber(len(source))).
		Set("sourceBackedA1", tree.NewNumber(own)).
		Set("fallbackTokens", tree.NewNumber(len(vocab.Tokens)-len(source))).
		Set("aliasTokens", tree.NewNumber(aliases)).
		Set("layerCounts", layers).
		Set("score", tree.NewNumber(contract.Score)).
		SetString("grade", contract.Grade).
		Set("recommendRebuild", tree.NewBool(contract.Rebuild))
	return render(tree.NewMap().
		Set("schemaVersion", tree.NewNumber(1)).
		SetString("contract", contractName).
		SetString("generatedAt", timestamp).
		SetString("sourceScope", sourceScope).
		Set("summary", summary).
		Set("tokens", entries))
}

// NewSourceTokens writes the list of tokens that a bundled package keeps as evidence.
func (p *Package) NewSourceTokens(timestamp string) string {
	declared := p.Tokens.byLine()
	entries := tree.NewList()
	for _, token := range vocab.Tokens {
		if declaration, found := declared[token.Name]; found {
			entries.Items = append(entries.Items, tree.NewMap().
				SetString("name", token.Name).
				SetString("value", declaration.Value).
				SetString("layer", token.Layer.Name).
				SetString("source", p.Tokens.cite(declaration)))
		}
	}
	return render(tree.NewMap().
		Set("schemaVersion", tree.NewNumber(1)).
		SetString("sourceScope", sourceScope).
		SetString("brandId", p.ID).
		Set("files", tree.NewStrings(vocab.ProseFile, vocab.TokensFile, vocab.FixtureFile)).
		SetString("generatedAt", timestamp).
		Set("tokens", entries))
}
