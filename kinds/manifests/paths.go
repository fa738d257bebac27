package manifests

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var manifestPath = &diagnostics.Rule{
	Name:     "plugin-manifest-path",
	Severity: vocab.Error,
	Also:     alsoWarning,
	Summary:  "A path in a coding agent's manifest has a form that the host refuses, or leads to nothing.",
	Why: "Claude Code does not load a plugin with a path that lacks `./`, with a folder in `agents`, or with " +
		"anything but a `.json` file in `hooks`, and a `source` that does not exist fails the install. Any other " +
		"path that does not exist is silently skipped, and Codex skips one without `./`; those are warnings.",
	Bad:  example(claudeManifest, `{ "name": "harbour", "skills": ["skills/tide"] }`),
	Good: example(claudeManifest, `{ "name": "harbour", "skills": ["./skills/tide"] }`),
	Check: func(p *diagnostics.Pass) {
		c := pathChecker{p, map[*tree.Node]bool{}}
		for _, fault := range faultsOf(p.Asset, manifest.BarePath, manifest.WrongSuffix) {
			c.reportForm(fault)
		}
		for _, each := range understood(p.Asset) {
			for _, plugin := range each.Plugins() {
				c.checkPlugin(plugin)
			}
		}
	},
}

type pathChecker struct {
	*diagnostics.Pass
	// malformed has the paths that were reported for their form.
	malformed map[*tree.Node]bool
}

func (c pathChecker) reportForm(fault manifest.Fault) {
	written := fault.Path
	c.malformed[written.Node] = true
	finding := reportFault(c.Pass, fault)
	relative := strings.TrimPrefix(strings.TrimPrefix(written.Str, "${CLAUDE_PLUGIN_ROOT}"), "/")
	meant := "./" + strings.TrimPrefix(strings.ReplaceAll(relative, `\`, "/"), "./")
	target := path.Join(written.Base, meant)
	item, _, presence := findIn(c.Asset, target)
	switch {
	case strings.Contains(meant, ".."):
	case presence != index.Present && fault.Part == host.Skills:
		near, _ := c.nearPath(written, fault.Part)
		c.suggest(finding, written, near)
	case presence != index.Present:
	case fault.Cause == manifest.WrongSuffix:
		c.suggestFiles(finding, fault, target)
	case item.Kind != index.Regular || !wantsFolder(fault.Part):
		// Hooks and servers that never ran would begin to.
		isPlain := meant == "./"+written.Str && !slices.Contains(manifest.JSONParts, fault.Part)
		finding.Offer(isPlain, "Change to "+english.Quote(meant), frontmatter.Respell(written.Node, meant))
	}
}

// suggestFiles offers the files of a folder in its place.
func (c pathChecker) suggestFiles(finding *diagnostics.Finding, fault manifest.Fault, folder string) {
	rule, written := fault.Host.Packaging.Parts[fault.Part], fault.Path
	plugin, found := declarationOf(written)
	if !found {
		return
	}
	key := plugin.Node.Key(string(fault.Part))
	usual := path.Join(plugin.Folder, rule.Default)
	isUsual := folder == usual || folder == path.Dir(usual) && folder != plugin.Folder
	if isUsual && len(plugin.Listed(fault.Part)) == 1 {
		title := "Remove the key, so that " + english.Quote(rule.Default) + " is read"
		finding.Suggest(title, jsondoc.Remove(plugin.Node, key))
		return
	}
	var files []string
	item, _, _ := findIn(c.Asset, folder)
	item.Items.Walk(folder+"/", func(file string, _ index.Item) {
		if strings.HasSuffix(file, rule.Suffix) && !isReadme(file) {
			files = append(files, jsondoc.Inline(tree.NewString(manifest.Spell(plugin.Folder, file))))
		}
	})
	listed := strings.Join(files, ", ")
	if plugin.Node.Get(key.Str) == written.Node {
		listed = "[" + listed + "]"
	}
	if len(files) > 0 {
		finding.Suggest("List the folder's files", written.Replace(listed))
	}
}

func isReadme(file string) bool { return strings.EqualFold(path.Base(file), "README.md") }

func declarationOf(written manifest.Path) (manifest.Declaration, bool) {
	for _, plugin := range manifest.Parse(written.File).Plugins() {
		if plugin.Node.Span.Covers(written.Span) {
			return plugin, true
		}
	}
	return manifest.Declaration{}, false
}

// wantsFolder holds for skills, and for a source, which has no part.
func wantsFolder(part host.Part) bool { return part == host.Skills || part == "" }

func (c pathChecker) checkPlugin(plugin manifest.Declaration) {
	h := plugin.In.Host
	if plugin.IsEntry() && !c.checkTarget(plugin.Source, "", h.Name+" cannot install the plugin") {
		return // its other paths start there
	}
	for _, part := range host.Parts {
		if h.Packaging.Parts[part].Listed == host.ListIgnored {
			continue
		}
		consequence := h.Name + " loads nothing from it"
		if part == host.Context {
			consequence += ", and does not fall back to " + h.Packaging.Parts[part].Default
		}
		for _, node := range plugin.Listed(part) {
			c.checkListed(manifest.Path{Node: node, Base: plugin.Folder}, part, consequence)
		}
	}
}

func (c pathChecker) checkListed(written manifest.Path, part host.Part, consequence string) {
	if c.malformed[written.Node] || written.IsURL() {
		return
	}
	if _, inside := pathkey.Within(written.Base, written.Target()); !inside {
		c.Report(written.Content(), "%s points outside the plugin, so %s", english.Quote(written.Str), consequence).
			As(vocab.Warning)
		return
	}
	c.checkTarget(written, part, consequence)
}

// checkTarget reports whether a path may lead to what its part needs.
func (c pathChecker) checkTarget(written manifest.Path, part host.Part, consequence string) bool {
	severity := vocab.Warning
	if part == "" {
		severity = vocab.Error // a source
	}
	if c.malformed[written.Node] {
		return false
	}
	item, spelt, presence := findIn(c.Asset, written.Target())
	if (presence == index.Unknown || item.Kind == index.Symlink) && !c.Disk.Stat(written.Target()).Exists {
		presence = index.Absent
	}
	at, quoted := written.Content(), english.Quote(written.Str)
	switch {
	case presence == index.Absent:
		near, question := c.nearPath(written, part)
		finding := c.Report(at, "%s does not exist, so %s%s", quoted, consequence, question).As(severity)
		c.suggest(finding, written, near)
	case presence == index.OtherCase:
		meant := respelt(written, spelt)
		finding := c.Report(at, "the name on disk is %s, so on a file system where letter case matters %s",
			english.Quote(meant), consequence)
		c.suggest(finding.As(vocab.Warning), written, meant)
	case presence == index.Present && item.Kind == index.Regular && wantsFolder(part):
		finding := c.Report(at, "%s is a file and not a folder, so %s", quoted, consequence).As(severity)
		if item.Name == vocab.SkillFile {
			c.suggest(finding, written, respelt(written, path.Dir(written.Target())))
		}
	default:
		return true
	}
	return false
}

// respelt writes another target as a path was written: with "./", or without where the host takes that.
func respelt(written manifest.Path, target string) string {
	if manifest.StartsHere(written.Str) || manifest.Parse(written.File).DemandsDot(written) {
		return manifest.Spell(written.Base, target)
	}
	return pathkey.Relative(written.Base, target)
}

func (c pathChecker) suggest(finding *diagnostics.Finding, written manifest.Path, meant string) {
	if meant != "" {
		finding.Suggest("Change to "+english.Quote(meant), frontmatter.Respell(written.Node, meant))
	}
}

// nearPath finds a skill that has moved and kept its name, or else a neighbour with nearly the name.
func (c pathChecker) nearPath(written manifest.Path, part host.Part) (near, question string) {
	target := written.Target()
	if strings.Contains(written.Str, "*") {
		return "", ". Wildcards do not work in this path"
	}
	var namesakes []string
	for _, skill := range skillFolders(c.Asset) {
		_, inside := pathkey.Within(written.Base, skill)
		if inside && part == host.Skills && path.Base(skill) == path.Base(target) {
			namesakes = append(namesakes, skill)
		}
	}
	parent, _, _ := findIn(c.Asset, path.Dir(target))
	var neighbours []string
	for _, item := range parent.Items {
		isSameSort := path.Ext(item.Name) == path.Ext(target)
		if wantsFolder(part) {
			isSameSort = item.Kind == index.Directory
		}
		if isSameSort {
			neighbours = append(neighbours, item.Name)
		}
	}
	if len(namesakes) == 1 {
		near = respelt(written, namesakes[0])
	} else if name, found := english.Nearest(path.Base(target), neighbours); found {
		near = respelt(written, path.Join(path.Dir(target), name))
	}
	return near, didYouMean(near)
}
