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

const severityNote = " It is an error where a host refuses the asset for it, a warning where the asset still loads, " +
	"and a note where only the Agent Skills format minds."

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
	Check: func(p *diagnostics.Pass) {
		mismatches(p, schema.MissingKey, func(document index.Document, m schema.Mismatch) {
			severity, consequence := cost(p, document, m)
			anchor := m.Anchor()
			if document.Field == vocab.Skill {
				anchor = document.File.FirstLine()
			}
			what := m.PathTo(m.Wanted.Key) + " is missing"
			if m.Key == nil && m.Parent != nil {
				what = m.Name() + " has no " + m.Wanted.Key
			}
			finding := p.Report(anchor, "%s, so %s", what, consequence).As(severity)
			finding.Subjects = []string{m.PathTo(m.Wanted.Key)}
			value, sure := starter(p, document, m.Wanted)
			switch title := "Add " + m.Wanted.Key; {
			case value == nil:
			case document.JSON == nil:
				finding.Offer(sure, title, diagnostics.Possible(frontmatter.Add(m.Node, value, m.Wanted.Key == "name", m.Wanted.Key))...)
			case document.JSON.Valid():
				finding.Offer(sure, title, jsondoc.AddEntry(m.Node, m.Wanted.Key, value))
			}
		})
	},
}

// starter is a first value for a field, or nil. It is sure if no other value would do.
func starter(p *diagnostics.Pass, document index.Document, field *vocab.Field) (value *tree.Node, sure bool) {
	switch {
	case p.OwnConfig != nil:
		return nil, false
	case field.NamesAsset():
		name := p.DefaultName()
		return tree.NewString(name), name == p.Stem() && vocab.KebabName.Fits(name) && p.Depth == 1
	case document.Field == vocab.Skill:
		return tree.NewString(p.Skill.DraftDescription()), false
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
	Why:      "A skill's hosts take it for absent, and a manifest's schema refuses it." + severityNote,
	Bad:      diagnostics.Skill("od:", "  design_system:", "    requires: no"),
	Good:     diagnostics.Skill("od:", "  design_system:", "    requires: false"),
	Check: func(p *diagnostics.Pass) {
		mismatches(p, schema.WrongType, func(document index.Document, m schema.Mismatch) {
			severity, consequence := cost(p, document, m)
			place, actual := m.Node.Place, m.Node.Kind.Describe()
			if m.Node.Is(tree.Bool) {
				actual = "a boolean"
			}
			if m.Node.Span.Len() == 0 {
				place, actual = m.Anchor(), "empty"
			} else if strings.Contains(place.Text(), "\n") {
				place = m.Anchor()
			}
			wanted := (m.Field.Type &^ tree.Null).Describe()
			if m.Field.Type&tree.Bool != 0 && len(m.Field.Values) > 0 {
				wanted = tree.Bool.Describe()
			} else if len(m.Field.Values) > 0 && !m.Field.Open {
				wanted = english.List(vocab.Names(m.Field.Values), "or")
			}
			if document.JSON != nil {
				actual, wanted = jsonWords.Replace(actual), jsonWords.Replace(wanted)
			}
			finding := p.Report(place, "%s is %s, so %s; it must be %s", m.Name(), actual, consequence, wanted).As(severity)
			if value, sure := convert(p, document, m.Site); value != nil && m.Field.Accepts(value) {
				finding.Offer(sure, "Write "+english.Shorten(jsondoc.Inline(value), 40), setValue(document, m.Site, value)...)
			} else if m.Node.Is(tree.Null) && m.Key != nil && !m.Field.Required && document.JSON.Valid() {
				finding.MayChange(m.Key.Place, m.Node.Place)
				finding.Fix("Remove "+m.Key.Str, jsondoc.Remove(m.Parent.Node, m.Key))
			}
		})
	},
}

// convert finds the value of the right type that the author most likely meant.
func convert(p *diagnostics.Pass, document index.Document, site *schema.Site) (value *tree.Node, sure bool) {
	node, field := site.Node, site.Field
	truth, isTruth := frontmatter.Truth(node)
	number, isNumber := js.Number(node.Str)
	switch {
	case node.Span.Len() == 0 && field.Required:
		value, _ = starter(p, document, field)
		return value, false
	case field.Type&tree.Bool != 0 && isTruth:
		return tree.NewBool(truth), true
	case field.Type == tree.Number && node.Is(tree.String) && isNumber && node.Str != "":
		return &tree.Node{Kind: tree.Number, Num: number}, true
	case field.Type&tree.String != 0 && node.Is(tree.Number|tree.Bool):
		return tree.NewString(node.Str), true
	case field.Type&tree.String != 0 && document.JSON == nil && node.Style == tree.Flow && !strings.Contains(node.Text(), "\n"):
		return tree.NewString(node.Text()), false // brackets that were meant as text
	case field.Type == tree.String && node.Is(tree.List) && len(node.Items) > 0 && len(node.Strings()) == len(node.Items):
		return tree.NewString(strings.Join(tree.Texts(node.Items), ", ")), false
	case field.Type == tree.List && node.Is(tree.String) && field.Each.Type&tree.String != 0:
		value = tree.NewList()
		for part := range strings.FieldsFuncSeq(node.Str, func(r rune) bool { return r == ',' || r == '，' }) {
			value.Items = append(value.Items, tree.NewString(js.Trim(part)))
		}
		return value, false
	case field.Type == tree.Map && field.Groups != vocab.Metadata && node.Is(tree.String|tree.Bool|tree.List):
		// The value belongs under the map's main key: "author": "Mira", or critique: required.
		if i := slices.IndexFunc(field.Fields, func(child *vocab.Field) bool { return child.Type != 0 && child.Accepts(node) }); i >= 0 && site.Parent != nil {
			return tree.NewMap().Set(field.Fields[i].Key, node), false
		}
	}
	return nil, false
}

var unknownValue = &diagnostics.Rule{
	Name:     "unknown-value",
	Severity: vocab.Error,
	Also:     milderSeverities,
	Summary:  "A value is not one that the host accepts.",
	Why:      "Open Design replaces an unknown `od.mode` with a guess from stray words, and refuses a manifest with an unknown choice." + severityNote,
	Bad:      diagnostics.Skill("od:", "  mode: utility"),
	Good:     diagnostics.Skill("od:", "  mode: prototype"),
	Check: func(p *diagnostics.Pass) {
		mismatches(p, schema.BadValue, func(document index.Document, m schema.Mismatch) {
			severity, consequence := cost(p, document, m)
			if form := m.Field.Form; form != nil && !form.Accepts(m.Node) {
				finding := p.Report(m.Node.Place, "%s is not valid, so %s; it must be %s", m.Name(), consequence, form.Describe).As(severity)
				if form.Repair != nil && form.Fits(form.Repair(m.Node.Str)) {
					suggestValue(finding, document, m.Site, form.Repair(m.Node.Str), false)
				}
				return
			}
			if document.Field == vocab.Skill && m.Path() == "od.mode" && m.Node.Str == vocab.UtilityMode {
				reportUtilityMode(p, document, m)
				return
			}
			names := vocab.Names(m.Field.Values)
			near, _ := english.Nearest(m.Node.Str, names)
			if i := slices.IndexFunc(names, func(name string) bool { return len(m.Node.Str) > 2 && text.HasPrefixFold(name, m.Node.Str) }); near == "" && i >= 0 {
				near = names[i] // cut short, as in "warn"
			}
			if m.Field.Key == "type" && slices.Contains(names, vocab.SkillInputTypes[m.Node.Str]) {
				near = vocab.SkillInputTypes[m.Node.Str]
			}
			finding := p.Report(m.Node.Place, "%s is not a value of %s, so %s; use %s", english.Quote(m.Node.Str), m.Name(), consequence, english.List(names, "or")).As(severity)
			switch truth, isTruth := frontmatter.Truth(m.Node); {
			case isTruth && m.Field.Type&tree.Bool != 0:
				finding.Fix("Write "+tree.NewBool(truth).JSON(""), setValue(document, m.Site, tree.NewBool(truth))...)
			case near != "":
				suggestValue(finding, document, m.Site, near, english.SameWord(near, m.Node.Str))
			default:
				for _, name := range likeliestFirst(p, document, m.Field) {
					suggestValue(finding, document, m.Site, name, false)
				}
			}
		})
	},
}

// reportUtilityMode offers only the modes that make no media file, whatever the loader guesses today.
func reportUtilityMode(p *diagnostics.Pass, document index.Document, m schema.Mismatch) {
	severity, consequence := cost(p, document, m)
	finding := p.Report(m.Node.Place, "Open Design's guide asks for the mode %s, but its loader has no such mode, "+
		"so %s; prototype and design-system are the nearest that it knows", vocab.UtilityMode, consequence).As(severity)
	for _, mode := range []string{"prototype", "design-system"} {
		suggestValue(finding, document, m.Site, mode, false)
	}
}

// likeliestFirst puts what the host guesses today first, so that the first fix changes no behaviour.
func likeliestFirst(p *diagnostics.Pass, document index.Document, field *vocab.Field) []string {
	names := vocab.Names(field.Values)
	if document.Field == vocab.Skill && vocab.Clues[field.Key] != nil {
		if i := slices.Index(names, p.Skill.Setting(field.Key).Value); i > 0 {
			names[0], names[i] = names[i], names[0]
		}
	}
	return names
}

func suggestValue(finding *diagnostics.Finding, document index.Document, site *schema.Site, word string, safe bool) {
	edits := setValue(document, site, tree.NewString(word))
	if site.Node.Style == tree.Single || site.Node.Style == tree.Double && !strings.ContainsAny(word, `"\`) {
		edits = []text.Edit{site.Node.Content().Replace(word)}
	}
	finding.Offer(safe, "Change to "+english.Quote(word), edits...)
}

var unknownKey = &diagnostics.Rule{
	Name:     "unknown-key",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error, vocab.Info},
	Summary:  "A key looks like a slip for one that the host reads.",
	Why: "Hosts keep unknown keys without a word, so the setting has no effect. Keys that resemble none are left alone, " +
		"except in a design system manifest and in the config, which allow no others." + severityNote,
	Bad:  diagnostics.Plugin(`"pipline": { "stages": [] }`),
	Good: diagnostics.Plugin(`"pipeline": { "stages": [] }`),
	Check: func(p *diagnostics.Pass) {
		mismatches(p, schema.UnknownKey, func(document index.Document, m schema.Mismatch) {
			key := m.Entry.Key
			severity, consequence := cost(p, document, m)
			if m.Wanted != nil {
				// In a manifest that loads, bringing a key to life can bring a rejection with it.
				harmless := m.Wanted.Required || document.JSON == nil && m.Wanted.Accepts(m.Entry.Value)
				finding := p.Report(key.Place, "%s is not a known key, so %s; did you mean %q?",
					english.Quote(key.Str), consequence, m.Wanted.Key).As(severity).OnceFor(key.Str + " " + m.Wanted.Key)
				sure := harmless && english.SameWord(key.Str, m.Wanted.Key)
				finding.Offer(sure, "Rename to "+m.Wanted.Key, key.Content().Replace(m.Wanted.Key))
			} else if finding := p.Report(key.Place, "%s is not allowed here, so %s", english.Quote(key.Str), consequence).As(severity); document.JSON.Valid() {
				finding.Suggest("Remove the key", jsondoc.Remove(m.Node, key))
			}
		})
	},
}

var misplacedKey = &diagnostics.Rule{
	Name:     "misplaced-key",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "A key is at the wrong level, such as outside `od`.",
	Why:      "Open Design reads it in one place only. For a key that other tools read at the top, such as `category`, this is information.",
	Bad:      diagnostics.Skill("od:", "mode: deck"),
	Good:     diagnostics.Skill("od:", "  mode: deck"),
	Check: func(p *diagnostics.Pass) {
		mismatches(p, schema.MisplacedKey, func(document index.Document, m schema.Mismatch) {
			key, od := m.Entry.Key, m.Node.Get("od")
			// A slip may have moved it, and in a plugin the manifest may say the same.
			if document.Field == vocab.Skill && (!p.Skill.Sound() || p.Plugin != nil && p.Plugin.OD(key.Str) != nil) {
				return
			}
			finding := p.Report(key.Place, "Open Design ignores %s here; that key belongs %s", english.Quote(key.Str), whereRead(m.Home))
			if document.Field == vocab.Skill && len(od.Live()) > 0 && slices.Contains(vocab.SharedWithOtherTools, key.Str) {
				finding.As(vocab.Info)
			}
			const title = "Move it under od"
			switch {
			case m.Parent != nil || m.Home != "od."+key.Str:
			case document.JSON == nil:
				if edits, ok := frontmatter.Nest(m.Node, m.Entry, "od"); ok {
					finding.Suggest(title, edits...)
				}
			case document.JSON.Valid() && od == nil:
				finding.Suggest(title, document.File.Insert(key.Span.Start, `"od": { `), document.File.Insert(m.Entry.Value.Span.End, " }"))
			case document.JSON.Valid() && od.Is(tree.Map):
				finding.Suggest(title, jsondoc.Remove(m.Node, key), jsondoc.AddEntry(od, key.Str, m.Entry.Value))
			}
		})
	},
}

func whereRead(home string) string {
	if last := strings.LastIndexByte(home, '.'); last >= 0 {
		return "under " + home[:last]
	}
	return "at the top level"
}
