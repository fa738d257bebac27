package engine

import (
	"cmp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// Finding is a mistake, ready to be shown. It holds no file and no parse, so its asset need not stay in memory.
type Finding struct {
	Location
	Severity vocab.Severity
	Rule     string
	Message  string
	// Excerpt is nil on an empty line.
	Excerpt *Excerpt
	Related []Related
	// Fixes are alternatives, the best first.
	Fixes []Fix
	// LineHash is what GitHub knows the finding's line by. It is set only on request.
	LineHash string

	// key and offset order the findings, and subjects are what a baseline knows this one by.
	key      string
	offset   int
	subjects []string
	// former is what an earlier release's baseline may hold in its place.
	former []diagnostics.Identity
	// baseline is the key of the one that its config names, and isStrict says that this config fails for a warning.
	baseline string
	isStrict bool
}

// Range is a part of a file. Lines and characters count from zero.
type Range struct {
	Start text.Position `json:"start"`
	End   text.Position `json:"end"`
}

// Location is a range in a named file.
type Location struct {
	Path string `json:"path"`
	// Range counts UTF-16 units, as protocols do, and Characters counts code points, as people do.
	Range      Range `json:"range"`
	Characters Range `json:"-"`
}

// Related is another place that helps to understand a finding.
type Related struct {
	Location
	Message string `json:"message"`
}

// Fix is one way to resolve a finding.
type Fix struct {
	// ID is what FixOptions.Only takes.
	ID    string `json:"-"`
	Title string `json:"title"`
	// Safe says that it needs no guess about what the author meant.
	Safe bool `json:"safe"`
	// Change is set only on request.
	*Change
}

// Excerpt is the line on which a finding starts, printable and cut to a terminal's width.
type Excerpt struct{ Before, Marked, After string }

// HasSafeFix reports whether fixing needs no guess to mend the finding.
func (f *Finding) HasSafeFix() bool {
	return slices.ContainsFunc(f.Fixes, func(fix Fix) bool { return fix.Safe })
}

// Render detaches a rule's finding from its asset. Paths become relative to a folder.
func Render(f *diagnostics.Finding, dir string) Finding {
	rendered := Finding{
		Location: locate(f.Place, dir),
		Severity: f.Severity,
		Rule:     f.Rule.Name,
		Message:  f.Message,
		Excerpt:  excerptOf(f.Place),
		key:      f.File.Path,
		offset:   f.Span.Start,
		subjects: subjectsOf(f),
		former:   formerOf(f),
	}
	for _, related := range f.Related {
		rendered.Related = append(rendered.Related, Related{locate(related.Place, dir), related.Message})
	}
	for _, fix := range f.Fixes {
		rendered.Fixes = append(rendered.Fixes, Fix{Title: fix.Title, Safe: fix.Safe})
	}
	return rendered
}

func compareFindings(a, b Finding) int {
	return cmp.Or(strings.Compare(a.key, b.key), cmp.Compare(a.offset, b.offset), strings.Compare(a.Rule, b.Rule))
}

func locate(at text.Place, dir string) Location {
	return Location{
		Path:       pathkey.Relative(dir, at.File.Path),
		Range:      rangeOf(at, text.UTF16),
		Characters: rangeOf(at, text.UTF32),
	}
}

func rangeOf(at text.Place, encoding text.Encoding) Range {
	return Range{at.File.Position(at.Span.Start, encoding), at.File.Position(at.Span.End, encoding)}
}

// excerptReach is how many characters of a long line are shown before and from the start of a finding.
const excerptReach = 70

func excerptOf(at text.Place) *Excerpt {
	file := at.File
	line := file.LineAt(at.Span.Start)
	start := min(max(at.Span.Start, file.Start()), line.End)
	end := max(start, min(at.Span.End, line.End))
	line.Start = min(max(line.Start, file.Start()), start)
	if line.Len() == 0 {
		return nil
	}
	show := func(part string, reach int) string {
		return strings.Clone(english.Shorten(strings.ReplaceAll(part, "\t", "  "), reach))
	}
	before := file.Text[line.Start:start]
	if len(before) > excerptReach {
		before = "…" + strings.ToValidUTF8(before[len(before)-excerptReach/2:], "")
	}
	marked := show(file.Text[start:end], excerptReach)
	return &Excerpt{
		Before: show(before, 2*excerptReach),
		Marked: marked,
		After:  show(file.Text[end:line.End], max(10, excerptReach-len(marked))),
	}
}
