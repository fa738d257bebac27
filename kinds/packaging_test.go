package kinds_test

import (
	"encoding/json"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/engine"
	"od-lsp/kinds/manifests"
	"od-lsp/tools/fixture"
)

// packagingCase is a plugin, and what each host did when it was given it.
type packagingCase struct {
	fixture.Case
	Executable []string
	Observed   map[string]observedPlugin
}

type observedPlugin struct {
	Loads, Adds, Installs                *bool
	Skills, Agents, Commands, MCPServers []string
}

func (o observedPlugin) isLost() bool {
	failed := func(step *bool) bool { return step != nil && !*step }
	return slices.ContainsFunc([]*bool{o.Loads, o.Adds, o.Installs}, failed)
}

func TestRecordedPackaging(t *testing.T) {
	content, err := os.ReadFile(fixture.Testdata("recorded/packaging.jsonl"))
	fixture.Must(t, err)
	for line := range strings.Lines(string(content)) {
		var c packagingCase
		fixture.Must(t, json.Unmarshal([]byte(line), &c))
		t.Run(c.ID, func(t *testing.T) {
			tree := fixture.New(t, c.Files)
			for _, name := range c.Executable {
				fixture.Must(t, os.Chmod(tree.Key(name), 0o755))
			}
			snapshot := tree.Cold(tree.Key(".")).Snapshot()
			checkLabels(t, c.Case, tree, fixture.Check(snapshot))
			inspection, _ := engine.InspectAt(snapshot, tree.Key(c.Target), "")
			switch view := inspection.(type) {
			case *manifests.PluginView:
				checkPluginView(t, c, view, snapshot)
			case *manifests.MarketplaceView:
				isLost := view.State == index.Dropped || view.Plugins[0].Reason != ""
				if isLost != c.Observed[view.Plugins[0].Host].isLost() {
					t.Errorf("inspect gives %+v", view)
				}
			default:
				t.Errorf("inspect gives %T", view)
			}
		})
	}
}

func checkLabels(t *testing.T, c fixture.Case, tree *fixture.Tree, findings []*diagnostics.Finding) {
	hasError := count(findings, isError) > 0
	isLoud := count(findings, func(f *diagnostics.Finding) bool { return f.Severity <= vocab.Warning }) > 0
	if c.Error != nil && *c.Error != hasError || c.Finding && !isLoud || c.Clean && isLoud {
		t.Errorf("check gives %q", tree.Describe(findings))
	}
}

func checkPluginView(t *testing.T, c packagingCase, view *manifests.PluginView, snapshot *index.Snapshot) {
	got := view.Hosts[0]
	want := c.Observed[got.Host]
	if got.Loads == want.isLost() {
		t.Errorf("inspect says that it loads: %v (%s)", got.Loads, got.Reason)
	}
	observed := map[host.Part][]string{
		host.Skills: want.Skills, host.Agents: want.Agents, host.Commands: want.Commands, host.Servers: want.MCPServers,
	}
	for part, names := range observed {
		if names != nil && len(names) != len(got.Parts[part]) {
			t.Errorf("the host got the %s %q, and inspect gives %q", part, names, got.Parts[part])
		}
	}
	for _, asset := range snapshot.Assets() {
		for _, status := range snapshot.Catalog.Statuses(asset) {
			// A part of a plugin that loads is dropped only where a key of the manifest replaces its folder.
			isLeftOut := len(asset.Verdicts) > 0 && asset.Verdicts[0].Miss == host.NotListed
			if isDropped := status.State == index.Dropped; isDropped != (want.isLost() || isLeftOut) {
				t.Errorf("list says of %s: %s", path.Base(asset.Key), status.Describe(""))
			}
		}
	}
}
