package report

import (
	"strings"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/engine"
)

var bindingGroups = []struct {
	confidence design.Confidence
	derived    bool
	heading    string
}{
	{design.High, false, "Taken from a variable of the same name"},
	{design.Medium, false, "Guessed from a similar name; check these"},
	{design.Medium, true, "Not found, so worked out from another value"},
	{design.Low, false, "Not found, so guessed and marked TODO"},
	{design.Fallback, false, "Not found, so given Open Design's default value"},
	{design.Aliased, false, "Not found, so set to the value of a related token"},
}

// Created prints the files of a new asset, and where its tokens' values came from.
func (p *Printer) Created(created engine.Created) {
	for _, file := range created.Files {
		p.Printf("Created %s\n", english.Printable(file))
	}
	for _, link := range created.Links {
		p.Sentences("Linked " + link.Path + " to " + link.Target)
	}
	if len(created.Theme) > 0 {
		const mostFiles = 8
		p.Printf("\nRead %s\n", english.Printable(english.Some(created.Theme, mostFiles)))
	}
	for _, group := range bindingGroups {
		var names []string
		for _, binding := range created.Bindings {
			if binding.Confidence == group.confidence && binding.Derived == group.derived {
				names = append(names, describeBinding(binding))
			}
		}
		if len(names) > 0 {
			p.Printf("\n%s (%d):\n  %s\n", group.heading, len(names), strings.Join(names, ", "))
		}
	}
	p.otherScheme("dark", created.Dark)
	p.otherScheme("light", created.Light)
	if len(created.Unread) > 0 {
		p.Printf("\nCould not be read (%d):\n", len(created.Unread))
	}
	for _, unread := range created.Unread {
		p.Printf("  %s\n", english.Printable(unread.String()))
	}
	for _, note := range created.Notes {
		p.Printf("\n%s\n", english.Printable(note))
	}
}

func describeBinding(binding design.Binding) string {
	switch {
	case binding.Confidence == design.Medium:
		return binding.Name + " from " + english.Printable(binding.Source)
	case binding.StandIn != "":
		return binding.Name + " (" + english.Printable(binding.StandIn) + " stands in)"
	}
	return binding.Name
}

// otherScheme says how much a second colour scheme changes, and which of its values are not the theme's own.
func (p *Printer) otherScheme(name string, changed []design.Binding) {
	if len(changed) == 0 {
		return
	}
	p.Printf("\nThe %s theme changes %s.\n", name, english.Count(len(changed), "token"))
	var invented []string
	for _, binding := range changed {
		if binding.Source == "" || binding.Derived {
			invented = append(invented, binding.Name+": "+english.Printable(binding.Value))
		}
	}
	if len(invented) > 0 {
		p.Printf("The %s theme does not give these, so they were worked out to suit its other colours:\n  %s\n",
			name, strings.Join(invented, "\n  "))
	}
}
