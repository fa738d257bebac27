package scaffold

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Project is where a new asset goes.
type Project struct {
	Folder string
	// IsCheckout says that it is Open Design's own repository, which has a place and more demands for a plugin.
	IsCheckout bool
	// AgentPlugin is the folder of the host's plugin in which the author is working, or empty.
	AgentPlugin string
}

func (p Project) pluginFolder(name string) string {
	if p.IsCheckout {
		return path.Join(p.Folder, vocab.PluginsFolder, vocab.CommunityFolder, name)
	}
	return path.Join(p.Folder, vocab.PluginsFolder, name)
}

const (
	pluginDescription = vocab.Todo + " say what this plugin makes."
	pluginPreview     = "preview/index.html"
)

// Plugin starts a plugin whose skill reaches the agent.
func Plugin(project Project, name string) *Asset {
	topic := tree.NewMap()
	topic.SetString("name", "topic")
	topic.SetString("label", "Topic")
	topic.SetString("type", "string")
	topic.Set("required", tree.NewBool(true))
	stages := tree.NewList(vocab.InjectedPlan.Node(), vocab.Generate.Node(), vocab.InjectedCritique.Node())

	od := pluginSettings()
	od.SetString("taskKind", vocab.NewGeneration)
	od.SetString("mode", "prototype")
	if project.IsCheckout {
		od.Set("preview", htmlPreview(pluginPreview))
	}
	od.Set("useCase", tree.NewMap().SetString("query", "Make a page about {{topic}}."))
	od.Set("inputs", tree.NewList(topic))
	od.Set("pipeline", tree.NewMap().Set("stages", stages))

	asset := &Asset{Folder: project.pluginFolder(name)}
	asset.Add(vocab.PluginFile, pluginManifest(name, pluginDescription, tree.NewStrings("create"), od))
	description := vocab.PluginOpening + " " + vocab.Todo + " say what the user wants."
	asset.Add(vocab.SkillFile, skillText(name, description, "", skillSteps))
	if project.IsCheckout {
		asset.Add(pluginPreview, examplePage(name))
		asset.addReviewFiles(name)
	}
	return asset
}

// WrappedSkill makes a plugin of a copy of a skill. The manifest says little, since the loader
// takes the mode, inputs, tags and starting brief from the skill's own frontmatter.
func WrappedSkill(project Project, name string, original Original) (*Asset, error) {
	if original.has(vocab.PluginFile) {
		return nil, errors.New("it is a plugin already")
	}
	copied, err := CopiedSkill(project.pluginFolder(name), original)
	if err != nil {
		return nil, err
	}
	od := pluginSettings()
	if original.has(vocab.ExampleFile) {
		od.Set("preview", htmlPreview(vocab.ExampleFile))
	}
	description := cmp.Or(js.Squeeze(original.skill().Written.Get("description").String()), pluginDescription)
	asset := &Asset{Folder: copied.Folder}
	asset.Add(vocab.PluginFile, pluginManifest(name, description, nil, od))
	asset.Files = append(asset.Files, copied.Files...)
	// The host tells the model where an installed skill's files are, and does not do so for a plugin.
	wrapped := skill.Parse(copied.Files[0])
	isNamed := func(side *text.File) bool { return strings.Contains(wrapped.File.Text, path.Base(side.Path)) }
	if slices.ContainsFunc(copied.Files[1:], isNamed) {
		pointer := plugin.PointToFiles(wrapped.File, wrapped.Lines.Body)
		asset.Files[1] = &text.File{Path: wrapped.File.Path, Text: text.Apply(wrapped.File.Text, []text.Edit{pointer})}
	}
	return asset, nil
}

func ownSkill() *tree.Node { return tree.NewList(tree.NewMap().SetString("path", plugin.OwnSkill)) }

func pluginSettings() *tree.Node {
	od := tree.NewMap()
	od.SetString("kind", "skill")
	od.Set("context", tree.NewMap().Set("skills", ownSkill()))
	od.Set("capabilities", tree.NewStrings(vocab.PromptCapability))
	return od
}

func htmlPreview(page string) *tree.Node {
	return tree.NewMap().SetString("type", "html").SetString("entry", "./"+page)
}

func pluginManifest(name, description string, tags, od *tree.Node) string {
	manifest := tree.NewMap()
	manifest.SetString("specVersion", vocab.SpecVersion)
	manifest.SetString("name", name)
	manifest.SetString("version", "0.1.0")
	manifest.SetString("title", english.Title(name))
	manifest.SetString("description", description)
	manifest.Set("tags", tags)
	manifest.Set("compat", tree.NewMap().Set("agentSkills", ownSkill()))
	manifest.Set("od", od)
	return manifest.JSON("  ") + "\n"
}

// addReviewFiles adds what Open Design's guide asks of a contribution, and no run reads.
func (a *Asset) addReviewFiles(name string) {
	a.Add(vocab.ReadmeFile, "# "+english.Title(name)+"\n\n"+vocab.Todo+" say what it is for.\n\n"+
		"## Capabilities\n\n- `"+vocab.PromptCapability+"` gives the agent the steps in `"+vocab.SkillFile+"`.\n")

	trial := tree.NewMap()
	trial.SetString("id", "usual-brief")
	trial.SetString("prompt", vocab.Todo+" write a brief.")
	trial.SetString("expected_output", vocab.Todo+" describe a good result.")
	trial.Set("assertions", tree.NewStrings(vocab.Todo+" name one thing that must be true of it."))
	evals := tree.NewMap().SetString("skill_name", name).Set("evals", tree.NewList(trial))
	a.Add(vocab.EvalsFile, evals.JSON("  ")+"\n")
}
