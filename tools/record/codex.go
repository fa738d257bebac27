//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
)

func codexArguments(command ...string) []string {
	return append([]string{"-c", "analytics.enabled=false", "-c", "check_for_update_on_startup=false"}, command...)
}

func askCodex(p *project) (map[string]verdict, error) {
	skills, err := listCodexSkills(p)
	if err != nil {
		return nil, err
	}
	output, err := p.run("", codexArguments("debug", "prompt-input", "Hello")...)
	prompt := strings.Join(stringsIn(strings.NewReader(output)), "\n")
	return p.verdicts(skills, prompt, byPath), err
}

const codexRequests = `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"record","version":"1"}}}
{"method":"initialized"}
{"id":2,"method":"skills/list","params":{"cwds":[%q],"forceReload":true}}
`

// listCodexSkills asks the app server, which answers only while its input stays open.
func listCodexSkills(p *project) ([]listed, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	command, err := p.command(ctx, codexArguments("app-server")...)
	if err != nil {
		return nil, err
	}
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	defer func() {
		cancel()
		_ = command.Wait() // it was just ended
	}()
	if _, err := fmt.Fprintf(input, codexRequests, p.repository); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(output)
	for {
		var reply struct {
			ID     int
			Error  json.RawMessage
			Result struct{ Data []struct{ Skills []listed } }
		}
		if err := decoder.Decode(&reply); err != nil {
			return nil, fmt.Errorf("reading the app server: %w", err)
		}
		if reply.ID != 2 {
			continue
		}
		if len(reply.Result.Data) == 0 {
			return nil, fmt.Errorf("skills/list gave no list: %s", reply.Error)
		}
		return reply.Result.Data[0].Skills, nil
	}
}
