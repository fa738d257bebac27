package engine

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// fixIDs names the fixes of one asset's findings. An id holds no position, so it outlives edits elsewhere in the
// file. It does hold the number of its finding's twins, so it never passes from one of them to another.
type fixIDs map[likeness][]*diagnostics.Finding

// likeness is the same for findings that differ only in their position.
type likeness struct {
	path, rule, message, marked string
	severity                    vocab.Severity
}

func likenessOf(f *diagnostics.Finding) likeness {
	return likeness{f.File.Path, f.Rule.Name, f.Message, f.Text(), f.Severity}
}

func newFixIDs(findings []*diagnostics.Finding) fixIDs {
	twins := fixIDs{}
	for _, finding := range findings {
		key := likenessOf(finding)
		twins[key] = append(twins[key], finding)
	}
	return twins
}

func (twins fixIDs) of(finding *diagnostics.Finding, fix diagnostics.Fix) string {
	key := likenessOf(finding)
	position := slices.Index(twins[key], finding)
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v %d/%d %q", key, position, len(twins[key]), fix.Title))
	return fmt.Sprintf("%x", sum[:5])
}

// planOne finds the fix or suggestion with an id that Check gave.
func (p *Project) planOne(id string) (plan, error) {
	catalog := p.workspace.Snapshot().Catalog
	for _, asset := range p.reported() {
		findings := p.checker.Check(asset, catalog)
		ids := newFixIDs(findings)
		for _, finding := range findings {
			for _, fix := range finding.Fixes {
				if ids.of(finding, fix) == id {
					return p.planOffer(asset, finding, fix.Title)
				}
			}
		}
	}
	return plan{}, fmt.Errorf("no finding here has the fix %q; check again for the current ids", id)
}

// planOffer takes a fix as an editor would offer it, which leaves out one that would do harm.
func (p *Project) planOffer(asset *index.Asset, finding *diagnostics.Finding, title string) (plan, error) {
	for _, offer := range p.checker.Offers(p.workspace.Snapshot(), finding) {
		if offer.Title == title {
			return plan{Change: offer.Change(), fixes: asset}, nil
		}
	}
	return plan{}, fmt.Errorf("%q cannot be applied to the file as it is; edit it by hand", title)
}
