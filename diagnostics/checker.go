package diagnostics

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// MaxPerFile is the most findings shown for one file.
const MaxPerFile = 200

// Checker runs rules. It keeps an asset's findings in the asset, so they go when that does.
type Checker struct{ rules []*Rule }

type result struct {
	checker *Checker
	asset   *index.Asset
	catalog *index.Catalog
	// asked lists what the rules asked the catalog.
	asked func() []index.Query
	// own is what depends on the asset alone, and all is the final list.
	own, all []*Finding
	// unread says that the asset could not be read in full, so it would look incomplete to every other rule.
	unread bool
}

// NewChecker makes a checker for some rules. Those of this package always run.
func NewChecker(rules []*Rule) *Checker { return &Checker{rules: rules} }

// Check lists an asset's findings, in order of file and position. The caller must not change them.
func (c *Checker) Check(asset *index.Asset, catalog *index.Catalog) []*Finding {
	return c.remembered(asset, catalog).all
}

// Queries lists the questions on whose answers an asset's findings rest. While those hold, so do the findings.
func (c *Checker) Queries(asset *index.Asset, catalog *index.Catalog) []index.Query {
	return c.remembered(asset, catalog).asked()
}

// memo has a lock so that an editor's request and the publisher, which meet at every keystroke, share one check.
type memo struct {
	sync.Mutex
	last result
}

func (c *Checker) remembered(asset *index.Asset, catalog *index.Catalog) result {
	asset.Memo.CompareAndSwap(nil, &memo{})
	kept := asset.Memo.Load().(*memo)
	kept.Lock()
	defer kept.Unlock()
	known := kept.last
	if known.checker != c {
		known = result{}
	}
	if known.asset == asset && known.catalog == catalog {
		return known
	}
	recording, asked := catalog.Recording()
	r := c.evaluate(asset, recording, known)
	r.checker, r.catalog, r.asked = c, catalog, asked
	kept.last = r
	return r
}

// CheckFile lists the findings in one file.
func (c *Checker) CheckFile(snapshot *index.Snapshot, file string) []*Finding {
	var findings []*Finding
	for _, asset := range snapshot.Readers(file) {
		for _, finding := range c.Check(asset, snapshot.Catalog) {
			if finding.File.Path == file {
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

// evaluate checks an asset. It reuses an earlier result's own findings if that was of the same asset.
func (c *Checker) evaluate(asset *index.Asset, catalog *index.Catalog, r result) result {
	if r.asset != asset {
		r = c.checkAlone(asset)
	}
	findings := slices.Clone(r.own)
	// Until a scan has seen the asset's surroundings, any name would look missing.
	complete := !r.unread && !asset.Provisional
	if complete {
		findings = append(findings, c.checkNames(asset, catalog)...)
	}
	findings = c.applyMutes(asset, findings, complete)
	findings = configure(asset, findings)
	findings = raiseCauses(findings)
	findings = foldRepeats(findings)
	findings = withoutEditsToOtherEncodings(findings)
	r.all = limit(findings)
	return r
}

func (c *Checker) checkAlone(asset *index.Asset) result {
	r := result{asset: asset}
	for _, rule := range []*Rule{limitExceeded, unreadableFile} {
		r.own = append(r.own, run(asset, rule, rule.Check)...)
	}
	r.unread = len(r.own) > 0
	if r.unread {
		return r
	}
	for _, rule := range c.rules {
		if rule.Check != nil && rule.runsOn(asset) {
			r.own = append(r.own, run(asset, rule, rule.Check)...)
		}
	}
	return r
}

func (c *Checker) checkNames(asset *index.Asset, catalog *index.Catalog) []*Finding {
	var findings []*Finding
	for _, rule := range c.rules {
		if rule.CheckNames != nil {
			findings = append(findings, run(asset, rule, func(p *Pass) { rule.CheckNames(p, catalog) })...)
		}
	}
	return findings
}

// withoutEditsToOtherEncodings takes the fixes from findings in a file that is not UTF-8. A fix that copies or
// rewrites such text would put replacement characters in its place.
func withoutEditsToOtherEncodings(findings []*Finding) []*Finding {
	for i, finding := range findings {
		if len(finding.Fixes) > 0 && !finding.File.IsUTF8() {
			bare := *finding
			bare.Fixes = nil
			findings[i] = &bare
		}
	}
	return findings
}

// summaries lists the checker's rules as a config knows them.
func (c *Checker) summaries() []vocab.Value {
	var summaries []vocab.Value
	for _, rule := range c.rules {
		summaries = append(summaries, vocab.Value{Name: rule.Name, Doc: rule.Summary})
	}
	return summaries
}

// run contains a panic, so that it costs one rule on one asset.
func run(asset *index.Asset, rule *Rule, check func(*Pass)) (findings []*Finding) {
	pass := &Pass{Asset: asset, rule: rule}
	defer func() {
		failure := recover()
		if _, hadEnough := failure.(enough); failure != nil && !hadEnough {
			pass = &Pass{Asset: asset, rule: internalError}
			pass.Report(anyFile(asset).FirstLine(),
				"od-lsp's rule %s failed on this asset and was skipped: %v", rule.Name, failure)
		}
		findings = pass.findings
	}()
	check(pass)
	return nil
}

func anyFile(asset *index.Asset) *text.File {
	if len(asset.Documents) > 0 {
		return asset.Documents[0].File
	}
	if len(asset.Files) > 0 {
		return asset.Files[slices.Min(slices.Collect(maps.Keys(asset.Files)))]
	}
	return &text.File{Path: path.Join(asset.Folder, vocab.SkillFile)}
}

func configure(asset *index.Asset, findings []*Finding) []*Finding {
	if asset.Config == nil || asset.OwnConfig != nil {
		return findings
	}
	var kept []*Finding
	for _, finding := range findings {
		configured := *finding
		configured.Severity = cmp.Or(asset.Config.Severity(finding.Rule.Name, finding.File.Path), finding.Severity)
		if configured.Severity != vocab.Off && !asset.Config.Excludes(finding.File.Path, false) {
			kept = append(kept, &configured)
		}
	}
	return kept
}

// limit sorts findings, and keeps the gravest where a file has too many.
func limit(findings []*Finding) []*Finding {
	slices.SortStableFunc(findings, Compare)
	if len(findings) <= MaxPerFile {
		return findings
	}
	byFile := map[string][]*Finding{}
	for _, finding := range findings {
		byFile[finding.File.Path] = append(byFile[finding.File.Path], finding)
	}
	var kept []*Finding
	for _, inFile := range byFile {
		kept = append(kept, gravest(inFile)...)
	}
	slices.SortStableFunc(kept, Compare)
	return kept
}

// gravest cuts one file's findings to MaxPerFile, of which the last says so.
func gravest(findings []*Finding) []*Finding {
	if len(findings) <= MaxPerFile {
		return findings
	}
	slices.SortStableFunc(findings, func(a, b *Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	notice := &Finding{
		Rule:     limitExceeded,
		Severity: vocab.Warning,
		Place:    findings[0].File.FirstLine(),
		Message:  fmt.Sprintf("this file has more than %d findings; only the most severe are shown", MaxPerFile),
	}
	return append(findings[:MaxPerFile-1], notice)
}

// Compare orders findings by file and position.
func Compare(a, b *Finding) int {
	return cmp.Or(
		strings.Compare(a.File.Path, b.File.Path),
		cmp.Compare(a.Span.Start, b.Span.Start),
		strings.Compare(a.Rule.Name, b.Rule.Name),
	)
}
