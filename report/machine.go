package report

import (
	"net/url"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

type object = map[string]any

type span struct {
	Start text.Position `json:"start"`
	End   text.Position `json:"end"`
}

func spanOf(at text.Place, encoding text.Encoding) span {
	return span{at.File.Position(at.Span.Start, encoding), at.File.Position(at.Span.End, encoding)}
}

// JSON prints findings with zero-based UTF-16 ranges, as the protocol has them.
func (p *Printer) JSON(findings []*diagnostics.Finding, withStatistics bool) {
	type diagnostic struct {
		Path     string `json:"path"`
		Range    span   `json:"range"`
		Severity string `json:"severity"`
		Code     string `json:"code"`
		Message  string `json:"message"`
	}
	list := []diagnostic{}
	for _, f := range findings {
		list = append(list, diagnostic{p.path(f.File.Path), spanOf(f.Place, text.UTF16), f.Severity.String(), f.Rule.Name, f.Message})
	}
	document := object{"diagnostics": list}
	if withStatistics {
		document["statistics"] = countByRule(findings)
	}
	p.json(document, "")
}

func sarifLevel(severity vocab.Severity) string {
	if severity > vocab.Warning {
		return "note"
	}
	return severity.String()
}

// In a SARIF message, brackets would start a link and braces a placeholder.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// SARIF prints a SARIF 2.1.0 log.
func (p *Printer) SARIF(findings []*diagnostics.Finding, rules []*diagnostics.Rule, version string) {
	location := func(at text.Place) object {
		r := spanOf(at, text.UTF16)
		return object{"physicalLocation": object{
			"artifactLocation": object{"uri": (&url.URL{Path: p.path(at.File.Path)}).String()},
			"region":           object{"startLine": r.Start.Line + 1, "startColumn": r.Start.Character + 1, "endLine": r.End.Line + 1, "endColumn": r.End.Character + 1},
		}}
	}
	described, results := []object{}, []object{}
	for _, rule := range rules {
		described = append(described, object{"id": rule.Name, "shortDescription": object{"text": sarifEscapes.Replace(rule.Summary)},
			"fullDescription": object{"text": sarifEscapes.Replace(rule.Why)}, "defaultConfiguration": object{"level": sarifLevel(rule.Severity)}})
	}
	for _, f := range findings {
		result := object{"ruleId": f.Rule.Name, "ruleIndex": slices.IndexFunc(rules, func(r *diagnostics.Rule) bool { return r.Name == f.Rule.Name }),
			"level": sarifLevel(f.Severity), "message": object{"text": sarifEscapes.Replace(f.Message)}, "locations": []object{location(f.Place)}}
		var related []object
		for i, other := range f.Related {
			related = append(related, location(other.Place))
			related[i]["id"], related[i]["message"] = i, object{"text": sarifEscapes.Replace(other.Message)}
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		results = append(results, result)
	}
	p.json(object{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": []object{{
		"tool": object{"driver": object{"name": "od-lsp", "version": version, "rules": described}}, "columnKind": "utf16CodeUnits", "results": results,
	}}}, "  ")
}

var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub prints workflow commands that annotate a pull request.
func (p *Printer) GitHub(findings []*diagnostics.Finding) {
	for _, f := range findings {
		level, r := sarifLevel(f.Severity), spanOf(f.Place, text.UTF32)
		if level == "note" {
			level = "notice"
		}
		p.printf("::%s file=%s,line=%d,endLine=%d", level, english.Printable(githubProperty.Replace(p.path(f.File.Path))), r.Start.Line+1, r.End.Line+1)
		if r.Start.Line == r.End.Line { // GitHub takes columns only within one line
			p.printf(",col=%d,endColumn=%d", r.Start.Character+1, r.End.Character+1)
		}
		p.printf(",title=%s::%s\n", f.Rule.Name, githubData.Replace(f.Message))
	}
}
