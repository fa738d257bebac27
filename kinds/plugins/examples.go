package plugins

import (
	"strings"

	"od-lsp/diagnostics"
)

// The parts from which the rules' examples are built.

const (
	exampleSkillPath = "plugins/menu/SKILL.md"
	exampleSkill     = "---\nname: menu\ndescription: Lays out a menu.\n---\nAsk for the dishes.\n"
	examplePage      = "<h1>Menu</h1>\n"
	wired            = `"context": { "skills": [{ "path": "./SKILL.md" }] }`
)

// withKeys is a plugin with several keys under od, one to a line.
func withKeys(keys ...string) diagnostics.Example {
	return diagnostics.Plugin(strings.Join(keys, ",\n  "))
}

func withStages(stages ...string) diagnostics.Example {
	return diagnostics.Plugin(`"pipeline": { "stages": [` + strings.Join(stages, ", ") + `] }`)
}

func looping(condition string) diagnostics.Example {
	const critique = `"id": "critique", "atoms": ["critique-theater"], "repeat": true`
	return withStages(`{ ` + critique + `, "until": "` + condition + `" }`)
}

func surface(extra string) string {
	return `"genui": { "surfaces": [{ "id": "ask", "kind": "form", "persist": "run", ` + extra + ` }] }`
}

func input(keys string) string { return `"inputs": [{ ` + keys + ` }]` }

func withPage(preview, page string) diagnostics.Example {
	return diagnostics.Plugin(`"preview": { `+preview+` }`).And("plugins/menu/"+page, examplePage)
}
