package index

import (
	"path"
	"strings"

	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Misplacement is a reason why a host never opens a skill file.
type Misplacement uint8

// The places where a skill vanishes.
const (
	WellPlaced Misplacement = iota
	WrongCase
	TooDeep
	LooseFile
	OutsideProject
)

// Misplacement says whether the owner's scan reaches the skill file.
func (a *Asset) Misplacement() Misplacement {
	scanned := a.Root.Holds == vocab.SkillRef && a.Owner != vocab.AgentSkills && a.Owner == a.Root.Host && !a.Doubtful
	switch {
	case a.IsFile() && a.Owner != vocab.DSH:
		return LooseFile
	case !a.IsFile() && path.Base(a.Skill.File.Path) != vocab.SkillFile:
		return WrongCase
	case scanned && a.Depth > 1 && a.Plugin == nil:
		return TooDeep
	case scanned && a.Owner == vocab.DSH && a.Root.Project != "" && a.Repository != "" && len(a.Repository) < len(a.Root.Project):
		return OutsideProject
	}
	return WellPlaced
}

// Dropped says why the owner does not load the asset's skill, or is empty.
func (a *Asset) Dropped() string {
	switch a.Misplacement() {
	case WrongCase:
		return "the file is not called " + vocab.SkillFile
	case TooDeep:
		return "it is more than one folder below its root"
	case LooseFile:
		return "it has no folder of its own"
	case OutsideProject:
		return "its root is not at the top of the repository"
	case WellPlaced:
	}
	return a.DroppedBy(a.Owner)
}

// DroppedBy says why a host would not load the skill from one of its own roots, or is empty.
func (a *Asset) DroppedBy(host vocab.Host) string {
	s := a.Skill
	switch {
	case host == vocab.DSH:
		return a.Harness().Dropped.Describe()
	case a.IsFile():
		return "it has no folder of its own"
	case host == vocab.OpenDesign && s.Lines.Crash != nil:
		return "its frontmatter reader fails"
	case host != vocab.AgentSkills:
	case !s.YAML.Root.Is(tree.Map) || s.YAML.Problem != nil:
		return "it has no valid frontmatter"
	case s.YAML.Root.Get("name").String() == "" || s.YAML.Root.Get("description").String() == "":
		return "its name or description is missing"
	}
	return ""
}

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
)

// Status is one skill, plugin or design system, and its fate.
type Status struct {
	Kind vocab.Ref
	Name string
	// Place is the name in its main file.
	Place text.Place
	Host  vocab.Host
	State State
	// Reason is why it is dropped or invalid, and Winner the path of the skill that shadows it.
	Reason, Winner string
}

// Statuses lists what the asset is. A plugin's own SKILL.md is part of the plugin, unless a skill root holds it.
func (c *Catalog) Statuses(a *Asset) []Status {
	var statuses []Status
	if a.Skill != nil && (a.Plugin == nil || a.InRoot(vocab.SkillRef)) {
		statuses = append(statuses, c.SkillStatus(a))
	}
	if a.Plugin != nil {
		statuses = append(statuses, a.PluginStatus())
	}
	if a.Design != nil {
		statuses = append(statuses, a.DesignStatus())
	}
	for name, kind := range map[string]vocab.Ref{SkillName(a.Listing): vocab.SkillRef, vocab.PluginFile: vocab.PluginRef} {
		if err := a.Unread[name]; err != nil && len(statuses) == 0 {
			file := &text.File{Path: path.Join(a.Folder, name)}
			statuses = append(statuses, Status{Kind: kind, Name: path.Base(a.Key), Place: file.FirstLine(), Host: a.Owner, State: Unreadable, Reason: err.Error()})
		}
	}
	return statuses
}

// SkillStatus is the fate of the asset's skill in its owner.
func (c *Catalog) SkillStatus(a *Asset) Status {
	status := Status{Kind: vocab.SkillRef, Name: a.Skill.ID(), Place: a.Skill.NamePlace(), Host: a.Owner, State: Loads, Reason: a.Dropped()}
	if name := a.Skill.Written.Get("name").String(); a.Owner != vocab.OpenDesign && name != "" {
		status.Name = name
	} else if a.IsFile() && name == "" {
		status.Name = a.Stem()
	}
	winner, shadowed := c.Winner(a)
	switch enabled, switched := c.Override(a); {
	case status.Reason != "":
		status.State = Dropped
	case shadowed:
		status.State, status.Winner = Shadowed, winner.Path
	case switched && enabled:
		status.State = SwitchedOn
	case switched:
		status.State = SwitchedOff
	}
	return status
}

// PluginStatus is the fate of the asset's plugin.
func (a *Asset) PluginStatus() Status {
	status := Status{Kind: vocab.PluginRef, Name: a.Plugin.ID(), Place: a.Plugin.NamePlace(), Host: vocab.OpenDesign, State: Loads}
	if status.Name == "" {
		status.Name = path.Base(a.Folder)
	}
	if status.Reason = a.Plugin.Refusal(); status.Reason != "" {
		status.State = Dropped
	} else if status.Reason = a.Plugin.Objection(a.Config.ExtraAtoms()); status.Reason != "" {
		status.State = Invalid
	}
	return status
}

// DesignStatus is the fate of the asset's design system.
func (a *Asset) DesignStatus() Status {
	status := Status{Kind: vocab.DesignRef, Name: a.Design.ID, Place: a.DesignFile().FirstLine(), Host: vocab.OpenDesign, State: Loads}
	if status.Reason = a.Design.Unlisted(); status.Reason != "" {
		status.State = Dropped
	}
	return status
}

// Describe puts the state into words. Paths are shown relative to a folder where they can be.
func (s Status) Describe(from string) string {
	switch s.State {
	case Invalid:
		return "loads, but fails validation: " + s.Reason
	case Dropped, Unreadable:
		return string(s.State) + ": " + s.Reason
	case Shadowed:
		return "shadowed by " + pathkey.Shown(from, s.Winner)
	case SwitchedOff, SwitchedOn:
		return strings.ReplaceAll(string(s.State), "-", " ") + " in the skills manager"
	default:
		return string(s.State)
	}
}

// DesignFile is the file that stands for the asset's design system.
func (a *Asset) DesignFile() *text.File {
	for _, name := range []string{vocab.TokensFile, vocab.ProseFile, vocab.ManifestFile, vocab.FixtureFile} {
		if a.Files[name] != nil {
			return a.Files[name]
		}
	}
	return &text.File{Path: path.Join(a.Folder, vocab.TokensFile)}
}
