//go:build linux

package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// claudeView is all that Claude Code shows of its skills. It has no list of them as such.
type claudeView struct {
	// menu holds the project's commands, by folder.
	menu        map[string]claudeCommand
	prompt, log string
}

type claudeCommand struct {
	Name, Description, DescriptionEnding, ArgumentHint, Source string
	Aliases                                                    []string
}

const claudeRequests = `{"type":"control_request","request_id":"1","request":{"subtype":"initialize"}}
{"type":"user","message":{"role":"user","content":"Hello"}}
`

func askClaudeCode(p *project) (map[string]verdict, error) {
	view, err := viewClaudeCode(p)
	if err != nil {
		return nil, err
	}
	verdicts := map[string]verdict{}
	for _, c := range p.cases {
		folder := c.folder()
		if view.reserves(folder) {
			continue
		}
		seen := view.verdict(folder)
		if !seen.Loads {
			// It may load and be hidden from both the user and the model.
			alone, err := askInProject(p.agent, p.tools, []recordedCase{c}, countClaudeSkills)
			if err != nil {
				return nil, err
			}
			seen = alone[folder]
		}
		verdicts[folder] = seen
	}
	return verdicts, nil
}

var claudeCounts = regexp.MustCompile(`Loaded (\d+) unique skills \(\d+ unconditional, (\d+) conditional`)

// countClaudeSkills judges a project's only case by the totals in the log.
func countClaudeSkills(p *project) (map[string]verdict, error) {
	view, err := viewClaudeCode(p)
	if err != nil {
		return nil, err
	}
	counts := claudeCounts.FindStringSubmatch(view.log)
	if counts == nil {
		return nil, errors.New("its log no longer counts the skills")
	}
	seen := verdict{Loads: counts[1] == "1", Conditional: counts[2] == "1"}
	return map[string]verdict{p.cases[0].folder(): seen}, nil
}

func viewClaudeCode(p *project) (*claudeView, error) {
	logFile := filepath.Join(p.scratch, "debug.log")
	output, prompt, err := p.chat(claudeRequests, "--print", "--verbose", "--debug-file", logFile,
		"--input-format", "stream-json", "--output-format", "stream-json")
	if err != nil {
		return nil, err
	}
	log, err := os.ReadFile(logFile)
	if err != nil {
		return nil, err
	}
	menu, err := claudeMenu(output)
	return &claudeView{menu, prompt, string(log)}, err
}

func claudeMenu(output string) (map[string]claudeCommand, error) {
	session, err := readClaudeSession(output)
	menu := map[string]claudeCommand{}
	for _, command := range session.Commands {
		// A skill that is shown under its `name` has its folder as an alias.
		folder := command.Name
		if len(command.Aliases) > 0 {
			folder = command.Aliases[0]
		}
		if command.Source == "project" {
			menu[folder] = command
		}
	}
	return menu, err
}

// reserves reports whether a folder was ignored for a built-in skill, which may stand in the prompt under its name.
func (v *claudeView) reserves(folder string) bool {
	return regexp.MustCompile(`\[skills\] Ignored (/[^:]*, )?/` + regexp.QuoteMeta(folder) + `[,:]`).MatchString(v.log)
}

// verdict is that of a dropped skill for one that is in neither the menu nor the prompt.
func (v *claudeView) verdict(folder string) verdict {
	label, shown, inPrompt := v.promptEntry(folder)
	command, inMenu := v.menu[folder]
	if !inMenu {
		// A folder with a space in its name is no alias, so only the prompt ties it to its command.
		command, inMenu = v.menu[label]
	}
	seen := verdict{
		Loads:           inMenu || inPrompt,
		Name:            folder,
		DisplayName:     command.Name,
		ArgumentHint:    command.ArgumentHint,
		UserInvocable:   inMenu,
		ModelInvocable:  inPrompt,
		FrontmatterLost: strings.Contains(v.log, "/"+folder+"/SKILL.md failed to parse and was ignored"),
	}
	description := strings.TrimSuffix(command.Description, command.DescriptionEnding)
	if inMenu {
		seen.Description = &description
	}
	if inPrompt && shown != description {
		seen.Listed = shown
	}
	return seen
}

// promptEntry reads a line such as `- folder (label): text`.
func (v *claudeView) promptEntry(folder string) (label, text string, found bool) {
	entry := regexp.MustCompile(`(?m)^- ` + regexp.QuoteMeta(folder) + `(?: \((\S*)\))?: (.*)$`)
	parts := entry.FindStringSubmatch(v.prompt)
	if parts == nil {
		return "", "", false
	}
	return parts[1], parts[2], true
}
