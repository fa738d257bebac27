// Package tree is the one spanned node type for YAML and JSON. It knows no
// syntax beyond what is needed to find a part of a string in its source.
//
// Every reader is safe on a nil node, so a missing parent reads as an absent value.
package tree

import (
	"od-lsp/core/english"
	"od-lsp/core/text"
)

// MaxDepth is the deepest nesting that a parser follows.
const MaxDepth = 100

// Kind is the type of a value. Kinds are bits, so that a field can accept several.
type Kind uint8

// The kinds of value. A value that a recovering parser had to supply has none.
const (
	Null Kind = 1 << iota
	Bool
	Number
	String
	List
	Map
	Any = Null | Bool | Number | String | List | Map
)

// Style is how a value was written.
type Style uint8

// The styles of value. A JSON string is Double, and a JSON list or object is Flow.
const (
	Plain Style = iota
	Single
	Double
	Block
	Flow
	Alias
)

// Node is a value and the place that it was read from.
type Node struct {
	text.Place
	// Str is a string's decoded content, or the spelling of another scalar.
	Str     string
	Num     float64
	Items   []*Node
	Entries []Entry // in source order, repeats included
	Kind    Kind
	Style   Style
	True    bool
}

// Entry is one key of a map.
type Entry struct{ Key, Value *Node }

// Span runs from the key to the end of the value.
func (e Entry) Span() text.Span {
	return text.Span{Start: e.Key.Span.Start, End: max(e.Key.Span.End, e.Value.Span.End)}
}

// Is reports whether the node exists and has one of the kinds.
func (n *Node) Is(kinds Kind) bool { return n != nil && n.Kind&kinds != 0 }

// Entry finds a key. The last of several wins, as in every host.
func (n *Node) Entry(key string) (Entry, bool) {
	if n != nil {
		for i := len(n.Entries) - 1; i >= 0; i-- {
			if n.Entries[i].Key.Str == key {
				return n.Entries[i], true
			}
		}
	}
	return Entry{}, false
}

// Get follows a path of keys.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		entry, _ := n.Entry(key)
		n = entry.Value
	}
	return n
}

// Key is the node of a key itself.
func (n *Node) Key(key string) *Node {
	entry, _ := n.Entry(key)
	return entry.Key
}

// Live is the entries that count: those that no later one of the same key replaces.
func (n *Node) Live() []Entry {
	live, _ := n.partition()
	return live
}

// Replaced is the entries that a later one of the same key replaces.
func (n *Node) Replaced() []Entry {
	_, replaced := n.partition()
	return replaced
}

func (n *Node) partition() (live, replaced []Entry) {
	if n == nil {
		return nil, nil
	}
	if n.fewAndDistinct() {
		return n.Entries, nil
	}
	last := make(map[string]int, len(n.Entries))
	for i, entry := range n.Entries {
		last[entry.Key.Str] = i
	}
	if len(last) == len(n.Entries) {
		return n.Entries, nil
	}
	for i, entry := range n.Entries {
		if last[entry.Key.Str] == i {
			live = append(live, entry)
		} else {
			replaced = append(replaced, entry)
		}
	}
	return live, replaced
}

// fewAndDistinct spares the usual map the cost of an index.
func (n *Node) fewAndDistinct() bool {
	if len(n.Entries) > 32 {
		return false
	}
	for i, entry := range n.Entries {
		for _, earlier := range n.Entries[:i] {
			if earlier.Key.Str == entry.Key.Str {
				return false
			}
		}
	}
	return true
}

// String is the content of a string, or empty for anything else.
func (n *Node) String() string {
	if n.Is(String) {
		return n.Str
	}
	return ""
}

// IsTrue reports whether the node is the boolean true.
func (n *Node) IsTrue() bool { return n.Is(Bool) && n.True }

// Elements is the items of a list.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Strings is the string items of a list.
func (n *Node) Strings() []*Node {
	var found []*Node
	for _, item := range n.Elements() {
		if item.Is(String) {
			found = append(found, item)
		}
	}
	return found
}

// Column is the given key's string value in each item of a list.
func (n *Node) Column(key string) []*Node {
	var found []*Node
	for _, item := range n.Elements() {
		if value := item.Get(key); value.Is(String) {
			found = append(found, value)
		}
	}
	return found
}

// Texts is the content of each node.
func Texts(nodes []*Node) []string {
	texts := make([]string, len(nodes))
	for i, node := range nodes {
		texts[i] = node.Str
	}
	return texts
}

// Walk visits the node and all values under it. An alias is not entered: its
// content is visited where the anchor is.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	if n.Style == Alias {
		return
	}
	for _, item := range n.Items {
		item.Walk(visit)
	}
	for _, entry := range n.Entries {
		entry.Value.Walk(visit)
	}
}

// Describe names the kinds for a message: "a string or a list".
func (k Kind) Describe() string {
	var names []string
	for _, each := range []struct {
		kind Kind
		name string
	}{
		{String, "a string"}, {Number, "a number"}, {Bool, "true"}, {Bool, "false"},
		{List, "a list"}, {Map, "a map"}, {Null, "null"},
	} {
		if k&each.kind != 0 {
			names = append(names, each.name)
		}
	}
	return english.List(names, "or")
}
