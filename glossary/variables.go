package glossary

import (
	"fmt"

	"od-lsp/core/body"
	"od-lsp/core/explain"
	"od-lsp/core/host"
)

// variableTerms lists what a host replaces in the body of a skill, a command or a subagent.
func variableTerms() []Term {
	arguments := Term{Name: body.AllArguments, Summary: "What the user typed after the name of a skill or a command."}
	var variables []Term
	for _, each := range host.All {
		if each.Body == nil {
			continue
		}
		if each.Body.Arguments != nil {
			first := each.Body.Arguments.First
			arguments.add(each.Name, fmt.Sprintf("replaces it, and replaces $%d with the first argument", first))
		}
		for _, variable := range each.Body.Variables {
			term := Term{Name: "${" + variable.Name + "}", Summary: variable.Doc}
			term.add(each.Name, "replaces it in "+explain.Scope(variable.In))
			variables = append(variables, term)
		}
	}
	return append([]Term{arguments}, variables...)
}
