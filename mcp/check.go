package mcp

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/core/vocab"
	"od-lsp/engine"
)

// Scope is the arguments that say which findings are meant.
type Scope struct {
	Path        string   `json:"path,omitempty" jsonschema:"A folder, or a file for its whole asset. Default: all."`
	Host        string   `json:"host,omitempty" jsonschema:"Check every skill for these hosts, separated by commas."`
	Submit      bool     `json:"submit,omitempty" jsonschema:"Predict a pull request to Open Design."`
	Select      []string `json:"select,omitempty" jsonschema:"Only the findings of these rules."`
	MinSeverity string   `json:"minSeverity,omitempty" jsonschema:"Only findings of this severity or higher."`
}

func scopeWords() map[string][]string {
	return map[string][]string{"minSeverity": engine.SeverityNames()}
}

func (s Scope) options() engine.Options {
	return engine.Options{Paths: oneOrNone(s.Path), Hosts: splitHosts(s.Host), Submit: s.Submit}
}

type checkArguments struct {
	Scope
	Text *string `json:"text,omitempty" jsonschema:"Unsaved text to check as the file at path, which need not exist."`
	Paging
}

type checkResult struct {
	Counts counts `json:"counts"`
	Page
	Notices  []string  `json:"notices,omitempty" jsonschema:"What was not checked, and why."`
	Findings []finding `json:"findings" jsonschema:"The most severe first."`
}

type counts struct {
	Assets   int  `json:"assets"`
	Errors   int  `json:"errors" jsonschema:"A host drops or rejects the asset."`
	Warnings int  `json:"warnings" jsonschema:"A host misreads or ignores something."`
	Notes    int  `json:"notes" jsonschema:"Findings of severity info or hint."`
	Fixable  int  `json:"fixable" jsonschema:"Findings that the fix tool can fix safely."`
	Hidden   int  `json:"hidden,omitempty" jsonschema:"More findings, which the project's baseline accepts."`
	Fails    bool `json:"fails,omitempty" jsonschema:"Whether od-lsp check fails, as it would in CI."`
}

type finding struct {
	place
	Severity string    `json:"severity"`
	Rule     string    `json:"rule"`
	Message  string    `json:"message"`
	Source   string    `json:"source,omitempty" jsonschema:"The line, with the mistake between « and »."`
	Related  []related `json:"related,omitempty"`
	Fixes    []offer   `json:"fixes,omitempty" jsonschema:"Alternatives, the best first."`
}

type place struct {
	Path   string `json:"path"`
	Line   int    `json:"line" jsonschema:"From 1."`
	Column int    `json:"column" jsonschema:"From 1, in characters."`
}

type related struct {
	place
	Message string `json:"message"`
}

type offer struct {
	ID    string `json:"id" jsonschema:"Pass it to the fix tool as suggestion."`
	Title string `json:"title"`
	Safe  bool   `json:"safe" jsonschema:"False for a suggestion, which guesses at what was meant."`
}

func checkTool() *sdk.Tool {
	return &sdk.Tool{
		Name:  "check",
		Title: "Check assets",
		Description: "Report what the hosts will drop, misread or ignore in the project's agent assets. " +
			"It needs no argument. With path and text it checks a draft that is not saved yet.",
		InputSchema: schemaOf[checkArguments](scopeWords()),
		Annotations: readOnly(),
	}
}

func (s *server) check(in checkArguments) (checkResult, error) {
	filter, err := engine.NewFilter(in.Select, in.MinSeverity)
	if err != nil {
		return checkResult{}, err
	}
	options := in.options()
	if in.Text != nil && in.Path == "" {
		return checkResult{}, errors.New("text needs a path that says which file it is, such as skills/tide/SKILL.md")
	}
	if in.Text != nil {
		options.Unsaved = &engine.Unsaved{Path: in.Path, Text: *in.Text}
	}
	project, err := s.open(options)
	if err != nil {
		return checkResult{}, err
	}
	checked, err := project.Check(engine.CheckOptions{Filter: filter})
	result := checkResult{Counts: countsOf(checked), Notices: fewOf(slices.Concat(project.Notices, checked.Notices))}
	if err == nil && checked.Assets == 0 {
		result.Notices = append(result.Notices, engine.NothingFound())
	}
	if err != nil && len(checked.Findings) == 0 {
		return checkResult{}, err
	}
	if err != nil { // a broken config, whose findings say how to fix it
		result.Notices = append(result.Notices, err.Error())
	}
	slices.SortStableFunc(checked.Findings, mostSevereFirst)
	result.Findings, result.Page, err = pageOf(checked.Findings, in.Paging, shortFinding)
	return result, err
}

func mostSevereFirst(a, b engine.Finding) int { return cmp.Compare(a.Severity, b.Severity) }

func countsOf(checked engine.Checked) counts {
	return counts{
		Assets:   checked.Assets,
		Errors:   checked.Count(vocab.Error),
		Warnings: checked.Count(vocab.Warning),
		Notes:    checked.Count(vocab.Info) + checked.Count(vocab.Hint),
		Fixable:  checked.Fixable(),
		Hidden:   checked.Hidden,
		Fails:    checked.Fails(),
	}
}

const maxRelated = 3

func shortFinding(f engine.Finding) finding {
	short := finding{place: placeOf(f.Location), Severity: f.Severity.String(), Rule: f.Rule, Message: f.Message}
	if line := f.Excerpt; line != nil {
		short.Source = strings.TrimSpace(line.Before + "«" + line.Marked + "»" + line.After)
	}
	for _, other := range f.Related[:min(len(f.Related), maxRelated)] {
		short.Related = append(short.Related, related{placeOf(other.Location), other.Message})
	}
	for _, fix := range f.Fixes {
		short.Fixes = append(short.Fixes, offer{fix.ID, fix.Title, fix.Safe})
	}
	return short
}

func placeOf(at engine.Location) place {
	return place{at.Path, at.Characters.Start.Line + 1, at.Characters.Start.Character + 1}
}
