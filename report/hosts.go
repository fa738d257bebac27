package report

import (
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/layout"
	"od-lsp/engine"
)

// judgedFor ends a check's summary.
func (p *Printer) judgedFor(hosts engine.JudgedFor) {
	certain, possible := hosts.Certain(), hosts.Possible()
	var sentences []string
	if len(certain) > 0 {
		sentences = append(sentences, "Judged for "+certain.String()+".")
	}
	if len(possible) > 0 {
		lead := "Judged for "
		if len(certain) > 0 {
			lead = "Some skills were also judged for "
		}
		sentences = append(sentences, lead+possible.String()+", which may read them; od-lsp init lets you name yours.")
	}
	if len(sentences) > 0 {
		p.Printf("%s\n", strings.Join(layout.Wrap(strings.Join(sentences, " "), pageWidth), "\n"))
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
		p.Printf("\nWrote %s. Nothing shows which hosts all of these skills are for, so name yours there.\n", path)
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
