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

// Stale is a derived file that the manifest guard would refuse.
type Stale struct {
	File   *text.File
	Reason string
	// Refresh gives the edits that bring it up to date. It is nil where a rebuild would not help.
	Refresh func() []text.Edit
}

// StaleFiles mirrors the rebuild-and-compare part of the manifest guard.
func (p *Package) StaleFiles() []Stale {
	if p.Tokens == nil || !p.Manifest.Fits() {
		return nil
	}
	declared := readLines(p.Tokens.File.Text)
	return slices.DeleteFunc([]Stale{p.checkTailwind(declared), p.checkReport(declared), p.checkTokenJSON(), p.checkInventory()},
		func(s Stale) bool { return s.Reason == "" })
}

func rewrite(file *text.File, content string) []text.Edit {
	return []text.Edit{file.Replace(text.Span{End: len(file.Text)}, content).Smallest()}
}

func withLF(file *text.File) string { return strings.ReplaceAll(file.Text, "\r\n", "\n") }

// TailwindHeader is how tailwind-v4.css begins.
const TailwindHeader = "/* Derived from tokens.css. Keep tokens.css as the source of truth. */\n@import \"tailwindcss\";\n@import \"./tokens.css\";\n\n@theme {\n"

func (p *Package) checkTailwind(declared map[string]Declaration) Stale {
	if p.Tailwind == nil {
		return Stale{}
	}
	var theme strings.Builder
	theme.WriteString(TailwindHeader)
	for _, token := range vocab.Tokens {
		if declared[token.Name].Name != "" {
			for _, name := range token.TailwindNames() {
				theme.WriteString("  " + name + ": var(" + token.Name + ");\n")
			}
		}
	}
	if theme.WriteString("}\n"); withLF(p.Tailwind) == theme.String() {
		return Stale{}
	}
	return Stale{p.Tailwind, "it is not what the tokens in tokens.css give", func() []text.Edit { return rewrite(p.Tailwind, theme.String()) }}
}

// Report is the token contract report. Its tree is large, so only what the guard compares is kept.
type Report struct {
	File *text.File
	// Fault says why the guard cannot read it.
	Fault   string
	entries []reportEntry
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

const citationPrefix = vocab.TokensFile + ":"

var hashSeed = maphash.MakeSeed()

func parseReport(file *text.File) *Report {
	document := jsondoc.Parse(file)
	root, report := document.Root, &Report{File: file}
	if !document.Valid() || !root.Get("generatedAt").Is(tree.String) || !root.Get("summary").Is(tree.Map) || !root.Get("tokens").Is(tree.List) {
		report.Fault = "it is not JSON with generatedAt, summary and tokens"
		return report
	}
	report.entries = make([]reportEntry, 0, len(root.Get("tokens").Items))
	for _, item := range root.Get("tokens").Items {
		sources := item.Get("sources")
		if !sources.Is(tree.List) || len(sources.Strings()) != len(sources.Items) ||
			slices.ContainsFunc([]string{"name", "layer", "value", "confidence", "reason"}, func(key string) bool { return !item.Get(key).Is(tree.String) }) {
			report.Fault = "an entry of tokens lacks its name, layer, value, confidence, reason or sources"
			return report
		}
		entry := reportEntry{name: item.Get("name").Str, value: item.Get("value").Str, valueSpan: item.Get("value").Span, sourcesSpan: sources.Span}
		entry.sourceName = cmp.Or(item.Get("sourceName").String(), entry.name)
		for _, source := range sources.Items {
			if strings.HasPrefix(source.Str, citationPrefix) {
				entry.citations = append(entry.citations, source.Content().Span)
			}
		}
		report.entries = append(report.entries, entry)
	}
	report.tokenJSON = maphash.String(hashSeed, renderTokenJSON(root))
	return report
}

func renderTokenJSON(report *tree.Node) string {
	tokens := tree.NewList()
	for _, item := range report.Get("tokens").Elements() {
		token := &tree.Node{Kind: tree.Map, Entries: make([]tree.Entry, 0, 8)}
		for _, key := range []string{"name", "value", "type", "layer", "confidence", "reason", "sources", "sourceName"} {
			if key == "type" {
				token.SetString(key, string(vocab.KindOfToken(item.Get("name").String())))
			} else if entry, found := item.Entry(key); found {
				token.Entries = append(token.Entries, entry)
			}
		}
		tokens.Items = append(tokens.Items, token)
	}
	return tree.NewMap().Set("schemaVersion", tree.NewNumber(1)).SetString("format", "od-design-tokens/v1").SetString("contract", "TOKEN_SCHEMA").
		Set("generatedAt", report.Get("generatedAt")).
		Set("source", tree.NewMap().SetString("tokensCss", vocab.TokensFile).SetString("tokenContractReport", "source/token-contract.report.json")).
		Set("summary", report.Get("summary")).Set("tokens", tokens).JSON("  ") + "\n"
}

func (p *Package) checkTokenJSON() Stale {
	switch {
	case p.TokenJSON == nil:
	case p.Manifest.Get("sourceFiles", "report") == nil:
		return Stale{File: p.TokenJSON, Reason: "it is built from the report, and the manifest has no sourceFiles.report"}
	case p.Report != nil && p.Report.Fault == "" && maphash.String(hashSeed, withLF(p.TokenJSON)) != p.Report.tokenJSON:
		return Stale{p.TokenJSON, "it is not what the token report gives", func() []text.Edit { return p.refreshTokenJSON(nil) }}
	}
	return Stale{}
}

// refreshTokenJSON rebuilds design-tokens.json from the report as it will be after some edits.
func (p *Package) refreshTokenJSON(reportEdits []text.Edit) []text.Edit {
	report := jsondoc.Parse(&text.File{Text: text.Apply(p.Report.File.Text, reportEdits)})
	return append(reportEdits, rewrite(p.TokenJSON, renderTokenJSON(report.Root))...)
}

func (p *Package) checkReport(declared map[string]Declaration) Stale {
	if p.TokenJSON == nil || p.Report == nil {
		return Stale{}
	}
	file := p.Report.File
	stale := Stale{File: file, Reason: p.Report.Fault}
	var edits []text.Edit
	outdated := func(edit text.Edit, format string, args ...any) {
		if edits = append(edits, edit); stale.Reason == "" {
			stale.Reason = fmt.Sprintf(format, args...)
		}
	}
	listed := map[string]bool{}
	for _, entry := range p.Report.entries {
		listed[entry.name] = true
		if actual := declared[entry.name]; actual.Name != "" && actual.Value != js.Squeeze(entry.value) {
			outdated(file.Replace(entry.valueSpan, tree.NewString(actual.Value).JSON("")), "it gives %s the value %s, and tokens.css has %s",
				entry.name, english.Quote(entry.value), english.Quote(actual.Value))
		}
		source, isDeclared := declared[entry.sourceName]
		if !isDeclared {
			continue
		}
		citation := citationPrefix + strconv.Itoa(p.Tokens.File.LineNumber(source.Span.Start)+1)
		if len(entry.citations) == 0 {
			addition := `"` + citation + `"`
			if js.Trim(file.Slice(entry.sourcesSpan)[1:]) != "]" {
				addition += ", "
			}
			outdated(file.Insert(entry.sourcesSpan.Start+1, addition), "it cites no line of tokens.css for %s", entry.name)
		}
		for _, cited := range entry.citations {
			if file.Slice(cited) != citation {
				outdated(file.Replace(cited, citation), "it cites %s for %s, which is now at %s", english.Shorten(file.Slice(cited), 40), entry.name, citation)
			}
		}
	}
	for _, token := range vocab.Tokens {
		if p.Report.Fault == "" && !listed[token.Name] {
			return Stale{File: file, Reason: "it has no entry for " + token.Name}
		}
	}
	if len(edits) > 0 {
		stale.Refresh = func() []text.Edit { return p.refreshTokenJSON(edits) }
	}
	return stale
}
