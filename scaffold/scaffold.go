// Package scaffold writes the text of new assets. It does not touch the disk.
package scaffold

import (
	"fmt"
	"path"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Asset is a new folder and its files, the one to open first.
type Asset struct {
	Folder string
	Files  []*text.File
}

func (a *Asset) add(name, content string) *Asset {
	a.Files = append(a.Files, &text.File{Path: path.Join(a.Folder, name), Text: content})
	return a
}

// CheckName refuses a name that some host would not take.
func CheckName(name string) error {
	switch {
	case !vocab.KebabName.Fits(name) && english.Kebab(name) != "":
		return fmt.Errorf("a name must be %s; try %s", vocab.KebabName.Describe, english.Kebab(name))
	case !vocab.KebabName.Fits(name):
		return fmt.Errorf("a name must be %s", vocab.KebabName.Describe)
	case len(name) > vocab.FormatNameLimit:
		return fmt.Errorf("a name may have at most %d characters", vocab.FormatNameLimit)
	case vocab.SkillAliases[name] != "":
		return fmt.Errorf("%s is a retired id that Open Design takes for %s", name, vocab.SkillAliases[name])
	}
	return nil
}

func skillText(name, settings string) string {
	spelt, _ := frontmatter.Scalar(name) // a name such as 2048 needs quotes
	return "---\nname: " + spelt + "\ndescription: Say what this does, and when an agent should use it.\n" + settings + "---\n\n# " +
		english.Title(name) + "\n\n1. Ask for anything that the brief leaves open.\n2. Do the work.\n3. Check the result against the brief.\n"
}

// Skill starts a skill in a host's root under a project.
func Skill(project, name string, target *host.Host) *Asset {
	settings := ""
	if target == host.OpenDesign {
		settings = "od:\n  mode: prototype\n  platform: desktop\n  scenario: general\n"
	}
	return (&Asset{Folder: path.Join(project, target.SkillRoot(), name)}).add(vocab.SkillFile, skillText(name, settings))
}

// Plugin starts a plugin whose skill reaches the agent.
func Plugin(project, name string) *Asset {
	stages := tree.NewList()
	for _, stage := range []vocab.Stage{vocab.InjectedPlan, vocab.Generate, vocab.InjectedCritique} {
		stages.Items = append(stages.Items, stage.Node())
	}
	ownSkill := tree.NewList(tree.NewMap().SetString("path", "./"+vocab.SkillFile))
	topic := tree.NewMap().SetString("name", "topic").SetString("label", "Topic").SetString("type", "string").Set("required", tree.NewBool(true))
	od := tree.NewMap().SetString("kind", "skill").SetString("taskKind", vocab.NewGeneration).SetString("mode", "prototype").
		Set("useCase", tree.NewMap().SetString("query", "Make a page about {{topic}}.")).Set("inputs", tree.NewList(topic)).
		Set("context", tree.NewMap().Set("skills", ownSkill)).Set("pipeline", tree.NewMap().Set("stages", stages)).
		Set("capabilities", tree.NewStrings(vocab.PromptCapability))
	manifest := tree.NewMap().SetString("specVersion", vocab.SpecVersion).SetString("name", name).SetString("version", "0.1.0").
		SetString("title", english.Title(name)).SetString("description", "Say what this plugin makes.").
		Set("compat", tree.NewMap().Set("agentSkills", ownSkill)).Set("od", od)
	return (&Asset{Folder: path.Join(project, "plugins", name)}).add(vocab.PluginFile, manifest.JSON("  ")+"\n").add(vocab.SkillFile, skillText(name, ""))
}

const fixtureStyles = `body { margin: 0; background: var(--bg); color: var(--fg); font: var(--text-base) / var(--leading-body) var(--font-body); }
.container { max-width: var(--container-max); margin: 0 auto; padding: var(--space-8); }
h1 { font: var(--text-3xl) / var(--leading-tight) var(--font-display); }
.card { background: var(--surface); border: 1px solid var(--border); border-radius: var(--radius-md); padding: var(--space-6); }
.caption { color: var(--muted); font-size: var(--text-sm); }
.btn { background: var(--accent); color: var(--accent-on); border: 0; border-radius: var(--radius-sm); padding: var(--space-2) var(--space-4); }
.btn:hover { background: var(--accent-hover); }
.btn:focus-visible { box-shadow: var(--focus-ring); outline: none; }
`

// DesignSystem starts a package with the given token values.
func DesignSystem(project, name string, bindings []design.Binding) *Asset {
	title := english.Title(name)
	manifest := tree.NewMap().SetString("schemaVersion", vocab.ManifestVersion).SetString("id", name).SetString("name", title).
		SetString("category", "Uncategorized").Set("source", tree.NewMap().SetString("type", "bundled")).
		Set("files", tree.NewMap().SetString("design", vocab.ProseFile).SetString("tokens", vocab.TokensFile).SetString("components", vocab.FixtureFile))
	prose := "# " + title + "\n\nSay in a sentence or two how this brand looks and feels.\n"
	for _, section := range []string{"Theme", "Colour", "Typography", "Layout", "Components", "Motion", "Do and avoid"} {
		prose += "\n## " + section + "\n"
	}
	fixture := "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>" + title + "</title>\n<style>\n" +
		design.WriteTokens(bindings, false) + fixtureStyles + "</style>\n</head>\n<body>\n<main class=\"container\">\n  <h1>" + title + "</h1>\n" +
		"  <section class=\"card\">\n    <p class=\"caption\">A card with one main action.</p>\n    <button class=\"btn\">Continue</button>\n  </section>\n</main>\n</body>\n</html>\n"
	return (&Asset{Folder: path.Join(project, host.DesignFolder, name)}).add(vocab.TokensFile, design.WriteTokens(bindings, true)).
		add(vocab.FixtureFile, fixture).add(vocab.ProseFile, prose).add(vocab.ManifestFile, manifest.JSON("  ")+"\n")
}

// BindTheme matches an existing theme's variables to the schema. It reads the
// theme as a browser does, where the host's importer would lose aliases and
// take a dark block or a comment for the main values.
func BindTheme(theme *text.File) ([]design.Binding, error) {
	tokens := design.ParseTokens(theme)
	// A theme may live under another selector, such as Tailwind's @theme.
	scope := tokens.Scope
	if themes := tokens.Themes(); tokens.Main() == nil && len(themes) > 0 {
		scope = tokens.Resolve(themes[0])
	}
	var source []design.Declaration
	for _, v := range tokens.Variables {
		value, resolves := scope.Value(v.Name)
		if scope.Variable(v.Name) != v || !resolves || strings.ContainsAny(value, ";{}<") {
			continue
		}
		source = append(source, design.Declaration{Name: v.Name, Value: css.WrapTriplet(value)})
	}
	if len(source) == 0 {
		return nil, fmt.Errorf("%s declares no custom properties in UTF-8 CSS", path.Base(theme.Path))
	}
	return design.BindByRole(source), nil
}
