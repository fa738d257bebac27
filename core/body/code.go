package body

import (
	"slices"
	"strings"

	"od-lsp/core/text"
)

// Code is a fenced block or a code span of Markdown, with its backticks.
type Code struct {
	Span     text.Span
	IsFenced bool
	// Language is the lower-case word after a block's opening fence.
	Language string
}

// Codes is the code of one text, in order.
type Codes []Code

// At finds the code that holds an offset.
func (codes Codes) At(offset int) (Code, bool) {
	byLastByte := func(code Code, offset int) int { return code.Span.End - 1 - offset }
	i, _ := slices.BinarySearchFunc(codes, offset, byLastByte)
	if i < len(codes) && codes[i].Span.Start <= offset {
		return codes[i], true
	}
	return Code{}, false
}

// FindCode lists the fenced blocks, at any indent, and the code spans that lie on one line.
func FindCode(source string) Codes {
	var codes Codes
	openFence, offset := "", 0
	for line := range strings.Lines(source) {
		fence, info := cutFence(line)
		switch {
		case openFence != "":
			codes[len(codes)-1].Span.End = offset + len(line)
			if strings.HasPrefix(fence, openFence) && info == "" {
				openFence = ""
			}
		case fence != "":
			language, _, _ := strings.Cut(strings.ToLower(info), " ")
			span := text.Span{Start: offset, End: offset + len(line)}
			codes, openFence = append(codes, Code{Span: span, IsFenced: true, Language: language}), fence
		default:
			codes = append(codes, codeSpans(line, offset)...)
		}
		offset += len(line)
	}
	return codes
}

// cutFence splits a line into its fence, which is empty if it has none, and the words after it.
func cutFence(line string) (fence, info string) {
	line = strings.TrimLeft(line, " \t>")
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	info = strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "`") {
		return "", "" // a code span with three backticks
	}
	return line[:len(line)-len(info)], strings.TrimSpace(info)
}

// codeSpans pairs each run of backticks with the next run of the same length.
func codeSpans(line string, offset int) Codes {
	var runs []text.Span
	for tick := range text.Occurrences(line, "`") {
		if last := len(runs) - 1; last >= 0 && runs[last].End == tick {
			runs[last].End++
		} else {
			runs = append(runs, text.Span{Start: tick, End: tick + 1})
		}
	}
	var codes Codes
	for i := 0; i < len(runs); i++ {
		opener := runs[i]
		distance := slices.IndexFunc(runs[i+1:], func(run text.Span) bool { return run.Len() == opener.Len() })
		if distance >= 0 {
			i += 1 + distance
			codes = append(codes, Code{Span: text.Span{Start: opener.Start, End: runs[i].End}.Shift(offset)})
		}
	}
	return codes
}
