package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/workspace"
)

// CheckOptions says which findings are wanted.
type CheckOptions struct {
	Filter Filter
	// Baseline, if set, hides the findings that it holds. It takes the place of those that the configs name.
	Baseline *Baseline
	// NoBaseline hides nothing, whatever the configs say.
	NoBaseline bool
	// Strict fails the check for a warning, whatever the configs say.
	Strict bool
	// WithChanges works out what each fix does, and WithLineHashes each finding's LineHash.
	WithChanges, WithLineHashes bool
	// FromRepository makes paths relative to the top of the repository, if there is one.
	FromRepository bool
	// Progress, if set, is called after each asset, by one goroutine at a time.
	Progress func(done, total int)
}

// Checked is the outcome of a check.
type Checked struct {
	// Findings are in order of file and position.
	Findings []Finding
	// Assets is how many were checked, and Hidden how many findings the baseline held.
	Assets, Hidden int
	// AuxiliaryFiles is how many files were checked that only serve assets, such as a config.
	AuxiliaryFiles int
	// Notices say which of the named files were not checked, and why.
	Notices []string
	Guessed Guessed
}

// Check runs the rules. With a broken config it gives only that config's findings, and a BrokenConfigError.
func (p *Project) Check(options CheckOptions) (Checked, error) {
	if broken := p.brokenConfigs(); len(broken) > 0 {
		failure := &BrokenConfigError{p.relative(broken[0].Key)}
		options.Filter = Filter{} // these findings are the reason for the error
		findings := p.check(broken, options).Findings
		return Checked{Findings: findings}, fmt.Errorf("%w, so nothing was checked", failure)
	}
	p.workspace.FreeCache()
	checked := p.check(p.reportedSummaries(), options)
	checked.Notices = p.uncheckedFiles()
	if checked.Count(vocab.Error) == 0 {
		checked.Notices = append(checked.Notices, p.lostAssets()...)
	}
	if err := p.hideAccepted(&checked, options); err != nil {
		return Checked{}, err
	}
	return checked, nil
}

func (p *Project) check(summaries []*index.Summary, options CheckOptions) Checked {
	catalog := p.workspace.Snapshot().Catalog
	repository := workspace.Repository(p.options.Dir)
	var checked Checked
	var counting sync.Mutex
	done := 0
	count := func(asset *index.Asset) {
		counting.Lock()
		defer counting.Unlock()
		if asset.IsCounted() {
			checked.Assets++
			checked.Guessed.add(asset)
		} else if len(asset.Roles) > 0 {
			checked.AuxiliaryFiles++
		}
		done++
		if options.Progress != nil {
			options.Progress(done, len(summaries))
		}
	}
	checked.Findings = fromEach(p, summaries, func(asset *index.Asset) []Finding {
		defer count(asset)
		dir := p.options.Dir
		if options.FromRepository {
			dir = topFor(asset, repository, dir)
		}
		return p.checkAsset(asset, catalog, dir, options)
	})
	slices.SortStableFunc(checked.Findings, compareFindings)
	return checked
}

// topFor prefers the repository that the user works in to the asset's own, which may be a submodule of it.
func topFor(asset *index.Asset, repository, dir string) string {
	if _, inside := pathkey.Within(repository, asset.Key); inside && repository != "" {
		return repository
	}
	return cmp.Or(asset.Repository, dir)
}

// checkAsset is the last use of an asset's parse: nothing that it returns refers to one.
func (p *Project) checkAsset(asset *index.Asset, catalog *index.Catalog, dir string, options CheckOptions) []Finding {
	wanted := options.Filter.apply(p.checker.Check(asset, catalog))
	proven := p.checker.Prove(asset, catalog, wanted)
	ids := newFixIDs(proven)
	hashes := map[*text.File][]string{}
	realFiles := map[*text.File]string{}
	var findings []Finding
	for _, finding := range proven {
		rendered := Render(finding, dir)
		rendered.baseline, rendered.isStrict = asset.Config.Baseline(), options.Strict || asset.Config.IsStrict()
		if _, isKnown := realFiles[finding.File]; !isKnown {
			realFiles[finding.File] = linkedFile(finding.File.Path, dir)
		}
		if realFile := realFiles[finding.File]; realFile != "" {
			inRealFile := Related{rendered.Location, "the real file, which this path reaches through a symbolic link"}
			inRealFile.Path = realFile
			rendered.Related = slices.Insert(rendered.Related, 0, inRealFile)
		}
		for i, fix := range finding.Fixes {
			rendered.Fixes[i].ID = ids.of(finding, fix)
			if options.WithChanges {
				rendered.Fixes[i].Change = renderChange(fix.Change(), dir)
			}
		}
		if options.WithLineHashes {
			if hashes[finding.File] == nil {
				hashes[finding.File] = lineHashes(finding.File.Text)
			}
			rendered.LineHash = hashes[finding.File][rendered.Range.Start.Line]
		}
		findings = append(findings, rendered)
	}
	return findings
}

// linkedFile is the file to which a path leads through a link, relative to a folder. It is empty if there is no such
// file, or if the only links are those that lead to the folder itself.
func linkedFile(key, dir string) string {
	target := workspace.RealPath(key)
	if target == key || !workspace.Exists(target) {
		return ""
	}
	if relative := pathkey.Relative(workspace.RealPath(dir), target); relative != pathkey.Relative(dir, key) {
		return relative
	}
	return ""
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

// Fails reports whether there is an error, or a warning where the check is strict.
func (c Checked) Fails() bool { return slices.ContainsFunc(c.Findings, fails) }

func fails(f Finding) bool {
	return f.Severity == vocab.Error || f.isStrict && f.Severity == vocab.Warning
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
