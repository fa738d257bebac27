package tree

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"od-lsp/core/js"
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
	nodes, list := make([]Node, len(items)), NewList(make([]*Node, len(items))...)
	for i, item := range items {
		nodes[i].Kind, nodes[i].Str, list.Items[i] = String, item, &nodes[i]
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
	return slices.SortedFunc(slices.Values(n.Live()), func(a, b Entry) int { return strings.Compare(a.Key.Str, b.Key.Str) })
}

// MarshalJSON is JSON.stringify.
func (n *Node) MarshalJSON() ([]byte, error) { return []byte(n.JSON("")), nil }

// JSON is JSON.stringify(n, null, indent). Go's encoder differs in its escapes and numbers.
func (n *Node) JSON(indent string) string {
	out := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(out)
	out.Reset()
	n.write(out, indent, 0)
	return out.String()
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (n *Node) write(out *bytes.Buffer, indent string, depth int) {
	newline := func(depth int) {
		if indent != "" {
			out.WriteByte('\n')
			for range depth {
				out.WriteString(indent)
			}
		}
	}
	sequence := func(brackets string, count int, each func(int)) {
		out.WriteByte(brackets[0])
		for i := range count {
			if i > 0 {
				out.WriteByte(',')
			}
			newline(depth + 1)
			each(i)
		}
		if count > 0 {
			newline(depth)
		}
		out.WriteByte(brackets[1])
	}
	switch {
	case n.Is(String):
		writeString(out, n.Str)
	case n.Is(Bool):
		fmt.Fprint(out, n.True)
	case n.Is(Number) && !math.IsInf(n.Num, 0) && !math.IsNaN(n.Num):
		out.WriteString(js.FormatNumber(n.Num))
	case n.Is(List):
		sequence("[]", len(n.Items), func(i int) { n.Items[i].write(out, indent, depth+1) })
	case n.Is(Map):
		entries := n.Live()
		sequence("{}", len(entries), func(i int) {
			writeString(out, entries[i].Key.Str)
			if out.WriteByte(':'); indent != "" {
				out.WriteByte(' ')
			}
			entries[i].Value.write(out, indent, depth+1)
		})
	default:
		out.WriteString("null")
	}
}

func writeString(out *bytes.Buffer, s string) {
	out.WriteByte('"')
	start := 0
	for i := range len(s) {
		c := s[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		out.WriteString(s[start:i])
		start = i + 1
		if short := strings.IndexByte("\"\\\b\f\n\r\t", c); short >= 0 {
			out.Write([]byte{'\\', `"\bfnrt`[short]})
		} else {
			fmt.Fprintf(out, `\u%04x`, c)
		}
	}
	out.WriteString(s[start:])
	out.WriteByte('"')
}
