package report

import (
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/engine"
)

// guessedHosts ends a check's summary, if some asset has no certain host.
func (p *Printer) guessedHosts(guessed engine.Guessed) {
	if guessed.Assets > 0 {
		p.Printf("No host is known for %s, so od-lsp checked for %s. Run \"od-lsp init\" to choose.\n",
			english.Count(guessed.Assets, "asset"), guessed.Hosts.Brief())
	}
}

// Initialised prints which hosts were detected and why, and what became of the config.
func (p *Printer) Initialised(result engine.Initialised) {
	rows := [][]string{{"HOST", "", "ASSETS", "WHY"}}
	for _, each := range result.Detected {
		certainty := "possible"
		if each.Certain {
			certainty = "certain"
		}
		assets := english.Count(each.Assets, "asset")
		rows = append(rows, []string{host.ByID(each.Host).Title(), certainty, assets, each.Why})
	}
	if len(result.Detected) == 0 {
		p.WriteString("No asset was found.\n")
	} else {
		p.Table("", rows)
	}
	path, named := english.Printable(result.Path), "hosts: ["+strings.Join(result.Hosts, ", ")+"]"
	switch {
	case result.Written && len(result.Hosts) > 0:
		p.Printf("\nWrote %s, with %s.\n", path, named)
	case result.Written:
		p.Printf("\nWrote %s. No one list of hosts fits all these skills, so list yours under \"hosts\" there.\n",
			path)
	case len(result.Hosts) > 0:
		p.Printf("\nLeft %s as it is. It has %s.\n", path, named)
	default:
		p.Printf("\nLeft %s as it is. To name your hosts, add a line such as hosts: [%s].\n", path, likeliest(result))
	}
}

func likeliest(result engine.Initialised) string {
	for _, each := range result.Detected {
		if each.Certain {
			return each.Host
		}
	}
	return host.All[len(host.All)-1].ID
}
