package workspace

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/vfs"
)

// Spelling gives a path as a scan finds it. Where the disk ignores case, or how Unicode composes an accented letter,
// an editor may open a file under another spelling, and it would then become a second asset.
func (w *Workspace) Spelling(key string) string {
	return speller{w.Targets(), Exists, vfs.New().Record().List}.spell(key)
}

// speller learns of the disk through its functions, since a test cannot choose the disk that it runs on.
type speller struct {
	// targets keep their own spelling, whatever that is on disk.
	targets []string
	exists  func(key string) bool
	list    func(folder string) index.Listing
}

func (s speller) spell(key string) string {
	parent := pathkey.Parent(key)
	if slices.Contains(s.targets, key) || parent == key || parent == "." {
		return key
	}
	name := path.Base(key)
	if !s.hasOtherSpellings(key) {
		return pathkey.Child(s.spell(parent), name)
	}
	items := s.list(parent)
	isName := func(item index.Item) bool { return vfs.SameName(item.Name, name) }
	if i := slices.IndexFunc(items, isName); i >= 0 && !items.Has(name) {
		name = items[i].Name
	}
	spelt := pathkey.Child(s.spell(parent), name)
	for _, target := range s.targets {
		if vfs.SameName(target, spelt) && s.spellAll(target) == spelt {
			return target
		}
	}
	return spelt
}

// spellAll is the disk's own spelling.
func (s speller) spellAll(key string) string {
	s.targets = nil
	return s.spell(key)
}

// hasOtherSpellings reports whether a path is there with its last name in upper and in lower case alike, or with
// its accents both composed and decomposed.
func (s speller) hasOtherSpellings(key string) bool {
	folder, name := path.Split(key)
	areBothThere := func(one, other string) bool {
		return one != other && s.exists(folder+one) && s.exists(folder+other)
	}
	return areBothThere(strings.ToUpper(name), strings.ToLower(name)) ||
		areBothThere(norm.NFC.String(name), norm.NFD.String(name))
}
