package host_test

import (
	"errors"
	"path"
	"strings"
	"testing"

	"od-lsp/core/host"
	"od-lsp/core/text"
)

// machine is a disk that holds only settings.
type machine map[string]string

func (m machine) setup() host.Setup {
	return host.Setup{
		Home: "/home", Folder: "/project", Repository: "/project",
		Getenv: func(string) string { return "" },
		Resolve: func(written, base string) string {
			if written == "" || path.IsAbs(written) {
				return written
			}
			return path.Join(base, written)
		},
		Read: func(key string) *text.File {
			if content, found := m[key]; found {
				return &text.File{Path: key, Text: content}
			}
			return nil
		},
	}
}

func skillOf(id, name string) host.Switched {
	root := host.Root{Host: host.ByID(id), Source: "user-dsh"}
	return host.Switched{Root: root, Name: name, Paths: []string{"/s/" + name + "/SKILL.md"}, IsPlainEntry: true}
}

func (m machine) set(skill host.Switched, enabled bool) error {
	change, err := skill.Root.Host.Switches.Switch(m.setup(), host.SwitchRequest{Skill: skill, Enabled: enabled})
	for _, edits := range text.EditsByFile(change.Edits) {
		m[edits[0].File.Path] = text.Apply(edits[0].File.Text, edits)
	}
	for _, file := range change.Creates {
		m[file.Path] = file.Text
	}
	for _, file := range change.Deletes {
		delete(m, file.Path)
	}
	return err
}

func (m machine) isOff(skill host.Switched) bool {
	deciding, found := host.Deciding(host.Switches(m.setup()), skill)
	return found && deciding.Effect == host.Off
}

const (
	claudeFile   = "/project/.claude/settings.local.json"
	codexFile    = "/home/.codex/config.toml"
	copilotFile  = "/home/.copilot/settings.json"
	geminiFile   = "/home/.gemini/settings.json"
	openCodeFile = "/home/.config/opencode/opencode.json"
	harnessFile  = "/home/.dsh/dsh-skills-manager/state.json"
	noFile       = "(none)"
)

var plainObjects = []string{
	noFile, "", "\n", "{}", "{}\n", "{ }", "{\n}\n", `{"a":1}`, "{\n\t\"a\": [1],\n\t\"潮\": \"🌊\"\n}",
	"{\n  \"a\": 1 }\n", "\uFEFF{\n    \"a\": {}\n}\n",
}

var commentedObjects = append([]string{
	"{\n  // only a comment\n}\n", "// above\n{\n  \"a\": 1 // about a, \"b\"\n}\n", "{\n  \"a\": 1, // about a\n}\n",
	"{\n  \"a\": 1,\n}\n", "{\n  \"a\": 1 /* x */\n  // below\n}\n", `{"a": 1, /* x */ }`, "{\n  \"a\": 1 /* x */ }",
}, plainObjects...)

func TestDisableThenEnableRestoresEveryByte(t *testing.T) {
	for _, each := range []struct {
		id, file string
		texts    []string
	}{
		{"claude-code", claudeFile, append([]string{
			`{"skillOverrides": {}}`, "{\n  \"skillOverrides\": {}\n}\n", `{"a": 1, "skillOverrides": { }}`,
			"{\n  \"skillOverrides\": {\n    \"other\": \"off\"\n  },\n  \"a\": 1\n}\n",
		}, plainObjects...)},
		{"copilot-cli", copilotFile, append([]string{
			`{"a": 1, "disabledSkills": []}`, "{\n  \"disabledSkills\": []\n}\n", `{"disabledSkills": ["other",]}`,
			"{\n  \"disabledSkills\": [\n    \"other\" // noisy\n  ]\n}\n",
		}, commentedObjects...)},
		{"gemini-cli", geminiFile, append([]string{
			`{"skills": {}}`, `{"skills":{"disabled":[]}}`,
		}, commentedObjects...)},
		{"opencode", openCodeFile, append([]string{
			`{"permission": {"edit": "ask"}}`, `{"permission": {"skill": {"*": "allow"}}}`,
		}, commentedObjects...)},
		{"dsh", harnessFile, []string{
			noFile, `{"version":1}`, "{\n  \"version\": 1,\n  \"overrides\": {}\n}\n",
			`{"version":1,"overrides":{"dsh":{"other":{"enabled":false}}}}`,
		}},
		{"codex", codexFile, []string{
			noFile, "", "\n", "# mine", "model = \"x\" # mine\n", "\uFEFFmodel = \"x\"\n\n", "[a]\nb = 1",
			"[[skills.config]]\nname = \"tide\"\nenabled = true\n", "[skills]\nother = 1\n[z]\n",
			"[[skills.config]]\nname = \"other\"\nenabled = false\n",
		}},
	} {
		for _, written := range each.texts {
			for _, original := range []string{written, strings.ReplaceAll(written, "\n", "\r\n")} {
				checkRoundTrip(t, each.id, each.file, original)
			}
		}
	}
}

// checkRoundTrip switches two skills off, and on again in the same order.
func checkRoundTrip(t *testing.T, id, file, original string) {
	m := machine{}
	if original != noFile {
		m[file] = original
	}
	for _, enabled := range []bool{false, true} {
		for _, name := range []string{"tide", "ebb"} {
			skill := skillOf(id, name)
			if err := m.set(skill, enabled); err != nil || m.isOff(skill) == enabled {
				t.Errorf("%s, %q: setting %s to %t gave %q and %v", id, original, name, enabled, m[file], err)
				return
			}
		}
	}
	if got, exists := m[file]; exists != (original != noFile) || exists && got != original {
		t.Errorf("%s: %q came back as %q", id, original, got)
	}
}

func TestDisableWarnsOfAValueThatEnableCannotBringBack(t *testing.T) {
	setting := func(value string) string { return `{"skillOverrides": {"tide": "` + value + `"}}` }
	for _, each := range []struct {
		own, users string
		comesBack  bool
	}{
		{setting("on"), setting("off"), true},
		{setting("on"), setting("name-only"), false},
		{setting("on"), "{}", false},
		{setting("name-only"), "{}", false},
		{"{}", setting("name-only"), true},
	} {
		m := machine{claudeFile: each.own, "/home/.claude/settings.json": each.users}
		skill := skillOf("claude-code", "tide")
		change, err := skill.Root.Host.Switches.Switch(m.setup(), host.SwitchRequest{Skill: skill})
		if err := errors.Join(err, m.set(skill, false), m.set(skill, true)); err != nil {
			t.Fatal(err)
		}
		cameBack, warned := m[claudeFile] == each.own, len(change.Warnings) > 0
		if cameBack != each.comesBack || warned == cameBack || m.isOff(skill) {
			t.Errorf("%+v: got %q, with the warnings %q", each, m[claudeFile], change.Warnings)
		}
	}
}

func TestEnableOfASettingThatTheUserWrote(t *testing.T) {
	for _, each := range []struct{ id, file, before, after string }{
		{"copilot-cli", copilotFile, `{"disabledSkills": ["tide", "a", "tide"]}`, `{"disabledSkills": ["a"]}`},
		{
			"gemini-cli", "/project/.gemini/settings.json",
			`{"skills":{"disabled":["TIDE"]}}`, `{"skills":{"disabled":[]}}`,
		},
		{
			"copilot-cli", copilotFile, "{\"disabledSkills\": [\n  \"a\", // one\n  \"tide\" // two\n]}",
			"{\"disabledSkills\": [\n  \"a\" // one\n   // two\n]}",
		},
		{
			"opencode", openCodeFile, `{"permission": {"skill": {"t*": "deny"}}}`,
			`{"permission": {"skill": {"t*": "deny", "tide": "allow"}}}`,
		},
		{
			"codex", codexFile, "[[skills.config]]\npath = '/s/tide/SKILL.md'\nenabled = false # slow\n",
			"[[skills.config]]\npath = '/s/tide/SKILL.md'\nenabled = true # slow\n",
		},
	} {
		m := machine{each.file: each.before}
		if err := m.set(skillOf(each.id, "tide"), true); err != nil || m[each.file] != each.after || len(m) > 1 {
			t.Errorf("%s, %q: got %q and %v", each.id, each.before, m, err)
		}
	}
}

func TestSettingsThatAreRefused(t *testing.T) {
	for _, each := range []struct{ id, file, content, reason string }{
		{"claude-code", claudeFile, "{\n// Claude Code ignores a file with a comment\n}", "not valid JSON at line 2"},
		{"claude-code", claudeFile, `{"skillOverrides": {"other": "of"}}`, `gives "other" the value "of"`},
		{"claude-code", claudeFile, `{"skillOverrides": []}`, `"skillOverrides" is not an object`},
		{"gemini-cli", geminiFile, `{"a": 1 "b": 2}`, "not valid JSON at line 1"},
		{"gemini-cli", geminiFile, "\xff\xfe{\x00}\x00", "not valid JSON"},
		{"copilot-cli", copilotFile, `[]`, "does not hold a JSON object"},
		{"copilot-cli", copilotFile, `{"disabledSkills": "tide"}`, "is not a list"},
		{"opencode", "/project/opencode.json", `{"permission": {"skill": "allow"}}`, "overruled"},
		{"dsh", harnessFile, `{"version": 2}`, `"version" is not 1`},
		{"codex", codexFile, "model = \n", "not valid TOML"},
		{"codex", codexFile, "skills = {}\n", "not written as"},
		{"codex", codexFile, "skills.config = [{name = \"a\", enabled = false}]\n", "not written as"},
	} {
		m := machine{each.file: each.content}
		err := m.set(skillOf(each.id, "tide"), false)
		if err == nil || !strings.Contains(err.Error(), each.reason) || m[each.file] != each.content || len(m) > 1 {
			t.Errorf("%s, %q: got %q and %v", each.id, each.content, m, err)
		}
	}
}
