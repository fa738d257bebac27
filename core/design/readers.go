package design

import (
	"iter"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// The host reads CSS with three sets of regular expressions and no parser. This
// file mirrors them, mistakes included.

// Declaration is a name and value as one of the host's readers sees them.
type Declaration struct {
	Name, Value string
	// Span is the whole piece in the source.
	Span text.Span
}

// Block is the first :root block as the block reader sees it.
type Block struct {
	Found      bool
	Head, Body text.Span
	// Pieces is everything between semicolons, ordinary properties included.
	Pieces []Declaration
	// ByName holds the last piece of each name.
	ByName map[string]*Declaration
}

func (b Block) has(name string) bool { return b.ByName[name] != nil }

func lastByName(pieces []Declaration) map[string]*Declaration {
	byName := make(map[string]*Declaration, len(pieces))
	for i := range pieces {
		byName[pieces[i].Name] = &pieces[i]
	}
	return byName
}

// blanked marks the bytes of a comment. The host deletes comments; we keep their room, so that offsets hold.
const blanked = "\x00"

func blankComments(source string) string {
	var out strings.Builder
	out.Grow(len(source))
	for {
		before, comment, _ := strings.Cut(source, "/*")
		inside, after, closed := strings.Cut(comment, "*/")
		if !closed {
			out.WriteString(source)
			return out.String()
		}
		out.WriteString(before)
		out.WriteString(strings.Repeat(blanked, len(inside)+4))
		source = after
	}
}

func isGap(r rune) bool { return r == 0 || js.IsSpace(r) }

// rootBlocks yields each ":root {" and the text up to the very next "}".
func rootBlocks(source string) iter.Seq2[text.Span, text.Span] {
	return func(yield func(head, body text.Span) bool) {
		done := 0
		for start := range text.Occurrences(source, ":root") {
			head := text.Span{Start: start, End: start + len(":root")}
			rest, opens := strings.CutPrefix(strings.TrimLeftFunc(source[head.End:], isGap), "{")
			if start < done || !opens {
				continue
			}
			length := strings.IndexByte(rest, '}')
			if length < 0 {
				return
			}
			body := text.Span{End: length}.Shift(len(source) - len(rest))
			if !yield(head, body) {
				return
			}
			done = body.End
		}
	}
}

// pieces yields the span of each part of a body between semicolons.
func pieces(source string, body text.Span) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		start := body.Start
		for piece := range strings.SplitSeq(source[body.Start:body.End], ";") {
			if !yield(text.Span{Start: start, End: start + len(piece)}) {
				return
			}
			start += len(piece) + 1
		}
	}
}

// readBlock is the reader of the self-check and the token guards.
func readBlock(original string) Block {
	source := blankComments(original)
	for head, body := range rootBlocks(source) {
		room := strings.Count(source[body.Start:body.End], ";") + 1
		block := Block{Found: true, Head: head, Body: body, Pieces: make([]Declaration, 0, room)}
		for span := range pieces(source, body) {
			span.Start = span.End - len(strings.TrimLeftFunc(source[span.Start:span.End], isGap))
			span.End = span.Start + len(strings.TrimRightFunc(source[span.Start:span.End], isGap))
			if span.Len() > 0 {
				block.Pieces = append(block.Pieces, readPiece(original, source, span))
			}
		}
		block.ByName = lastByName(block.Pieces)
		return block
	}
	return Block{}
}

func readPiece(original, source string, span text.Span) Declaration {
	piece := source[span.Start:span.End]
	if strings.Contains(piece, blanked) {
		piece = strings.ReplaceAll(piece, blanked, "")
	} else {
		piece = original[span.Start:span.End] // so that the blanked copy is not kept alive
	}
	name, value, hasColon := strings.Cut(piece, ":")
	if !hasColon {
		return Declaration{Value: js.Squeeze(piece), Span: span}
	}
	// Only the value is squeezed, so a name that runs into the next one keeps its line break.
	return Declaration{Name: js.Trim(name), Value: js.Squeeze(value), Span: span}
}

// nameAt reads "--name", optional white space and a colon. It returns the name and the offset after the colon.
func nameAt(source string, start int) (name string, after int, found bool) {
	name = source[start:js.NameEnd(source, start)]
	colon := js.SkipSpace(source, start+len(name))
	isVariable := len(name) > len("--") && strings.HasPrefix(name, "--")
	return name, colon + 1, isVariable && strings.HasPrefix(source[colon:], ":")
}

// names yields each "--name:" anywhere in a text, and the offset after its colon.
func names(source string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		done := 0
		for start := range text.Occurrences(source, "--") {
			if start < done {
				continue
			}
			name, after, found := nameAt(source, start)
			done = start + len(name)
			if found && !yield(name, after) {
				return
			}
		}
	}
}

// readLines is the reader of the derived-file guard. It does not know comments.
func readLines(source string) map[string]Declaration {
	found := make(map[string]Declaration, len(vocab.Tokens))
	for _, body := range rootBlocks(source) {
		for span := range pieces(source, body) {
			if declaration, declares := firstLineThatDeclares(source, span); declares {
				found[declaration.Name] = declaration
			}
		}
	}
	return found
}

func firstLineThatDeclares(source string, piece text.Span) (Declaration, bool) {
	at := piece.Start
	for line := range strings.Lines(source[piece.Start:piece.End]) {
		start := at + len(line) - len(js.TrimStart(line))
		if name, after, found := nameAt(source[:piece.End], start); found {
			span := text.Span{Start: start, End: piece.End}
			return Declaration{Name: name, Value: js.Squeeze(source[after:piece.End]), Span: span}, true
		}
		at += len(line)
	}
	return Declaration{}, false
}

const (
	scanLimit        = 80
	scannedValueSize = 120
)

// scan is the reader of the binder. It takes declarations from anywhere, comments included.
func scan(source string) []Declaration {
	var found []Declaration
	done := 0
	for name, after := range names(source) {
		start := js.SkipSpace(source, after)
		length := strings.IndexAny(source[start:], ";{}\n")
		if after <= done || length < 0 || source[start+length] != ';' {
			continue
		}
		done = start + length
		if value := js.Trim(source[start:done]); value != "" && js.Units(value) <= scannedValueSize {
			found = append(found, Declaration{Name: name, Value: value})
		}
		if len(found) == scanLimit {
			break
		}
	}
	return found
}

// references lists the name in each "var(", wherever it stands.
func references(source string) []string {
	var found []string
	for call := range text.Occurrences(source, "var(") {
		start := js.SkipSpace(source, call+len("var("))
		if end := js.NameEnd(source, start); strings.HasPrefix(source[start:], "--") && end > start+2 {
			found = append(found, source[start:end])
		}
	}
	return found
}

// distinct sorts and removes repeats. The result is never nil, so that it prints as a list.
func distinct(words []string, order func(a, b string) int) []string {
	seen := make(map[string]bool, len(words)/2)
	unique := []string{}
	for _, word := range words {
		if !seen[word] {
			seen[word] = true
			unique = append(unique, word)
		}
	}
	slices.SortFunc(unique, order)
	return unique
}
