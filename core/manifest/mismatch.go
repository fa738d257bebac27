package manifest

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// mismatches compares a value with its table. An optional key with no value is left out, as it is still being typed,
// and so is each missing key of an object after the first, which describe names with it.
func mismatches(node *tree.Node, field *vocab.Field, keys vocab.KeyGroup) []schema.Mismatch {
	var found []schema.Mismatch
	for _, m := range schema.Check(node, field, keys) {
		isUnset := m.Node.Is(tree.Null) && m.Key != nil && !m.Field.Required
		isFurtherKey := m.Trouble == schema.MissingKey && len(found) > 0 &&
			found[len(found)-1].Site == m.Site && found[len(found)-1].Trouble == schema.MissingKey
		if !isUnset && !isFurtherKey {
			found = append(found, m)
		}
	}
	return found
}

// describe puts a mismatch into words, and proposes a remedy. Subject names a value that has no key, such as
// "this hook".
func describe(m schema.Mismatch, subject string) Fault {
	if m.Key != nil {
		subject = english.Quote(m.Key.Str)
	}
	switch m.Trouble {
	case schema.WrongType:
		return describeWrongType(m, subject)
	case schema.BadValue:
		return describeBadValue(m, subject)
	case schema.MissingKey:
		return describeMissing(m, subject)
	default:
		return misspelt(m.Entry.Key, m.Wanted.Key)
	}
}

// subjectOf names a value of a manifest that has no key.
func subjectOf(site *schema.Site) string {
	if site.Parent == nil || site.Parent.Key == nil {
		return "the manifest"
	}
	return "this item of " + english.Quote(site.Parent.Key.Str)
}

func misspelt(key *tree.Node, meant string) Fault {
	return faultAt(key.Place, "%s is not a known key, and should probably be %q", english.Quote(key.Str), meant).
		suggesting("Rename to "+meant, key.Content().Replace(meant))
}

var jsonWords = strings.NewReplacer("a map", "an object", "a list", "an array", "true or false", "a boolean")

// describeKind names kinds of value in the words of a node's own syntax.
func describeKind(kind tree.Kind, in *tree.Node) string {
	if strings.HasSuffix(in.File.Path, ".json") {
		return jsonWords.Replace(kind.Describe())
	}
	return kind.Describe()
}

func describeWrongType(m schema.Mismatch, subject string) Fault {
	node := m.Node
	at := node.Place
	if node.Span.Len() == 0 || strings.Contains(node.Text(), "\n") {
		at = m.Anchor()
	}
	wanted := describeKind(m.Field.Type, node)
	if m.Field.Sample == vocab.PathSample && m.Field.Type == tree.String {
		wanted = `a path in quotes, which starts with "./"`
	}
	fault := faultAt(at, "%s is %s, but it must be %s", subject, describeKind(node.Kind, node), wanted)
	if at != node.Place {
		fault.Former = node.Span
	}
	if m.Field.Type == tree.List && node.Is(tree.Map) && m.Field.Each.Type == tree.Map && node.Style == tree.Flow {
		return fault.suggesting("Put it in a list", around(node, "[", "]")...)
	}
	if value := converted(node, m.Field); value != nil && m.Field.Accepts(value) {
		written := jsondoc.Inline(value)
		fault = fault.suggesting("Write "+english.Shorten(written, 40), node.Replace(written))
		fault.Guess = !node.Is(tree.Number) // quotes around a number change nothing else
	}
	return fault
}

func around(node *tree.Node, before, after string) []text.Edit {
	return []text.Edit{node.File.Insert(node.Span.Start, before), node.File.Insert(node.Span.End, after)}
}

// converted is the value of the right type that the author most likely meant, or nil.
func converted(node *tree.Node, field *vocab.Field) *tree.Node {
	number, isNumber := js.Number(node.Str)
	isText := node.String() != "" && node.Style != tree.Block && node.Style != tree.Alias
	switch {
	case field.Type == tree.String && node.Is(tree.Number|tree.Bool):
		return tree.NewString(node.Str)
	case field.Type == tree.String && node.Style == tree.Flow:
		// These are npm's forms of a repository and a licence.
		if url := node.Get("url"); field.Key == "repository" && url.Is(tree.String) {
			return tree.NewString(url.Str)
		}
		if name := node.Get("type"); field.Key == "license" && name.Is(tree.String) {
			return tree.NewString(name.Str)
		}
	case !isText:
	case field.Type == tree.Number && isNumber:
		return &tree.Node{Kind: tree.Number, Num: number}
	case field.Type == tree.Bool && (node.Str == "true" || node.Str == "false"):
		return tree.NewBool(node.Str == "true")
	case field.Type == tree.List && field.Each.Type&tree.String != 0:
		return splitWords(node.Str, field.Key == "args")
	case field.Type == tree.Map && field.Key != "" && len(field.Fields) > 0 && field.Fields[0].Key == "name":
		return tree.NewMap().Set("name", tree.NewString(node.Str))
	}
	return nil
}

func splitWords(written string, atBlanks bool) *tree.Node {
	if atBlanks && strings.ContainsAny(written, `"'`) {
		return nil
	}
	if atBlanks {
		return tree.NewStrings(strings.Fields(written)...)
	}
	list := tree.NewList()
	for word := range strings.SplitSeq(written, ",") {
		list.Items = append(list.Items, tree.NewString(js.Trim(word)))
	}
	return list
}

func describeBadValue(m schema.Mismatch, subject string) Fault {
	node, form := m.Node, m.Field.Form
	names := vocab.Names(m.Field.Values)
	wanted := english.List(quoteEach(names), "or")
	meant, _ := english.Nearest(node.Str, names)
	if form != nil {
		wanted = form.Describe
		if form.Repair != nil && form.Fits(form.Repair(node.Str)) {
			meant = form.Repair(node.Str)
		}
	}
	written := english.Shorten(jsondoc.Inline(node), 60)
	fault := faultAt(node.Place, "%s is %s, but it must be %s", subject, written, wanted)
	if meant == "" {
		return fault
	}
	return fault.suggesting("Change to "+english.Quote(meant), node.Replace(jsondoc.Inline(tree.NewString(meant))))
}

func quoteEach(words []string) []string {
	quoted := slices.Clone(words)
	for i, word := range words {
		quoted[i] = english.Quote(word)
	}
	return quoted
}

func describeMissing(m schema.Mismatch, subject string) Fault {
	var missing []string
	for _, field := range m.Field.FieldsOf(m.Node) {
		if field.Required && m.Node.Get(field.Key) == nil {
			missing = append(missing, field.Key)
		}
	}
	fault := faultAt(m.Anchor(), "%s has no %s", subject, english.List(quoteEach(missing), "and no"))
	if len(missing) == 1 && m.Wanted.Key == "version" {
		return fault.adding(m.Node, m.Wanted.Key, m.Wanted.Sample)
	}
	return fault
}

// adding suggests one more key for an object, if that is written in braces.
func (f Fault) adding(object *tree.Node, key, value string) Fault {
	if object.Style != tree.Flow {
		return f
	}
	title := "Add " + english.Quote(key) + ": " + english.Quote(value)
	return f.suggesting(title, jsondoc.AddEntry(object, key, tree.NewString(value)))
}
