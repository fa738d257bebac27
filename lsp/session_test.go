package lsp

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	glsp "github.com/tliron/glsp/protocol_3_16"
	"go.lsp.dev/uri"

	"od-lsp/fixture"
)

const actionLiterals = `"codeAction": {
  "isPreferredSupport": true, "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}`

const currentClient = `{
  "general": {"positionEncodings": ["utf-8", "utf-16"]}, "window": {"workDoneProgress": true},
  "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}, "diagnostics": {"refreshSupport": true},
    "workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename"]}},
  "textDocument": {"diagnostic": {}, "rename": {"prepareSupport": true}, "hover": {"contentFormat": ["markdown"]},
    "publishDiagnostics": {"relatedInformation": true}, ` + actionLiterals + `,
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
    "completion": {"completionItemKind": {"valueSet": [19, 20, 24]},
      "completionItem": {"snippetSupport": true, "labelDetailsSupport": true}}}}`

const (
	skillFile   = "skills/tide-table/SKILL.md"
	pluginFile  = "plugins/ferry-guide/open-design.json"
	tokensFile  = "design-systems/harbor/tokens.css"
	fixtureFile = "design-systems/harbor/components.html"
	wideSkill   = "---\nname: wide\ndescription: 潮汐 🌊 #1\n---\n"
)

func demo(t *testing.T) map[string]string { return fixture.ReadFiles(t, fixture.Testdata("demo")) }

func (c *client) expect(got json.RawMessage, parts ...string) {
	c.t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(got), part) {
			c.t.Errorf("%s is not in %s", part, got)
		}
	}
}

func TestCurrentClient(t *testing.T) {
	files := demo(t)
	c := spawn(t, files)
	c.expect(c.initialize(currentClient, "."), `"positionEncoding":"utf-8"`, `"diagnosticProvider"`)
	c.await(skillFile, "comment-read-as-value unknown-craft")
	c.awaitMethod("client/registerCapability", 0)
	c.awaitMethod("$/progress", 1)

	// An open file is pulled, and so no longer pushed.
	c.open(skillFile, files[skillFile])
	c.await(skillFile, "")
	if got := codes(c.pull(skillFile)); got != "comment-read-as-value unknown-craft" {
		t.Errorf("got %s", got)
	}
	refreshes := c.seen["workspace/diagnostic/refresh"]
	c.Write("craft/typograhpy.md", "# Typo")
	c.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": c.uri("craft/typograhpy.md"), "type": 1}}})
	if c.awaitMethod("workspace/diagnostic/refresh", refreshes); codes(c.pull(skillFile)) != "comment-read-as-value" {
		t.Error("the new craft file did not end the warning")
	}

	// An unsaved edit reaches a file that is not open, and closing takes it back.
	c.open(tokensFile, files[tokensFile])
	c.edit(tokensFile, 2, 1, 0, 100, "")
	c.await(fixtureFile, "fixture-drift fixture-drift undefined-variable")
	c.notify("textDocument/didClose", c.at(tokensFile, 0, 0))
	c.await(fixtureFile, "fixture-drift")

	c.open("skills/wide/SKILL.md", wideSkill)
	if got := c.pull("skills/wide/SKILL.md"); len(got) != 1 || got[0].Range.Start.Character != len("description: 潮汐 🌊 ") {
		t.Errorf("got %+v", got)
	}

	actions := decode[[]struct {
		Title       string
		IsPreferred bool
	}](t, c.result("textDocument/codeAction", c.at(skillFile, 6, 20)))
	if len(actions) != 3 || !actions[0].IsPreferred || actions[2].Title != "Ignore comment-read-as-value in this file" {
		t.Errorf("got %+v", actions)
	}
	fixAll := c.at(skillFile, 0, 0)
	fixAll["context"] = object{"diagnostics": []object{}, "only": []string{"source.fixAll"}}
	c.expect(c.result("textDocument/codeAction", fixAll), `"kind":"source.fixAll.od-lsp"`, `"version":1`, `# or deck\n  mode: prototype`)
	c.expect(c.result("textDocument/completion", c.at(pluginFile, 17, 0)), `"label":"critique loop"`, `"insertTextFormat":2`)
	c.expect(c.result("textDocument/hover", c.at(tokensFile, 1, 4)), `"kind":"markdown"`, "A1-identity")
	c.expect(c.result("textDocument/semanticTokens/full", c.at(pluginFile, 0, 0)), `"data":[8,47,6,4,0,0,14,6,4,0,10,85,10,0,0,0,11,1,3,0,0,2,1,1,0]`)
	c.expect(c.result("workspace/executeCommand", object{"command": inspectCommand, "arguments": []string{c.uri(pluginFile)}}), "injected", "Digest")
	hints := c.at(skillFile, 0, 0)
	hints["range"] = object{"start": position(0, 0), "end": position(99, 0)}
	c.expect(c.result("textDocument/inlayHint", hints), `mode: image, from \"poster\"`)

	rename := c.at(skillFile, 1, 8)
	rename["newName"] = "tides"
	c.expect(c.result("textDocument/prepareRename", rename), `"placeholder":"tide-table"`)
	c.expect(c.result("textDocument/rename", rename), c.uri(pluginFile), `"kind":"rename"`, `"newUri":"`+c.uri("skills/tides"))
	moves := object{"files": []object{{"oldUri": c.uri("skills/tide-table/references"), "newUri": c.uri("skills/tide-table/notes")}}}
	c.expect(c.result("workspace/willRenameFiles", moves), `"newText":"notes/checklist.md"`)

	c.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{}, "removed": []object{{"uri": c.uri("."), "name": "."}}}})
	c.await(pluginFile, "")
	c.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": []object{}, "added": []object{{"uri": c.uri("plugins"), "name": "plugins"}}}})
	c.await(pluginFile, "unknown-placeholder until-always-true")

	c.result("shutdown", nil)
	if c.notify("exit", nil); c.wait() != 0 {
		t.Error("an orderly end must exit with 0")
	}
}

// An LSP 3.16 client, built on another library's types, which also checks what we put on the wire.
func TestOlderClient(t *testing.T) {
	files := demo(t)
	c := spawn(t, files)
	root := c.uri(".")
	capabilities := decode[glsp.ClientCapabilities](t, json.RawMessage(`{"textDocument": {`+actionLiterals+`}}`))
	params := glsp.InitializeParams{RootURI: &root, Capabilities: capabilities}
	server := decode[glsp.InitializeResult](t, c.result("initialize", params))
	if server.ServerInfo.Name != "od-lsp" || server.Capabilities.RenameProvider != true {
		t.Errorf("got %+v", server)
	}
	c.notify("initialized", glsp.InitializedParams{})
	document := func(name string) glsp.TextDocumentIdentifier { return glsp.TextDocumentIdentifier{URI: c.uri(name)} }
	at := func(name string, line, character uint32) glsp.TextDocumentPositionParams {
		return glsp.TextDocumentPositionParams{TextDocument: document(name), Position: glsp.Position{Line: line, Character: character}}
	}

	const wide = "skills/wide/SKILL.md"
	c.notify("textDocument/didOpen", glsp.DidOpenTextDocumentParams{TextDocument: glsp.TextDocumentItem{URI: c.uri(wide), Version: 7, Text: wideSkill}})
	c.await(wide, "text-read-as-syntax")
	pushed := decode[glsp.PublishDiagnosticsParams](t, c.published[c.uri(wide)])
	if *pushed.Version != 7 || pushed.Diagnostics[0].Range.Start.Character != 19 || *pushed.Diagnostics[0].Severity != glsp.DiagnosticSeverityWarning {
		t.Errorf("got %+v", pushed)
	}
	actions := decode[[]glsp.CodeAction](t, c.result("textDocument/codeAction", glsp.CodeActionParams{TextDocument: document(wide), Range: pushed.Diagnostics[0].Range}))
	edit := actions[0].Edit.Changes[c.uri(wide)][0]
	c.notify("textDocument/didChange", glsp.DidChangeTextDocumentParams{TextDocument: glsp.VersionedTextDocumentIdentifier{TextDocumentIdentifier: document(wide), Version: 8},
		ContentChanges: []any{glsp.TextDocumentContentChangeEvent{Range: &edit.Range, Text: edit.NewText}}})
	c.await(wide, "")

	// It offers no watching, so the server notices the disk by itself, in new folders too.
	c.await(skillFile, "comment-read-as-value unknown-craft")
	c.Write("craft/typograhpy.md", "# Typo")
	c.await(skillFile, "comment-read-as-value")
	c.Write(".dsh/skills/new/SKILL.md", "# No frontmatter")
	c.await(".dsh/skills/new/SKILL.md", "missing-frontmatter")
	c.Write(".od-lsp.yaml", "rules:\n  comment-read-as-value: off\n")
	c.await(skillFile, "")
	fixture.Must(t, os.RemoveAll(c.Key(".dsh")))
	c.await(".dsh/skills/new/SKILL.md", "")

	items := decode[glsp.CompletionList](t, c.result("textDocument/completion", at(pluginFile, 17, 0))).Items
	hover := decode[glsp.Hover](t, c.result("textDocument/hover", at(tokensFile, 1, 4))).Contents.(glsp.MarkupContent)
	if len(items) != 2 || strings.Contains(items[0].TextEdit.(glsp.TextEdit).NewText, "$") || hover.Kind != glsp.MarkupKindPlainText || strings.Contains(hover.Value, "**") {
		t.Errorf("a plain client got %+v and %+v", items, hover)
	}
	if refused := c.call("textDocument/rename", glsp.RenameParams{TextDocumentPositionParams: at(skillFile, 1, 8), NewName: "tides"}); refused.Error == nil ||
		!strings.Contains(refused.Error.Message, "nothing was changed") {
		t.Errorf("a client that cannot move a folder got %s", refused.Result)
	}
}

func TestWithNoRootTheOpenedFilesFolderServes(t *testing.T) {
	files := demo(t)
	c := spawn(t, files)
	fixture.Must(t, os.Remove(c.Key(".git")))
	c.initialize(`{}`)
	c.open(tokensFile, files[tokensFile])
	c.await(fixtureFile, "fixture-drift")
	c.open(skillFile, files[skillFile])
	if c.await(skillFile, "comment-read-as-value unknown-craft"); c.published[c.uri(pluginFile)] != nil {
		t.Error("an asset that was not opened was reported on")
	}
}

// Editors hide a byte order mark, and the host still meets it.
func TestAHiddenByteOrderMarkCountsUntilItIsSavedAway(t *testing.T) {
	const name, content = "p/open-design.json", `{"name": "p", "version": 1}`
	c := spawn(t, map[string]string{name: "\uFEFF" + content})
	c.initialize(`{}`, ".")
	c.open(name, content)
	c.edit(name, 2, 0, 10, 11, "P")
	if got := c.await(name, "invalid-json unknown-value wrong-type"); got[1].Range.Start.Character != 9 {
		t.Errorf("the mark shifted a range: %+v", got)
	}
	c.Write(name, content)
	c.notify("textDocument/didSave", c.at(name, 0, 0))
	c.await(name, "unknown-value wrong-type")
}

func TestAQuickFixRemovesAHiddenByteOrderMark(t *testing.T) {
	const name, content = "p/open-design.json", `{"name": "p", "version": "1"}`
	c := spawn(t, map[string]string{name: "\uFEFF" + content})
	c.initialize(`{}`, ".")
	remove := object{"command": removeMarkCommand, "arguments": []string{c.uri(name)}}
	if reply := c.call("workspace/executeCommand", remove); reply.Error == nil {
		t.Error("a file that is not open was rewritten")
	}
	c.open(name, content)
	c.edit(name, 2, 0, 10, 11, "P")
	c.await(name, "invalid-json unknown-value")
	actions := decode[[]object](t, c.result("textDocument/codeAction", c.at(name, 0, 0)))
	c.result("workspace/executeCommand", actions[0])
	c.await(name, "unknown-value")
	if saved, err := os.ReadFile(c.Key(name)); string(saved) != content {
		t.Errorf("the file holds %q (%v), and must not get the unsaved edit", saved, err)
	}

	c.Write(name, "\uFEFF"+content)
	c.await(name, "invalid-json unknown-value")
}

func TestPathsAndURIs(t *testing.T) {
	for _, test := range []struct {
		system        uri.Platform
		sent, key, to string
	}{
		{uri.PlatformWindows, "file:///C:/My%20Skills/%E6%BD%AE/SKILL.md", "c:/My Skills/潮/SKILL.md", "file:///c%3A/My%20Skills/%E6%BD%AE/SKILL.md"},
		{uri.PlatformWindows, "file:///c%3A/a/SKILL.md", "c:/a/SKILL.md", "file:///c%3A/a/SKILL.md"},
		{uri.PlatformWindows, "file://host/share/a/SKILL.md", `\\host/share/a/SKILL.md`, "file://host/share/a/SKILL.md"},
		{uri.PlatformPOSIX, "file:///a%20(b)/[c]/SKILL.md", "/a (b)/[c]/SKILL.md", "file:///a%20%28b%29/%5Bc%5D/SKILL.md"},
	} {
		if key := keyOn(test.system, uri.MustParse(test.sent)); key != test.key || string(uriOn(test.system, key)) != test.to {
			t.Errorf("%s gives %s and then %s", test.sent, key, uriOn(test.system, key))
		}
	}
}
