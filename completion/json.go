package completion

import (
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// jsonSpot is where the cursor is in the tree that the recovering parser made.
type jsonSpot struct {
	spot
	offset int
	// token is the key or scalar under the cursor, if any.
	token *tree.Node
	// container holds the cursor, and field describes that when isKey is set.
	container *tree.Node
	isKey     bool
}

func inJSON(v index.View, document index.Document, offset int) []Item {
	j := jsonSpot{spot: topOf(v, document), offset: offset}
	if js.Trim(v.File.Text) == "" {
		manifest := Item{Label: "manifest", Kind: Snippet, Doc: "A manifest with the keys that are required."}
		manifest.Template = j.blank(document.Field, &tabStops{})
		return onRequestIf(true, replacing(text.At(offset), []Item{manifest}))
	}
	if !isBetweenBrackets(document.Root, offset) {
		return nil
	}
	canType := j.descend(document.Root)
	switch {
	case !canType || j.field == nil:
		return nil
	case j.isKey && j.path == schemaPath && len(j.container.Entries) == 0:
		// An author may be about to open the braces with Enter.
		return onRequestIf(true, replacing(text.At(offset), schemaSnippets(" ", " ")))
	case j.isKey:
		return onRequestIf(j.token == nil, j.keys())
	}
	// With nothing typed, only a key that is followed by its space is sure to want a value on this line.
	awaitsValue := j.container.Is(tree.Map) && strings.HasSuffix(v.File.Text[:offset], ": ")
	return onRequestIf(j.token == nil && !awaitsValue, j.values())
}

// isBetweenBrackets reports whether the cursor is inside a container, whose closing bracket may be missing.
func isBetweenBrackets(node *tree.Node, offset int) bool {
	if !node.Is(tree.List|tree.Map) || offset <= node.Span.Start {
		return false
	}
	if offset != node.Span.End {
		return offset < node.Span.End
	}
	closer := "}"
	if node.Is(tree.List) {
		closer = "]"
	}
	// A bracket at the very end may be that of the last member.
	return !strings.HasSuffix(node.Text(), closer) || endOfMembers(node) == offset
}

func endOfMembers(node *tree.Node) int {
	if n := len(node.Items); n > 0 {
		return node.Items[n-1].Span.End
	}
	if n := len(node.Entries); n > 0 {
		return node.Entries[n-1].Span().End
	}
	return node.Span.Start
}

// isInScalar reports whether the cursor is in a scalar. Just outside a string's quotes, it is not.
func isInScalar(node *tree.Node, offset int) bool {
	if node.Style == tree.Double {
		return node.Content().Span.Touches(offset)
	}
	return node.Style == tree.Plain && node.Span.Touches(offset)
}

// descend walks down from a container to the cursor. It fails where nothing can be typed.
func (j *jsonSpot) descend(container *tree.Node) bool {
	if j.field == nil || j.field.Type&container.Kind == 0 {
		return false
	}
	j.container = container
	if container.Is(tree.List) {
		return j.descendList(container)
	}
	return j.descendMap(container)
}

func (j *jsonSpot) descendList(list *tree.Node) bool {
	j.field, j.taken = j.field.Each, nil
	var atCursor *tree.Node
	for _, item := range list.Items {
		if item.Span.Start < j.offset && j.offset <= item.Span.End {
			atCursor = item
		} else {
			j.taken = append(j.taken, item.String())
		}
	}
	if atCursor == nil {
		return true
	}
	return j.enter(atCursor)
}

func (j *jsonSpot) descendMap(object *tree.Node) bool {
	j.owner, j.taken = object, nil
	for _, entry := range object.Entries {
		switch {
		case isInScalar(entry.Key, j.offset):
			j.token = entry.Key
		case entry.Key.Span.End < j.offset && j.offset <= entry.Value.Span.End:
			j.spot = j.underKey(entry.Key.Str)
			return j.enter(entry.Value)
		default:
			j.taken = append(j.taken, entry.Key.Str)
		}
	}
	j.isKey = true
	followsAString := j.token == nil && strings.HasSuffix(j.File.Text[:j.offset], `"`)
	return !followsAString
}

func (j *jsonSpot) enter(value *tree.Node) bool {
	j.token = nil
	if isBetweenBrackets(value, j.offset) {
		return j.descend(value)
	}
	if value.Str != "" || value.Style == tree.Double {
		j.token = value
	}
	return isInScalar(value, j.offset)
}

func (j *jsonSpot) inString() bool { return j.token != nil && j.token.Style == tree.Double }

// inOpenString reports whether the string under the cursor lacks its closing quote.
// It then runs to the end of its line, or to a quote that belongs to a later string.
func (j *jsonSpot) inOpenString() bool {
	if !j.inString() {
		return false
	}
	span := j.token.Span
	return j.token.Content().Span.End == span.End || strings.ContainsAny(j.File.Text[j.offset:span.End], ",]}")
}

// extent is the text that an item replaces: the whole token, quotes included, or in an open string the cursor's word.
func (j *jsonSpot) extent() text.Span {
	switch {
	case j.token == nil:
		return text.At(j.offset)
	case j.inOpenString():
		return text.Span{Start: j.token.Span.Start, End: js.NameEnd(j.File.Text, j.offset)}
	}
	return j.token.Span
}

// overToken finishes items that replace a whole token, which is matched with its opening quote.
func (j *jsonSpot) overToken(items []Item) []Item {
	span := j.extent()
	for i := range items {
		if j.inString() {
			items[i].Filter = `"` + items[i].Label + `"`
		}
		if strings.HasSuffix(j.File.Text[:span.Start], ":") {
			items[i].Template = " " + items[i].Template
		}
	}
	return replacing(span, items)
}

// withCommas adds the commas that part a new member from its neighbours.
func (j *jsonSpot) withCommas(items []Item) []Item {
	span := j.extent()
	before, after := js.TrimEnd(j.File.Text[:span.Start]), js.TrimStart(j.File.Text[span.End:])
	precedesMember := strings.HasPrefix(after, `"`) || strings.HasPrefix(after, "{")
	last := before[len(before)-1]
	followsMember := len(before) < span.Start && (strings.IndexByte(`"]}`, last) >= 0 || js.IsWordByte(last))
	for i := range items {
		if precedesMember {
			items[i].Template += ","
		}
		if followsMember {
			items[i].Also = []text.Edit{j.File.Insert(len(before), ",")}
		}
	}
	return items
}

func quoted(s string) string { return literal(tree.NewString(s).JSON("")) }

func (j *jsonSpot) keys() []Item {
	hasValue := strings.HasPrefix(js.TrimStart(j.File.Text[j.extent().End:]), ":")
	var items []Item
	for _, field := range j.absentKeys() {
		item := j.keyItem(field)
		item.Template = quoted(field.Key)
		if !hasValue {
			item.Template += ": " + j.blank(field, &tabStops{})
			item.LeadsOn = !field.NamesAsset() && j.underKey(field.Key).startsWithAChoice()
		}
		items = append(items, item)
	}
	if !hasValue {
		items = j.withCommas(items)
	}
	return j.overToken(items)
}

// startsWithAChoice reports whether there is something to offer where a blank value leaves the cursor.
func (s spot) startsWithAChoice() bool {
	if s.is(tree.List) {
		return s.inList().hasChoices()
	}
	return s.hasChoices() || s.path == schemaPath || s.field != nil && s.field.Syntax == vocab.UntilSyntax
}

func (j *jsonSpot) values() []Item {
	if j.inString() {
		return j.stringValues()
	}
	typed := j.File.Text[j.extent().Start:j.offset]
	items := append(j.quotedWords(), untilFinished(typed, booleans(j.field))...)
	items = append(items, j.snippets()...)
	return j.overToken(j.withCommas(items))
}

func (j *jsonSpot) stringValues() []Item {
	content := j.token.Content().Span
	j.typed = j.File.Text[content.Start:j.offset]
	switch {
	case j.field.Syntax == vocab.UntilSyntax:
		return inUntil(j.spot, content, j.offset)
	case j.field.Syntax == vocab.QuerySyntax:
		return inQuery(j.View, content, j.offset)
	case j.inOpenString():
		return j.overToken(j.withCommas(j.quotedWords()))
	}
	// Inside a finished string only its content changes.
	items := j.quotedWords()
	for i, item := range items {
		items[i].Template = item.Template[1 : len(item.Template)-1]
	}
	return replacing(content, items)
}

func (j *jsonSpot) quotedWords() []Item {
	items := j.words()
	for i := range items {
		items[i].Template = quoted(items[i].Label)
	}
	return items
}
