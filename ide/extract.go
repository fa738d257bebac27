package ide

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"od-lsp/core/body"
	"od-lsp/core/index"
	"od-lsp/core/markup"
	"od-lsp/core/skill"
	"od-lsp/core/text"
)

// ExtractSection moves the section under the heading at a cursor into references/, and leaves a link to it.
// It gives the new file's path in the skill, which is empty where there is nothing that can be moved.
func ExtractSection(v index.View, offset int) (relative string, change text.Change) {
	// A loose file has no folder, and the model is not told where a plugin's is.
	if !isSkill(v) || v.Asset.IsFile() || v.Asset.Plugin != nil {
		return "", change
	}
	if offset < v.Asset.Skill.Lines.Body || !v.File.IsUTF8() {
		return "", change
	}
	headings := v.Asset.Skill.Headings()
	i := slices.IndexFunc(headings, func(h skill.Heading) bool { return v.File.LineAt(h.Title.Start).Touches(offset) })
	if i < 0 {
		return "", change
	}
	heading := headings[i]
	moved := text.TrimSpan(v.File.Text, text.Span{Start: contentStart(v.File, heading), End: heading.Section.End})
	if moved.Len() <= 0 || holdsPlaceholder(v.Asset, moved) {
		return "", change
	}
	moved.Start = v.File.LineAt(moved.Start).Start // an indent makes a code block
	title := v.File.Slice(heading.Title)
	relative = freeName(v.Asset, title)
	e := extraction{file: v.File, relative: relative, section: text.Span{Start: heading.Section.Start, End: moved.End}}
	e.anchors = markup.AnchorsIn(v.File.Slice(moved))
	pointer := fmt.Sprintf("Read [%s](%s).", relative, relative)
	change.Edits = append(e.linksIntoSection(moved), v.File.Replace(moved, pointer+e.definitionsIn(moved)))
	change.Creates = []*text.File{{Path: path.Join(v.Asset.Folder, relative), Text: e.newText(v.Asset.Skill.Links)}}
	return relative, change
}

// contentStart is past the heading's line, and past the line of = or - that may underline it.
func contentStart(file *text.File, heading skill.Heading) int {
	line := file.WholeLines(heading.Title)
	if !strings.Contains(file.Text[line.Start:heading.Title.Start], "#") && line.End < len(file.Text) {
		return file.WholeLines(text.At(line.End)).End
	}
	return line.End
}

// holdsPlaceholder reports whether a host acts on some text there, which it does not in a side file.
func holdsPlaceholder(a *index.Asset, span text.Span) bool {
	for _, each := range a.Bodies() {
		isInside := func(mark body.Mark) bool {
			return span.Covers(mark.Span.Shift(each.Start)) && mark.Kind != body.Mention
		}
		if slices.ContainsFunc(each.Marks(), isInside) {
			return true
		}
	}
	return false
}

func freeName(a *index.Asset, title string) string {
	const longest = 6
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(strings.ToLower(title), isSeparator)
	stem := cmp.Or(strings.Join(words[:min(len(words), longest)], "-"), "section")
	for number := 1; ; number++ {
		name := "references/" + stem + ".md"
		if number > 1 {
			name = fmt.Sprintf("references/%s-%d.md", stem, number)
		}
		_, _, presence := a.Listing.Find(name)
		if presence != index.OtherCase && !a.Disk.Stat(path.Join(a.Folder, name)).Exists {
			return name
		}
	}
}

// extraction is one section on its way from a skill's file to a side file.
type extraction struct {
	file     *text.File
	relative string
	// section starts at the heading, which both files get.
	section text.Span
	// anchors are those that leave the skill's file.
	anchors markup.Anchors
}

var (
	fragmentLink = regexp.MustCompile(`\]\((#[^)\s]+)`)
	definition   = regexp.MustCompile(`(?m)^ {0,3}(\[[^\]^][^\]]*\]):[ \t]+\S.*?\r?$`)
)

// fragments finds the links to a heading of the same file.
func (e extraction) fragments() []text.Span {
	isCode := markup.CodeSpans(e.file.Text)
	var spans []text.Span
	for _, match := range fragmentLink.FindAllStringSubmatchIndex(e.file.Text, -1) {
		if !isCode(match[0]) {
			spans = append(spans, text.Span{Start: match[2], End: match[3]})
		}
	}
	return spans
}

func (e extraction) hasMoved(fragment text.Span) bool {
	name := e.file.Slice(fragment)
	return name != "#top" && e.anchors.Has(name)
}

func (e extraction) linksIntoSection(moved text.Span) []text.Edit {
	var edits []text.Edit
	for _, fragment := range e.fragments() {
		if !moved.Covers(fragment) && e.hasMoved(fragment) {
			edits = append(edits, e.file.Insert(fragment.Start, e.relative))
		}
	}
	return edits
}

// definitionsIn keeps, for the text that stays, the link definitions of a span that it uses.
func (e extraction) definitionsIn(moved text.Span) string {
	rest := strings.ToLower(e.file.Text[:moved.Start] + e.file.Text[moved.End:])
	kept := ""
	for _, match := range definition.FindAllStringSubmatch(e.file.Slice(moved), -1) {
		if strings.Contains(rest, strings.ToLower(match[1])) {
			kept += "\n\n" + strings.TrimSuffix(match[0], "\r")
		}
	}
	return kept
}

// newText is the section and the link definitions that it uses, with each link leading where it did.
func (e extraction) newText(links []skill.Link) string {
	var edits []text.Edit
	for _, link := range links {
		written := e.file.Slice(link.Span)
		bare := strings.TrimPrefix(written, "./")
		if beside, isReference := strings.CutPrefix(bare, "references/"); isReference && beside != "" {
			edits = append(edits, e.file.Replace(link.Span, beside))
		} else {
			edits = append(edits, e.file.Replace(link.Span, "../"+bare))
		}
	}
	for _, fragment := range e.fragments() {
		if !e.hasMoved(fragment) {
			edits = append(edits, e.file.Insert(fragment.Start, "../"+path.Base(e.file.Path)))
		}
	}
	lineEnd := e.file.Insert(0, "\n").New
	content := e.edited(e.section, edits) + lineEnd
	used := strings.ToLower(content)
	for _, match := range definition.FindAllStringSubmatchIndex(e.file.Text, -1) {
		line := e.file.LineAt(match[0])
		if !e.section.Covers(line) && strings.Contains(used, strings.ToLower(e.file.Text[match[2]:match[3]])) {
			content += lineEnd + e.edited(line, edits) + lineEnd
		}
	}
	return content
}

// edited is the text of a span after those of some edits that lie in it.
func (e extraction) edited(span text.Span, edits []text.Edit) string {
	var inside []text.Edit
	for _, edit := range edits {
		if span.Covers(edit.Span) {
			edit.Span = edit.Span.Shift(-span.Start)
			inside = append(inside, edit)
		}
	}
	return text.Apply(e.file.Slice(span), inside)
}
