//go:build linux

package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/engine"
	"od-lsp/workspace"
)

// switchKind has no recorded cases. It runs od-lsp's disable and enable, and asks the host what the model is told.
const switchKind = "switch"

// The skill that is switched, and one that must stay as it is.
const switchedSkill, otherSkill = "harbour-tide", "harbour-ebb"

// switchSteps run in order, in one project. The last overrules the user's settings where the host lets a project.
var switchSteps = []engine.SwitchOptions{
	{Enabled: false},
	{Enabled: true},
	{Enabled: false, ForUser: true},
	{Enabled: true},
}

func trySwitches(r release, tools string) (code int) {
	var cases []recordedCase
	for _, name := range []string{switchedSkill, otherSkill} {
		file := path.Join("skills", name, "SKILL.md")
		content := "---\nname: " + name + "\ndescription: " + describe(name) + "\n---\n\nList them.\n"
		cases = append(cases, recordedCase{ID: name, Target: file, Files: map[string]string{file: content}})
	}
	title, agreed := r.Name+" "+installedVersion(tools, r.Package), 0
	_, err := askInProject(agents[r.ID], tools, cases, func(p *project) (map[string]verdict, error) {
		if err := p.chooseGeminiKey(); err != nil {
			return nil, err
		}
		for i, step := range switchSteps {
			offered, err := p.offeredAfter(r.ID, step)
			if err != nil {
				return nil, err
			}
			if offered[switchedSkill] == step.Enabled && offered[otherSkill] {
				agreed++
			} else {
				fmt.Printf("  %s step %d, with enabled %t: the model is told of %v\n", r.ID, i+1, step.Enabled, offered)
				code = 1
			}
		}
		return nil, nil
	})
	if err != nil {
		fmt.Printf("%s could not be asked about switches: %v\n", title, err)
		return 2
	}
	fmt.Printf("%s: %d of %d switches took effect\n", title, agreed, len(switchSteps))
	return code
}

func describe(name string) string { return "Lists the tables of " + name + "." }

// offeredAfter makes one switch, starts the host, and says of each skill whether the model is told of it.
func (p *project) offeredAfter(id string, step engine.SwitchOptions) (map[string]bool, error) {
	opened, err := engine.Open(engine.Options{
		Environment: workspace.Environment{Home: p.home, Getenv: func(string) string { return "" }},
		Dir:         p.repository, Hosts: []string{id}, AsHostsScan: true,
	})
	if err != nil {
		return nil, err
	}
	step.Name = switchedSkill
	if _, err := opened.Switch(step); err != nil {
		return nil, err
	}
	p.mu.Lock()
	p.sent = nil
	p.mu.Unlock()
	verdicts, err := p.agent.ask(p)
	p.mu.Lock()
	defer p.mu.Unlock()
	offered := map[string]bool{}
	for _, c := range p.cases {
		// A host may leave a skill out of its own list, and still send it.
		wasSent := slices.ContainsFunc(p.sent, func(sent string) bool { return strings.Contains(sent, describe(c.ID)) })
		offered[c.ID] = verdicts[c.ID].ModelInvocable || wasSent
	}
	return offered, err
}
