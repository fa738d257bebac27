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
	e.staying = markup.AnchorsIn(v.File.Text[:moved.Start] + v.File.Text[moved.End:])
	inbound, isSafe := e.linksFromFiles(v.Asset)
	if !isSafe || slices.ContainsFunc(e.fragments(), e.isAmbiguous) || cutsMarkup(v.File, moved) {
		return "", change
	}
	pointer := fmt.Sprintf("Read [%s](%s).", relative, relative)
	change.Edits = append(e.linksIntoSection(moved), v.File.Replace(moved, pointer+e.definitionsIn(moved)))
	change.Edits = append(change.Edits, inbound...)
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

var (
	htmlTag  = regexp.MustCompile(`<(/?)([a-zA-Z][\w-]*)(?:\s[^<>]*)?>`)
	footnote = regexp.MustCompile(`\[\^[^\]\s]+\]`)
)

// outsideCode lists the matches of a pattern, as FindAllStringSubmatchIndex does, less those that start in code.
func outsideCode(pattern *regexp.Regexp, source string) [][]int {
	isCode := markup.CodeSpans(source)
	return slices.DeleteFunc(pattern.FindAllStringSubmatchIndex(source, -1), func(m []int) bool { return isCode(m[0]) })
}

// cutsMarkup reports whether a move of some text would part a footnote from its mark or a tag from its end tag, or
// would take along a srcset, whose paths are not followed.
func cutsMarkup(file *text.File, moved text.Span) bool {
	inside, outside := file.Slice(moved), file.Text[:moved.Start]+file.Text[moved.End:]
	for _, match := range outsideCode(footnote, inside) {
		if strings.Contains(outside, inside[match[0]:match[1]]) {
			return true
		}
	}
	open := map[string]int{}
	for _, match := range outsideCode(htmlTag, inside) {
		name := strings.ToLower(inside[match[4]:match[5]])
		if isEndTag := match[3] > match[2]; isEndTag {
			open[name]--
		} else {
			open[name]++
		}
		if open[name] < 0 || strings.Contains(inside[match[0]:match[1]], "srcset") {
			return true
		}
	}
	after := strings.ToLower(file.Text[moved.End:])
	for name, count := range open {
		if count > 0 && strings.Contains(after, "</"+name+">") {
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
