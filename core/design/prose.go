package design

import (
	"regexp"
	"slices"
	"strings"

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
var claim = regexp.MustCompile("^[`*]*(?: *[:=|(] *| +[—–-] +| is )[`*]*" + claimedValue + "[`*]* *(?:[;|),]|\\.(?: |$)|$|[—–] |- )")

func parseProse(file *text.File) *Prose {
	p := &Prose{File: file, Header: frontmatter.Read(file, frontmatter.Registry)}
	src := file.Text
	for start := range text.Occurrences(src, "--") {
		end := start + 2
		if end == len(src) || src[end] == '-' || start > 0 && js.IsNameByte(src[start-1]) {
			continue
		}
		if end = js.NameEnd(src, end); end == start+2 || src[end-1] == '-' {
			continue
		}
		mention := Mention{Name: src[start:end], Span: text.Span{Start: start, End: end}}
		rest, _, _ := strings.Cut(src[end:min(len(src), end+120)], "\n")
		if match := claim.FindStringSubmatchIndex(strings.TrimSuffix(rest, "\r")); match != nil {
			mention.Claim = text.Span{Start: end + match[2], End: end + match[3]}
		}
		p.Mentions = append(p.Mentions, mention)
	}
	if slices.ContainsFunc(p.Mentions, func(m Mention) bool { return m.Claim.Len() > 0 }) {
		p.dropAsides()
	}
	return p
}

// Opening is the paragraph under the title, as the catalogue cuts it.
func (p *Prose) Opening() string { return openingParagraph(p.File.Text[p.Header.Body:]) }

// aside marks prose whose values are meant to differ from the tokens.
var aside = regexp.MustCompile(`(?i)\b(dark|light|night|theme|mode|old|previous(ly)?|before|legacy|wrong|avoid|don.?t|do not|never|instead|mobile|print)\b|深色|暗色|不要`)

// dropAsides forgets the claims in code samples, and those that their sentence, table or heading qualifies.
func (p *Prose) dropAsides() {
	inCode, mentions, at := markup.CodeFences(p.File.Text), p.Mentions, 0
	var underAside, inAsideTable, inTable bool
	for line := range strings.Lines(p.File.Text) {
		isRow := strings.HasPrefix(line, "|")
		if strings.HasPrefix(line, "##") && !inCode(at) {
			underAside = aside.MatchString(strings.ReplaceAll(strings.ToLower(line), "theme", ""))
		}
		inAsideTable, inTable = isRow && (inTable && inAsideTable || !inTable && aside.MatchString(line)), isRow
		for ; len(mentions) > 0 && mentions[0].Span.Start < at+len(line); mentions = mentions[1:] {
			const reach = 200
			lead := p.File.Text[max(at, mentions[0].Span.Start-reach):mentions[0].Span.Start]
			if mentions[0].Claim.Len() > 0 && (underAside || inAsideTable || inCode(at) || aside.MatchString(lead)) {
				mentions[0].Claim = text.Span{}
			}
		}
		at += len(line)
	}
}

// sections lists the titles of a Markdown file's H2 lines.
func sections(source string) []string {
	var titles []string
	for line := range strings.Lines(source) {
		if rest, found := strings.CutPrefix(line, "##"); found && js.TrimStart(rest) != rest && js.Trim(rest) != "" {
			titles = append(titles, js.Trim(rest))
		}
	}
	return titles
}
