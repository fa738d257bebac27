package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"od-lsp/tools/fixture"
)

// binary is the built server, which the tests drive over its standard streams.
var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "od-lsp-test")
	if err == nil {
		binary = filepath.Join(folder, "od-lsp")
		err = buildServer()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "cannot build the server:", err)
		os.Exit(1)
	}
	code := m.Run()
	_ = os.RemoveAll(folder)
	os.Exit(code)
}

func buildServer() error {
	args := slices.Concat([]string{"build"}, buildFlags, []string{"-o", binary, "od-lsp/cmd/od-lsp"})
	build := exec.Command("go", args...)
	build.Stderr = os.Stderr
	return build.Run()
}

// patience only turns a hang into a failure.
const patience = time.Minute

type object = map[string]any

type message struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct {
		Code    int
		Message string
	}
}

type diagnostic struct {
	Range struct{ Start, End struct{ Line, Character int } }
	Code  string
}

// client shares no code with the server's protocol library.
type client struct {
	*fixture.Tree
	t        *testing.T
	in       io.WriteCloser
	messages chan message
	wait     func() int
	lastID   int
	// published holds the last push for each URI, and seen counts the server's other messages.
	published map[string]json.RawMessage
	seen      map[string]int
}

func connect(t *testing.T, tree *fixture.Tree, in io.WriteCloser, out io.Reader, wait func() int) *client {
	c := &client{
		Tree:      tree,
		t:         t,
		in:        in,
		messages:  make(chan message, 100_000),
		wait:      wait,
		published: map[string]json.RawMessage{},
		seen:      map[string]int{},
	}
	go func() {
		defer close(c.messages)
		reader := bufio.NewReader(out)
		for {
			m, err := readMessage(reader)
			if err != nil {
				return
			}
			c.messages <- m
		}
	}()
	return c
}

func readMessage(reader *bufio.Reader) (message, error) {
	header, err := textproto.NewReader(reader).ReadMIMEHeader()
	if err != nil {
		return message{}, err
	}
	length, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil {
		return message{}, err
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(reader, body); err != nil {
		return message{}, err
	}
	var m message
	err = json.Unmarshal(body, &m)
	return m, err
}

func spawn(t *testing.T, files map[string]string) *client {
	tree := fixture.New(t, files)
	server := exec.Command(binary, "--stdio")
	server.Env = []string{"HOME=" + tree.Home}
	var log strings.Builder
	server.Stderr = &log
	in, err := server.StdinPipe()
	fixture.Must(t, err)
	out, err := server.StdoutPipe()
	fixture.Must(t, err)
	fixture.Must(t, server.Start())
	c := connect(t, tree, in, out, nil)
	c.wait = func() int {
		defer time.AfterFunc(patience, func() { _ = server.Process.Kill() }).Stop()
		for range c.messages {
		}
		_ = server.Wait() // the exit code says it all
		return server.ProcessState.ExitCode()
	}
	t.Cleanup(func() {
		_ = in.Close()
		c.wait()
		if strings.Contains(log.String(), "panic") || strings.Contains(log.String(), "DATA RACE") {
			t.Error(log.String())
		}
	})
	return c
}

func (c *client) uri(name string) string { return string(uriOf(c.Key(name))) }

func (c *client) raw(body string) {
	_, err := fmt.Fprintf(c.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	fixture.Must(c.t, err)
}

func (c *client) send(m object) {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	fixture.Must(c.t, err)
	c.raw(string(body))
}

func (c *client) notify(method string, params any) {
	c.send(object{"method": method, "params": params})
}

// next takes one message, and answers it if it is a request.
func (c *client) next(waitingFor string) message {
	c.t.Helper()
	select {
	case m, open := <-c.messages:
		if !open {
			c.t.Fatalf("the server hung up before %s", waitingFor)
		}
		c.seen[m.Method]++
		if m.Method == "textDocument/publishDiagnostics" {
			c.published[decode[struct{ URI string }](c.t, m.Params).URI] = m.Params
		} else if m.Method != "" && m.ID != nil {
			c.send(object{"id": m.ID, "result": nil})
		}
		return m
	case <-time.After(patience):
		c.t.Fatalf("still waiting for %s; published %s", waitingFor, c.published)
		return message{}
	}
}

func (c *client) reply(id string) message {
	c.t.Helper()
	for {
		m := c.next("the reply to " + id)
		if m.Method == "" && string(m.ID) == id {
			return m
		}
	}
}

func (c *client) call(method string, params any) message {
	c.t.Helper()
	c.lastID++
	c.send(object{"id": c.lastID, "method": method, "params": params})
	return c.reply(strconv.Itoa(c.lastID))
}

func (c *client) result(method string, params any) json.RawMessage {
	c.t.Helper()
	reply := c.call(method, params)
	if reply.Error != nil {
		c.t.Fatalf("%s: %s", method, reply.Error.Message)
	}
	return reply.Result
}

func decode[T any](t *testing.T, data json.RawMessage) (value T) {
	t.Helper()
	if data != nil {
		fixture.Must(t, json.Unmarshal(data, &value))
	}
	return value
}

func (c *client) initialize(capabilities string, folders ...string) json.RawMessage {
	var list []object
	for _, folder := range folders {
		list = append(list, object{"uri": c.uri(folder), "name": folder})
	}
	result := c.result("initialize", object{
		"processId":        os.Getpid(),
		"rootUri":          nil,
		"workspaceFolders": list,
		"capabilities":     json.RawMessage(capabilities),
	})
	c.notify("initialized", object{})
	return result
}

func (c *client) open(name, content string) {
	document := object{"uri": c.uri(name), "languageId": "x", "version": 1, "text": content}
	c.notify("textDocument/didOpen", object{"textDocument": document})
}

func position(line, character int) object { return object{"line": line, "character": character} }

func (c *client) edit(name string, version, line, from, to int, replacement string) {
	replaced := object{"start": position(line, from), "end": position(line, to)}
	c.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": c.uri(name), "version": version},
		"contentChanges": []object{{"range": replaced, "text": replacement}},
	})
}

func (c *client) at(name string, line, character int) object {
	here := position(line, character)
	return object{
		"textDocument": object{"uri": c.uri(name)},
		"position":     here,
		"range":        object{"start": here, "end": here},
		"context":      object{"diagnostics": []object{}},
	}
}

func (c *client) inspect(name string) json.RawMessage {
	c.t.Helper()
	return c.result("workspace/executeCommand", object{"command": inspectCommand, "arguments": []string{c.uri(name)}})
}

func codes(diagnostics []diagnostic) string {
	var names []string
	for _, d := range diagnostics {
		names = append(names, d.Code)
	}
	return strings.Join(names, " ")
}

func (c *client) pull(name string) []diagnostic {
	c.t.Helper()
	return decode[struct{ Items []diagnostic }](c.t, c.result("textDocument/diagnostic", c.at(name, 0, 0))).Items
}

// await waits until the diagnostics pushed for a file have the given codes.
func (c *client) await(name, want string) []diagnostic {
	c.t.Helper()
	for {
		pushed := decode[struct{ Diagnostics []diagnostic }](c.t, c.published[c.uri(name)]).Diagnostics
		if codes(pushed) == want {
			return pushed
		}
		c.next(fmt.Sprintf("%q in %s", want, name))
	}
}

// awaitMethod waits for one more message of a kind.
func (c *client) awaitMethod(method string, before int) {
	c.t.Helper()
	for c.seen[method] <= before {
		c.next(method)
	}
}
