// Package frontmatter reads the header of a Markdown file twice, as strict YAML
// and as Open Design's line reader, says where the two part, and writes values
// that both read alike. It knows no key names.
package frontmatter

import (
	"regexp"
	"strings"

	"od-lsp/core/js"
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
		ended := rest == "" || rest[0] == '\n'
		if ended || dialect == Registry || dialect == Plugin && rest != after {
			return Block{true, text.Span{Start: header, End: line}, len(src) - len(strings.TrimPrefix(rest, "\n"))}
		}
	}
	return Block{Body: start}
}

var (
	// Word processors turn three hyphens into a dash.
	fenceLike = regexp.MustCompile(`^(-{2,}|[—–－]{1,3}-?)$`)
	keyLike   = regexp.MustCompile(`^["']?[A-Za-z_$<][\w.$<-]*["']?[ \t]*(:|：)`)
)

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
	case file.Slice(exact) != fence && !keyLike.MatchString(js.Trim(file.Slice(next))):
		return nil // a horizontal rule
	case opener.Start > file.Start():
		lead := text.Span{Start: file.Start(), End: opener.Start}
		return mend(opener, "the opening --- must be the very first thing in the file", "Remove what precedes ---", file.Delete(lead))
	case file.Slice(exact) != fence:
		return mend(exact, "the opening line must be exactly ---, with nothing after it", "Write exactly ---", file.Replace(exact, fence))
	case strings.HasPrefix(file.Text[first.End:], "\r") && !strings.HasPrefix(file.Text[first.End:], "\r\n"):
		whole := file.Place(text.Span{End: len(file.Text)})
		return mend(opener, "the lines end in a lone CR", "Convert the line ends to LF",
			text.Edit{Place: whole, New: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file.Text)})
	}
	return unclosed(file, opener)
}

func mend(span text.Span, message, remedy string, edits ...text.Edit) *text.Problem {
	return &text.Problem{Span: span, Message: message, Remedy: remedy, Edits: edits}
}

func guess(span text.Span, message, remedy string, edits ...text.Edit) *text.Problem {
	problem := mend(span, message, remedy, edits...)
	problem.Guess = true
	return problem
}

// unopened recognises keys at the top of a file that has no opening fence.
func unopened(file *text.File, first text.Span) *text.Problem {
	if line := file.Slice(first); !strings.HasPrefix(line, "name:") && !strings.HasPrefix(line, "description:") {
		return buried(file)
	}
	const message = "these keys have no opening --- above them"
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
		if file.Slice(opener) != fence || !strings.HasPrefix(first, "name:") && !strings.HasPrefix(first, "description:") {
			continue
		}
		if _, closer := endOfKeys(file, number+1); file.Slice(closer) == fence {
			block := text.Span{Start: opener.Start, End: closer.End}
			return guess(opener, "the opening --- must be the very first thing in the file", "Move the frontmatter to the top",
				file.Insert(file.Start(), file.Slice(block)+"\n"), file.Delete(file.WholeLines(block)))
		}
	}
	return nil
}

// Overrun recognises frontmatter that is never closed, where a rule in the body was taken for its end.
// It is worth asking only when the block is not valid YAML.
func Overrun(file *text.File, block Block) *text.Problem {
	last, stop := endOfKeys(file, 1)
	if !block.Found || last.Start == 0 || stop.Start >= block.Header.End || file.LineNumber(stop.Start) == file.LineNumber(last.Start)+1 {
		return nil
	}
	for line := range strings.Lines(file.Text[stop.Start:block.Header.End]) {
		if line[0] >= 'a' && keyLike.MatchString(line) {
			return nil
		}
	}
	return guess(file.FirstLine().Span, "the frontmatter is not closed before the body, so it runs on to a later ---", "Close the frontmatter", file.Insert(last.End, "\n"+fence))
}

func unclosed(file *text.File, opener text.Span) *text.Problem {
	registry, strict := Find(file, Registry), Find(file, Strict)
	if strict.Found && strict.Header.Len() == 0 {
		return nil // empty, not broken
	}
	last, stop := endOfKeys(file, 1)
	if registry.Found {
		stop = file.LineAt(registry.Header.End)
	}
	line := js.Trim(file.Slice(stop))
	_, following := endOfKeys(file, file.LineNumber(stop.Start)+1)
	switch {
	case registry.Found && line != fence && file.Slice(following) == fence:
		const message = "this line starts with ---, which ends the frontmatter early"
		if strings.Count(file.Slice(registry.Header), `"`)%2 == 1 {
			return mend(stop, message, "Indent it", file.Insert(stop.Start, "  ")) // it continues a quoted value
		}
		return mend(stop, message, "Make it a comment", file.Insert(stop.Start, "# "))
	case fenceLike.MatchString(line) || line == "...":
		return mend(stop, "the closing line must be exactly ---, with nothing after it", "Write exactly ---", file.Replace(stop, fence))
	case registry.Found:
		return guess(stop, "the closing --- must be alone on its line", "Break the line after ---", file.Insert(stop.Start+len(fence), "\n"))
	}
	return guess(opener, "the frontmatter is never closed with ---", "Close the frontmatter", file.Insert(last.End, "\n"+fence))
}

// endOfKeys follows lines that look like frontmatter. It returns the last one,
// and the line that ends them.
func endOfKeys(file *text.File, number int) (last, stop text.Span) {
	last = file.Line(max(0, number-1))
	for afterBlank := false; ; number++ {
		stop = file.Line(number)
		line := file.Slice(stop)
		switch trimmed := js.Trim(line); {
		case stop.Start == len(file.Text), fenceLike.MatchString(trimmed):
			return last, stop
		case trimmed == "":
			afterBlank = true
		case line[0] == ' ' || line[0] == '\t', keyLike.MatchString(strings.TrimPrefix(line, text.BOM)) && (!afterBlank || line[0] >= 'a'),
			!afterBlank && strings.HasPrefix(line, "- "):
			last, afterBlank = stop, false
		case line[0] == '#' && !afterBlank: // a comment, unless no key follows it
		default:
			return last, stop
		}
	}
}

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
