// Package explain puts the vocabulary and an asset's values into Markdown, for
// hover and completion alike. It knows nothing of cursors. An author's text
// only ever passes through Literal or Code.
package explain

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/pathkey"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/until"
	"od-lsp/core/vocab"
)

var (
	markdownSyntax = regexp.MustCompile("[\\\\`*_\\[\\]<>#|~&!$]|^[-+=]|://|www\\.")
	codeOrSyntax   = regexp.MustCompile("\\\\[[:punct:]]|\\*\\*|`` .*? ``|`[^`]*`")
)

// Literal escapes an author's text, so that Markdown shows it as it is.
func Literal(s string) string {
	return markdownSyntax.ReplaceAllStringFunc(english.Shorten(s, 400), func(syntax string) string {
		if syntax == "www." {
			return `www\.`
		}
		return `\` + syntax
	})
}

// Code shows an author's text as inline code.
func Code(s string) string {
	s = english.Shorten(s, 200)
	if s == "" || strings.Contains(s, "``") {
		return Literal(`"` + s + `"`)
	}
	if strings.Contains(s, "`") {
		return "`` " + s + " ``"
	}
	return "`" + s + "`"
}

// Plain turns this package's Markdown into text for a client that shows none.
func Plain(markdown string) string {
	return codeOrSyntax.ReplaceAllStringFunc(markdown, func(match string) string {
		switch {
		case match == "**":
			return ""
		case strings.HasPrefix(match, "`` "):
			return match[3 : len(match)-3]
		case match[0] == '`':
			return match[1 : len(match)-1]
		}
		return match[1:]
	})
}

// Join makes paragraphs of the parts that are not empty.
func Join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

func title(name, kind string) string { return "**" + Code(name) + "** · " + kind }

// Field explains a key of one of an asset's files.
func Field(path string, field *vocab.Field, asset *index.Asset, file *text.File) string {
	facts := host.ReadersOf(field)
	document, _ := asset.Document(file)
	switch {
	case asset.OwnConfig != nil:
		facts = ""
	case !field.Unread && asset.Skill != nil && file == asset.Skill.File:
		facts += ignoredHere(field, asset.Verdicts.Hosts(), document.Hosts)
	}
	if field.Required {
		facts = "Required. " + facts
	}
	if field.Default != "" {
		facts += " Without it: " + field.Default + "."
	}
	return Join(title(path, field.Expects()), field.Doc, strings.TrimSpace(facts))
}

// ignoredHere names the skill's targets if none of them reads a field.
func ignoredHere(field *vocab.Field, targets host.List, keys vocab.KeyGroup) string {
	if field.ReadBy(keys) {
		return ""
	}
	return " Here, " + targets.Do("ignore") + " it."
}

// Value explains one of a field's words.
func Value(value vocab.Value) string { return Code(value.Name) + ": " + value.Doc }

// Limits sets the length of a key's text against the limit of each target that has one.
func Limits(asset *index.Asset, key string) []string {
	var lines []string
	for _, verdict := range asset.Verdicts {
		for _, limit := range verdict.Limits {
			if limit.Key == key {
				lines = append(lines, describeLimit(verdict, limit))
			}
		}
	}
	return lines
}

func describeLimit(verdict index.Verdict, limit host.Limit) string {
	line := fmt.Sprintf("%s: %d of %d characters", verdict.Host.Title(), limit.Length, limit.Max)
	i := slices.IndexFunc(verdict.Faults, index.AtKey(limit.Key, host.TooLong))
	switch {
	case i < 0:
		return line
	case verdict.Faults[i].Drops:
		return line + "; it drops the skill"
	}
	return line + "; it " + Literal(verdict.Faults[i].Words)
}

// Verdicts says what each host does with a skill, the targets first. Open Design is there only as a target.
func Verdicts(catalog *index.Catalog, asset *index.Asset) []string {
	targets := asset.Verdicts.Hosts()
	others := host.All.Where(func(h *host.Host) bool { return !targets.Has(h) && h != host.OpenDesign })
	var lines []string
	for _, each := range slices.Concat(targets, others) {
		verdict := asset.VerdictOf(each)
		parts := []string{catalog.StatusIn(asset, verdict).Describe(asset.Project())}
		if verdict.Dropped() == "" {
			parts = append(parts, verdict.Notes()...)
		}
		name := each.Title()
		if targets.Has(each) {
			name = "**" + name + "**"
		}
		lines = append(lines, name+": "+Literal(strings.Join(parts, "; ")))
	}
	return lines
}

// Atom explains an atom.
func Atom(atom vocab.Atom) string {
	var signals []string
	for _, signal := range vocab.Signals {
		if signal.Atom == atom.Name {
			signals = append(signals, Code(signal.Name))
		}
	}
	facts := "Suits " + english.List(atom.TaskKinds, "and") + "."
	if len(signals) > 0 {
		facts += " It is the source of " + english.List(signals, "and") + "."
	}
	return Join(title(atom.Name, "atom"), atom.Doc, facts)
}

// Capability explains a capability, and whether a restricted install has it. It is empty for an unknown one.
func Capability(name string) string {
	capability, known := vocab.Find(vocab.Capabilities, name)
	if id, scoped := strings.CutPrefix(name, vocab.ConnectorPrefix); scoped {
		capability.Doc, known = "Use the connector "+Code(id)+".", true
	}
	switch {
	case !known:
		return ""
	case name == vocab.PromptCapability:
		return Join(title(name, "capability"), capability.Doc, "Every install has it, restricted ones too.")
	}
	return Join(title(name, "capability"), capability.Doc, "A restricted install (from GitHub, a URL or an untrusted marketplace) lacks it, and each run is refused until it is granted.")
}

// Signal explains a signal.
func Signal(signal *vocab.Signal) string {
	source := ""
	if signal.Atom != "" {
		source = " It needs the atom " + Code(signal.Atom) + " in the stage."
	}
	return Join(title(signal.Name, "signal, "+signal.Range()), signal.Doc+source, signal.Caveat())
}

// Until reads an expression aloud.
func Until(expression *until.Expression, repeats bool) string {
	switch {
	case expression.Fault != nil:
		return "Open Design cannot parse this: " + Literal(expression.Fault.Message) + "."
	case !repeats:
		return "The stage runs once, as it does not repeat. This would stop it when " + Literal(expression.Words()) + "."
	}
	return Join(fmt.Sprintf("Stops when %s; at the latest after %d passes.", Literal(expression.Words()), vocab.IterationCap), "In today's Open Design, "+expression.Outlook()+".")
}

// Stage explains a stage of the effective pipeline.
func Stage(step plugin.Step) string {
	return Join(title(step.ID, string(step.Origin)+" stage"), "Atoms: "+Literal(cmp.Or(strings.Join(step.Atoms, ", "), "none")))
}

// Input explains an input of a plugin.
func Input(input *tree.Node) string {
	var facts []string
	if input.Get("required").IsTrue() {
		facts = append(facts, "Required.")
	}
	if value := input.Get("default"); value.Is(tree.Any &^ tree.Null) {
		facts = append(facts, "Default: "+Code(value.JSON(""))+".")
	}
	kind := Literal(cmp.Or(input.Get("type").String(), "string")) + " input"
	return Join(title(input.Get("name").String(), kind), Literal(input.Get("label").String()), strings.Join(facts, " "))
}

// Entry explains a craft section, a skill or a design system.
func Entry(snapshot *index.Snapshot, entry index.Entry) string {
	head, asset := title(entry.Name, entry.Root.Holds.String()), snapshot.Asset(entry.Key)
	switch {
	case entry.Planned:
		return Join(head, "Planned: it has no file yet, so it adds nothing to the prompt.")
	case asset == nil:
		shipped, _ := vocab.Find(vocab.ShippedCraft, entry.Name)
		return Join(head, shipped.Doc, "It ships with Open Design.")
	case asset.Craft != nil:
		heading, opening := opening(asset.Craft.Text[asset.Craft.Start():])
		return Join(head, Literal(heading), Literal(opening))
	case entry.Root.Holds == vocab.DesignRef && asset.Design.Prose != nil:
		card := asset.Design.Card()
		return Join(head, Literal(card.Title+", "+card.Category), Literal(js.Squeeze(card.Summary)))
	case asset.Skill != nil:
		return Join(head, Literal(js.Squeeze(asset.Skill.Written.Get("description").String())), Code(pathkey.Shown(entry.Root.Project, entry.Path)))
	}
	return head
}

// opening finds a Markdown file's title and first paragraph.
func opening(source string) (heading, paragraph string) {
	for line := range strings.Lines(source) {
		switch line = js.Trim(line); {
		case paragraph != "" && (line == "" || line[0] == '#' || len(paragraph) > 400):
			return heading, js.Trim(paragraph)
		case strings.HasPrefix(line, "#"):
			heading = cmp.Or(heading, strings.TrimLeft(line, "# "))
		case line != "":
			paragraph += strings.TrimPrefix(line, "> ") + " "
		}
	}
	return heading, js.Trim(paragraph)
}

// Token explains a token of one brand.
func Token(asset *index.Asset, name string) string {
	d, token := asset.Design, vocab.FindToken(name)
	layer := d.Layer(name, asset.ExtraTokens())
	switch {
	case layer == nil && d.Tokens.Find(name) == nil && d.Fixture.Local(name) != nil:
		return Join(title(name, "a variable of the fixture"), "Value: "+Code(d.Fixture.Local(name).Value))
	case layer == nil:
		return Join(title(name, "not in the token schema"), tokenValue(asset, name))
	case token == nil:
		return Join(title(name, layer.Name), tokenValue(asset, name), layer.Decides+" "+layer.Missing)
	}
	label := map[*vocab.Layer]string{vocab.Shared: "Default: ", vocab.Slot: "Usual alias: "}[layer]
	return Join(title(name, layer.Name), token.Doc, tokenValue(asset, name), layer.Decides+" "+layer.Missing, cmp.Or(label, "The importer's guess: ")+Code(token.Default))
}

func tokenValue(asset *index.Asset, name string) string {
	tokens := asset.Design.Tokens
	variable := tokens.Find(name)
	if variable == nil {
		return "This brand does not declare it."
	}
	var steps []string
	for _, link := range tokens.Scope.Chain(variable) {
		steps = append(steps, link.Value)
	}
	value, resolves := tokens.Scope.Value(name)
	if color, isColor := css.ParseColor(value); isColor && strings.Contains(value, "(") {
		steps = append(steps, color.Hex())
	} else if resolves {
		steps = append(steps, value)
	}
	steps = slices.Compact(steps)
	for i, step := range steps {
		steps[i] = Code(step)
	}
	line := "Value: " + strings.Join(steps, " → ")
	switch contrast := tokens.ContrastNote(name); {
	case !variable.Global():
		line += ", only under a theme or a condition"
	case !resolves:
		line += ", which a browser cannot resolve"
	case contrast != "":
		line += "; contrast " + contrast
	}
	return line
}
