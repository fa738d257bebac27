package mcp

import (
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/engine"
	"od-lsp/report"
)

type newArguments struct {
	Kind engine.Kind `json:"kind"`
	Name string      `json:"name" jsonschema:"In kebab case, such as tide-table."`
	Host string      `json:"host,omitempty" jsonschema:"For a skill, the host in whose folder it goes."`
	From string      `json:"from,omitempty" jsonschema:"A skill to copy or wrap; for a design system, a theme."`

	Complete bool `json:"complete,omitempty" jsonschema:"For a design system, all 14 files of a bundled package."`
}

type newResult struct {
	Folder string   `json:"folder"`
	Files  []string `json:"files" jsonschema:"The one to edit first comes first."`
	Report string   `json:"report,omitempty" jsonschema:"What was linked, taken, guessed or left out."`
}

func newTool() *sdk.Tool {
	words := map[string][]string{"kind": engine.StarterIDs(), "host": engine.HostChoices()}
	return &sdk.Tool{
		Name:        "new",
		Title:       "Start an asset",
		Description: "Write a sound asset where its host will find it. It never overwrites.",
		InputSchema: schemaOf[newArguments](words),
		Annotations: &sdk.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)},
	}
}

func (s *server) create(in newArguments) (newResult, error) {
	created, err := engine.New(engine.NewOptions{
		Environment: s.environment,
		Dir:         s.dir,
		Confined:    true,
		Kind:        in.Kind,
		Name:        in.Name,
		Hosts:       oneOrNone(in.Host),
		From:        in.From,
		Complete:    in.Complete,
	})
	if err != nil {
		return newResult{}, err
	}
	result := newResult{Folder: created.Folder, Files: created.Files}
	if in.From != "" || len(created.Notes)+len(created.Links) > 0 {
		var printer report.Printer
		printer.Created(created)
		result.Report = printer.String()
	}
	return result, nil
}
