package ide

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/markup"
	"od-lsp/core/pathkey"
	"od-lsp/core/skill"
	"od-lsp/core/text"
)

// extraction is one section on its way from a skill's file to a side file.
type extraction struct {
	file     *text.File
	relative string
	// section starts at the heading, which both files get.
	section text.Span
	// anchors are those that leave the skill's file, and staying are the others.
	anchors, staying markup.Anchors
}

var (
	fragmentLink = regexp.MustCompile(`\]\((#[^)\s]+)`)
	definition   = regexp.MustCompile(`(?m)^ {0,3}(\[[^\]^][^\]]*\]):[ \t]+\S.*?\r?$`)
	urlAttribute = regexp.MustCompile(`(?i)\s(?:href|src|poster)\s*=\s*["']?([^"'\s>]+)`)
	// notBeside matches a URL that does not start at its file's folder, or is a template.
	notBeside = regexp.MustCompile(`^([a-zA-Z][\w+.-]*:|[/~#?])|[{$]`)
)

// attributeURLs finds the links that a file's HTML tags hold.
func attributeURLs(file *text.File) []text.Span {
	var spans []text.Span
	for _, tag := range outsideCode(htmlTag, file.Text) {
		for _, match := range urlAttribute.FindAllStringSubmatchIndex(file.Text[tag[0]:tag[1]], -1) {
			spans = append(spans, text.Span{Start: match[2], End: match[3]}.Shift(tag[0]))
		}
	}
	return spans
}

// fragments finds the links to a heading of the same file.
func (e extraction) fragments() []text.Span {
	isElsewhere := func(url text.Span) bool { return e.file.Text[url.Start] != '#' }
	spans := slices.DeleteFunc(attributeURLs(e.file), isElsewhere)
	for _, match := range outsideCode(fragmentLink, e.file.Text) {
		spans = append(spans, text.Span{Start: match[2], End: match[3]})
	}
	return spans
}

func (e extraction) hasMoved(fragment text.Span) bool { return e.takes(e.file.Slice(fragment)) }

func (e extraction) takes(fragment string) bool {
	return fragment != "#" && fragment != "#top" && e.anchors.Has(fragment)
}

// isAmbiguous reports whether a link names a heading that both files would have.
func (e extraction) isAmbiguous(fragment text.Span) bool {
	return e.hasMoved(fragment) && e.staying.Has(e.file.Slice(fragment))
}

// linksFromFiles redirects the links in the skill's Markdown files that name its main file and a heading that moves.
// It fails if one of them cannot follow.
func (e extraction) linksFromFiles(a *index.Asset) (edits []text.Edit, isSafe bool) {
	isSafe = true
	main := path.Base(e.file.Path)
	a.Listing.Walk("", func(name string, item index.Item) {
		if item.Kind != index.Regular || path.Ext(name) != ".md" {
			return
		}
		file, err := a.Disk.Read(path.Join(a.Folder, name))
		if err != nil || !file.Contains(main+"#") {
			return
		}
		for _, url := range urlsWithFragments(file) {
			written, fragment, _ := strings.Cut(file.Slice(url), "#")
			if path.Join(path.Dir(name), written) != main || !e.takes("#"+fragment) {
				continue
			}
			isSafe = isSafe && name != main && file.IsUTF8() && !e.staying.Has(fragment)
			rerouted := pathkey.Relative(path.Dir(file.Path), path.Join(a.Folder, e.relative))
			edits = append(edits, file.Replace(url, rerouted+"#"+fragment))
		}
	})
	return edits, isSafe
}

// urlsWithFragments finds each link to a place in another file.
func urlsWithFragments(file *text.File) []text.Span {
	lacksFragment := func(url text.Span) bool { return !strings.Contains(file.Slice(url), "#") }
	urls := slices.DeleteFunc(attributeURLs(file), lacksFragment)
	parsed := skill.ParseText(file)
	for _, fragment := range parsed.Fragments {
		for _, link := range parsed.Links {
			if link.Span.End+len("#") == fragment.Span.Start {
				urls = append(urls, text.Span{Start: link.Span.Start, End: fragment.Span.End})
			}
		}
	}
	return urls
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
	isElsewhere := func(url text.Span) bool { return notBeside.MatchString(e.file.Slice(url)) }
	urls := slices.DeleteFunc(attributeURLs(e.file), isElsewhere)
	for _, link := range links {
		urls = append(urls, link.Span)
	}
	var edits []text.Edit
	for _, url := range urls {
		bare := strings.TrimPrefix(e.file.Slice(url), "./")
		if beside, isReference := strings.CutPrefix(bare, "references/"); isReference && beside != "" {
			edits = append(edits, e.file.Replace(url, beside))
		} else {
			edits = append(edits, e.file.Replace(url, "../"+bare))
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
