package design

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// ReportFile is where the host's importer puts the report.
const ReportFile = "source/token-contract.report.json"

const (
	contractName   = "TOKEN_SCHEMA"
	citationPrefix = vocab.TokensFile + ":"
	declaredReason = "Declared in tokens.css."
)

var hashSeed = maphash.MakeSeed()

// Report is the token contract report. Its tree is large, so only what the guard compares is kept.
type Report struct {
	File *text.File
	// Fault says why the guard cannot read it.
	Fault   string
	entries []reportEntry
	// first is the position in entries of each name.
	first map[string]int
	// tokenJSON is the hash of the design-tokens.json that it gives.
	tokenJSON uint64
}

type reportEntry struct {
	name, sourceName string
	value            string
	valueSpan        text.Span
	// citations are the sources that point into tokens.css, and sourcesSpan is their list.
	citations   []text.Span
	sourcesSpan text.Span
}

func parseReport(file *text.File) *Report {
	document := jsondoc.Parse(file)
	root := document.Root
	hasKeys := root.Get("generatedAt").Is(tree.String) &&
		root.Get("summary").Is(tree.Map) &&
		root.Get("tokens").Is(tree.List)
	if !document.Valid() || !hasKeys {
		return &Report{File: file, Fault: "it is not JSON with generatedAt, summary and tokens"}
	}
	items := root.Get("tokens").Items
	report := &Report{File: file, entries: make([]reportEntry, 0, len(items)), first: make(map[string]int, len(items))}
	for i, item := range items {
		if !isWholeEntry(item) {
			report.Fault = "an entry of tokens lacks its name, layer, value, confidence, reason or sources"
			return report
		}
		entry := readEntry(item)
		report.entries = append(report.entries, entry)
		if _, isRepeat := report.first[entry.name]; !isRepeat {
			report.first[entry.name] = i
		}
	}
	report.tokenJSON = maphash.String(hashSeed, render(tokenJSON(root)))
	return report
}

func isWholeEntry(item *tree.Node) bool {
	for _, key := range []string{"name", "layer", "value", "confidence", "reason"} {
		if !item.Get(key).Is(tree.String) {
			return false
		}
	}
	sources := item.Get("sources")
	return sources.Is(tree.List) && len(sources.Strings()) == len(sources.Items)
}

func readEntry(item *tree.Node) reportEntry {
	name, value, sources := item.Get("name").Str, item.Get("value"), item.Get("sources")
	entry := reportEntry{
		name:        name,
		sourceName:  cmp.Or(item.Get("sourceName").String(), name),
		value:       value.Str,
		valueSpan:   value.Span,
		sourcesSpan: sources.Span,
	}
	for _, source := range sources.Items {
		if strings.HasPrefix(source.Str, citationPrefix) {
			entry.citations = append(entry.citations, source.Content().Span)
		}
	}
	return entry
}

// entry finds a token in a report that may not exist.
func (r *Report) entry(name string) (reportEntry, bool) {
	if r == nil {
		return reportEntry{}, false
	}
	i, found := r.first[name]
	if !found {
		return reportEntry{}, false
	}
	return r.entries[i], true
}

// citedLine is the one-based line of tokens.css on which the report last saw a token, or 0.
func (r *Report) citedLine(name string) int {
	entry, _ := r.entry(name)
	if len(entry.citations) == 0 || entry.sourceName != name {
		return 0
	}
	line, err := strconv.Atoi(strings.TrimPrefix(r.File.Slice(entry.citations[0]), citationPrefix))
	if err != nil {
		return 0
	}
	return line
}

func (t *Tokens) cite(declaration Declaration) string {
	return citationPrefix + strconv.Itoa(t.File.LineNumber(declaration.Span.Start)+1)
}

// newEntry is the report's entry for a token that tokens.css declares.
func (t *Tokens) newEntry(token vocab.Token, declaration Declaration) *tree.Node {
	return tree.NewMap().
		SetString("name", token.Name).
		SetString("layer", token.Layer.Name).
		SetString("value", declaration.Value).
		SetString("confidence", string(High)).
		SetString("reason", declaredReason).
		Set("sources", tree.NewStrings(t.cite(declaration))).
		SetString("sourceName", token.Name)
}

// corrections gathers the edits that bring a report up to date, and the reason for the first.
type corrections struct {
	reason string
	edits  []text.Edit
}

func (c *corrections) add(edit text.Edit, format string, args ...any) {
	if c.reason == "" {
		c.reason = fmt.Sprintf(format, args...)
	}
	c.edits = append(c.edits, edit)
}

// checkReport corrects the report entry by entry, as its reasons and other sources are a person's or an importer's.
func (p *Package) checkReport(declared map[string]Declaration) Stale {
	if p.TokenJSON == nil || p.Report == nil {
		return Stale{}
	}
	file := p.Report.File
	if p.Report.Fault != "" {
		return Stale{File: file, Reason: p.Report.Fault}
	}
	var needed corrections
	for _, entry := range p.Report.entries {
		p.correctEntry(&needed, entry, declared)
	}
	for _, token := range vocab.Tokens {
		if _, listed := p.Report.entry(token.Name); listed {
			continue
		}
		declaration, isDeclared := declared[token.Name]
		if !isDeclared {
			return Stale{File: file, Reason: "it has no entry for " + token.Name}
		}
		root := jsondoc.Parse(file).Root
		if len(root.Get("tokens").Items) == 0 {
			return Stale{File: file, Reason: "it has no entry for " + token.Name}
		}
		addition, _ := jsondoc.Append(root, p.Tokens.newEntry(token, declaration), "tokens")
		needed.add(addition, "it has no entry for %s", token.Name)
	}
	refresh := func() []text.Edit {
		edits := slices.Concat(needed.edits, p.regrade(declared))
		if follower := p.staleTokenJSON(edits); follower.Refresh != nil {
			return slices.Concat(edits, follower.Refresh())
		}
		return edits
	}
	return Stale{File: file, Reason: needed.reason, Refresh: refresh}
}

func (p *Package) correctEntry(needed *corrections, entry reportEntry, declared map[string]Declaration) {
	file := p.Report.File
	if actual, found := declared[entry.name]; found && actual.Value != js.Squeeze(entry.value) {
		needed.add(file.Replace(entry.valueSpan, tree.NewString(actual.Value).JSON("")),
			"it gives %s the value %s, and tokens.css has %s",
			entry.name, english.Quote(entry.value), english.Quote(actual.Value))
	}
	source, found := declared[entry.sourceName]
	if !found {
		return
	}
	citation := p.Tokens.cite(source)
	if len(entry.citations) == 0 {
		addition := `"` + citation + `"`
		if isEmpty := js.Trim(file.Slice(entry.sourcesSpan)[1:]) == "]"; !isEmpty {
			addition += ", "
		}
		needed.add(file.Insert(entry.sourcesSpan.Start+1, addition),
			"it cites no line of tokens.css for %s", entry.name)
	}
	for _, cited := range entry.citations {
		if file.Slice(cited) != citation {
			needed.add(file.Replace(cited, citation), "it cites %s for %s, which is now at %s",
				english.Shorten(file.Slice(cited), 40), entry.name, citation)
		}
	}
}
