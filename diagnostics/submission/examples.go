package submission

import (
	"strings"

	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// The parts from which the rules' examples are built.

func submitted(example diagnostics.Example) diagnostics.Example {
	return example.And(vocab.ConfigFile, "submit: true\n")
}

func skill(lines ...string) diagnostics.Example {
	return submitted(diagnostics.SkillAt(vocab.SkillsFolder, lines...))
}

// template is one that meets its guide, but for what its page holds.
func template(page string) diagnostics.Example {
	const folder = vocab.TemplatesFolder + "/tide/"
	example := diagnostics.SkillAt(vocab.TemplatesFolder, "od:", "  mode: prototype", "  example_prompt: Chart it.")
	return submitted(example).And(folder+vocab.ChecklistFile, "P0: the heights have units.\n").
		And(folder+vocab.ExampleFile, page+"\n")
}

// page is the least skill that has an example page.
func page(html string) diagnostics.Example {
	return skill().And("skills/tide/"+vocab.ExampleFile, html+"\n")
}

func pluginAt(folder string, keys ...string) diagnostics.Example {
	all := append([]string{`"name": "menu"`, `"version": "1.0.0"`}, keys...)
	return submitted(diagnostics.Example{folder + "/" + vocab.PluginFile: "{ " + strings.Join(all, ", ") + " }\n"})
}

const examplePackage = "design-systems/harbor/"

// designSystem leaves out the other tokens of the schema.
func designSystem(prose, declarations string) diagnostics.Example {
	root := ":root { " + declarations + " }"
	return submitted(diagnostics.Example{
		examplePackage + vocab.ProseFile:   "# Harbor\n" + prose,
		examplePackage + vocab.TokensFile:  root + "\n",
		examplePackage + vocab.FixtureFile: "<style>" + root + " a:focus-visible { outline: solid; }</style>\n",
	})
}
