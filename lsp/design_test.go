package lsp

import (
	"strings"
	"testing"

	"od-lsp/tools/fixture"
)

const saltmarshTokens = "design-systems/saltmarsh/tokens.css"

// editedSaltmarsh opens a complete design system, and changes its accent without saving.
func editedSaltmarsh(t *testing.T) *client {
	files := map[string]string{"notes.md": ""}
	for name, content := range fixture.ReadFiles(t, fixture.Testdata("saltmarsh")) {
		files["design-systems/saltmarsh/"+name] = content
	}
	c := spawn(t, files)
	const literals = `{"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}`
	c.initialize(`{"textDocument": {"codeAction": `+literals+`}}`, ".")
	c.open(saltmarshTokens, files[saltmarshTokens])
	c.edit(saltmarshTokens, 2, 10, 13, 19, "b4432a")
	return c
}

func TestPreviewFollowsTheBuffer(t *testing.T) {
	c := editedSaltmarsh(t)
	ask := func(name string) object { return object{"command": previewCommand, "arguments": []string{c.uri(name)}} }
	c.await(saltmarshTokens, "unsynced-token")
	page := decode[previewResult](t, c.result("workspace/executeCommand", ask("design-systems/saltmarsh/USAGE.md")))
	if string(page.Tokens) != c.uri(saltmarshTokens) || !strings.Contains(page.HTML, "--accent: #b4432a;") {
		t.Errorf("got a page of %s without the unsaved accent", page.Tokens)
	}
	c.edit(saltmarshTokens, 3, 10, 13, 19, "123456")
	c.awaitMethod(previewExpired, 0)
	if reply := c.call("workspace/executeCommand", ask("notes.md")); reply.Error == nil {
		t.Error("a file outside any design system has a preview")
	}
}

func TestOneActionAtAnEditedTokenSyncsTheRest(t *testing.T) {
	c := editedSaltmarsh(t)
	for kind, files := range map[string]int{"quickfix": 5, string(syncKind): 4} { // the quick fix takes the prose along
		params := object{
			"textDocument": object{"uri": c.uri(saltmarshTokens)},
			"range":        object{"start": position(10, 19), "end": position(10, 19)},
			"context":      object{"diagnostics": []object{}, "only": []string{kind}},
		}
		actions := decode[[]struct {
			Title string
			Edit  struct{ Changes map[string][]object }
		}](t, c.result("textDocument/codeAction", params))
		if len(actions) == 0 || !strings.HasPrefix(actions[0].Title, "Sync") || len(actions[0].Edit.Changes) != files {
			t.Errorf("%s: got %+v", kind, actions)
		}
	}
}
