package host

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Loader is how a host reads its subagents, or its commands.
type Loader struct {
	// Fields describes the frontmatter, and PluginFields does so in a plugin, if that differs.
	Fields, PluginFields *vocab.Field
	Load                 func(File, *Reading)
	// Suffix ends the name of a new file.
	Suffix string
	// Starter is the frontmatter that limits a new subagent to reading.
	Starter string
	// BuiltIn are those that come with the host.
	BuiltIn []vocab.Value
	// Clash is what happens to two of one name in one folder. It is BothStay if nothing is lost, or nothing is known.
	Clash Clash
	// SkipsManualSkills says that a subagent cannot preload a skill that is hidden from the model.
	SkipsManualSkills bool
	// Skills says what becomes of a command and a skill that have one name.
	Skills SkillClash
}

// SkillClash is what a host does with a command and a skill of one name.
type SkillClash uint8

// The outcomes of such a clash.
const (
	// SkillWins holds in a project. In a plugin, the command wins.
	SkillWins SkillClash = iota
	// CommandWinsWhenTyped leaves the skill to the model.
	CommandWinsWhenTyped
)

// Loader gives the host's way of reading subagents or commands, and is nil if it reads none in Markdown.
func (h *Host) Loader(kind vocab.Ref) *Loader {
	switch kind {
	case vocab.SubagentRef:
		return h.Subagents
	case vocab.CommandRef:
		return h.Commands
	default:
		return nil
	}
}

// Loading keeps the hosts that read subagents, or commands.
func (l List) Loading(kind vocab.Ref) List {
	return l.Where(func(h *Host) bool { return h.Loader(kind) != nil })
}

// RootFor is the root of a project into which a new subagent or command goes.
func (h *Host) RootFor(kind vocab.Ref) Root {
	return h.ProjectRoots[slices.IndexFunc(h.ProjectRoots, func(root Root) bool { return root.Holds == kind })]
}

// Vocabulary describes the frontmatter of a file in a project or in a plugin.
func (l *Loader) Vocabulary(inPlugin bool) *vocab.Field {
	if inPlugin {
		return cmp.Or(l.PluginFields, l.Fields)
	}
	return l.Fields
}

// Read loads a file as the host does.
func (l *Loader) Read(file File) Reading {
	reading := Reading{ModelInvocable: true, UserInvocable: true, hasFrontmatter: file.YAML.Found || file.Fence != nil}
	l.Load(file, &reading)
	reading.Listed = cmp.Or(reading.Listed, reading.Description)
	return reading
}

// fileRoot describes a root in which each Markdown file, down to some depth, is a subagent or a command.
func fileRoot(holds vocab.Ref, scan *Scan, source string, rank int, folder string) Root {
	return Root{Path: folder, Holds: holds, Source: source, Rank: rank, Scan: scan}
}

// The usual ways to search such a root.
var (
	filesAtAnyDepth = &Scan{MaxDepth: AnyDepth, Files: true}
	filesAtTheTop   = &Scan{MaxDepth: 1, Files: true}
)

// PluginSource is the Source of a root that is a folder of a plugin.
const PluginSource = "plugin"

// PluginRoot describes the folder from which a plugin gives one kind of thing.
func (h *Host) PluginRoot(holds vocab.Ref, plugin, folder string) Root {
	root := fileRoot(holds, filesAtAnyDepth, PluginSource, 0, folder)
	root.Host, root.Project = h, plugin
	if holds == vocab.SubagentRef && !h.Packaging.Parts[Agents].Nests {
		root.Scan = filesAtTheTop
	}
	return root
}

// IsPlugins reports whether the root is a folder of a plugin.
func (r Root) IsPlugins() bool { return r.Source == PluginSource }

// stem is the file's path below its root, without the extension.
func (f File) stem() string { return strings.TrimSuffix(f.Relative, path.Ext(f.Relative)) }

// skipsOtherSuffix is for a host that takes only names that end in ".md", in lower case.
func (r *Reading) skipsOtherSuffix(file File) bool {
	if path.Ext(file.Relative) != ".md" {
		r.drop(BadName, "", `its file name does not end in ".md" in lower case`)
	}
	return !r.Loads()
}

// dropMismatches drops a file for each key, of those that pass a test, whose value the vocabulary does not accept.
func (r *Reading) dropMismatches(table *vocab.Field, isStrict func(key string) bool) {
	for _, m := range schema.Check(cmp.Or(r.Fields, tree.NewMap()), table, table.Groups) {
		key := m.TopKey()
		standsForStrictKey := m.Trouble == schema.UnknownKey && m.Wanted != nil && m.Wanted.Required &&
			m.Parent == nil && isStrict(m.Wanted.Key)
		switch {
		case !isStrict(key) && !standsForStrictKey || slices.Contains(r.Tolerated, key):
		case m.Trouble == schema.WrongType:
			r.drop(WrongType, key, "its value for %s is not %s", english.Quote(m.Path()), m.Field.Type.Describe())
		case m.Trouble == schema.BadValue:
			r.drop(WrongType, key, "its value for %s is not valid", english.Quote(m.Path()))
		case m.Trouble == schema.MissingKey:
			r.drop(MissingField, key, "its %s is missing", m.PathTo(m.Wanted.Key))
		case m.Field.Closed:
			r.drop(UnknownKey, key, "it has the unknown key %s", english.Quote(key))
		case m.Fatal():
			r.drop(MissingField, key, "its %s is missing", m.PathTo(m.Wanted.Key))
		}
	}
}

func everyKey(string) bool { return true }

func oneOf(keys ...string) func(string) bool {
	return func(key string) bool { return slices.Contains(keys, key) }
}

// note records a fault in one item of a key's value, and returns it for more to be said.
func (r *Reading) note(cause Cause, key, item, format string, args ...any) *Fault {
	r.Faults = append(r.Faults, Fault{Cause: cause, Key: key, Item: item, Words: fmt.Sprintf(format, args...)})
	return &r.Faults[len(r.Faults)-1]
}

// noteIgnored records each of some keys that is there, and that the host ignores with some consequence.
func (r *Reading) noteIgnored(consequence string, keys ...string) {
	for _, key := range keys {
		if r.Fields.Get(key) != nil {
			r.note(IgnoredKey, key, "", "ignores %s %s", english.Quote(key), consequence)
		}
	}
}

// Fails reports whether the host lists the file, and fails whenever it is used.
func (r Reading) Fails() bool {
	return slices.ContainsFunc(r.Faults, func(fault Fault) bool { return fault.Fails })
}

// Caveat says in a few words what a host that keeps a subagent or a command makes of it.
func (r Reading) Caveat() string {
	var gets []string
	if r.Has(FieldsLost) && r.hasFrontmatter {
		gets = append(gets, "no fields")
	}
	if r.Tools != nil {
		gets = append(gets, r.Tools.String())
	}
	switch {
	case r.Fails():
		return "but fails when it is used"
	case r.IsUnchecked:
		return "if its keys are right, which were not checked"
	case len(gets) == 0:
		return ""
	}
	return "with " + strings.Join(gets, " and ")
}

// MayNameFileRoot reports whether a folder's name is that of some root of subagents or commands.
func MayNameFileRoot(name string) bool {
	return strings.HasPrefix(name, "agent") || strings.HasPrefix(name, "command")
}

// SharesProject reports whether a host sees two roots together wherever it starts.
func (r Root) SharesProject(other Root) bool {
	return r.Project == other.Project || r.Project == "" || other.Project == ""
}

// SkillKeyReader is the first host that reads a key of a skill.
func SkillKeyReader(key string) *Host { return All.Reading(vocab.Skill.At(key))[0] }

// DecideForFile works out whose a subagent or a command is. Its clues are the manifests of the plugins that ship it.
// Every target is certain, since such a file is ours only in one host's folder or plugin.
func DecideForFile(kind vocab.Ref, evidence Evidence) []Target {
	targets := targetSet{}
	if forced := evidence.Forced.Loading(kind); len(forced) > 0 {
		targets.add(forced, true, Why{Kind: Named})
		return targets.sorted()
	}
	for _, clue := range evidence.Clues {
		targets.add(List{clue.Host}, true, Why{Kind: Signed, Path: clue.Path})
	}
	for _, place := range evidence.Places {
		for _, root := range place.Roots {
			if root.Holds == kind && !root.Borrowed {
				targets.add(List{root.Host}, true, Why{InRoot, root.Path, kind.String()})
			} else if root.Holds == kind && evidence.Configured.Has(root.Host) {
				targets.add(List{root.Host}, true, Why{Kind: Named})
			}
		}
	}
	return targets.sorted()
}
