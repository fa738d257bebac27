package report

import (
	"strings"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/engine"
)

var bindingGroups = []struct {
	confidence design.Confidence
	heading    string
}{
	{design.High, "Taken by name"},
	{design.Medium, "Guessed from a similar name; check these"},
	{design.Low, "Not found, so guessed and marked TODO"},
	{design.Fallback, "Left at the schema's default"},
	{design.Aliased, "Pointed at their sibling"},
}

// Created prints the files of a new asset, and where its tokens' values came from.
func (p *Printer) Created(created engine.Created) {
	for _, file := range created.Files {
		p.printf("Created %s\n", english.Printable(file))
	}
	if len(created.Theme) > 0 {
		p.printf("\nRead %s\n", english.Printable(strings.Join(created.Theme, ", ")))
	}
	for _, group := range bindingGroups {
		names := boundWith(group.confidence, created.Bindings)
		if len(names) > 0 {
			p.printf("\n%s (%d):\n  %s\n", group.heading, len(names), strings.Join(names, ", "))
		}
	}
	if len(created.Dark) > 0 {
		p.printf("\nThe dark theme changes %s.\n", english.Count(len(created.Dark), "token"))
	}
	for _, note := range created.Notes {
		p.printf("\n%s\n", english.Printable(note))
	}
}

func boundWith(confidence design.Confidence, bindings []design.Binding) []string {
	var names []string
	for _, binding := range bindings {
		switch {
		case binding.Confidence != confidence:
		case confidence == design.Medium:
			names = append(names, binding.Name+" from "+english.Printable(binding.Source))
		default:
			names = append(names, binding.Name)
		}
	}
	return names
}
