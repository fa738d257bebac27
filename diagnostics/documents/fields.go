package documents

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const severityNote = " The finding is an error if a host refuses the asset because of it, a warning if the asset " +
	"still loads, and info if only the Agent Skills format objects."

var milderSeverities = []vocab.Severity{vocab.Warning, vocab.Info}

// setValue rewrites a value in the document's own syntax.
func setValue(document index.Document, site *schema.Site, value *tree.Node) []text.Edit {
	switch {
	case document.JSON != nil:
		return []text.Edit{site.Node.Replace(jsondoc.Inline(value))}
	case site.Node.Style == tree.Alias:
		return nil
	case site.Key != nil && site.Parent.Node.Style != tree.Flow:
		return diagnostics.Possible(frontmatter.SetValue(tree.Entry{Key: site.Key, Value: site.Node}, value))
	case value.Is(tree.String) && !strings.ContainsAny(value.Str, ":,[]{}") && site.Node.Span.Len() > 0:
		spelt, ok := frontmatter.Scalar(value.Str)
		return diagnostics.Possible(site.Node.Replace(spelt), ok)
	}
	return nil
}

var missingField = &diagnostics.Rule{
	Name:     "missing-field",
	Severity: vocab.Error,
	Also:     milderSeverities,
	Summary:  "A required key is missing.",
	Why:      "A host cannot identify or run the asset without it." + severityNote,
	Bad:      diagnostics.Example{".dsh/skills/tide/SKILL.md": "---\nname: tide\n---\n"},
	Good:     diagnostics.SkillAt(".dsh/skills"),
	Check:    onMismatch(schema.MissingKey, reportMissing),
}

// onMismatch makes a check of a function that reports one mismatch.
func onMismatch(trouble schema.Trouble, report reporter) func(*diagnostics.Pass) {
	return func(p *diagnostics.Pass) {
		mismatches(p, trouble, func(document index.Document, m schema.Mismatch) { report(p, document, m) })
	}
}

type reporter func(*diagnostics.Pass, index.Document, schema.Mismatch)

// harmsATarget is false for mere advice, for which a file that works is never changed unasked.
func harmsATarget(finding *diagnostics.Finding) bool { return finding.Severity <= vocab.Warning }

func reportMissing(p *diagnostics.Pass, document index.Document, m schema.Mismatch) {
	severity, consequence := cost(p, document, m)
	key, anchor := m.Wanted.Key, m.Anchor()
	if p.Prompt != nil && document.File == p.Prompt.File && m.Parent == nil {
		anchor = document.File.FirstLine()
	}
	what := "the key " + english.Quote(m.PathTo(key)) + " is missing"
	if m.Key == nil && m.Parent != nil {
		what = m.Name() + " has no " + english.Quote(key)
	}
	finding := p.Report(anchor, "%s, so %s", what, consequence).As(severity)
	finding.Subjects = []string{m.PathTo(key)}
	value, sure := starter(p, document, m.Wanted)
	switch {
	case value == nil:
	case document.JSON == nil:
		edits := diagnostics.Possible(frontmatter.Add(m.Node, value, key == "name", key))
		finding.Offer(sure && harmsATarget(finding), "Add "+key, edits...)
	case document.JSON.Valid():
		finding.Offer(sure, "Add "+key, jsondoc.AddEntry(m.Node, key, value))
	}
}

// starter is a first value for a field, or nil. It is sure if no other value would do.
func starter(p *diagnostics.Pass, document index.Document, field *vocab.Field) (value *tree.Node, sure bool) {
	switch {
	case p.OwnConfig != nil:
		return nil, false
	case field.NamesAsset():
		name := p.DefaultName()
		return tree.NewString(name), name == p.Stem() && vocab.KebabName.Fits(name) && p.Depth == 1
	case p.Prompt != nil && document.File == p.Prompt.File && field.Key == "description":
		return tree.NewString(p.Prompt.DraftDescription()), false
	case len(field.Values) > 0:
		return tree.NewString(field.Values[0].Name), len(field.Values) == 1 && field.Ref == vocab.NoRef
	case field.Type == tree.List:
		return tree.NewList(), false
	case field.Key == "version":
		return tree.NewString("0.1.0"), false
	case field.Type == tree.Map:
		value = tree.NewMap()
		for _, child := range field.Fields {
			if first, _ := starter(p, document, child); child.Required {
				value.Set(child.Key, first)
			}
		}
		return value, false
	}
	return nil, false
}

var jsonWords = strings.NewReplacer("a map", "an object", "a list", "an array")

var wrongType = &diagnostics.Rule{
	Name:     "wrong-type",
	Severity: vocab.Error,
	Also:     milderSeverities,
	Summary:  "A value has the wrong type.",
	Why:      "A skill's hosts treat the key as absent, and a manifest's schema refuses it." + severityNote,
	Bad:      diagnostics.Skill("od:", "  design_system:", "    requires: no"),
	Good:     diagnostics.Skill("od:", "  design_system:", "    requires: false"),
	Check:    onMismatch(schema.WrongType, reportWrongType),
}

func reportWrongType(p *diagnostics.Pass, document index.Document, m schema.Mismatch) {
	severity, consequence := cost(p, document, m)
	place := m.Node.Place
	if m.Node.Span.Len() == 0 || strings.Contains(place.Text(), "\n") {
		place = m.Anchor()
	}
	actual, wanted := describeActual(m.Node), describeWanted(m.Field)
	if document.JSON != nil {
		actual, wanted = jsonWords.Replace(actual), jsonWords.Replace(wanted)
	}
	finding := p.Report(place, "%s is %s, so %s; it must be %s", m.Name(), actual, consequence, wanted).As(severity)
	value, sure := convert(p, document, m.Site)
	isOptionalNull := m.Node.Is(tree.Null) && m.Key != nil && !m.Field.Required
	if value != nil && m.Field.Accepts(value) {
		title := "Write " + english.Shorten(jsondoc.Inline(value), 40)
		finding.Offer(sure && harmsATarget(finding), title, setValue(document, m.Site, value)...)
	} else if isOptionalNull && document.JSON.Valid() {
		finding.MayChange(m.Key.Place, m.Node.Place)
		finding.Fix("Remove "+m.Key.Str, jsondoc.Remove(m.Parent.Node, m.Key))
	}
}

func describeActual(node *tree.Node) string {
	switch {
	case node.Span.Len() == 0:
		return "empty"
	case node.Is(tree.Bool):
		return "a boolean"
	}
	return node.Kind.Describe()
}

func describeWanted(field *vocab.Field) string {
	switch {
	case len(field.Values) > 0 && field.Type&tree.Bool != 0:
		return tree.Bool.Describe()
	case len(field.Values) > 0 && !field.Open:
		return english.List(vocab.Names(field.Values), "or")
	}
	return (field.Type &^ tree.Null).Describe()
}

// convert finds the value of the right type that the author most likely meant.
func convert(p *diagnostics.Pass, document index.Document, site *schema.Site) (value *tree.Node, sure bool) {
	node, field := site.Node, site.Field
	truth, isTruth := frontmatter.Truth(node)
	nearTruth, _ := english.Nearest(node.Str, []string{"true", "false"})
	number, isNumber := js.Number(node.Str)
	isBracketed := document.JSON == nil && node.Style == tree.Flow && !strings.Contains(node.Text(), "\n")
	isListOfText := len(node.Items) > 0 && len(node.Strings()) == len(node.Items)
	switch {
	case node.Span.Len() == 0 && field.Required:
		value, _ = starter(p, document, field)
		return value, false
	case field.Type&tree.Bool != 0 && isTruth:
		return tree.NewBool(truth), true
	case field.Type&tree.Bool != 0 && nearTruth != "":
		return tree.NewBool(nearTruth == "true"), false
	case field.Type == tree.Number && node.Is(tree.String) && isNumber && node.Str != "":
		return &tree.Node{Kind: tree.Number, Num: number}, true
	case field.Type&tree.String != 0 && node.Is(tree.Number|tree.Bool):
		return tree.NewString(node.Str), true
	case field.Type&tree.String != 0 && isBracketed:
		// The brackets were meant as text. In a hint they can mean nothing else.
		return tree.NewString(node.Text()), field.Key == "argument-hint"
	case field.Type == tree.String && isListOfText:
		return tree.NewString(strings.Join(tree.Texts(node.Items), ", ")), false
	case field.Type == tree.List && node.Is(tree.String) && field.Each.Type&tree.String != 0:
		value = tree.NewList()
		for part := range strings.FieldsFuncSeq(node.Str, func(r rune) bool { return r == ',' || r == '，' }) {
			value.Items = append(value.Items, tree.NewString(js.Trim(part)))
		}
		return value, false
	case field.Type == tree.Map && field.Groups != vocab.Metadata && node.Is(tree.String|tree.Bool|tree.List):
		// The value belongs under the map's main key: "author": "Mira", or critique: required.
		takesIt := func(child *vocab.Field) bool { return child.Type != 0 && child.Accepts(node) }
		if i := slices.IndexFunc(field.Fields, takesIt); i >= 0 && site.Parent != nil {
			return tree.NewMap().Set(field.Fields[i].Key, node), false
		}
	}
	return nil, false
}
