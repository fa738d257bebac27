package compositions

import (
	"fmt"
	"strings"

	"od-lsp/core/cordis"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// The names of the rules, under which loading records its faults.
const (
	invalidRows      = "invalid-rows"
	repeatedRowID    = "repeated-row-id"
	unresolvedPlugin = "unresolved-row-name"
	invalidRowConfig = "invalid-row-config"
	partialRowConfig = "partial-row-config"
	skippedEntry     = "skipped-patch-entry"
	ignoredRowKey    = "ignored-row-key"
	disabledByText   = "row-disabled-by-text"
	presetOverrides  = "row-mounted-by-preset"
	unscannedSkills  = "unscanned-skill-folder"
	brokenBundle     = "broken-bundle"
	brokenClient     = "broken-bundle-client"
	brokenProfile    = "broken-profile"
	brokenPreset     = "broken-preset"
)

var orWarning = []vocab.Severity{vocab.Warning}

var rules = []*diagnostics.Rule{
	reporting(diagnostics.Rule{
		Name: invalidRows, Severity: vocab.Error,
		Summary: "A patch or a preset is not a YAML list of maps, or a row has the wrong shape.",
		Why: "One such mistake stops DeepSeek Harness from starting. If it is in a preset, no conversation can " +
			"start with that preset.",
		Bad:  inProfile("[]", "- id: ui-jobs", "  disabled: true"),
		Good: inProfile("- id: ui-jobs", "  disabled: true"),
	}),
	reporting(diagnostics.Rule{
		Name: repeatedRowID, Severity: vocab.Error, Also: orWarning,
		Summary: "An inserted row has the id of another row, which may be one that DeepSeek Harness ships.",
		Why: "DeepSeek Harness does not start, even if one of the two rows is disabled. If one is in a group, " +
			"DeepSeek Harness silently starts without it.",
		Bad:  inProfile("- insert:", "    - id: settings", "      name: '"+cordis.SkillsPlugin+"'"),
		Good: inProfile("- insert:", "    - id: team-skills", "      name: '"+cordis.SkillsPlugin+"'"),
	}),
	reporting(diagnostics.Rule{
		Name: unresolvedPlugin, Severity: vocab.Error,
		Summary: "A row names a module that cannot be imported.",
		Why: "DeepSeek Harness does not start, although `--dump-config` passes. An unknown package under " +
			"`@deepseek-ai` may be newer than od-lsp, so it is reported only if it looks like a typo of a known one.",
		Bad:  inProfile("- insert:", "    - name: dsh-skill-filesystem"),
		Good: inProfile("- insert:", "    - name: '"+cordis.SkillsPlugin+"'"),
	}),
	reporting(diagnostics.Rule{
		Name: invalidRowConfig, Severity: vocab.Error, Also: orWarning,
		Summary: "The config of a shipped plugin lacks a required key, or has a value that the plugin cannot use.",
		Why: "DeepSeek Harness does not start. If it does start, but an MCP server provides no tools, the " +
			"finding is a warning.",
		Bad:  inProfile("- id: webserver", "  config:", "    port: 3090"),
		Good: inProfile("- id: webserver", "  config:", "    host: localhost", "    port: 3090"),
	}),
	reporting(diagnostics.Rule{
		Name: partialRowConfig, Severity: vocab.Warning,
		Summary: "A patch replaces a row's config with one that has fewer keys.",
		Why:     "Configs are never merged, so the other settings are silently lost.",
		Bad:     inProfile("- id: sandbox-policy", "  config:", "    workspaceRoot: /srv"),
		Good:    inProfile("- id: sandbox-policy", "  config:", "    mode: workspace-write", "    workspaceRoot: /srv"),
	}),
	reporting(diagnostics.Rule{
		Name: skippedEntry, Severity: vocab.Warning, Also: []vocab.Severity{vocab.Error},
		Summary: "An entry of a patch finds no row to change, or adds a row without `insert`.",
		Why: "DeepSeek Harness silently skips the entry. The finding is an error if a bundle's own plugin never " +
			"loads. An id that is only unknown may be newer than od-lsp, and is not reported.",
		Bad:  inProfile("- id: ui-trajectroy", "  disabled: true"),
		Good: inProfile("- id: ui-trajectory", "  disabled: true"),
	}),
	reporting(diagnostics.Rule{
		Name: ignoredRowKey, Severity: vocab.Warning,
		Summary: "A key of a row has no effect: it is misspelt, is outside `config`, or is at the same level as " +
			"`insert`.",
		Why:  "DeepSeek Harness ignores a key that it does not know.",
		Bad:  inProfile("- id: ui-jobs", "  disable: true"),
		Good: inProfile("- id: ui-jobs", "  disabled: true"),
	}),
	reporting(diagnostics.Rule{
		Name: disabledByText, Severity: vocab.Warning,
		Summary: "`disabled` holds text such as `no`, or an expression without `!!js`.",
		Why:     "Any text counts as true, so the row is always disabled.",
		Bad:     inProfile("- id: ui-jobs", "  disabled: no"),
		Good:    inProfile("- id: ui-jobs", "  disabled: false"),
	}),
	reporting(diagnostics.Rule{
		Name: presetOverrides, Severity: vocab.Warning,
		Summary: "A patch disables or configures a row that the `web` profile leaves to its preset.",
		Why:     "The `standard` preset adds a row of its own, which no patch can change, so the agent keeps the tool.",
		Bad:     inProfile("- id: tool-bash", "  disabled: true"),
		Good:    inProfile("- id: ui-jobs", "  disabled: true"),
	}),
	reporting(diagnostics.Rule{
		Name: unscannedSkills, Severity: vocab.Warning,
		Summary: "A folder of skills is named by a relative path or a path with `~`, or no row names a preset's " +
			"folder of skills.",
		Why: "DeepSeek Harness does not look for the folder beside the file, and does not expand `~`, so it " +
			"finds no skills there.",
		Bad:  inPreset("- name: '"+cordis.SkillsPlugin+"'", "  config:", "    customSkillDirs: [./skills]"),
		Good: inPreset("- name: '"+cordis.SkillsPlugin+"'", "  config:", "    customSkillDirs: [/srv/skills]"),
	}),
	reporting(diagnostics.Rule{
		Name: brokenBundle, Severity: vocab.Error,
		Summary: "A bundle's patch file is missing, is not named in `package.json`, or is left out of the package.",
		Why: "A file that `files` or `.npmignore` leaves out works for its author, who links the folder, " +
			"and stops DeepSeek Harness for everyone who installs the package.",
		Bad:  bundle(`"files": ["lib"],`, ""),
		Good: bundle(`"files": ["lib", "cordis.patch.yml"],`, ""),
	}),
	reporting(diagnostics.Rule{
		Name: brokenClient, Severity: vocab.Error, Also: orWarning,
		Summary: "A package's browser script cannot be served.",
		Why: "Without a `./client` export and its file, DeepSeek Harness does not start. With other mistakes it " +
			"silently leaves the script out.",
		Bad:  bundle("", `, "client": { "platform": "web" }`),
		Good: bundle("", ""),
	}),
	reporting(diagnostics.Rule{
		Name: brokenProfile, Severity: vocab.Error, Also: orWarning,
		Summary: "A profile lists a bundle twice or one that is not installed, or has rows in `cordis.yml`.",
		Why: "DeepSeek Harness does not start, or starts without the plugin. It overwrites `cordis.yml` at each " +
			"start.",
		Bad:  inProfile("[]").And(exampleProfile+cordis.ComposedFile, "- id: ui-jobs\n"),
		Good: inProfile("[]"),
	}),
	reporting(diagnostics.Rule{
		Name: brokenPreset, Severity: vocab.Error, Also: orWarning,
		Summary: "A preset's folder, file or display text is not as DeepSeek Harness needs it.",
		Why: "DeepSeek Harness leaves the preset out of its menu, lists it as broken, or shows it without its " +
			"name.",
		Bad:  diagnostics.Example{".dsh/.agent-presets/Pilot/" + cordis.PresetFile: "[]\n"},
		Good: inPreset("[]"),
	}),
}

const exampleProfile = ".dsh/profiles/web/"

func inProfile(lines ...string) diagnostics.Example {
	const manifest = `{ "dsh": { "profile": { "bundles": ["@deepseek-ai/dsh-base", "@deepseek-ai/dsh-web-app"] } } }`
	return diagnostics.Example{
		exampleProfile + cordis.PackageFile: manifest + "\n",
		exampleProfile + cordis.PatchFile:   strings.Join(lines, "\n") + "\n",
	}
}

func inPreset(lines ...string) diagnostics.Example {
	return diagnostics.Example{".dsh/.agent-presets/pilot/" + cordis.PresetFile: strings.Join(lines, "\n") + "\n"}
}

func bundle(packageKeys, hostKeys string) diagnostics.Example {
	const manifest = "{\n  \"name\": \"dsh-tides\",%s\n" +
		"  \"dsh\": { \"bundle\": { \"patch\": \"./cordis.patch.yml\" }%s }\n}\n"
	if packageKeys != "" {
		packageKeys = "\n  " + packageKeys
	}
	written := fmt.Sprintf(manifest, packageKeys, hostKeys)
	return diagnostics.Example{cordis.PackageFile: written, cordis.PatchFile: "[]\n"}
}
