package designs

import (
	"fmt"
	"strings"

	"od-lsp/core/artifact"
	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const (
	accentCall  = "var(" + vocab.AccentToken + ")"
	accentValue = vocab.AccentToken + ": #06c;"
	accentedA   = "a { color: " + accentCall + "; }"
)

var accentOveruse = &diagnostics.Rule{
	Name:     "accent-overuse",
	Severity: vocab.Info,
	Also:     []vocab.Severity{vocab.Warning},
	Summary:  "`components.html` or an example page uses `var(--accent)` too often.",
	Why: "Open Design's colour guide advises two visible uses on a screen, and agents imitate `components.html`. " +
		"None of Open Design's checks enforces that, so more than two uses outside `:root` are reported as info. The " +
		"finding is a warning above the `accent-limit` that the config sets, or above the six uses outside `<style>` " +
		"that `od lint` allows.",
	Bad:  withFixture(accentValue, strings.Join([]string{accentedA, "nav " + accentedA, "main " + accentedA}, "\n")),
	Good: withFixture(accentValue, accentedA),
	Check: func(p *diagnostics.Pass) {
		if p.Design != nil && p.Design.Fixture != nil {
			checkFixtureAccents(p)
			return
		}
		for _, page := range p.Pages() {
			fault := fmt.Sprintf("more than %d uses of %s outside <style>", vocab.ArtifactAccentLimit, accentCall)
			p.ReportLint(page, artifact.AccentOveruse, fault, "keep it for the main action")
		}
	},
}

func checkFixtureAccents(p *diagnostics.Pass) {
	fixture := p.Design.Fixture
	uses, inline := fixture.AccentUses(), fixture.ArtifactAccentUses()
	limit, isOwnLimit := p.Config.OwnAccentLimit()
	outsideRoot := english.Count(len(uses), "time") + " outside :root"
	switch {
	case len(inline) > vocab.ArtifactAccentLimit:
		message := fmt.Sprintf(`%d times outside <style>, and Open Design's artifact linter ("od lint") allows `+
			"%d uses on a page", len(inline), vocab.ArtifactAccentLimit)
		reportAccents(p, inline, message).As(vocab.Warning)
	case isOwnLimit && len(uses) > limit:
		reportAccents(p, uses, fmt.Sprintf(`%s, and "accent-limit" in the config allows only %d`,
			outsideRoot, limit)).As(vocab.Warning)
	case !isOwnLimit && len(uses) > vocab.AccentLimit:
		message := fmt.Sprintf("%s, and Open Design's colour guide advises at most %d uses on a screen",
			outsideRoot, vocab.AccentLimit)
		reportAccents(p, uses, message)
	}
}

// reportAccents is about the whole file: a finding on one of the uses would move, and lose its mute, with each edit.
// An editor marks each use.
func reportAccents(p *diagnostics.Pass, uses []text.Span, howOften string) *diagnostics.Finding {
	file := p.Design.Fixture.File
	finding := p.Report(file.FirstLine(), "%s is used %s. Keep the accent colour for the main action",
		accentCall, howOften).MarkEach()
	finding.Subjects = []string{accentCall}
	for _, use := range uses[:min(len(uses), diagnostics.MaxPerFile)] {
		finding.See(file.Place(use), "a use").MutedAt(file.Place(use))
	}
	return finding
}
