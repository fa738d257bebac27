package main

import (
	"fmt"
	"maps"
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics/rules"
	"od-lsp/report"
	"od-lsp/workspace"
)

type formatFlag struct {
	Format string `enum:"text,json" default:"text" help:"The output: ${enum}."`
}

// snapshotOf loads paths for a command that cannot go on with a broken config.
func snapshotOf(paths []string, out *report.Printer) (*index.Snapshot, error) {
	w, err := load(paths)
	if err != nil {
		return nil, err
	}
	if broken := brokenConfigs(w.Snapshot()); len(broken) > 0 {
		return nil, fmt.Errorf("%w; od-lsp check shows where", configError(out, broken))
	}
	return w.Snapshot(), nil
}

type inspectCommand struct {
	Paths []string `arg:"" name:"path" help:"An asset's folder, or any file of it."`
	formatFlag
}

func (c *inspectCommand) Run(out *report.Printer) error {
	snapshot, err := snapshotOf(c.Paths, out)
	if err != nil {
		return err
	}
	for i, name := range c.Paths {
		key := workspace.Key(name)
		for _, asset := range snapshot.Around(key) {
			for _, unread := range slices.Sorted(maps.Keys(asset.Unread)) {
				return fmt.Errorf("cannot inspect %s: %s: %w", name, unread, asset.Unread[unread])
			}
		}
		subject, found := report.SubjectAt(snapshot, key)
		switch {
		case !found:
			return fmt.Errorf("%s is not part of a skill, plugin or design system", name)
		case c.Format == "json":
			out.View(subject)
		case i > 0:
			out.WriteString("\n")
			fallthrough
		default:
			out.Inspect(subject, snapshot.Catalog)
		}
	}
	return nil
}

type listCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Folders to list (default: the working directory, and the roots in your home folder)."`
	formatFlag
}

func (c *listCommand) Run(out *report.Printer) error {
	snapshot, err := snapshotOf(c.Paths, out)
	if err != nil {
		return err
	}
	assets := reported(snapshot)
	if len(c.Paths) == 0 || slices.Equal(c.Paths, []string{"."}) {
		assets = slices.DeleteFunc(slices.Clone(snapshot.Assets()), func(a *index.Asset) bool { return !a.Reported && (a.Root.Path == "" || a.Root.Project != "") })
	}
	out.List(snapshot, assets, c.Format == "json")
	return nil
}

type rulesCommand struct{ formatFlag }

func (c *rulesCommand) Run(out *report.Printer) error { //nolint:unparam // every command has this signature
	out.Rules(c.Format == "json")
	return nil
}

type explainCommand struct {
	Rule string `arg:"" help:"A rule's name, as od-lsp rules lists it."`
}

func (c *explainCommand) Run(out *report.Printer) error {
	if rule := rules.Find(c.Rule); rule != nil {
		out.Explain(rule)
		return nil
	}
	if near, found := english.Nearest(c.Rule, vocab.Names(rules.Summaries())); found {
		return fmt.Errorf("there is no rule %q; did you mean %s?", c.Rule, near)
	}
	return fmt.Errorf("there is no rule %q; od-lsp rules lists them", c.Rule)
}

func hostIDs() string { return english.List(vocab.OwnerIDs(), "or") }
