package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"od-lsp/core/index"
	"od-lsp/core/vocab"
)

// CheckOptions says which findings are wanted.
type CheckOptions struct {
	// Baseline, if set, hides the findings that it holds.
	Baseline *Baseline
}

// Checked is the outcome of a check.
type Checked struct {
	// Findings are in order of file and position.
	Findings []Finding
	// Assets is how many were checked, and Hidden how many findings the baseline held.
	Assets, Hidden int
	// Hosts are those for which the assets were judged.
	Hosts JudgedFor
}

// Check runs the rules. With a broken config it gives only that config's findings, and a BrokenConfigError.
func (p *Project) Check(options CheckOptions) (Checked, error) {
	if broken := p.brokenConfigs(); len(broken) > 0 {
		failure := &BrokenConfigError{p.relative(broken[0].Key)}
		return Checked{Findings: p.findings(broken)}, fmt.Errorf("%w, so nothing was checked", failure)
	}
	assets := p.reported()
	checked := Checked{Findings: p.findings(assets)}
	for _, asset := range assets {
		if isCounted(asset) {
			checked.Assets++
			checked.Hosts.add(asset)
		}
	}
	if options.Baseline != nil {
		total := len(checked.Findings)
		checked.Findings = options.Baseline.without(checked.Findings)
		checked.Hidden = total - len(checked.Findings)
	}
	return checked, nil
}

// isCounted leaves out what a user would not call an asset: a config, a craft file, a note.
func isCounted(a *index.Asset) bool {
	hasModel := a.Skill != nil || a.Plugin != nil || a.Design != nil || a.Marketplace != nil
	return hasModel || len(a.Unread) > 0 || len(a.BrokenLinks) > 0
}

func (p *Project) findings(assets []*index.Asset) []Finding {
	catalog := p.workspace.Snapshot().Catalog
	byAsset := iter.Map(assets, func(asset **index.Asset) []Finding { return p.checkAsset(*asset, catalog) })
	findings := slices.Concat(byAsset...)
	slices.SortStableFunc(findings, compareFindings)
	return findings
}

// checkAsset is the last use of an asset's parse: nothing that it returns refers to one.
func (p *Project) checkAsset(asset *index.Asset, catalog *index.Catalog) []Finding {
	var findings []Finding
	for _, finding := range p.checker.Prove(asset, catalog, p.checker.Check(asset, catalog)) {
		findings = append(findings, Render(finding, p.options.Dir))
	}
	return findings
}

// Count is the number of findings of one severity.
func (c Checked) Count(severity vocab.Severity) int {
	count := 0
	for _, finding := range c.Findings {
		if finding.Severity == severity {
			count++
		}
	}
	return count
}

// Fixable is the number of findings that have a safe fix.
func (c Checked) Fixable() int {
	count := 0
	for _, finding := range c.Findings {
		if finding.HasSafeFix() {
			count++
		}
	}
	return count
}

// Fails reports whether there is an error or, for a strict check, a warning.
func (c Checked) Fails(strict bool) bool {
	return c.Count(vocab.Error) > 0 || strict && c.Count(vocab.Warning) > 0
}

// RuleCount is how often one rule gave one severity.
type RuleCount struct {
	Code     string `json:"code"`
	Severity string `json:"severity"`
	Count    int    `json:"count"`
}

// ByRule counts the findings, the commonest rule first.
func (c Checked) ByRule() []RuleCount {
	counts := map[RuleCount]int{}
	for _, finding := range c.Findings {
		counts[RuleCount{Code: finding.Rule, Severity: finding.Severity.String()}]++
	}
	rows := []RuleCount{}
	for row, count := range counts {
		row.Count = count
		rows = append(rows, row)
	}
	slices.SortFunc(rows, func(a, b RuleCount) int {
		byName := cmp.Or(strings.Compare(a.Code, b.Code), strings.Compare(a.Severity, b.Severity))
		return cmp.Or(cmp.Compare(b.Count, a.Count), byName)
	})
	return rows
}
