package host

import (
	"slices"

	"od-lsp/core/vocab"
)

// Part is a kind of thing that a plugin ships. Its value is the key that lists it in a manifest.
type Part string

// The parts of a plugin.
const (
	Skills   Part = "skills"
	Agents   Part = "agents"
	Commands Part = "commands"
	Hooks    Part = "hooks"
	Servers  Part = vocab.ServersKey
	Context  Part = "contextFileName"
)

// Parts lists the parts, in the order in which reports show them.
var Parts = []Part{Skills, Agents, Commands, Hooks, Servers, Context}

// Listed says what a host does with the paths that a manifest gives for a part.
type Listed uint8

// The ways to treat listed paths.
const (
	ListIgnored Listed = iota
	ListAdds
	ListReplaces
)

// PartRule is where a host looks for one part of a plugin.
type PartRule struct {
	// Default is the folder or file that is read when the manifest lists none.
	Default string
	Listed  Listed
	// Nests says that a folder is searched at any depth.
	Nests bool
	// Suffix is how a listed path must end, if the host refuses a manifest with any other.
	Suffix string
}

// BarePaths says what a host does with a listed path that does not start with "./".
type BarePaths uint8

// The ways to treat a path without "./".
const (
	BareAccepted BarePaths = iota
	BareIgnored
	BareRefused
)

// ManifestFormat is a JSON file at a fixed path from the folder that it describes.
type ManifestFormat struct {
	Path   string
	Fields *vocab.Field
	// Optional lists the keys of a plugin whose malformed values the host ignores. Any other loses the plugin.
	Optional []string
}

// Packaging is how a host reads a plugin.
type Packaging struct {
	// Noun is the host's word for a plugin, and Refusal completes "The host ..." for one that it cannot accept.
	Noun, Refusal string
	// Manifest and Marketplace are the host's own files. Their paths are empty if it has none.
	Manifest, Marketplace ManifestFormat
	// Borrows is the host whose files it reads where its own are absent.
	Borrows *Host
	// SkipsBOM says that a manifest may start with a byte order mark, and Forgiving that no fault loses a plugin.
	SkipsBOM, Forgiving bool
	// NeedsManifest says that a marketplace's entry is not enough, unless it has "strict": false.
	NeedsManifest bool
	// NeedsSameName says that a manifest's name must equal that of its marketplace's entry.
	NeedsSameName bool
	// ReservedMarketplaces are names that a marketplace may not have.
	ReservedMarketplaces []string

	Parts     map[Part]PartRule
	BarePaths BarePaths
	// TakesLoneSkill says that a SKILL.md at the plugin's top loads if there is no other.
	TakesLoneSkill bool
	// LosesOuterLinks says that an install leaves out what a symbolic link reaches outside the plugin.
	LosesOuterLinks bool
	// CommandsBecomeSkills says that each command is turned into a skill, unless it uses $ARGUMENTS.
	CommandsBecomeSkills bool
	// ChecksServers says that a malformed MCP server is known to be lost.
	ChecksServers bool
	Hooks         HookDialect
}

// HookDialect is how a host reads and runs a plugin's hooks.
type HookDialect struct {
	// RootVariables hold the plugin's folder in a hook's command. The first is the one to propose.
	RootVariables []string
	// ShellExpandsRoot says that only the shell replaces those variables, so single quotes keep them as they are.
	ShellExpandsRoot bool
	// Milliseconds is the unit of timeout. Without it, the unit is seconds.
	Milliseconds bool
	// AllEventsKnown says that the vocabulary has been compared with the host's own list of events.
	AllEventsKnown bool
	// MatchersKnown says that the way in which it compares matchers is modelled.
	MatchersKnown bool
	// Guards says that a malformed entry under one of vocab.GuardEvents loses the plugin.
	Guards bool
	// StrictFile says that an unknown key at the top, or a hook without a type, voids the whole file.
	StrictFile bool
}

// The default places that several hosts share.
const (
	hooksFile   = "hooks/hooks.json"
	serversFile = ".mcp.json"
)

// Packagers lists the hosts that install plugins.
func Packagers() List { return All.Where(func(h *Host) bool { return h.Packaging != nil }) }

// Formats lists the host's own manifest and marketplace, as far as it has them.
func (p *Packaging) Formats() []ManifestFormat {
	all := []ManifestFormat{p.Manifest, p.Marketplace}
	return slices.DeleteFunc(all, func(format ManifestFormat) bool { return format.Path == "" })
}
