package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"time"
)

// timings are in milliseconds.
type timings []float64

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func timed(action func()) float64 {
	began := time.Now()
	action()
	return milliseconds(time.Since(began))
}

func measure(times int, action func()) timings {
	var all timings
	for range times {
		all = append(all, timed(action))
	}
	return all
}

// percentile is by nearest rank.
func (t timings) percentile(p float64) float64 {
	rank := int(math.Ceil(float64(len(t)) * p / 100))
	return slices.Sorted(slices.Values(t))[rank-1]
}

func (t timings) median() float64 { return t.percentile(50) }

const tableHead = "| Measure | od-lsp | Compared with | Ratio |\n|---|---|---|---|\n"

// table prints each row as it comes. The targets are for whoever works on the code, so they stay out of the rows.
type table struct {
	rows   strings.Builder
	misses []string
}

func (t *table) add(cells ...string) {
	row := "| " + strings.Join(cells, " | ") + " |\n"
	fmt.Print(row)
	t.rows.WriteString(row)
}

// noTarget is for a comparison that only informs.
var noTarget = math.Inf(1)

// compare adds a figure that is to be at most some multiple of another, which is described.
func (t *table) compare(name, unit string, ours float64, described string, other, most float64) {
	t.add(name, figure(ours, unit), described+": "+figure(other, unit), fmt.Sprintf("%.2f", ours/other))
	if ours > other*most {
		t.misses = append(t.misses, fmt.Sprintf("%s: a ratio of %.2f, and the target is %v", name, ours/other, most))
	}
}

// bound adds a figure that has a limit of its own.
func (t *table) bound(name, unit string, ours, most float64) {
	t.add(name, figure(ours, unit), "", "")
	if ours > most {
		miss := fmt.Sprintf("%s: %s, and the target is %s", name, figure(ours, unit), figure(most, unit))
		t.misses = append(t.misses, miss)
	}
}

func (t *table) printMisses() {
	if len(t.misses) > 0 {
		fmt.Printf("\nPast their targets:\n  %s\n", strings.Join(t.misses, "\n  "))
	}
}

func figure(value float64, unit string) string {
	if value < 10 {
		return fmt.Sprintf("%.2f %s", value, unit)
	}
	return fmt.Sprintf("%.0f %s", value, unit)
}

// replaceIn puts the rows in place of those in a page.
func (t *table) replaceIn(page string) {
	before, rest, found := strings.Cut(string(must(os.ReadFile(page))), tableHead)
	if !found {
		log.Fatalf("%s has no table of figures", page)
	}
	_, after, _ := strings.Cut(rest, "\n\n")
	check(os.WriteFile(page, []byte(before+tableHead+t.rows.String()+"\n"+after), 0o666))
}
