package glossary

import (
	"maps"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/explain"
	"od-lsp/core/host"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/kinds"
)

func ruleTerms() []Term {
	var terms []Term
	for _, rule := range kinds.Rules() {
		term := Term{Name: rule.Name, Summary: rule.Summary, Reported: rule.Bad, PutRight: rule.Good}
		term.add("severity", rule.DescribeSeverities())
		term.add("why", rule.Why)
		terms = append(terms, term)
	}
	return terms
}

// Format is one kind of file, and its keys.
type Format struct {
	File string
	// Title names it in the reference.
	Title string
	Keys  []Key
}

// Key is a field under its dotted path, in which [] stands for each item of a list.
type Key struct {
	Path string
	*vocab.Field
	// OnlyWith is the setting of a sibling that it depends on, such as "type: github", or empty.
	OnlyWith string
}

// Formats lists every key of every structured file.
func Formats() []Format {
	var formats []Format
	for _, each := range kinds.All {
		for _, format := range each.Formats {
			formats = append(formats, Format{format.File, format.Title, appendKeys(nil, format.Root.Fields, "", "")})
		}
	}
	return formats
}

func appendKeys(keys []Key, fields []*vocab.Field, prefix, onlyWith string) []Key {
	for _, field := range fields {
		path := prefix + field.Key
		keys = append(keys, Key{path, field, onlyWith})
		if field.Section != vocab.NoSection {
			continue // it has a table of its own
		}
		keys = appendKeys(keys, field.Fields, path+".", "")
		for _, variant := range slices.Sorted(maps.Keys(field.Variants)) {
			keys = appendKeys(keys, field.Variants[variant], path+".", field.VariantKey+": "+variant)
		}
		if field.Type == tree.List && field.Each != nil {
			keys = appendKeys(keys, field.Each.Fields, path+"[].", "")
		}
	}
	return keys
}

func fieldTerms() []Term {
	var terms []Term
	for _, format := range Formats() {
		for _, key := range format.Keys {
			terms = append(terms, fieldTerm(format.File, key))
		}
	}
	return terms
}

func fieldTerm(file string, key Key) Term {
	term := Term{Name: key.Path, File: file, Summary: key.Doc}
	term.add("value", explain.Plain(key.Expects()))
	if key.Required {
		term.add("required", "yes")
	}
	term.add("only with", key.OnlyWith)
	term.add("default", key.Default)
	holder := key.Field
	if key.Type == tree.List && key.Each != nil {
		holder = key.Each
		term.add("each item", explain.Plain(holder.Expects()))
	}
	var children []string
	for _, child := range holder.Fields {
		children = append(children, child.Key)
	}
	term.add("keys", strings.Join(children, ", "))
	if holder.Ref != vocab.NoRef && !holder.Declares {
		term.add("refers to", holder.Ref.String())
	}
	if file == vocab.SkillFile || key.Unread {
		term.add("hosts", host.ReadersOf(key.Field))
	}
	for _, value := range holder.Values {
		term.add(`"`+value.Name+`"`, value.Doc)
	}
	if key.Syntax == vocab.UntilSyntax {
		addUntilGrammar(&term)
	}
	return term
}

func addUntilGrammar(term *Term) {
	term.add("form", "A signal, an operator and a number or true or false. Parentheses cannot group comparisons.")
	term.add("operators", strings.Join(vocab.Names(vocab.Operators), " "))
	term.add("joined by", "&& (and), which binds more tightly than || (or)")
	for _, signal := range vocab.Signals {
		term.add(`"`+signal.Name+`"`, strings.TrimSpace(signal.Doc+" Values: "+signal.Range()+". "+signal.Caveat()))
	}
	term.add("example", "critique.score >= 4 || iterations >= 3")
}

func atomTerms() []Term {
	var terms []Term
	for _, atom := range vocab.Atoms {
		term := Term{Name: atom.Name, Summary: atom.Doc}
		term.add("suits", strings.Join(atom.TaskKinds, ", "))
		for _, signal := range vocab.Signals {
			if signal.Atom == atom.Name {
				term.add("gives the signal", signal.Name)
			}
		}
		terms = append(terms, term)
	}
	return terms
}

func capabilityTerms() []Term {
	connector := vocab.Value{Name: vocab.ConnectorPrefix + "ID", Doc: "Use the connector with that id."}
	var terms []Term
	for _, capability := range append(slices.Clone(vocab.Capabilities), connector) {
		term := Term{Name: capability.Name, Summary: capability.Doc}
		if capability.Name == vocab.PromptCapability {
			term.add("if the source is untrusted", "A plugin still has this capability.")
		} else {
			term.add("if the source is untrusted", "Each run is refused until the user grants this capability.")
		}
		terms = append(terms, term)
	}
	return terms
}

func signalTerms() []Term {
	var terms []Term
	for _, signal := range vocab.Signals {
		term := Term{Name: signal.Name, Summary: signal.Doc}
		term.add("values", signal.Range())
		term.add("needs the atom", signal.Atom)
		term.add("in a real run", signal.Caveat())
		terms = append(terms, term)
	}
	return terms
}

func tokenTerms() []Term {
	var terms []Term
	for _, token := range vocab.Tokens {
		term := Term{Name: token.Name, Summary: token.Doc}
		term.add("value", token.Kind.Describe())
		term.add("layer", token.Layer.Name+". "+token.Layer.Decides)
		term.add("if missing", token.Layer.Missing)
		if token.Layer.OwnValue {
			term.add("the importer's guess", token.Default)
		} else {
			term.add("default", token.Default)
		}
		terms = append(terms, term)
	}
	return terms
}

func hostTerms() []Term {
	var terms []Term
	for _, each := range host.Choices {
		terms = append(terms, hostTerm(each))
	}
	return terms
}

var clashes = map[host.Clash]string{
	host.FirstWins: "the first that it finds wins",
	host.BothStay:  "both stay",
	host.Race:      "one wins, which changes from run to run",
}

func hostTerm(h *host.Host) Term {
	term := Term{Name: h.ID, Summary: h.Title() + "."}
	term.add("version modelled", h.Version)
	var keys, signs []string
	roots := map[vocab.Ref][]string{}
	for _, root := range h.ProjectRoots {
		roots[root.Holds] = append(roots[root.Holds], root.Path)
	}
	for _, field := range vocab.Skill.Fields {
		if field.ReadBy(h.Keys) {
			keys = append(keys, field.Key)
		}
	}
	for _, sign := range h.Signs {
		signs = append(signs, sign.Path)
	}
	term.add("frontmatter keys", strings.Join(keys, ", "))
	if len(roots) == 0 {
		return term // a format looks nowhere
	}
	term.add("skills in a project", strings.Join(roots[vocab.SkillRef], ", "))
	if h.Scan.MaxDepth == host.AnyDepth {
		term.add("looks for skills", "at any depth")
	} else {
		term.add("looks for skills", "at most "+english.Count(h.Scan.MaxDepth, "folder")+" deep")
	}
	term.add("two skills of one name", clashes[h.Clash])
	term.add("subagents in a project", strings.Join(roots[vocab.SubagentRef], ", "))
	term.add("commands in a project", strings.Join(roots[vocab.CommandRef], ", "))
	term.add("signs of it in a repository", strings.Join(slices.Compact(signs), ", "))
	return term
}
