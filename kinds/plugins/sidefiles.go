package plugins

import (
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/plugin"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var sideFilesUnlocated = &diagnostics.Rule{
	Name:     "plugin-files-not-located",
	Severity: vocab.Info,
	Summary:  "A plugin's skill mentions other files of the plugin, and does not say where they are.",
	Why:      "Open Design copies a plugin's folder into the project, but does not tell the model where it is.",
	Bad:      withSideFile("Follow references/steps.md.\n"),
	Good:     withSideFile(plugin.WayToFiles + "\n\nFollow references/steps.md.\n"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		if !p.Plugin.ReadsOwnSkill() || p.Skill == nil || strings.Contains(p.Skill.File.Text, plugin.CopiesFolder) {
			return
		}
		if named := p.NamedSideFiles(); len(named) > 0 {
			finding := p.Report(named[0].Place, "Open Design never tells the model where a plugin's files are, so "+
				`the model may not find %s. Say in the skill that the files are under "%s/" in the project`,
				english.Quote(named[0].Name), plugin.CopiesFolder)
			finding.Subjects = []string{vocab.SkillFile}
			finding.Suggest("Say where the files are", plugin.PointToFiles(p.Skill.File, p.Skill.Lines.Body))
		}
	}),
}

func withSideFile(body string) diagnostics.Example {
	return diagnostics.Plugin(`"context": { "skills": [{ "path": "./SKILL.md" }] }`).
		And("plugins/menu/SKILL.md", "---\nname: menu\ndescription: Writes a menu.\n---\n"+body).
		And("plugins/menu/references/steps.md", "# Steps\n")
}
