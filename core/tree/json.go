package tree

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"sync"

	"od-lsp/core/js"
)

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
			out.WriteByte(':')
			if indent != "" {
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
