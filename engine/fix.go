package engine

import (
	"errors"
	"fmt"
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/diagnostics"
	"od-lsp/workspace"
)

// FixOptions says which fixes to take.
type FixOptions struct {
	Filter Filter
	// Unsafe adds the suggestions.
	Unsafe bool
	// Only, if set, is the id of the one fix or suggestion to take.
	Only string
	// DespiteBrokenConfig goes on as an editor does, where a command would stop.
	DespiteBrokenConfig bool
}

// FileChange is what fixing would do to one file.
type FileChange struct {
	// From is empty for a new file. It differs from To for a move, which leaves the text as it is.
	From, To      string
	Before, After string
}

// Fixed is the outcome of fixing.
type Fixed struct {
	// Changed lists the files that were written, created or moved.
	Changed []string  `json:"changed"`
	Failed  []Failure `json:"failed"`
}

// Failure is a file that was left as it is.
type Failure struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Err is nil if every file could be fixed.
func (f Fixed) Err() error {
	if len(f.Failed) == 0 {
		return nil
	}
	return fmt.Errorf("could not fix %s", english.Count(len(f.Failed), "file"))
}

func (p *Project) plans(options FixOptions) ([]diagnostics.Plan, error) {
	if err := p.requireSoundConfigs(); err != nil && !options.DespiteBrokenConfig {
		return nil, err
	}
	if options.Only == "" {
		return p.planAll(options), nil
	}
	plan, err := p.planOne(options.Only)
	return []diagnostics.Plan{plan}, err
}

func (p *Project) planAll(options FixOptions) []diagnostics.Plan {
	catalog := p.workspace.Snapshot().Catalog
	selection := diagnostics.Selection{Unsafe: options.Unsafe, Wanted: options.Filter.keeps}
	return fromEach(p, p.reportedSummaries(), func(asset *index.Asset) []diagnostics.Plan {
		return []diagnostics.Plan{p.checker.FixAll(asset, catalog, selection)}
	})
}

// Diff works out the fixes, and writes nothing.
func (p *Project) Diff(options FixOptions) ([]FileChange, error) {
	plans, err := p.plans(options)
	if err != nil {
		return nil, err
	}
	var changes []FileChange
	shown := realFiles{}
	for _, plan := range plans {
		for _, rewrite := range plan.Rewrites {
			isFirst := shown.add(rewrite.File.Path)
			if !isFirst {
				continue
			}
			name := p.relative(rewrite.File.Path)
			changes = append(changes, FileChange{From: name, To: name, Before: rewrite.File.Text, After: rewrite.New})
		}
		for _, file := range plan.Creates {
			changes = append(changes, FileChange{To: p.relative(file.Path), After: file.Text})
		}
		for _, move := range plan.Moves {
			changes = append(changes, FileChange{From: p.relative(move.From), To: p.relative(move.To)})
		}
	}
	return changes, nil
}

// realFiles is a set of files, in which one that links give several paths counts once.
type realFiles map[string]bool

// add reports whether the file is new to the set.
func (r realFiles) add(key string) bool {
	target := workspace.RealPath(key)
	isNew := !r[target]
	r[target] = true
	return isNew
}

// maxScans bounds the rounds in which a fix in one asset gives another something to fix.
const maxScans = 5

// Fix writes the fixes, until nothing changes. The project then shows the new state of the disk.
func (p *Project) Fix(options FixOptions) (Fixed, error) {
	if p.options.Unsaved != nil {
		return Fixed{}, errors.New("text that is not saved cannot be fixed in place")
	}
	plans, err := p.plans(options)
	if err != nil {
		return Fixed{}, err
	}
	w := p.newWriter()
	for range maxScans {
		before := w.writes
		w.rewritten = realFiles{}
		for _, plan := range plans {
			w.apply(plan)
		}
		p.workspace.Scan() // its notices were given the first time
		if w.writes == before || options.Only != "" {
			break
		}
		plans = p.planAll(options)
	}
	return w.Fixed, nil
}

// writer puts plans on disk, and keeps the account.
type writer struct {
	Fixed
	project *Project
	// allowed are the folders that a link may lead a write to.
	allowed         []string
	changed, failed map[string]bool
	writes          int
	// rewritten holds the files that have changed since the plans were made.
	rewritten realFiles
}

func (p *Project) newWriter() *writer {
	w := &writer{project: p, changed: map[string]bool{}, failed: map[string]bool{}}
	if p.options.Confined {
		w.allowed = []string{p.options.Dir}
		return w
	}
	targets := p.workspace.Targets()
	w.allowed = append(slices.Clone(targets), p.options.Dir)
	for _, summary := range p.reportedSummaries() {
		// A file stands for its whole asset.
		isNamed := slices.ContainsFunc(targets, func(target string) bool {
			_, isInside := pathkey.Within(summary.Key, target)
			return target == summary.Key || isInside && summary.Load().Reads(target)
		})
		if isNamed {
			w.allowed = append(w.allowed, summary.Folder)
		}
	}
	return w
}

func (w *writer) apply(plan diagnostics.Plan) {
	for _, rewrite := range plan.Rewrites {
		// A plan made under the file's other path is out of date now. The next round makes it again.
		isFirst := w.rewritten.add(rewrite.File.Path)
		if !isFirst {
			w.project.workspace.Touch(rewrite.File.Path)
			continue
		}
		w.attempt(rewrite.File.Path, func() error { return workspace.Rewrite(rewrite.File, rewrite.New, w.allowed) })
	}
	for _, file := range plan.Creates {
		if !w.changed[file.Path] { // two assets may ask for the same craft file
			w.attempt(file.Path, func() error { return workspace.Create(file, w.allowed) })
		}
	}
	for _, move := range plan.Moves {
		w.attempt(move.From, func() error { return workspace.Move(move, w.allowed) })
		w.project.workspace.Touch(move.To)
	}
}

func (w *writer) attempt(key string, write func() error) {
	if w.failed[key] {
		return
	}
	err := write()
	w.project.workspace.Touch(key)
	if err != nil {
		w.failed[key] = true
		w.Failed = append(w.Failed, Failure{w.project.relative(key), err.Error()})
		return
	}
	w.writes++
	if !w.changed[key] {
		w.changed[key] = true
		w.Changed = append(w.Changed, w.project.relative(key))
	}
}
