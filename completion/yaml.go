package completion

import (
	"slices"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// yamlCursor is a cursor among the lines of a YAML document.
type yamlCursor struct {
	top    spot
	lines  yamlLines
	number int
	offset int
}

// InYAMLFile completes a whole YAML file from a vocabulary, which a kind may have fitted to the cursor's place.
func InYAMLFile(v index.View, document index.Document, offset int) []Item {
	return inYAML(v, document, text.Span{Start: v.File.Start(), End: len(v.File.Text)}, offset)
}

func inYAML(v index.View, document index.Document, extent text.Span, offset int) []Item {
	if extent.Len() > frontmatter.MaxSize {
		return nil
	}
	c := yamlCursor{top: topOf(v, document), offset: offset}
	c.lines, c.number = readLines(v.File, extent, offset)
	line := &c.lines[c.number]
	if offset < line.content() {
		if js.Trim(v.File.Slice(line.Span)) != "" {
			return nil
		}
		line.indent = offset - line.Start
		line.column = line.indent
	}
	if strings.Contains(" "+v.File.Text[line.Start:offset], " #") {
		return nil // a comment
	}
	for _, opener := range c.lines.flowOpeners(c.number) {
		if items, isInside := c.inFlow(opener); isInside {
			return items
		}
	}
	return c.inBlock()
}

func (c yamlCursor) line() yamlLine { return c.lines[c.number] }

// restOfLine is the cursor's line from an offset on.
func (c yamlCursor) restOfLine(from int) text.Span { return text.Span{Start: from, End: c.line().End} }

// spotOf is the map or item that a line stands in. It fails inside a scalar that spans lines.
func (c yamlCursor) spotOf(number int) (spot, bool) {
	steps, ok := c.lines.pathTo(number)
	s := c.top
	for _, step := range steps {
		if step == itemStep {
			s = s.inList()
		} else {
			s = s.underKey(step)
		}
	}
	return s, ok
}

func (c yamlCursor) inBlock() []Item {
	line := c.line()
	s, ok := c.spotOf(c.number)
	switch {
	case !ok:
		return inQuery(s.View, line.Span, c.offset)
	case s.field == nil:
		return nil
	case line.key != "" && c.offset > line.content()+len(line.key):
		if c.lines.hasBlockBelow(c.number) {
			return nil // the key has its value, and a second would break the document
		}
		return c.valueOfKey(s.underKey(line.key), c.restOfLine(min(line.value, c.offset)))
	case s.is(tree.Map):
		s.taken = c.lines.otherKeys(c.number)
		return c.blockKeys(s)
	case s.is(tree.List) && !line.hasDash && line.key == "":
		s = s.inList()
		s.taken = c.lines.otherItems(c.number)
		return c.itemsWithDash(s)
	case line.hasDash:
		s.taken = c.lines.otherItems(c.number)
		return c.scalars(s, c.restOfLine(line.content()), listItem)
	}
	return nil
}

// inFlow completes between the brackets that a line opens, if the cursor is there.
func (c yamlCursor) inFlow(opener int) (items []Item, isInside bool) {
	s, ok := c.spotOf(opener)
	if key := c.lines[opener].key; key != "" {
		s = s.underKey(key)
	}
	if !ok || s.is(tree.String) {
		return nil, false // the brackets are text, such as a {{placeholder}}
	}
	source := s.File.Text
	members := membersAround(source, c.lines.flowExtent(opener), c.offset)
	if len(members) == 0 {
		return nil, false
	}
	own := members[len(members)-1]
	for _, outer := range members[:len(members)-1] {
		if outer.parent.isMap {
			s = s.underKey(outer.name(source))
		} else {
			s = s.inList()
		}
	}
	onThisLine := text.Span{Start: max(own.Start, c.line().Start), End: max(c.offset, min(own.End, c.line().End))}
	switch {
	case !own.parent.isMap:
		s = s.inList()
		s.taken = own.otherNames(source)
		return c.scalars(s, onThisLine, flowItem), true
	case !s.is(tree.Map):
		return nil, true
	case own.value > 0 && c.offset >= own.value:
		onThisLine.Start = max(onThisLine.Start, own.value)
		return c.valueOfKey(s.underKey(own.name(source)), onThisLine), true
	}
	s.taken = own.otherNames(source)
	return c.flowKeys(s, onThisLine), true
}

// keyWord is the word at the cursor, if a key can stand there: first in its bounds, and last or before a colon.
func (c yamlCursor) keyWord(bounds text.Span) (word text.Span, hasColon, ok bool) {
	source := c.top.File.Text
	word = wordAround(source, c.offset, bounds, js.IsNameByte)
	after := js.Trim(source[word.End:bounds.End])
	hasColon = strings.HasPrefix(after, ":")
	return word, hasColon, js.Trim(source[bounds.Start:word.Start]) == "" && (hasColon || after == "")
}

func (c yamlCursor) blockKeys(s spot) []Item {
	line := c.line()
	word, hasColon, ok := c.keyWord(c.restOfLine(line.content()))
	if !ok {
		return nil
	}
	hasBlockBelow := c.lines.hasBlockBelow(c.number)
	indent := strings.Repeat(" ", line.column-line.indent+2)
	var items []Item
	for _, field := range s.absentKeys() {
		item, value := s.keyItem(field), s.underKey(field.Key)
		switch {
		case hasColon:
		case hasBlockBelow && field.Type&(tree.Map|tree.List) != 0:
			item.Template = field.Key + ":"
		case value.is(tree.Map):
			item.Template, item.LeadsOn = field.Key+":\n"+indent, value.hasKeys()
		case value.inList().is(tree.Map):
			item.Template, item.LeadsOn = field.Key+":\n"+indent+"- ", value.inList().hasKeys()
		default:
			item = value.onOneLine(item)
		}
		items = append(items, item)
	}
	// A dash alone may be the start of a list or of the closing fence.
	hasLetter := strings.Trim(s.File.Text[word.Start:c.offset], "-") != ""
	return onRequestIf(!hasLetter && !line.hasDash, replacing(word, items))
}

func (c yamlCursor) flowKeys(s spot, bounds text.Span) []Item {
	word, hasColon, ok := c.keyWord(bounds)
	if !ok {
		return nil
	}
	var items []Item
	for _, field := range s.absentKeys() {
		item := s.keyItem(field)
		if !hasColon {
			item = s.underKey(field.Key).onOneLine(item)
		}
		items = append(items, item)
	}
	return onRequestIf(word.Start == c.offset, replacing(word, items))
}

func (s spot) hasKeys() bool { return len(s.absentKeys()) > 0 }

// onOneLine finishes the item of the key whose value stands here.
func (s spot) onOneLine(key Item) Item {
	switch {
	case s.is(tree.Map):
		key.Template, key.LeadsOn = key.Label+": {$1}", s.hasKeys()
	case s.is(tree.List):
		key.Template, key.LeadsOn = key.Label+": [$1]", s.inList().hasChoices()
	default:
		key.Template, key.LeadsOn = key.Label+": ", s.hasChoices()
	}
	return key
}

// itemsWithDash starts an item of a list, whose dash and space are not yet typed.
func (c yamlCursor) itemsWithDash(s spot) []Item {
	line := c.line()
	if s.field == nil || line.rest != "" && line.rest != "-" {
		return nil
	}
	var items []Item
	for _, word := range s.words() {
		if spelt, writable := frontmatter.Scalar(word.Label); writable {
			word.Template, word.Filter = "- "+literal(spelt), "- "+word.Label
			items = append(items, word)
		}
	}
	// At the margin, a dash may be the start of the closing fence.
	return onRequestIf(line.rest == "" || line.indent == 0, replacing(c.restOfLine(line.content()), items))
}

// valueOfKey completes what follows a key's colon. A word for a list comes with its brackets.
func (c yamlCursor) valueOfKey(s spot, bounds text.Span) []Item {
	if !s.isRead(s.field) {
		return nil
	}
	if s.path == "od.example_prompt" || s.field.Syntax == vocab.QuerySyntax {
		return inQuery(s.View, bounds, c.offset)
	}
	var items []Item
	switch {
	case s.field.Joined:
		items = c.nextOfJoined(s.inList(), bounds)
	case s.is(tree.List):
		items = c.scalars(s.inList(), bounds, wholeList)
	default:
		items = c.scalars(s, bounds, keyValue)
	}
	for i, item := range items {
		if strings.HasSuffix(s.File.Text[:item.Replace.Start], ":") {
			items[i].Template = " " + item.Template
			items[i].onlyOnRequest = true
		}
	}
	return items
}

// nextOfJoined completes one name in a list that is written as text with commas.
func (c yamlCursor) nextOfJoined(s spot, bounds text.Span) []Item {
	source := s.File.Text
	comma := strings.LastIndexByte(source[bounds.Start:c.offset], ',')
	own := wordAround(source, c.offset, bounds, isScalarByte)
	others := source[bounds.Start:own.Start] + source[own.End:bounds.End]
	s.taken = strings.FieldsFunc(others, func(r rune) bool { return strings.ContainsRune(", \"'", r) })
	bounds.Start += comma + 1
	items := c.scalars(s, bounds, keyValue)
	// After the key alone, a list with dashes may follow on the next line.
	return onRequestIf(comma < 0 && own.Len() == 0, items)
}

// scalarRole is what a scalar is to the text around it.
type scalarRole uint8

const (
	keyValue scalarRole = iota
	listItem
	flowItem
	// wholeList is the first item of a list that has no brackets yet.
	wholeList
)

func isScalarByte(c byte) bool { return strings.IndexByte(" \t[]{},\"'#", c) < 0 }

// scalars completes the one word that stands within some bounds.
func (c yamlCursor) scalars(s spot, bounds text.Span, role scalarRole) []Item {
	if !s.isRead(s.field) {
		return nil
	}
	source := s.File.Text
	span := wordAround(source, c.offset, bounds, isScalarByte)
	quote := js.Trim(source[bounds.Start:span.Start])
	isQuoted := quote == `"` || quote == "'"
	if quote != "" && (!isQuoted || role == wholeList) {
		return nil // the middle of prose
	}
	s.typed = source[span.Start:c.offset]
	items := s.yamlWords(quote, strings.HasPrefix(source[span.End:], quote))
	if role == listItem {
		// Open Design reads an item with a colon as a map.
		items = slices.DeleteFunc(items, func(item Item) bool { return strings.Contains(item.Label, ":") })
	}
	if role == wholeList {
		for i := range items {
			items[i].Template = "[" + items[i].Template + "]"
		}
	} else {
		items = untilFinished(s.typed, items)
	}
	mayGoOnBelow := s.typed == "" && !isQuoted && (role == flowItem || role == wholeList)
	// A name may well be only the start of its folder's.
	isFreeText := s.typed != "" && s.field.Declares
	return onRequestIf(mayGoOnBelow || isFreeText, replacing(span, items))
}

// yamlWords spells the words that can stand here, after an opening quote if there is one.
func (s spot) yamlWords(quote string, isClosed bool) []Item {
	if s.field.Type&tree.Bool != 0 {
		if quote != "" {
			return nil
		}
		return booleans(s.field)
	}
	var items []Item
	for _, word := range s.words() {
		spelt, writable := frontmatter.Scalar(word.Label)
		if quote != "" {
			spelt, writable = word.Label, !strings.ContainsAny(word.Label, quote+`\`)
		}
		if !isClosed {
			spelt += quote
		}
		if writable {
			word.Template = literal(spelt)
			items = append(items, word)
		}
	}
	return items
}
