//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// agent says how to ask one host.
type agent struct {
	program string
	// folder holds its `skills` root in a repository.
	folder string
	// settings are its whole environment, beside HOME, PATH and apiVariable, which points it at the stand-in API.
	settings    []string
	apiVariable string
	// most is how many cases fit in one run, if its list for the model has a budget that cannot be raised.
	most int
	ask  question
	// subagents and commands are nil for a host that reads none from Markdown.
	subagents, commands fileQuestion
}

// question gives the verdict on each skill that loads, by its folder.
type question func(*project) (map[string]verdict, error)

// agents has an entry for each host with a Package, by its id.
var agents = map[string]agent{
	"claude-code": {
		program: "claude",
		folder:  ".claude",
		settings: []string{
			"ANTHROPIC_API_KEY=made-up",
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
			"ENABLE_TOOL_SEARCH=false",
			"SLASH_COMMAND_TOOL_CHAR_BUDGET=10000000",
		},
		apiVariable: "ANTHROPIC_BASE_URL",
		ask:         askClaudeCode,
		subagents:   listClaudeSubagents,
		commands:    listClaudeCommands,
	},
	"codex": {program: "codex", folder: ".agents", most: 200, ask: askCodex},
	"gemini-cli": {
		program: "gemini",
		folder:  ".gemini",
		settings: []string{
			"GEMINI_API_KEY=made-up",
			"GEMINI_CLI_TRUST_WORKSPACE=true",
			"GEMINI_TELEMETRY_ENABLED=false",
		},
		apiVariable: "GOOGLE_GEMINI_BASE_URL",
		ask:         askGemini,
		subagents:   listGeminiSubagents,
	},
	"opencode": {
		program: "opencode",
		folder:  ".opencode",
		settings: []string{
			"ANTHROPIC_API_KEY=made-up",
			"OPENCODE_DISABLE_AUTOUPDATE=1",
			"OPENCODE_DISABLE_MODELS_FETCH=1",
			"OPENCODE_DISABLE_DEFAULT_PLUGINS=1",
		},
		apiVariable: "ANTHROPIC_BASE_URL",
		ask:         askOpenCode,
		subagents:   listFromOpenCode("agent"),
		commands:    listFromOpenCode("command"),
	},
	"copilot-cli": {
		program:     "copilot",
		folder:      ".github",
		settings:    []string{"COPILOT_AUTO_UPDATE=false", "COPILOT_OFFLINE=true", "COPILOT_MODEL=gpt-4.1"},
		apiVariable: "COPILOT_PROVIDER_BASE_URL",
		most:        80,
		ask:         askCopilot,
		subagents:   listCopilotSubagents,
		commands:    listCopilotCommands,
	},
}

// askAbout gives the verdicts on any number of cases of one kind, by their ids.
func (a agent) askAbout(kind string, cases []recordedCase, id, tools string) (map[string]verdict, error) {
	switch kind {
	case "subagent":
		return a.askAboutFiles(a.subagents, cases, id, tools)
	case "command":
		return a.askAboutFiles(a.commands, cases, id, tools)
	}
	most := a.most
	if most == 0 {
		most = math.MaxInt
	}
	verdicts := map[string]verdict{}
	for _, batch := range batches(id, cases, most) {
		answer, err := askInProject(a, tools, batch, a.ask)
		if err != nil {
			return nil, err
		}
		for _, c := range batch {
			if seen, isListed := answer[c.folder()]; isListed {
				verdicts[c.ID] = seen
			}
		}
	}
	if len(verdicts) == 0 {
		return nil, errors.New("it listed none of the cases; has its output changed?")
	}
	return verdicts, nil
}

// listed is one skill in a host's own list.
type listed struct {
	Name        string
	Description *string
	// The hosts differ in what they call the skill's place.
	Path, Location string
}

// verdicts keeps the listed skills that are cases. mark is how a skill appears in the prompt.
func (p *project) verdicts(skills []listed, prompt string, mark func(name, folder string) string) map[string]verdict {
	verdicts := map[string]verdict{}
	for _, skill := range skills {
		if folder, isCase := p.folderOf(skill.Path + skill.Location); isCase {
			verdicts[folder] = verdict{
				Loads:          true,
				Name:           skill.Name,
				Description:    skill.Description,
				ModelInvocable: strings.Contains(prompt, mark(skill.Name, folder)),
			}
		}
	}
	return verdicts
}

func byPath(_, folder string) string { return "/" + folder + "/SKILL.md" }

func byName(name, _ string) string { return "<name>" + name + "</name>" }

func (p *project) listAsJSON(arguments ...string) ([]listed, error) {
	output, err := p.run("", arguments...)
	if err != nil {
		return nil, err
	}
	var skills []listed
	if err := json.Unmarshal([]byte(output), &skills); err != nil {
		return nil, fmt.Errorf("reading its list: %w", err)
	}
	return skills, nil
}

func askOpenCode(p *project) (map[string]verdict, error) {
	skills, err := p.listAsJSON("debug", "skill")
	if err != nil {
		return nil, err
	}
	_, prompt, err := p.chat("", "run", "--title", "record", "--model", "anthropic/claude-sonnet-4-5", "Hello")
	return p.verdicts(skills, prompt, byPath), err
}

func askCopilot(p *project) (map[string]verdict, error) {
	skills, err := p.listAsJSON("skill", "list", "--json")
	if err != nil {
		return nil, err
	}
	_, prompt, err := p.chat("", "--prompt", "Hello")
	return p.verdicts(skills, prompt, byName), err
}

// geminiEntry is one skill of `gemini skills list`. A name or a description may span lines.
var geminiEntry = regexp.MustCompile(`(?s)(.*?) \[Enabled\]\n  Description: (.*?)\n  Location: +([^\n]*)\n\n`)

// chooseGeminiKey is needed because, with another address for the API, it does not choose the key by itself.
func (p *project) chooseGeminiKey() error {
	const useTheKey = `{"security":{"auth":{"selectedType":"gemini-api-key"}}}`
	settings := filepath.Join(p.home, ".gemini/settings.json")
	if _, err := os.Stat(settings); err == nil {
		return nil // it was written before, and may hold a switch by now
	}
	return writeFile(settings, useTheKey)
}

func askGemini(p *project) (map[string]verdict, error) {
	if err := p.chooseGeminiKey(); err != nil {
		return nil, err
	}
	output, err := p.run("", "skills", "list")
	if err != nil {
		return nil, err
	}
	_, entries, _ := strings.Cut(output, "Skills:\n\n")
	var skills []listed
	for _, entry := range geminiEntry.FindAllStringSubmatch(entries, -1) {
		skills = append(skills, listed{Name: entry[1], Description: &entry[2], Location: entry[3]})
	}
	_, prompt, err := p.chat("", "--model", "gemini-2.5-pro", "--prompt", "Hello")
	return p.verdicts(skills, prompt, byPath), err
}
