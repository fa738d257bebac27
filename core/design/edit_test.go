package design_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"od-lsp/core/design"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/tools/fixture"
)

// files is a package's text by relative path.
type files map[string]string

func saltmarsh(t *testing.T) files { return fixture.ReadFiles(t, fixture.Testdata("saltmarsh")) }

func (f files) load() *design.Package {
	parsed := map[string]*text.File{}
	for name, content := range f {
		parsed[name] = &text.File{Path: "/" + name, Text: content}
	}
	return design.Load("saltmarsh", parsed, nil)
}

func (f files) after(edits []text.Edit) files {
	edited := maps.Clone(f)
	for _, group := range text.EditsByFile(edits) {
		edited[group[0].File.Path[1:]] = text.Apply(group[0].File.Text, group)
	}
	return edited
}

func (f files) replacing(name, old, replacement string) files {
	edited := maps.Clone(f)
	edited[name] = strings.Replace(f[name], old, replacement, 1)
	return edited
}

func TestSyncRootChangesOnlyWhatDiffers(t *testing.T) {
	before := files{
		"tokens.css": ":root {\n  --a: 1px;\n  --logo: url('data:a;b');\n  --c: 3px;\n  --gap-1: 4px;\n" +
			"  --gap-2: 8px;\n  --b: 2px;\n}\n",
		"components.html": `<style>
  :root {
    --a: /* was 0 */ 9px; /* first */
    --b: 2px; /* moves */
    --old: 0; /* stays behind */
    --c: 3px;
    /* Gaps */
    --gap-2: 8px;
    --own: 5px;
    color-scheme: light
  }
  p { top: var(--own); }
</style>`,
	}
	want := `<style>
  :root {
    --a: /* was 0 */ 1px; /* first */
    --logo: url('data:a;b');
    /* stays behind */
    --c: 3px;
    /* Gaps */
    --gap-1: 4px;
    --gap-2: 8px;
    --b: 2px; /* moves */
  }
  html { --own: 5px; }
  html { color-scheme: light; }
  p { top: var(--own); }
</style>`
	if got := before.after(before.load().SyncRoot())["components.html"]; got != want {
		t.Errorf("got\n%s", got)
	}
}

// randomBlock writes some of twelve variables in a random order and layout, with numbered comments.
func randomBlock(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	notes := 0
	note := func() string {
		if random.IntN(4) > 0 {
			return ""
		}
		notes++
		return fmt.Sprintf(pick("/* note %d */", "/* note %d;\n } */"), notes)
	}
	block := ":root {" + note()
	for _, n := range random.Perm(12)[:1+random.IntN(11)] {
		value := pick("1px", "#fff", "0 0 "+note()+" 1px red", `"a;b"`)
		block += fmt.Sprintf("%s--v-%d: %s%s;%s", pick("\n  ", "\r\n\t", " "), n, value, note(), note())
	}
	return strings.TrimSuffix(block, pick(";", "")) + pick("\n}", "}")
}

func TestSyncRootSettlesAndKeepsEveryComment(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	comments := func(source string) []string {
		return slices.Sorted(slices.Values(regexp.MustCompile(`note \d+`).FindAllString(source, -1)))
	}
	for range 2000 {
		before := files{"tokens.css": randomBlock(random)}
		before["components.html"] = "<style>" + randomBlock(random) + "</style>"
		after := before.after(before.load().SyncRoot())
		synced := after.load()
		settled := len(synced.Drifts()) == 0 && len(synced.SyncRoot()) == 0 && len(synced.Fixture.Problems) == 0
		if !settled || !slices.Equal(comments(before["components.html"]), comments(after["components.html"])) {
			t.Fatalf("%s\nand\n%s\ngave\n%s", before["tokens.css"], before["components.html"], after["components.html"])
		}
	}
}

func TestADeletedTokenComesBackAsItWas(t *testing.T) {
	sound := saltmarsh(t)
	for _, heads := range []string{"--accent:", "--success:", "--radius-sm:", "--focus-ring:"} {
		sound = sound.replacing("tokens.css", "  "+heads, "\n  /* A group */\n  "+heads)
	}
	for _, stale := range sound.load().StaleFiles() {
		sound = sound.after(stale.Refresh())
	}
	for _, holder := range []string{"components.html", design.ReportFile} {
		for _, token := range vocab.Tokens {
			line := regexp.MustCompile(` *` + token.Name + `: .*\n`)
			broken := sound.replacing("tokens.css", line.FindString(sound["tokens.css"]), "")
			if holder != "components.html" {
				broken["components.html"] = line.ReplaceAllString(sound["components.html"], "")
			}
			p := broken.load()
			recovered := p.Recover(p.Tokens.Missing())
			if len(recovered) != 1 || !recovered[0].Certain || !strings.HasSuffix(holder, recovered[0].From) {
				t.Fatalf("%s: %+v", token.Name, recovered)
			}
			if restored := broken.after(p.InsertTokens(recovered)); !maps.Equal(restored, sound) {
				t.Errorf("%s from %s gave\n%s", token.Name, holder, restored["tokens.css"])
			}
		}
	}
}

func TestRecoveryIsCertainOnlyWhenNothingSpeaksAgainstIt(t *testing.T) {
	const line = "--radius-md: 12px;"
	deleted := saltmarsh(t).replacing("tokens.css", line, "")
	alone := files{"tokens.css": deleted["tokens.css"]}
	for name, c := range map[string]struct {
		files   files
		value   string
		certain bool
	}{
		"nothing holds it": {alone, "12px", true},
		"copies disagree":  {deleted.replacing("components.html", line, "--radius-md: 14px;"), "14px", false},
		"in a comment":     {alone.replacing("tokens.css", "}", "/* --radius-md: 3px; */ }"), "3px", false},
		"one hyphen":       {alone.replacing("tokens.css", "}", "-radius-md: 3px; }"), "12px", false},
		"another selector": {alone.replacing("tokens.css", "}", "} body { --radius-md: 3px; }"), "12px", false},
		"in prose": {
			files{"tokens.css": deleted["tokens.css"], "DESIGN.md": "- `--radius-md`: 6px\n"}, "6px", false,
		},
	} {
		p := c.files.load()
		if got := p.Recover(p.Tokens.Missing())[0]; got.Value != c.value || got.Certain != c.certain {
			t.Errorf("%s: got %s, certain %v", name, got.Value, got.Certain)
		}
	}
}

func TestOnlyGeneratedFilesAreReplaced(t *testing.T) {
	sound := saltmarsh(t)
	const tailwind, inventory, tokenJSON = "tailwind-v4.css", "components.manifest.json", "design-tokens.json"
	whole := func(name, content string) files { return sound.replacing(name, sound[name], content) }
	for name, c := range map[string]struct {
		files files
		want  design.Origin
	}{
		"a theme that lacks a line": {sound.replacing(tailwind, "  --color-bg: var(--bg);\n", ""), design.Generated},
		"an empty theme":            {whole(tailwind, ""), design.Generated},
		"a theme with a new colour": {sound.replacing(tailwind, "}", "  --color-x: var(--bg);\n}"), design.Amended},
		"a theme of one's own":      {whole(tailwind, "@utility card { top: 0; }\n"), design.Foreign},
		"an old summary":            {sound.replacing(inventory, `"saltmarsh"`, `"old"`), design.Generated},
		"a summary with a note":     {sound.replacing(inventory, `"label"`, `"note": "x", "label"`), design.Amended},
		"a summary with a comment":  {sound.replacing(inventory, `"label"`, `/* x */ "label"`), design.Amended},
		"a list of one's own":       {whole(inventory, `{"components": []}`), design.Foreign},
		"a page":                    {sound.replacing("manifest.json", inventory, "components.html"), design.Foreign},
		"the manifest":              {sound.replacing("manifest.json", inventory, "manifest.json"), design.Foreign},
		"old token JSON":            {sound.replacing(tokenJSON, "#f6f3ea", "#000"), design.Generated},
		"tokens of one's own":       {whole(tokenJSON, `{"teal": {"$value": "#066"}}`), design.Foreign},
	} {
		stale := c.files.load().StaleFiles()
		if len(stale) != 1 || stale[0].Origin != c.want || (stale[0].Refresh != nil) != (c.want == design.Generated) {
			t.Errorf("%s: got %+v", name, stale)
		}
	}
}

func TestRefreshingTheReportSparesHandWrittenTokenJSON(t *testing.T) {
	before := saltmarsh(t).replacing("tokens.css", "#f6f3ea", "#fff")
	before["design-tokens.json"] = `{"teal": {"$value": "#066"}}`
	after := before.after(before.load().StaleFiles()[0].Refresh())
	spared := after["design-tokens.json"] == before["design-tokens.json"]
	if !spared || strings.Contains(after[design.ReportFile], "#f6f3ea") {
		t.Errorf("got %s", after["design-tokens.json"])
	}
}
