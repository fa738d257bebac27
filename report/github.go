package report

import (
	"fmt"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/vocab"
	"od-lsp/engine"
)

var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub prints workflow commands that annotate a pull request.
func (p *Printer) GitHub(checked engine.Checked) {
	for _, f := range checked.Findings {
		level := f.Severity.String()
		if f.Severity > vocab.Warning {
			level = "notice"
		}
		start, end := f.Characters.Start, f.Characters.End
		file := english.Printable(githubProperty.Replace(f.Path))
		p.Printf("::%s file=%s,line=%d,endLine=%d", level, file, start.Line+1, end.Line+1)
		if start.Line == end.Line { // GitHub takes columns only within one line
			p.Printf(",col=%d,endColumn=%d", start.Character+1, end.Character+1)
		}
		// GitHub shows only ten annotations of each kind. Its log has the rest, with nothing but their messages.
		message := fmt.Sprintf("%s: %s [%s]", place(f.Location), f.Message, f.Rule)
		p.Printf(",title=%s::%s\n", f.Rule, githubData.Replace(message))
	}
}
