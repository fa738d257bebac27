package diagnostics

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// MaxPerFile is the most findings shown for one file.
const MaxPerFile = 200

// Checker runs rules, and remembers the findings of each asset for as long as the asset is the same.
type Checker struct {
	rules []*Rule
	mu    sync.Mutex
	cache map[string]result
}

type result struct {
	asset   *index.Asset
	catalog *index.Catalog
	// own is what depends on the asset alone, and all is the final list.
	own, all []*Finding
	blocked  bool
}

// NewChecker makes a checker for some rules. Those of this package always run.
func NewChecker(rules []*Rule) *Checker { return &Checker{rules: rules, cache: map[string]result{}} }

// Check lists an asset's findings, in order of file and position. The caller must not change them.
func (c *Checker) Check(asset *index.Asset, catalog *index.Catalog) []*Finding {
	c.mu.Lock()
	known := c.cache[asset.Key]
	c.mu.Unlock()
	if known.asset == asset && known.catalog == catalog {
		return known.all
	}
	r := c.evaluate(asset, catalog, known)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cache[asset.Key] = r
	return r.all
}

// Forget drops what is remembered of an asset that has gone.
func (c *Checker) Forget(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.cache, key)
}

// CheckFile lists the findings in one file.
func (c *Checker) CheckFile(snapshot *index.Snapshot, file string) []*Finding {
	var findings []*Finding
	for _, asset := range snapshot.Around(file) {
		if relative, _ := pathkey.Within(asset.Folder, file); asset.Files[relative] == nil && asset.Unread[relative] == nil {
			continue
		}
		for _, finding := range c.Check(asset, snapshot.Catalog) {
			if finding.File.Path == file {
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

func (c *Checker) evaluate(asset *index.Asset, catalog *index.Catalog, r result) result {
	if r.asset != asset {
		r = result{asset: asset, own: slices.Concat(run(asset, limitExceeded, limitExceeded.Check), run(asset, unreadableFile, unreadableFile.Check))}
		// What could not be read in full would look missing to every other rule.
		r.blocked = len(r.own) > 0
		for _, rule := range c.rules {
			if rule.Check != nil && !r.blocked {
				r.own = append(r.own, run(asset, rule, rule.Check)...)
			}
		}
	}
	findings := slices.Clone(r.own)
	// Until a scan has seen the asset's surroundings, any name would look missing.
	complete := !r.blocked && !asset.Provisional
	for _, rule := range c.rules {
		if rule.CheckNames != nil && complete {
			findings = append(findings, run(asset, rule, func(p *Pass) { rule.CheckNames(p, catalog) })...)
		}
	}
	findings = foldRepeats(c.applyMutes(asset, findings, complete))
	findings = withoutEditsToOtherEncodings(findings)
	r.catalog, r.all = catalog, limit(configure(asset, findings))
	return r
}

// withoutEditsToOtherEncodings takes the fixes from findings in a file that is not UTF-8. A fix that copies or
// rewrites such text would put replacement characters in its place.
func withoutEditsToOtherEncodings(findings []*Finding) []*Finding {
	isUTF8 := map[*text.File]bool{}
	for i, finding := range findings {
		if len(finding.Fixes) == 0 {
			continue
		}
		if _, tested := isUTF8[finding.File]; !tested {
			isUTF8[finding.File] = utf8.ValidString(finding.File.Text)
		}
		if !isUTF8[finding.File] {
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
		if failure := recover(); failure != nil && failure != any(enough{}) {
			pass = &Pass{Asset: asset, rule: internalError}
			pass.Report(anyFile(asset).FirstLine(), "od-lsp's rule %s failed on this asset and was skipped: %v", rule.Name, failure)
		}
		findings = pass.findings
	}()
	check(pass)
	return nil
}

func anyFile(asset *index.Asset) *text.File {
	for _, name := range asset.Wanted() {
		if file := asset.Files[name]; file != nil {
			return file
		}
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
	var kept []*Finding
	for len(findings) > 0 {
		count := slices.IndexFunc(findings, func(f *Finding) bool { return f.File.Path != findings[0].File.Path })
		if count < 0 {
			count = len(findings)
		}
		inFile := findings[:count]
		if findings = findings[count:]; count > MaxPerFile {
			slices.SortStableFunc(inFile, func(a, b *Finding) int { return cmp.Compare(a.Severity, b.Severity) })
			inFile[MaxPerFile-1] = &Finding{Rule: limitExceeded, Severity: vocab.Warning, Place: inFile[0].File.FirstLine(),
				Message: fmt.Sprintf("this file has more than %d findings; only the gravest are shown", MaxPerFile)}
			inFile = inFile[:MaxPerFile]
		}
		kept = append(kept, inFile...)
	}
	slices.SortStableFunc(kept, Compare)
	return kept
}

// Compare orders findings by file and position.
func Compare(a, b *Finding) int {
	return cmp.Or(strings.Compare(a.File.Path, b.File.Path), cmp.Compare(a.Span.Start, b.Span.Start), strings.Compare(a.Rule.Name, b.Rule.Name))
}
