package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
)

// baselineVersion is the format that is written. Every earlier one must stay readable.
const baselineVersion = 1

// known identifies a finding by what it is about. It holds no line number, so it
// survives moves, and no message, so it survives rewording.
type known struct {
	Path string `json:"path"`
	Rule string `json:"rule"`
	Text string `json:"text"`
}

type baselineEntry struct {
	known
	Count int `json:"count"`
}

// Baseline counts the findings that a project has accepted. Paths are relative to the baseline's own folder.
type Baseline struct {
	folder string
	counts map[known]int
}

func identify(f *diagnostics.Finding, folder string) []known {
	subjects := f.Subjects
	if subjects == nil {
		subjects = []string{js.CutUnits(js.Squeeze(strings.ToValidUTF8(f.Text(), "")), 80)}
		if f.AboutWholeFile() {
			subjects[0] = "" // whatever its first line becomes
		}
	}
	var identities []known
	for _, subject := range subjects {
		identities = append(identities, known{pathkey.Relative(folder, f.File.Path), f.Rule.Name, subject})
	}
	return identities
}

// Baseline prints findings as a baseline for the folder From: sorted, one to a line, so that it diffs well.
func (p *Printer) Baseline(findings []*diagnostics.Finding) {
	counts := map[known]int{}
	for _, f := range findings {
		for _, id := range identify(f, p.From) {
			counts[id]++
		}
	}
	p.printf("{\n  \"version\": %d,\n  \"findings\": [", baselineVersion)
	for i, id := range slices.SortedFunc(maps.Keys(counts), func(a, b known) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Text, b.Text))
	}) {
		var entry Printer
		if entry.json(baselineEntry{id, counts[id]}, ""); i > 0 {
			p.WriteString(",")
		}
		p.WriteString("\n    " + strings.TrimSpace(entry.String()))
	}
	p.WriteString("\n  ]\n}\n")
}

// ReadBaseline parses a baseline that lies in a folder.
func ReadBaseline(content []byte, folder string) (*Baseline, error) {
	var stored struct {
		Version  int
		Findings []baselineEntry
	}
	switch err := json.Unmarshal([]byte(strings.TrimPrefix(string(content), text.BOM)), &stored); {
	case err != nil:
		return nil, fmt.Errorf("it is not a baseline: %w", err)
	case stored.Version < 1 || stored.Findings == nil:
		return nil, errors.New("it is not a baseline: it has no version and findings")
	case stored.Version > baselineVersion:
		return nil, fmt.Errorf("its format is version %d, which needs a newer od-lsp", stored.Version)
	}
	baseline := &Baseline{folder, map[known]int{}}
	for _, entry := range stored.Findings {
		baseline.counts[entry.known] += entry.Count
	}
	return baseline, nil
}

// New keeps the findings that the baseline does not hold.
func (b *Baseline) New(findings []*diagnostics.Finding) []*diagnostics.Finding {
	left := maps.Clone(b.counts)
	return slices.DeleteFunc(slices.Clone(findings), func(f *diagnostics.Finding) bool {
		accepted := true
		for _, id := range identify(f, b.folder) {
			left[id]--
			accepted = accepted && left[id] >= 0
		}
		return accepted
	})
}
