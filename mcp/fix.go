package mcp

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/engine"
	"od-lsp/report"
)

type fixArguments struct {
	Scope
	Suggestion string `json:"suggestion,omitempty" jsonschema:"The id of one fix from check: apply it, and no other."`
	Write      bool   `json:"write,omitempty" jsonschema:"Change the files. Without it, only show the diff."`
	Paging
}

type fixResult struct {
	Written bool `json:"written" jsonschema:"Whether any file was changed on disk."`
	// Counts is a pointer so that a diff, which checks nothing again, does not seem to leave no finding.
	Counts *counts `json:"counts,omitempty" jsonschema:"After writing, the findings that are left."`
	Page
	Notices []string  `json:"notices,omitempty" jsonschema:"What was not fixed, and why."`
	Files   []changed `json:"files"`
}

type changed struct {
	Path string `json:"path"`
	Diff string `json:"diff,omitempty" jsonschema:"A unified diff."`
}

func fixTool() *sdk.Tool {
	return &sdk.Tool{
		Name:  "fix",
		Title: "Fix assets",
		Description: "Apply the safe fixes, or the one suggestion that is named, to the files on disk. " +
			"It returns a diff, and changes the files only if write is true.",
		InputSchema: schemaOf[fixArguments](scopeWords()),
		Annotations: &sdk.ToolAnnotations{DestructiveHint: new(true), IdempotentHint: true, OpenWorldHint: new(false)},
	}
}

func (s *server) fix(in fixArguments) (fixResult, error) {
	if err := in.checkForWriting(in.Write); err != nil {
		return fixResult{}, err
	}
	filter, err := engine.NewFilter(in.Select, in.MinSeverity)
	if err != nil {
		return fixResult{}, err
	}
	project, err := s.open(in.options())
	if err != nil {
		return fixResult{}, err
	}
	// A fix that was named is the agent's own choice, and may be the one that mends the config.
	options := engine.FixOptions{Filter: filter, Only: in.Suggestion, DespiteBrokenConfig: in.Suggestion != ""}
	if in.Write {
		options.Check.Filter = filter
		return write(project, options, in.Paging)
	}
	changes, err := project.Diff(options)
	if err != nil {
		return fixResult{}, err
	}
	result := fixResult{Notices: fewOf(project.Notices)}
	if len(changes) == 0 {
		result.Notices = append(result.Notices, nothingToFix)
	}
	result.Files, result.Page, err = pageOf(changes, in.Paging, diffOf)
	return result, err
}

func (p Paging) checkForWriting(writes bool) error {
	if writes && (p.Offset != 0 || p.Limit < 0) {
		return errors.New("writing changes every file at once, so leave offset and limit out")
	}
	return nil
}

const nothingToFix = "no finding here has a safe fix; check gives the ids of the suggestions"

func write(project *engine.Project, options engine.FixOptions, paging Paging) (fixResult, error) {
	fixed, err := project.Fix(options)
	if err != nil {
		return fixResult{}, err
	}
	var notices []string
	for _, failure := range fixed.Failed {
		notices = append(notices, "left "+failure.Path+" as it is: "+failure.Reason)
	}
	if len(fixed.Changed) == 0 && len(fixed.Failed) > 0 {
		return fixResult{}, errors.New(strings.Join(fewOf(notices), "; "))
	}
	if len(fixed.Changed) == 0 {
		notices = append(notices, nothingToFix)
	}
	if fixed.NewFailures != "" {
		notices = append(notices, fixed.NewFailures)
	}
	left, err := project.Check(options.Check)
	if err != nil {
		notices = append(notices, err.Error())
	}
	result := fixResult{
		Written: len(fixed.Changed) > 0,
		Counts:  new(countsOf(left)),
		Notices: fewOf(append(notices, project.Notices...)),
	}
	result.Files, result.Page, err = pageOf(fixed.Changed, paging, func(name string) changed {
		isOthers := func(change engine.FileChange) bool { return change.From != name && change.To != name }
		return changed{Path: name, Diff: diffText(slices.DeleteFunc(slices.Clone(fixed.Changes), isOthers)...)}
	})
	result.NextOffset = 0 // a second call would find nothing left to write
	return result, err
}

func diffOf(change engine.FileChange) changed {
	return changed{Path: cmp.Or(change.From, change.To), Diff: diffText(change)}
}

func diffText(changes ...engine.FileChange) string {
	var printer report.Printer
	printer.Diff(changes)
	return cutShort(printer.String())
}
