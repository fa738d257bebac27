package frontmatter

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// maxSlips bounds how many slips are named, and how many values are parsed on their own to find the bad one.
const maxSlips = 500

// Kinds says what the key at a dotted path may hold, or zero for a key that nobody knows.
// It tells "mode:deck" under a key that holds keys from "localhost:3000" under one that holds text.
type Kinds func(path string) tree.Kind

// Slips names the typing mistakes in frontmatter, line by line, in words more
// useful than a YAML parser's. Some are valid YAML that means something else,
// such as keys with a full-width colon. An invalid document has at least one.
func Slips(file *text.File, document *Document, kinds Kinds) []text.Problem {
	problem := document.Problem
	if problem != nil && document.Root != nil {
		return []text.Problem{*problem} // it parsed, so our own check has named the cause
	}
	if document.PastLimit || document.Root != nil && document.Root.Style == tree.Flow {
		return nil
	}
	s := slipFinder{
		file:    file,
		header:  document.Header,
		kinds:   kinds,
		invalid: problem != nil,
		lines:   splitLines(file, document.Header, Strict),
	}
	if problem != nil {
		s.refused = problem.Span
	}
	s.levels = []level{{indent: -1, children: s.leastIndent()}}
	for len(s.lines) > 0 && len(s.found) < maxSlips {
		l := s.lines[0]
		s.lines = s.lines[1:]
		if !s.skippable(l) {
			s.examine(l)
		}
	}
	if len(s.found) == 0 && problem != nil {
		return []text.Problem{*problem}
	}
	return s.found
}

// level is a key or an item that holds deeper lines.
type level struct {
	// path is the dotted keys that lead to it.
	path   string
	indent int
	// children is the indent of the lines that it holds, or -1 before the first.
	children int
	// holds is List or Map, as the first of those lines decides, or zero before it.
	holds  tree.Kind
	isItem bool
}

func (v level) pathTo(key string) string {
	if v.path == "" || key == "" {
		return v.path + key
	}
	return v.path + "." + key
}

type slipFinder struct {
	file    *text.File
	header  text.Span
	kinds   Kinds
	invalid bool
	lines   []line // those not yet examined
	levels  []level
	// refused is where the YAML parser gave up.
	refused text.Span
	// closingQuote ends the last list item, if that is in quotes and a deeper item follows it.
	closingQuote text.Span
	// plain is the unquoted value of the last key or item, if it had one.
	plain text.Span
	// usesSpaces says that an earlier line was indented with spaces.
	usesSpaces bool
	probes     int
	found      []text.Problem
}

func (s *slipFinder) top() *level { return &s.levels[len(s.levels)-1] }

func (s *slipFinder) skippable(l line) bool { return l.blank() || s.file.Text[l.content.Start] == '#' }

func (s *slipFinder) add(problem *text.Problem) { s.found = append(s.found, *problem) }

// addHabit records a slip such as indenting with tabs, which is one slip however many lines show it.
func (s *slipFinder) addHabit(problem *text.Problem) {
	i := slices.IndexFunc(s.found, func(earlier text.Problem) bool { return earlier.Message == problem.Message })
	if i < 0 {
		s.add(problem)
		return
	}
	s.found[i].Edits = append(s.found[i].Edits, problem.Edits...)
	s.found[i].Guess = s.found[i].Guess || problem.Guess
}

func startsItem(source string) bool {
	return source == "-" || strings.HasPrefix(source, "- ") || strings.HasPrefix(source, "-\t")
}

// opensBlock reports whether what follows a key or a dash leaves the value to the next lines.
func opensBlock(value string) bool {
	isAnchor := strings.HasPrefix(value, "&") && !strings.Contains(value, " ")
	return value == "" || value[0] == '#' || isAnchor
}

func (s *slipFinder) examine(l line) {
	file, rest := s.file, l.content
	evenIndent := strings.Trim(file.Slice(l.indentSpan()), " ") == ""
	l.indent = s.checkIndentCharacters(l)
	if s.startsText(l) {
		s.withWrappedLines(l.content, s.top().indent)
		return
	}
	source := file.Slice(rest)
	isItem := startsItem(source)
	if isItem {
		rest = text.TrimSpan(file.Text, text.Span{Start: rest.Start + 1, End: rest.End})
	} else if source[0] == '-' && source[1] != '-' {
		s.crampedDash(l)
		return
	}
	key, value, isKey := s.splitKey(rest, isItem)
	if !isKey && !isItem {
		s.strayText(l)
		return
	}
	opens := opensBlock(file.Slice(value))
	s.closeLevels(l, isItem)
	endsAboveItem := isItem && !isKey && s.endsAboveItem(l, value)
	if endsAboveItem {
		s.closingQuote = text.Span{Start: value.End - 1, End: value.End}
	}
	if s.invalid && evenIndent {
		if isItem && s.checkItem(l, isKey) {
			s.lines = nil // which block a later line belongs to depends on how this one is mended
			return
		}
		s.checkLevel(l, isItem, opens)
	}
	if endsAboveItem {
		s.plain = text.Span{}
		return
	}
	margin := l.indent
	if isItem && isKey {
		margin += rest.Start - l.content.Start
		item := level{path: s.top().path, indent: l.indent, children: margin, holds: tree.Map, isItem: true}
		s.levels = append(s.levels, item)
	}
	path := s.top().pathTo(file.Slice(key))
	s.plain = text.Span{}
	if opens {
		s.levels = append(s.levels, level{path: path, indent: margin, children: -1, isItem: !isKey})
		return
	}
	value = s.withWrappedLines(value, margin)
	if !strings.ContainsAny(file.Slice(value)[:1], `"'[{|>`) {
		s.plain = value
	}
	if s.invalid {
		s.checkValue(key, value, path)
	}
}

// endsAboveItem reports whether an item's quotes close on its line, and a deeper item follows, which then cannot be
// more of its text.
func (s *slipFinder) endsAboveItem(l line, value text.Span) bool {
	source := s.file.Slice(value)
	if source == "" || !isQuote(source[0]) || quoteEnd(source+"\n", 0) != len(source) {
		return false
	}
	next := slices.IndexFunc(s.lines, func(later line) bool { return !s.skippable(later) })
	return next >= 0 && s.lines[next].indent > l.indent && startsItem(s.file.Slice(s.lines[next].content))
}

// awaitsValue reports whether a line is the first under a key or a dash that has nothing after it.
func (s *slipFinder) awaitsValue(l line) bool {
	return s.top().children < 0 && l.indent > s.top().indent
}

// cramped matches a key or an item of one word that lacks only a space, or has a full-width colon.
var cramped = regexp.MustCompile(`^(-|[\w-]+(:|： ?))[A-Za-z][\w.-]*$`)

// startsText reports whether a line is text that starts below its key, however much it resembles a key or an item.
func (s *slipFinder) startsText(l line) bool {
	source := s.file.Slice(l.content)
	if !s.awaitsValue(l) || startsItem(source) || holdsKey(source) {
		return false
	}
	if kinds := s.kinds(s.top().path); kinds != 0 {
		return kinds&tree.String != 0
	}
	if cramped.MatchString(source) {
		return false
	}
	// Under an unknown key, anything else is text unless a real key or item follows it.
	for _, next := range s.lines {
		if s.skippable(next) {
			continue
		}
		if next.indent <= s.top().indent {
			break
		}
		if following := s.file.Slice(next.content); s.invalid && (holdsKey(following) || startsItem(following)) {
			return false
		}
	}
	return true
}

// holdsKey reports whether YAML finds a key's colon in a line of unquoted text.
func holdsKey(source string) bool {
	return strings.Contains(source+" ", ": ") || strings.Contains(source, ":\t")
}

func (s *slipFinder) crampedDash(l line) {
	dash := text.Span{Start: l.content.Start, End: l.content.Start + 1}
	problem := mend(dash, "a list item needs a space after its dash", "Add the space", s.file.Insert(dash.End, " "))
	// With no key above to hold a list, or before a digit, the dash may be part of the text.
	next := s.file.Text[dash.End]
	problem.Guess = len(s.levels) == 1 || '0' <= next && next <= '9' || s.mayBeText()
	s.addHabit(problem)
}

// splitKey divides a line at its colon, and checks the colon.
func (s *slipFinder) splitKey(rest text.Span, isItem bool) (key, value text.Span, isKey bool) {
	file, source := s.file, s.file.Slice(rest)
	head := keyAtStart(source)
	after := source[len(head):]
	sound := startsWithKey(source)
	// After a dash, "Note：x" and "https://x" are text, and so is the former on an indented line.
	isIndented := file.LineAt(rest.Start).Start < rest.Start
	isText := isItem || strings.HasPrefix(after, "//") || isIndented && source[0] < 'a'
	if head == "" || !sound && isText {
		name, _, found := strings.Cut(source+" ", ": ")
		if !found || isItem || s.top().children < 0 {
			return key, rest, false
		}
		head, sound = name+":", true // a key with spaces or in another script
	}
	value = text.TrimSpan(file.Text, text.Span{Start: rest.Start + len(head), End: rest.End})
	key = text.Span{Start: rest.Start, End: rest.Start + len(strings.TrimRight(head, ":： \t"))}
	if !sound {
		s.badColon(text.Span{Start: key.End, End: value.Start}, value)
	}
	return key, value, true
}

// keyAtStart is the word and the colon, of either width, with which a line starts, or empty.
func keyAtStart(source string) string {
	colon := strings.IndexFunc(source, func(r rune) bool { return r == ':' || r == '：' })
	if colon < 0 || !keyWord.MatchString(source[:colon]) {
		return ""
	}
	_, size := utf8.DecodeRuneInString(source[colon:])
	return source[:colon+size]
}

// startsWithKey reports whether a line starts with a word and a colon that YAML takes for a key's.
func startsWithKey(source string) bool {
	head := keyAtStart(source)
	after := source[len(head):]
	return strings.HasSuffix(head, ":") && (after == "" || after[0] == ' ' || after[0] == '\t')
}

func (s *slipFinder) badColon(colon, value text.Span) {
	message, remedy := "a colon needs an ordinary space after it", "Add the space"
	if strings.Contains(s.file.Slice(colon), "：") {
		message, remedy = `the full-width "：" is not a colon`, `Replace with ":"`
	}
	replacement := ": "
	if value.Len() == 0 {
		replacement = ":"
	}
	problem := mend(colon, message, remedy, s.file.Replace(colon, replacement))
	problem.Guess = s.mayBeText()
	s.addHabit(problem)
}

// mayBeText reports whether the line is valid as it stands, as the text of a key that nobody knows.
func (s *slipFinder) mayBeText() bool {
	return !s.invalid && len(s.levels) > 1 && s.kinds(s.top().path) == 0
}

// withWrappedLines takes the deeper lines that continue a value.
func (s *slipFinder) withWrappedLines(value text.Span, margin int) text.Span {
	// Inside a block, brackets or an open quote, nothing is a comment or a key.
	enclosed := strings.ContainsAny(s.file.Slice(value)[:1], `|>[{`)
	if isQuote(s.file.Text[value.Start]) {
		enclosed = quoteEnd(s.file.Text[:s.header.End], value.Start) > value.End
	}
	for ; len(s.lines) > 0; s.lines = s.lines[1:] {
		l := s.lines[0]
		if l.blank() || !enclosed && s.skippable(l) {
			continue
		}
		source := s.file.Slice(l.content)
		closesBrackets := l.indent == margin && (source == "]" || source == "}")
		isStrayKey := !enclosed && s.invalid && source[0] >= 'a' && startsWithKey(source)
		if isStrayKey || l.indent <= margin && !closesBrackets {
			break
		}
		value.End = l.content.End
	}
	return value
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func (s *slipFinder) strayText(l line) {
	if s.awaitsValue(l) {
		s.withWrappedLines(l.content, s.top().indent) // a value that starts on the line after its key
		return
	}
	if !s.invalid {
		return
	}
	const message = "this line is neither a key nor part of a value"
	gap := text.Span{Start: s.plain.End, End: l.content.Start}
	if s.plain.Len() > 0 && js.Trim(s.file.Slice(gap)) == "" && strings.Count(s.file.Slice(gap), "\n") == 1 {
		s.add(guess(l.content, message, "Join it to the line above", s.file.Replace(gap, " ")))
		s.plain.End = l.content.End
		return
	}
	s.addHabit(guess(l.content, message, "Make it a comment", s.file.Insert(l.content.Start, "# ")))
}
