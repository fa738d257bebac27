package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/diagnostics/rules"
	"od-lsp/report"
	"od-lsp/workspace"
)

type checkCommand struct {
	Paths         []string `arg:"" optional:"" name:"path" help:"Folders or files to check (default: the working directory). A file stands for its whole asset."`
	Format        string   `enum:"text,json,sarif,github" default:"text" help:"The output: ${enum}."`
	Strict        bool     `help:"Exit 1 for warnings too."`
	Statistics    bool     `help:"Count the findings by rule, instead of listing them."`
	Fix           bool     `help:"Apply the safe fixes, until nothing changes."`
	Diff          bool     `help:"Show the fixes as a diff, and write nothing."`
	UnsafeFixes   bool     `help:"With --fix or --diff, also take the suggestions, which guess at what was meant."`
	Baseline      string   `placeholder:"FILE" xor:"baseline" help:"Stay quiet about the findings in this file."`
	WriteBaseline string   `placeholder:"FILE" xor:"baseline" help:"Record the current findings in this file, and exit 0."`
}

func (c *checkCommand) Validate() error {
	switch {
	case c.UnsafeFixes && !c.Fix && !c.Diff:
		return errors.New("--unsafe-fixes needs --fix or --diff")
	case c.Diff && (c.Format != "text" || c.Statistics || c.WriteBaseline != ""):
		return errors.New("--diff prints only the diff, so it takes no --format, --statistics or --write-baseline")
	case c.Statistics && c.Format != "text" && c.Format != "json":
		return errors.New("--statistics needs --format text or json")
	}
	return nil
}

func (c *checkCommand) Run(out *report.Printer) error {
	baseline, err := readBaseline(c.Baseline)
	if err != nil {
		return err
	}
	w, err := load(c.Paths)
	if err != nil {
		return err
	}
	checker := diagnostics.NewChecker(rules.All())
	if broken := brokenConfigs(w.Snapshot()); len(broken) > 0 {
		c.print(out, checkAll(checker, w.Snapshot(), broken))
		return fmt.Errorf("%w, so nothing was checked", configError(out, broken))
	}
	var fixFailure error
	if c.Diff {
		for _, plan := range c.plans(checker, w) {
			out.Diff(plan)
		}
	} else if c.Fix {
		fixFailure = c.fix(checker, w, out)
	}
	assets := reported(w.Snapshot())
	findings := checkAll(checker, w.Snapshot(), assets)
	if c.WriteBaseline != "" {
		return errors.Join(fixFailure, writeBaseline(c.WriteBaseline, findings))
	}
	total := len(findings)
	if baseline != nil {
		findings = baseline.New(findings)
	}
	if !c.Diff {
		if c.print(out, findings); c.Format == "text" {
			out.Summary(findings, countAssets(assets), total-len(findings))
		}
	}
	if fixFailure == nil && slices.ContainsFunc(findings, func(f *diagnostics.Finding) bool {
		return f.Severity == vocab.Error || c.Strict && f.Severity == vocab.Warning
	}) {
		return errFindings
	}
	return fixFailure
}

func (c *checkCommand) print(out *report.Printer, findings []*diagnostics.Finding) {
	switch {
	case c.Format == "json":
		out.JSON(findings, c.Statistics)
	case c.Format == "sarif":
		out.SARIF(findings, rules.All(), version)
	case c.Format == "github":
		out.GitHub(findings)
	case c.Statistics:
		out.Statistics(findings)
	default:
		out.Findings(findings)
	}
}

func reported(snapshot *index.Snapshot) []*index.Asset {
	return slices.DeleteFunc(slices.Clone(snapshot.Assets()), func(a *index.Asset) bool { return !a.Reported })
}

func countAssets(assets []*index.Asset) int {
	return len(slices.DeleteFunc(slices.Clone(assets), func(a *index.Asset) bool {
		return a.Skill == nil && a.Plugin == nil && a.Design == nil && a.Marketplace == nil && len(a.Unread) == 0
	}))
}

func brokenConfigs(snapshot *index.Snapshot) []*index.Asset {
	return slices.DeleteFunc(reported(snapshot), func(a *index.Asset) bool {
		return path.Base(a.Key) != vocab.ConfigFile || a.OwnConfig != nil && a.OwnConfig.Valid()
	})
}

func configError(out *report.Printer, broken []*index.Asset) error {
	return fmt.Errorf("%s has a mistake", pathkey.Relative(out.From, broken[0].Key))
}

func checkAll(checker *diagnostics.Checker, snapshot *index.Snapshot, assets []*index.Asset) []*diagnostics.Finding {
	findings := slices.Concat(iter.Map(assets, func(a **index.Asset) []*diagnostics.Finding { return checker.Check(*a, snapshot.Catalog) })...)
	slices.SortStableFunc(findings, diagnostics.Compare)
	return findings
}

func (c *checkCommand) plans(checker *diagnostics.Checker, w *workspace.Workspace) []diagnostics.Plan {
	snapshot := w.Snapshot()
	return iter.Map(reported(snapshot), func(a **index.Asset) diagnostics.Plan {
		return checker.FixAll(*a, snapshot.Catalog, diagnostics.Selection{Unsafe: c.UnsafeFixes})
	})
}

// maxScans bounds the rounds in which a fix in one asset gives another something to fix.
const maxScans = 5

func (c *checkCommand) fix(checker *diagnostics.Checker, w *workspace.Workspace, out *report.Printer) error {
	allowed := append(w.Targets(), out.From)
	for _, asset := range reported(w.Snapshot()) {
		if slices.Contains(w.Targets(), asset.Key) || slices.ContainsFunc(w.Targets(), func(target string) bool { return asset.File(target) != nil }) {
			allowed = append(allowed, asset.Folder)
		}
	}
	changed, failed := map[string]bool{}, map[string]bool{}
	for progress, scans := true, 0; progress && scans < maxScans; scans++ {
		progress = false
		attempt := func(key string, write func() error) {
			if failed[key] {
				return
			}
			if err := write(); err != nil {
				failed[key] = true
				warn("left %s as it is: %v", pathkey.Relative(out.From, key), err)
			} else {
				changed[key], progress = true, true
			}
			w.Touch(key)
		}
		for _, plan := range c.plans(checker, w) {
			for _, rewrite := range plan.Rewrites {
				attempt(rewrite.File.Path, func() error { return workspace.Rewrite(rewrite.File, rewrite.New, allowed) })
			}
			for _, file := range plan.Creates {
				if !changed[file.Path] { // two assets may ask for the same craft file
					attempt(file.Path, func() error { return workspace.Create(file, allowed) })
				}
			}
			for _, move := range plan.Moves {
				attempt(move.From, func() error { return workspace.Move(move, allowed) })
				w.Touch(move.To)
			}
		}
		w.Scan() // its notices were shown the first time
	}
	if warn("fixed %s", english.Count(len(changed), "file")); len(failed) > 0 {
		return fmt.Errorf("could not fix %s", english.Count(len(failed), "file"))
	}
	return nil
}

func readBaseline(name string) (*report.Baseline, error) {
	if name == "" {
		return nil, nil
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w; --write-baseline makes one", err)
	}
	baseline, err := report.ReadBaseline(content, path.Dir(workspace.Key(name)))
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", name, err)
	}
	return baseline, nil
}

func writeBaseline(name string, findings []*diagnostics.Finding) error {
	// A slip of the hand, such as forgetting the file's name before a path, must not cost an asset.
	if info, err := os.Stat(name); err == nil && info.Size() > 0 {
		if _, err := readBaseline(name); err != nil {
			return fmt.Errorf("%w; remove it to write a baseline there", err)
		}
	}
	key := workspace.Key(name)
	baseline := report.Printer{From: path.Dir(key)}
	baseline.Baseline(findings)
	if err := workspace.WriteAtomically(key, baseline.String()); err != nil {
		return fmt.Errorf("cannot write the baseline: %w", err)
	}
	warn("recorded %s in %s", english.Count(len(findings), "finding"), name)
	return nil
}
