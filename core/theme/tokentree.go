package theme

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/tree"
)

// This file holds the groups and tokens of the Design Tokens format, and finds what an alias, a $ref or an $extends
// names. It also takes what came before that format (a "value" without the $), and plain nested values.

// entry is a token or a group. Once made it never changes, so trees can share it.
type entry struct {
	// value is nil for a group.
	value *tree.Node
	// definition is the JSON that the entry was read from.
	definition *tree.Node
	// base is a group's $extends, or a $ref that stands for the whole entry.
	base    *tree.Node
	names   []string
	members map[string]*entry
}

func (e *entry) isGroup() bool { return e != nil && e.value == nil }

// rootName is the member that is a group's own token.
const rootName = "$root"

func readEntry(node *tree.Node) *entry {
	e := &entry{definition: node, members: map[string]*entry{}}
	if e.value = valueOf(node); e.value != nil {
		return e
	}
	e.base = node.Get("$extends")
	if node.Get("$ref") != nil {
		e.base = node
	}
	for _, member := range node.Live() {
		if name := member.Key.Str; name == rootName || !strings.HasPrefix(name, "$") {
			e.names = append(e.names, name)
			e.members[name] = readEntry(member.Value)
		}
	}
	return e
}

// valueOf gives a token's value, and nil for a group.
func valueOf(node *tree.Node) *tree.Node {
	if !node.Is(tree.Map) || node.Get("unit").Is(tree.String) {
		return node
	}
	if old := node.Get("value"); old.Get("$value") == nil {
		return cmp.Or(node.Get("$value"), old)
	}
	return node.Get("$value")
}

// merge lays one entry over another. Groups are joined member by member, and a token replaces what was there.
// Each side is first given to prepare.
func merge(under, over *entry, prepare func(*entry) *entry) *entry {
	if under == nil {
		return over
	}
	if under, over = prepare(under), prepare(over); !under.isGroup() || !over.isGroup() {
		return over
	}
	merged := &entry{base: cmp.Or(over.base, under.base), names: slices.Clone(under.names)}
	merged.members = map[string]*entry{}
	maps.Copy(merged.members, under.members)
	for _, name := range over.names {
		if under.members[name] == nil {
			merged.names = append(merged.names, name)
		}
		merged.members[name] = merge(under.members[name], over.members[name], prepare)
	}
	return merged
}

func asItIs(e *entry) *entry { return e }

// maxEntries bounds the work on one tree, which $extends can double at each step.
const maxEntries = 1_000_000

// tokenTree is all the tokens of one colour scheme.
type tokenTree struct {
	*tokenFiles
	root *entry
	// extended remembers each entry with its base taken in, and spelt each value as CSS.
	extended map[*entry]*entry
	targets  map[*tree.Node]target
	spelt    map[*tree.Node]result
	work     int
}

// target is what a reference leads to: an entry, a part of a token's value, or nothing.
type target struct {
	entry *entry
	value *tree.Node
	fault error
}

// visit is extend for work that grows with the size of the tree. Past the bound, every entry is an empty group.
func (t *tokenTree) visit(e *entry) *entry {
	if t.work += 1 + len(e.names); t.work > maxEntries {
		return &entry{}
	}
	return t.extend(e)
}

// extend gives an entry with the members of its base.
func (t *tokenTree) extend(e *entry) *entry {
	if e == nil || e.base == nil {
		return e
	}
	if known := t.extended[e]; known != nil {
		return known
	}
	own := &entry{names: e.names, members: e.members}
	t.extended[e] = own // so that a ring ends
	base := t.find(e.base)
	switch {
	case base.entry.isGroup() && base.entry != own:
		t.extended[e] = merge(base.entry, own, t.visit)
	case e.base == e.definition: // a $ref to a token, or to nothing, which its value will then say
		t.extended[e] = &entry{value: e.base, definition: e.definition}
	default:
		t.note("A group extends %s, which is no other group, so it inherits nothing.", e.base.JSON(""))
	}
	return t.extended[e]
}

// isAlias reports whether a whole value is one reference, in either syntax.
func isAlias(value *tree.Node) bool {
	if value.Is(tree.String) && value.Str != "" {
		return aliasInValue.FindString(value.Str) == value.Str
	}
	return value.Get("$ref") != nil
}

// find follows one reference: {group.token}, a JSON pointer, or an object with a $ref.
func (t *tokenTree) find(reference *tree.Node) target {
	written := cmp.Or(reference.Get("$ref"), reference).String()
	if strings.HasPrefix(written, "{") {
		return t.findAlias(written)
	}
	address, segments := splitPointer(written)
	top := t.root
	if address != "" {
		document, err := t.load(reference.File.Path, address)
		if err != nil {
			return target{fault: err}
		}
		top = t.entryOf(document)
	}
	if found := t.walk(top, segments); found.entry != nil || found.value != nil {
		return found
	}
	return target{fault: fmt.Errorf("it depends on %s, %w", written, errNoToken)}
}

var errNoToken = errors.New("which is not among the tokens that were read")

// splitPointer takes apart a reference such as "base.json#/color/a~1b".
func splitPointer(reference string) (address string, segments []string) {
	if decoded, err := url.PathUnescape(reference); err == nil {
		reference = decoded
	}
	address, pointer, _ := strings.Cut(reference, "#")
	if pointer == "" {
		return address, nil
	}
	unescape := strings.NewReplacer("~1", "/", "~0", "~")
	for segment := range strings.SplitSeq(strings.TrimPrefix(pointer, "/"), "/") {
		segments = append(segments, unescape.Replace(segment))
	}
	return address, segments
}

// findAlias matches an alias exactly. Tokens Studio leaves out the name of the set at the top, so failing that, a
// match in just one of the top groups is taken.
func (t *tokenTree) findAlias(alias string) target {
	const mostSets = 64
	segments := strings.Split(strings.Trim(alias, "{}"), ".")
	if found := t.walk(t.root, segments); found.entry != nil || found.value != nil {
		return found
	}
	var matches []target
	for _, set := range t.root.names[:min(len(t.root.names), mostSets)] {
		if found := t.walk(t.root.members[set], segments); found.entry != nil {
			matches = append(matches, found)
		}
	}
	if len(matches) != 1 {
		return target{fault: fmt.Errorf("it depends on %s, %w", alias, errNoToken)}
	}
	return matches[0]
}

// walk follows a path down from an entry, and on into a token's value.
func (t *tokenTree) walk(from *entry, segments []string) target {
	for from = t.extend(from); from.isGroup() && len(segments) > 0; from = t.extend(from) {
		if dotted := from.members[strings.Join(segments, ".")]; dotted != nil { // as in spacing."0.5"
			from, segments = dotted, nil
		} else {
			from, segments = from.members[segments[0]], segments[1:]
		}
	}
	if from == nil || len(segments) == 0 {
		return target{entry: from}
	}
	if segments[0] != "$value" && segments[0] != "value" {
		return target{}
	}
	value := from.value
	for _, segment := range segments[1:] {
		value = step(t.follow(value).value, segment)
	}
	return target{value: value}
}

// step goes one segment of a JSON pointer into a list or an object.
func step(node *tree.Node, segment string) *tree.Node {
	if i, err := strconv.Atoi(segment); err == nil && i >= 0 && i < len(node.Elements()) {
		return node.Items[i]
	}
	return node.Get(segment)
}

// follow gives the value at the end of a chain of references.
func (t *tokenTree) follow(value *tree.Node) target {
	if !isAlias(value) {
		return target{value: value}
	}
	if known, found := t.targets[value]; found {
		return known
	}
	t.targets[value] = target{fault: errRing}
	next := t.find(value).token()
	if next.fault == nil {
		next = t.follow(next.value)
	}
	t.targets[value] = next
	return next
}

var errRing = errors.New("its aliases lead round in a circle")

// token gives a target its value. That of a group is its $root.
func (t target) token() target {
	if t.entry.isGroup() {
		t.entry = t.entry.members[rootName]
		if t.entry == nil || t.entry.isGroup() {
			return target{fault: errors.New("it refers to a group, and not to a token")}
		}
	}
	if t.entry != nil {
		t.value = t.entry.value
	}
	return t
}

// tokenFiles reads each file of a theme once.
type tokenFiles struct {
	*source
	documents map[string]*tree.Node
	entries   map[*tree.Node]*entry
}

func (s *source) tokenFiles() *tokenFiles {
	return &tokenFiles{source: s, documents: map[string]*tree.Node{}, entries: map[*tree.Node]*entry{}}
}

// load reads the JSON file that another one names.
func (f *tokenFiles) load(from, address string) (*tree.Node, error) {
	if strings.Contains(address, ":") || strings.HasPrefix(address, "/") {
		return nil, fmt.Errorf("%s is not a relative path, and od-lsp reads only those", address)
	}
	key := path.Join(path.Dir(from), address)
	if document := f.documents[key]; document != nil {
		return document, nil
	}
	if len(f.documents) >= maxFiles {
		return nil, fmt.Errorf("od-lsp reads at most %d files of one theme", maxFiles)
	}
	document, err := f.openJSON(key)
	if err == nil {
		f.documents[key] = document
	}
	return document, err
}

func (f *tokenFiles) entryOf(node *tree.Node) *entry {
	if f.entries[node] == nil {
		f.entries[node] = readEntry(node)
	}
	return f.entries[node]
}
