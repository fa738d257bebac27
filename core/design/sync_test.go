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
	after := before.synced()
	for name, content := range after {
		if strings.Contains(content, "#0f6466") || strings.Contains(content, `"tokens.css:2"`) {
			t.Errorf("%s is out of step", name)
		}
	}
	p := after.load()
	if again := p.Sync(); len(p.Drifts())+len(p.StaleFiles())+len(again.Edits)+len(again.Left) > 0 {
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

func TestSyncAddsAndRemovesAThemesTokens(t *testing.T) {
	const tokens = ":root { --bg: #fff; --fg: #000; } .dark { --bg: #000; --muted: #999; }"
	page := func(theme string) string {
		return "<style>:root { --bg: #fff; --fg: #000; }\n.dark {\n" + theme + "\n}</style>"
	}
	for copied, want := range map[string]string{
		"--bg: #000;\n--fg: #eee; /* note */\n--own: 1px": "--bg: #000;\n/* note */\n--own: 1px;\n--muted: #999;",
		"--fg: #eee;": "  --bg: #000;\n  --muted: #999;",
	} {
		brand := files{"tokens.css": tokens, "components.html": page(copied)}
		if got := brand.synced()["components.html"]; got != page(want) {
			t.Errorf("got %s", got)
		}
	}
}

func TestSyncKeepsAPagesVariableUnlessNothingCanReadIt(t *testing.T) {
	for rest, isKept := range map[string]bool{
		"<style>@media (width < 600px) { :root { --pad-1: 8px; } } p { top: var(--pad-1); }</style>": true,
		"<style>.wide { --pad-1: 8px; }</style>":                                                     true,
		`<link rel="stylesheet" href="page.css">`:                                                    true,
		"<script>style.getPropertyValue(`--pad-${step}`)</script>":                                   true,
		"<style>p { top: var(--pad-12); }</style>":                                                   false,
	} {
		brand := files{
			"tokens.css":      ":root { --bg: #fff; }",
			"components.html": "<style>:root { --bg: #fff; --pad-1: 30px; }</style>" + rest,
		}
		if got := brand.synced()["components.html"]; strings.Contains(got, "html { --pad-1: 30px; }") != isKept {
			t.Errorf("got %s", got)
		}
	}
}
