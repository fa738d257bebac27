package ide

import (
	"cmp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Symbol is an entry of a file's outline, or an asset of the workspace.
type Symbol struct {
	Name, Detail string
	// Kind is what the name declares, or NoRef for a plain key or a group.
	Kind      vocab.Ref
	IsHeading bool
	// Place is the name, and Whole all that it stands for.
	text.Place
	Whole    text.Span
	Children []Symbol
}

// Outline lists a file's keys, stages, inputs and headings, or its tokens by layer.
func Outline(v index.View) []Symbol {
	if isTokens(v) {
		return tokenOutline(v.Asset)
	}
	document, _ := v.Asset.Document(v.File)
	symbols := outline(document.Root, document.Field)
	if isSkill(v) {
		headings := v.Asset.Skill.Headings()
		symbols = append(symbols, headingSymbols(v.File, headings[:min(len(headings), maxDecorations)])...)
	}
	return symbols
}

func newSymbol(name, detail string, at text.Place, whole text.Span) Symbol {
	return Symbol{Name: english.Shorten(name, 80), Detail: english.Shorten(detail, 60), Place: at, Whole: whole}
}

func outline(node *tree.Node, field *vocab.Field) []Symbol {
	if field == nil || node == nil || node.Style == tree.Alias {
		return nil
	}
	var symbols []Symbol
	if len(field.Fields) > 0 {
		for _, entry := range node.Entries {
			key := newSymbol(entry.Key.Str, entry.Value.Str, entry.Key.Place, entry.Span())
			key.Children = outline(entry.Value, field.Child(node, entry.Key.Str))
			symbols = append(symbols, key)
		}
	}
	for _, item := range node.Items {
		symbols = append(symbols, itemSymbols(item, field.Each)...)
	}
	// Editors refuse a symbol with no name.
	symbols = slices.DeleteFunc(symbols, func(symbol Symbol) bool { return js.Trim(symbol.Name) == "" })
	return symbols[:min(len(symbols), maxDecorations)]
}

// itemSymbols shows a stage, an input or the like by its own name.
func itemSymbols(item *tree.Node, field *vocab.Field) []Symbol {
	atoms := strings.Join(tree.Texts(item.Get("atoms").Strings()), ", ")
	detail := cmp.Or(atoms, item.Get("type").String(), item.Get("kind").String())
	var symbols []Symbol
	for _, key := range []string{"id", "name"} {
		name, described := item.Get(key), field.Child(item, key)
		if name.Is(tree.String) && described != nil && item.Span.Covers(name.Span) {
			symbol := newSymbol(name.Str, detail, name.Place, item.Span)
			symbol.Kind = described.Ref
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

func tokenOutline(asset *index.Asset) []Symbol {
	var groups []Symbol
	for _, layer := range append(slices.Clone(vocab.Layers), vocab.Extension, nil) {
		members := tokensOfLayer(asset, layer)
		if len(members) == 0 {
			continue
		}
		name := "other tokens"
		if layer != nil {
			name = layer.Name
		}
		first, last := members[0], members[len(members)-1]
		whole := text.Span{Start: first.Span.Start, End: last.Whole.End}
		group := newSymbol(name, english.Count(len(members), "token"), first.Place, whole)
		group.Children = members
		groups = append(groups, group)
	}
	return groups
}

func tokensOfLayer(asset *index.Asset, layer *vocab.Layer) []Symbol {
	tokens, extra := asset.Design.Tokens, asset.ExtraTokens()
	var symbols []Symbol
	for _, variable := range tokens.Variables[:min(len(tokens.Variables), maxDecorations)] {
		if asset.Design.Layer(variable.Name, extra) == layer && tokens.Find(variable.Name) == variable {
			symbol := newSymbol(variable.Name, variable.Value, tokens.File.Place(variable.NameSpan), variable.Span)
			symbol.Kind = vocab.TokenRef
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

// Search lists the assets whose names hold the letters of a query in order.
func Search(snapshot *index.Snapshot, query string) []Symbol {
	var symbols []Symbol
	for _, summary := range snapshot.Summaries() {
		if !summary.Reported {
			continue
		}
		for _, title := range summary.Digest().Titles {
			if !holdsInOrder(title.Name, query) || js.Trim(title.Name) == "" {
				continue
			}
			if title.Kind != vocab.CraftRef || snapshot.Catalog.Serves(summary, title) {
				symbol := newSymbol(title.Name, title.Noun, title.Place, title.Place.Span)
				symbol.Kind = title.Kind
				symbols = append(symbols, symbol)
			}
		}
	}
	return symbols
}

func holdsInOrder(name, letters string) bool {
	rest := strings.ToLower(letters)
	for _, r := range strings.ToLower(name) {
		rest = strings.TrimPrefix(rest, string(r))
	}
	return rest == ""
}
