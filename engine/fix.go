package engine

import (
	"errors"
	"fmt"
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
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
	// Check is the one that follows. Fix says why, if it turns that from passing to failing.
	Check CheckOptions
}

// Fixed is the outcome of fixing.
type Fixed struct {
	// Changed lists the files that were written, created or moved.
	Changed []string  `json:"changed"`
	Failed  []Failure `json:"failed"`
	// Changes show what was done, in order. A file that was fixed in several rounds has several.
	Changes []FileChange `json:"-"`
	// NewFailures is empty unless a check that passed by its baseline now fails. It says why.
	NewFailures string `json:"newFailures,omitempty"`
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

func (p *Project) plans(options FixOptions) ([]plan, error) {
	if err := p.requireSoundConfigs(); err != nil && !options.DespiteBrokenConfig {
		return nil, err
	}
	if options.Only == "" {
		return p.planAll(options), nil
	}
	only, err := p.planOne(options.Only)
	return []plan{only}, err
}

func (p *Project) planAll(options FixOptions) []plan {
	catalog := p.workspace.Snapshot().Catalog
	selection := diagnostics.Selection{Unsafe: options.Unsafe, Wanted: options.Filter.keeps}
	return fromEach(p, p.reportedSummaries(), func(asset *index.Asset) []plan {
		change := narrowed(p.checker.FixAll(asset, catalog, selection))
		if change.IsEmpty() {
			return nil
		}
		return []plan{{Change: change, fixes: asset}}
	})
}

// narrowed cuts each edit of a change down to the part that differs.
func narrowed(change text.Change) text.Change {
	for i, edit := range change.Edits {
		change.Edits[i] = edit.Smallest()
	}
	return change
}

// Diff works out the fixes, and writes nothing. What Fix would leave as it is goes into the Notices.
func (p *Project) Diff(options FixOptions) ([]FileChange, error) {
	plans, err := p.plans(options)
	if err != nil {
		return nil, err
	}
	var changes []text.Change
	for i, result := range p.session(toDiff).apply(plans...) {
		changes = append(changes, result.Change)
		if result.err != nil {
			left := p.failure(plans[i], result.err)
			p.Notices = append(p.Notices, "left "+left.Path+" as it is: "+left.Reason)
		}
	}
	return fileChanges(p.relative, changes...), nil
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
	passed := len(plans) > 0 && p.passesByBaseline(options.Check)
	fixed := p.fixUntilSettled(plans, options)
	if passed {
		fixed.NewFailures = p.explainNewFailures(options.Check)
	}
	return fixed, nil
}

func (p *Project) fixUntilSettled(plans []plan, options FixOptions) Fixed {
	var fixed Fixed
	for scans, waited := 1, 0; ; {
		wrote, waiting := p.fixRound(plans, &fixed)
		p.workspace.Scan() // its notices were given the first time
		if waiting == 0 || waiting >= waited {
			scans++ // a round that only works off fixes of one shared file does not count
		}
		waited = waiting
		if !wrote || options.Only != "" || scans > maxScans {
			return fixed
		}
		plans = p.planAll(options)
	}
}

// fixRound writes some plans. Waiting counts those that have to be made again, as another has changed their file.
func (p *Project) fixRound(plans []plan, fixed *Fixed) (wrote bool, waiting int) {
	fixed.Failed = nil // what failed before has been tried again
	for i, result := range p.session(toDisk).apply(plans...) {
		for _, key := range result.written {
			wrote = true
			if name := p.relative(key); !slices.Contains(fixed.Changed, name) {
				fixed.Changed = append(fixed.Changed, name)
			}
		}
		switch {
		case result.err == nil:
			fixed.Changes = append(fixed.Changes, fileChanges(p.relative, result.Change)...)
		case errors.Is(result.err, errSuperseded):
			waiting++
		default:
			fixed.Failed = append(fixed.Failed, p.failure(plans[i], result.err))
		}
	}
	return wrote, waiting
}

// failure names the file that stood in the way of a plan. If that is another asset's, it names the fixed one too.
func (p *Project) failure(failed plan, err error) Failure {
	obstacle, isFile := errors.AsType[*refusal](err)
	if isFile && (failed.fixes == nil || withinAny([]string{failed.fixes.Key}, obstacle.key)) {
		return Failure{p.relative(obstacle.key), obstacle.reason.Error()}
	}
	return Failure{p.relative(pathsOf(failed.Change)[0]), err.Error()}
}
