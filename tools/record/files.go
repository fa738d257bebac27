//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// fileQuestion lists all the subagents, or all the commands, that a host has in a project, by name.
type fileQuestion func(*project) (map[string]verdict, error)

// errRefused is for a host that does not start, because of one of the project's files.
var errRefused = errors.New("it refuses the project's files")

// fileAsker asks one host about cases of subagents or commands, many in each run.
type fileAsker struct {
	agent     agent
	id, tools string
	list      fileQuestion
	// builtIn is what the host lists in an empty project.
	builtIn map[string]verdict
	// verdicts are by the id of the case.
	verdicts map[string]verdict
}

// askAboutFiles gives the verdict on each case, by its id.
func (a agent) askAboutFiles(list fileQuestion, cases []recordedCase, id, tools string) (map[string]verdict, error) {
	builtIn, err := askInProject(a, tools, nil, question(list))
	if err != nil {
		return nil, err
	}
	asker := fileAsker{agent: a, id: id, tools: tools, list: list, builtIn: builtIn, verdicts: map[string]verdict{}}
	for _, batch := range asker.batches(cases) {
		if err := asker.ask(batch); err != nil {
			return nil, err
		}
	}
	return asker.verdicts, nil
}

// recordedName is the name under which a case loaded, and is empty if it did not.
func (f fileAsker) recordedName(c recordedCase) string {
	var recorded verdict
	_ = json.Unmarshal(c.View[f.id], &recorded) // compare reports a verdict that is malformed
	return recorded.Name
}

// batches groups the cases that can share a project: they differ in their names and agree on their common files.
func (f fileAsker) batches(cases []recordedCase) [][]recordedCase {
	var groups [][]recordedCase
	for _, c := range cases {
		conflicts := func(other recordedCase) bool {
			for name, content := range c.Files {
				if theirs, isShared := other.Files[name]; isShared && (theirs != content || name == c.Target) {
					return true
				}
			}
			sharesName := f.recordedName(c) != "" && f.recordedName(c) == f.recordedName(other)
			return sharesName || c.isPlugin() != other.isPlugin()
		}
		i := slices.IndexFunc(groups, func(group []recordedCase) bool { return !slices.ContainsFunc(group, conflicts) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

// ask runs the host on some cases. A host's list does not say which file an entry came from, so if the names are not
// the recorded ones, it asks again about each half.
func (f fileAsker) ask(cases []recordedCase) error {
	listed, err := askInProject(f.agent, f.tools, cases, question(f.list))
	isRefused := errors.Is(err, errRefused)
	if err != nil && !isRefused {
		return err
	}
	maps.DeleteFunc(listed, func(name string, seen verdict) bool {
		builtIn, isBuiltIn := f.builtIn[name]
		return isBuiltIn && spelling(builtIn) == spelling(seen)
	})
	if len(cases) == 1 {
		for _, seen := range listed {
			f.verdicts[cases[0].ID] = seen
		}
		return nil
	}
	var names []string
	for _, c := range cases {
		if name := f.recordedName(c); name != "" {
			names = append(names, name)
			f.verdicts[c.ID] = listed[name]
		}
	}
	slices.Sort(names)
	if !isRefused && slices.Equal(names, slices.Sorted(maps.Keys(listed))) {
		return nil
	}
	// Those that loaded go first, so that they stay together when one of the others stops the host.
	slices.SortStableFunc(cases, func(a, b recordedCase) int {
		return min(len(f.recordedName(b)), 1) - min(len(f.recordedName(a)), 1)
	})
	half := len(cases) / 2
	if 0 < len(names) && len(names) < len(cases) {
		half = len(names)
	}
	for _, c := range cases {
		delete(f.verdicts, c.ID)
	}
	return errors.Join(f.ask(cases[:half]), f.ask(cases[half:]))
}

func spelling(v verdict) string {
	encoded, _ := json.Marshal(v) // strings and booleans always encode
	return string(encoded)
}

// entriesIn reads a list in a prompt. Each entry starts a line with "- ", and its text may span lines.
func entriesIn(list, separator string) map[string]verdict {
	listed := map[string]verdict{}
	for entry := range strings.SplitSeq("\n"+list, "\n- ") {
		if name, text, found := strings.Cut(entry, separator); found {
			listed[name] = verdict{Loads: true, Name: name, Description: &text}
		}
	}
	return listed
}

func listCopilotSubagents(p *project) (map[string]verdict, error) {
	if _, _, err := p.chat("", "--prompt", "Hello"); err != nil {
		return nil, err
	}
	list := p.sentBetween("User-provided custom agents:\n", "\x00")
	return entriesIn(strings.NewReplacer("\n\n- **", "\n- ", "- **", "- ").Replace(list), "**: "), nil
}

func listCopilotCommands(p *project) (map[string]verdict, error) {
	skills, err := p.listAsJSON("skill", "list", "--json")
	listed := map[string]verdict{}
	for _, skill := range skills {
		listed[skill.Name] = verdict{Loads: true, Name: skill.Name, Description: skill.Description}
	}
	return listed, err
}

// listGeminiSubagents asks about the user's folder, since a project's subagents wait until a user has accepted them.
func listGeminiSubagents(p *project) (map[string]verdict, error) {
	for _, c := range p.cases {
		if err := writeFile(path.Join(p.home, c.Target), c.Files[c.Target]); err != nil {
			return nil, err
		}
	}
	if err := p.chooseGeminiKey(); err != nil {
		return nil, err
	}
	if _, _, err := p.chat("", "--model", "gemini-2.5-pro", "--prompt", "Hello"); err != nil {
		return nil, err
	}
	return entriesIn(p.sentBetween("\n- codebase_investigator -> ", "\n\nRemember that the closest"), " -> "), nil
}

// listFromOpenCode reads one key of its merged configuration.
func listFromOpenCode(key string) fileQuestion {
	return func(p *project) (map[string]verdict, error) {
		output, err := p.run("", "debug", "config")
		if err != nil && strings.Contains(err.Error(), "nvalid") {
			return nil, errRefused
		}
		if err != nil {
			return nil, err
		}
		var config map[string]json.RawMessage
		var entries map[string]struct {
			Description *string
			Disable     bool
		}
		outerErr := json.Unmarshal([]byte(output), &config)
		if err := errors.Join(outerErr, json.Unmarshal(config[key], &entries)); err != nil {
			return nil, fmt.Errorf("reading its configuration: %w", err)
		}
		listed := map[string]verdict{}
		for name, entry := range entries {
			if !entry.Disable {
				listed[name] = verdict{Loads: true, Name: name, Description: entry.Description}
			}
		}
		return listed, nil
	}
}
