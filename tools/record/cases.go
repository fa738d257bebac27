//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	"od-lsp/core/vocab"
)

// recordedCase is one file, with what each host made of it. A skill lies in a folder of `skills/` that no other case
// uses, and a subagent or a command where its host looks.
type recordedCase struct {
	ID     string
	Files  map[string]string
	Target string
	// View holds a verdict for each host id.
	View map[string]json.RawMessage
}

func (c recordedCase) folder() string { return path.Base(path.Dir(c.Target)) }

func (c recordedCase) isSkill() bool {
	return c.View["kind"] == nil || string(c.View["kind"]) == `"skill"`
}

func (c recordedCase) isPlugin() bool { return c.Files[vocab.ClaudeFile] != "" }

// verdict is what a host does with a skill, under the keys that the cases use. The zero value is a dropped skill.
type verdict struct {
	Loads          bool    `json:"loads"`
	Name           string  `json:"name"`
	Description    *string `json:"description"`
	ModelInvocable bool    `json:"modelInvocable"`

	// The rest is Claude Code's.
	Tools           any    `json:"tools,omitempty"`
	DisplayName     string `json:"displayName"`
	UserInvocable   bool   `json:"userInvocable"`
	ArgumentHint    string `json:"argumentHint,omitempty"`
	Listed          string `json:"listed,omitempty"`
	FrontmatterLost bool   `json:"frontmatterLost,omitempty"`
	Conditional     bool   `json:"conditional,omitempty"`
}

// sparseKeys are recorded only where they apply, so one that appears is a change too.
var sparseKeys = []string{"argumentHint", "listed", "frontmatterLost", "conditional"}

func readCases(file string) ([]recordedCase, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var cases []recordedCase
	folders := map[string]bool{}
	for decoder := json.NewDecoder(bytes.NewReader(content)); decoder.More(); {
		var c recordedCase
		if err := decoder.Decode(&c); err != nil {
			return nil, fmt.Errorf("%s, case %d: %w", file, len(cases)+1, err)
		}
		if c.isSkill() && folders[c.folder()] {
			return nil, fmt.Errorf("%s: %s has the folder of an earlier case", file, c.ID)
		}
		folders[c.folder()] = true
		cases = append(cases, c)
	}
	return cases, nil
}

// casesFor keeps the cases that have a verdict of a host.
func casesFor(id string, cases []recordedCase) []recordedCase {
	return slices.DeleteFunc(slices.Clone(cases), func(c recordedCase) bool { return c.View[id] == nil })
}

// batches groups cases so that each is judged as if it were alone: no two in a group have the same name.
func batches(id string, cases []recordedCase, most int) [][]recordedCase {
	var groups [][]recordedCase
	// nextFor is the group after the last one that holds a name.
	nextFor := map[string]int{}
	for _, c := range cases {
		name, hasName := spell(c.View[id])["name"]
		i := nextFor[name]
		for i < len(groups) && len(groups[i]) == most {
			i++
		}
		if i == len(groups) {
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], c)
		if hasName {
			nextFor[name] = i + 1
		}
	}
	return groups
}

// compare describes each way in which a verdict differs from the recorded one.
func compare(recorded json.RawMessage, seen verdict) []string {
	encoded, _ := json.Marshal(seen) // strings and booleans always encode
	before, now := spell(recorded), spell(encoded)
	keys := slices.Sorted(maps.Keys(before))
	for _, key := range sparseKeys {
		if before[key] == "" {
			keys = append(keys, key)
		}
	}
	if before["loads"] != now["loads"] {
		// Every other difference follows from this one.
		keys = []string{"loads"}
	}
	var changes []string
	for _, key := range keys {
		if before[key] != now[key] {
			changes = append(changes, fmt.Sprintf("%s was %s, is %s", key, orAbsent(before[key]), orAbsent(now[key])))
		}
	}
	return changes
}

// spell gives the values of a JSON object in one spelling, whichever escapes it used.
func spell(object json.RawMessage) map[string]string {
	var values map[string]any
	_ = json.Unmarshal(object, &values) // anything but an object has no values
	spelt := map[string]string{}
	for key, value := range values {
		var encoded bytes.Buffer
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(value) // it was just decoded
		spelt[key] = string(bytes.TrimSpace(encoded.Bytes()))
	}
	return spelt
}

func orAbsent(value string) string {
	if value == "" {
		return "absent"
	}
	return value
}
