package documents

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// evidence is what the disk says about the paths in a skill's text. Whatever is costly is read once, and only if a
// path needs it, so that many paths cost linear time.
type evidence struct {
	asset *index.Asset
	// pluginFolder is empty outside a plugin.
	pluginFolder func() string
	// otherBases are the folders, besides its own, from which a skill's paths may start.
	otherBases func() []string
	// scriptWords holds each file name that one of the skill's scripts mentions.
	scriptWords func() map[string]bool
	// shippedTypes holds each top folder of the skill with each extension below it, as in "assets/.css".
	shippedTypes func() map[string]bool
}

func newEvidence(asset *index.Asset) *evidence {
	e := &evidence{asset: asset, pluginFolder: sync.OnceValue(asset.PluginFolder)}
	e.otherBases, e.scriptWords = sync.OnceValue(e.findOtherBases), sync.OnceValue(e.readScripts)
	e.shippedTypes = sync.OnceValue(e.listTypes)
	return e
}

func (e *evidence) listTypes() map[string]bool {
	types := map[string]bool{}
	e.asset.Listing.Walk("", func(name string, _ index.Item) {
		first, _, _ := strings.Cut(name, "/")
		types[first+"/"+path.Ext(name)] = true
	})
	return types
}

// findOtherBases takes a neighbouring skill only if the text names it, since many skills have files of the same names.
func (e *evidence) findOtherBases() []string {
	a := e.asset
	bases := []string{e.pluginFolder(), a.Root.Project, a.Repository}
	if !a.StandsAlone && !a.IsFile() {
		parent, words := path.Dir(a.Folder), wordsOf(a.Skill.File.Text, "-_")
		bases = append(bases, parent)
		for _, item := range a.Disk.List(parent) {
			if item.Kind != index.Regular && words[item.Name] {
				bases = append(bases, path.Join(parent, item.Name))
			}
		}
	}
	return slices.DeleteFunc(bases, func(base string) bool { return base == "" || base == a.Folder })
}

// wordsOf splits a text at all but letters, digits and some signs.
func wordsOf(source, signs string) map[string]bool {
	words := map[string]bool{}
	endsWord := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(signs, r)
	}
	for word := range strings.FieldsFuncSeq(source, endsWord) {
		words[strings.TrimRight(word, ".")] = true
	}
	return words
}

var scriptTypes = strings.Fields(".py .sh .bash .js .mjs .cjs .ts .rb .ps1")

func (e *evidence) readScripts() map[string]bool {
	const mostScripts = 50
	var scripts []string
	e.asset.Listing.Walk("", func(name string, item index.Item) {
		if item.Kind != index.Regular || !slices.Contains(scriptTypes, path.Ext(name)) || len(scripts) == mostScripts {
			return
		}
		if file, err := e.asset.Disk.Read(path.Join(e.asset.Folder, name)); err == nil {
			scripts = append(scripts, file.Text)
		}
	})
	return wordsOf(strings.Join(scripts, "\n"), "-_.")
}

func (e *evidence) exists(key string) bool { return e.asset.Disk.Stat(key).Exists }

// isElsewhere reports whether a path exists in the skill's plugin, its project, or a neighbouring skill.
func (e *evidence) isElsewhere(name string) bool {
	return slices.ContainsFunc(e.otherBases(), func(base string) bool { return e.exists(path.Join(base, name)) })
}

// isMadeLater reports whether Git ignores a file, or one of the skill's scripts names it.
func (e *evidence) isMadeLater(key string) bool {
	disk := e.asset.Disk
	// Where the whole skill is ignored, that says nothing about one file.
	isIgnored := disk.IsIgnored(key) && !disk.IsIgnored(e.asset.Skill.File.Path)
	return isIgnored || !slices.Contains(scriptTypes, path.Ext(key)) && e.scriptWords()[path.Base(key)]
}

// mayBeApplications reports whether the skill is installed in a project that has the folder with which a path starts.
// The agent works in that project, so the path may mean a file that it has only at times.
func (e *evidence) mayBeApplications(name string) bool {
	a := e.asset
	first, _, isInFolder := strings.Cut(name, "/")
	isInDotFolder := strings.HasPrefix(pathkey.Relative(a.Root.Project, a.Key), ".")
	isInstalled := a.Root.Project != "" && !a.Root.NeedsSign && isInDotFolder
	return isInFolder && first != ".." && isInstalled && a.Disk.Stat(path.Join(a.Root.Project, first)).IsFolder
}

// isInReach reports whether a path stays among the files that come with the skill. A link that leaves a skill which
// stands alone is meant for the place where it will be installed.
func (e *evidence) isInReach(key string) bool {
	a := e.asset
	isIn := func(top string) bool {
		_, isInside := pathkey.Within(top, key)
		return top != "" && isInside
	}
	hasNeighbours := !a.IsFile() && !a.StandsAlone && !a.Places[0].LinkedEntry
	return isIn(a.Folder) || hasNeighbours && isIn(path.Dir(a.Folder)) || isIn(e.pluginFolder())
}

// teachesSkills reports whether the text is about writing skills, so that its paths are samples.
func (e *evidence) teachesSkills() bool {
	const often = 5
	mentions := 0
	for _, word := range e.asset.Skill.PathWords() {
		if e.asset.Skill.File.Slice(word.Span) == vocab.SkillFile {
			mentions++
		}
	}
	return mentions >= often
}

// isIncidental reports whether a place gives its path as an example, as a file to write, or as optional.
func isIncidental(at text.Place) bool {
	return skill.IsExample(at) || skill.IsOutput(at) || skill.IsOptional(at)
}

// nearMiss finds the file that a path under a folder is a slip for, in one of its names. It is empty if there is none.
func nearMiss(disk index.Disk, folder, name string) string {
	const largestFolder = 500
	parts, hasSlipped := strings.Split(name, "/"), false
	for i, part := range parts {
		items := disk.List(path.Join(folder, path.Join(parts[:i]...)))
		if part == ".." || items.Has(part) {
			continue
		}
		if hasSlipped || len(items) > largestFolder {
			return ""
		}
		parts[i], hasSlipped = slipFor(part, items), true
		if parts[i] == "" {
			return ""
		}
	}
	if !hasSlipped {
		return ""
	}
	return path.Join(parts...)
}

// slipFor leaves out the other members of a series, such as step-2.md beside step-1.md, and files of another type.
func slipFor(name string, items index.Listing) string {
	const shortestName = 3
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	var stems []string
	for _, item := range items {
		if strings.EqualFold(item.Name, name) {
			return item.Name
		}
		other, isOfType := strings.CutSuffix(item.Name, extension)
		if isOfType && digitsOf(other) == digitsOf(stem) {
			stems = append(stems, other)
		}
	}
	near, found := english.Nearest(stem, stems)
	if !found && len(stem) == shortestName {
		near, found = swapAmong(stem, stems)
	}
	if !found {
		return ""
	}
	return near + extension
}

// swapAmong finds a word with two neighbouring letters swapped. In a short word, any other slip makes another word.
func swapAmong(word string, words []string) (string, bool) {
	for i := 1; i < len(word); i++ {
		if swapped := word[:i-1] + word[i:i+1] + word[i-1:i] + word[i+1:]; slices.Contains(words, swapped) {
			return swapped, true
		}
	}
	return "", false
}

func digitsOf(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, s)
}
