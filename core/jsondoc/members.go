package jsondoc

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// The edits here are for files that may hold comments and trailing commas, such as a host's settings.
// RemoveMember takes back exactly what AddMember wrote.

var (
	commaAhead    = regexp.MustCompile(`^(?:\s|//[^\r\n]*[\r\n]|/\*(?:[^*]|\*+[^*/])*\*+/)*,`)
	commentToEnd  = regexp.MustCompile(`^[ \t]*,?[ \t]*(//.*|/\*(?:[^*]|\*+[^*/])*\*+/[ \t]*)$`)
	nothingButGap = regexp.MustCompile(`^\s*,\s*$`)
)

// AddMember appends a key to an object or, with an empty key, an item to a list.
func AddMember(container *tree.Node, key string, value *tree.Node) []text.Edit {
	prefix := ""
	if container.Is(tree.Map) {
		prefix = tree.NewString(key).JSON("") + ": "
	}
	file, members := container.File, memberSpans(container)
	if len(members) == 0 {
		return []text.Edit{file.Insert(container.Span.Start+1, prefix+padded(value))}
	}
	last := members[len(members)-1]
	if !startsLine(file, last) {
		return []text.Edit{file.Insert(last.End, ", "+prefix+padded(value))}
	}
	indent := file.Indent(last.Start)
	step := strings.TrimPrefix(indent, file.Indent(container.Span.Start))
	if step == "" {
		step = "  "
	}
	lines := strings.ReplaceAll("\n"+prefix+value.JSON(step), "\n", "\n"+indent)
	if !hasComment(file, last) {
		return []text.Edit{file.Insert(last.End, ","+lines)}
	}
	// The comment stays beside the member that it is about.
	lineEnd := file.LineAt(last.End).End
	if comma, found := commaAfter(file, last); found && comma.End <= lineEnd {
		return []text.Edit{file.Insert(lineEnd, lines+",")}
	} else if found {
		return []text.Edit{file.Insert(last.End, ","+lines)}
	}
	return []text.Edit{file.Insert(last.End, ","), file.Insert(lineEnd, lines)}
}

// padded is Inline with blanks inside a list's brackets too. An item that is added to an empty list gets none,
// so the two can be told apart later.
func padded(value *tree.Node) string { return inline(value, " ") }

// RemoveMember deletes the member that starts with the given item or key, and one comma. It keeps every comment
// outside the member.
func RemoveMember(container, start *tree.Node) []text.Edit {
	file, members := container.File, memberSpans(container)
	i := slices.IndexFunc(members, func(member text.Span) bool { return member.Start == start.Span.Start })
	member := members[i]
	keepsLine := startsLine(file, member) && hasComment(file, member)
	if i > 0 && !keepsLine && nothingButGap.MatchString(file.Text[members[i-1].End:member.Start]) {
		return []text.Edit{file.Delete(text.Span{Start: members[i-1].End, End: member.End})}
	}
	comma, hasComma := commaAfter(file, member)
	if !hasComma && i > 0 {
		comma, hasComma = commaAfter(file, members[i-1])
	}
	var edits []text.Edit
	if hasComma && comma.Start == member.End {
		rest := file.Text[comma.End:]
		member.End = len(file.Text) - len(strings.TrimLeft(rest, " \t"))
	} else if hasComma {
		edits = append(edits, file.Delete(comma))
	}
	lineEnd := file.LineAt(member.End).End
	if startsLine(file, member) && strings.TrimSpace(file.Text[member.End:lineEnd]) == "" {
		member = text.Span{Start: file.Line(file.LineNumber(member.Start) - 1).End, End: lineEnd}
	}
	return append(edits, file.Delete(member))
}

func startsLine(file *text.File, member text.Span) bool {
	return strings.TrimSpace(file.Text[file.LineAt(member.Start).Start:member.Start]) == ""
}

// hasComment reports whether a comment follows a member and ends its line.
func hasComment(file *text.File, member text.Span) bool {
	return commentToEnd.MatchString(file.Text[member.End:file.LineAt(member.End).End])
}

func commaAfter(file *text.File, member text.Span) (text.Span, bool) {
	gap := commaAhead.FindString(file.Text[member.End:])
	return byteAt(member.End + len(gap) - 1), gap != ""
}

// FirstFault is the first problem that a reader of JSON with comments would have too, or nil.
// Such a reader passes over comments, trailing commas and a byte order mark.
func (d *Document) FirstFault() *text.Problem {
	for i, problem := range d.Problems {
		marked := d.File.Slice(problem.Span)
		isComment := strings.HasPrefix(marked, "//") || strings.HasPrefix(marked, "/*")
		isTrailingComma := strings.HasPrefix(problem.Message, "JSON allows no comma before")
		isPassedOver := problem.Remedy != "" && (isComment || isTrailingComma || marked == text.BOM)
		if !isPassedOver {
			return &d.Problems[i]
		}
	}
	if d.TooDeep {
		return &text.Problem{Message: "it is nested too deeply"}
	}
	return nil
}
