// Package frontmatter reads the header of a Markdown file twice, as strict YAML
// and as Open Design's line reader, says where the two part, and writes values
// that both read alike. It knows no key names.
package frontmatter

import (
	"regexp"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/markup"
	"od-lsp/core/text"
)

// Dialect is one host's idea of where frontmatter ends.
type Dialect uint8

// The dialects.
const (
	// Registry closes at any line from the third on that starts with three dashes.
	Registry Dialect = iota
	// Plugin wants a line end right after them, and breaks lines at a lone CR.
	Plugin
	// Strict closes at any line that is exactly three dashes.
	Strict
)

// Block is where a dialect finds frontmatter.
type Block struct {
	Found bool
	// Header is the text between the fences, with its last line end.
	Header text.Span
	// Body is the offset after the closing fence. With no frontmatter, the body is the whole text.
	Body int
}

const fence = "---"

// Find locates the frontmatter.
func Find(file *text.File, dialect Dialect) Block {
	src, start := file.Text, file.Start()
	open := start + len(fence)
	if !strings.HasPrefix(src[start:], fence+"\n") && !strings.HasPrefix(src[start:], fence+"\r\n") {
		return Block{Body: start}
	}
	header := open + strings.IndexByte(src[open:], '\n') + 1
	from := header
	if dialect == Strict {
		from--
	}
	for i := range text.Occurrences(src[from:], "\n"+fence) {
		line := from + i + 1
		after := src[line+len(fence):]
		rest := strings.TrimPrefix(after, "\r")
		isAlone := rest == "" || rest[0] == '\n'
		endsInCR := rest != after
		if isAlone || dialect == Registry || dialect == Plugin && endsInCR {
			body := len(src) - len(strings.TrimPrefix(rest, "\n"))
			return Block{Found: true, Header: text.Span{Start: header, End: line}, Body: body}
		}
	}
	return Block{Body: start}
}

var (
	// Word processors turn three hyphens into a dash.
	fenceLike = regexp.MustCompile(`^(-{2,}|[—–－]{1,3}-?)$`)
	keyWord   = regexp.MustCompile(`^["']?[A-Za-z_$<][\w.$<-]*["']?[ \t]*$`)
)

const notFirst = `the opening "---" must be the very first thing in the file`

// FenceProblem finds what keeps some dialect from seeing the frontmatter that
// the author wrote. It is nil for sound fences and for plain Markdown.
func FenceProblem(file *text.File) *text.Problem {
	if Find(file, Registry) == Find(file, Strict) && Find(file, Strict).Found {
		return nil
	}
	first := file.LineAt(js.SkipSpace(file.Text, 0))
	opener := text.TrimSpan(file.Text, first)
	exact := text.Span{Start: file.Start(), End: first.End}
	next := file.LineAt(js.SkipSpace(file.Text, first.End))
	switch {
	case !fenceLike.MatchString(file.Slice(opener)):
		return unopened(file, opener)
	case file.Slice(exact) != fence && keyAtStart(js.Trim(file.Slice(next))) == "":
		return nil // a horizontal rule
	case opener.Start > file.Start():
		lead := text.Span{Start: file.Start(), End: opener.Start}
		return mend(opener, notFirst, "Remove what precedes ---", file.Delete(lead))
	case file.Slice(exact) != fence:
		return rewriteFence(file.Place(exact), "opening")
	}
	if problem := LoneCRProblem(file); problem != nil {
		return problem
	}
	return unclosed(file, opener)
}

// LoneCRProblem is nil unless the first line ends in a carriage return alone.
func LoneCRProblem(file *text.File) *text.Problem {
	first := file.FirstLine().Span
	rest := file.Text[first.End:]
	if !strings.HasPrefix(rest, "\r") || strings.HasPrefix(rest, "\r\n") {
		return nil
	}
	whole := file.Whole()
	converted := whole.Replace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file.Text))
	return mend(first, "the lines end in CR alone, instead of LF or CRLF", "Convert the line ends to LF", converted)
}

func mend(span text.Span, message, remedy string, edits ...text.Edit) *text.Problem {
	return &text.Problem{Span: span, Message: message, Remedy: remedy, Edits: edits}
}

func guess(span text.Span, message, remedy string, edits ...text.Edit) *text.Problem {
	problem := mend(span, message, remedy, edits...)
	problem.Guess = true
	return problem
}

func isFirstKey(line string) bool {
	return strings.HasPrefix(line, "name:") || strings.HasPrefix(line, "description:")
}

// unopened recognises keys at the top of a file that has no opening fence.
func unopened(file *text.File, first text.Span) *text.Problem {
	if !isFirstKey(file.Slice(first)) {
		return buried(file)
	}
	const message = `these keys have no opening "---" line above them`
	open := file.Replace(text.Span{Start: file.Start(), End: first.Start}, fence+"\n")
	last, stop := endOfKeys(file, file.LineNumber(first.Start))
	if js.Trim(file.Slice(stop)) == fence {
		return mend(first, message, "Add the opening ---", open)
	}
	return guess(first, message, "Put the keys between --- lines", open, file.Insert(last.End, "\n"+fence))
}

// buried recognises frontmatter below a few lines of something else, such as a title or a licence comment.
func buried(file *text.File) *text.Problem {
	const reach = 12
	for number := 1; number < reach; number++ {
		opener, first := file.Line(number), file.Slice(file.Line(number+1))
		if file.Slice(opener) != fence || !isFirstKey(first) {
			continue
		}
		if _, closer := endOfKeys(file, number+1); file.Slice(closer) == fence {
			block := text.Span{Start: opener.Start, End: closer.End}
			return guess(opener, notFirst, "Move the frontmatter to the top",
				file.Insert(file.Start(), file.Slice(block)+"\n"), file.Delete(file.WholeLines(block)))
		}
	}
	return nil
}

// Overrun recognises frontmatter that is never closed, where a rule or a code block in the body was taken
// for its end. It is worth asking only when the block is not valid YAML.
func Overrun(file *text.File, block Block) *text.Problem {
	last, stop := endOfKeys(file, 1)
	if !block.Found || last.Start == 0 || stop.Start >= block.Header.End || !isBody(file, last, stop, block) {
		return nil
	}
	const message = `the frontmatter is not closed before the body, so it continues to a later "---"`
	return closeAfter(last, file.FirstLine(), message)
}

func closeAfter(lastKey text.Span, at text.Place, message string) *text.Problem {
	return guess(at.Span, message, "Close the frontmatter", at.File.Insert(lastKey.End, "\n"+fence))
}

// isBody reports whether the lines from stop to the block's end are Markdown, and not frontmatter with a slip in it.
func isBody(file *text.File, lastKey, stop text.Span, block Block) bool {
	rest := file.Text[stop.Start:block.Header.End]
	inCode := markup.CodeFences(rest)
	if inCode(len(rest)) {
		return true
	}
	if file.LineNumber(stop.Start) == file.LineNumber(lastKey.Start)+1 && !inCode(0) {
		return false // a stray line straight after a key
	}
	// Keys that lead up to the --- show that it is the frontmatter's own.
	leadsUp, at := false, 0
	for line := range strings.Lines(rest) {
		isDeeper := line[0] == ' ' || line[0] == '\t' || strings.HasPrefix(line, "- ")
		if !isDeeper && js.Trim(line) != "" {
			leadsUp = !inCode(at) && line[0] >= 'a' && startsWithKey(js.Trim(line))
		}
		at += len(line)
	}
	return !leadsUp
}

func unclosed(file *text.File, opener text.Span) *text.Problem {
	registry, strict := Find(file, Registry), Find(file, Strict)
	if strict.Found && strict.Header.Len() == 0 {
		return nil // empty, not broken
	}
	if overrun := Overrun(file, registry); overrun != nil {
		overrun.Former = file.LineAt(registry.Header.End)
		return overrun
	}
	last, stop := endOfKeys(file, 1)
	if registry.Found {
		stop = file.LineAt(registry.Header.End)
	}
	line := js.Trim(file.Slice(stop))
	_, following := endOfKeys(file, file.LineNumber(stop.Start)+1)
	switch {
	case registry.Found && line != fence && file.Slice(following) == fence:
		const message = `this line starts with "---", which ends the frontmatter early`
		if strings.Count(file.Slice(registry.Header), `"`)%2 == 1 {
			return mend(stop, message, "Indent it", file.Insert(stop.Start, "  ")) // it continues a quoted value
		}
		return mend(stop, message, "Make it a comment", file.Insert(stop.Start, "# "))
	case fenceLike.MatchString(line) || line == "...":
		return rewriteFence(file.Place(stop), "closing")
	case registry.Found:
		lineBreak := file.Insert(stop.Start+len(fence), "\n")
		return guess(stop, `the closing "---" must be alone on its line`, "Break the line after ---", lineBreak)
	}
	return closeAfter(last, file.Place(opener), `the frontmatter is never closed with a "---" line`)
}

func rewriteFence(line text.Place, which string) *text.Problem {
	message := "the " + which + ` line must be exactly "---", with nothing after it`
	return mend(line.Span, message, "Write exactly ---", line.Replace(fence))
}

// endOfKeys follows lines that look like frontmatter. It returns the last one,
// and the line that ends them.
func endOfKeys(file *text.File, number int) (last, stop text.Span) {
	last = file.Line(max(0, number-1))
	// takesMore says that the last unindented key's value may go on after a blank line.
	afterBlank, takesMore := false, true
	for ; ; number++ {
		stop = file.Line(number)
		line := strings.TrimPrefix(file.Slice(stop), text.BOM)
		trimmed := js.Trim(line)
		switch {
		case stop.Start == len(file.Text), fenceLike.MatchString(trimmed):
			return last, stop
		case trimmed == "":
			afterBlank = true
			continue
		case line[0] == '#' && !afterBlank:
			continue // a comment, unless no key follows it
		case line[0] == ' ' || line[0] == '\t':
			if afterBlank && !takesMore && strings.HasPrefix(line, codeIndent) {
				return last, stop
			}
		case keyAtStart(line) != "" && (!afterBlank || line[0] >= 'a'):
			value := js.Trim(line[len(keyAtStart(line)):])
			takesMore = opensBlock(value) || strings.ContainsAny(value[:1], `|>"'[{`)
		case afterBlank || !strings.HasPrefix(line, "- "):
			return last, stop
		}
		last, afterBlank = stop, false
	}
}

// codeIndent starts a code block in Markdown.
const codeIndent = "    "

// Extent is the span that the author means as frontmatter, even while its fences are unfinished.
func Extent(file *text.File) (text.Span, bool) {
	if block := Find(file, Strict); block.Found {
		return block.Header, true
	}
	if js.Trim(file.Slice(file.Line(0))) != fence || file.Line(1).Start == file.Line(0).End {
		return text.Span{}, false
	}
	_, stop := endOfKeys(file, 1)
	if !fenceLike.MatchString(js.Trim(file.Slice(stop))) {
		stop.Start = min(len(file.Text), stop.End+1) // a half-typed key ends the run, and belongs to it
	}
	return text.Span{Start: file.Line(1).Start, End: stop.Start}, true
}
