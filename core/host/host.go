// Package host describes each program that loads skills: where it looks, how it
// reads a file, and which file wins a name. A host is a value in a file of its
// own, and other packages ask it instead of knowing it. Nothing here touches the disk.
package host

import (
	"slices"

	"od-lsp/core/body"
	"od-lsp/core/english"
	"od-lsp/core/vocab"
)

// Host is a program that loads skills.
type Host struct {
	// ID names the host in the config, on the command line and in JSON.
	ID   string
	Name string
	// Version is the one that is modelled, and Package its name on npm, if `make record` can run it.
	Version, Package string

	// Keys are the groups of frontmatter keys that it reads.
	Keys vocab.KeyGroup
	// HasOwnFormat marks a host that is no follower of the Agent Skills format: it reads frontmatter line by line,
	// has keys of its own, and lets the user and not the model pick a skill.
	HasOwnFormat bool
	// ResolvesNames says that its skills, plugins and design systems refer to one another by name.
	ResolvesNames bool
	// DerivedNames gives the further names under which it lists a skill that has some example files. It may be nil.
	DerivedNames func(name string, examples []string) []string
	// Load reads a skill. SideFiles are the other files of the skill's folder that it needs for that.
	Load      func(File, *Reading)
	SideFiles []string
	// MaxSize is the most bytes of a file that it loads, or zero if no limit is known.
	MaxSize int

	// Body is what it does with the text below the frontmatter. It is nil if that is not modelled.
	Body *body.Dialect

	// Subagents and Commands are nil unless it reads them from Markdown files.
	Subagents, Commands *Loader

	// ProjectRoots have paths relative to a project. A new skill goes into the first.
	ProjectRoots []Root
	// HasCommonRoots says that those folders have everyday names, such as skills, which other programs use too.
	HasCommonRoots bool
	// Reach says which folders count as projects when it starts in one.
	Reach Reach
	// OtherRoots gives the roots that the home folder, the environment and its own settings add.
	OtherRoots func(Setup) []Root
	// Skips reports whether the environment takes one of its roots away.
	Skips func(Root, Setup) bool
	Scan  Scan
	Clash Clash

	// Signs show that skills outside any root are meant for it.
	Signs []Sign
	// Switches is nil if it has no setting that turns a single skill off or on.
	Switches *Switching
	// Budget is nil if the model is shown every skill in full.
	Budget *Budget

	// Packaging is nil unless it is a coding agent that installs plugins.
	Packaging *Packaging
}

// All lists the hosts, in the order in which messages and reports name them.
var All = List{OpenDesign, deepSeekHarness, claudeCode, codex, geminiCLI, openCode, copilotCLI}

// Choices is what a user may name as a host: each of All, and the format.
var Choices = append(slices.Clip(All), Format)

// List is some hosts.
type List []*Host

// ByID finds one of Choices, and is nil if there is none.
func ByID(id string) *Host {
	for _, each := range Choices {
		if each.ID == id {
			return each
		}
	}
	return nil
}

// Has reports whether a host is in the list.
func (l List) Has(h *Host) bool { return slices.Contains(l, h) }

// Where keeps the hosts that pass a test.
func (l List) Where(keep func(*Host) bool) List {
	var kept List
	for _, each := range l {
		if keep(each) {
			kept = append(kept, each)
		}
	}
	return kept
}

// IDs lists the hosts' ids.
func (l List) IDs() []string {
	ids := make([]string, len(l))
	for i, each := range l {
		ids[i] = each.ID
	}
	return ids
}

// Keys joins the groups of keys that the hosts read.
func (l List) Keys() vocab.KeyGroup {
	var keys vocab.KeyGroup
	for _, each := range l {
		keys |= each.Keys
	}
	return keys
}

// Reading keeps the hosts that read a field.
func (l List) Reading(field *vocab.Field) List {
	return l.Where(func(h *Host) bool { return field.ReadBy(h.Keys) })
}

// Values describes the hosts as the words of a field.
func (l List) Values() []vocab.Value {
	values := make([]vocab.Value, len(l))
	for i, each := range l {
		values[i] = vocab.Value{Name: each.ID, Doc: "Check them as " + each.Name + " does."}
	}
	return values
}

// String names the hosts for a message.
func (l List) String() string {
	names := make([]string, len(l))
	for i, each := range l {
		names[i] = each.Name
	}
	return english.List(names, "and")
}

// Brief is String for a few hosts, and a count for more.
func (l List) Brief() string {
	const few = 3
	if len(l) > few {
		return english.Count(len(l), "host")
	}
	return l.String()
}

// Do makes the hosts the subject of a regular verb: "Codex drops", or "Codex and OpenCode drop".
func (l List) Do(verb string) string {
	if len(l) == 1 {
		verb += "s"
	}
	return l.String() + " " + verb
}

// String is the host's name.
func (h *Host) String() string { return h.Name }

// Title is the host's name at the start of a line.
func (h *Host) Title() string { return english.Sentence(h.Name) }

// SkillRoot is the folder of a project into which a new skill goes.
func (h *Host) SkillRoot() string {
	if h == Format {
		return formatRoot
	}
	return h.ProjectRoots[0].Path
}

// SideFiles lists the files beside a SKILL.md that some host reads.
func SideFiles() []string {
	var names []string
	for _, each := range All {
		names = append(names, each.SideFiles...)
	}
	return names
}

// ReadersOf says in a sentence which hosts read a field.
func ReadersOf(field *vocab.Field) string {
	switch field.Groups {
	case 0:
		return "No host reads it."
	case vocab.PluginLoader:
		return "Read by Open Design's plugin loader."
	case vocab.AllKeys:
		return "Read by every host."
	}
	return "Read by " + Choices.Reading(field).String() + "."
}
