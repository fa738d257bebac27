package host

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// sharedRoot is the folder that several hosts read and none owns.
const sharedRoot = ".agents/skills"

// Sign is a file or folder that shows skills to be meant for a host.
type Sign struct {
	// Path is relative to the skill's folder, or to one above it.
	Path string
	// InSkill limits it to the skill's own folder, and Beside to the skills under these neighbours.
	InSkill bool
	Beside  []string
	// IsManifest says that its folder is a plugin.
	IsManifest bool
	// Holds tests the file's content, if its name is not enough.
	Holds func(*text.File) bool
}

var skillsFolder = []string{"skills"}

// Clue is a sign that was found.
type Clue struct {
	Host *Host
	Path string
}

// IsManifest reports whether the clue makes its folder a plugin.
func (c Clue) IsManifest() bool {
	isIt := func(sign Sign) bool { return sign.IsManifest && strings.HasSuffix(c.Path, "/"+sign.Path) }
	return slices.ContainsFunc(c.Host.Signs, isIt)
}

// Overrides are the hosts that a user has named.
type Overrides struct {
	// Forced comes from --host, or from the config's `host` for the path.
	Forced List
	// Configured is the config's `hosts`.
	Configured List
	// Submit says that the asset is to be checked as a contribution to Open Design.
	Submit bool
}

// Evidence is all that decides whose a skill is.
type Evidence struct {
	Overrides
	Places []Place
	Clues  []Clue
	// HasOpenDesignKey says that the frontmatter has `od`. No other key is a sign, since authors mix them.
	HasOpenDesignKey bool
}

// Target is a host for which a skill is judged.
type Target struct {
	Host *Host
	// Certain is false for a host that may read the skill, with nothing to show that it will.
	Certain bool
	Why     Why
}

// AsOwner is the target of a kind of file that only this host reads.
func (h *Host) AsOwner() Target { return Target{Host: h, Certain: true, Why: Why{Kind: OwnFormat}} }

// Why is the evidence for a target.
type Why struct {
	Kind WhyKind
	// Path is the root or the sign.
	Path string
	// Noun names a file that is no skill.
	Noun string
}

// WhyKind is a kind of evidence.
type WhyKind uint8

// The kinds of evidence.
const (
	NoEvidence WhyKind = iota
	Named
	InRoot
	Signed
	HasKey
	// OwnFormat is a kind of file that only one host reads.
	OwnFormat
)

// Describe puts evidence into a clause that can follow "because", with paths relative to a folder.
func (w Why) Describe(from string) string {
	switch w.Kind {
	case Named:
		return "the config or the command line says so"
	case InRoot:
		return "the " + cmp.Or(w.Noun, "skill") + " is in " + pathkey.Shown(from, w.Path)
	case Signed:
		if path.Ext(w.Path) == "" {
			return "the project has the folder " + pathkey.Shown(from, w.Path) + "/"
		}
		return "the project has the file " + pathkey.Shown(from, w.Path)
	case HasKey:
		return `its frontmatter has the key "od"`
	case OwnFormat:
		return "no other host reads this kind of file"
	default:
		return "nothing shows which host it is for"
	}
}

// targetSet gathers targets. Certainty, once given, stays.
type targetSet map[*Host]Target

func (s targetSet) add(hosts List, certain bool, why Why) {
	for _, each := range hosts {
		if known, found := s[each]; !found || certain && !known.Certain {
			s[each] = Target{each, certain, why}
		}
	}
}

// Decide works out whose a skill is. docs/hosts.md gives the same as a table.
func Decide(evidence Evidence) []Target {
	targets := targetSet{}
	if len(evidence.Forced) > 0 {
		targets.add(evidence.Forced, true, Why{Kind: Named})
		return targets.sorted()
	}
	for _, place := range evidence.Places {
		if !targets.addByRoot(place, evidence.Configured) {
			targets.addOutsideRoots(evidence)
		}
	}
	if evidence.HasOpenDesignKey {
		targets.add(List{OpenDesign}, true, Why{Kind: HasKey})
	}
	if len(targets) == 0 {
		targets.add(All.Where(func(h *Host) bool { return h != OpenDesign }), false, Why{})
	}
	return targets.sorted()
}

// addByRoot reports whether the place is in a root that says whose it is.
func (s targetSet) addByRoot(place Place, configured List) bool {
	var owners, readers List
	why := Why{Kind: InRoot}
	for _, root := range place.Roots {
		if root.NeedsSign || root.Holds != vocab.SkillRef {
			continue
		}
		why.Path = root.Path
		readers = append(readers, root.Host)
		if !root.Borrowed {
			owners = append(owners, root.Host)
		}
	}
	named := configured.Where(readers.Has)
	switch {
	case len(readers) == 0:
		return false
	case owners.Has(Format):
		s.add(owners, false, why) // another tool's root, of whose habits nothing is certain
	case len(owners) > 0:
		s.add(owners, true, why)
		s.add(named, true, Why{Kind: Named})
	case len(named) > 0:
		s.add(named, true, Why{Kind: Named})
	case len(configured) > 0:
		s.add(configured, true, Why{Kind: Named})
	default:
		s.add(readers, false, why)
	}
	return true
}

func (s targetSet) addOutsideRoots(evidence Evidence) {
	if len(evidence.Configured) > 0 {
		s.add(evidence.Configured, true, Why{Kind: Named})
		return
	}
	for _, clue := range evidence.Clues {
		s.add(List{clue.Host}, true, Why{Kind: Signed, Path: clue.Path})
	}
}

// sorted puts the certain targets first.
func (s targetSet) sorted() []Target {
	var certain, possible []Target
	for _, each := range Choices {
		if target, found := s[each]; found && target.Certain {
			certain = append(certain, target)
		} else if found {
			possible = append(possible, target)
		}
	}
	return slices.Concat(certain, possible)
}
