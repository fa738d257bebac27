// Package schema walks a tree beside the vocabulary that describes it. It knows
// neither the file's syntax nor what a mismatch costs in a host.
package schema

import (
	"slices"
	"strings"
	"sync"

	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Site is a value that the vocabulary describes.
type Site struct {
	Node  *tree.Node
	Field *vocab.Field
	// Key is nil for a list item and for the root.
	Key    *tree.Node
	Parent *Site
}

// Path is the dotted path of keys, with no mention of list items.
func (s *Site) Path() string {
	if s.Parent == nil {
		return ""
	}
	if s.Key == nil {
		return s.Parent.Path()
	}
	return s.Parent.PathTo(s.Key.Str)
}

// PathTo is the path of a key under the site.
func (s *Site) PathTo(key string) string {
	if path := s.Path(); path != "" {
		return path + "." + key
	}
	return key
}

// Name says in a message which value this is.
func (s *Site) Name() string {
	switch {
	case s.Parent == nil:
		return "the file"
	case s.Key == nil:
		return "an item of " + english.Quote(s.Path())
	}
	return english.Quote(s.Path())
}

// Described is the nearest field that has a description: a list item borrows its list's.
func (s *Site) Described() *vocab.Field {
	if s.Field.Doc == "" && s.Parent != nil {
		return s.Parent.Described()
	}
	return s.Field
}

// Anchor is the smallest place that stands for the value: its key, or its opening character.
func (s *Site) Anchor() text.Place {
	if s.Key != nil {
		return s.Key.Place
	}
	start := s.Node.Span.Start
	if s.Node.Style != tree.Flow && len(s.Node.Entries) > 0 {
		return s.Node.Entries[0].Key.Place
	}
	return s.Node.File.Place(text.Span{Start: start, End: min(start+1, s.Node.Span.End)})
}

// Walk visits each described value, parents first. It does not enter a value of the wrong type.
func Walk(root *tree.Node, field *vocab.Field, visit func(*Site)) {
	if root != nil {
		walk(&Site{Node: root, Field: field}, visit)
	}
}

func walk(site *Site, visit func(*Site)) {
	visit(site)
	node, field := site.Node, site.Field
	if !node.Is(field.Type) {
		return
	}
	if field.Each != nil {
		for _, item := range node.Items {
			walk(&Site{Node: item, Field: field.Each, Parent: site}, visit)
		}
	}
	for _, entry := range node.Live() {
		if child := field.Child(node, entry.Key.Str); child != nil {
			walk(&Site{Node: entry.Value, Field: child, Key: entry.Key, Parent: site}, visit)
		}
	}
}

// Trouble is a way in which a tree departs from the vocabulary.
type Trouble uint8

// The kinds of trouble. The last three concern a key of the site's map.
const (
	WrongType Trouble = iota
	BadValue
	MissingKey
	UnknownKey
	MisplacedKey
)

// Mismatch is one departure from the vocabulary.
type Mismatch struct {
	*Site
	Trouble Trouble
	// Entry is the unknown or misplaced entry.
	Entry tree.Entry
	// Wanted is the missing field, or the one that Entry seems to mean.
	Wanted *vocab.Field
	// Home is the path at which a misplaced key is read.
	Home string
}

// TopKey is the key of the document under which the mismatch lies: the unknown one, or the one that is missing.
func (m Mismatch) TopKey() string {
	site := m.Site
	for site.Parent != nil && site.Parent.Parent != nil {
		site = site.Parent
	}
	switch {
	case site.Key != nil:
		return site.Key.Str
	case m.Entry.Key != nil:
		return m.Entry.Key.Str
	case m.Wanted != nil:
		return m.Wanted.Key
	}
	return ""
}

// Fatal reports whether a strict validator refuses the document for it.
func (m Mismatch) Fatal() bool {
	if m.Trouble == UnknownKey || m.Trouble == MisplacedKey {
		return m.Field.Closed || m.Wanted.Required && m.Trouble == UnknownKey
	}
	return true
}

// Valid reports whether no mismatch is fatal.
func Valid(mismatches []Mismatch) bool { return !slices.ContainsFunc(mismatches, Mismatch.Fatal) }

// maxMismatches is more than is ever shown.
const maxMismatches = 1000

// InSection reports whether the value lies in a section, or is the map that holds one.
func (s *Site) InSection() bool {
	if s.Field.Section != vocab.NoSection && s.Node.Is(tree.Map) {
		return true
	}
	return s.Parent != nil && (s.Parent.Field.Section != vocab.NoSection || s.Parent.InSection())
}

// Check compares a tree with the fields of some groups. It leaves each section to the rules of its own.
func Check(root *tree.Node, field *vocab.Field, groups vocab.KeyGroup) []Mismatch {
	var found []Mismatch
	Walk(root, field, func(site *Site) {
		node, field := site.Node, site.Field
		switch {
		case !field.ReadBy(groups) || node.Kind == 0 || field.Type == 0 || site.InSection():
		case len(found) > maxMismatches && found[len(found)-1].Fatal(): // the verdict is settled
		case !node.Is(field.Type):
			found = append(found, Mismatch{Site: site, Trouble: WrongType})
		case !field.Accepts(node):
			found = append(found, Mismatch{Site: site, Trouble: BadValue})
		case node.Is(tree.Map) && len(field.Fields) > 0:
			found = append(found, checkKeys(site, groups)...)
		}
	})
	return found
}

func checkKeys(site *Site, groups vocab.KeyGroup) []Mismatch {
	var found []Mismatch
	node, field := site.Node, site.Field
	od := node.Get("od")
	absent := sync.OnceValue(func() []*vocab.Field {
		return slices.DeleteFunc(slices.Clone(field.FieldsOf(node)), func(f *vocab.Field) bool {
			return !f.ReadBy(groups) || node.Get(f.Key) != nil
		})
	})
	// While the key that picks the variant is wrong, no other key can be judged.
	undecided := field.Variants != nil && field.Variants[node.Get(field.VariantKey).String()] == nil
	for _, entry := range node.Live() {
		if len(found) > maxMismatches {
			break
		}
		known := field.Child(node, entry.Key.Str)
		if known != nil && (known.ReadBy(groups) || known.Unread) {
			continue
		}
		mismatch := Mismatch{Site: site, Trouble: UnknownKey, Entry: entry}
		mismatch.Wanted = meant(entry.Key.Str, absent(), known != nil)
		if isOwnPlural(entry, mismatch.Wanted) {
			mismatch.Wanted = nil
		} else if mismatch.Wanted == nil && known == nil {
			mismatch.Home, mismatch.Wanted = home(site, od, entry, groups)
			if mismatch.Wanted != nil {
				mismatch.Trouble = MisplacedKey
			}
		}
		if mismatch.Wanted != nil || field.Closed && !undecided {
			found = append(found, mismatch)
		}
	}
	for _, child := range field.FieldsOf(node) {
		// A misspelt key already explains why the right one is missing.
		isMisspelt := slices.ContainsFunc(found, func(m Mismatch) bool { return m.Wanted == child })
		if child.Required && node.Get(child.Key) == nil && !isMisspelt {
			found = append(found, Mismatch{Site: site, Trouble: MissingKey, Wanted: child})
		}
	}
	return found
}

// meant finds the field that a key is a slip for. A key that another host reads
// is no slip, unless it is this host's word in another spelling.
func meant(key string, absent []*vocab.Field, otherHostsKey bool) *vocab.Field {
	keys := make([]string, len(absent))
	for i, field := range absent {
		keys[i] = field.Key
		if english.SameWord(key, field.Key) || slices.Contains(field.Mistaken, key) {
			return field
		}
	}
	if near, found := english.Nearest(key, keys); found && !otherHostsKey && !slices.Contains(ordinaryKeys, key) {
		return absent[slices.Index(keys, near)]
	}
	return nil
}

// ordinaryKeys are words that authors use for notes of their own, and that
// happen to be one letter from a field.
var ordinaryKeys = []string{
	"mode", "model", "code", "note", "more", "date", "same", "game",
	"content", "contact", "books", "tools", "pages", "agents", "models",
}

// isOwnPlural holds for a key such as "authors": [], which is the author's own and no slip for an object.
func isOwnPlural(entry tree.Entry, wanted *vocab.Field) bool {
	return wanted != nil && entry.Key.Str == wanted.Key+"s" && !wanted.Accepts(entry.Value) && !wanted.Required
}

// isPlainlyFor reports whether a value is one of a field's own words, or a map with one of its keys.
func isPlainlyFor(field *vocab.Field, value *tree.Node) bool {
	_, isItsWord := field.Word(value.Str)
	isItsKey := func(entry tree.Entry) bool { return len(field.Fields) > 0 && field.Child(nil, entry.Key.Str) != nil }
	return isItsWord && !field.Open || slices.ContainsFunc(value.Entries, isItsKey)
}

// home finds where a key that is unknown at the top or under od would be read, if nothing is there already.
func home(site *Site, od *tree.Node, entry tree.Entry, groups vocab.KeyGroup) (string, *vocab.Field) {
	key, root := entry.Key.Str, site
	var candidates []string
	switch {
	case site.Parent == nil && strings.HasPrefix(key, "od."):
		candidates = []string{key}
	case site.Parent == nil:
		candidates = []string{"od." + key}
	case site.Parent.Parent == nil && site.Path() == "od":
		root, od, candidates = site.Parent, site.Node, []string{key}
		for _, child := range site.Field.Fields {
			if child.Type == tree.Map {
				candidates = append(candidates, "od."+child.Key+"."+key)
			}
		}
	}
	for _, path := range candidates {
		field := root.Field.At(path)
		if field == nil || field.Key == "" || !field.ReadBy(groups) {
			continue
		}
		isTaken := root.Node.Get(strings.Split(path, ".")...) != nil
		if isTaken || root != site && !field.Accepts(entry.Value) {
			continue
		}
		// In a skill written for other tools, a word such as "category" is their key, unless its value is plainly ours.
		if od != nil || site.Node.Style == tree.Flow || path == key || isPlainlyFor(field, entry.Value) {
			return path, field
		}
	}
	return "", nil
}
