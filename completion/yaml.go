package completion

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

func inSkill(v index.View, document index.Document, offset int) []Item {
	header, hasHeader := frontmatter.Extent(v.File)
	line := v.File.LineAt(offset)
	switch {
	case hasHeader && header.Touches(offset) && !strings.HasPrefix(v.File.Slice(line), "---"):
		return inYAML(v, document, header, offset)
	case v.File.LineNumber(offset) == 0 && !v.Asset.Skill.Lines.Found && len(v.Asset.Skill.Written.Entries) == 0 && strings.Trim(v.File.FirstLine().Text(), "- ") == "":
		return replacing(v.File.FirstLine().Span, []Item{frontmatterSnippet(v)})
	}
	return inLink(v, line, offset)
}

func frontmatterSnippet(v index.View) Item {
	name, _ := frontmatter.Scalar(v.Asset.DefaultName())
	settings := ""
	if v.Asset.Readers()&vocab.OpenDesign != 0 {
		settings = "od:\n  mode: ${3:prototype}\n"
	}
	const doc = "A frontmatter that every host loads."
	return Item{Label: "frontmatter", Kind: Snippet, Doc: doc, Filter: "--- frontmatter",
		Template: "---\nname: ${1:" + name + "}\ndescription: ${2:What it does, and when to use it.}\n" + settings + "---\n"}
}

// inLink offers the skill's files after "](".
func inLink(v index.View, line text.Span, offset int) []Item {
	span := around(v.File.Text, offset, line, func(c byte) bool { return strings.IndexByte("() \t", c) < 0 })
	if !strings.HasSuffix(v.File.Text[:span.Start], "](") {
		return nil
	}
	items := spot{View: v, field: &vocab.Field{}, typed: v.File.Text[span.Start:offset]}.paths(vocab.FileRef)
	for i, item := range items {
		if strings.ContainsAny(item.Label, " ()#?%") {
			items[i].Template = literal(strings.NewReplacer("(", "%28", ")", "%29").Replace((&url.URL{Path: item.Label}).EscapedPath()))
		}
	}
	return replacing(span, items)
}

// yamlLine is one line, read on its own.
type yamlLine struct {
	// dash is the column of an item's dash, or -1. Column is where the content after it starts.
	dash, column int
	key          string
	// value is the offset after the colon, or -1 if there is no key.
	value int
	rest  string
	start int
}

var yamlLineShape = regexp.MustCompile(`^([ \t]*)(- +)?(?:([\w.$-]+):(?:[ \t]+|$))?`)

func readLine(file *text.File, span text.Span) yamlLine {
	source := file.Slice(span)
	match := yamlLineShape.FindStringSubmatchIndex(source)
	l := yamlLine{dash: -1, column: max(match[3], match[5]), value: -1, rest: js.Trim(source[match[1]:]), start: span.Start}
	if match[4] >= 0 {
		l.dash = match[4]
	}
	if match[6] >= 0 {
		l.key, l.value = source[match[6]:match[7]], span.Start+match[1]
	}
	return l
}

func (l yamlLine) skipped() bool {
	return l.key == "" && l.dash < 0 && (l.rest == "" || l.rest[0] == '#')
}

func (l yamlLine) indent() int {
	if l.dash >= 0 {
		return l.dash
	}
	return l.column
}

// yamlLines is the lines of a document, and the one that the cursor is on.
type yamlLines struct {
	all    []yamlLine
	cursor int
}

// itemStep stands in a path for a step into a list.
const itemStep = "-"

// ancestors walks up from the cursor through shallower lines. It fails inside a value that spans lines.
func (y yamlLines) ancestors() (steps []string, ok bool) {
	own := y.all[y.cursor]
	limit, inList := own.indent(), own.dash >= 0
	if inList {
		steps = []string{itemStep}
	}
	for _, l := range slices.Backward(y.all[:y.cursor]) {
		// A list may stand level with its key.
		if !l.skipped() && l.key != "" && (l.column < limit || inList && l.column == limit) {
			if l.rest != "" && l.rest[0] != '#' {
				return nil, false
			}
			steps, limit, inList = append(steps, l.key), l.column, false
		}
		if l.dash >= 0 && l.dash < limit {
			steps, limit, inList = append(steps, itemStep), l.dash, true
		}
	}
	slices.Reverse(steps)
	return steps, true
}

// siblings lists the keys of the cursor's map, and the items of its list.
func (y yamlLines) siblings() (keys, items []string) {
	own := y.all[y.cursor]
	for _, direction := range []int{-1, 1} {
		sameMap := own.dash < 0 || direction > 0
		for i := y.cursor + direction; i >= 0 && i < len(y.all); i += direction {
			l := y.all[i]
			if l.skipped() {
				continue
			}
			if l.dash >= 0 && l.dash == own.dash {
				items = append(items, strings.Trim(l.rest, `"'`))
			}
			startsItem := l.dash >= 0 && l.dash < own.column
			if sameMap && l.column == own.column && (!startsItem || direction < 0) {
				keys = append(keys, l.key)
			}
			if sameMap = sameMap && !startsItem; l.indent() < own.indent() || l.indent() == own.dash && l.dash < 0 {
				break
			}
		}
	}
	return keys, items
}

func inYAML(v index.View, document index.Document, extent text.Span, offset int) []Item {
	file := v.File
	if extent.Len() > frontmatter.MaxSize {
		return nil
	}
	var y yamlLines
	for number := file.LineNumber(extent.Start); number <= file.LineNumber(extent.End); number++ {
		line := file.Line(number)
		if line.Start = max(line.Start, file.Start()); number == file.LineNumber(offset) {
			y.cursor = len(y.all)
		}
		y.all = append(y.all, readLine(file, line))
	}
	own, line := &y.all[y.cursor], file.LineAt(offset)
	if offset < own.start+own.column {
		if js.Trim(file.Slice(line)) != "" {
			return nil
		}
		own.column = offset - own.start
	}
	steps, ok := y.ancestors()
	s := spot{View: v, hosts: document.Hosts, field: document.Field}
	for _, step := range steps {
		if step == itemStep && s.field != nil && s.field.Type == tree.List {
			s.field = s.field.Each
		} else {
			s.field, s.path = s.field.Child(nil, step), join(s.path, step)
		}
	}
	keys, items := y.siblings()
	switch content := own.start + own.column; {
	case !ok && strings.Contains(file.Text[extent.Start:offset], "{{"):
		return inQuery(v, line, offset)
	case !ok || s.field == nil || strings.Contains(" "+file.Text[own.start:offset], " #"):
		return nil
	case own.key != "" && offset > content+len(own.key):
		s.field, s.path = s.field.Child(nil, own.key), join(s.path, own.key)
		return s.yamlValues(text.Span{Start: min(own.value, offset), End: line.End}, offset, false)
	case s.field.Type == tree.Map:
		s.taken = keys
		return s.yamlKeys(around(file.Text, offset, text.Span{Start: content, End: line.End}, js.IsNameByte), *own)
	case s.field.Type == tree.List && own.dash < 0 && own.key == "":
		return s.firstItems(text.Span{Start: content, End: line.End}, offset, *own)
	case own.dash >= 0:
		s.taken = items
		return s.yamlValues(text.Span{Start: content, End: line.End}, offset, true)
	}
	return nil
}

// firstItems starts a list under its key, where the dash and its space are not yet typed.
func (s spot) firstItems(span text.Span, offset int, line yamlLine) []Item {
	s.field = s.field.Each
	if line.rest != "" && line.rest != "-" || !span.Touches(offset) {
		return nil
	}
	var items []Item
	for _, word := range s.words() {
		if spelt, writable := frontmatter.Scalar(word.Label); writable {
			word.Template, word.Filter = "- "+literal(spelt), "- "+word.Label
			items = append(items, word)
		}
	}
	return replacing(span, items)
}

func (s spot) yamlKeys(span text.Span, line yamlLine) []Item {
	if span.Start != line.start+line.column || line.key == "" && js.Trim(s.File.Text[span.End:s.File.LineAt(span.End).End]) != "" {
		return nil
	}
	var items []Item
	for _, field := range s.absentKeys() {
		item := s.keyItem(field)
		switch indent := strings.Repeat(" ", line.column-line.indent()+2); {
		case line.key != "":
		case field.Type == tree.Map:
			item.Template = field.Key + ":\n" + indent
		case field.Type == tree.List && field.Each.Type == tree.Map:
			item.Template = field.Key + ":\n" + indent + "- "
		case field.Type == tree.List:
			item.Template = field.Key + ": [$1]"
		default:
			item.Template = field.Key + ": "
		}
		items = append(items, item)
	}
	return replacing(span, items)
}

// yamlValues completes a scalar, or an item of an inline list, in the part of the line that holds the value.
func (s spot) yamlValues(value text.Span, offset int, isItem bool) []Item {
	source := s.File.Text
	if s.field == nil || !s.field.ReadBy(s.hosts) {
		return nil
	}
	if s.path == "od.example_prompt" {
		return inQuery(s.View, value, offset)
	}
	inline := strings.HasPrefix(source[value.Start:offset], "[")
	if inline && (s.field.Type != tree.List || strings.Contains(source[value.Start:offset], "]")) {
		return nil
	}
	span := around(source, offset, value, func(c byte) bool { return strings.IndexByte(" \t[],\"'#", c) < 0 })
	s.typed = source[span.Start:offset]
	isList := s.field.Type == tree.List
	if isList {
		s.field = s.field.Each
		s.taken = strings.FieldsFunc(source[value.Start:span.Start]+" "+source[span.End:value.End], func(r rune) bool { return strings.ContainsRune(" [],\"'", r) })
	}
	lead := source[value.Start:span.Start]
	if inline {
		lead = lead[strings.LastIndexAny(lead, "[,")+1:]
	}
	if lead = js.Trim(lead); lead != "" && lead != `"` && lead != "'" {
		return nil // the middle of prose
	}
	var items []Item
	for _, word := range s.words() {
		spelt, writable := frontmatter.Scalar(word.Label)
		if lead != "" {
			spelt, writable = word.Label, !strings.ContainsAny(word.Label, lead+`\`)
			if !strings.HasPrefix(source[span.End:], lead) {
				spelt += lead
			}
		}
		if word.Template = literal(spelt); writable && s.field.Type&tree.Bool == 0 && (!isItem || !strings.Contains(spelt, ":")) {
			items = append(items, word)
		}
	}
	if lead == "" {
		items = append(items, booleans(s.field)...)
	}
	for i := range replacing(span, items) {
		if isList && !inline {
			items[i].Template = "[" + items[i].Template + "]"
		}
		if source[span.Start-1] == ':' {
			items[i].Template = " " + items[i].Template
		}
	}
	return items
}
