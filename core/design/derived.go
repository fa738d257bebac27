package design

import (
	"hash/maphash"
	"slices"
	"strings"

	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Stale is a derived file that the manifest guard would refuse.
type Stale struct {
	File   *text.File
	Reason string
	Origin Origin
	// Refresh gives the edits that bring it up to date, and lose nothing that a person wrote.
	// It is nil where there are none.
	Refresh func() []text.Edit
	// Overwrite is set for an Amended file. It rebuilds the file, and drops what was added.
	Overwrite func() []text.Edit
}

// StaleFiles mirrors the rebuild-and-compare part of the manifest guard.
func (p *Package) StaleFiles() []Stale {
	if p.Tokens == nil || !p.Manifest.Fits() {
		return nil
	}
	declared := p.Tokens.byLine()
	all := []Stale{p.checkTailwind(declared), p.checkReport(declared), p.checkTokenJSON(), p.checkInventory()}
	return slices.DeleteFunc(all, func(s Stale) bool { return s.Reason == "" })
}

// MissedByGuard lists the tokens that are declared, but that the guard's reader does not see: it takes one
// behind a comment on its line for a part of that comment. A rebuild would leave them out.
func (p *Package) MissedByGuard() []string {
	seen := p.Tokens.byLine()
	var missed []string
	for _, token := range vocab.Tokens {
		if _, found := seen[token.Name]; !found && p.Tokens.Block.has(token.Name) {
			missed = append(missed, token.Name)
		}
	}
	return missed
}

// staleWhole describes a file that is mended by replacing all of it.
func staleWhole(file *text.File, reason string, origin Origin, fresh string) Stale {
	stale := Stale{File: file, Reason: reason, Origin: origin}
	replace := func() []text.Edit { return []text.Edit{rewrite(file, fresh)} }
	switch origin {
	case Generated:
		stale.Refresh = replace
	case Amended:
		stale.Overwrite = replace
	case Foreign:
	}
	return stale
}

func rewrite(file *text.File, content string) text.Edit {
	return file.Replace(file.Whole().Span, content).Smallest()
}

func withLF(file *text.File) string { return strings.ReplaceAll(file.Text, "\r\n", "\n") }

const tailwindNotice = "/* Derived from tokens.css. Keep tokens.css as the source of truth. */"

// TailwindHeader is how tailwind-v4.css begins.
const TailwindHeader = tailwindNotice + "\n@import \"tailwindcss\";\n@import \"./tokens.css\";\n\n@theme {\n"

func tailwindTheme(isDeclared func(name string) bool) string {
	var theme strings.Builder
	theme.WriteString(TailwindHeader)
	for _, token := range vocab.Tokens {
		if !isDeclared(token.Name) {
			continue
		}
		for _, name := range token.TailwindNames() {
			theme.WriteString("  " + name + ": var(" + token.Name + ");\n")
		}
	}
	theme.WriteString("}\n")
	return theme.String()
}

func (p *Package) checkTailwind(declared map[string]Declaration) Stale {
	if p.Tailwind == nil {
		return Stale{}
	}
	fresh := tailwindTheme(func(name string) bool { return declared[name].Name != "" })
	if withLF(p.Tailwind) == fresh {
		return Stale{}
	}
	return staleWhole(p.Tailwind, "it is not what the tokens in tokens.css give", originOfTailwind(p.Tailwind), fresh)
}

const tokenJSONFormat = "od-design-tokens/v1"

// tokenJSON mirrors the host's builder of design-tokens.json, which reads the report and not tokens.css.
func tokenJSON(report *tree.Node) *tree.Node {
	keys := []string{"name", "value", "type", "layer", "confidence", "reason", "sources", "sourceName"}
	tokens, typeKey := tree.NewList(), tree.NewString("type")
	for _, item := range report.Get("tokens").Elements() {
		token := &tree.Node{Kind: tree.Map, Entries: make([]tree.Entry, 0, len(keys))}
		for _, key := range keys {
			if key == typeKey.Str {
				kind := tree.NewString(string(vocab.KindOfToken(item.Get("name").String())))
				token.Entries = append(token.Entries, tree.Entry{Key: typeKey, Value: kind})
			} else if entry, found := item.Entry(key); found {
				token.Entries = append(token.Entries, entry)
			}
		}
		tokens.Items = append(tokens.Items, token)
	}
	source := tree.NewMap().
		SetString("tokensCss", vocab.TokensFile).
		SetString("tokenContractReport", ReportFile)
	return tree.NewMap().
		Set("schemaVersion", tree.NewNumber(1)).
		SetString("format", tokenJSONFormat).
		SetString("contract", contractName).
		Set("generatedAt", report.Get("generatedAt")).
		Set("source", source).
		Set("summary", report.Get("summary")).
		Set("tokens", tokens)
}

// render spells a derived JSON file as the host does.
func render(root *tree.Node) string { return root.JSON("  ") + "\n" }

func (p *Package) checkTokenJSON() Stale {
	switch {
	case p.TokenJSON == nil:
		return Stale{}
	case p.Manifest.Get("sourceFiles", "report") == nil:
		return Stale{
			File:   p.TokenJSON,
			Reason: "it is built from the report, and the manifest has no sourceFiles.report",
		}
	case p.Report == nil || p.Report.Fault != "":
		return Stale{}
	case p.tokenJSONFitsReport():
		return Stale{}
	}
	return p.staleTokenJSON(nil)
}

func (p *Package) tokenJSONFitsReport() bool {
	return maphash.String(hashSeed, withLF(p.TokenJSON)) == p.Report.tokenJSON
}

// staleTokenJSON compares design-tokens.json with the report as it will be after some edits.
func (p *Package) staleTokenJSON(reportEdits []text.Edit) Stale {
	report := jsondoc.Parse(&text.File{Text: text.Apply(p.Report.File.Text, reportEdits)})
	fresh := tokenJSON(report.Root)
	origin := originOfTokenJSON(p.TokenJSON, fresh)
	return staleWhole(p.TokenJSON, "it is not what the token report gives", origin, render(fresh))
}
