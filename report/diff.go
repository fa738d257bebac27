package report

import (
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"od-lsp/core/english"
	"od-lsp/engine"
)

// Diff prints changes as a patch.
func (p *Printer) Diff(changes []engine.FileChange) {
	for _, change := range changes {
		switch change.From {
		case "":
			p.patch(udiff.Unified("/dev/null", "b/"+change.To, "", change.After))
		case change.To:
			p.patch(udiff.Unified("a/"+change.From, "b/"+change.To, change.Before, change.After))
		default:
			from, to := english.Printable(change.From), english.Printable(change.To)
			p.printf("diff --git a/%s b/%s\nrename from %s\nrename to %s\n", from, to, from, to)
		}
	}
}

func (p *Printer) patch(patch string) {
	for line := range strings.Lines(patch) {
		content := strings.TrimRight(line, "\r\n")
		shown := strings.Map(withoutControls, content)
		switch line[0] {
		case '+':
			shown = p.paint(green, shown)
		case '-':
			shown = p.paint(red, shown)
		}
		p.WriteString(shown + line[len(content):])
	}
}

// withoutControls keeps tabs and a byte order mark, so that the patch still applies.
func withoutControls(r rune) rune {
	if r != '\t' && unicode.IsControl(r) {
		return unicode.ReplacementChar
	}
	return r
}
