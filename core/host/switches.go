package host

import (
	"path"
	"strings"
)

// Effect is what a setting does to a skill.
type Effect uint8

// The effects.
const (
	Off Effect = iota
	// On undoes the file's own invocation flags, or an earlier switch.
	On
	// UserOnly keeps the skill from the model, and NameOnly keeps its description from it.
	UserOnly
	NameOnly
	// Unchanged only undoes an earlier switch.
	Unchanged
)

// Switch is a setting that turns a skill off or on. Of several that apply, the last counts.
type Switch struct {
	Host *Host
	// Name is the skill's. IgnoresCase and IsPattern say how it is compared.
	Name                   string
	IgnoresCase, IsPattern bool
	Effect                 Effect
	// Where names the setting's place for a message.
	Where string
	// Project limits it to the skills that a project sees, if it is set.
	Project string
	// Source and Folder limit it to one root: by the host's name for it, and by its project or path.
	Source, Folder string
	// PlainEntriesOnly leaves out a skill whose entry is a link or starts with a dot.
	PlainEntriesOnly bool
}

// Switches reads every host's settings.
func Switches(setup Setup) []Switch {
	var switches []Switch
	for _, each := range All {
		if each.Switches == nil {
			continue
		}
		for _, found := range each.Switches(setup) {
			found.Host = each
			switches = append(switches, found)
		}
	}
	return switches
}

// Applies reports whether the switch concerns the skill of a name, whose entry in a root may be a link or hidden.
func (s Switch) Applies(root Root, name string, isPlainEntry bool) bool {
	seesEntry := isPlainEntry || !s.PlainEntriesOnly
	return s.Host == root.Host && s.names(name) && s.covers(root) && seesEntry
}

func (s Switch) names(name string) bool {
	if s.IsPattern {
		matches, _ := path.Match(s.Name, name) // a pattern that is broken matches nothing
		return matches
	}
	return s.Name == name || s.IgnoresCase && strings.EqualFold(s.Name, name)
}

func (s Switch) covers(root Root) bool {
	if s.Project != "" && root.Project != "" && !strings.HasPrefix(s.Project+"/", root.Project+"/") {
		return false
	}
	if s.Source == "" {
		return true
	}
	isAt := func(folder string) bool {
		isWindows := !strings.HasPrefix(folder, "/")
		return folder == s.Folder || isWindows && strings.EqualFold(folder, s.Folder)
	}
	return s.Source == root.Source && (s.Folder == "" || isAt(root.Project) || isAt(root.Path))
}
