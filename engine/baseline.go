package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"od-lsp/core/jsondoc"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
	"od-lsp/workspace"
)

// baselineVersion is the format that is written. Every earlier one must stay readable.
const baselineVersion = 1

// identity tells a finding by what it is about. It holds no line number, so it survives moves, and no message, so it
// survives rewording.
type identity struct {
	Path string `json:"path"`
	Rule string `json:"rule"`
	Text string `json:"text"`
}

type baselineEntry struct {
	identity
	Count int `json:"count"`
}

// Baseline counts the findings that a project has accepted. Paths are relative to the baseline's own folder.
type Baseline struct {
	folder string
	counts map[identity]int
	// configuredAs, if set, limits it to the findings whose config names this key.
	configuredAs string
}

// subjectsOf lists what a finding is about: the things that it names, or else the text that it marks.
func subjectsOf(f *diagnostics.Finding) []string {
	var subjects []string
	for _, subject := range f.KnownAs() {
		subjects = append(subjects, strings.Clone(subject)) // a part of a file would keep all of it in memory
	}
	return subjects
}

func formerOf(f *diagnostics.Finding) []diagnostics.Identity {
	former := slices.Clone(f.Former)
	for i := range former {
		former[i].Text = strings.Clone(former[i].Text)
	}
	return former
}

func (f *Finding) identities(folder string) []identity {
	var identities []identity
	for _, subject := range f.subjects {
		identities = append(identities, identity{pathkey.Relative(folder, f.key), f.Rule, subject})
	}
	return identities
}

// ReadBaseline reads the file that a user named while working in a folder.
func ReadBaseline(dir, name string) (*Baseline, error) {
	key := Resolve(dir, name)
	content, err := os.ReadFile(key)
	if failure, hasPath := errors.AsType[*os.PathError](err); hasPath {
		failure.Path = name
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w; --write-baseline makes one", err)
	}
	baseline, err := parseBaseline(string(content), path.Dir(key))
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", name, err)
	}
	return baseline, nil
}

func parseBaseline(content, folder string) (*Baseline, error) {
	var stored struct {
		Version  int
		Findings []baselineEntry
	}
	err := json.Unmarshal([]byte(strings.TrimPrefix(content, text.BOM)), &stored)
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is not a baseline: %w", err)
	case stored.Version < 1 || stored.Findings == nil:
		return nil, errors.New("it is not a baseline: it has no version and findings")
	case stored.Version > baselineVersion:
		return nil, fmt.Errorf("its format is version %d, which needs a newer od-lsp", stored.Version)
	}
	baseline := &Baseline{folder: folder, counts: map[identity]int{}}
	for _, entry := range stored.Findings {
		baseline.counts[entry.identity] += entry.Count
	}
	return baseline, nil
}

// WriteBaseline records findings in the file that a user named while working in a folder.
func WriteBaseline(dir, name string, findings []Finding) error {
	key := Resolve(dir, name)
	// A slip of the hand, such as forgetting the file's name before a path, must not cost an asset.
	if info, err := os.Stat(key); err == nil && info.Size() > 0 {
		if _, err := ReadBaseline(dir, name); err != nil {
			return fmt.Errorf("%w; remove it to write a baseline there", err)
		}
	}
	baseline := Baseline{folder: path.Dir(key), counts: map[identity]int{}}
	for _, finding := range findings {
		for _, id := range finding.identities(baseline.folder) {
			baseline.counts[id]++
		}
	}
	if err := workspace.WriteAtomically(key, baseline.encode()); err != nil {
		return fmt.Errorf("cannot write the baseline: %w", err)
	}
	return nil
}

// encode sorts the entries and gives each a line, so that the file diffs well.
func (b *Baseline) encode() string {
	sorted := slices.SortedFunc(maps.Keys(b.counts), func(x, y identity) int {
		return cmp.Or(strings.Compare(x.Path, y.Path), strings.Compare(x.Rule, y.Rule), strings.Compare(x.Text, y.Text))
	})
	var lines []string
	for _, id := range sorted {
		lines = append(lines, "\n    "+strings.TrimSpace(jsondoc.Encode(baselineEntry{id, b.counts[id]}, "")))
	}
	const layout = "{\n  \"version\": %d,\n  \"findings\": [%s\n  ]\n}\n"
	return fmt.Sprintf(layout, baselineVersion, strings.Join(lines, ","))
}

// without keeps the findings that the baseline does not hold.
func (b *Baseline) without(findings []Finding) []Finding {
	left := maps.Clone(b.counts)
	var kept []Finding
	for _, finding := range findings {
		if b.configuredAs != "" && finding.baseline != b.configuredAs {
			kept = append(kept, finding)
			continue
		}
		isNew := false
		for _, id := range finding.identities(b.folder) {
			left[id]--
			isNew = isNew || left[id] < 0
		}
		if isNew && !b.holdsFormer(finding) {
			kept = append(kept, finding)
		}
	}
	return kept
}

// holdsFormer reports whether the baseline knows a finding as an earlier release reported it. That uses up no entry,
// since one old finding may have been split into several.
func (b *Baseline) holdsFormer(finding Finding) bool {
	return slices.ContainsFunc(finding.former, func(former diagnostics.Identity) bool {
		id := identity{Path: pathkey.Relative(b.folder, former.Path), Rule: former.Rule}
		// A subject is stored whole, and underlined text in its short form.
		whole, short := id, id
		whole.Text, short.Text = former.Text, diagnostics.BaselineText(former.Text)
		return b.counts[whole] > 0 || b.counts[short] > 0
	})
}
