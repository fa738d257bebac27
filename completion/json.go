package completion

import (
	"slices"
	"strings"

	"od-lsp/core/english"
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
	j := jsonSpot{spot: spot{View: v, hosts: document.Hosts, field: document.Field}, offset: offset}
	if js.Trim(v.File.Text) == "" {
		const doc = "The keys that are required."
		return replacing(text.At(offset), []Item{{Label: "manifest", Kind: Snippet, Doc: doc, Template: j.blank(document.Field, new(int))}})
	}
	if !holds(document.Root, offset) || !j.descend(document.Root) || j.field == nil {
		return nil
	}
	if j.isKey {
		return j.keys()
	}
	return j.values()
}

// holds reports whether the cursor is between a container's brackets, of which the second may be missing.
func holds(node *tree.Node, offset int) bool {
	if !node.Is(tree.List|tree.Map) || offset <= node.Span.Start {
		return false
	}
	closer := map[tree.Kind]string{tree.List: "]", tree.Map: "}"}[node.Kind]
	last := node.Span.Start
	if n := len(node.Items); n > 0 {
		last = node.Items[n-1].Span.End
	} else if n := len(node.Entries); n > 0 {
		last = node.Entries[n-1].Span().End
	}
	return offset < node.Span.End || offset == node.Span.End && (last == offset || !strings.HasSuffix(node.Text(), closer))
}

// under reports whether the cursor is in a scalar. Just outside a string's quotes, it is not.
func under(node *tree.Node, offset int) bool {
	if node.Style == tree.Double {
		return node.Content().Span.Touches(offset)
	}
	return node.Style == tree.Plain && node.Span.Touches(offset)
}

// descend walks down to the cursor. It fails where nothing can be typed.
func (j *jsonSpot) descend(node *tree.Node) bool {
	if j.field == nil || j.field.Type&node.Kind == 0 {
		return false
	}
	j.container, j.taken = node, nil
	if node.Is(tree.List) {
		j.field = j.field.Each
		for _, item := range node.Items {
			if item.Span.Touches(j.offset) && item.Span.Start < j.offset {
				j.token = item
			} else {
				j.taken = append(j.taken, item.String())
			}
		}
		return j.token == nil || j.enter(j.token)
	}
	j.owner = node
	for _, entry := range node.Entries {
		if under(entry.Key, j.offset) {
			j.token = entry.Key
		} else if j.taken = append(j.taken, entry.Key.Str); j.offset > entry.Key.Span.End && j.offset <= entry.Value.Span.End {
			j.field, j.path, j.taken = j.field.Child(node, entry.Key.Str), join(j.path, entry.Key.Str), nil
			return j.enter(entry.Value)
		}
	}
	j.isKey = true
	return j.token != nil || j.offset == 0 || j.File.Text[j.offset-1] != '"'
}

func (j *jsonSpot) enter(value *tree.Node) bool {
	if j.token = nil; holds(value, j.offset) {
		return j.descend(value)
	}
	if value.Str != "" || value.Style == tree.Double {
		j.token = value
	}
	return under(value, j.offset)
}

// extent is the text that an item replaces: the whole token, quotes included. An
// open string runs to the end of its line, so there only the word at the cursor counts.
func (j *jsonSpot) extent() text.Span {
	if j.token == nil {
		return text.At(j.offset)
	}
	span := j.token.Span
	if j.token.Style == tree.Double && (j.token.Content().Span.End == span.End || strings.ContainsAny(j.File.Text[j.offset:span.End], ",]}")) {
		span.End = js.NameEnd(j.File.Text, j.offset)
	}
	return span
}

// member finishes items that stand for a whole key or value: it adds the commas
// that the neighbours need, and matches typed text with its opening quote.
func (j *jsonSpot) member(span text.Span, items []Item, withCommas bool) []Item {
	before, after := js.TrimEnd(j.File.Text[:span.Start]), js.TrimStart(j.File.Text[span.End:])
	for i := range items {
		item := &items[i]
		if j.token != nil && j.token.Style == tree.Double {
			item.Filter = `"` + item.Label + `"`
		}
		if withCommas && strings.ContainsAny(after[:min(1, len(after))], `"{`) {
			item.Template += ","
		}
		if last := before[len(before)-1]; withCommas && len(before) < span.Start && (strings.IndexByte(`"]}`, last) >= 0 || js.IsWordByte(last)) {
			item.Also = []text.Edit{j.File.Insert(len(before), ",")}
		}
		if strings.HasSuffix(before, ":") && len(before) == span.Start {
			item.Template = " " + item.Template
		}
	}
	return replacing(span, items)
}

func quoted(s string) string { return literal(tree.NewString(s).JSON("")) }

func (j *jsonSpot) keys() []Item {
	span := j.extent()
	hasValue := strings.HasPrefix(js.TrimStart(j.File.Text[span.End:]), ":")
	var items []Item
	for _, field := range j.absentKeys() {
		item := j.keyItem(field)
		if item.Template = quoted(field.Key); !hasValue {
			item.Template += ": " + j.blank(field, new(int))
		}
		items = append(items, item)
	}
	return j.member(span, items, !hasValue)
}

func (j *jsonSpot) values() []Item {
	inString := j.token != nil && j.token.Style == tree.Double
	if inString {
		j.typed = j.File.Text[j.token.Span.Start+1 : j.offset]
		switch j.field.Syntax {
		case vocab.UntilSyntax:
			return inUntil(j.spot, j.token, j.offset)
		case vocab.QuerySyntax:
			return inQuery(j.View, j.token.Content().Span, j.offset)
		default:
		}
	}
	span, items := j.extent(), j.words()
	if closed := inString && span == j.token.Span && j.token.Content().Span.End < span.End; closed {
		// Inside a finished string only its content changes.
		for i := range items {
			inner := quoted(items[i].Label)
			items[i].Template = inner[1 : len(inner)-1]
		}
		return replacing(j.token.Content().Span, items)
	}
	for i := range items {
		items[i].Template = quoted(items[i].Label)
	}
	if !inString {
		for _, item := range booleans(j.field) {
			item.Template = item.Label
			items = append(items, item)
		}
		items = append(items, j.snippets()...)
	}
	return j.member(span, items, true)
}

// blank is the template of a field's smallest valid value. Stops counts the tab stops used.
func (s spot) blank(field *vocab.Field, stops *int) string {
	stop := func(text string) string {
		*stops = min(*stops+1, 9)
		if text == "" {
			return "$" + string(rune('0'+*stops))
		}
		return "${" + string(rune('0'+*stops)) + ":" + literal(text) + "}"
	}
	switch required := slices.DeleteFunc(slices.Clone(field.Fields), func(f *vocab.Field) bool { return !f.Required }); {
	case field.Type&tree.String != 0 && len(field.Values) > 0 && !field.Open:
		return `"` + stop(field.Values[0].Name) + `"`
	case s.ownName(field) != "":
		return `"` + stop(s.ownName(field)) + `"`
	case field.Type&tree.String != 0:
		return `"` + stop(sample(field)) + `"`
	case field.Type == tree.List && field.Sample != "":
		return "[" + stop(field.Sample) + "]"
	case field.Type == tree.List:
		return "[" + stop("") + "]"
	case field.Type == tree.Map && field.Form != nil:
		return `{ "en": "` + stop("") + `" }`
	case field.Type == tree.Map && len(required) > 0:
		var entries []string
		for _, child := range required {
			entries = append(entries, quoted(child.Key)+": "+s.blank(child, stops))
		}
		return "{ " + strings.Join(entries, ", ") + " }"
	case field.Type == tree.Map:
		return "{" + stop("") + "}"
	case field.Type == tree.Number:
		return stop("1")
	case field.Type == tree.Bool:
		return stop("false")
	}
	return stop("null")
}

// sample is a string that the field accepts. Most take an empty one, and for the rest the key's own name often does.
func sample(field *vocab.Field) string {
	if field.Sample == "" && field.Form != nil && field.Form.Fits(english.Kebab(field.Key)) && !field.Form.Fits("") && field.Ref != vocab.FileRef && field.Ref != vocab.FolderRef {
		return english.Kebab(field.Key)
	}
	return field.Sample
}

// snippets offers a whole item of a list of objects.
func (j *jsonSpot) snippets() []Item {
	if j.field.Type != tree.Map || !j.container.Is(tree.List) {
		return nil
	}
	unused := func(name string, taken []string) string {
		for slices.Contains(taken, name) {
			name += "2"
		}
		return name
	}
	ids, names := tree.Texts(j.container.Column("id")), tree.Texts(j.container.Column("name"))
	snippet := func(label, doc, template string) Item {
		return Item{Label: label, Kind: Snippet, Doc: doc, Template: template}
	}
	switch j.path {
	case "od.pipeline.stages":
		loop := vocab.InjectedCritique
		return []Item{
			snippet("stage", "A stage that runs once.", `{ "id": "${1:`+unused("draft", ids)+`}", "atoms": ["${2:file-write}"] }`),
			snippet("critique loop", "A stage that repeats until the score is good.",
				`{ "id": "`+unused(loop.ID, ids)+`", "atoms": ["`+loop.Atoms[0]+`"], "repeat": true, "until": "${1:`+loop.Until+`}" }`),
		}
	case "od.inputs":
		return []Item{snippet("input", "A value asked for before a run.", `{ "name": "${1:`+unused("topic", names)+`}", "label": "${2:Topic}", "type": "${3:string}", "required": ${4:true} }`)}
	case "od.genui.surfaces":
		return []Item{snippet("surface", "A question put to the user.",
			`{ "id": "${1:`+unused("confirm", ids)+`}", "kind": "${2:confirmation}", "persist": "${3:run}", "prompt": "${4:Go ahead?}" }`)}
	}
	return []Item{snippet("entry", "A new entry, with its required keys.", j.blank(j.field, new(int)))}
}
