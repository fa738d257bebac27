package lsp

import (
	"encoding/json"
	"os"
	"testing"
)

const (
	sectionedFile  = ".claude/skills/keel/SKILL.md"
	sectionedSkill = mastSkill + "See [the steps](#first).\n\n" +
		"## Long steps\n\n### First\n\nRead [the chart](chart.md).\n"
)

type action struct {
	Title, Kind string
	Edit        json.RawMessage
	Command     struct {
		Command   string
		Arguments []json.RawMessage
	}
}

func (c *client) actionsAt(line, character int) []action {
	c.t.Helper()
	return decode[[]action](c.t, c.result("textDocument/codeAction", c.at(sectionedFile, line, character)))
}

func spawnSectioned(t *testing.T) *client {
	return spawn(t, map[string]string{sectionedFile: sectionedSkill, ".claude/skills/keel/chart.md": "# Chart\n"})
}

func TestASectionMovesIntoReferencesWithItsLinks(t *testing.T) {
	c := spawnSectioned(t)
	c.initialize(currentClient, ".")
	c.open(sectionedFile, sectionedSkill)
	actions := c.actionsAt(6, 4)
	if len(actions) != 1 || actions[0].Title != "Move this section to references/long-steps.md" {
		t.Fatalf("got %+v", actions)
	}
	c.expect(actions[0].Edit,
		`"kind":"create","uri":"`+c.uri(".claude/skills/keel/references/long-steps.md"),
		`## Long steps\n\n### First\n\nRead [the chart](../chart.md).\n`,
		`"newText":"Read [references/long-steps.md](references/long-steps.md)."`,
		`"newText":"references/long-steps.md"`)
	if _, err := os.Stat(c.Key(".claude/skills/keel/references")); err == nil {
		t.Error("offering the action wrote to the disk")
	}
	if actions := c.actionsAt(4, 0); len(actions) != 0 {
		t.Errorf("prose gets %+v", actions)
	}
}

func TestASectionStaysWhereTheClientCannotCreateAFile(t *testing.T) {
	c := spawnSectioned(t)
	c.initialize(`{"textDocument": {`+actionLiterals+`}}`, ".")
	if actions := c.actionsAt(6, 4); len(actions) != 0 {
		t.Errorf("got %+v", actions)
	}
}

func TestOnlyAnEditBeyondTheFileGoesToTheClientsCommand(t *testing.T) {
	c := spawnSectioned(t)
	c.result("initialize", object{
		"processId":             nil,
		"rootUri":               c.uri("."),
		"capabilities":          json.RawMessage(currentClient),
		"initializationOptions": object{"editCommand": "own.apply"},
	})
	c.notify("initialized", object{})
	c.open(sectionedFile, sectionedSkill+"See [the log](gone.md).\n")

	wide := c.actionsAt(6, 4)[0]
	if wide.Edit != nil || wide.Command.Command != "own.apply" {
		t.Fatalf("got %+v", wide)
	}
	c.expect(wide.Command.Arguments[0], `"kind":"create"`)

	actions := c.actionsAt(11, 16)
	for _, each := range actions {
		if each.Title == "Ignore missing-file here" && each.Edit != nil && each.Command.Command == "" {
			return
		}
	}
	t.Errorf("no plain edit of the file is among %+v", actions)
}
