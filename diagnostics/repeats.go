package diagnostics

import (
	"fmt"
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// OnceFor shows the rule's findings that have one remedy as one finding in each file. The key names the remedy.
func (f *Finding) OnceFor(key string) *Finding {
	f.remedy = key
	return f
}

// foldRepeats merges the findings that OnceFor ties together. It comes after the mutes, so each can be muted alone.
func foldRepeats(findings []*Finding) []*Finding {
	type groupKey struct {
		file, rule, remedy string
		severity           vocab.Severity
	}
	var folded []*Finding
	var keys []groupKey
	groups := map[groupKey][]*Finding{}
	for _, finding := range findings {
		if finding.remedy == "" {
			folded = append(folded, finding)
			continue
		}
		key := groupKey{finding.File.Path, finding.Rule.Name, finding.remedy, finding.Severity}
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], finding)
	}
	for _, key := range keys {
		folded = append(folded, fold(groups[key]))
	}
	return folded
}

// fold gives the first finding of a group, which now stands for them all.
func fold(group []*Finding) *Finding {
	if len(group) == 1 {
		return group[0]
	}
	slices.SortStableFunc(group, Compare)
	first := *group[0]
	first.Message += " (" + describeRepeats(group) + ")"
	first.Related, first.Subjects, first.Former = slices.Clone(first.Related), nil, nil
	first.Fixes, first.changeable = nil, nil
	for i, member := range group {
		// A baseline goes on knowing the members one by one.
		first.Subjects = append(first.Subjects, member.KnownAs()...)
		first.Former = append(first.Former, member.Former...)
		first.changeable = append(first.changeable, member.changeable...)
		if i > 0 {
			first.See(member.Place, "also here")
		}
	}
	for _, fix := range group[0].Fixes {
		first.Fixes = append(first.Fixes, fixAllOf(group, fix.Title))
	}
	return &first
}

func describeRepeats(group []*Finding) string {
	var others []string
	for _, member := range group[1:] {
		quoted := member.Text()
		if quoted == "" || quoted[0] != '"' {
			quoted = english.Quote(quoted)
		}
		if member.Text() != group[0].Text() && !slices.Contains(others, quoted) {
			others = append(others, english.Shorten(quoted, 64))
		}
	}
	if len(others) == 0 {
		return fmt.Sprintf("%d times in this file", len(group))
	}
	return "the same applies to " + english.Some(others, 3)
}

// fixAllOf joins the members' fixes of one title. One that touches another's edits is left for the next round.
func fixAllOf(group []*Finding, title string) Fix {
	joined := Fix{Title: title, Safe: true}
	var parts []Fix
	for _, member := range group {
		if i := slices.IndexFunc(member.Fixes, func(fix Fix) bool { return fix.Title == title }); i >= 0 {
			parts = append(parts, member.Fixes[i])
			joined.OnlyOnRequest = member.Fixes[i].OnlyOnRequest
			joined.Safe = joined.Safe && member.Fixes[i].Safe
		}
	}
	joined.Change = func() text.Change {
		all := parts[0].Change()
		for _, part := range parts[1:] {
			if change := part.Change(); !collides(all, change) {
				all.Edits = slices.Concat(all.Edits, change.Edits)
			}
		}
		return all
	}
	return joined
}
