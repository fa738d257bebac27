package engine_test

import (
	"encoding/json"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/engine"
	"od-lsp/kinds"
	"od-lsp/tools/fixture"
	"od-lsp/workspace"
)

// layout is a machine, and the files that each host offered when it started there.
type layout struct {
	ID, Cwd    string
	Files, Env map[string]string
	Offers     map[string][]string
}

// offered lists the real paths of the skills that a host offers.
func offered(t *testing.T, tree *fixture.Tree, cwd, hostID string) []string {
	t.Helper()
	options := engine.Options{Environment: tree.Environment(), Dir: tree.Key(cwd)}
	options.Hosts, options.AsHostsScan = []string{hostID}, true
	project, err := engine.Open(options)
	fixture.Must(t, err)
	listing, err := project.List()
	fixture.Must(t, err)
	var names []string
	for _, row := range listing.Assets {
		if row.State == index.Loads || row.State == index.SwitchedOn {
			names = append(names, tree.Name(workspace.RealPath(path.Join(options.Dir, row.Path))))
		}
	}
	slices.Sort(names)
	return names
}

func (l layout) check(t *testing.T) {
	tree := fixture.New(t, nil)
	fixture.Must(t, os.Remove(tree.Key(".git")))
	for name, content := range l.Files {
		tree.Write(name, content)
	}
	maps.Copy(tree.Env, l.Env)
	fixture.Must(t, os.MkdirAll(tree.Key(l.Cwd), 0o777))
	for id, want := range l.Offers {
		if got := offered(t, tree, l.Cwd, id); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("%s offers %q, want %q", id, got, want)
		}
	}
}

func TestEachHostOffersWhatWasRecorded(t *testing.T) {
	content, err := os.ReadFile(fixture.Testdata("recorded/roots.jsonl"))
	fixture.Must(t, err)
	for line := range strings.Lines(string(content)) {
		var recorded layout
		fixture.Must(t, json.Unmarshal([]byte(line), &recorded))
		t.Run(recorded.ID, recorded.check)
	}
}

// withSkills adds a sound skill for each folder, named after it.
func withSkills(files map[string]string, folders ...string) map[string]string {
	files[".git/HEAD"] = ""
	for _, folder := range folders {
		files[folder+"/SKILL.md"] = "---\nname: " + path.Base(folder) + "\ndescription: Tides.\n---\n"
	}
	return files
}

func skillsIn(folders ...string) []string {
	var files []string
	for _, folder := range folders {
		files = append(files, folder+"/SKILL.md")
	}
	return files
}

func TestHomeRootsVariablesAndSettings(t *testing.T) {
	const dshRow = "- id: skill-filesystem\n  config:\n    customSkillDirs: "
	homes := withSkills(map[string]string{"~/.gemini/extensions/kit/gemini-extension.json": "{}"},
		"~/.claude/skills/a", "~/.agents/skills/b", "~/.codex/skills/c", "~/.codex/skills/.system/d",
		"~/.gemini/skills/e",
		"~/.gemini/extensions/kit/skills/f", "~/.config/opencode/skill/g", "~/.copilot/skills/h", "~/moved/skills/i")
	for _, test := range []layout{
		{ID: "home", Files: homes, Offers: map[string][]string{
			"claude-code": skillsIn("~/.claude/skills/a"),
			"codex":       skillsIn("~/.agents/skills/b", "~/.codex/skills/c"),
			"gemini-cli":  skillsIn("~/.agents/skills/b", "~/.gemini/skills/e", "~/.gemini/extensions/kit/skills/f"),
			"opencode":    skillsIn("~/.claude/skills/a", "~/.agents/skills/b", "~/.config/opencode/skill/g"),
			"copilot-cli": skillsIn("~/.agents/skills/b", "~/.copilot/skills/h"),
		}},
		{
			ID: "variables", Files: homes,
			Env: map[string]string{
				"CLAUDE_CONFIG_DIR": "~/moved", "CODEX_HOME": "~/moved",
				"COPILOT_HOME": "~/moved", "GEMINI_CLI_HOME": "~/moved",
				"XDG_CONFIG_HOME": "~/moved", "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS": "1",
			},
			Offers: map[string][]string{
				"claude-code": skillsIn("~/moved/skills/i"),
				"codex":       skillsIn("~/.agents/skills/b", "~/moved/skills/i"),
				"gemini-cli":  nil,
				"opencode":    skillsIn("~/.agents/skills/b"),
				"copilot-cli": skillsIn("~/moved/skills/i"),
			},
		},
		{
			ID: "switches",
			Files: withSkills(map[string]string{
				"~/.codex/config.toml": "[[skills.config]]\nname = \"off\"\nenabled = false\n",
				"opencode.json":        `{"permission": {"skill": {"*": "deny", "on": "allow"}}}`,
			}, ".agents/skills/off", ".agents/skills/on"),
			Offers: map[string][]string{
				"codex": skillsIn(".agents/skills/on"), "opencode": skillsIn(".agents/skills/on"),
			},
		},
		{
			ID: "commands",
			Files: withSkills(map[string]string{
				".claude/commands/tide.md": "Tides.", ".claude/commands/map.md": "Maps.",
				".claude/commands/team/tide.md": "Ours.",
			}, ".claude/skills/tide"),
			Offers: map[string][]string{
				"claude-code": {
					".claude/commands/map.md", ".claude/commands/team/tide.md", ".claude/skills/tide/SKILL.md",
				},
				"copilot-cli": {".claude/commands/map.md", ".claude/skills/tide/SKILL.md"},
			},
		},
		{
			ID: "patches",
			Files: withSkills(map[string]string{
				"~/.dsh/.agent-presets/mine/agent.cordis.yml":     dshRow + "[team, !!js program, ~/tilde]\n",
				"~/.dsh/.agent-presets/standard/agent.cordis.yml": dshRow + "[replaced]\n",
				"~/.dsh/profiles/web/cordis.patch.yml":            dshRow + "[disabled]\n",
				"~/.dsh/cordis.patch.yml": "- insert:\n    - name: '@deepseek-ai/dsh-skill-filesystem'\n" +
					"      config: {customSkillDirs: [inserted]}\n",
			}, "team/a", "program/b", "~/tilde/c", "replaced/d", "disabled/e",
				"inserted/f", "inserted/g", "~/.dsh/skills/g"),
			Offers: map[string][]string{"dsh": skillsIn("team/a", "inserted/f", "~/.dsh/skills/g")},
		},
	} {
		t.Run(test.ID, test.check)
	}
}

// This holds the rules to the model: whatever a host loses is an error for it, and nothing else is.
func TestASkillHasAnErrorExactlyWhenItsHostLosesIt(t *testing.T) {
	checker := diagnostics.NewChecker(kinds.Rules())
	for _, c := range fixture.CasesIn(t, "recorded/agent.jsonl") {
		snapshot := fixture.New(t, c.Files).Snapshot()
		source := snapshot.Assets()[0].Source
		for _, each := range host.All {
			source.HostOverrides.Forced = host.List{each}
			asset := index.Build(source, snapshot.Assets()[0])
			var errors, messages []string
			for _, finding := range checker.Check(asset, snapshot.Catalog) {
				messages = append(messages, finding.Message)
				if finding.Severity == vocab.Error {
					errors = append(errors, finding.Message)
				}
			}
			verdict := asset.Verdicts[0]
			s := asset.Skill
			hasWrittenKeys := s.Fence != nil || len(s.Slips) > 0 || s.YAML.Root.Is(tree.Any&^tree.Null)
			isLost := !verdict.Loads() || hasWrittenKeys && verdict.Has(host.FieldsLost)
			if isLost != (len(errors) > 0) {
				t.Errorf("%s in %s has the faults %v, and the errors %q", c.ID, each, verdict.Faults, errors)
			}
			if each != host.OpenDesign && strings.Contains(strings.Join(messages, " "), host.OpenDesign.Name) {
				t.Errorf("%s in %s hears of Open Design: %q", c.ID, each, messages)
			}
		}
	}
}
