package design_test

import (
	"strings"
	"testing"

	"od-lsp/core/design"
)

func TestSyncBringsEveryFileAlong(t *testing.T) {
	before := saltmarsh(t).
		replacing("tokens.css", "#0f6466", "#b4432a").
		replacing("tokens.css", ":root", "/* A line that moves every citation. */\n:root").
		replacing("components.html", "</style>", ".badge { color: var(--warn); }</style>")
	after := before.after(before.load().Sync().WithProse())
	for name, content := range after {
		if strings.Contains(content, "#0f6466") || strings.Contains(content, `"tokens.css:2"`) {
			t.Errorf("%s is out of step", name)
		}
	}
	p := after.load()
	if again := p.Sync(); len(p.Drifts())+len(p.StaleFiles())+len(again.WithProse())+len(again.Left) > 0 {
		t.Errorf("drifts %v, stale %v, a second sync %v", p.Drifts(), p.StaleFiles(), again)
	}
}

func TestSyncListsATokenThatTheReportLacks(t *testing.T) {
	before := saltmarsh(t).replacing(design.ReportFile, `"name": "--meta"`, `"name": "--other"`)
	if stale := before.after(before.load().Sync().Edits).load().StaleFiles(); len(stale) > 0 {
		t.Errorf("got %+v", stale)
	}
}

func TestSyncFollowsThemes(t *testing.T) {
	before := files{
		"tokens.css":      `:root { --bg: #fff; } [data-theme="dark"] { --bg: #000; }`,
		"components.html": `<style>:root { --bg: #fff; } [data-theme='dark'] { --bg: #111; } p { --bg: red; }</style>`,
	}
	want := strings.Replace(before["components.html"], "#111", "#000", 1)
	if got := before.after(before.load().Sync().Edits)["components.html"]; got != want {
		t.Errorf("got %s", got)
	}
}

func TestSyncKeepsAValueThatHoldsMarkup(t *testing.T) {
	const icon = `--icon: url("data:image/svg+xml,<svg></svg>");`
	before := files{
		"tokens.css":      ":root { --bg: #eee; " + icon + " --fg: #000; }",
		"components.html": "<style>:root { --bg: #fff; " + icon + " --fg: #000; }</style>",
	}
	want := strings.Replace(before["components.html"], "#fff", "#eee", 1)
	if got := before.after(before.load().Sync().Edits)["components.html"]; got != want {
		t.Errorf("got %s", got)
	}
}

func TestSyncNamesAValueThatItCannotCopy(t *testing.T) {
	left := files{
		"tokens.css":      `:root { --bg: #fff; --icon: url("data:image/svg+xml,<svg></svg>"); }`,
		"components.html": "<style>:root { --bg: #fff; --icon: none; }</style>",
	}.load().Sync().Left
	if len(left) != 1 || !strings.Contains(left[0].Reason, "--icon") {
		t.Errorf("got %+v", left)
	}
}

func TestSyncKeepsAVariableThatOnlyAScriptReads(t *testing.T) {
	before := files{
		"tokens.css": ":root { --bg: #fff; }",
		"components.html": "<style>:root { --bg: #fff; --delay: 2s; }</style>" +
			"<script>style.getPropertyValue('--delay')</script>",
	}
	got := before.after(before.load().Sync().Edits)["components.html"]
	if !strings.Contains(got, "html { --delay: 2s; }") {
		t.Errorf("got %s", got)
	}
}

func TestSyncKeepsWhatAPersonAddedToTheTokenJSON(t *testing.T) {
	const name = "design-tokens.json"
	for old, amended := range map[string]string{
		`"tokens": [`: `"tokens": [{"name": "--gutter", "value": "3px"},`,
		`"reason": "`: `"reason": "Ask before changing this. `,
	} {
		before := saltmarsh(t).replacing("tokens.css", "#0f6466", "#b4432a").replacing(name, old, amended)
		sync := before.load().Sync()
		if before.after(sync.Edits)[name] != before[name] {
			t.Errorf("%s was overwritten", amended)
		}
		if len(sync.Left) != 1 || sync.Left[0].Overwrite == nil {
			t.Errorf("%s: left %+v, and want one file that may be rebuilt on request", amended, sync.Left)
		}
	}
}

func TestSyncRefusesTokensThatAreNotSound(t *testing.T) {
	for tokens, want := range map[string]string{
		":root {\n  --bg: #fff\n  --fg: #000;\n}":                      "tokens.css:2: a semicolon is missing",
		":root {\n  --bg: #fff;\n  --fg: ;\n}":                         "tokens.css:3: --fg has no value",
		"@media print { :root { --bg: #fff; } } :root { --bg: #eee; }": "plain :root block",
	} {
		if err := (files{"tokens.css": tokens}).load().CanSync(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", tokens, err)
		}
	}
}

func TestSyncRefusesANewValueThatCannotServe(t *testing.T) {
	halfTyped := saltmarsh(t).replacing("tokens.css", "--accent: #0f6466", "--accent: #ea")
	if err := halfTyped.load().CanSync(); err == nil || !strings.HasSuffix(err.Error(), "--accent is not a colour") {
		t.Errorf("got %v", err)
	}
	// Once every file has the value, there is nothing left to lose.
	if err := halfTyped.after(halfTyped.load().Sync().Edits).load().CanSync(); err != nil {
		t.Error(err)
	}
}

func TestSyncRefusesToLoseATokenBehindAComment(t *testing.T) {
	p := saltmarsh(t).replacing("tokens.css", "--accent:", "/* Teal. */ --accent:").load()
	if err := p.CanSync(); err == nil || !strings.Contains(err.Error(), "--accent follows a comment") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyATokensOwnOldValueIsOffered(t *testing.T) {
	const old = "--accent: rgb(15 100 102); --bg: #fefefe; --surface: #fefefe; --radius-sm: 8px; --space-2: 8px;"
	const current = "--accent: hsl(0 100% 50%); --bg: #eee; --surface: #fefefe; --radius-sm: 2px; --space-2: 8px;"
	for before, want := range map[string]string{
		"Teal (#0F6466) leads.":                          "Teal (#FF0000) leads.",
		"A wash of #0f646620.":                           "",
		"Cards are #fefefe.":                             "",
		"The page, `--bg`, uses #fefefe.":                "The page, `--bg`, uses #eeeeee.",
		"Gaps are 8px.":                                  "",
		"`--radius-sm` gives 8px, `--space-2` also 8px.": "`--radius-sm` gives 2px, `--space-2` also 8px.",
		"8px (`--radius-sm`), 8px (`--space-2`)":         "2px (`--radius-sm`), 8px (`--space-2`)",
		"`--radius-sm` on 18px or 0.8px rows, 8px apart": "",
	} {
		brand := files{
			"tokens.css":      ":root { " + current + " }",
			"components.html": "<style>:root { " + old + " }</style>",
			"USAGE.md":        before,
		}
		if want == "" {
			want = before
		}
		if got := brand.after(brand.load().Sync().WithProse())["USAGE.md"]; got != want {
			t.Errorf("%q became %q", before, got)
		}
	}
}
