package scaffold

import (
	"path"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/vocab"
)

const skillDescription = vocab.Todo + " say what this does, and when an agent should use it."

const skillSteps = `1. Ask for anything that the brief leaves open.
2. Do the work.
3. Check the result against the brief.
`

// Scalar spells a value so that every host reads it alike. A name such as 2048 needs quotes.
func Scalar(value string) string {
	spelt, _ := frontmatter.Scalar(value)
	return spelt
}

func frontmatterText(name, description, settings string) string {
	return "---\nname: " + Scalar(name) + "\ndescription: " + Scalar(description) + "\n" + settings + "---\n\n"
}

func skillText(name, description, settings, steps string) string {
	return frontmatterText(name, description, settings) + "# " + english.Title(name) + "\n\n" + steps
}

// openDesignSettings names what Open Design would otherwise guess from stray words.
func openDesignSettings(name string) string {
	trigger := Scalar(strings.ReplaceAll(name, "-", " "))
	return "triggers:\n  - " + trigger + "\nod:\n  mode: prototype\n  platform: desktop\n  scenario: general\n"
}

// Skill starts a skill in a host's root under a project.
func Skill(project, name string, target *host.Host) *Asset {
	settings := ""
	if target == host.OpenDesign {
		settings = openDesignSettings(name)
	}
	asset := &Asset{Folder: path.Join(project, target.SkillRoot(), name)}
	return asset.Add(vocab.SkillFile, skillText(name, skillDescription, settings, skillSteps))
}

const templateSteps = `1. Read the active design system, and take its tokens for the ` + "`:root`" + ` block.
2. Build the page in the manner of [the example](` + vocab.ExampleFile + `), with the brief's own content.
3. Go through [the checklist](` + vocab.ChecklistFile + "), and fix every failed P0 check before you answer.\n"

const checklist = `# Checklist

## P0: must pass

- Every colour and font comes from a token.
- All copy is the brief's own.
- ` + vocab.Todo + ` add what this template must always get right.

## P1: should pass

- The page reads well at the width of a phone.
`

// DesignTemplate starts a skill that renders an artifact, with the side files that Open Design's guide asks for.
func DesignTemplate(project, name string) *Asset {
	prompt := vocab.Todo + " write a brief that a user could start from."
	settings := openDesignSettings(name) + "  preview:\n    type: html\n  example_prompt: " + Scalar(prompt) + "\n"
	asset := &Asset{Folder: path.Join(project, vocab.TemplatesFolder, name)}
	asset.Add(vocab.SkillFile, skillText(name, skillDescription, settings, templateSteps))
	asset.Add(vocab.ExampleFile, examplePage(name))
	return asset.Add(vocab.ChecklistFile, checklist)
}

// examplePage passes the artifact linter.
func examplePage(name string) string {
	title := english.Title(name)
	return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>` + title + `</title>
<style>
:root { --bg: #f8fafc; --fg: #111827; --font-display: Georgia, serif; --font-body: system-ui, sans-serif; }
body { margin: 0; background: var(--bg); color: var(--fg); font-family: var(--font-body); }
main { max-width: 60rem; margin: 0 auto; padding: 2rem; }
h1 { font-family: var(--font-display); }
</style>
</head>
<body>
<main>
  <section data-od-id="opening">
    <h1>` + title + `</h1>
    <p>` + vocab.Todo + ` show a finished result here, with real copy.</p>
  </section>
</main>
</body>
</html>
`
}
