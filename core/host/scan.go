package host

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// AnyDepth stands for a scan with no limit of its own.
const AnyDepth = 32

// Scan is how a host searches one root.
type Scan struct {
	// MaxDepth is how many folders below the root a skill may lie.
	MaxDepth int
	// RootFile says that a SKILL.md directly in the root counts, and LooseFiles that any .md there does.
	RootFile, LooseFiles bool
	// Files says that the root holds subagents or commands, and not skills: each .md file within MaxDepth is one.
	Files bool
	// Plugins says that an entry with a plugin manifest gives the skills in its own skills folder.
	Plugins bool

	SkipsDotFolders, SkipsLinkedFiles bool
	// Skipped are folders that it never takes, and Unentered those in which it looks at no further folder.
	Skipped, Unentered []string
	// Private is the entry that the host keeps for its own use.
	Private string
	// StopsAtSkill says that it does not look below a folder with a SKILL.md, even if that is the root.
	StopsAtSkill bool
	// LocaleOrder says that entries are met in the order of a dictionary, and not of their bytes.
	LocaleOrder bool
}

// Place is one path that leads to a skill. Links can give a skill several.
type Place struct {
	// Key is the skill's folder, or the path of a loose file.
	Key    string
	IsFile bool
	// FileName is that of the skill's file, which may have the wrong capitals.
	FileName string
	// Roots are those of the nearest root folder above, and Depth is 1 for an entry of that folder.
	Roots []Root
	Depth int
	// Misspelt is the folder that holds the skill, if that only resembles the roots.
	Misspelt string
	// LinkedEntry says that the root's entry is a symbolic link, and LinkedFile that the skill's file is.
	LinkedEntry, LinkedFile bool
	// InsideSkill and InsidePlugin say what lies between the root and the skill.
	InsideSkill, InsidePlugin bool
	// RootHasSkill says that the root itself holds a SKILL.md.
	RootHasSkill bool
}

// IsSideFile reports whether the skill is part of another asset, and so no entry of the root.
func (p Place) IsSideFile() bool { return p.InsideSkill || p.InsidePlugin }

// RootOf finds a host's root of skills at this place.
func (p Place) RootOf(h *Host) (Root, bool) {
	for _, root := range p.Roots {
		if root.Host == h && root.Holds == vocab.SkillRef {
			return root, true
		}
	}
	return Root{}, false
}

// Miss is why a host's scan does not reach a skill.
type Miss uint8

// The ways in which a scan misses a skill.
const (
	Found Miss = iota
	MisspeltRoot
	LooseFile
	WrongCase
	TooDeep
	SkippedFolder
	LinkedFile
	BelowAnotherSkill
	// OutsideProject is a root below the repository's top, for a host that looks only there.
	OutsideProject
	// NotListed is a file in a plugin's usual folder, where its manifest names other places instead.
	NotListed
)

// Misses says whether the scan of a root reaches a place in it.
func (r Root) Misses(place Place) Miss {
	scan := r.Scanner()
	switch {
	case place.Misspelt != "":
		return MisspeltRoot
	case scan.Files:
		return r.missesFile(place)
	case place.IsFile && !scan.takesLoose(place.FileName):
		return LooseFile
	case !place.IsFile && place.FileName != vocab.SkillFile:
		return WrongCase
	case place.Depth > scan.MaxDepth && !r.isPluginSkill(place):
		return TooDeep
	case r.skippedFolder(place) != "" || r.IsPrivate(place):
		return SkippedFolder
	case scan.SkipsLinkedFiles && place.LinkedFile:
		return LinkedFile
	case scan.StopsAtSkill && !place.IsFile && (place.InsideSkill || place.RootHasSkill):
		return BelowAnotherSkill
	}
	return Found
}

func (r Root) missesFile(place Place) Miss {
	switch scan := r.Scanner(); {
	case place.Depth > scan.MaxDepth:
		return TooDeep
	case r.skippedFolder(place) != "":
		return SkippedFolder
	case scan.SkipsLinkedFiles && place.LinkedFile:
		return LinkedFile
	}
	return Found
}

func (s *Scan) takesLoose(name string) bool {
	return s.LooseFiles || s.RootFile && name == vocab.SkillFile
}

func (r Root) steps(place Place) []string {
	relative, _ := pathkey.Within(r.Path, place.Key)
	return strings.Split(cmp.Or(relative, "."), "/")
}

// IsPrivate reports whether a place is in the part of the root that is not for users' skills.
func (r Root) IsPrivate(place Place) bool { return r.steps(place)[0] == r.Scanner().Private }

var asideFolder = regexp.MustCompile(
	`(?i)^[._]*(archived?|backups?|deprecated|disabled|drafts?|inactive|retired|trash)$|` +
		`^[._]+(examples?|old|templates?)$`)

// IsSetAside reports whether a skill was put out of the scan's reach on purpose, in a folder such as _archive.
func (r Root) IsSetAside(place Place, miss Miss) bool {
	if r.Host == OpenDesign {
		return false
	}
	return (miss == TooDeep || miss == SkippedFolder) && asideFolder.MatchString(r.steps(place)[0])
}

func (r Root) isPluginSkill(place Place) bool {
	steps := r.steps(place)
	return r.Scanner().Plugins && place.InsidePlugin && len(steps) == 3 && steps[1] == "skills"
}

// skippedFolder is the first folder on the way to a place that the scan passes over, or empty.
func (r Root) skippedFolder(place Place) string {
	scan, steps := r.Scanner(), r.steps(place)
	if place.IsFile {
		steps = steps[:len(steps)-1]
	}
	for i, name := range steps {
		isHidden := scan.SkipsDotFolders && strings.HasPrefix(name, ".")
		isUnentered := i < len(steps)-1 && slices.Contains(scan.Unentered, name)
		if isHidden || isUnentered || slices.Contains(scan.Skipped, name) {
			return name
		}
	}
	return ""
}

// NameAt is the name that the root gives a skill, where it is not the skill's own.
func (r Root) NameAt(place Place, own string) string {
	if r.isPluginSkill(place) {
		return r.steps(place)[0] + ":" + own
	}
	return own
}

// Explain puts a miss into words.
func (r Root) Explain(miss Miss, place Place) string {
	switch miss {
	case MisspeltRoot:
		return "it is not in " + pathkey.Shown(r.Project, r.Path)
	case LooseFile:
		return "it has no folder of its own"
	case WrongCase:
		return "the file is not called " + vocab.SkillFile
	case NotListed:
		return "the plugin's manifest lists other files in place of this folder"
	case TooDeep:
		if r.Scanner().Files {
			return "it is in a sub-folder"
		}
		if depth := r.Scanner().MaxDepth; depth > 1 {
			return fmt.Sprintf("it is more than %d folders deep inside the host's folder", depth)
		}
		return "it is more than one folder deep inside the host's folder"
	case SkippedFolder:
		return "the folder " + path.Base(r.skippedFolder(place)) + " is skipped"
	case LinkedFile:
		if r.Scanner().Files {
			return "it is a link"
		}
		return "its " + vocab.SkillFile + " is a link"
	case BelowAnotherSkill:
		return "a folder above it has a " + vocab.SkillFile
	case OutsideProject:
		return "the folder that holds it is not at the top of the repository"
	default:
		return ""
	}
}
