package lsp

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	glsp "github.com/tliron/glsp/protocol_3_16"
	"go.lsp.dev/uri"

	"od-lsp/tools/fixture"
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
	wideFile    = "skills/wide/SKILL.md"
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

// skillFindings are those of skillFile.
const skillFindings = "comment-read-as-value unknown-craft"

func spawnCurrent(t *testing.T) *client {
	c := spawn(t, demo(t))
	c.initialize(currentClient, ".")
	return c
}

func TestACurrentClientsSessionFromStartToEnd(t *testing.T) {
	c := spawn(t, demo(t))
	c.expect(c.initialize(currentClient, "."), `"positionEncoding":"utf-8"`, `"diagnosticProvider"`)
	c.await(skillFile, skillFindings)
	c.awaitMethod("client/registerCapability", 0)
	c.awaitMethod("$/progress", 1)
	c.result("shutdown", nil)
	c.notify("exit", nil)
	if c.wait() != 0 {
		t.Error("an orderly end must exit with 0")
	}
}

func TestAnOpenFileIsPulledAndRefreshed(t *testing.T) {
	const refresh = "workspace/diagnostic/refresh"
	c := spawnCurrent(t)
	c.await(skillFile, skillFindings)
	c.open(skillFile, demo(t)[skillFile])
	c.await(skillFile, "") // it is no longer pushed
	if got := codes(c.pull(skillFile)); got != skillFindings {
		t.Errorf("got %s", got)
	}
	refreshes := c.seen[refresh]
	c.Write("craft/typograhpy.md", "# Typo")
	created := object{"uri": c.uri("craft/typograhpy.md"), "type": 1}
	c.notify("workspace/didChangeWatchedFiles", object{"changes": []object{created}})
	c.awaitMethod(refresh, refreshes)
	if codes(c.pull(skillFile)) != "comment-read-as-value" {
		t.Error("the new craft file did not end the warning")
	}
}

func TestAnUnsavedEditReachesAClosedFileUntilItIsDropped(t *testing.T) {
	c := spawnCurrent(t)
	c.open(tokensFile, demo(t)[tokensFile])
	c.edit(tokensFile, 2, 1, 0, 100, "")
	c.await(fixtureFile, "fixture-drift fixture-drift undefined-variable")
	c.notify("textDocument/didClose", c.at(tokensFile, 0, 0))
	c.await(fixtureFile, "fixture-drift")
}

func TestPositionsAreInBytesForAClientThatAsks(t *testing.T) {
	c := spawnCurrent(t)
	c.open(wideFile, wideSkill)
	got := c.pull(wideFile)
	if len(got) != 1 || got[0].Range.Start.Character != len("description: 潮汐 🌊 ") {
		t.Errorf("got %+v", got)
	}
}

func TestQuickFixesAndFixAll(t *testing.T) {
	type action struct {
		Title       string
		IsPreferred bool
	}
	c := spawnCurrent(t)
	c.open(skillFile, demo(t)[skillFile])
	actions := decode[[]action](t, c.result("textDocument/codeAction", c.at(skillFile, 6, 20)))
	if len(actions) != 3 || !actions[0].IsPreferred || actions[2].Title != "Ignore comment-read-as-value in this file" {
		t.Errorf("got %+v", actions)
	}
	params := c.at(skillFile, 0, 0)
	params["context"] = object{"diagnostics": []object{}, "only": []string{"source.fixAll"}}
	fixAll := c.result("textDocument/codeAction", params)
	c.expect(fixAll, `"kind":"source.fixAll.od-lsp"`, `"version":1`, `# or deck\n  mode: prototype`)
}

func TestACurrentClientGetsSnippetsMarkdownAndDecorations(t *testing.T) {
	c := spawnCurrent(t)
	completions := c.result("textDocument/completion", c.at(pluginFile, 17, 0))
	c.expect(completions, `"label":"critique loop"`, `"insertTextFormat":2`)
	c.expect(c.result("textDocument/hover", c.at(tokensFile, 1, 4)), `"kind":"markdown"`, "A1-identity")
	tokens := c.result("textDocument/semanticTokens/full", c.at(pluginFile, 0, 0))
	c.expect(tokens, `"data":[8,47,6,4,0,0,14,6,4,0,10,85,10,0,0,0,11,1,3,0,0,2,1,1,0]`)
	c.expect(c.inspect(pluginFile), "injected", "Digest")
	hints := c.at(skillFile, 0, 0)
	hints["range"] = object{"start": position(0, 0), "end": position(99, 0)}
	c.expect(c.result("textDocument/inlayHint", hints), `mode: image, from the word \"poster\"`)
}

func TestRenamesReachOtherFilesAndMoveFolders(t *testing.T) {
	c := spawnCurrent(t)
	params := c.at(skillFile, 1, 8)
	params["newName"] = "tides"
	c.expect(c.result("textDocument/prepareRename", params), `"placeholder":"tide-table"`)
	renamed := c.result("textDocument/rename", params)
	c.expect(renamed, c.uri(pluginFile), `"kind":"rename"`, `"newUri":"`+c.uri("skills/tides"))

	move := object{"oldUri": c.uri("skills/tide-table/references"), "newUri": c.uri("skills/tide-table/notes")}
	c.expect(c.result("workspace/willRenameFiles", object{"files": []object{move}}), `"newText":"notes/checklist.md"`)
}

func TestFoldersComeAndGo(t *testing.T) {
	const pluginFindings = "unknown-placeholder until-always-true"
	c := spawnCurrent(t)
	change := func(how, folder string) {
		event := object{"added": []object{}, "removed": []object{}}
		event[how] = []object{{"uri": c.uri(folder), "name": folder}}
		c.notify("workspace/didChangeWorkspaceFolders", object{"event": event})
	}
	c.await(pluginFile, pluginFindings)
	change("removed", ".")
	c.await(pluginFile, "")
	change("added", "plugins")
	c.await(pluginFile, pluginFindings)
}

// spawnOlder starts a session as an LSP 3.16 client that offers almost nothing.
func spawnOlder(t *testing.T) reader {
	files := demo(t)
	c := spawn(t, files)
	capabilities := decode[glsp.ClientCapabilities](t, json.RawMessage(`{"textDocument": {`+actionLiterals+`}}`))
	params := glsp.InitializeParams{RootURI: new(c.uri(".")), Capabilities: capabilities}
	server := decode[glsp.InitializeResult](t, c.result("initialize", params))
	if server.ServerInfo.Name != "od-lsp" || server.Capabilities.RenameProvider != true {
		t.Errorf("got %+v", server)
	}
	c.notify("initialized", glsp.InitializedParams{})
	return reader{c, files}
}

func TestAnOlderClientFixesWideTextInUTF16(t *testing.T) {
	r := spawnOlder(t)
	opened := glsp.TextDocumentItem{URI: r.uri(wideFile), Version: 7, Text: wideSkill}
	r.notify("textDocument/didOpen", glsp.DidOpenTextDocumentParams{TextDocument: opened})
	r.await(wideFile, "text-read-as-syntax")
	pushed := decode[glsp.PublishDiagnosticsParams](t, r.published[r.uri(wideFile)])
	first := pushed.Diagnostics[0]
	if *pushed.Version != 7 || first.Range.Start.Character != 19 || *first.Severity != glsp.DiagnosticSeverityWarning {
		t.Errorf("got %+v", pushed)
	}

	params := glsp.CodeActionParams{TextDocument: r.document(wideFile), Range: first.Range}
	actions := decode[[]glsp.CodeAction](t, r.result("textDocument/codeAction", params))
	edit := actions[0].Edit.Changes[r.uri(wideFile)][0]
	r.notify("textDocument/didChange", glsp.DidChangeTextDocumentParams{
		TextDocument:   glsp.VersionedTextDocumentIdentifier{TextDocumentIdentifier: r.document(wideFile), Version: 8},
		ContentChanges: []any{glsp.TextDocumentContentChangeEvent{Range: &edit.Range, Text: edit.NewText}},
	})
	r.await(wideFile, "")
}

func TestTheServerWatchesForAClientThatCannot(t *testing.T) {
	const inNewFolder = ".dsh/skills/new/SKILL.md"
	r := spawnOlder(t)
	r.await(skillFile, skillFindings)
	r.Write("craft/typograhpy.md", "# Typo")
	r.await(skillFile, "comment-read-as-value")
	r.Write(inNewFolder, "# No frontmatter")
	r.await(inNewFolder, "missing-frontmatter")
	r.Write(".od-lsp.yaml", "rules:\n  comment-read-as-value: off\n")
	r.await(skillFile, "")
	fixture.Must(t, os.RemoveAll(r.Key(".dsh")))
	r.await(inNewFolder, "")
}

func TestAnOlderClientGetsPlainTextAndNoHalfARename(t *testing.T) {
	r := spawnOlder(t)
	items := decode[glsp.CompletionList](t, r.result("textDocument/completion", r.cursor(pluginFile, 17, 0))).Items
	if len(items) != 2 || strings.Contains(items[0].TextEdit.(glsp.TextEdit).NewText, "$") {
		t.Errorf("a client with no snippets got %+v", items)
	}
	hover := decode[glsp.Hover](t, r.result("textDocument/hover", r.cursor(tokensFile, 1, 4)))
	contents := hover.Contents.(glsp.MarkupContent)
	if contents.Kind != glsp.MarkupKindPlainText || strings.Contains(contents.Value, "**") {
		t.Errorf("a client with no Markdown got %+v", contents)
	}
	params := glsp.RenameParams{TextDocumentPositionParams: r.cursor(skillFile, 1, 8), NewName: "tides"}
	refused := r.call("textDocument/rename", params)
	if refused.Error == nil || !strings.Contains(refused.Error.Message, "nothing was changed") {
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
	c.await(skillFile, skillFindings)
	if c.published[c.uri(pluginFile)] != nil {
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
	got := c.await(name, "invalid-json unknown-value wrong-type")
	if got[1].Range.Start.Character != 9 {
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
	reply := c.call("workspace/executeCommand", remove)
	if reply.Error == nil {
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
		{uri.PlatformWindows, "file:///C:/a%20b/%E6%BD%AE.md", "c:/a b/潮.md", "file:///c%3A/a%20b/%E6%BD%AE.md"},
		{uri.PlatformWindows, "file:///c%3A/a/SKILL.md", "c:/a/SKILL.md", "file:///c%3A/a/SKILL.md"},
		{uri.PlatformWindows, "file://host/share/a.md", `\\host/share/a.md`, "file://host/share/a.md"},
		{uri.PlatformWindows, "file://localhost/C:/a.md", "c:/a.md", "file:///c%3A/a.md"},
		{uri.PlatformPOSIX, "file://localhost/a/b.md", "/a/b.md", "file:///a/b.md"},
		{uri.PlatformPOSIX, "file:///a%20(b)/[c].md", "/a (b)/[c].md", "file:///a%20%28b%29/%5Bc%5D.md"},
	} {
		key := keyOn(test.system, uri.MustParse(test.sent))
		if key != test.key || string(uriOn(test.system, key)) != test.to {
			t.Errorf("%s gives %s and then %s", test.sent, key, uriOn(test.system, key))
		}
	}
}
