// Package manifests is the kinds for the coding agents' plugins and marketplaces, with the rules about their hooks and
// MCP servers, about hooks in frontmatter, and about the side file that Codex reads beside a skill.
package manifests

import (
	"iter"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// Rules lists the package's rules.
func Rules() []*diagnostics.Rule {
	return []*diagnostics.Rule{
		invalidManifest, manifestPath, unlistedSkill, replacedFolder, misplacedPart, entryMismatch,
		invalidHook, hookNeverFires, hookCannotRun, invalidServer, codexSideFile,
	}
}

type bundled interface{ contents() *bundle }

func (b *bundle) contents() *bundle { return b }

// bundles gives the plugin and the marketplace that an asset is, as far as it is either.
func bundles(a *index.Asset) iter.Seq[*bundle] {
	return func(yield func(*bundle) bool) {
		for model := range index.ModelsOf[bundled](a) {
			if !yield(model.contents()) {
				return
			}
		}
	}
}

// manifestsOf lists an asset's manifests and marketplaces.
func manifestsOf(a *index.Asset) []*manifest.Manifest {
	var all []*manifest.Manifest
	for b := range bundles(a) {
		all = append(all, b.manifests...)
	}
	return all
}

// understood keeps the manifests whose trees are what their authors mean.
func understood(a *index.Asset) []*manifest.Manifest {
	return slices.DeleteFunc(manifestsOf(a), func(m *manifest.Manifest) bool { return !m.Understood() })
}

// faultsOf lists the faults with some causes in an asset's manifests and in its plugins' JSON files.
func faultsOf(a *index.Asset, causes ...manifest.Cause) []manifest.Fault {
	var faults []manifest.Fault
	for b := range bundles(a) {
		for _, m := range b.manifests {
			faults = append(faults, m.Faults()...)
		}
		for _, file := range b.files {
			for _, plugin := range file.plugins {
				faults = append(faults, plugin.FileFaults(file.part, file.Document)...)
			}
		}
	}
	return slices.DeleteFunc(faults, func(fault manifest.Fault) bool { return !slices.Contains(causes, fault.Cause) })
}

// reportFaults gives one finding for each mistake, however many hosts meet it.
func reportFaults(p *diagnostics.Pass, faults []manifest.Fault) {
	type mistake struct {
		file, message string
		start         int
	}
	var order []mistake
	meetings := map[mistake][]manifest.Fault{}
	for _, fault := range faults {
		key := mistake{fault.File.Path, fault.Message, fault.Span.Start}
		if meetings[key] == nil {
			order = append(order, key)
		}
		meetings[key] = append(meetings[key], fault)
	}
	for _, key := range order {
		reportFault(p, meetings[key]...)
	}
}

// reportFault reports what one mistake costs in each host. It is an error if a plugin is lost.
func reportFault(p *diagnostics.Pass, inEachHost ...manifest.Fault) *diagnostics.Finding {
	var losses []string
	isFatal := false
	for _, fault := range inEachHost {
		losses = append(losses, fault.Host.Name+" "+fault.Loss)
		isFatal = isFatal || fault.Fatal
	}
	first := inEachHost[0]
	return p.ReportProblem(first.File, first.Problem, strings.Join(losses, ", and ")).ErrorIf(isFatal)
}

var alsoWarning, alsoError = []vocab.Severity{vocab.Warning}, []vocab.Severity{vocab.Error}

// The files of the examples.
const (
	claudeManifest    = vocab.ClaudeFile
	claudeMarketplace = ".claude-plugin/marketplace.json"
	codexManifest     = ".codex-plugin/plugin.json"
)

func skillText(name string) string {
	return "---\nname: " + name + "\ndescription: Lists the tides.\n---\n"
}

// example is a plugin with one skill, and a manifest of the given text.
func example(name, content string) diagnostics.Example {
	return diagnostics.Example{name: content + "\n", "skills/tide/SKILL.md": skillText("tide")}
}

// pluginWith is a Claude Code plugin with one file besides its manifest.
func pluginWith(name, content string) diagnostics.Example {
	return diagnostics.Example{claudeManifest: `{ "name": "harbour" }` + "\n", name: content}
}
