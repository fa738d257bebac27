package index

import (
	"maps"
	"path"
	"regexp"
	"slices"

	"od-lsp/core/js"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// MaxLinkText is more bytes than the target of a link has.
const MaxLinkText = 1024

// BrokenLink is a symbolic link that does not work as one.
type BrokenLink struct {
	// File is the link. It has text only where IsText is set.
	File   *text.File
	Target string
	// IsText says that Git checked it out as a file that holds its target, as it does where links are switched off.
	IsText bool
}

// Git writes the target alone. One that does not climb is told from a word by its slash.
var linkText = regexp.MustCompile(`^(\.\.?/[^\n<>*?"|]*|[\w.@/-]+/[\w.@-]+/?)$`)

// A link to a neighbour, such as README.md or .agents, has no slash. Nor has it the line break that a person would add.
var neighbourText = regexp.MustCompile(`^([\w.-]+\.md|\.[a-z][\w-]*)$`)

func asLinkText(file *text.File) (string, bool) {
	if file == nil || len(file.Text) > MaxLinkText {
		return "", false
	}
	target := js.Trim(file.Text)
	return target, linkText.MatchString(target) || neighbourText.MatchString(file.Text)
}

// IsLinkText reports whether a file holds nothing but the target of a link.
func IsLinkText(file *text.File) bool {
	_, isLink := asLinkText(file)
	return isLink
}

// FindBrokenLinks looks among the files that have been read.
func (a *Asset) FindBrokenLinks() []BrokenLink {
	main := a.Files[a.MainName()]
	var links []BrokenLink
	if target, isLink := asLinkText(main); isLink && a.OwnConfig == nil {
		links = append(links, BrokenLink{File: main, Target: target, IsText: true})
	}
	for _, name := range slices.Sorted(maps.Keys(a.Dangling)) {
		links = append(links, BrokenLink{File: &text.File{Path: path.Join(a.Folder, name)}, Target: a.Dangling[name]})
	}
	return links
}

// HasBrokenLink reports whether a path is one of the asset's broken links.
func (a *Asset) HasBrokenLink(key string) bool {
	return slices.ContainsFunc(a.BrokenLinks, func(link BrokenLink) bool { return link.File.Path == key })
}

// Describe says what is wrong.
func (l BrokenLink) Describe() string {
	if l.IsText {
		return "it is a link that Git checked out as a text file"
	}
	return "it is a link to " + l.Target + ", " + l.Fault()
}

// Fault says what is wrong with the target of a link that leads nowhere.
func (l BrokenLink) Fault() string {
	// `ln -s tide .claude/skills/` makes such a link.
	if _, isItself := pathkey.Within(l.File.Path, path.Join(path.Dir(l.File.Path), l.Target)); isItself {
		return "which is the link itself"
	}
	return "which does not exist"
}
