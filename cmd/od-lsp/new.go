package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/report"
	"od-lsp/scaffold"
	"od-lsp/workspace"
)

type newCommand struct {
	Kind string `arg:"" enum:"skill,plugin,design-system" help:"What to start: ${enum}."`
	Name string `arg:"" help:"Its name, in kebab case."`
	Host string `help:"The host in whose root a skill goes: ${hosts} (default: open-design)."`
	From string `placeholder:"FILE.css" help:"A theme whose variables give a design system its values."`
}

func (c *newCommand) Validate() error {
	switch _, known := vocab.OwnerByID(c.Host); {
	case c.Host != "" && c.Kind != "skill":
		return errors.New("--host applies only to a skill")
	case c.Host != "" && !known:
		return fmt.Errorf("--host must be %s", hostIDs())
	case c.From != "" && c.Kind != "design-system":
		return errors.New("--from applies only to a design system")
	}
	return nil
}

func (c *newCommand) Run(out *report.Printer) error {
	if err := scaffold.CheckName(c.Name); err != nil {
		return err
	}
	bindings, err := c.bindings()
	if err != nil {
		return err
	}
	owner, _ := vocab.OwnerByID(cmp.Or(c.Host, vocab.OpenDesign.ID()))
	project := workspace.ProjectFor(out.From, owner.Host)
	asset := scaffold.Skill(project, c.Name, owner)
	switch c.Kind {
	case "plugin":
		asset = scaffold.Plugin(project, c.Name)
	case "design-system":
		asset = scaffold.DesignSystem(project, c.Name, bindings)
	}
	for _, taken := range []string{asset.Folder, asset.Folder + ".md"} {
		if workspace.Exists(taken) {
			return fmt.Errorf("%s already exists", pathkey.Relative(out.From, taken))
		}
	}
	for _, file := range asset.Files {
		if err := workspace.Create(file, []string{project}); err != nil {
			return fmt.Errorf("cannot create %s: %w", pathkey.Relative(out.From, file.Path), err)
		}
		out.WriteString("Created " + english.Printable(pathkey.Relative(out.From, file.Path)) + "\n")
	}
	if c.From != "" {
		describeBindings(out, bindings)
	}
	return nil
}

func (c *newCommand) bindings() ([]design.Binding, error) {
	if c.From == "" {
		return design.BindByRole(nil), nil
	}
	theme, err := workspace.Read(workspace.Key(c.From))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", c.From, err)
	}
	return scaffold.BindTheme(theme)
}

func describeBindings(out *report.Printer, bindings []design.Binding) {
	for _, group := range []struct {
		confidence design.Confidence
		heading    string
	}{
		{design.High, "Taken by name"}, {design.Medium, "Guessed from a similar name; check these"},
		{design.Low, "Not found, so guessed and marked TODO"}, {design.Fallback, "Left at the schema's default"}, {design.Aliased, "Pointed at their sibling"},
	} {
		var names []string
		for _, binding := range bindings {
			if binding.Confidence == design.Medium && group.confidence == design.Medium {
				names = append(names, binding.Name+" from "+english.Printable(binding.Source))
			} else if binding.Confidence == group.confidence {
				names = append(names, binding.Name)
			}
		}
		if len(names) > 0 {
			fmt.Fprintf(&out.Builder, "\n%s (%d):\n  %s\n", group.heading, len(names), strings.Join(names, ", "))
		}
	}
}
