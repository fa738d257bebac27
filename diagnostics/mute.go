package diagnostics

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/markup"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

const (
	muteMark      = "od-lsp:"
	commentOpener = `(?:#|/\*|<!--)[ \t]*`
	ruleName      = `[a-z][a-z0-9]*(?:-[a-z0-9]+)*`
	ruleNames     = ruleName + `(?:,[ \t]*` + ruleName + `)*`
	// wholeFile is the line of a mute that covers them all.
	wholeFile = -1
)

// A mute is a comment that names one or more rules. Anything after them is the author's reason.
var muteComment = regexp.MustCompile(commentOpener + muteMark + `[ \t]*(ignore-file|ignore)[ \t]+(` + ruleNames + `)`)

// mute is one rule's name in such a comment.
type mute struct {
	rule text.Place
	// line is the one that it covers.
	line int
	// alone says that the comment has its line to itself and names no other rule.
	alone bool
	used  bool
}

func findMutes(file *text.File) []*mute {
	if path.Ext(file.Path) == ".json" || !file.Contains(muteMark) {
		return nil
	}
	inCode := markup.CodeFences(file.Text)
	var mutes []*mute
	last := -1
	for at := range text.Occurrences(file.Text, muteMark) {
		number := file.LineNumber(at)
		isExample := path.Ext(file.Path) == ".md" && inCode(at)
		if number != last && !isExample {
			mutes = append(mutes, mutesOnLine(file, number)...)
		}
		last = number
	}
	// Stacked mutes all cover the line below the stack.
	below := map[int]int{}
	for _, m := range slices.Backward(mutes) {
		own := file.LineNumber(m.rule.Span.Start)
		below[own] = max(own+1, below[own+1])
		if m.line != wholeFile {
			m.line = below[own]
		}
	}
	return mutes
}

func mutesOnLine(file *text.File, number int) []*mute {
	line := file.Line(number)
	source := file.Slice(line)
	match := muteComment.FindStringSubmatchIndex(source)
	if match == nil {
		return nil
	}
	before, after := source[:match[0]], source[match[1]:]
	verb, names := source[match[2]:match[3]], source[match[4]:match[5]]
	if strings.HasSuffix(before, "`") {
		return nil // quoted in prose
	}
	covered := number + 1
	if verb == "ignore-file" {
		covered = wholeFile
	}
	fillsLine := js.Trim(before) == "" && slices.Contains([]string{"", "*/", "-->"}, js.Trim(after))
	var mutes []*mute
	start := line.Start + match[4]
	for name := range strings.SplitSeq(names, ",") {
		span := text.TrimSpan(file.Text, text.Span{Start: start, End: start + len(name)})
		mutes = append(mutes, &mute{rule: file.Place(span), line: covered, alone: fillsLine && name == names})
		start += len(name) + len(",")
	}
	return mutes
}

// applyMutes removes muted findings. If every rule has run, it also reports mutes that did nothing.
func (c *Checker) applyMutes(asset *index.Asset, findings []*Finding, complete bool) []*Finding {
	if asset.Craft != nil {
		return findings
	}
	var all []*mute
	byFile := map[*text.File][]*mute{}
	for _, file := range asset.Files {
		byFile[file] = findMutes(file)
		all = append(all, byFile[file]...)
	}
	var kept []*Finding
	for _, finding := range findings {
		covering := mutesOf(asset, finding, byFile[finding.File])
		for _, m := range covering {
			m.used = true
		}
		if len(covering) == 0 {
			kept = append(kept, finding)
		}
	}
	if !complete {
		return kept
	}
	unused := run(asset, unusedIgnore, func(p *Pass) {
		for _, m := range all {
			if !m.used && !c.isSkipped(m.rule.Text(), asset) {
				c.reportUnused(p, m)
			}
		}
	})
	return append(kept, unused...)
}

// mutesOf picks those of a file's mutes that cover a finding.
func mutesOf(asset *index.Asset, f *Finding, mutes []*mute) []*mute {
	var named []*mute
	for _, m := range mutes {
		if m.rule.Text() == f.Rule.Name {
			named = append(named, m)
		}
	}
	if len(named) == 0 {
		return nil
	}
	lines := []int{wholeFile, f.File.LineNumber(f.Span.Start), muteLine(asset, f)}
	for _, place := range f.mutedAt {
		lines = append(lines, f.File.LineNumber(place.Span.Start))
	}
	if f.AboutWholeFile() {
		lines = append(lines, 1) // it stays on the first line, which a mute put above it becomes
	}
	return slices.DeleteFunc(named, func(m *mute) bool { return !slices.Contains(lines, m.line) })
}

func (c *Checker) reportUnused(p *Pass, m *mute) {
	name, file := m.rule.Text(), m.rule.File
	known := vocab.Names(c.summaries())
	var finding *Finding
	if slices.Contains(known, name) {
		finding = p.Report(m.rule, "this mutes the rule %q, but that rule reports nothing here. Remove the mute", name)
	} else {
		near, question := DidYouMean(vocab.NoRef, name, known)
		finding = p.Report(m.rule, "this mutes nothing, because there is no rule called %s%s",
			english.Quote(name), question)
		finding.SuggestName(m.rule, near)
	}
	if m.alone {
		finding.Suggest("Remove the mute", file.Delete(file.WholeLines(m.rule.Span)))
	}
}
