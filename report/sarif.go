package report

import (
	"fmt"
	"net/url"
	"strings"

	"od-lsp/core/explain"
	"od-lsp/core/jsondoc"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/engine"
	"od-lsp/kinds"
)

// The parts of SARIF 2.1.0 that are written.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Runs    []sarifRun `json:"runs"`
		Version string     `json:"version"`
	}
	sarifRun struct {
		ColumnKind  string            `json:"columnKind"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
		Tool        sarifTool         `json:"tool"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool                `json:"executionSuccessful"`
		Notifications       []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifTool struct {
		Driver sarifDriver `json:"driver"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Rules   []sarifRule `json:"rules"`
		Version string      `json:"version"`
	}
	sarifRule struct {
		DefaultConfiguration sarifConfiguration `json:"defaultConfiguration"`
		FullDescription      sarifText          `json:"fullDescription"`
		Help                 sarifHelp          `json:"help"`
		ID                   string             `json:"id"`
		ShortDescription     sarifText          `json:"shortDescription"`
	}
	sarifConfiguration struct {
		Level string `json:"level"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifHelp struct {
		Markdown string `json:"markdown"`
		Text     string `json:"text"`
	}
	sarifResult struct {
		Fixes               []sarifFix        `json:"fixes,omitempty"`
		Level               string            `json:"level"`
		Locations           []sarifLocation   `json:"locations"`
		Message             sarifText         `json:"message"`
		PartialFingerprints sarifFingerprints `json:"partialFingerprints"`
		RelatedLocations    []sarifLocation   `json:"relatedLocations,omitempty"`
		RuleID              string            `json:"ruleId"`
		RuleIndex           int               `json:"ruleIndex"`
	}
	sarifFingerprints struct {
		LineHash string `json:"primaryLocationLineHash"`
	}
	sarifLocation struct {
		ID               *int          `json:"id,omitempty"`
		Message          sarifText     `json:"message,omitzero"`
		PhysicalLocation sarifPhysical `json:"physicalLocation"`
	}
	sarifPhysical struct {
		ArtifactLocation sarifArtifact `json:"artifactLocation"`
		Region           sarifRegion   `json:"region"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		EndColumn   int `json:"endColumn"`
		EndLine     int `json:"endLine"`
		StartColumn int `json:"startColumn"`
		StartLine   int `json:"startLine"`
	}
)

// SARIF prints a SARIF 2.1.0 log. The failure is what kept the run from finishing, or nil.
func (p *Printer) SARIF(checked engine.Checked, version string, failure error) {
	driver := sarifDriver{Name: "od-lsp", Version: version}
	ruleIndex := map[string]int{}
	for i, rule := range kinds.Rules() {
		ruleIndex[rule.Name] = i
		driver.Rules = append(driver.Rules, sarifRule{
			ID:                   rule.Name,
			ShortDescription:     sarifMessage(rule.Summary),
			FullDescription:      sarifMessage(rule.Why),
			Help:                 sarifHelpFor(rule),
			DefaultConfiguration: sarifConfiguration{sarifLevel(rule.Severity)},
		})
	}
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}, Tool: sarifTool{driver}}
	run.Invocations = []sarifInvocation{sarifInvocationOf(failure)}
	for _, finding := range checked.Findings {
		run.Results = append(run.Results, sarifResultOf(finding, ruleIndex[finding.Rule]))
	}
	log := sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
	p.WriteString(jsondoc.Encode(log, "  "))
}

// sarifInvocationOf keeps a reader from taking a failed run for a clean one, and closing the alerts that it lacks.
func sarifInvocationOf(failure error) sarifInvocation {
	if failure == nil {
		return sarifInvocation{ExecutionSuccessful: true}
	}
	return sarifInvocation{Notifications: []sarifNotification{{Level: "error", Message: sarifMessage(failure.Error())}}}
}

func sarifResultOf(f engine.Finding, ruleIndex int) sarifResult {
	result := sarifResult{
		RuleID:              f.Rule,
		RuleIndex:           ruleIndex,
		Level:               sarifLevel(f.Severity),
		Message:             sarifMessage(f.Message),
		Locations:           []sarifLocation{{PhysicalLocation: sarifPlace(f.Location)}},
		Fixes:               sarifFixes(f.Fixes),
		PartialFingerprints: sarifFingerprints{f.LineHash},
	}
	for i, related := range f.Related {
		result.RelatedLocations = append(result.RelatedLocations, sarifLocation{
			ID:               &i,
			Message:          sarifMessage(related.Message),
			PhysicalLocation: sarifPlace(related.Location),
		})
	}
	return result
}

func sarifPlace(at engine.Location) sarifPhysical {
	return sarifPhysical{sarifArtifactAt(at.Path), sarifRegionOf(at.Range)}
}

func sarifArtifactAt(name string) sarifArtifact {
	return sarifArtifact{(&url.URL{Path: name}).String()}
}

// sarifHelpFor escapes nothing: help takes no arguments, and its examples are shown as they are written.
func sarifHelpFor(rule *diagnostics.Rule) sarifHelp {
	var entry Printer
	entry.Explain(rule)
	text := fmt.Sprintf("%s %s For examples, run: od-lsp explain %s", rule.Summary, rule.Why, rule.Name)
	return sarifHelp{Text: explain.Plain(text), Markdown: entry.String()}
}

func sarifRegionOf(r engine.Range) sarifRegion {
	return sarifRegion{
		StartLine:   r.Start.Line + 1,
		StartColumn: r.Start.Character + 1,
		EndLine:     r.End.Line + 1,
		EndColumn:   r.End.Character + 1,
	}
}

func sarifLevel(severity vocab.Severity) string {
	if severity > vocab.Warning {
		return "note"
	}
	return severity.String()
}

// In a SARIF message, brackets would start a link and braces a placeholder.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(s string) sarifText { return sarifText{sarifEscapes.Replace(s)} }
