package report

import (
	"fmt"
	"slices"
	"strconv"

	"od-lsp/core/english"
	"od-lsp/engine"
)

// DescribeOldValue says where prose gives an old value, and what the new one is.
func DescribeOldValue(old engine.OldValue) string {
	if old.Swatch != "" {
		return english.Printable(fmt.Sprintf("%s:%d: Open Design shows %s as the %s swatch, and %s is now %s",
			old.Path, old.Line, old.Old, old.Swatch, old.Token, old.New))
	}
	return english.Printable(fmt.Sprintf("%s:%d: %s is now %s (%s)",
		old.Path, old.Line, old.Old, old.New, old.Token))
}

// DescribeRemaining gives a line for each file and token whose old value a sync never changes there, and one for each
// file that it could not search.
func DescribeRemaining(left engine.OldValues) []string {
	type key struct{ path, token, swatch string }
	var firsts []engine.OldValue
	lines := map[key][]string{}
	for _, place := range left.Remaining {
		k := key{place.Path, place.Token, place.Swatch}
		if lines[k] == nil {
			firsts = append(firsts, place)
		}
		lines[k] = append(lines[k], strconv.Itoa(place.Line))
	}
	var described []string
	for _, first := range firsts {
		if first.Swatch != "" {
			described = append(described, DescribeOldValue(first))
			continue
		}
		description := fmt.Sprintf("%s:%d: %s may be the old value of %s",
			first.Path, first.Line, english.Shorten(first.Old, 60), first.Token)
		switch others := slices.Compact(lines[key{first.Path, first.Token, ""}])[1:]; {
		case len(others) == 1:
			description += " (also on line " + others[0] + ")"
		case len(others) > 1:
			description += " (also on lines " + english.List(others, "and") + ")"
		}
		described = append(described, english.Printable(description))
	}
	for _, file := range left.Unsearched {
		described = append(described, english.Printable(file)+": this file was not read, and may hold old values")
	}
	return described
}

// Synced prints what a sync wrote, and what it left for the author.
func (p *Printer) Synced(synced engine.Synced) {
	for _, file := range synced.Updated {
		p.Printf("Updated %s\n", english.Printable(file))
	}
	for _, file := range synced.Created {
		p.Printf("Created %s\n", english.Printable(file))
	}
	if len(synced.Offers) > 0 {
		p.WriteString("These lines of the Markdown guides still give old values, so change them by hand. " +
			"Next time, run \"od-lsp sync --prose\" to have them changed for you.\n")
	}
	for _, offer := range synced.Offers {
		p.Printf("  %s\n", DescribeOldValue(offer))
	}
	remaining := DescribeRemaining(synced.OldValues)
	if len(remaining) > 0 {
		p.WriteString("Check these places by hand. Sync left them alone, and will not list them again.\n")
	}
	for _, line := range remaining {
		p.Printf("  %s\n", line)
	}
	switch {
	case len(synced.Offers)+len(remaining)+len(synced.Failed) > 0:
	case synced.Searched:
		p.WriteString("Everything is in step with tokens.css: no text file still holds a value that changed.\n")
	case len(synced.Updated)+len(synced.Created) == 0:
		p.WriteString("Nothing to sync: components.html and the generated files match tokens.css. " +
			"No value has changed since the last sync, so other files were not searched for old values.\n")
	}
}
