package workspace

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
)

// Spelling gives a path in the capitals by which a scan finds it. On a disk that ignores case, an editor may open a
// file under others, and it would then become a second asset.
func (w *Workspace) Spelling(key string) string {
	list := func(folder string) index.Listing { return readFolder(folder).items }
	return speller{w.Targets(), isThere, list}.spell(key)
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
	if !s.ignoresCase(key) {
		return pathkey.Child(s.spell(parent), name)
	}
	items := s.list(parent)
	isName := func(item index.Item) bool { return strings.EqualFold(item.Name, name) }
	if i := slices.IndexFunc(items, isName); i >= 0 && !items.Has(name) {
		name = items[i].Name
	}
	spelt := pathkey.Child(s.spell(parent), name)
	for _, target := range s.targets {
		if strings.EqualFold(target, spelt) && s.spellAll(target) == spelt {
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

// ignoresCase reports whether a path is there with its last name in upper case and in lower case alike.
func (s speller) ignoresCase(key string) bool {
	folder, name := path.Split(key)
	return s.exists(folder+strings.ToUpper(name)) && s.exists(folder+strings.ToLower(name))
}
