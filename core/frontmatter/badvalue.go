package frontmatter

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// badValue is the text after a key or a dash that is not YAML on its own.
type badValue struct {
	text.Place
	// key is empty for a list item.
	key text.Span
	// kinds is what the key may hold, or zero if that is unknown.
	kinds tree.Kind
}

// checkValue parses one value on its own, and if that fails says why.
func (s *slipFinder) checkValue(key, span text.Span, path string) {
	value := badValue{Place: s.file.Place(span), key: key}
	if key.Len() > 0 {
		value.kinds = s.kinds(path)
	}
	raw := value.Text()
	s.probes++
	isAlias := raw[0] == '*' && strings.Contains(s.file.Slice(s.header), "&"+raw[1:])
	isBlock := (raw[0] == '|' || raw[0] == '>') && strings.Contains(raw, "\n")
	if s.probes > maxSlips || isAlias || isBlock || value.parsesAs(raw) {
		return
	}
	s.add(value.problem())
}

// parsesAs reports whether some text would be YAML in the value's place.
func (v badValue) parsesAs(source string) bool {
	lead := "k: "
	if v.key.Len() == 0 {
		lead = "- "
	}
	parsed := ParseFile(&text.File{Text: lead + strings.ReplaceAll(source, "\n\t", "\n ") + "\n"})
	return parsed.Root != nil || parsed.Problem == nil
}

func (v badValue) takesText() bool { return v.kinds&tree.String != 0 }

func (v badValue) takesOnlyText() bool { return v.takesText() && v.kinds&(tree.List|tree.Map) == 0 }

// byteAt is the span of one byte of the value.
func (v badValue) byteAt(offset int) text.Span {
	return text.Span{Start: offset, End: offset + 1}.Shift(v.Span.Start)
}

// deeperLine starts a new line under the key.
func (v badValue) deeperLine() string {
	return "\n" + strings.Repeat(" ", v.key.Start-v.File.LineAt(v.key.Start).Start+2)
}

func (v badValue) problem() *text.Problem {
	var problem *text.Problem
	switch first := v.Text()[0]; {
	case first == '[' || first == '{':
		problem = v.badBrackets()
	case isQuote(first):
		problem = v.badQuotes()
	case strings.IndexByte(indicators, first) >= 0:
		problem = v.badStart()
	case holdsKey(withPlainSpaces(v.Text())):
		problem = v.strayColon()
	default:
		problem = v.strayHash()
	}
	// What follows a # may be text or a comment.
	problem.Guess = problem.Guess || strings.Contains(js.Squeeze(v.Text()), " #")
	return problem
}

// quoting is a problem whose remedy is to write what the author meant in quotes.
func (v badValue) quoting(span text.Span, message, meant string) *text.Problem {
	problem := &text.Problem{Span: span, Message: message, Guess: v.kinds != 0 && !v.takesText()}
	if v.key.Len() == 0 {
		if spelt, ok := quoted(meant); ok {
			problem.Remedy, problem.Edits = "Quote the item", []text.Edit{v.Replace(spelt)}
		}
		return problem
	}
	entry := tree.Entry{Key: &tree.Node{Place: v.File.Place(v.key)}, Value: &tree.Node{Place: v.Place}}
	if edit, ok := QuoteValue(entry, meant); ok {
		problem.Remedy, problem.Edits = "Quote the value", []text.Edit{edit}
	}
	return problem
}

// bracketedWords matches text such as "[WIP] Lists the tides", which no one would take for a list.
var bracketedWords = regexp.MustCompile(`^\[[^\]\[,"':\n]*\] [^,\n]*$`)

func (v badValue) badBrackets() *text.Problem {
	raw := v.Text()
	opener, closer, remedy := "[", "]", "Close the list"
	if raw[0] == '{' {
		opener, closer, remedy = "{", "}", "Close the map"
	}
	if !strings.Contains(raw, closer) {
		message := "this " + english.Quote(opener) + " is never closed"
		problem := mend(v.byteAt(0), message, remedy, v.File.Insert(v.Span.End, closer))
		if v.takesOnlyText() {
			problem = v.quoting(v.byteAt(0), message, unwrapped(raw))
		}
		problem.Guess = v.takesOnlyText() || !v.parsesAs(raw+closer)
		return problem
	}
	if problem := v.fullWidthCommas(); problem != nil {
		return problem
	}
	problem := v.quoting(v.byteAt(0), "a value that starts with "+english.Quote(opener)+" needs quotes", unwrapped(raw))
	isText := v.takesOnlyText() || bracketedWords.MatchString(raw)
	problem.Guess = problem.Guess || !isText
	return problem
}

// fullWidthCommas recognises brackets that would parse with ordinary commas between their members.
func (v badValue) fullWidthCommas() *text.Problem {
	const comma = "，"
	raw := v.Text()
	var edits []text.Edit
	var mended strings.Builder
	afterQuotes := true
	for at := 0; at < len(raw); {
		end := at + 1
		if isQuote(raw[at]) {
			end = quoteEnd(raw, at)
		}
		if !strings.HasPrefix(raw[at:], comma) {
			mended.WriteString(raw[at:end])
			at = end
			continue
		}
		end = len(raw) - len(strings.TrimLeft(raw[at+len(comma):], " "))
		edits = append(edits, v.File.Replace(text.Span{Start: at, End: end}.Shift(v.Span.Start), ", "))
		mended.WriteString(", ")
		afterQuotes = afterQuotes && isQuote(raw[at-1])
		at = end
	}
	if len(edits) == 0 || v.takesOnlyText() || !v.parsesAs(mended.String()) {
		return nil
	}
	first := text.Span{Start: edits[0].Span.Start, End: edits[0].Span.Start + len(comma)}
	problem := mend(first, `the full-width "，" is not a comma`, `Replace with ","`, edits...)
	problem.Guess, problem.Former = !afterQuotes, v.byteAt(0)
	return problem
}

func (v badValue) badStart() *text.Problem {
	raw := v.Text()
	if header, _, _ := strings.Cut(raw, " "); slices.Contains(blockHeaders, header) && v.key.Len() > 0 {
		gap := text.Span{Start: len(header), End: js.SkipSpace(raw, len(header))}.Shift(v.Span.Start)
		message := "the text of a " + english.Quote(header) + " block starts on the next line"
		return guess(v.byteAt(0), message, "Move it to the next line", v.File.Replace(gap, v.deeperLine()))
	}
	problem := v.quoting(v.byteAt(0), "a value that starts with "+english.Quote(raw[:1])+" needs quotes",
		unwrapped(raw))
	mayBeList := raw[0] == '-' && (!v.takesOnlyText() || strings.ContainsAny(raw, ",\n"))
	mayBeAlias := raw[0] == '*' && js.NameEnd(raw, 1) == len(raw) && len(raw) > 1
	problem.Guess = problem.Guess || mayBeList || mayBeAlias
	return problem
}

// wrappedKey matches a later line of a value that is a word, a colon and one more word, as a key and its value are.
var wrappedKey = regexp.MustCompile(`(?m)\n[ \t]*[\w.-]+:[ \t]+\S+[ \t\r]*$`)

func (v badValue) strayColon() *text.Problem {
	raw := v.Text()
	colon := v.byteAt(strings.Index(withPlainSpaces(raw)+" ", ": "))
	const message = `a value that holds ": " needs quotes`
	if v.kinds&tree.Map != 0 && !v.takesText() && startsWithKey(raw) {
		lineBreak := v.File.Replace(text.Span{Start: v.key.End, End: v.Span.Start}, ":"+v.deeperLine())
		return guess(colon, "a key under another key needs a line of its own", "Move it to the next line", lineBreak)
	}
	problem := v.quoting(colon, message, unwrapped(raw))
	problem.Guess = problem.Guess || wrappedKey.MatchString(raw)
	return problem
}

// strayHash is for text that goes on below a #, which YAML takes for a comment and so for the end of the value.
func (v badValue) strayHash() *text.Problem {
	raw := v.Text()
	space := strings.Index(withPlainSpaces(raw), " #")
	if space < 0 {
		return v.quoting(v.byteAt(0), "YAML cannot read this value without quotes", unwrapped(raw))
	}
	const message = `"#" after a space starts a comment, which ends the value, so the next line belongs to no key`
	problem := v.quoting(v.byteAt(space+1), message, unwrapped(raw))
	problem.Former = v.byteAt(0)
	return problem
}

// withPlainSpaces keeps each offset.
func withPlainSpaces(raw string) string {
	return strings.NewReplacer("\n", " ", "\r", " ", "\t", " ").Replace(raw)
}

func (v badValue) badQuotes() *text.Problem {
	raw, meant := v.Text(), unwrapped(v.Text())
	quote := raw[:1]
	end := quoteEnd(raw+"\n", 0)
	if end > len(raw) && !strings.HasSuffix(raw[1:], quote) {
		problem := v.quoting(v.byteAt(0), "this quote is never closed", cmp.Or(meant[1:], raw))
		problem.Guess = true
		return problem
	}
	if end >= len(raw) {
		backslash := v.byteAt(max(0, strings.IndexByte(raw, '\\')))
		meant = strings.ReplaceAll(meant[1:len(meant)-1], `\'`, "'")
		problem := v.quoting(backslash, "in double quotes, a backslash must start one of YAML's escapes", meant)
		// Some of the backslashes may be meant as escapes.
		problem.Guess = problem.Guess || strings.Contains(raw, `\\`) || strings.Contains(raw, `\"`)
		return problem
	}
	// In "a" or "b" the quotes are part of the text; in 'it's' the outer pair is not.
	if strings.HasSuffix(raw, quote) && raw[end] != ' ' {
		meant = meant[1 : len(meant)-1]
	}
	problem := v.quoting(v.byteAt(end-1), "the quotes close here, but more text follows", meant)
	problem.Guess = true
	return problem
}

var listOrParagraph = regexp.MustCompile(`\n[ \t]*(\r?\n|([-*]|\d+\.) )`)

// unwrapped joins the lines of a value, unless its author has laid it out as a list or in paragraphs.
func unwrapped(raw string) string {
	if !strings.Contains(raw, "\n") {
		return raw
	}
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
