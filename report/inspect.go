package report

import "od-lsp/core/index"

// Inspect shows a person what the hosts make of an asset.
func (p *Printer) Inspect(inspection index.Inspection) { inspection.Print(&p.Page) }
