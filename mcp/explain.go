package mcp

import (
	"cmp"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/core/english"
	"od-lsp/glossary"
	"od-lsp/report"
)

type explainArguments struct {
	Term string `json:"term" jsonschema:"Such as skill, unknown-atom, od.mode, until, --accent, codex or atoms."`
	Paging
}

type explainResult struct {
	Page
	Terms []explained `json:"terms"`
}

type explained struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	File string `json:"file,omitempty" jsonschema:"The file that a field belongs to."`
	Text string `json:"text" jsonschema:"In a family's list, only the summary."`
}

func explainTool() *sdk.Tool {
	return &sdk.Tool{
		Name:  "explain",
		Title: "Explain a term",
		Description: "Explain a kind of asset, with its required keys and an example; or a rule, a field, an atom " +
			"(a plugin's built-in step), a capability, a signal, a design token or a host. " +
			"To list a family, give " + english.List(glossary.FamilyNames(), "or") + ".",
		InputSchema: schemaOf[explainArguments](nil),
		Annotations: readOnly(),
	}
}

// familyLimit lets most families come whole, since each term takes one line.
const familyLimit = 100

func explain(in explainArguments) (explainResult, error) {
	description, err := glossary.Describe(in.Term)
	if err != nil {
		return explainResult{}, err
	}
	isFamily := description.Family != ""
	if isFamily {
		in.Limit = cmp.Or(in.Limit, familyLimit)
	}
	var result explainResult
	result.Terms, result.Page, err = pageOf(description.Terms, in.Paging, func(term glossary.Term) explained {
		short := explained{Name: term.Name, Kind: term.Kind, File: term.File, Text: term.Summary}
		if !isFamily {
			var printer report.Printer
			printer.Term(term)
			short.Text = printer.String()
		}
		return short
	})
	return result, err
}
