package index

import (
	"maps"
	"path"
	"regexp"
	"slices"

	"od-lsp/core/js"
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

func asLinkText(file *text.File) (string, bool) {
	if file == nil || len(file.Text) > MaxLinkText {
		return "", false
	}
	target := js.Trim(file.Text)
	return target, linkText.MatchString(target)
}

// findBrokenLinks is given the file that should be the asset's skill, or nil.
func (a *Asset) findBrokenLinks(main *text.File) []BrokenLink {
	var links []BrokenLink
	if target, isLink := asLinkText(main); isLink && a.OwnConfig == nil {
		links = append(links, BrokenLink{File: main, Target: target, IsText: true})
	}
	for _, name := range slices.Sorted(maps.Keys(a.Dangling)) {
		links = append(links, BrokenLink{File: &text.File{Path: path.Join(a.Folder, name)}, Target: a.Dangling[name]})
	}
	return links
}

// Describe says what is wrong.
func (l BrokenLink) Describe() string {
	if l.IsText {
		return "it is a link that Git checked out as a text file"
	}
	return "it is a link to " + l.Target + ", which does not exist"
}
