package mcp

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/tools/fixture"
)

type arguments = map[string]any

// agent is a client of a server that was started in one folder of a tree.
type agent struct {
	*fixture.Tree
	t       *testing.T
	session *sdk.ClientSession
}

func connect(t *testing.T, files map[string]string, folder string) *agent {
	tree := fixture.New(t, files)
	serverEnd, clientEnd := sdk.NewInMemoryTransports()
	served, err := NewServer(tree.Environment(), tree.Key(folder), "test").Connect(t.Context(), serverEnd, nil)
	fixture.Must(t, err)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), clientEnd, nil)
	fixture.Must(t, err)
	t.Cleanup(func() {
		fixture.Must(t, session.Close())
		_ = served.Wait() // it ends as the client hangs up
	})
	return &agent{tree, t, session}
}

func (a *agent) raw(tool string, with arguments) (text string, isError bool) {
	a.t.Helper()
	result, err := a.session.CallTool(a.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: with})
	fixture.Must(a.t, err)
	return result.Content[0].(*sdk.TextContent).Text, result.IsError
}

func call[Result any](a *agent, tool string, with arguments) Result {
	a.t.Helper()
	text, isError := a.raw(tool, with)
	if isError {
		a.t.Fatalf("%s %v: %s", tool, with, text)
	}
	var result Result
	fixture.Must(a.t, json.Unmarshal([]byte(text), &result))
	return result
}

func (a *agent) refuses(tool string, with arguments, want string) {
	a.t.Helper()
	if text, isError := a.raw(tool, with); !isError || !strings.Contains(text, want) {
		a.t.Errorf("%s %v: want an error with %q, got %s", tool, with, want, text)
	}
}

const (
	skillFile = ".claude/skills/tide/SKILL.md"
	// cutSkill has a warning with a safe fix.
	cutSkill   = "---\nname: tide\ndescription: Tides for the #harbour channel.\n---\n"
	soundSkill = "---\nname: tide\ndescription: Tides.\n---\n"
)

func TestItNeedsNoArgumentAndSeesTheDiskAsItIsNow(t *testing.T) {
	a := connect(t, map[string]string{skillFile: soundSkill}, ".")
	if got := call[checkResult](a, "check", nil).Counts; got != (counts{Assets: 1}) {
		t.Errorf("got %+v", got)
	}
	a.Write(skillFile, cutSkill)
	got := call[checkResult](a, "check", nil)
	want := counts{Assets: 1, Warnings: 1, Fixable: 1}
	if got.Counts != want || got.Findings[0].place != (place{skillFile, 3, 28}) {
		t.Errorf("got %+v", got)
	}
	if text, _ := a.raw("check", nil); !strings.HasPrefix(text, `{"counts":`) {
		t.Errorf("the counts do not come first in %s", text)
	}
}

func TestUnsavedTextIsCheckedAndNotWritten(t *testing.T) {
	a := connect(t, nil, ".")
	got := call[checkResult](a, "check", arguments{"path": skillFile, "text": cutSkill})
	if got.Counts.Warnings != 1 || !strings.Contains(got.Findings[0].Source, "«#harbour") || len(a.Files()) > 0 {
		t.Errorf("got %+v, and the files %v", got, a.Files())
	}
	if got := call[checkResult](a, "check", arguments{"path": skillFile, "text": ""}); got.Total == 0 {
		t.Error("an empty text was taken for none")
	}
	if got := call[checkResult](a, "check", nil); got.Counts.Assets != 0 {
		t.Errorf("the text outlived its call: %+v", got)
	}
}

func TestPagesHoldEveryFindingOnceAndTheGravestFirst(t *testing.T) {
	files := map[string]string{"z/open-design.json": "{}"}
	for i := range 45 {
		name := fmt.Sprint("tide-", i)
		files[path.Join(".claude/skills", name, "SKILL.md")] = strings.Replace(cutSkill, "tide", name, 1)
	}
	a := connect(t, files, ".")
	page := call[checkResult](a, "check", nil)
	if len(page.Findings) != defaultLimit || page.Findings[0].Severity != "error" {
		t.Fatalf("got %+v", page)
	}
	all := page.Findings
	for page.NextOffset > 0 {
		page = call[checkResult](a, "check", arguments{"offset": page.NextOffset})
		all = append(all, page.Findings...)
	}
	distinct := map[string]bool{}
	for _, finding := range all {
		distinct[finding.Path+finding.Message] = true
	}
	if len(all) != page.Total || len(distinct) != page.Total || page.Counts.Warnings != 45 {
		t.Errorf("%d findings, %d distinct, and the last page is %+v", len(all), len(distinct), page)
	}
	if text, _ := a.raw("explain", arguments{"term": "fields", "limit": 10_000}); len(text) > maxPageBytes+100 {
		t.Errorf("a page has %d bytes", len(text))
	}
	listed := call[listResult](a, "list", nil)
	if listed.Total != 46 || listed.Items[0].State != "dropped" || listed.NextOffset != defaultLimit {
		t.Errorf("got %+v", listed)
	}
}

func TestFixWritesOnlyWhenToldTo(t *testing.T) {
	a := connect(t, map[string]string{skillFile: cutSkill}, ".")
	shown := call[fixResult](a, "fix", nil)
	wasWritten := shown.Written || a.Files()[skillFile] != cutSkill
	if wasWritten || !strings.Contains(shown.Files[0].Diff, `+description: "Tides`) {
		t.Errorf("got %+v and %q", shown, a.Files())
	}
	if got := call[fixResult](a, "fix", arguments{"write": true, "minSeverity": "error"}); got.Written {
		t.Errorf("a warning was fixed: %+v", got)
	}
	written := call[fixResult](a, "fix", arguments{"write": true})
	if !written.Written || *written.Counts != (counts{Assets: 1}) || !strings.Contains(a.Files()[skillFile], `"Tides`) {
		t.Errorf("got %+v and %q", written, a.Files())
	}
}

func TestASuggestionIsTakenOnlyByName(t *testing.T) {
	const name = "p/open-design.json"
	const manifest = `{"name": "p", "version": "1.0.0", "od": {"pipeline": {"stages": [
		{"id": "a", "atoms": ["file-wrte"]}, {"id": "b", "atoms": ["file-wrte"]},
		{"id": "c", "atoms": ["file-edt"]}]}}}`
	a := connect(t, map[string]string{name: manifest}, ".")
	findings := call[checkResult](a, "check", arguments{"select": []string{"unknown-atom"}}).Findings
	if call[fixResult](a, "fix", arguments{"write": true}).Written {
		t.Fatalf("a guess was written: %s", a.Files()[name])
	}
	take := func(i int) arguments { return arguments{"suggestion": findings[i].Fixes[0].ID, "write": true} }
	call[fixResult](a, "fix", take(0))
	// The id of a twin has lapsed, and that of another finding holds although its text has moved.
	a.refuses("fix", take(0), "check again")
	a.refuses("fix", take(1), "check again")
	call[fixResult](a, "fix", take(2))
	want := strings.Replace(strings.Replace(manifest, "wrte", "write", 1), "edt", "edit", 1)
	if got := a.Files()[name]; got != want {
		t.Errorf("got %s", got)
	}
}

func TestABrokenConfigIsShownAndCanBeMended(t *testing.T) {
	a := connect(t, map[string]string{skillFile: cutSkill, ".od-lsp.yaml": "rules:\n  unknown-atm: off\n"}, ".")
	broken := call[checkResult](a, "check", nil)
	if broken.Counts.Errors != 1 || !strings.Contains(broken.Notices[0], "nothing was checked") {
		t.Fatalf("got %+v", broken)
	}
	a.refuses("fix", arguments{"write": true}, ".od-lsp.yaml has a mistake")
	mended := call[fixResult](a, "fix", arguments{"suggestion": broken.Findings[0].Fixes[0].ID, "write": true})
	if mended.Counts.Errors != 0 || mended.Counts.Assets != 1 {
		t.Errorf("got %+v", mended)
	}
}

func TestNothingOutsideItsFolderIsShownOrWritten(t *testing.T) {
	const secret = "---\nname: hidden\ndescription: Private #words.\n---\n"
	a := connect(t, map[string]string{
		"outside/hidden/SKILL.md":           secret,
		"outside/other/SKILL.md":            secret,
		"outside/theme.css":                 ":root { --bg: #123456; }",
		"~/.claude/skills/hidden/SKILL.md":  secret,
		"work/" + skillFile:                 soundSkill,
		"work/out":                          "-> ../outside",
		"work/plugins":                      "-> ../outside",
		"work/.claude/skills/linked":        "-> ../../../outside/other",
		"work/.claude/skills/file/SKILL.md": "-> ../../../../outside/hidden/SKILL.md",
		"work/.claude/skills/gone/SKILL.md": "-> ../../../../outside/absent.md",
	}, "work")
	before := a.Files()
	for _, name := range []string{"..", "../outside", a.Key("outside"), "out/hidden", ".claude/skills/file/SKILL.md"} {
		for _, tool := range []string{"check", "fix", "inspect", "list"} {
			a.refuses(tool, arguments{"path": name}, "leads outside")
		}
	}
	a.refuses("inspect", arguments{"path": ".claude/skills/file"}, "leads outside")
	a.refuses("check", arguments{"path": "out/new/SKILL.md", "text": soundSkill}, "leads outside")
	a.refuses("new", arguments{"kind": "design-system", "name": "x", "from": "out/theme.css"}, "leads outside")
	a.refuses("new", arguments{"kind": "plugin", "name": "x"}, "outside the folder")

	for _, each := range []struct {
		tool string
		with arguments
	}{{"check", nil}, {"list", nil}, {"list", arguments{"host": "claude-code"}}, {"fix", nil}} {
		text, isError := a.raw(each.tool, each.with)
		if isError || strings.Contains(text, "Private") || strings.Contains(text, `"hidden"`) {
			t.Errorf("%s shows %s", each.tool, text)
		}
	}
	if got := call[checkResult](a, "check", nil); len(got.Notices) != 2 {
		t.Errorf("the two skills that were left out are not named: %+v", got)
	}
	call[fixResult](a, "fix", arguments{"write": true})
	if !maps.Equal(a.Files(), before) {
		t.Errorf("the files are now %q", a.Files())
	}
}

func TestABadArgumentSaysHowToMendIt(t *testing.T) {
	a := connect(t, map[string]string{skillFile: soundSkill, "notes.txt": ""}, ".")
	a.refuses("check", arguments{"path": "nowhere"}, "cannot read nowhere")
	a.refuses("check", arguments{"text": "x"}, "text needs a path")
	a.refuses("check", arguments{"select": []string{"unknown-atm"}}, "did you mean unknown-atom")
	a.refuses("check", arguments{"minSeverity": "fatal"}, "warning")
	a.refuses("check", arguments{"host": "claude"}, "claude-code")
	a.refuses("check", arguments{"paths": []string{"."}}, `has no argument "paths". Its arguments are path, host`)
	a.refuses("check", arguments{"limit": "ten"}, `"limit" of check must be a whole number`)
	a.refuses("check", arguments{"offset": 5}, "start again from 0")
	a.refuses("check", arguments{"offset": -1}, "cannot be negative")
	a.refuses("inspect", nil, "path")
	a.refuses("inspect", arguments{"path": "notes.txt"}, "the list tool")
	a.refuses("explain", arguments{"term": "file-wrte"}, "did you mean file-write")
	a.refuses("new", arguments{"kind": "skill", "name": "Tide Table"}, "try tide-table")
	a.refuses("new", arguments{"kind": "skill", "name": "tide", "host": "claude-code"}, "already exists")
	a.refuses("new", arguments{"kind": "plugin", "name": "p", "host": "codex"}, `"host" does not apply to a plugin`)
	a.refuses("new", arguments{"kind": "skil", "name": "p"}, `"kind" of new must be skill, `)
	a.refuses("new", arguments{"kind": "skill"}, `new needs the argument "name"`)
}

func TestNewAssetsAreSoundAndCanBeInspected(t *testing.T) {
	a := connect(t, nil, ".")
	for _, kind := range []string{"skill", "plugin", "design-system"} {
		created := call[newResult](a, "new", arguments{"kind": kind, "name": "tide"})
		got := call[inspectResult](a, "inspect", arguments{"path": created.Files[0], "full": true})
		if string(got.Kind) != kind || got.State != "loads" || !strings.Contains(got.JSON, `"name":"tide"`) {
			t.Errorf("got %+v", got)
		}
	}
	// The note says that the skill's description is still to be written.
	if got := call[checkResult](a, "check", nil).Counts; got != (counts{Assets: 3, Notes: 1}) {
		t.Errorf("got %+v", got)
	}
}
