package report

import (
	"fmt"

	"od-lsp/core/english"
	"od-lsp/engine"
)

// DescribeOffer says where prose gives an old value, and what the new one is.
func DescribeOffer(offer engine.ProseOffer) string {
	return english.Printable(fmt.Sprintf("%s:%d: %s is now %s (%s)",
		offer.Path, offer.Line, offer.Old, offer.New, offer.Token))
}

// Synced prints what a sync wrote, and what it left for the author.
func (p *Printer) Synced(synced engine.Synced) {
	for _, file := range synced.Updated {
		p.printf("Updated %s\n", english.Printable(file))
	}
	for _, file := range synced.Created {
		p.printf("Created %s\n", english.Printable(file))
	}
	if len(synced.Updated)+len(synced.Created)+len(synced.Offers)+len(synced.Failed) == 0 {
		p.WriteString("Everything is in step with tokens.css.\n")
	}
	if len(synced.Offers) > 0 {
		p.WriteString("The prose still gives old values. Change them by hand; next time, --prose does it for you.\n")
	}
	for _, offer := range synced.Offers {
		p.printf("  %s\n", DescribeOffer(offer))
	}
}
