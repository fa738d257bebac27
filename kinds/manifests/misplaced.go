package manifests

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var misplacedPart = &diagnostics.Rule{
	Name:     "misplaced-plugin-part",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "A plugin has a part where its host does not look, or in a form that the install loses.",
	Why: "Nothing loads from `agents/` inside `.claude-plugin/`, from `command/` in the singular, from a " +
		"`hooks.json` or `mcp.json` at the top, or from a loose `skills/x.md`. Codex installs a copy of the plugin " +
		"without what its links reach outside it, and leaves out each command that uses `$ARGUMENTS`; that is " +
		"information if the commands are Claude Code's too.",
	Bad:  pluginWith("command/report.md", commandText),
	Good: pluginWith("commands/report.md", commandText),
	Check: onPlugins(func(c partChecker) {
		c.checkFolders()
		c.checkFiles()
		c.checkMarketplace()
		c.checkLooseSkills()
		c.checkLinks()
		c.checkCommandsAsSkills()
	}),
}

// hasOwnPlace reports whether a part has its usual place, or is given by a key.
func (c partChecker) hasOwnPlace(part host.Part) bool {
	hasKey := func(each manifest.Declaration) bool { return each.Node.Get(string(part)) != nil }
	return isPresent(c.Asset, c.usual(part)) || slices.ContainsFunc(c.plugin.Declarations(), hasKey)
}

// isFirstTo reports whether no earlier host of the same folder does something, so that a mistake is told once.
func (c partChecker) isFirstTo(does func(*host.Packaging) bool) bool {
	i := slices.IndexFunc(c.bundle.plugins, func(each *manifest.Plugin) bool {
		return each.Folder == c.plugin.Folder && does(each.Host.Packaging)
	})
	return i >= 0 && c.bundle.plugins[i] == c.plugin
}

func (c partChecker) isFirstToLoad(part host.Part) bool {
	return c.isFirstTo(func(packaging *host.Packaging) bool { return packaging.Parts[part].Default != "" })
}

// checkFolders finds subagents and commands beside the manifest, in the singular, or in the host's project folder.
// Misplaced skills are unlisted-skill's.
func (c partChecker) checkFolders() {
	isEmpty := !hasParts(c.Asset, c.plugin)
	for _, part := range []host.Part{host.Skills, host.Agents, host.Commands} {
		if !c.isFirstToLoad(part) {
			continue
		}
		name := c.packaging.Parts[part].Default
		var places []string
		if inside := path.Dir(c.packaging.Manifest.Path); inside != "." && part != host.Skills {
			places = append(places, path.Join(inside, name))
		}
		if !c.hasOwnPlace(part) && part != host.Skills {
			places = append(places, strings.TrimSuffix(name, "s"))
		}
		// A plugin's repository may have parts of its own there, for those who work on it.
		if isEmpty {
			places = append(places, path.Join(path.Dir(c.plugin.Host.SkillRoot()), name))
		}
		for _, place := range places {
			c.checkFolder(part, path.Join(c.plugin.Folder, place))
		}
	}
}

func (c partChecker) checkFolder(part host.Part, folder string) {
	files := markdownUnder(c.Asset, folder)
	if !slices.ContainsFunc(files, c.plugin.Reaches(part)) && slices.ContainsFunc(files, c.hasDescription) {
		c.reportMisplaced(part, folder)
	}
}

func (c partChecker) reportMisplaced(part host.Part, found string) {
	usual := c.packaging.Parts[part].Default
	const message = "%[2]s does not load %[1]s with the %[3]s, because it looks for %[4]q in the top folder of the " +
		"%[3]s"
	finding := c.report(part, []string{found}, message, c.plugin.Host, c.packaging.Noun, usual)
	if !isPresent(c.Asset, c.usual(part)) && !c.Disk.Stat(found).IsFolder {
		offerMove(finding, "Move it to "+usual, found, c.usual(part))
	}
}

func offerMove(finding *diagnostics.Finding, title, from, to string) {
	change := text.Change{Moves: []text.Move{{From: from, To: to}}}
	finding.OfferChange(false, title, func() text.Change { return change })
}

// checkFiles finds a file of hooks or of servers that has the wrong name or place.
func (c partChecker) checkFiles() {
	inside := path.Dir(c.packaging.Manifest.Path)
	for _, part := range manifest.JSONParts {
		if !c.isFirstToLoad(part) || c.hasOwnPlace(part) {
			continue
		}
		usual := c.packaging.Parts[part].Default
		places := []string{path.Join(inside, usual), path.Join(inside, path.Base(usual))}
		places = append(places, strings.TrimPrefix(path.Base(usual), "."))
		for _, place := range slices.Compact(places) {
			key := path.Join(c.plugin.Folder, place)
			isRead := slices.ContainsFunc(c.bundle.files, func(file *partFile) bool { return file.File.Path == key })
			if isPresent(c.Asset, key) && !isRead && (path.Dir(place) != "." || !c.isAlsoAnotherTools()) {
				c.reportMisplaced(part, key)
				break
			}
		}
	}
}

// checkMarketplace finds a marketplace that lists the plugin, and lies in a repository's folder itself.
func (c partChecker) checkMarketplace() {
	usual := c.packaging.Marketplace.Path
	if path.Dir(usual) != path.Dir(c.packaging.Manifest.Path) || len(c.plugin.Entries) > 0 || c.isAlsoAnotherTools() {
		return
	}
	for folder := range pathkey.Ancestors(c.plugin.Folder) {
		key := path.Join(folder, path.Base(usual))
		if file := c.PluginDisk().Read(key); file != nil && !c.Disk.Stat(path.Join(folder, usual)).Exists {
			root := manifest.ParsePart(file).Root
			leadsHere := func(source *tree.Node) bool { return path.Join(folder, source.Str) == c.plugin.Folder }
			if root.Get("owner") != nil && slices.ContainsFunc(root.Get("plugins").Column("source"), leadsHere) {
				const message = "%[1]s lists this plugin, but %[2]s looks for a repository's marketplace in %[3]s"
				c.report("", []string{key}, message, c.plugin.Host, usual)
			}
		}
		if c.Repository == "" && folder == path.Dir(path.Dir(c.plugin.Folder)) || folder == c.Repository {
			break
		}
	}
}

// isAlsoAnotherTools reports whether the folder is packaged for a tool that is not modelled, such as Cursor, which may
// read other files.
func (c partChecker) isAlsoAnotherTools() bool {
	folder, _, _ := findIn(c.Asset, c.plugin.Folder)
	for _, item := range folder.Items {
		isModelled := slices.Contains(manifestNames, item.Name+"/plugin.json")
		isManifest := strings.HasSuffix(item.Name, "-plugin") || item.Name == ".plugin" || item.Name == "plugin.json"
		if isManifest && !isModelled {
			return true
		}
	}
	return isPresent(c.Asset, path.Join(c.plugin.Folder, ".github/plugin"))
}

func (c partChecker) checkLooseSkills() {
	if !c.isFirstToLoad(host.Skills) {
		return
	}
	for _, source := range c.plugin.Sources(host.Skills) {
		folder, _, _ := findIn(c.Asset, source)
		if source == c.plugin.Folder || folder.Items.Has(vocab.SkillFile) {
			continue
		}
		for _, item := range folder.Items {
			stem, isMarkdown := strings.CutSuffix(item.Name, ".md")
			file := path.Join(source, item.Name)
			if !isMarkdown || item.Kind == index.Directory || folder.Items.Has(stem) || !c.hasDescription(file) {
				continue
			}
			meant := path.Join(source, stem, vocab.SkillFile)
			relative := pathkey.Relative(c.plugin.Folder, meant)
			const message = "%[2]s does not load %[1]s, because a skill needs a folder of its own: %[3]s"
			finding := c.report(host.Skills, []string{file}, message, c.plugin.Host, relative)
			offerMove(finding, "Move it to "+relative, file, meant)
		}
	}
}

// checkLinks finds skills that are symbolic links to somewhere outside the plugin.
func (c partChecker) checkLinks() {
	if !c.packaging.LosesOuterLinks {
		return
	}
	top := c.Disk.Stat(c.plugin.Folder).RealPath
	var leaving []string
	note := func(key string, item index.Item) {
		if item.Kind != index.Symlink {
			return
		}
		info := c.Disk.Stat(key)
		_, inside := pathkey.Within(top, info.RealPath)
		if info.Exists && !inside && (info.IsFolder || item.Name == vocab.SkillFile) {
			leaving = append(leaving, key)
		}
	}
	for _, source := range c.plugin.Sources(host.Skills) {
		if item, _, presence := findIn(c.Asset, source); presence == index.Present && source != c.plugin.Folder {
			note(source, item)
			item.Items.Walk(source+"/", note)
		}
	}
	if len(leaving) > 0 {
		const message = "%[2]s installs a copy of the plugin's folder, and the symbolic link %[1]s points outside " +
			"that folder, so the copy lacks those files. Put the files themselves in the plugin"
		c.report(host.Skills, leaving, message, c.plugin.Host)
	}
}

func (c partChecker) checkCommandsAsSkills() {
	if !c.packaging.CommandsBecomeSkills {
		return
	}
	commands := markdownUnder(c.Asset, path.Join(c.plugin.Folder, string(host.Commands)))
	lost := slices.DeleteFunc(commands, func(key string) bool {
		file, err := c.Disk.Read(key)
		return err != nil || isReadme(key) || !file.Contains("$ARGUMENTS")
	})
	if len(lost) == 0 {
		return
	}
	const message = "%[2]s turns commands into skills, but leaves out any that uses $ARGUMENTS, so it loses %[1]s. " +
		`To keep a command there, write "the user's request" in place of $ARGUMENTS`
	finding := c.report(host.Commands, lost, message, c.plugin.Host)
	if len(c.bundle.plugins) > 1 {
		finding.As(vocab.Info)
	}
}
