package explain

import (
	"cmp"
	"fmt"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/plugin"
	"od-lsp/core/tree"
	"od-lsp/core/until"
	"od-lsp/core/vocab"
)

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
		return Join(title(name, "capability"), capability.Doc, "Every plugin has this capability, even one that is "+
			"installed from an untrusted source.")
	}
	const restricted = "A plugin that is installed from GitHub, a URL or an untrusted marketplace does not have " +
		"this capability, and Open Design refuses each run for which the user does not grant it."
	return Join(title(name, "capability"), capability.Doc, restricted)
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
		return "Open Design cannot parse this condition: " + Literal(expression.Fault.Message) + "."
	case !repeats:
		return "The stage runs once, because it does not have `\"repeat\": true`. Otherwise it " +
			"would stop when " + Literal(expression.Words()) + "."
	}
	stops := fmt.Sprintf("The stage stops when %s, or after %d passes at the latest.",
		Literal(expression.Words()), vocab.IterationCap)
	return Join(stops, "In today's Open Design, "+expression.Outlook()+".")
}

// Stage explains a stage of the effective pipeline.
func Stage(step plugin.Step) string {
	atoms := cmp.Or(strings.Join(step.Atoms, ", "), "none")
	return Join(title(step.ID, string(step.Origin)+" stage"), "Atoms: "+Literal(atoms))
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
