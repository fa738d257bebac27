package skills

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var explanations = map[frontmatter.Cause]struct{ cause, remedy string }{
	frontmatter.Comment: {
		"Open Design reads a comment at the end of a line as part of the value",
		"Move the comment to its own line",
	},
	frontmatter.Escape: {
		"Open Design does not decode escape sequences",
		"Rewrite it with no escapes",
	},
	frontmatter.Wrapped: {
		"Open Design reads only the line that has the value's key or dash",
		"Rewrite it so that all of it is read",
	},
	frontmatter.Folded: {
		`Open Design does not join the lines of a ">" block as YAML does, so the text keeps these line breaks`,
		"Join the lines",
	},
	frontmatter.BlockHeader: {
		`Open Design recognises a block of text only after a key, and only if it starts with exactly "|", "|-", ">" ` +
			`or ">-"`,
		"Rewrite it in a form that Open Design reads",
	},
	frontmatter.FlowMap: {
		"Open Design cannot read a map that is written in braces",
		"Rewrite it as a block",
	},
	frontmatter.TrailingSpace: {
		`a space after "]" makes Open Design read the list as text`,
		"Remove the space",
	},
	frontmatter.Nested: {
		"Open Design cannot read a list or map inside a list in square brackets",
		"Rewrite it as a block",
	},
	frontmatter.ColonInItem: {
		"Open Design reads a list item that contains a colon as a map, even if the item is in quotes",
		"Rewrite it as an inline list",
	},
	frontmatter.BareDash: {
		"Open Design recognises a list item only after a dash and a space on the same line",
		"Put the item on the dash's line",
	},
	frontmatter.Reference: {
		`Open Design does not support YAML anchors ("&"), aliases ("*") or tags ("!")`,
		"Write the value out",
	},
	frontmatter.QuotedKey: {
		"Open Design keeps the quotes as part of a key",
		"Remove the quotes",
	},
	frontmatter.Spelling: {
		"Open Design recognises true, false and null only in lower case, and numbers only in plain decimal form",
		"Respell the value",
	},
	frontmatter.SkippedLine: {
		"Open Design skips a line that contains a stray line-break character",
		"Replace it with a space",
	},
}

// culprit is the misreading that leads the reader to fail, or -1.
func culprit(p *diagnostics.Pass) int {
	index := -1
	for i, m := range p.Skill.Misreads {
		if crash := p.Skill.Lines.Crash; crash != nil && m.Span.Start <= crash.Start {
			index = i
		}
	}
	return index
}

// matters reports whether a misreading changes something that Open Design uses.
func matters(p *diagnostics.Pass, m frontmatter.Misread) bool {
	if m.Entry.Key == nil {
		return true
	}
	whole, readers := m.Entry.Span(), p.SkillKeys()&host.OpenDesign.Keys
	field := vocab.Skill.At(strings.Join(m.Path, "."))
	// A line inside a misread value can land on a key of its own, such as name.
	hijacks := false
	schema.Walk(p.Skill.Lines.Root, vocab.Skill, func(site *schema.Site) {
		isInside := site.Key != nil && site.Key.Span.Start > whole.Start && whole.Covers(site.Key.Span)
		if isInside && site.Field.ReadBy(readers) && site.Path() != strings.Join(m.Path, ".") {
			hijacks = true
		}
	})
	switch {
	case field == nil || !field.ReadBy(readers):
		return hijacks
	case m.Cause == frontmatter.Spelling && field.Type != tree.String && acceptsBoth(field, m):
		return false // True and "True" are alike to a field that takes both
	case !field.Accepts(m.Entry.Value) && field.Type != 0 && m.Cause != frontmatter.Comment:
		return hijacks // it would be ignored however it were read
	case readers&vocab.OpenDesign == 0 && m.Read.Is(tree.String) && m.Written.Is(tree.String):
		return hijacks || p.Plugin.Supplies(m.Read.Place) // open-design.json may have a value that wins
	}
	return true
}

func acceptsBoth(field *vocab.Field, m frontmatter.Misread) bool {
	return field.Accepts(m.Read) && field.Accepts(m.Written)
}

// repairBudget is the bytes of YAML that one rule may read back, since each repair costs a parse of
// the whole frontmatter. The findings beyond it get their fixes once the first ones are applied.
const repairBudget = 512 << 10

func reportMisreads(causes ...frontmatter.Cause) func(*diagnostics.Pass) {
	return onSoundSkill(func(p *diagnostics.Pass) {
		if !p.ForOpenDesign() {
			return
		}
		fatal, budget := culprit(p), repairBudget
		for i, m := range p.Skill.Misreads {
			if i > diagnostics.MaxPerFile {
				return // telling whether each one matters costs a walk of the frontmatter
			}
			if i == fatal || !slices.Contains(causes, m.Cause) {
				continue
			}
			if p.Skill.LostToHash(m.Entry.Key, m.Written) || !matters(p, m) {
				continue
			}
			explanation := explanations[m.Cause]
			finding := p.Report(p.Skill.File.Place(m.Span), "%s%s", explanation.cause, outcome(p, m))
			finding.OnceFor(explanation.remedy + " " + strings.Join(m.Path, ".")) // the items of one list
			budget -= p.Skill.Written.Span.Len()
			if budget > 0 {
				repair(p, finding, m)
			}
		}
	})
}

func repair(p *diagnostics.Pass, finding *diagnostics.Finding, m frontmatter.Misread) {
	// Folding is the author's layout, and an item that held line breaks loses them.
	safe := m.Cause != frontmatter.Folded && (m.Written == m.Entry.Value || m.Written.Style != tree.Block)
	if asText := m.KeepAsText(); asText != nil {
		finding.Suggest("Quote the whole text", asText...)
		safe = false
	}
	finding.MayChange(m.Syntax())
	finding.Offer(safe, explanations[m.Cause].remedy, m.Repair(p.Skill.Written)...)
}

// outcome shows what Open Design gets.
func outcome(p *diagnostics.Pass, m frontmatter.Misread) string {
	name := english.Quote(strings.Join(m.Path, "."))
	switch {
	case m.Cause == frontmatter.Folded:
		return ""
	case m.Entry.Key == nil:
		return ", so it gets none of these fields"
	case m.Cause == frontmatter.Escape:
		return ", so " + name + " keeps " + p.Skill.File.Slice(m.Span) + " as it is written"
	case m.Read == nil || m.Cause == frontmatter.QuotedKey || m.Read.Is(tree.Map) && m.Read.Span.Len() == 0:
		return ", so " + name + " is lost"
	case m.Written.Is(tree.Map) && !m.Read.Is(tree.Map):
		return ", so everything under " + name + " is lost"
	case m.Written != m.Entry.Value:
		name = "this item of " + name
	}
	words := ", so it reads " + name + " as " + english.ShortenMiddle(jsondoc.Inline(m.Read), 60)
	if len(m.Path) == 2 && m.Path[0] == "od" && vocab.Clues[m.Path[1]] != nil && p.SkillKeys()&vocab.OpenDesign != 0 {
		if setting := p.Skill.Setting(m.Path[1]); setting.Guessed {
			words += " and guesses the value: " + setting.String()
		}
	}
	return words
}

var readerFails = &diagnostics.Rule{
	Name:     "reader-fails",
	Severity: vocab.Error,
	Summary:  "Valid YAML makes Open Design's frontmatter reader fail.",
	Why: "Open Design's reader fails on a line with a colon directly inside a list, and the skill or its plugin " +
		"disappears with no message.",
	Bad:  diagnostics.Skill("triggers:", "  - tide table from", "    https://example.com"),
	Good: diagnostics.Skill(`triggers: ["tide table from https://example.com"]`),
	Check: onSkill(func(p *diagnostics.Pass) {
		s := p.Skill
		if !p.ForOpenDesign() || s.Lines.Crash == nil || s.Fence != nil || len(s.Slips) > 0 {
			return
		}
		const failure = "it reads this line as a key inside a list, fails, and drops the skill"
		i := culprit(p)
		if i < 0 {
			p.Report(s.File.Place(*s.Lines.Crash), "Open Design does not use a full YAML parser: %s", failure)
			return
		}
		m := s.Misreads[i]
		finding := p.Report(s.File.Place(*s.Lines.Crash), "%s, so %s", explanations[m.Cause].cause, failure)
		repair(p, finding.See(s.File.Place(m.Span), "the misreading starts here"), m)
	}),
}

var commentReadAsValue = &diagnostics.Rule{
	Name:     "comment-read-as-value",
	Severity: vocab.Warning,
	Summary:  "Open Design reads a comment at the end of a line as part of the value.",
	Why: "Open Design does not use a full YAML parser. `deck # note` is not a valid mode, so the mode is guessed, " +
		"and with a comment after `od:` everything under that key is lost.",
	Bad:   diagnostics.Skill("od:", "  mode: deck # slides"),
	Good:  diagnostics.Skill("od:", "  # slides", "  mode: deck"),
	Check: reportMisreads(frontmatter.Comment),
}

var escapeReadLiterally = &diagnostics.Rule{
	Name:     "escape-read-literally",
	Severity: vocab.Warning,
	Summary:  "Open Design does not decode escape sequences in a quoted value.",
	Why:      "Users see the backslashes, or a doubled apostrophe, on the skill's card and in its prompt.",
	Bad:      diagnostics.Skill("od:", `  example_prompt: "Chart \"spring\" tides."`),
	Good:     diagnostics.Skill("od:", `  example_prompt: 'Chart "spring" tides.'`),
	Check:    reportMisreads(frontmatter.Escape),
}

var wrappedValueCut = &diagnostics.Rule{
	Name:     "wrapped-value-cut",
	Severity: vocab.Warning,
	Summary:  "Open Design reads only the first line of a wrapped value.",
	Why:      "The rest is lost, unless the value is a `|` block.",
	Bad:      diagnostics.Skill("od:", "  example_prompt: Chart the tides", "    for next week."),
	Good:     diagnostics.Skill("od:", "  example_prompt: Chart the tides for next week."),
	Check:    reportMisreads(frontmatter.Wrapped),
}

var valueMisread = &diagnostics.Rule{
	Name:     "value-misread",
	Severity: vocab.Warning,
	Summary:  "Open Design reads valid YAML as something else.",
	Why: "Open Design reads the frontmatter line by line. It does not support maps in braces, anchors, quoted keys, " +
		"`True` or `|+`, and it reads any list item with a colon as a map.",
	Bad:  diagnostics.Skill("od: { mode: deck }"),
	Good: diagnostics.Skill("od:", "  mode: deck"),
	Check: reportMisreads(
		frontmatter.BlockHeader, frontmatter.FlowMap, frontmatter.TrailingSpace, frontmatter.Nested,
		frontmatter.ColonInItem, frontmatter.BareDash, frontmatter.Reference, frontmatter.QuotedKey,
		frontmatter.Spelling, frontmatter.SkippedLine),
}

var foldedBlockKeepsBreaks = &diagnostics.Rule{
	Name:     "folded-block-keeps-breaks",
	Severity: vocab.Hint,
	Summary:  "Open Design keeps the line breaks of a `>` block.",
	Why:      "No word is lost, but the text is shown with a line break wherever the file has one.",
	Bad:      diagnostics.Skill("od:", "  example_prompt: >-", "    Chart the tides", "    for next week."),
	Good:     diagnostics.Skill("od:", "  example_prompt: Chart the tides for next week."),
	Check:    reportMisreads(frontmatter.Folded),
}
