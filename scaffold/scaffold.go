// Package scaffold writes the text of new assets. It does not touch the disk.
package scaffold

import (
	"fmt"
	"path"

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
