package frontmatter

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// maxProbes bounds how many values are parsed on their own to find the bad one.
const maxProbes = 500

// Slips names the typing mistakes in frontmatter, line by line, in words more
// useful than a YAML parser's. Some are valid YAML that means something else,
// such as keys with a full-width colon. An invalid document has at least one.
func Slips(file *text.File, document *Document) []text.Problem {
	problem := document.Problem
	if problem != nil && document.Root != nil {
		return []text.Problem{*problem} // it parsed, so our own check has named the cause
	}
	if document.PastLimit || document.Root != nil && document.Root.Style == tree.Flow {
		return nil
	}
	s := slipFinder{file: file, header: document.Header, invalid: problem != nil, lines: splitLines(file, document.Header, Strict)}
	s.levels = []level{{indent: -1, children: s.leastIndent()}}
	for len(s.lines) > 0 && len(s.found) < maxProbes {
		l := s.lines[0]
		if s.lines = s.lines[1:]; !s.skippable(l) {
			s.examine(l)
		}
	}
	if len(s.found) == 0 && problem != nil {
		return []text.Problem{*problem}
	}
	return s.found
}

// level is a key or item that holds deeper lines, and the indent at which they sit.
type level struct {
	indent, children int
	isItem           bool
}

type slipFinder struct {
	file    *text.File
	header  text.Span
	invalid bool
	lines   []line // those not yet examined
	levels  []level
	// plainEnd is where the last plain value ended, if the last line had one.
	plainEnd int
	probes   int
	found    []text.Problem
}

func (s *slipFinder) skippable(l line) bool { return l.blank() || s.file.Text[l.content.Start] == '#' }

func (s *slipFinder) leastIndent() int {
	least := -1
	for _, l := range s.lines {
		if !s.skippable(l) && (least < 0 || l.indent < least) {
			least = l.indent
		}
	}
	return least
}

// add records a slip. One habit, such as indenting with tabs, is one slip however many lines show it.
func (s *slipFinder) add(problem *text.Problem, habit bool) {
	if i := slices.IndexFunc(s.found, func(p text.Problem) bool { return habit && p.Message == problem.Message }); i >= 0 {
		s.found[i].Edits = append(s.found[i].Edits, problem.Edits...)
		return
	}
	s.found = append(s.found, *problem)
}

func (s *slipFinder) examine(l line) {
	file, rest := s.file, l.content
	evenIndent := s.checkIndentCharacters(l)
	source := file.Slice(rest)
	isItem := source == "-" || strings.HasPrefix(source, "- ") || strings.HasPrefix(source, "-\t")
	if !isItem && len(source) > 1 && source[0] == '-' && source[1] != '-' {
		s.add(mend(text.Span{Start: rest.Start, End: rest.Start + 1}, "a list item needs a space after its dash", "Add the space", file.Insert(rest.Start+1, " ")), true)
		return
	}
	if isItem {
		rest = text.TrimSpan(file.Text, text.Span{Start: rest.Start + 1, End: rest.End})
	}
	key, value, isKey := s.splitKey(rest, isItem)
	if !isKey && !isItem {
		s.strayText(l)
		return
	}
	raw := file.Slice(value)
	opens := raw == "" || raw[0] == '#' || raw[0] == '&' && !strings.Contains(raw, " ")
	s.place(l, isItem, opens, evenIndent)
	margin := l.indent
	if isItem && isKey {
		margin += rest.Start - l.content.Start
		s.levels = append(s.levels, level{l.indent, margin, true})
	}
	if s.plainEnd = 0; opens {
		s.levels = append(s.levels, level{margin, -1, isItem && !isKey})
		return
	}
	value = s.withWrappedLines(value, margin)
	if !strings.ContainsAny(file.Text[value.Start:value.Start+1], `"'[{|>`) {
		s.plainEnd = value.End
	}
	if s.invalid {
		s.checkValue(key, value)
	}
}

func (s *slipFinder) checkIndentCharacters(l line) (even bool) {
	indent := text.Span{Start: l.span.Start, End: l.content.Start}
	odd := strings.Trim(s.file.Slice(indent), " ")
	if odd == "" {
		return true
	}
	message := "YAML cannot be indented with tabs"
	if first, _ := utf8.DecodeRuneInString(odd); first != '\t' {
		message = fmt.Sprintf("the indent holds %U, which looks like a space but is not one in YAML", first)
	}
	spaces := strings.Map(func(rune) rune { return ' ' }, strings.NewReplacer("\t", "  ", "\u3000", "  ").Replace(s.file.Slice(indent)))
	s.add(mend(indent, message, "Indent with spaces", s.file.Replace(indent, spaces)), true)
	return false
}

// splitKey divides a line at its colon, and checks the colon.
func (s *slipFinder) splitKey(rest text.Span, isItem bool) (key, value text.Span, isKey bool) {
	file, source := s.file, s.file.Slice(rest)
	head := keyLike.FindString(source)
	after := source[len(head):]
	sound := strings.HasSuffix(head, ":") && (after == "" || after[0] == ' ' || after[0] == '\t')
	// Under a key or a dash, "Note：x" and "https://x" are text.
	if head == "" || !sound && (isItem || strings.HasPrefix(after, "//") || source[0] < 'a' && file.LineAt(rest.Start).Start < rest.Start) {
		if name, _, found := strings.Cut(source+" ", ": "); found && !isItem && s.levels[len(s.levels)-1].children >= 0 {
			head, sound = name+":", true // a key with spaces or in another script
		} else {
			return key, rest, false
		}
	}
	value = text.TrimSpan(file.Text, text.Span{Start: rest.Start + len(head), End: rest.End})
	key = text.Span{Start: rest.Start, End: rest.Start + len(strings.TrimRight(head, ":： \t"))}
	if !sound {
		colon := text.Span{Start: key.End, End: value.Start}
		replacement, message, remedy := ": ", "a colon needs an ordinary space after it", "Add the space"
		if strings.HasSuffix(head, "：") {
			message, remedy = `the full-width "：" is not a colon`, `Replace with ":"`
		}
		if value.Len() == 0 {
			replacement = ":"
		}
		s.add(mend(colon, message, remedy, file.Replace(colon, replacement)), true)
	}
	return key, value, true
}

// place finds the line's parent as the line reader does, and checks that it is level with its siblings.
func (s *slipFinder) place(l line, isItem, opens, evenIndent bool) {
	top := &s.levels[len(s.levels)-1]
	for top.indent >= l.indent && (!isItem || top.isItem || top.indent > l.indent || top.children > l.indent) {
		s.levels = s.levels[:len(s.levels)-1]
		top = &s.levels[len(s.levels)-1]
	}
	if top.children < 0 {
		top.children = l.indent
	}
	if s.invalid && evenIndent && l.indent != top.children {
		problem := mend(l.content, "this line is not level with the others in its block", "Line it up",
			s.file.Replace(text.Span{Start: l.span.Start, End: l.content.Start}, strings.Repeat(" ", top.children)))
		problem.Guess = opens || l.indent > top.children+1 || len(s.levels) == 1 && s.plainEnd > 0
		s.add(problem, false)
	}
}

// withWrappedLines takes the deeper lines that continue a value.
func (s *slipFinder) withWrappedLines(value text.Span, margin int) text.Span {
	first := s.file.Text[value.Start]
	closed := strings.IndexByte(`|>[{`, first) < 0 && (first != '"' && first != '\'' || quoteEnd(s.file.Text[:s.header.End], value.Start) <= value.End)
	for ; len(s.lines) > 0; s.lines = s.lines[1:] {
		l := s.lines[0]
		source := s.file.Slice(l.content)
		switch {
		case l.blank(), closed && source[0] == '#':
			continue
		case l.indent == margin && (source == "]" || source == "}"):
		case l.indent <= margin, closed && s.invalid && source[0] >= 'a' && keyLike.MatchString(source) && !strings.Contains(source, "://"):
			return value
		}
		value.End = l.content.End
	}
	return value
}

func (s *slipFinder) strayText(l line) {
	if top := s.levels[len(s.levels)-1]; top.children < 0 && l.indent > top.indent {
		s.withWrappedLines(l.content, top.indent) // a value that starts on the line after its key
		return
	}
	const message = "this line is neither a key nor part of a value"
	switch gap := (text.Span{Start: s.plainEnd, End: l.content.Start}); {
	case !s.invalid:
	case s.plainEnd > 0 && js.Trim(s.file.Slice(gap)) == "" && strings.Count(s.file.Slice(gap), "\n") == 1:
		s.add(guess(l.content, message, "Join it to the line above", s.file.Replace(gap, " ")), false)
		s.plainEnd = l.content.End
	default:
		s.add(guess(l.content, message, "Make it a comment", s.file.Insert(l.content.Start, "# ")), true)
	}
}

// checkValue parses one value on its own, and if that fails proposes quotes. The key of a list item is empty.
func (s *slipFinder) checkValue(key, value text.Span) {
	file, raw := s.file, s.file.Slice(value)
	if s.probes++; s.probes > maxProbes || raw[0] == '*' && strings.Contains(file.Slice(s.header), "&"+raw[1:]) {
		return
	}
	lead := "k: "
	if key.Len() == 0 {
		lead = "- "
	}
	alone := &text.File{Text: lead + strings.ReplaceAll(raw, "\n\t", "\n ") + "\n"}
	parsed := ParseFile(alone)
	if parsed.Root != nil || parsed.Problem == nil || (raw[0] == '|' || raw[0] == '>') && strings.Contains(raw, "\n") {
		return
	}
	entry := tree.Entry{Key: &tree.Node{Place: file.Place(key)}, Value: &tree.Node{Place: file.Place(value)}}
	problem, meant := explain(raw)
	if problem.Span = problem.Span.Shift(value.Start); meant == "" {
		problem.Remedy, problem.Edits = "Close the list", []text.Edit{file.Insert(value.End, "]")}
	} else if key.Len() == 0 {
		if spelt, ok := quoted(meant); ok {
			problem.Remedy, problem.Edits = "Quote the item", []text.Edit{file.Replace(value, spelt)}
		}
	} else if edit, ok := QuoteValue(entry, meant); ok {
		problem.Remedy, problem.Edits = "Quote the value", []text.Edit{edit}
	}
	s.add(problem, false)
}

var listOrParagraph = regexp.MustCompile(`\n[ \t]*(\r?\n|([-*]|\d+\.) )`)

// unwrapped joins the lines of a value, unless its author has laid it out as a list or in paragraphs.
func unwrapped(raw string) string {
	if !listOrParagraph.MatchString(raw) {
		return js.Squeeze(raw)
	}
	lines, margin := strings.Split(raw, "\n"), len(raw)
	for _, line := range lines[1:] {
		if content := strings.TrimLeft(line, " \t"); js.Trim(content) != "" {
			margin = min(margin, len(line)-len(content))
		}
	}
	for i, line := range lines {
		if i > 0 {
			line = line[min(margin, len(line)):]
		}
		lines[i] = js.TrimEnd(line)
	}
	return strings.Join(lines, "\n")
}

// explain says why a value is not YAML, with a span inside it, and what text
// the author meant. That is empty for a list that only lacks its bracket.
func explain(raw string) (problem *text.Problem, meant string) {
	first := raw[:1]
	problem = &text.Problem{Span: text.Span{End: 1}, Guess: strings.Contains(raw, " #")}
	if meant = raw; strings.Contains(raw, "\n") {
		meant = unwrapped(raw)
	}
	switch end := quoteEnd(raw+"\n", 0); {
	case first == "[" && !strings.Contains(raw, "]"):
		problem.Message, meant = "this [ is never closed", ""
	case first != `"` && first != "'" && strings.ContainsAny(first, "-?:,[]{}&*!|>%@`"):
		problem.Message = "a value that starts with " + first + " needs quotes"
		problem.Guess = problem.Guess || strings.ContainsAny(first, "[{-") && strings.ContainsAny(raw, ",\n")
	case first != `"` && first != "'":
		colon := max(0, strings.Index(strings.NewReplacer("\n", " ", "\r", " ", "\t", " ").Replace(raw)+" ", ": "))
		problem.Span, problem.Message = text.Span{Start: colon, End: colon + 1}, `a value that holds ": " needs quotes`
	case end > len(raw) && !strings.HasSuffix(raw[1:], first):
		problem.Message, problem.Guess, meant = "this quote is never closed", true, cmp.Or(meant[1:], raw)
	case end >= len(raw):
		backslash := max(0, strings.IndexByte(raw, '\\'))
		problem.Span, problem.Message = text.Span{Start: backslash, End: backslash + 1}, "in double quotes, a backslash must start one of YAML's escapes"
		problem.Guess = strings.Contains(raw, `\\`) || strings.Contains(raw, `\"`)
		meant = strings.ReplaceAll(meant[1:len(meant)-1], `\'`, "'")
	default:
		problem.Span, problem.Message, problem.Guess = text.Span{Start: end - 1, End: end}, "the quotes close here, and more text follows", true
		// In "a" or "b" the quotes are part of the text; in 'it's' the outer pair is not.
		if strings.HasSuffix(raw, first) && raw[end] != ' ' {
			meant = meant[1 : len(meant)-1]
		}
	}
	return problem, meant
}
