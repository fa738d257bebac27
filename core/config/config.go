// Package config reads .od-lsp.yaml. It knows neither the disk nor what a rule does.
package config

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/ignore"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Config is one parsed file. Its methods are safe on nil, which gives the defaults.
type Config struct {
	File *text.File
	Root *tree.Node
	// Field describes the file, with a key for each rule.
	Field *vocab.Field
	// The three ways in which the file can be wrong.
	Slips        []text.Problem
	Mismatches   []schema.Mismatch
	UnknownRules []text.Problem

	exclude   ignore.Selection
	overrides []override
}

type override struct {
	paths ignore.Selection
	node  *tree.Node
}

// Parse reads a file, given the rules that exist.
func Parse(file *text.File, rules []vocab.Value) *Config {
	ruleNames := vocab.Names(rules)
	document := frontmatter.ParseFile(file)
	c := &Config{File: file, Field: vocab.Config(rules, host.Choices.Values())}
	c.Slips = frontmatter.Slips(file, document, c.Field.KindsAt)
	if problem := frontmatter.LoneCRProblem(file); problem != nil && len(c.Slips) > 0 {
		c.Slips = []text.Problem{*problem}
	}
	if document.PastLimit {
		c.Slips = []text.Problem{{Span: file.FirstLine().Span, Message: "the file is too long or too deeply nested"}}
	}
	if len(c.Slips) > 0 || document.Root.Is(tree.Null) {
		return c
	}
	c.Root = document.Root
	// A key with nothing after it, as when its entries are commented out, sets nothing.
	c.Mismatches = slices.DeleteFunc(schema.Check(c.Root, c.Field, vocab.AllKeys), func(m schema.Mismatch) bool {
		return m.Node.Is(tree.Null) && !m.Field.Required && m.Field.Type&(tree.List|tree.Map) != 0
	})
	c.exclude = c.selection(c.Root.Get("exclude"))
	c.findUnknownRules(c.Root, ruleNames)
	for _, node := range c.Root.Get("overrides").Elements() {
		c.overrides = append(c.overrides, override{c.selection(node.Get("paths")), node})
		c.findUnknownRules(node, ruleNames)
	}
	return c
}

func (c *Config) findUnknownRules(settings *tree.Node, ruleNames []string) {
	for _, entry := range settings.Get("rules").Live() {
		if slices.Contains(ruleNames, entry.Key.Str) {
			continue
		}
		problem := text.Problem{Span: entry.Key.Span}
		problem.Message = "there is no rule " + english.Quote(entry.Key.Str) + `; run "od-lsp rules" to list the rules`
		if near, found := english.Nearest(entry.Key.Str, ruleNames); found {
			problem.Message = "there is no rule " + english.Quote(entry.Key.Str) + "; did you mean " +
				english.Quote(near) + "?"
			problem.Remedy, problem.Edits, problem.Guess = "Change to "+near, []text.Edit{entry.Key.Replace(near)}, true
		}
		c.UnknownRules = append(c.UnknownRules, problem)
	}
}

// selection reads a list of patterns, which are relative to the config's folder.
func (c *Config) selection(list *tree.Node) ignore.Selection {
	var patterns []string
	for _, item := range list.Strings() {
		patterns = append(patterns, strings.TrimPrefix(item.Str, "./"))
	}
	return ignore.Select(path.Dir(c.File.Path), patterns)
}

// Valid reports whether the file has no mistake.
func (c *Config) Valid() bool { return len(c.Slips)+len(c.Mismatches)+len(c.UnknownRules) == 0 }

func (c *Config) get(keys ...string) *tree.Node {
	if c == nil {
		return nil
	}
	return c.Root.Get(keys...)
}

// Excludes reports whether a path is not to be reported on.
func (c *Config) Excludes(target string, isFolder bool) bool {
	return c != nil && c.exclude.Has(target, isFolder)
}

// setting finds a value for a file: in the last override that has it, else at the top.
func (c *Config) setting(file string, keys ...string) string {
	if c == nil {
		return ""
	}
	for _, o := range slices.Backward(c.overrides) {
		if value := o.node.Get(keys...); value != nil && o.paths.Has(file, false) {
			return value.Str
		}
	}
	return c.get(keys...).String()
}

// Severity is the level set for a rule in a file, or zero.
func (c *Config) Severity(rule, file string) vocab.Severity {
	name := c.setting(file, "rules", rule)
	return vocab.Severity(1 + slices.IndexFunc(vocab.Severities, func(v vocab.Value) bool { return v.Name == name }))
}

// HostOverrides are the hosts that the config names for a file.
func (c *Config) HostOverrides(file string) host.Overrides {
	var overrides host.Overrides
	if forced := host.ByID(c.setting(file, "host")); forced != nil {
		overrides.Forced = host.List{forced}
	}
	ids := tree.Texts(c.get("hosts").Strings())
	overrides.Configured = host.Choices.Where(func(h *host.Host) bool { return slices.Contains(ids, h.ID) })
	return overrides
}

// Roots lists the folders under a key of roots, as written.
func (c *Config) Roots(key string) []string {
	if node := c.get("roots", key); node.Is(tree.String) {
		return []string{node.Str}
	}
	return tree.Texts(c.get("roots", key).Strings())
}

// AllRoots lists every folder under roots.
func (c *Config) AllRoots() []*tree.Node {
	var roots []*tree.Node
	c.get("roots").Walk(func(node *tree.Node) {
		if node.Is(tree.String) {
			roots = append(roots, node)
		}
	})
	return roots
}

// ExtraTokens lists the tokens outside the schema that a brand may declare.
func (c *Config) ExtraTokens(brand string) []string {
	return tree.Texts(c.get("extra-tokens", brand).Strings())
}

// ExtraAtoms lists the atoms of a newer host.
func (c *Config) ExtraAtoms() []string { return tree.Texts(c.get("extra-atoms").Strings()) }

// ExtraCapabilities lists the capabilities of a newer host.
func (c *Config) ExtraCapabilities() []string {
	return tree.Texts(c.get("extra-capabilities").Strings())
}

// AccentLimit is how often a fixture may use the accent.
func (c *Config) AccentLimit() int {
	if limit := c.get("accent-limit"); limit != nil {
		return int(limit.Num)
	}
	return vocab.AccentLimit
}
