package design

import (
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// This file writes a package's first report and list of source tokens. No guard rebuilds either, so a sync only
// corrects them afterwards.

const sourceScope = "tokens.css"

// The reasons that a report gives for a value that nobody has chosen.
const (
	placeholderReason = "A placeholder. The brand has not chosen this value yet."
	defaultReason     = "The schema's default. The imported theme has no value for it."
)

// NewReport writes the token contract report of a package. Imported says where each value came from, if the package
// is being made from a theme. Otherwise tokens.css is the source of every value that it does not mark TODO.
func (p *Package) NewReport(timestamp string, imported ...Binding) string {
	declared := p.Tokens.byLine()
	entries := tree.NewList()
	for _, token := range vocab.Tokens {
		declaration, found := declared[token.Name]
		if !found {
			continue
		}
		entry := p.Tokens.newEntry(token, declaration)
		if i := slices.IndexFunc(imported, func(b Binding) bool { return b.Name == token.Name }); i >= 0 {
			setOrigin(entry, imported[i])
		} else if p.Tokens.isPlaceholder(declaration) {
			setOrigin(entry, Binding{Confidence: Low})
		}
		entries.Items = append(entries.Items, entry)
	}
	return render(tree.NewMap().
		Set("schemaVersion", tree.NewNumber(1)).
		SetString("contract", contractName).
		SetString("generatedAt", timestamp).
		SetString("sourceScope", sourceScope).
		Set("summary", summaryOf(entries.Items)).
		Set("tokens", entries))
}

func (t *Tokens) isPlaceholder(declaration Declaration) bool {
	return strings.Contains(t.File.Slice(t.File.LineAt(declaration.Span.Start)), placeholderNote)
}

func setOrigin(entry *tree.Node, origin Binding) {
	reason := defaultReason
	switch {
	case origin.Derived:
		reason = "Worked out from " + origin.Source + " in the imported theme."
	case origin.Source != "":
		reason = "Taken from " + origin.Source + " in the imported theme."
	case origin.Confidence == Low:
		reason = placeholderReason
	}
	entry.Get("confidence").Str = string(origin.Confidence)
	entry.Get("reason").Str = reason
}

// summaryOf grades a report's entries by the importer's formula.
func summaryOf(entries []*tree.Node) *tree.Node {
	var counts tally
	layers := map[*vocab.Layer]int{}
	aliases := 0
	for _, token := range vocab.Tokens {
		layers[token.Layer]++
		binding := bind(token, nil)
		isToken := func(entry *tree.Node) bool { return entry.Get("name").String() == token.Name }
		if i := slices.IndexFunc(entries, isToken); i >= 0 {
			binding.Confidence = Confidence(entries[i].Get("confidence").String())
			if strings.HasPrefix(entries[i].Get("value").String(), "var(") {
				aliases++
			}
		}
		if binding.Confidence == High || binding.Confidence == Medium {
			binding.Source = token.Name
		}
		counts.add(token, binding)
	}
	layerCounts := tree.NewMap()
	for _, layer := range vocab.Layers {
		layerCounts.Set(layer.Name, tree.NewNumber(layers[layer]))
	}
	return tree.NewMap().
		Set("totalTokens", tree.NewNumber(len(vocab.Tokens))).
		Set("declaredTokens", tree.NewNumber(len(entries))).
		Set("sourceBackedTokens", tree.NewNumber(int(counts.all-counts.defaulted-counts.aliased))).
		Set("sourceBackedA1", tree.NewNumber(int(counts.ownBound))).
		Set("fallbackTokens", tree.NewNumber(int(counts.defaulted))).
		Set("aliasTokens", tree.NewNumber(aliases)).
		Set("layerCounts", layerCounts).
		Set("score", tree.NewNumber(counts.score())).
		SetString("grade", gradeOf(counts.score())).
		Set("recommendRebuild", tree.NewBool(counts.isWeak()))
}

// regrade records that the author has changed values that NewReport said nobody had chosen, and grades the report anew.
// A report that another program wrote has none of those reasons, and is left as it is.
func (p *Package) regrade(declared map[string]Declaration) []text.Edit {
	file := p.Report.File
	root := jsondoc.Parse(file).Root
	entries := slices.Clone(root.Get("tokens").Elements())
	var edits []text.Edit
	for i, entry := range entries {
		reason := entry.Get("reason")
		now, found := declared[entry.Get("name").String()]
		wasUnchosen := reason.String() == placeholderReason || reason.String() == defaultReason
		if !found || !wasUnchosen || now.Value == js.Squeeze(entry.Get("value").String()) {
			continue
		}
		high := tree.NewString(string(High))
		entries[i] = entry.With("confidence", high).With("value", tree.NewString(now.Value))
		edits = append(edits, file.Replace(entry.Get("confidence").Span, high.JSON("")),
			file.Replace(reason.Span, tree.NewString(declaredReason).JSON("")))
	}
	if len(edits) == 0 {
		return nil
	}
	for _, figure := range summaryOf(entries).Entries {
		if old := root.Get("summary", figure.Key.Str); old != nil && !old.Is(tree.Map) {
			edits = append(edits, file.Replace(old.Span, figure.Value.JSON("")))
		}
	}
	return edits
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
