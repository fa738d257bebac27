// Package manifests holds the rules about the coding agents' plugin manifests, and about the side file that Codex
// reads beside a skill. They check what decides whether skills load, and are silent on every other key.
package manifests

import (
	"od-lsp/core/manifest"
	"od-lsp/diagnostics"
)

// Rules lists the package's rules.
func Rules() []*diagnostics.Rule {
	return []*diagnostics.Rule{invalidManifest, manifestPath, unlistedSkill, codexSideFile}
}

// understood lists the manifests whose trees are what their authors mean.
func understood(p *diagnostics.Pass) []*manifest.Manifest {
	var found []*manifest.Manifest
	for _, each := range p.Manifests() {
		if each.Understood() {
			found = append(found, each)
		}
	}
	return found
}

func skillText(name string) string {
	return "---\nname: " + name + "\ndescription: Lists the tides.\n---\n"
}

// example is a plugin with one skill, and a manifest of the given text.
func example(name, content string) diagnostics.Example {
	return diagnostics.Example{name: content + "\n", "skills/tide/SKILL.md": skillText("tide")}
}
