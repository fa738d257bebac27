// Package engine does what a user asks for, whichever way they ask: it loads, checks, fixes, inspects, lists and
// creates assets, and answers in plain structs. It knows no flag, protocol or output format.
//
// A Project is one look at the disk, for one command. A Live workspace follows an editor and the disk for a session.
// The paths in a Project's results are relative to the folder that it was opened in.
package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds"
	"od-lsp/workspace"
)

// Options says what to open.
type Options struct {
	Environment workspace.Environment
	// Dir is the key of the folder that the user works in.
	Dir string
	// Paths are folders and files as the user wrote them. None stands for Dir.
	Paths []string
	// Hosts are the ids of those for which every skill is judged, whatever its place and the config say.
	Hosts []string
	// AsHostsScan also finds what only List needs: commands, and skills inside other skills or node_modules.
	AsHostsScan bool
	// HeedsDir applies the settings of the working folder's project to assets that lie elsewhere.
	HeedsDir bool
	// Submit checks Open Design's assets as contributions to its repository, whatever the config says.
	Submit bool
	// Unsaved, if set, stands in for one file, and takes the place of Paths.
	Unsaved *Unsaved
	// Confined refuses a path that leads out of Dir, and leaves out every asset that has text from beyond it.
	Confined bool
}

// Project is the assets at some paths, and as much of their surroundings as they need.
type Project struct {
	// Notices tell of what was left out, such as a folder that could not be read.
	Notices []string

	options   Options
	hosts     host.List
	workspace *workspace.Workspace
	checker   *diagnostics.Checker
}

// Open reads the assets at some paths.
func Open(options Options) (*Project, error) {
	if options.Unsaved != nil {
		options.Paths = []string{options.Unsaved.Path}
	} else if len(options.Paths) == 0 {
		options.Paths = []string{"."}
	}
	targets, err := options.targets()
	if err != nil {
		return nil, err
	}
	hosts, err := hostsByID(options.Hosts)
	if err != nil {
		return nil, err
	}
	p := &Project{
		hosts:     hosts,
		options:   options,
		workspace: workspace.New(options.Environment, kinds.Loaders(), kinds.RuleSummaries()),
		checker:   diagnostics.NewChecker(kinds.Rules()),
	}
	scanning := workspace.Options{Hosts: hosts, AsHostsScan: options.AsHostsScan, Submit: options.Submit}
	if options.HeedsDir {
		scanning.Start = options.Dir
	}
	p.workspace.SetOptions(scanning)
	p.workspace.SetTargets(targets)
	p.Notices = p.workspace.Scan()
	if options.Unsaved != nil {
		if err := p.overlay(options.Unsaved); err != nil {
			return nil, err
		}
	} else if err := p.requireKnownLinks(); err != nil {
		return nil, err
	}
	p.noteAssetsOutOfBounds()
	return p, nil
}

func (o Options) targets() ([]string, error) {
	var targets []string
	for _, name := range o.Paths {
		key := Resolve(o.Dir, name)
		if o.Confined && leadsOut(o.Dir, key) {
			return nil, outOfBounds(o.Dir, name)
		}
		if err := checkReadable(key); err != nil && o.Unsaved == nil && !isLink(key) {
			return nil, fmt.Errorf("cannot read %s: %w", name, err)
		}
		targets = append(targets, key)
	}
	return targets, nil
}

func isLink(key string) bool {
	_, err := os.Readlink(key)
	return err == nil
}

// requireKnownLinks fails for a named link that cannot be followed, unless it is an asset's and so gets a finding.
func (p *Project) requireKnownLinks() error {
	for _, name := range p.options.Paths {
		key := Resolve(p.options.Dir, name)
		if !isLink(key) {
			continue
		}
		if err := checkReadable(key); err != nil && len(p.workspace.Snapshot().Readers(key)) == 0 {
			return fmt.Errorf("cannot read %s: %w", name, err)
		}
	}
	return nil
}

// Resolve is the key of a path that a user wrote while working in a folder.
func Resolve(dir, name string) string {
	if filepath.IsAbs(name) || filepath.VolumeName(name) != "" {
		return workspace.Key(name)
	}
	if name != "" && os.IsPathSeparator(name[0]) {
		dir = filepath.VolumeName(dir) + "/" // on Windows, \a is at the top of the current drive
	}
	return workspace.Key(filepath.Join(dir, name))
}

func checkReadable(key string) error {
	info, err := os.Stat(key)
	if err == nil && info.IsDir() {
		_, err = os.ReadDir(key)
	}
	if failure, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		return failure.Err
	}
	return err
}

func (p *Project) relative(key string) string { return pathkey.Relative(p.options.Dir, key) }

// reportedSummaries lists the assets that were asked about, leaving out those read only to resolve names.
func (p *Project) reportedSummaries() []*index.Summary {
	all := slices.Clone(p.workspace.Snapshot().Summaries())
	return slices.DeleteFunc(all, func(summary *index.Summary) bool { return !summary.Reported })
}

// reported loads them all at once.
func (p *Project) reported() []*index.Asset {
	itself := func(asset *index.Asset) []*index.Asset { return []*index.Asset{asset} }
	return fromEach(p, p.reportedSummaries(), itself)
}

// fromEach gathers what a function makes of some assets, which it loads and drops a few at a time, in parallel.
func fromEach[T any](p *Project, summaries []*index.Summary, use func(*index.Asset) []T) []T {
	return slices.Concat(iter.Map(summaries, func(summary **index.Summary) []T {
		asset := (*summary).Load()
		if p.isAssetOutOfBounds(asset) {
			return nil
		}
		return use(asset)
	})...)
}

// BrokenConfigError stops a command, whose answer would otherwise rest on settings that the author did not mean.
type BrokenConfigError struct{ Path string }

func (e *BrokenConfigError) Error() string { return e.Path + " has a mistake" }

func (p *Project) brokenConfigs() []*index.Summary {
	return slices.DeleteFunc(p.reportedSummaries(), func(summary *index.Summary) bool {
		isSound := summary.OwnConfig != nil && summary.OwnConfig.Valid()
		return isSound || path.Base(summary.Key) != vocab.ConfigFile
	})
}

// requireSoundConfigs is the policy of every command but Check, which shows the mistakes.
func (p *Project) requireSoundConfigs() error {
	broken := p.brokenConfigs()
	if len(broken) == 0 {
		return nil
	}
	return fmt.Errorf(`%w; run "od-lsp check" to see where`, &BrokenConfigError{p.relative(broken[0].Key)})
}
