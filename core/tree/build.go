package tree

import (
	"slices"
	"strings"
)

// NewString builds a string that has no source.
func NewString(s string) *Node { return &Node{Kind: String, Str: s} }

// NewNumber builds a number that has no source.
func NewNumber(n int) *Node { return &Node{Kind: Number, Num: float64(n)} }

// NewBool builds a boolean that has no source.
func NewBool(b bool) *Node { return &Node{Kind: Bool, True: b} }

// NewList builds a list that has no source.
func NewList(items ...*Node) *Node { return &Node{Kind: List, Items: items} }

// NewStrings builds a list of strings.
func NewStrings(items ...string) *Node {
	nodes := make([]Node, len(items)) // one allocation for them all
	list := NewList(make([]*Node, len(items))...)
	for i, item := range items {
		nodes[i] = Node{Kind: String, Str: item}
		list.Items[i] = &nodes[i]
	}
	return list
}

// NewMap builds an empty map, to fill with Set.
func NewMap() *Node { return &Node{Kind: Map} }

// Set adds a key to a map that is being built. A nil value adds nothing.
func (n *Node) Set(key string, value *Node) *Node {
	if value != nil {
		n.Entries = append(n.Entries, Entry{NewString(key), value})
	}
	return n
}

// SetString adds a string to a map that is being built.
func (n *Node) SetString(key, value string) *Node { return n.Set(key, NewString(value)) }

// With copies a map with a key replaced, or removed if the value is nil.
func (n *Node) With(key string, value *Node) *Node {
	copied := *n
	copied.Entries = slices.DeleteFunc(slices.Clone(n.Entries), func(e Entry) bool { return e.Key.Str == key })
	return copied.Set(key, value)
}

// Equal compares values, whatever the order of keys.
func Equal(a, b *Node) bool {
	if a == nil || b == nil || a.Kind != b.Kind {
		return a == b
	}
	switch a.Kind {
	case String:
		return a.Str == b.Str
	case List:
		return slices.EqualFunc(a.Items, b.Items, Equal)
	case Map:
		return slices.EqualFunc(a.sorted(), b.sorted(), func(x, y Entry) bool {
			return x.Key.Str == y.Key.Str && Equal(x.Value, y.Value)
		})
	default:
		return a.Num == b.Num && a.True == b.True
	}
}

func (n *Node) sorted() []Entry {
	byKey := func(a, b Entry) int { return strings.Compare(a.Key.Str, b.Key.Str) }
	return slices.SortedFunc(slices.Values(n.Live()), byKey)
}
