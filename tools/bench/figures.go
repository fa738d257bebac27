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

const tableHead = "| Measure | od-lsp | Compared with | Ratio | Aim |\n|---|---|---|---|---|\n"

// table prints each row as it comes. A figure that misses its aim is bold.
type table struct{ rows strings.Builder }

func (t *table) add(cells ...string) {
	row := "| " + strings.Join(cells, " | ") + " |\n"
	fmt.Print(row)
	t.rows.WriteString(row)
}

// compare adds a figure that is to be at most some multiple of another, which is described.
func (t *table) compare(name, unit string, ours float64, described string, other, most float64) {
	ratio := boldIf(ours > other*most, fmt.Sprintf("%.2f", ours/other))
	t.add(name, figure(ours, unit), described+": "+figure(other, unit), ratio, fmt.Sprint(most))
}

// bound adds a figure that has a limit of its own.
func (t *table) bound(name, unit string, ours, most float64) {
	t.add(name, boldIf(ours > most, figure(ours, unit)), "", "", figure(most, unit))
}

func boldIf(isBold bool, text string) string {
	if isBold {
		return "**" + text + "**"
	}
	return text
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
