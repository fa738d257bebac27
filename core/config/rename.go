package config

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

const extraTokensKey = "extra-tokens"

// RenameExtraToken carries a token's new name into a brand's extra-tokens.
func (c *Config) RenameExtraToken(brand, from, to string) []text.Edit {
	var edits []text.Edit
	for _, item := range c.get(extraTokensKey, brand).Strings() {
		if item.Str == from {
			edits = append(edits, item.Content().Replace(to))
		}
	}
	return edits
}

// AllowingToken is the text of a new config that allows a brand one more token.
func AllowingToken(brand, token string) string {
	key, _ := frontmatter.Scalar(brand)
	return extraTokensKey + ":\n  " + key + ": [" + token + "]\n"
}

// AllowToken adds a token to a brand's extra-tokens. It fails where the file's shape leaves no sure place for it.
func (c *Config) AllowToken(brand, token string) (text.Edit, bool) {
	file := c.File
	brands, hasBrands := c.Root.Entry(extraTokensKey)
	if !hasBrands {
		addition := AllowingToken(brand, token)
		if len(file.Text) > file.Start() && !strings.HasSuffix(file.Text, "\n") {
			addition = "\n" + addition
		}
		return file.Insert(len(file.Text), addition), c.Root == nil || c.Root.Style == tree.Plain
	}
	if tokens, hasBrand := brands.Value.Entry(brand); hasBrand {
		return addTo(tokens, tree.List, token, "- "+token)
	}
	key, _ := frontmatter.Scalar(brand)
	entry := key + ": [" + token + "]"
	return addTo(brands, tree.Map, entry, entry)
}

// addTo appends to the list or map under a key, given the addition as it is spelt in brackets and on its own line.
func addTo(parent tree.Entry, kind tree.Kind, inBrackets, ownLine string) (text.Edit, bool) {
	node, file := parent.Value, parent.Key.File
	if node.Is(tree.Null) && node.Span.Len() == 0 {
		key := parent.Key.Span.Start
		return file.Insert(file.LineAt(key).End, "\n"+file.Indent(key)+"  "+ownLine), true
	}
	if !node.Is(kind) || node.Style == tree.Alias {
		return text.Edit{}, false
	}
	last, isEmpty := lastEnd(node)
	switch {
	case node.Style != tree.Flow:
		return file.Insert(file.LineAt(last).End, "\n"+file.Indent(node.Span.Start)+ownLine), true
	case isEmpty:
		return file.Insert(node.Span.Start+1, inBrackets), true
	}
	return file.Insert(last, ", "+inBrackets), true
}

// lastEnd is where the last member of a list or a map ends.
func lastEnd(node *tree.Node) (end int, isEmpty bool) {
	if n := len(node.Items); n > 0 {
		return node.Items[n-1].Span.End, false
	}
	if n := len(node.Entries); n > 0 {
		return node.Entries[n-1].Span().End, false
	}
	return 0, true
}

// RenameBrand carries a design system's new id into extra-tokens.
func (c *Config) RenameBrand(from, to string) []text.Edit {
	key := c.get(extraTokensKey).Key(from)
	if key == nil {
		return nil
	}
	return []text.Edit{frontmatter.Respell(key, to)}
}

// Literal is the pattern that matches one relative path.
var Literal = strings.NewReplacer("[", `\[`, "*", `\*`, "?", `\?`).Replace

// FollowMoves carries moves of files and folders into the config's paths, and into each pattern that starts with one.
func (c *Config) FollowMoves(moves []text.Move) []text.Edit {
	patterns := c.get("exclude").Strings()
	for _, override := range c.get("overrides").Elements() {
		patterns = append(patterns, override.Get("paths").Strings()...)
	}
	var edits []text.Edit
	for _, pattern := range patterns {
		edits = append(edits, c.follow(pattern, moves, Literal, "!", "./", "/")...)
	}
	paths := slices.Concat(c.AllRoots(), slices.Concat(c.Mirrors()...))
	if c.Baseline() != "" {
		paths = append(paths, c.get("baseline"))
	}
	for _, written := range paths {
		edits = append(edits, c.follow(written, moves, path.Clean, "./")...)
	}
	return edits
}

// follow updates one path, which may start with the given leads, for the first move that concerns it.
func (c *Config) follow(node *tree.Node, moves []text.Move, spell func(string) string, leads ...string) []text.Edit {
	folder := path.Dir(c.File.Path)
	written := node.Str
	for _, lead := range leads {
		written = strings.TrimPrefix(written, lead)
	}
	for _, move := range moves {
		if _, movesAlong := pathkey.Within(move.From, folder); movesAlong {
			continue // its own paths still hold
		}
		rest, found := strings.CutPrefix(written, spell(pathkey.Relative(folder, move.From)))
		if found && (rest == "" || rest[0] == '/') {
			lead := strings.TrimSuffix(node.Str, written)
			return []text.Edit{frontmatter.Respell(node, lead+spell(pathkey.Relative(folder, move.To))+rest)}
		}
	}
	return nil
}
