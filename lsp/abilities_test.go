package lsp

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// initializeWith starts a session in which the client is a current one, and has options of its own.
func (c *client) initializeWith(options object) {
	c.result("initialize", object{
		"processId": nil, "rootUri": c.uri("."),
		"capabilities": json.RawMessage(currentClient), "initializationOptions": options,
	})
	c.notify("initialized", object{})
}

func (c *client) expectNone(got json.RawMessage, parts ...string) {
	c.t.Helper()
	for _, part := range parts {
		if strings.Contains(string(got), part) {
			c.t.Errorf("%s is in %s", part, got)
		}
	}
}

type completionItem struct {
	Label, Detail string
	Kind          int
	LabelDetails  struct{ Description string }
	Command       struct{ Command string }
}

func (c *client) complete(params object) []completionItem {
	c.t.Helper()
	return decode[struct{ Items []completionItem }](c.t, c.result("textDocument/completion", params)).Items
}

func TestAClientWithNoCapabilitiesGetsOnlyWhatAllKnow(t *testing.T) {
	c := spawn(t, demo(t))
	c.expect(c.initialize(`{}`, "."), `"codeActionProvider":true`)
	c.await(fixtureFile, "fixture-drift")
	c.expectNone(c.published[c.uri(fixtureFile)], "relatedInformation")

	const value, keyword = 12, 14
	if mode := c.complete(c.at(skillFile, 6, 8))[0]; mode.Kind != value {
		t.Errorf("got %+v", mode)
	}
	if operator := c.complete(c.at(pluginFile, 18, 96))[0]; operator.Kind != keyword {
		t.Errorf("got %+v", operator)
	}
	token := c.complete(c.at(tokensFile, 5, 14))[0]
	if token.Detail != "#111827 · A1-identity" || token.LabelDetails.Description != "" {
		t.Errorf("got %+v", token)
	}
	if actions := c.result("textDocument/codeAction", c.at(skillFile, 6, 20)); string(actions) != "[]" {
		t.Errorf("a client that can apply no edit got %s", actions)
	}
}

func TestACurrentClientGetsWhatItAsksFor(t *testing.T) {
	c := spawn(t, demo(t))
	c.initializeWith(object{"suggestCommand": "more"})
	c.await(fixtureFile, "fixture-drift")
	c.expect(c.published[c.uri(fixtureFile)], "relatedInformation")

	const enumMember = 20
	if mode := c.complete(c.at(skillFile, 6, 8))[0]; mode.Kind != enumMember || mode.Command.Command != "" {
		t.Errorf("got %+v", mode)
	}
	token := c.complete(c.at(tokensFile, 5, 14))[0]
	if token.Detail != "#111827" || token.LabelDetails.Description != "#111827 · A1-identity" {
		t.Errorf("got %+v", token)
	}
	c.open(skillFile, "---\nod:\n  mo\n---\n")
	if key := c.complete(c.at(skillFile, 2, 4))[0]; key.Label != "mode" || key.Command.Command != "more" {
		t.Errorf("got %+v", key)
	}
}

func TestAClientWithoutActionLiteralsFixesThroughCommands(t *testing.T) {
	c := spawn(t, demo(t))
	c.initialize(`{"workspace": {"applyEdit": true}}`, ".")
	fix := decode[[]object](t, c.result("textDocument/codeAction", c.at(skillFile, 6, 20)))[0]
	if fix["command"] != applyCommand || fix["edit"] != nil {
		t.Fatalf("got %v", fix)
	}
	c.send(object{"id": "fix", "method": "workspace/executeCommand", "params": fix})
	for request := range c.messages {
		if request.Method == "workspace/applyEdit" {
			c.expect(request.Params, c.uri(skillFile), "# or deck")
			c.send(object{"id": request.ID, "result": object{"applied": true}})
			break
		}
	}
	if reply := c.reply(`"fix"`); reply.Error != nil {
		t.Error(reply.Error.Message)
	}
}

func TestAListOpensUnaskedOnlyWhereNoLineEnds(t *testing.T) {
	c := spawn(t, demo(t))
	c.initialize(currentClient, ".")
	c.open(skillFile, "---\nod:\n  mode: \n  craft:\n    requires: \n---\n")
	typed := func(line, character int) object {
		params := c.at(skillFile, line, character)
		params["context"] = object{"triggerKind": 2, "triggerCharacter": " "}
		return params
	}
	modes, crafts, asked := c.complete(typed(2, 8)), c.complete(typed(4, 14)), c.complete(c.at(skillFile, 4, 14))
	if len(modes) != 7 || len(crafts) != 0 || len(asked) != 2 {
		t.Errorf("got %v, %v and %v", modes, crafts, asked)
	}
}

func TestAPullSaysWhenNothingHasChanged(t *testing.T) {
	files := demo(t)
	c := spawn(t, files)
	c.initialize(currentClient, ".")
	c.await(skillFile, "comment-read-as-value unknown-craft")
	c.open(skillFile, files[skillFile])
	var previous string
	expectKind := func(want string) {
		t.Helper()
		params := object{"textDocument": object{"uri": c.uri(skillFile)}, "previousResultId": previous}
		report := decode[struct{ Kind, ResultID string }](t, c.result("textDocument/diagnostic", params))
		if report.Kind != want || report.ResultID == "" {
			t.Errorf("got %+v, want %s", report, want)
		}
		previous = report.ResultID
	}
	expectKind("full")
	expectKind("unchanged")

	c.open("craft/typograhpy.md", "# Typo")
	expectKind("full")
	expectKind("unchanged")

	c.edit(skillFile, 2, 13, 0, 0, "#")
	expectKind("full")
}

func TestAnInspectionExpiresWithAnEdit(t *testing.T) {
	const sideFile = "skills/tide-table/references/checklist.md"
	files := demo(t)
	c := spawn(t, files)
	c.initialize(`{}`, ".")
	c.open(skillFile, files[skillFile])
	inspect := object{"command": inspectCommand, "arguments": []string{c.uri(sideFile)}}
	c.expect(c.result("workspace/executeCommand", inspect), "personal")

	c.edit(skillFile, 2, 8, 12, 20, "finance")
	c.awaitMethod(inspectionExpired, 0)
	c.expect(c.result("workspace/executeCommand", inspect), "finance")
}

func TestAChangeOfCaseTakesTwoStepsForAClientThatSkipsOne(t *testing.T) {
	const name = "skills/Tides/SKILL.md"
	c := spawn(t, map[string]string{name: "---\nname: Tides\ndescription: Lists the tides.\n---\n"})
	c.initializeWith(object{"recaseInTwoSteps": true})
	rename := c.at(name, 1, 8)
	rename["newName"] = "tides"
	type move struct{ OldURI, NewURI string }
	edit := decode[struct{ DocumentChanges []move }](t, c.result("textDocument/rename", rename))
	var names []string
	for _, change := range edit.DocumentChanges[1:] {
		names = append(names, change.OldURI, change.NewURI)
	}
	between := c.uri("skills/renaming-to-tides")
	if !slices.Equal(names, []string{c.uri("skills/Tides"), between, between, c.uri("skills/tides")}) {
		t.Errorf("got %v", names)
	}
}
