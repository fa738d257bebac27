package jsondoc

import (
	"slices"
	"strings"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// AddEntry appends a key to an object, in the object's own layout.
func AddEntry(object *tree.Node, key string, value *tree.Node) text.Edit {
	return add(object, tree.NewString(key).JSON("")+": ", value)
}

// Append adds an item to the list at a path of keys, creating what is missing
// on the way. It fails if something on the path has another type.
func Append(root *tree.Node, item *tree.Node, keys ...string) (text.Edit, bool) {
	node := root
	for i, key := range keys {
		if !node.Is(tree.Map) {
			return text.Edit{}, false
		}
		if node.Get(key) == nil {
			value := tree.NewList(item)
			for _, outer := range slices.Backward(keys[i+1:]) {
				value = tree.NewMap().Set(outer, value)
			}
			return AddEntry(node, key, value), true
		}
		node = node.Get(key)
	}
	if !node.Is(tree.List) {
		return text.Edit{}, false
	}
	return add(node, "", item), true
}

func memberSpans(container *tree.Node) []text.Span {
	var spans []text.Span
	for _, item := range container.Items {
		spans = append(spans, item.Span)
	}
	for _, entry := range container.Entries {
		spans = append(spans, entry.Span())
	}
	return spans
}

func add(container *tree.Node, prefix string, value *tree.Node) text.Edit {
	file, members := container.File, memberSpans(container)
	if len(members) == 0 {
		return file.Insert(container.Span.Start+1, prefix+Inline(value))
	}
	last := members[len(members)-1]
	if file.LineNumber(members[0].Start) == file.LineNumber(container.Span.Start) {
		return file.Insert(last.End, ", "+prefix+Inline(value))
	}
	indent := file.Indent(last.Start)
	step := strings.TrimPrefix(indent, file.Indent(container.Span.Start))
	if step == "" {
		step = "  "
	}
	spelt := value.JSON(step)
	if value.File == file {
		spelt = strings.ReplaceAll(value.Text(), "\n"+file.Indent(value.Span.Start), "\n") // it is being moved
	}
	return file.Insert(last.End, ","+strings.ReplaceAll("\n"+prefix+spelt, "\n", "\n"+indent))
}

// Inline writes a value on one line, spaced as people write it. A number keeps its spelling.
func Inline(value *tree.Node) string { return inline(value, "") }

func inline(value *tree.Node, listPadding string) string {
	if value.Is(tree.Number) && isNumber(value.Str) {
		return value.Str
	}
	var parts []string
	for _, item := range value.Items {
		parts = append(parts, inline(item, listPadding))
	}
	for _, entry := range value.Entries {
		parts = append(parts, entry.Key.JSON("")+": "+inline(entry.Value, listPadding))
	}
	switch {
	case len(parts) == 0:
		return value.JSON("")
	case value.Is(tree.List):
		return "[" + listPadding + strings.Join(parts, ", ") + listPadding + "]"
	default:
		return "{ " + strings.Join(parts, ", ") + " }"
	}
}

// Remove deletes the member that starts with the given item or key, and its comma.
func Remove(container, start *tree.Node) text.Edit {
	members := memberSpans(container)
	i := slices.IndexFunc(members, func(member text.Span) bool { return member.Start == start.Span.Start })
	span := members[i]
	switch {
	case i+1 < len(members):
		span.End = members[i+1].Start
	case i > 0:
		span.Start = members[i-1].End
	}
	return container.File.Delete(span)
}
