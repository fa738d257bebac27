package manifests

import (
	"path"
	"regexp"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
)

const commandText = "---\ndescription: Drafts the report.\n---\nWrite the report.\n"

// partChecker looks at one host's plugin.
type partChecker struct {
	*diagnostics.Pass
	bundle    *bundle
	plugin    *manifest.Plugin
	packaging *host.Packaging
	// own is the plugin's manifest, or its first entry, and is in one of the asset's files.
	own manifest.Declaration
}

func onPlugins(check func(partChecker)) func(*diagnostics.Pass) {
	return func(p *diagnostics.Pass) {
		for b := range bundles(p.Asset) {
			for _, plugin := range b.plugins {
				own := plugin.Declarations()[0]
				if p.File(own.In.File.Path) == own.In.File && own.In.Understood() && own.In.Host == plugin.Host {
					check(partChecker{p, b, plugin, plugin.Host.Packaging, own})
				}
			}
		}
	}
}

// anchor is where to report something that is wrong in a plugin's folder: at a key, or else at the plugin's name.
func anchor(plugin manifest.Declaration, key host.Part) text.Place {
	for _, name := range []string{string(key), "name"} {
		if node := plugin.Node.Key(name); node != nil {
			return node.Place
		}
	}
	return plugin.Node.File.FirstLine()
}

// report names some paths of the plugin as the subject of a finding.
func (c partChecker) report(part host.Part, paths []string, format string, args ...any) *diagnostics.Finding {
	const few = 3
	subjects := relativeTo(c.plugin.Folder, paths, func(string) bool { return true })
	quoted := make([]string, len(subjects))
	for i, subject := range subjects {
		quoted[i] = english.Quote(subject)
	}
	finding := c.Report(anchor(c.own, part), format, append([]any{english.Some(quoted, few)}, args...)...)
	finding.Subjects = subjects
	return finding
}

func (c partChecker) usual(part host.Part) string {
	return path.Join(c.plugin.Folder, c.packaging.Parts[part].Default)
}

func (c partChecker) loads(part host.Part) bool { return c.packaging.Parts[part].Default != "" }

// pathsAreSound is false while a listed path is a finding itself: it may be the one that was meant.
func pathsAreSound(a *index.Asset, plugin manifest.Declaration, part host.Part) bool {
	suffix := plugin.In.Host.Packaging.Parts[part].Suffix
	listed := plugin.Listed(part)
	for _, node := range listed {
		item, _, presence := findIn(a, path.Join(plugin.Folder, node.Str))
		hasForm := manifest.StartsHere(node.Str) && strings.HasSuffix(node.Str, suffix)
		if !hasForm || presence != index.Present || wantsFolder(part) && item.Kind != index.Directory {
			return false
		}
	}
	return len(listed) >= len(plugin.Node.Get(string(part)).Elements())
}

var describedFrontmatter = regexp.MustCompile(`(?m)^description:`)

// hasDescription tells a skill, subagent or command from the notes and shared texts that lie beside them.
func (c partChecker) hasDescription(key string) bool {
	file, err := c.Disk.Read(key)
	if err != nil || isReadme(key) {
		return false
	}
	header, found := frontmatter.Extent(file)
	return found && describedFrontmatter.MatchString(file.Slice(header))
}
