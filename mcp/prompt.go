package mcp

import (
	"errors"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/engine"
	"od-lsp/report"
)

type promptArguments struct {
	Paths     []string `json:"paths" jsonschema:"Skills, or an Open Design run's skill, plugin and design system."`
	Host      string   `json:"host,omitempty" jsonschema:"By default, the one that the assets are for."`
	Arguments string   `json:"arguments,omitempty" jsonschema:"What a user types after the skill's name."`
	Text      bool     `json:"text,omitempty" jsonschema:"Also give the author's parts as the model receives them."`
}

type promptResult struct {
	Report string `json:"report" jsonschema:"The parts in order with their sizes, and the files that are not sent."`
	Text   string `json:"text,omitempty"`
}

func promptTool() *sdk.Tool {
	return &sdk.Tool{
		Name:        "prompt",
		Title:       "Show what the model gets",
		Description: "Show which of an asset's words a host sends to the model, when, and what they cost.",
		InputSchema: schemaOf[promptArguments](map[string][]string{"host": engine.HostChoices()}),
		Annotations: readOnly(),
	}
}

func (s *server) prompt(in promptArguments) (promptResult, error) {
	if len(in.Paths) == 0 {
		return promptResult{}, errors.New("paths must name an asset; the list tool gives their paths")
	}
	project, err := s.open(engine.Options{Paths: in.Paths, Hosts: oneOrNone(in.Host)})
	if err != nil {
		return promptResult{}, err
	}
	sent, err := project.Prompt(in.Arguments)
	if err != nil {
		return promptResult{}, err
	}
	var table, words report.Printer
	table.Prompt(sent)
	if in.Text {
		words.PromptText(sent)
	}
	return promptResult{Report: table.String(), Text: words.String()}, nil
}
