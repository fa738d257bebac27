//go:build linux

package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"od-lsp/tools/fixture"
)

func TestEachHostWithAPackageHasAnAgentAndCases(t *testing.T) {
	releases, err := choose(nil)
	fixture.Must(t, err)
	cases, err := readCases(fixture.Testdata("recorded/agent.jsonl"))
	fixture.Must(t, err)
	if len(releases) != len(agents) {
		t.Errorf("%d hosts have a package, and %d an agent", len(releases), len(agents))
	}
	for _, each := range releases {
		if agents[each.ID].ask == nil || len(casesFor(each.ID, cases)) == 0 {
			t.Errorf("%s lacks an agent or cases", each.ID)
		}
	}
}

func TestChoose(t *testing.T) {
	releases, err := choose([]string{"codex@latest", "opencode"})
	fixture.Must(t, err)
	if releases[0].wanted != "latest" || releases[1].wanted != releases[1].Version {
		t.Errorf("chose %v", releases)
	}
	for _, id := range []string{"open-design", "nobody"} {
		if _, err := choose([]string{id}); err == nil {
			t.Errorf("%s was accepted", id)
		}
	}
}

func TestCompare(t *testing.T) {
	description := "<é>"
	loaded := verdict{Loads: true, Name: "tide", Description: &description}
	cases := []struct {
		recorded string
		seen     verdict
		want     string
	}{
		{`{"loads": true, "description": "<\u00e9>"}`, loaded, ""},
		{`{"loads": false}`, verdict{}, ""},
		{`{"loads": true, "name": "tide"}`, verdict{}, "loads was true, is false"},
		{`{"loads": true, "description": null}`, loaded, `description was null, is "<é>"`},
		{`{"loads": true, "modelInvocable": true}`, loaded, "modelInvocable was true, is false"},
		{`{"loads": true, "conditional": true}`, loaded, "conditional was true, is absent"},
		{`{"loads": true}`, verdict{Loads: true, FrontmatterLost: true}, "frontmatterLost was absent, is true"},
	}
	for _, c := range cases {
		if got := strings.Join(compare(json.RawMessage(c.recorded), c.seen), "; "); got != c.want {
			t.Errorf("against %s: got %q, want %q", c.recorded, got, c.want)
		}
	}
}

func TestBatchesPartEqualNamesAndKeepToTheirSize(t *testing.T) {
	var cases []recordedCase
	for i, view := range []string{`{"name":""}`, `{"name":""}`, `{}`, `{}`, `{"name":"a"}`, `{"name":"a"}`} {
		id := string(rune('1' + i))
		cases = append(cases, recordedCase{ID: id, View: map[string]json.RawMessage{"host": []byte(view)}})
	}
	var got []string
	for _, batch := range batches("host", cases, 3) {
		ids := ""
		for _, c := range batch {
			ids += c.ID
		}
		got = append(got, ids)
	}
	if want := []string{"134", "25", "6"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
