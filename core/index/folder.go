package index

import (
	"path"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"od-lsp/core/text"
)

// ItemKind is what a name in a folder is.
type ItemKind uint8

// The kinds of item.
const (
	Regular ItemKind = iota
	Directory
	Symlink
	Special // a pipe, socket or device
)

// Item is one name in a folder.
type Item struct {
	Name string
	Kind ItemKind
	// Ignored is set only in a submitted asset, for what Git would leave out of the pull request.
	Ignored bool
	// Listed is false for a directory that was not entered.
	Listed bool
	// IgnoresComposition is set on macOS, where a name is the same whether its accents are composed or decomposed.
	IgnoresComposition bool
	// Size is known only in a plugin or a submitted asset, where it is limited.
	Size int64
	// Items is a directory's content, sorted by name.
	Items Listing
}

// Listing is the content of a folder, sorted by name.
type Listing []Item

// from drops the items that sort before a name.
func (l Listing) from(name string) Listing {
	return l[sort.Search(len(l), func(i int) bool { return l[i].Name >= name }):]
}

// Item finds a name.
func (l Listing) Item(name string) (Item, bool) {
	l = l.from(name)
	if len(l) == 0 || l[0].Name != name {
		return Item{}, false
	}
	return l[0], true
}

// inAnyComposition finds a name, in another Unicode normalisation too if the system takes that for the same name.
func (l Listing) inAnyComposition(name string) (Item, bool) {
	if item, found := l.Item(name); found || text.IsASCII(name) {
		return item, found
	}
	for _, form := range []norm.Form{norm.NFC, norm.NFD} {
		if item, _ := l.Item(form.String(name)); item.IgnoresComposition {
			return item, true
		}
	}
	return Item{}, false
}

// inAnyCase finds the first name that differs from one only in its capitals.
func (l Listing) inAnyCase(name string) (Item, bool) {
	const few = 24
	if len(l) > few {
		return l.searchAnyCase("", name)
	}
	for _, item := range l {
		if strings.EqualFold(item.Name, name) {
			return item, true
		}
	}
	return Item{}, false
}

// searchAnyCase finds the first name that is prefix, and then rest with any capitals. It follows only the spellings
// that some name begins with, because a scan of the folder for each of a skill's paths would be quadratic.
func (l Listing) searchAnyCase(prefix, rest string) (Item, bool) {
	if rest == "" {
		return l.Item(prefix)
	}
	l = l.from(prefix)
	if len(l) == 0 || !strings.HasPrefix(l[0].Name, prefix) {
		return Item{}, false
	}
	written, size := utf8.DecodeRuneInString(rest)
	item, found := l.searchAnyCase(prefix+rest[:size], rest[size:])
	for other := unicode.SimpleFold(written); other != written; other = unicode.SimpleFold(other) {
		rival, isThere := l.searchAnyCase(prefix+string(other), rest[size:])
		if isThere && (!found || rival.Name < item.Name) {
			item, found = rival, true
		}
	}
	return item, found
}

// Has reports whether a name is there.
func (l Listing) Has(name string) bool {
	_, found := l.Item(name)
	return found
}

// Presence is what a listing knows of a path.
type Presence uint8

// The answers of Find.
const (
	Present Presence = iota
	Absent
	OtherCase // there, but spelt with other capitals
	Unknown   // outside the folder, or in a part that was not listed
)

// Find looks a relative path up. It also gives the path as it is really spelt.
func (l Listing) Find(relative string) (item Item, spelt string, presence Presence) {
	relative = path.Clean(relative)
	if relative == ".." || strings.HasPrefix(relative, "../") || path.IsAbs(relative) {
		return item, "", Unknown
	}
	item = Item{Kind: Directory, Items: l, Listed: true}
	if relative == "." {
		return item, relative, Present
	}
	spelt, start := relative, 0
	for name := range strings.SplitSeq(relative, "/") {
		if item.Kind != Regular && !item.Listed {
			return Item{}, "", Unknown
		}
		siblings := item.Items
		var found bool
		item, found = siblings.inAnyComposition(name)
		if !found {
			item, found = siblings.inAnyCase(name)
			if !found {
				return item, "", Absent
			}
			presence = OtherCase
		}
		if item.Name != name {
			spelt = spelt[:start] + item.Name + spelt[start+len(name):]
		}
		start += len(item.Name) + len("/")
	}
	return item, spelt, presence
}

// Walk visits every item, with its path under a prefix.
func (l Listing) Walk(prefix string, visit func(string, Item)) {
	for _, item := range l {
		visit(prefix+item.Name, item)
		item.Items.Walk(prefix+item.Name+"/", visit)
	}
}
