package kinds_test

import (
	"fmt"
	"strings"
	"testing"

	"od-lsp/tools/fixture"
)

func TestOneWarningNamesTheSkillsThatOverflowTheList(t *testing.T) {
	const manifest = `{"name": "kit"}`
	for name, test := range map[string]struct {
		folder string
		beside map[string]string
		want   string
	}{
		"a root": {".claude/skills", nil, "the 25 skills in .claude/skills need"},
		"a plugin": {
			"skills", map[string]string{".claude-plugin/plugin.json": manifest},
			`the 25 skills of the plugin "kit" need`,
		},
		"no host is certain": {"skills", nil, ""},
		"two are switched off": {".claude/skills", map[string]string{
			".claude/settings.json": `{"skillOverrides": {"s03": "off", "s04": "name-only"}}`,
		}, ""},
	} {
		files := map[string]string{".git/HEAD": ""}
		for i := range 25 {
			const skill = "---\nname: s%02d\ndescription: %s\n---\n"
			files[fmt.Sprintf("%s/s%02d/SKILL.md", test.folder, i)] = fmt.Sprintf(skill, i, strings.Repeat("x", 1000))
		}
		for file, content := range test.beside {
			files[file] = content
		}
		var messages []string
		for _, finding := range fixture.New(t, files).Findings() {
			if finding.Rule.Name == "skill-list-overflows" {
				messages = append(messages, finding.Message)
			}
		}
		got := strings.Join(messages, "\n")
		isRight := len(messages) == 1 && strings.Contains(got, test.want) && strings.Contains(got, "s23 and ")
		if test.want == "" && got != "" || test.want != "" && !isRight {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
