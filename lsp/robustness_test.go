package lsp

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"go.lsp.dev/protocol"
	"go.uber.org/goleak"

	"od-lsp/fixture"
	"od-lsp/workspace"
)

const pullClient = `{"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": true}}}`

func TestBadMessagesCostOnlyThemselves(t *testing.T) {
	c := spawn(t, demo(t))
	expectError := func(reply message, code int) {
		t.Helper()
		if reply.Error == nil || reply.Error.Code != code {
			t.Errorf("want error %d, got %+v %s", code, reply.Error, reply.Result)
		}
	}
	expectError(c.call("textDocument/hover", c.at(skillFile, 0, 0)), -32002)
	c.initialize(pullClient, ".")
	for _, body := range []string{`{"jsonrpc": "2.0", "id": 1, `, `nonsense`, `[]`, `{}`, `42`} {
		if c.raw(body); c.reply("null").Error == nil {
			t.Errorf("%s was not refused", body)
		}
	}
	expectError(c.call("no/such/method", nil), -32601)
	expectError(c.call("textDocument/hover", "not an object"), -32602)
	expectError(c.call("workspace/executeCommand", object{"command": "rm"}), -32602)
	expectError(c.call("initialize", object{}), -32600)
	c.notify("no/such/notification", nil)
	c.notify("workspace/didChangeConfiguration", object{"settings": nil})
	c.notify("textDocument/didChange", nil)
	c.notify("$/cancelRequest", object{"id": 999})
	c.edit("never/opened.md", 2, 0, 0, 0, "x")
	for _, method := range []string{"hover", "completion", "definition", "references", "codeAction", "documentSymbol", "inlayHint", "documentColor"} {
		c.result("textDocument/"+method, c.at(skillFile, 1<<30, 1<<30))
		c.result("textDocument/"+method, c.at("never/opened.md", 0, 0))
		c.result("textDocument/"+method, object{"textDocument": object{"uri": "untitled:1"}})
	}

	// Text that is not Unicode still opens, and later edits land where the editor counts them.
	const name = ".dsh/skills/odd/SKILL.md"
	for _, odd := range []string{`\ud83c`, "\xff"} {
		c.raw(`{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": {"uri": "` + c.uri(name) +
			`", "languageId": "x", "version": 1, "text": "---\nname: odd\ndescription: ` + odd + ` a: b\n---\n"}}}`)
		if got := c.pull(name); codes(got) != "invalid-yaml" || got[0].Range.Start.Character != 16 {
			t.Errorf("with %q: %+v", odd, got)
		}
	}
	c.open(name, strings.Repeat("x", 20<<20))
	if got := codes(c.pull(name)); got != "limit-exceeded" {
		t.Errorf("a 20 MB file gives %q", got)
	}

	c.result("shutdown", nil)
	expectError(c.call("textDocument/hover", c.at(skillFile, 0, 0)), -32600)
}

func TestABurstOfEditsIsAppliedInOrder(t *testing.T) {
	const name, edits = "p/open-design.json", 2000
	c := spawn(t, nil)
	c.initialize(pullClient, ".")
	c.open(name, "{\"version\": \"1\", \"name\": \n\"\"}")
	var want strings.Builder
	for i := range edits {
		letter := string(rune('a' + i*i%26))
		c.edit(name, i+2, 1, i+1, i+1, letter)
		want.WriteString(letter)
	}
	c.edit(name, edits+1, 1, 1, 1, "sent-twice")
	c.expect(c.result("workspace/executeCommand", object{"command": inspectCommand, "arguments": []string{c.uri(name)}}), "plugin "+want.String()+" ")
}

func TestExitWithoutShutdownIsAFailure(t *testing.T) {
	c := spawn(t, nil)
	c.initialize(`{}`)
	if c.notify("exit", nil); c.wait() != 1 {
		t.Error("want exit code 1")
	}
}

func TestTheServerEndsWithItsEditor(t *testing.T) {
	editor := exec.Command(binary) // any process that waits on its input
	input, err := editor.StdinPipe()
	fixture.Must(t, err)
	fixture.Must(t, editor.Start())
	c := spawn(t, nil)
	c.result("initialize", object{"processId": editor.Process.Pid, "capabilities": object{}})
	fixture.Must(t, input.Close())
	_ = editor.Wait()
	if c.wait() != 1 {
		t.Error("want exit code 1")
	}
}

func serveInProcess(t *testing.T, tree *fixture.Tree, env workspace.Environment) *client {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	exitCode := make(chan int, 1)
	go func() {
		orderly := Serve(serverIn, serverOut, env, "test")
		_ = serverOut.Close()
		if orderly {
			exitCode <- 0
		} else {
			exitCode <- 1
		}
	}()
	t.Cleanup(func() { _ = clientOut.Close() })
	return connect(t, tree, clientOut, clientIn, func() int { return <-exitCode })
}

// The first scan is held, so nothing but the cancellation can end the first request.
func TestCancellingEndsARequestThatWaitsAndNoOther(t *testing.T) {
	tree := fixture.New(t, demo(t))
	held := make(chan struct{})
	release := sync.OnceFunc(func() { close(held) })
	defer release()
	env := tree.Environment()
	env.Getenv = func(string) string {
		<-held
		return ""
	}
	c := serveInProcess(t, tree, env)
	c.initialize(`{}`, ".")
	for _, id := range []string{"cancelled", "kept"} {
		c.send(object{"id": id, "method": "workspace/symbol", "params": object{"query": "ferry"}})
	}
	c.notify("$/cancelRequest", object{"id": "cancelled"})
	reply := c.reply(`"cancelled"`)
	if reply.Error == nil || reply.Error.Code != int(protocol.LSPErrorCodesRequestCancelled) {
		t.Fatalf("got %+v %s", reply.Error, reply.Result)
	}
	release()
	c.expect(c.reply(`"kept"`).Result, `"name":"ferry-guide"`)
}

func TestNoGoroutineOutlivesTheSession(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	for _, capabilities := range []string{`{}`, currentClient} {
		tree := fixture.New(t, demo(t))
		c := serveInProcess(t, tree, tree.Environment())
		c.initialize(capabilities, ".")
		c.await(fixtureFile, "fixture-drift")
		if fixture.Must(t, c.in.Close()); c.wait() != 1 {
			t.Error("a client that hangs up has not shut down")
		}
	}
}

type faultyDiagnostics struct{ *server }

func (faultyDiagnostics) Diagnostic(
	context.Context, *protocol.DocumentDiagnosticParams,
) (protocol.DocumentDiagnosticReport, error) {
	panic("boom")
}

func TestAPanicCostsOneRequestAndIsReported(t *testing.T) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	s := newServer(workspace.Environment{Getenv: func(string) string { return "" }}, "test")
	go s.serve(faultyDiagnostics{s}, serverIn, serverOut)
	c := connect(t, fixture.New(t, demo(t)), clientOut, clientIn, nil)
	defer func() { _ = errors.Join(clientOut.Close(), serverOut.Close()) }()
	log.SetOutput(io.Discard)
	defer log.SetOutput(os.Stderr)

	c.initialize(pullClient, ".")
	if reply := c.call("textDocument/diagnostic", c.at(skillFile, 0, 0)); reply.Error == nil || reply.Error.Code != -32603 || c.seen["window/logMessage"] == 0 {
		t.Errorf("got %+v", reply)
	}
	c.expect(c.result("textDocument/hover", c.at(tokensFile, 1, 4)), "A1-identity")
}
