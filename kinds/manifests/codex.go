package manifests

import (
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func withSideFile(content string) diagnostics.Example {
	return diagnostics.Example{
		"skills/tide/SKILL.md":                  skillText("tide"),
		"skills/tide/" + manifest.CodexSideFile: content,
	}
}

var codexSideFile = &diagnostics.Rule{
	Name:     "codex-side-file",
	Severity: vocab.Warning,
	Summary:  "Codex ignores a skill's `agents/openai.yaml`, or a value in it.",
	Why: "One syntax error makes Codex ignore the whole file, so a skill that should run only on request is offered " +
		"to the model. Codex does not report that, nor a quoted `\"false\"`, an icon outside `assets/` or a file " +
		"that ends in `.yml`.",
	Bad:   withSideFile("interface:\n  short_description: Tides: high and low\n"),
	Good:  withSideFile("interface:\n  short_description: \"Tides: high and low\"\n"),
	Check: checkCodexSideFile,
}

func checkCodexSideFile(p *diagnostics.Pass) {
	if p.Skill == nil || p.IsFile() {
		return
	}
	file := p.Files[manifest.CodexSideFile]
	if file == nil {
		checkExtension(p)
		return
	}
	document := frontmatter.ParseFile(file)
	if document.Malformed {
		for _, slip := range frontmatter.Slips(file, document, kindsAt) {
			slip.Guess = true // a policy that never held would begin to
			p.ReportProblem(file, slip, `Codex ignores the whole file, including its "policy"`)
		}
		return
	}
	checkPolicy(p, document.Root.Get("policy"))
	checkInterface(p, document.Root.Get("interface"))
	checkTools(p, document.Root.Get("dependencies", "tools"))
}

// kindsAt says what the keys that Codex reads may hold.
func kindsAt(key string) tree.Kind {
	switch {
	case key == "interface" || key == "policy" || key == "dependencies":
		return tree.Map
	case strings.HasPrefix(key, "interface."):
		return tree.String
	}
	return 0
}

func checkExtension(p *diagnostics.Pass) {
	misnamed := strings.TrimSuffix(manifest.CodexSideFile, ".yaml") + ".yml"
	_, _, presence := p.Listing.Find(misnamed)
	if presence != index.Present || p.Unread[manifest.CodexSideFile] != nil {
		return
	}
	move := text.Move{From: path.Join(p.Folder, misnamed), To: path.Join(p.Folder, manifest.CodexSideFile)}
	p.Report(p.Skill.NamePlace(), "Codex reads %s and not %s, so none of the settings in this file apply",
		manifest.CodexSideFile, misnamed).
		OfferChange(false, "Rename it to openai.yaml", func() text.Change {
			return text.Change{Moves: []text.Move{move}}
		})
}

func checkPolicy(p *diagnostics.Pass, policy *tree.Node) {
	const key = "allow_implicit_invocation"
	value := policy.Get(key)
	if !value.Is(tree.String | tree.Number) {
		return
	}
	if meant, known := frontmatter.Truth(value); known && !meant {
		p.Report(value.Place, "%s is %s and not the boolean false, so Codex still offers the skill to the model",
			key, value.Kind.Describe()).Suggest("Write false", value.Replace("false"))
	}
}

// longestTexts are the most characters that Codex takes under each key.
var longestTexts = []struct {
	key  string
	most int
}{{"display_name", 64}, {"short_description", 1024}, {"default_prompt", 1024}}

var hexColor = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

func checkInterface(p *diagnostics.Pass, settings *tree.Node) {
	for _, limit := range longestTexts {
		value := settings.Get(limit.key)
		length := utf8.RuneCountInString(strings.Join(strings.Fields(value.String()), " "))
		if length > limit.most {
			p.Report(settings.Key(limit.key).Place, "%q has %d characters, and Codex ignores a value of more than %d "+
				"characters. Shorten it",
				limit.key, length, limit.most)
		}
	}
	for _, key := range []string{"icon_small", "icon_large"} {
		icon := settings.Get(key)
		isUnderAssets := strings.HasPrefix(strings.TrimPrefix(icon.String(), "./"), "assets/")
		// A plugin's skill may share the plugin's own assets, which has not been observed.
		if icon.String() != "" && !isUnderAssets && !strings.HasPrefix(icon.Str, "../") {
			p.Report(icon.Content(), `%s is not inside "assets/", so Codex ignores it. Move the icon there`,
				english.Quote(icon.Str))
		}
	}
	checkBrandColor(p, settings)
}

func checkBrandColor(p *diagnostics.Pass, settings *tree.Node) {
	entry, found := settings.Entry("brand_color")
	if !found {
		return
	}
	color := entry.Value
	if color.String() != "" && !hexColor.MatchString(strings.TrimSpace(color.Str)) {
		p.Report(color.Content(), "%s is not of the form #RRGGBB, so Codex ignores it", english.Quote(color.Str))
	}
	if !color.Is(tree.Null) {
		return
	}
	file := entry.Key.File
	comment, found := frontmatter.CommentAfter(color, max(entry.Key.Span.End, color.Span.End))
	if found && hexColor.MatchString(file.Slice(comment)) {
		at := file.Place(comment)
		p.Report(at, `YAML reads this colour as a comment, because it starts with "#", so Codex gets no colour`).
			Suggest("Quote the colour", at.Replace(`"`+at.Text()+`"`))
	}
}

func checkTools(p *diagnostics.Pass, tools *tree.Node) {
	for _, tool := range tools.Elements() {
		if len(tool.Entries) == 0 {
			continue
		}
		for _, key := range []string{"type", "value"} {
			if !tool.Get(key).Is(tree.Any &^ tree.Null) {
				p.Report(tool.Entries[0].Key.Place, "this tool has no %q, so Codex ignores it", key)
				break
			}
		}
	}
}
