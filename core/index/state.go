package index

import (
	"cmp"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// State is what becomes of an asset in its host.
type State string

// The states.
const (
	Loads       State = "loads"
	Invalid     State = "invalid" // it loads, and the host's validator fails it
	Dropped     State = "dropped"
	Shadowed    State = "shadowed"
	SwitchedOff State = "switched-off"
	SwitchedOn  State = "switched-on"
	Unreadable  State = "unreadable"
	// NotInstalled is a skill that lies where the host does not look, and would load from one of its roots.
	NotInstalled State = "not-installed"
	// Draft is a user's design system that is listed, and that projects refuse.
	Draft State = "draft"
)

var worstFirst = []State{Unreadable, Dropped, Invalid, Shadowed, SwitchedOff, Draft, NotInstalled, SwitchedOn, Loads}

// Status is one role of an asset, and its fate in one host.
type Status struct {
	// Kind is filled in from the role, unless the model sets it.
	Kind KindID
	Name string
	// Place is the name in its main file.
	Place text.Place
	host.Target
	// Root is the one through which the host meets it, if any.
	Root  host.Root
	State State
	// Reason is why it is dropped or invalid, and Winner the path of the skill that shadows it.
	Reason, Winner string
	// Switch is the setting that concerns it, if any.
	Switch host.Switch
	// Caveat is what a host that keeps the asset loses of it, such as "with no fields".
	Caveat string
	// Hidden says what in a skill's own files keeps it from the model, unless a switch overrules that.
	Hidden string
	// Destination is where a skill that is not installed has to go, such as "in .claude/skills/".
	Destination string
	// Races says that a shadowed file may as well be the one that wins.
	Races bool
	// IsPart marks what is listed as part of another role, as a plugin's own SKILL.md is.
	IsPart bool
	// IsHypothetical says that the asset lies where the host does not look, and the state holds once it is installed.
	IsHypothetical bool
}

// StatusesOf gives a role's fate in each of its targets.
func (c *Catalog) StatusesOf(role Role) []Status {
	statuses := role.Model.Statuses(c)
	for i := range statuses {
		statuses[i].Kind = cmp.Or(statuses[i].Kind, role.Kind.ID)
	}
	return statuses
}

// Overall sums a role up: by its worst fate among certain targets, or else by its best among possible ones.
func (c *Catalog) Overall(role Role) (Status, bool) {
	all := c.StatusesOf(role)
	if len(all) == 0 {
		return Status{}, false
	}
	certain := slices.DeleteFunc(slices.Clone(all), func(status Status) bool { return !status.Certain })
	if len(certain) > 0 {
		return slices.MinFunc(certain, compareStates), true
	}
	best := slices.MaxFunc(all, compareStates)
	if all[0].Why.Kind == host.NoEvidence {
		best.Host = host.Format // nothing singles one host out
		best.Destination = "in a host's folder of skills"
	}
	return best, true
}

// compareStates puts the worse first.
func compareStates(a, b Status) int {
	return slices.Index(worstFirst, a.State) - slices.Index(worstFirst, b.State)
}

// Statuses sums up each thing that the asset is, as list shows them.
func (c *Catalog) Statuses(a *Asset) []Status {
	var statuses []Status
	for _, role := range a.Roles {
		if status, found := c.Overall(role); found && !status.IsPart {
			statuses = append(statuses, status)
		}
	}
	return statuses
}

// NeverWins reports whether another asset always takes the name. One that races for it is used on some runs.
func (s Status) NeverWins() bool {
	return s.State == Shadowed && !s.Races && s.Host.Clash != host.Race
}

// Describe puts the state into words. Paths are shown relative to a folder where they can be.
func (s Status) Describe(from string) string {
	switch {
	case s.State == Invalid:
		return "loads, but fails validation: " + s.Reason
	case s.State == Dropped && s.IsHypothetical:
		return "would be dropped: " + s.Reason
	case s.State == Dropped, s.State == Unreadable:
		return string(s.State) + ": " + s.Reason
	case s.State == Draft:
		return "listed as a draft, which projects refuse"
	case s.State == NotInstalled:
		return "would load once installed"
	case s.State == Shadowed && !s.NeverWins():
		return "races for its name with " + pathkey.Shown(from, s.Winner)
	case s.State == Shadowed:
		return "shadowed by " + pathkey.Shown(from, s.Winner)
	case s.State == SwitchedOff, s.State == SwitchedOn:
		return strings.ReplaceAll(string(s.State), "-", " ") + " in " + s.Switch.Where
	case s.Switch.Effect == host.UserOnly:
		return "loads, hidden from the model by " + s.Switch.Where
	case s.Switch.Effect == host.NameOnly:
		return "loads, listed by name only because of " + s.Switch.Where
	}
	return string(s.State)
}

// Explain is Describe with the details that a single line for many hosts has no room for.
func (s Status) Explain(from string) string {
	words := s.Describe(from)
	if s.State == NotInstalled && s.Destination != "" {
		words += " " + s.Destination
	}
	if s.State == Loads && s.Hidden != "" && s.Switch.Effect != host.UserOnly {
		words += ", hidden from the model because " + s.Hidden
	}
	return words
}
