package host_test

import (
	"encoding/json"
	"os"
	"path"
	"strings"
	"testing"

	"od-lsp/core/body"
	"od-lsp/core/host"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// bodyCase is a file, what was typed after its name, and the text between "Begin." and "Finish." that each host sent.
type bodyCase struct {
	ID, Target, Arguments string
	Files                 map[string]string
	Observed              map[string]map[string]any
}

func readBodyCases(t *testing.T) []bodyCase {
	content, err := os.ReadFile("../../testdata/recorded/body.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var cases []bodyCase
	for line := range strings.Lines(string(content)) {
		var c bodyCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func (c bodyCase) scope() body.Scope {
	switch {
	case strings.Contains(c.Target, "/commands/"):
		return body.ProjectCommand
	case strings.HasPrefix(c.Target, "skills/"):
		return body.PluginSkill
	}
	return body.ProjectSkill
}

// sameAround reports whether a host's text is ours, with anything in the place of each command.
func sameAround(sent body.Sent, observed string) bool {
	start, rest := 0, observed
	for i, command := range sent.Commands {
		before, after, found := strings.Cut(rest, sent.Text[start:command.Span.Start])
		if !found || i == 0 && before != "" {
			return false
		}
		start, rest = command.Span.End, after
	}
	return rest == sent.Text[start:] || start > 0 && strings.HasSuffix(rest, sent.Text[start:])
}

func TestBodiesAreSentAsRecorded(t *testing.T) {
	for _, c := range readBodyCases(t) {
		parsed := skill.Parse(&text.File{Text: c.Files[c.Target]})
		_, written, _ := strings.Cut(strings.TrimSuffix(parsed.File.Text, "\nFinish.\n"), "Begin.\n")
		b := body.Body{Text: written, Scope: c.scope(), Names: tree.Texts(parsed.Written.Get("arguments").Strings())}
		values := map[string]string{
			body.SkillFolder: "<root>/" + path.Dir(c.Target), body.PluginFolder: "<root>",
			"CLAUDE_PROJECT_DIR": "<root>", "CLAUDE_PLUGIN_DATA": "<data>",
		}
		for id, observed := range c.Observed {
			dialect := host.ByID(id).Body
			for _, key := range []string{"body", "bodyForModel"} {
				recorded, wasAsked := observed[key]
				if !wasAsked {
					continue
				}
				call := body.Call{Arguments: c.Arguments, ByModel: key == "bodyForModel", Values: values}
				sent := dialect.Send(b, call)
				isRefused := false
				for _, command := range sent.Commands {
					patterns := host.ShellPatterns(parsed.Written.Get("allowed-tools"))
					_, refused := dialect.Shell.Refuses(command.Text, patterns, func(string) bool { return false })
					isRefused = isRefused || refused
				}
				if want, wasSent := recorded.(string); isRefused == wasSent || wasSent && !sameAround(sent, want) {
					t.Errorf("%s, %s %s: got %q (refused: %v), want %q", c.ID, id, key, sent.Text, isRefused, recorded)
				}
			}
		}
	}
}

func TestClaudeCodeKeepsWhatIsNoArgument(t *testing.T) {
	const kept = "$1.50 $20 $1k $1_a $1,000 US$1 $B$1 awk '{print $1, $2}' awk -F: '{print $1}' ${1} $9"
	sent := host.ByID("claude-code").Body.Send(body.Body{Text: kept + " $1,00 $1.", Scope: body.ProjectSkill},
		body.Call{Arguments: "a b c"})
	if sent.Text != kept+" b,00 b." || sent.Appendix != "" {
		t.Errorf("got %q and %q", sent.Text, sent.Appendix)
	}
}

func TestArgumentsWithNoPlaceAreAppended(t *testing.T) {
	written := body.Body{Text: "Go.", Scope: body.ProjectSkill}
	sent := host.ByID("claude-code").Body.Send(written, body.Call{Arguments: "a b"})
	if sent.Appendix != "\n\nARGUMENTS: a b" {
		t.Errorf("got %q", sent.Appendix)
	}
}

func TestALongSkillIsCutBetweenCharacters(t *testing.T) {
	long := body.Body{Text: strings.Repeat("潮", 70_000), Scope: body.ProjectSkill}
	for id, want := range map[string]int{"opencode": 51_198, "gemini-cli": 3 * 65_536, "codex": len(long.Text)} {
		if sent := host.ByID(id).Body.Send(long, body.Call{ByModel: true}); sent.Kept != want {
			t.Errorf("%s keeps %d bytes, want %d", id, sent.Kept, want)
		}
	}
}

// Each row is what Claude Code did with a command under some allowed-tools.
func TestClaudeCodePermitsCommandsAsRecorded(t *testing.T) {
	const python = `python3 -c "print(1)"`
	for _, c := range []struct {
		command, rules string
		runs           bool
	}{
		{"git diff", "", true}, {"ls | wc -l", "", true}, {"echo '$(pwd)'", "", true}, {"echo $((1+1))", "", true},
		{"echo a 2>/dev/null", "", true}, {"node --version", "", true}, {"if true; then echo a; fi", "", true},
		{"git add a.txt", "", false}, {"gh pr view", "", false}, {"./a.sh", "", false}, {"echo ${HOME}", "", false},
		{python, "Bash", true}, {python, "Bash(*)", true}, {python, "Bash()", true}, {python, "Bash(python*)", true},
		{python, "Bash(python3 -c:*)", true}, {python, "Bash(* -c *)", true}, {python, "Bash(" + python + ")", true},
		{python, "Bash(python3)", false}, {python, "Bash(python:*)", false}, {python, "*", false},
		{python, "Bash(python3:*, node:*)", false}, {python + " | head -1", "Bash(python3:*)", true},
		{python + " && node -e 1", "Bash(python3:*)", false},
		{"echo $(pwd)", "Bash", true}, {"echo $(pwd)", "Bash(echo:*), Bash(pwd)", false},
		{"bash ${CLAUDE_SKILL_DIR}/a.sh", "Bash(bash ${CLAUDE_SKILL_DIR}/a.sh)", true},
		{`"${CLAUDE_SKILL_DIR}/a.sh" x`, "Bash(${CLAUDE_SKILL_DIR}/a.sh:*)", true},
	} {
		patterns := host.ShellPatterns(tree.NewString(c.rules))
		_, isRefused := host.ByID("claude-code").Body.Shell.Refuses(c.command, patterns, host.IsVariable)
		if isRefused == c.runs {
			t.Errorf("%s with %q: refused is %v", c.command, c.rules, isRefused)
		}
	}
}
