package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"go.lsp.dev/protocol"
	"go.uber.org/goleak"

	"od-lsp/tools/fixture"
	"od-lsp/workspace"
)

const pullClient = `{"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": true}}}`

// The codes of JSON-RPC's and the protocol's errors.
const (
	invalidRequest = -32600
	methodNotFound = -32601
	invalidParams  = -32602
	internalError  = -32603
	notInitialized = -32002
	cancelled      = -32800
)

func (c *client) expectError(reply message, code int) {
	c.t.Helper()
	if reply.Error == nil || reply.Error.Code != code {
		c.t.Errorf("want error %d, got %+v %s", code, reply.Error, reply.Result)
	}
}

func TestEachPhaseRefusesWhatIsNotItsOwn(t *testing.T) {
	c := spawn(t, demo(t))
	c.expectError(c.call("textDocument/hover", c.at(skillFile, 0, 0)), notInitialized)
	c.initialize(pullClient, ".")
	c.expectError(c.call("initialize", object{}), invalidRequest)
	c.result("shutdown", nil)
	c.expectError(c.call("textDocument/hover", c.at(skillFile, 0, 0)), invalidRequest)
}

func TestBadMessagesCostOnlyThemselves(t *testing.T) {
	c := spawn(t, demo(t))
	c.initialize(pullClient, ".")
	for _, body := range []string{`{"jsonrpc": "2.0", "id": 1, `, `nonsense`, `[]`, `{}`, `42`} {
		c.raw(body)
		if c.reply("null").Error == nil {
			t.Errorf("%s was not refused", body)
		}
	}
	c.expectError(c.call("no/such/method", nil), methodNotFound)
	c.expectError(c.call("textDocument/hover", "not an object"), invalidParams)
	c.expectError(c.call("workspace/executeCommand", object{"command": "rm"}), invalidParams)
	c.notify("no/such/notification", nil)
	c.notify("workspace/didChangeConfiguration", object{"settings": nil})
	c.notify("textDocument/didChange", nil)
	c.notify("$/cancelRequest", object{"id": 999})
	c.edit("never/opened.md", 2, 0, 0, 0, "x")
	const features = "hover completion definition references codeAction documentSymbol inlayHint documentColor"
	for feature := range strings.FieldsSeq(features) {
		c.result("textDocument/"+feature, c.at(skillFile, 1<<30, 1<<30))
		c.result("textDocument/"+feature, c.at("never/opened.md", 0, 0))
		c.result("textDocument/"+feature, object{"textDocument": object{"uri": "untitled:1"}})
	}
}

const oddSkill = ".dsh/skills/odd/SKILL.md"

func TestTextThatIsNotUnicodeIsCountedAsTheEditorCountsIt(t *testing.T) {
	c := spawn(t, nil)
	c.initialize(pullClient, ".")
	const didOpen = `{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": {
		"uri": "%s", "languageId": "x", "version": 1, "text": "---\nname: odd\ndescription: %s a: b\n---\n"}}}`
	for _, odd := range []string{`\ud83c`, "\xff"} {
		c.raw(fmt.Sprintf(didOpen, c.uri(oddSkill), odd))
		got := c.pull(oddSkill)
		if codes(got) != "invalid-yaml" || got[0].Range.Start.Character != 16 {
			t.Errorf("with %q: %+v", odd, got)
		}
	}
}

func TestAHugeBufferGetsOneFinding(t *testing.T) {
	c := spawn(t, nil)
	c.initialize(pullClient, ".")
	c.open(oddSkill, strings.Repeat("x", 20<<20))
	if got := codes(c.pull(oddSkill)); got != "limit-exceeded" {
		t.Errorf("a 20 MB file gives %q", got)
	}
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
	c.expect(c.inspect(name), "plugin "+want.String()+" ")
}

func TestExitWithoutShutdownIsAFailure(t *testing.T) {
	c := spawn(t, nil)
	c.initialize(`{}`)
	c.notify("exit", nil)
	if c.wait() != 1 {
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
	c.expectError(c.reply(`"cancelled"`), cancelled)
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
		fixture.Must(t, c.in.Close())
		if c.wait() != 1 {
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
	c.expectError(c.call("textDocument/diagnostic", c.at(skillFile, 0, 0)), internalError)
	if c.seen["window/logMessage"] == 0 {
		t.Error("the user was not told")
	}
	c.expect(c.result("textDocument/hover", c.at(tokensFile, 1, 4)), "A1-identity")
}
