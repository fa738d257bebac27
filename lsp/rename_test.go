package lsp

import (
	"strings"
	"testing"
)

const mastSkill = "---\nname: keel\ndescription: Lists the tides.\n---\n"

func TestAFixThatMovesAFolderBringsItsLinksAlong(t *testing.T) {
	const skill = ".agents/skills/mast/SKILL.md"
	c := spawn(t, map[string]string{skill: mastSkill, "README.md": "[Keel](" + skill + ")\n"})
	c.initialize(currentClient, ".")
	onName := object{"start": position(1, 7), "end": position(1, 7)}
	params := object{"textDocument": object{"uri": c.uri(skill)}, "range": onName, "context": object{}}
	c.expect(c.result("textDocument/codeAction", params), `"newText":".agents/skills/keel/SKILL.md"`)
}

func TestAMoveThatLeavesALinkDanglingIsTold(t *testing.T) {
	c := spawn(t, map[string]string{
		".agents/skills/keel/SKILL.md": mastSkill,
		".claude/skills/keel":          "-> ../../.agents/skills/keel",
	})
	c.initialize(currentClient, ".")
	move := object{"oldUri": c.uri(".agents/skills/keel"), "newUri": c.uri(".agents/skills/mast")}
	c.expect(c.result("workspace/willRenameFiles", object{"files": []object{move}}), `"newText":"mast"`)
	c.awaitMethod("window/showMessage", 0)
}

func TestARenameOfNoNameIsLeftToTheEditor(t *testing.T) {
	c := spawn(t, demo(t))
	c.initialize(currentClient, ".")
	if got := string(c.result("textDocument/prepareRename", c.at(fixtureFile, 0, 3))); got != "null" {
		t.Errorf("got %s", got)
	}
}

// Where the answer is null, VS Code asks for a name by itself, and in these places it then changes nothing.
func TestInACommentOrADerivedFileARenameIsMadeOrRefusedAtOnce(t *testing.T) {
	const folder = "design-systems/dusk/"
	const manifest = `{"schemaVersion": "od-design-system-project/v1", "files": {"tailwind": "tailwind-v4.css"}}`
	files := map[string]string{
		folder + "DESIGN.md":       "# Dusk\n",
		folder + "manifest.json":   manifest,
		folder + "tokens.css":      "/* Use --sea. */\n:root { --sea: #036; }\n",
		folder + "components.html": "<!-- Use --sea. --><style>/* Fill with --sea. */ :root { --sea: #036; }</style>\n",
		folder + "tailwind-v4.css": "@theme { --color-water: var(--sea); }\n",
	}
	c := spawn(t, files)
	c.initialize(currentClient, ".")
	for _, each := range []struct{ file, before, refusal string }{
		{"tokens.css", "Use --s", ""},
		{"tokens.css", "Us", "in a comment"},
		{"components.html", "Use --s", ""},
		{"components.html", "with --s", ""},
		{"components.html", "Us", "in a comment"},
		{"components.html", "Fi", "in a comment"},
		{"tailwind-v4.css", "var(--s", ""},
		{"tailwind-v4.css", "--color", "is derived from tokens.css"},
	} {
		name := folder + each.file
		c.open(name, files[name])
		params := c.at(name, 0, strings.Index(files[name], each.before)+len(each.before))
		prepared := c.call("textDocument/prepareRename", params)
		if each.refusal != "" {
			if prepared.Error == nil || !strings.Contains(prepared.Error.Message, each.refusal) {
				t.Errorf("%+v: got %+v %s", each, prepared.Error, prepared.Result)
			}
			continue
		}
		c.expect(prepared.Result, `"placeholder":"--sea"`)
		params["newName"] = "--ocean"
		c.expect(c.result("textDocument/rename", params), c.uri(name), c.uri(folder+"tokens.css"), "--ocean")
	}
}
