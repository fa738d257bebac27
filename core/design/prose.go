package design

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"od-lsp/core/frontmatter"
	"od-lsp/core/js"
	"od-lsp/core/markup"
	"od-lsp/core/text"
)

// Prose is a parsed DESIGN.md.
type Prose struct {
	File   *text.File
	Header *frontmatter.Reading
	// Mentions is each word that looks like a token's name.
	Mentions []Mention

	// A keystroke in another file of the package does not find the swatches again.
	swatchesOnce sync.Once
	swatches     []Swatch
}

// Mention is a token named in prose.
type Mention struct {
	Name string
	Span text.Span
	// Claim is the value that the text gives the token, or empty.
	Claim text.Span
}

const claimedValue = `(#[0-9a-fA-F]{3,8}\b|(?:rgba?|hsla?|oklch)\([^()]*\)|-?\d*\.?\d+(?:px|rem|em|ms|s)\b)`

// A claim is a value that directly follows the name and stands alone: after a
// colon or equals sign, in parentheses, or as the next table cell.
var claim = regexp.MustCompile("^[`*]*(?: *[:=|(] *| +[—–-] +| is )[`*]*" + claimedValue +
	"[`*]* *(?:[;|),]|\\.(?: |$)|$|[—–] |- )")

// Sketch is as much of a package as tells whether the host lists it. The prose may be nil.
func Sketch(id string, prose *text.File) *Package {
	if prose == nil {
		return &Package{ID: id}
	}
	return &Package{ID: id, Prose: parseHeader(prose)}
}

func parseHeader(file *text.File) *Prose {
	return &Prose{File: file, Header: frontmatter.Read(file, frontmatter.Registry)}
}

func parseProse(file *text.File) *Prose {
	p := parseHeader(file)
	for start := range text.Occurrences(file.Text, "--") {
		if name, isName := tokenNameAt(file.Text, start); isName {
			p.Mentions = append(p.Mentions, Mention{Name: file.Slice(name), Span: name, Claim: claimAfter(file, name)})
		}
	}
	if slices.ContainsFunc(p.Mentions, func(m Mention) bool { return m.Claim.Len() > 0 }) {
		p.dropAsides()
	}
	return p
}

// tokenNameAt tells a name that starts with two hyphens from a dash, a rule or the middle of a word.
func tokenNameAt(source string, start int) (text.Span, bool) {
	afterHyphens := start + len("--")
	inWord := start > 0 && js.IsNameByte(source[start-1])
	if inWord || !startsWithWordByte(source[afterHyphens:]) {
		return text.Span{}, false
	}
	end := js.NameEnd(source, afterHyphens)
	return text.Span{Start: start, End: end}, source[end-1] != '-'
}

func claimAfter(file *text.File, name text.Span) text.Span {
	const reach = 120
	rest, _, _ := strings.Cut(file.Text[name.End:min(len(file.Text), name.End+reach)], "\n")
	match := claim.FindStringSubmatchIndex(strings.TrimSuffix(rest, "\r"))
	if match == nil {
		return text.Span{}
	}
	return text.Span{Start: match[2], End: match[3]}.Shift(name.End)
}

// Opening is the paragraph under the title, whole. The catalogue cuts it short.
func (p *Prose) Opening() string { return openingParagraph(p.File.Text[p.Header.Body:]) }

// aside marks prose whose values are meant to differ from the tokens.
var aside = regexp.MustCompile(`(?i)\b(dark|light|night|theme|mode|old|previous(ly)?|before|legacy|wrong|avoid|` +
	`don.?t|do not|never|instead|mobile|print)\b|深色|暗色|不要`)

// dropAsides forgets the claims in code samples, and those that their sentence, table or heading qualifies.
func (p *Prose) dropAsides() {
	inCode := markup.CodeFences(p.File.Text)
	mentions := p.Mentions
	var underAside, inTable, inAsideTable bool
	at := 0
	for line := range strings.Lines(p.File.Text) {
		if strings.HasPrefix(line, "##") && !inCode(at) {
			// In a heading, "theme" usually means the brand's look as a whole.
			underAside = aside.MatchString(strings.ReplaceAll(strings.ToLower(line), "theme", ""))
		}
		isRow := strings.HasPrefix(line, "|")
		if !isRow {
			inAsideTable = false
		} else if !inTable {
			inAsideTable = aside.MatchString(line) // the head of the table
		}
		inTable = isRow

		isAside := underAside || inAsideTable || inCode(at)
		for ; len(mentions) > 0 && mentions[0].Span.Start < at+len(line); mentions = mentions[1:] {
			const reach = 200
			mention := &mentions[0]
			lead := p.File.Text[max(at, mention.Span.Start-reach):mention.Span.Start]
			if mention.Claim.Len() > 0 && (isAside || aside.MatchString(lead)) {
				mention.Claim = text.Span{}
			}
		}
		at += len(line)
	}
}

// Contradictions lists the values that DESIGN.md gives a named token, and that it has under no theme.
func (p *Package) Contradictions() []Mention {
	if p.Prose == nil {
		return nil
	}
	// Prose that gives the right value somewhere is describing another theme with any other.
	confirmed := map[string]bool{}
	var claims []Mention
	for _, mention := range p.Prose.Mentions {
		if _, declared := p.Tokens.Scope.Value(mention.Name); !declared || mention.Claim.Len() == 0 {
			continue
		}
		claims = append(claims, mention)
		if !confirmed[mention.Name] {
			confirmed[mention.Name] = p.Tokens.HasValue(mention.Name, p.Prose.File.Slice(mention.Claim))
		}
	}
	return slices.DeleteFunc(claims, func(claim Mention) bool { return confirmed[claim.Name] })
}
