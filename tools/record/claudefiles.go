//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// claudeSession is what Claude Code says of itself when it starts.
type claudeSession struct {
	Commands []claudeCommand
	Agents   []struct{ Name, Description string }
}

// startClaudeCode runs one turn, with the project as a plugin if its cases are a plugin's.
func startClaudeCode(p *project) (claudeSession, error) {
	arguments := []string{"--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"}
	if slices.ContainsFunc(p.cases, recordedCase.isPlugin) {
		arguments = append(arguments, "--plugin-dir", p.repository)
	}
	output, _, err := p.chat(claudeRequests, arguments...)
	if err != nil {
		return claudeSession{}, err
	}
	return readClaudeSession(output)
}

func readClaudeSession(output string) (claudeSession, error) {
	for line := range strings.Lines(output) {
		var message struct {
			Type     string
			Response struct{ Response claudeSession }
		}
		if json.Unmarshal([]byte(line), &message) == nil && message.Type == "control_response" {
			return message.Response.Response, nil
		}
	}
	return claudeSession{}, errors.New("it did not answer the request for its menu")
}

// claudeSkillLine starts an entry of the model's list: `- name (label): text`.
var claudeSkillLine = regexp.MustCompile(`(?m)^- (.+?)(?: \(\S*\))?: `)

// listClaudeCommands joins the menu and the model's list, since a command may be in only one.
func listClaudeCommands(p *project) (map[string]verdict, error) {
	session, err := startClaudeCode(p)
	listed := map[string]verdict{}
	skillList := p.sentBetween("for use with the Skill tool:", "\x00")
	for _, line := range claudeSkillLine.FindAllStringSubmatch(skillList, -1) {
		listed[line[1]] = verdict{Loads: true, Name: line[1]}
	}
	for _, command := range session.Commands {
		name, description := command.Name, strings.TrimSuffix(command.Description, command.DescriptionEnding)
		if plugin, _, hasPrefix := strings.Cut(name, ":"); hasPrefix && command.Source == "" {
			description = strings.TrimPrefix(description, "("+plugin+") ")
			if len(command.Aliases) > 0 {
				name = command.Aliases[len(command.Aliases)-1] // it is shown under its `name`
			}
		}
		listed[name] = verdict{Loads: true, Name: name, Description: &description}
	}
	return listed, err
}

// listClaudeSubagents also starts each subagent, since only its own request shows the tools that it really gets.
func listClaudeSubagents(p *project) (map[string]verdict, error) {
	session, err := startClaudeCode(p)
	if err != nil {
		return nil, err
	}
	const general = "general-purpose"
	starter := &subagentStarter{tools: map[string][]string{}}
	for _, each := range session.Agents {
		starter.names = append(starter.names, each.Name)
	}
	p.reply = starter.reply
	if _, err := startClaudeCode(p); err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if starter.tools[general] == nil {
		return nil, errors.New("it started no subagent; has its tool for that changed?")
	}
	listed := map[string]verdict{}
	for _, each := range session.Agents {
		seen := verdict{Loads: true, Name: each.Name, Description: &each.Description}
		if tools, hasStarted := starter.tools[each.Name]; slices.Equal(tools, starter.tools[general]) {
			seen.Tools = "all"
		} else if hasStarted {
			seen.Tools = tools
		}
		listed[each.Name] = seen
	}
	return listed, nil
}

// subagentStarter stands in for a model that starts every subagent in turn, and notes the tools in their requests.
type subagentStarter struct {
	names []string
	tools map[string][]string
}

var subagentTask = regexp.MustCompile(`record the tools of <([^<>]+)>`)

// reply reports whether it has answered a request.
func (s *subagentStarter) reply(response http.ResponseWriter, body []byte) bool {
	var request struct {
		Messages []json.RawMessage
		Tools    []struct{ Name string }
	}
	if json.Unmarshal(body, &request) != nil || len(request.Messages) == 0 {
		return false
	}
	opening := strings.Join(stringsIn(strings.NewReader(string(request.Messages[0]))), "\n")
	if task := subagentTask.FindStringSubmatch(opening); task != nil {
		names := map[string]bool{}
		for _, tool := range request.Tools {
			names[tool.Name] = true
		}
		s.tools[task[1]] = append([]string{}, slices.Sorted(maps.Keys(names))...)
		return false
	}
	if len(s.names) == 0 || len(request.Tools) == 0 {
		return false
	}
	const atOnce = 8
	count := min(atOnce, len(s.names))
	response.Header().Set("Content-Type", "text/event-stream")
	writeAgentCalls(response, s.names[:count], len(s.names))
	s.names = s.names[count:]
	return true
}

// writeAgentCalls streams a message that calls the Agent tool for each name. The serial number keeps ids apart.
func writeAgentCalls(out io.Writer, names []string, serial int) {
	type object = map[string]any
	send := func(kind string, event object) {
		event["type"] = kind
		encoded, _ := json.Marshal(event)                                 // maps of strings and numbers always encode
		_, _ = fmt.Fprintf(out, "event: %s\ndata: %s\n\n", kind, encoded) // the host may have gone
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	send("message_start", object{"message": object{
		"id": fmt.Sprint("msg_", serial), "type": "message", "role": "assistant", "content": []any{}, "usage": usage,
	}})
	for i, name := range names {
		id := fmt.Sprintf("toolu_%d_%d", serial, i)
		call := object{"type": "tool_use", "id": id, "name": "Agent", "input": object{}}
		input, _ := json.Marshal(object{
			"description": "Record", "prompt": "record the tools of <" + name + ">",
			"subagent_type": name, "run_in_background": false,
		})
		send("content_block_start", object{"index": i, "content_block": call})
		send("content_block_delta", object{
			"index": i, "delta": object{"type": "input_json_delta", "partial_json": string(input)},
		})
		send("content_block_stop", object{"index": i})
	}
	send("message_delta", object{"delta": object{"stop_reason": "tool_use"}, "usage": usage})
	send("message_stop", object{})
}
