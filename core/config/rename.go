package config

import (
	"path"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// RenameExtraToken carries a token's new name into a brand's extra-tokens.
func (c *Config) RenameExtraToken(brand, from, to string) []text.Edit {
	var edits []text.Edit
	for _, item := range c.get("extra-tokens", brand).Strings() {
		if item.Str == from {
			edits = append(edits, item.Content().Replace(to))
		}
	}
	return edits
}

// RenameBrand carries a design system's new id into extra-tokens.
func (c *Config) RenameBrand(from, to string) []text.Edit {
	if key := c.get("extra-tokens").Key(from); key != nil {
		return []text.Edit{key.Content().Replace(to)}
	}
	return nil
}

// Literal is the pattern that matches one relative path.
var Literal = strings.NewReplacer("[", `\[`, "*", `\*`, "?", `\?`).Replace

// FollowMoves carries moves of files and folders into the roots, and into each pattern that starts with such a path.
func (c *Config) FollowMoves(moves []text.Move) []text.Edit {
	patterns := c.get("exclude").Strings()
	for _, o := range c.overrides {
		patterns = append(patterns, o.node.Get("paths").Strings()...)
	}
	var edits []text.Edit
	folder := path.Dir(c.File.Path)
	follow := func(node *tree.Node, spell func(string) string, leads ...string) {
		written := node.Str
		for _, lead := range leads {
			written = strings.TrimPrefix(written, lead)
		}
		for _, move := range moves {
			rest, found := strings.CutPrefix(written, spell(pathkey.Relative(folder, move.From)))
			// A config that moves along keeps its own paths.
			if _, along := pathkey.Within(move.From, folder); found && !along && (rest == "" || rest[0] == '/') {
				edits = append(edits, respell(node, strings.TrimSuffix(node.Str, written)+spell(pathkey.Relative(folder, move.To))+rest))
				return
			}
		}
	}
	for _, pattern := range patterns {
		follow(pattern, Literal, "!", "./", "/")
	}
	for _, root := range c.AllRoots() {
		follow(root, path.Clean, "./")
	}
	return edits
}

// respell keeps a string's quotes where it can.
func respell(node *tree.Node, s string) text.Edit {
	plain, _ := frontmatter.Scalar(s)
	if isQuoted := node.Style == tree.Single || node.Style == tree.Double; !strings.ContainsAny(s, `'"\,{}[]`) && (isQuoted || plain == s) {
		return node.Content().Replace(s)
	}
	return node.Replace(tree.NewString(s).JSON(""))
}
