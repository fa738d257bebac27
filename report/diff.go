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
		switch {
		case change.IsLink:
			p.linkPatch(change)
		case change.IsCopy:
			from, to := english.Printable(change.From), english.Printable(change.To)
			p.Printf("diff --git a/%s b/%s\ncopy from %s\ncopy to %s\n", from, to, from, to)
		case change.From == "":
			p.patch(udiff.Unified("/dev/null", "b/"+change.To, "", change.After))
		case change.To == "":
			p.patch(udiff.Unified("a/"+change.From, "/dev/null", change.Before, ""))
		case change.From == change.To:
			p.patch(udiff.Unified("a/"+change.From, "b/"+change.To, change.Before, change.After))
		default:
			from, to := english.Printable(change.From), english.Printable(change.To)
			p.Printf("diff --git a/%s b/%s\nrename from %s\nrename to %s\n", from, to, from, to)
		}
	}
}

// linkPatch shows a symbolic link as Git does: as a file of mode 120000 that holds its target.
func (p *Printer) linkPatch(change engine.FileChange) {
	from, to := english.Printable(change.From), english.Printable(change.To)
	if from == to {
		p.Printf("diff --git a/%s b/%s\nindex 0000000..0000000 120000\n", from, to)
		p.patch(udiff.Unified("a/"+from, "b/"+to, change.Before, change.After))
		return
	}
	if from != "" {
		p.Printf("diff --git a/%s b/%s\ndeleted file mode 120000\n", from, from)
		p.patch(udiff.Unified("a/"+from, "/dev/null", change.Before, ""))
	}
	p.Printf("diff --git a/%s b/%s\nnew file mode 120000\n", to, to)
	p.patch(udiff.Unified("/dev/null", "b/"+to, "", change.After))
}

func (p *Printer) patch(patch string) {
	for line := range strings.Lines(patch) {
		content := strings.TrimRight(line, "\r\n")
		shown := strings.Map(withoutControls, content)
		switch line[0] {
		case '+':
			shown = p.Paint(green, shown)
		case '-':
			shown = p.Paint(red, shown)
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
