//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

// patience is how long one run of a host may take.
const patience = 3 * time.Minute

// project is a scratch repository that holds some cases, with an empty home and a stand-in for the model's API.
type project struct {
	agent agent
	tools string
	cases []recordedCase
	// scratch holds the repository and the home.
	scratch, repository, home string
	api                       *httptest.Server

	mu sync.Mutex
	// sent holds each string of each request to the API.
	sent []string
	// reply may answer a request in place of the refusal.
	reply func(response http.ResponseWriter, body []byte) (hasAnswered bool)
}

// askInProject lays cases out in the agent's root, and puts a question to it there.
func askInProject(a agent, tools string, cases []recordedCase, ask question) (map[string]verdict, error) {
	scratch, err := os.MkdirTemp("", "record")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // a leftover does not change the answer
	p := &project{agent: a, tools: tools, cases: cases, scratch: scratch}
	p.repository, p.home = filepath.Join(scratch, "repository"), filepath.Join(scratch, "home")
	if err := p.layOut(); err != nil {
		return nil, err
	}
	p.api = httptest.NewServer(http.HandlerFunc(p.receive))
	defer p.api.Close()
	return ask(p)
}

func (p *project) layOut() error {
	if err := os.Mkdir(p.home, 0o755); err != nil {
		return err
	}
	// The hosts look no further up than a repository's top.
	if err := writeFile(filepath.Join(p.repository, ".git/HEAD"), "ref: refs/heads/main\n"); err != nil {
		return err
	}
	for _, c := range p.cases {
		folder := p.repository
		if c.isSkill() {
			folder = filepath.Join(folder, p.agent.folder)
		}
		for name, content := range c.Files {
			if err := writeFile(filepath.Join(folder, name), content); err != nil {
				return err
			}
		}
	}
	return nil
}

func writeFile(file, content string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, []byte(content), 0o644)
}

// folderOf gives the case's folder for a path that a host printed, and false for a skill of the host's own.
func (p *project) folderOf(printed string) (string, bool) {
	inRoot, found := strings.CutPrefix(printed, filepath.Join(p.repository, p.agent.folder, "skills")+"/")
	folder, _, _ := strings.Cut(inRoot, "/")
	return folder, found
}

// receive keeps a request and refuses it, which ends the host's turn.
func (p *project) receive(response http.ResponseWriter, request *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	body, _ := io.ReadAll(request.Body) // a request that breaks off gives what came of it
	p.sent = append(p.sent, stringsIn(bytes.NewReader(body))...)
	if p.reply != nil && p.reply(response, body) {
		return
	}
	response.Header().Set("Content-Type", "application/json")
	response.WriteHeader(http.StatusBadRequest)
	const refusal = `{"type":"error","error":{"code":400,"type":"invalid_request_error","message":"no model here"}}`
	_, _ = io.WriteString(response, refusal) // the host may have gone
}

// sentBetween finds the first string sent to the model that has an opening, and gives what follows up to a closing.
func (p *project) sentBetween(opening, closing string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, each := range p.sent {
		if _, rest, found := strings.Cut(each, opening); found {
			between, _, _ := strings.Cut(rest, closing)
			return between
		}
	}
	return ""
}

// stringsIn lists the strings of a JSON text, whatever its shape.
func stringsIn(source io.Reader) []string {
	var found []string
	decoder := json.NewDecoder(source)
	for {
		token, err := decoder.Token()
		if err != nil {
			return found
		}
		if s, isString := token.(string); isString {
			found = append(found, s)
		}
	}
}

// command prepares a run of the agent that inherits nothing from this process but the way to Node.
func (p *project) command(ctx context.Context, arguments ...string) (*exec.Cmd, error) {
	node, err := exec.LookPath("node")
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, filepath.Join(p.tools, "node_modules/.bin", p.agent.program), arguments...)
	command.Dir = p.repository
	command.Env = append([]string{
		"HOME=" + p.home,
		"PATH=" + filepath.Dir(node) + ":/usr/bin:/bin",
	}, p.agent.settings...)
	if p.agent.apiVariable != "" {
		command.Env = append(command.Env, p.agent.apiVariable+"="+p.api.URL)
	}
	// The hosts start through launchers, so ending one that hangs means ending its group.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	command.WaitDelay = time.Second
	return command, nil
}

// run gives what the agent prints, also when it fails.
func (p *project) run(input string, arguments ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	command, err := p.command(ctx, arguments...)
	if err != nil {
		return "", err
	}
	// OpenCode cuts long output short when it writes to a pipe.
	outputFile, err := os.CreateTemp(p.scratch, "output")
	if err != nil {
		return "", err
	}
	var complaints strings.Builder
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), outputFile, &complaints
	runErr := command.Run()
	if runErr != nil {
		runErr = fmt.Errorf("%s %s: %w\n%s", p.agent.program, strings.Join(arguments, " "), runErr, &complaints)
	}
	output, readErr := os.ReadFile(outputFile.Name())
	return string(output), errors.Join(runErr, readErr, outputFile.Close())
}

// chat runs one turn, and gives what the agent prints and what it sent to the model.
func (p *project) chat(input string, arguments ...string) (output, prompt string, err error) {
	output, err = p.run(input, arguments...)
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.sent) == 0 {
		return "", "", errors.Join(errors.New("it sent nothing to the model"), err)
	}
	// The turn itself fails, as the API refuses it.
	return output, strings.Join(p.sent, "\n"), nil
}
