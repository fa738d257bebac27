package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"od-lsp/core/text"
)

type object = map[string]any

// session is a minimal client of any stdio language server, with one open file.
type session struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	lastID  int
	// received counts the server's notifications.
	received int

	uri     string
	file    *text.File
	version int
}

// capabilities is the part of what VS Code announces that bears on these measures.
const capabilities = `{
  "textDocument": {"diagnostic": {}, "hover": {"contentFormat": ["markdown"]},
    "completion": {"completionList": {"itemDefaults": ["editRange"]},
      "completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"],
        "resolveSupport": {"properties": ["documentation"]}}}},
  "workspace": {"diagnostics": {"refreshSupport": true}, "didChangeWatchedFiles": {"dynamicRegistration": true}},
  "window": {"workDoneProgress": true}}`

func fileURI(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

func start(server, root string) *session {
	s := &session{process: exec.Command(server, "--stdio")}
	s.in, s.out = must(s.process.StdinPipe()), bufio.NewReader(must(s.process.StdoutPipe()))
	check(s.process.Start())
	s.call("initialize", object{
		"processId":    os.Getpid(),
		"rootUri":      fileURI(root),
		"capabilities": json.RawMessage(capabilities),
		// With no schemas to handle, the JSON server downloads none, so no network is timed.
		"initializationOptions": object{"handledSchemaProtocols": []string{}},
	})
	s.notify("initialized", object{})
	return s
}

func (s *session) open(language string, file *text.File) {
	s.uri, s.file, s.version = fileURI(file.Path), file, 1
	document := object{"uri": s.uri, "languageId": language, "version": s.version, "text": file.Text}
	s.notify("textDocument/didOpen", object{"textDocument": document})
}

func (s *session) notify(method string, params object) {
	s.send(object{"method": method, "params": params})
}

func (s *session) send(message object) {
	message["jsonrpc"] = "2.0"
	body := must(json.Marshal(message))
	must(fmt.Fprintf(s.in, "Content-Length: %d\r\n\r\n%s", len(body), body))
}

// call sends a request, and answers the server's own with null until the reply comes.
func (s *session) call(method string, params any) json.RawMessage {
	s.lastID++
	s.send(object{"id": s.lastID, "method": method, "params": params})
	for {
		header := must(textproto.NewReader(s.out).ReadMIMEHeader())
		body := make([]byte, must(strconv.Atoi(header.Get("Content-Length"))))
		must(io.ReadFull(s.out, body))
		var message struct {
			ID, Result, Error json.RawMessage
			Method            string
		}
		check(json.Unmarshal(body, &message))
		switch {
		case message.Method == "" && message.Error != nil:
			check(fmt.Errorf("%s: %s", method, message.Error))
		case message.Method == "":
			return message.Result
		case message.Method == "vscode/content":
			s.send(object{"id": message.ID, "result": "{}"})
		case message.ID != nil:
			s.send(object{"id": message.ID, "result": nil})
		default:
			s.received++
		}
	}
}

func (s *session) at(offset int) object {
	return object{"textDocument": object{"uri": s.uri}, "position": s.file.Position(offset, text.UTF16)}
}

func (s *session) edit(edit text.Edit) {
	start, end := s.file.Position(edit.Span.Start, text.UTF16), s.file.Position(edit.Span.End, text.UTF16)
	s.version++
	s.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": s.uri, "version": s.version},
		"contentChanges": []object{{"text": edit.New, "range": object{"start": start, "end": end}}},
	})
	s.file = &text.File{Text: text.Apply(s.file.Text, []text.Edit{edit})}
}

// diagnosticsOtherThan pulls until the answer differs, so that an empty or stale one never counts.
func (s *session) diagnosticsOtherThan(old string) string {
	for range 10_000 {
		var report struct{ Items []struct{ Message string } }
		check(json.Unmarshal(s.call("textDocument/diagnostic", s.at(0)), &report))
		if now := strings.Trim(fmt.Sprint(report.Items), "[]"); now != old {
			return now
		}
	}
	check(errors.New("the diagnostics never changed"))
	return ""
}

// processorTime is what all the server's threads have used.
func (s *session) processorTime() time.Duration {
	var total time.Duration
	for _, name := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", s.process.Process.Pid))) {
		if content, err := os.ReadFile(name); err == nil { // a thread may have ended
			total += time.Duration(must(strconv.ParseInt(strings.Fields(string(content))[0], 10, 64)))
		}
	}
	return total
}

// settle waits until the server has all but stopped using the processor, so that indexing is not timed as typing.
func (s *session) settle() {
	const pause, enough = 50 * time.Millisecond, 10
	for idle := 0; idle < enough; idle++ {
		before := s.processorTime()
		s.call("textDocument/hover", s.at(0)) // takes what the server has sent meanwhile
		sent := s.received
		time.Sleep(pause)
		s.call("textDocument/hover", s.at(0))
		if s.processorTime()-before > pause/4 || s.received > sent {
			idle = 0
		}
	}
}

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// peakMiB is the server's peak resident memory, as Linux reports it.
func (s *session) peakMiB() float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid)))
	return must(strconv.ParseFloat(string(peakLine.FindSubmatch(status)[1]), 64)) / 1024
}

func (s *session) stop() {
	s.call("shutdown", nil)
	s.send(object{"method": "exit"})
	check(errors.Join(s.in.Close(), s.process.Wait()))
}
