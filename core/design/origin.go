package design

import (
	"path"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Origin is who wrote a file that the manifest calls derived. It decides whether the file may be replaced whole.
type Origin uint8

// The origins of a file.
const (
	// Generated holds nothing that the generator would not write.
	Generated Origin = iota
	// Amended was generated, and has since gained something that a rebuild would drop.
	Amended
	// Foreign shows no sign of the generator, and is never replaced.
	Foreign
)

func content(file *text.File) string { return js.Trim(strings.ReplaceAll(file.Text, "\r\n", "\n")) }

// originOfTailwind judges line by line, as the generator writes only a few kinds of line.
func originOfTailwind(file *text.File) Origin {
	everyLine := tailwindTheme(func(string) bool { return true })
	generated := map[string]bool{"": true}
	for line := range strings.Lines(everyLine) {
		generated[js.Trim(line)] = true
	}
	for line := range strings.Lines(content(file)) {
		if generated[js.Trim(line)] {
			continue
		}
		if strings.Contains(file.Text, tailwindNotice) {
			return Amended
		}
		return Foreign
	}
	return Generated
}

// originOfJSON looks for a marker that only the generator writes, and then for keys that a fresh copy lacks.
func originOfJSON(file *text.File, marker string, fresh *tree.Node) Origin {
	source := content(file)
	switch {
	case path.Ext(file.Path) != ".json" || path.Base(file.Path) == vocab.MetadataFile:
		return Foreign
	case source == "" || source == "{}":
		return Generated
	case !strings.Contains(source, marker):
		return Foreign
	}
	stored := jsondoc.Parse(file)
	if !stored.Valid() {
		return Amended // by a comment, say, or a merge conflict
	}
	known := keysWithin(fresh)
	for _, optional := range []string{"title", "description", "sourceName"} {
		known[optional] = true
	}
	for key := range keysWithin(stored.Root) {
		if !known[key] {
			return Amended
		}
	}
	return Generated
}

// originOfTokenJSON also looks for what a person can add under the generator's own keys: a token, or a reason.
// The report may once have held either, but a rebuild would drop the only copy.
func originOfTokenJSON(file *text.File, fresh *tree.Node) Origin {
	if origin := originOfJSON(file, tokenJSONFormat, fresh); origin != Generated {
		return origin
	}
	names := map[string]bool{}
	reasons := []string{declaredReason}
	for _, token := range fresh.Get("tokens").Elements() {
		names[token.Get("name").String()] = true
		reasons = append(reasons, token.Get("reason").String())
	}
	allReasons := strings.Join(reasons, "\n")
	for _, token := range jsondoc.Parse(file).Root.Get("tokens").Elements() {
		name := token.Get("name").String()
		addsToken := !names[name] && vocab.FindToken(name) == nil
		addsReason := names[name] && !strings.Contains(allReasons, token.Get("reason").String())
		if addsToken || addsReason {
			return Amended
		}
	}
	return Generated
}

// RebuildMayLoseValue reports whether a derived file may hold a better value for some token than tokens.css does.
func (p *Package) RebuildMayLoseValue(file *text.File) bool {
	holdsValues := p.Report != nil && p.TokenJSON != nil && (file == p.Report.File || file == p.TokenJSON)
	if !holdsValues {
		return false
	}
	_, hasMisfit := p.misfitChange()
	return hasMisfit || p.hasEditedValue()
}

// hasEditedValue reports whether the report and design-tokens.json give a token two values. They are generated
// together, so a person has changed one of them.
func (p *Package) hasEditedValue() bool {
	if p.tokenJSONFitsReport() {
		return false
	}
	for _, token := range jsondoc.Parse(p.TokenJSON).Root.Get("tokens").Elements() {
		entry, isReported := p.Report.entry(token.Get("name").String())
		if isReported && entry.value != token.Get("value").String() {
			return true
		}
	}
	return false
}

func keysWithin(root *tree.Node) map[string]bool {
	keys := map[string]bool{}
	root.Walk(func(node *tree.Node) {
		for _, entry := range node.Entries {
			keys[entry.Key.Str] = true
		}
	})
	return keys
}
