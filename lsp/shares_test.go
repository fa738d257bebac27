package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/tools/fixture"
)

func TestNeovimsURIOfAShareNamesThatShare(t *testing.T) {
	const content = `file:////a {"uri":"file:////b"}`
	for _, sent := range []string{`file:////wsl$/Ubuntu/a.md`, `file:\/\/\/\/wsl$\/Ubuntu\/a.md`} {
		message := `{"textDocument": {"uri": "` + sent + `", "text": "` + strings.ReplaceAll(content, `"`, `\"`) + `"}}`
		var params protocol.DidOpenTextDocumentParams
		fixture.Must(t, protocol.Unmarshal(withStandardShares(uri.PlatformWindows, []byte(message)), &params))
		if key := keyOn(uri.PlatformWindows, params.TextDocument.URI); key != `\\wsl$/Ubuntu/a.md` {
			t.Errorf("%s gives %s", sent, key)
		}
		if params.TextDocument.Text != content {
			t.Errorf("the text became %s", params.TextDocument.Text)
		}
	}
}

func TestASessionWorksWithURIsOfFourSlashes(t *testing.T) {
	c := spawn(t, demo(t))
	root := "file:///" + c.Root
	c.result("initialize", object{"processId": nil, "rootUri": root, "capabilities": object{}})
	c.notify("initialized", object{})
	c.await(skillFile, skillFindings)
	command := object{"command": inspectCommand, "arguments": []string{root + "/" + skillFile}}
	c.expect(c.result("workspace/executeCommand", command), "tide-table")
}
