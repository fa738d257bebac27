package manifests

import (
	"path"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var manifestPath = &diagnostics.Rule{
	Name:     "plugin-manifest-path",
	Severity: vocab.Error,
	Also:     []vocab.Severity{vocab.Warning},
	Summary:  "A path in a coding agent's manifest lacks its `./`, or leads to no skill.",
	Why: "For one path without `./`, Claude Code loads none of the plugin's skills, and a `source` that is not there " +
		"fails the install. A path of `skills` that leads to no skill is passed over without a word, as Codex " +
		"passes over one without `./`; those are warnings.",
	Bad:  example(manifest.ClaudePlugin, `{ "name": "harbour", "skills": ["skills/tide"] }`),
	Good: example(manifest.ClaudePlugin, `{ "name": "harbour", "skills": ["./skills/tide"] }`),
	Check: func(p *diagnostics.Pass) {
		for _, each := range understood(p) {
			for _, plugin := range each.Plugins() {
				pathChecker{p, each.Reader()}.checkPlugin(plugin)
			}
		}
	},
}

type pathChecker struct {
	*diagnostics.Pass
	reader manifest.Reader
}

func (c pathChecker) checkPlugin(plugin manifest.Declaration) {
	if plugin.IsEntry() {
		source := plugin.Source
		consequence := c.reader.Host + " cannot install the plugin"
		isBare := source.Base == c.Folder && !c.checkLead(source, consequence)
		if isBare || !c.checkFolder(source, consequence, vocab.Error) {
			return // its other paths start there
		}
	}
	for _, node := range plugin.Skills() {
		c.checkSkills(manifest.Path{Node: node, Base: plugin.Folder})
	}
}

func (c pathChecker) checkSkills(written manifest.Path) {
	consequence := c.reader.Host + " ignores it"
	if c.reader.Strict {
		consequence = c.reader.Host + " loads none of the plugin's skills"
	}
	if !c.checkLead(written, consequence) {
		return
	}
	consequence = c.reader.Host + " loads nothing from it"
	if _, inside := pathkey.Within(written.Base, written.Target()); !inside {
		c.Report(written.Content(), "%s leads out of the plugin, so %s", english.Quote(written.Str), consequence).
			As(vocab.Warning)
		return
	}
	c.checkFolder(written, consequence, vocab.Warning)
}

// checkLead reports whether a path starts as the hosts demand.
func (c pathChecker) checkLead(written manifest.Path, consequence string) bool {
	if manifest.StartsHere(written.Str) {
		return true
	}
	finding := c.Report(written.Content(), `%s does not start with "./", so %s`,
		english.Quote(written.Str), consequence).ErrorIf(c.reader.Strict)
	relative := strings.TrimPrefix(strings.TrimPrefix(written.Str, "${CLAUDE_PLUGIN_ROOT}"), "/")
	meant := "./" + strings.TrimPrefix(strings.ReplaceAll(relative, `\`, "/"), "./")
	item, _, presence := c.find(path.Join(written.Base, meant))
	if presence == index.Present && item.Kind != index.Regular && !strings.Contains(meant, "..") {
		isPlain := meant == "./"+written.Str
		finding.Offer(isPlain, "Change to "+english.Quote(meant), frontmatter.Respell(written.Node, meant))
	}
	return false
}

func (c pathChecker) find(key string) (index.Item, string, index.Presence) {
	return c.Listing.Find(pathkey.Relative(c.Folder, key))
}

// checkFolder reports whether a path may lead to a folder.
func (c pathChecker) checkFolder(written manifest.Path, consequence string, severity vocab.Severity) bool {
	item, spelt, presence := c.find(written.Target())
	at, quoted := written.Content(), english.Quote(written.Str)
	switch {
	case presence == index.Absent:
		near, question := c.nearFolder(written)
		finding := c.Report(at, "%s does not exist, so %s%s", quoted, consequence, question).As(severity)
		c.suggest(finding, written, near)
	case presence == index.OtherCase:
		meant := manifest.Spell(written.Base, path.Join(c.Folder, spelt))
		finding := c.Report(at, "the name on disk is %s, so where case matters %s", english.Quote(meant), consequence)
		c.suggest(finding.As(vocab.Warning), written, meant)
	case presence == index.Present && item.Kind == index.Regular:
		finding := c.Report(at, "%s is a file and not a folder, so %s", quoted, consequence).As(severity)
		if item.Name == vocab.SkillFile {
			c.suggest(finding, written, manifest.Spell(written.Base, path.Dir(written.Target())))
		}
	default:
		return true
	}
	return false
}

func (c pathChecker) suggest(finding *diagnostics.Finding, written manifest.Path, meant string) {
	if meant != "" {
		finding.Suggest("Change to "+english.Quote(meant), frontmatter.Respell(written.Node, meant))
	}
}

// nearFolder finds a skill that has moved and kept its name, or else a neighbour with nearly the name.
func (c pathChecker) nearFolder(written manifest.Path) (near, question string) {
	target := written.Target()
	if strings.Contains(written.Str, "*") {
		return "", "; a path here is not a pattern"
	}
	var namesakes []string
	for _, skill := range skillFolders(c.Pass) {
		if _, inside := pathkey.Within(written.Base, skill); inside && path.Base(skill) == path.Base(target) {
			namesakes = append(namesakes, skill)
		}
	}
	parent, _, _ := c.find(path.Dir(target))
	var neighbours []string
	for _, item := range parent.Items {
		if item.Kind == index.Directory {
			neighbours = append(neighbours, item.Name)
		}
	}
	if len(namesakes) == 1 {
		near = manifest.Spell(written.Base, namesakes[0])
	} else if name, found := english.Nearest(path.Base(target), neighbours); found {
		near = manifest.Spell(written.Base, path.Join(path.Dir(target), name))
	} else {
		return "", ""
	}
	return near, "; did you mean " + english.Quote(near) + "?"
}
