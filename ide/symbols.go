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
	Kind vocab.Ref
	// Place is the name, and Whole all that it stands for.
	text.Place
	Whole    text.Span
	Children []Symbol
}

// Outline lists a file's keys, stages and inputs, or its tokens by layer.
func Outline(v index.View) []Symbol {
	if sheet := sheetOf(v); sheet != nil && sheet == v.Asset.Design.Tokens.Sheet {
		return tokenOutline(v.Asset)
	}
	document, _ := v.Asset.Document(v.File)
	return outline(document.Root, document.Field)
}

func outline(node *tree.Node, field *vocab.Field) []Symbol {
	if field == nil || node == nil || node.Style == tree.Alias {
		return nil
	}
	var symbols []Symbol
	add := func(name *tree.Node, whole text.Span, kind vocab.Ref, detail string, children []Symbol) {
		if js.Trim(name.Str) != "" && len(symbols) < maxDecorations { // editors refuse a symbol with no name
			symbols = append(symbols, Symbol{english.Shorten(name.Str, 80), english.Shorten(detail, 60), kind, name.Place, whole, children})
		}
	}
	for _, entry := range node.Entries {
		if child := field.Child(node, entry.Key.Str); len(field.Fields) > 0 {
			add(entry.Key, entry.Span(), vocab.NoRef, entry.Value.Str, outline(entry.Value, child))
		}
	}
	for _, item := range node.Items {
		for _, key := range []string{"id", "name"} {
			if name, named := item.Get(key), field.Each.Child(item, key); name.Is(tree.String) && named != nil && item.Span.Covers(name.Span) {
				add(name, item.Span, named.Ref, cmp.Or(strings.Join(tree.Texts(item.Get("atoms").Strings()), ", "), item.Get("type").String(), item.Get("kind").String()), nil)
			}
		}
	}
	return symbols
}

func tokenOutline(a *index.Asset) []Symbol {
	tokens, extra := a.Design.Tokens, a.ExtraTokens()
	var groups []Symbol
	for _, layer := range append(slices.Clone(vocab.Layers), vocab.Extension, nil) {
		group := Symbol{Name: "outside the schema"}
		if layer != nil {
			group.Name = layer.Name
		}
		for _, v := range tokens.Variables[:min(len(tokens.Variables), maxDecorations)] {
			if a.Design.Layer(v.Name, extra) == layer && tokens.Find(v.Name) == v {
				group.Children = append(group.Children, Symbol{english.Shorten(v.Name, 80), english.Shorten(v.Value, 60), vocab.TokenRef, tokens.File.Place(v.NameSpan), v.Span, nil})
			}
		}
		if n := len(group.Children); n > 0 {
			group.Detail, group.Place = english.Count(n, "token"), group.Children[0].Place
			group.Whole = text.Span{Start: group.Span.Start, End: group.Children[n-1].Whole.End}
			groups = append(groups, group)
		}
	}
	return groups
}

// Search lists the assets whose names hold the letters of a query in order.
func Search(snapshot *index.Snapshot, query string) []Symbol {
	var symbols []Symbol
	add := func(name string, kind vocab.Ref, at text.Place) {
		rest := strings.ToLower(query)
		for _, r := range strings.ToLower(name) {
			rest = strings.TrimPrefix(rest, string(r))
		}
		if rest == "" && js.Trim(name) != "" {
			symbols = append(symbols, Symbol{Name: english.Shorten(name, 80), Detail: kind.String(), Kind: kind, Place: at, Whole: at.Span})
		}
	}
	for _, summary := range snapshot.Summaries() {
		if !summary.Reported {
			continue
		}
		for _, title := range summary.Digest().Titles {
			if title.Kind != vocab.CraftRef || snapshot.Catalog.Serves(summary, title) {
				add(title.Name, title.Kind, title.Place)
			}
		}
	}
	return symbols
}
