package mcp

import (
	"errors"
	"fmt"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/core/index"
	"od-lsp/engine"
	"od-lsp/report"
)

type inspectArguments struct {
	Path string `json:"path" jsonschema:"An asset's folder or file; or a skill's name, to learn why it is not used."`
	Full bool   `json:"full,omitempty" jsonschema:"Also give every value uncut, as JSON."`
}

type inspectResult struct {
	Kind   engine.Kind `json:"kind"`
	Name   string      `json:"name"`
	Path   string      `json:"path"`
	State  string      `json:"state" jsonschema:"As the list tool gives it."`
	Report string      `json:"report" jsonschema:"What each host makes of the asset, as a table."`
	JSON   string      `json:"json,omitempty" jsonschema:"With full, what od-lsp inspect --format json prints."`
}

func inspectTool() *sdk.Tool {
	return &sdk.Tool{
		Name:  "inspect",
		Title: "Inspect an asset",
		Description: "Show what each host makes of one asset: a skill's name, description and settings as they are " +
			"read, the pipeline that a plugin will really run, or a design system's tokens and contrast.",
		InputSchema: schemaOf[inspectArguments](nil),
		Annotations: readOnly(),
	}
}

func (s *server) inspect(in inspectArguments) (inspectResult, error) {
	if in.Path == "" {
		return inspectResult{}, errors.New("path must name an asset; the list tool gives their paths")
	}
	inspections, err := s.inspections(in.Path)
	if errors.Is(err, engine.ErrNoAsset) {
		err = fmt.Errorf("%w; the list tool gives their paths", err)
	}
	if err != nil {
		return inspectResult{}, err
	}
	var table, full report.Printer
	for _, inspection := range inspections { // several assets may have one name
		table.Inspect(inspection)
		if in.Full {
			full.JSON(inspection)
		}
	}
	heading := inspections[0].Head()
	return inspectResult{
		Kind:   heading.Kind,
		Name:   heading.Name,
		Path:   heading.Path,
		State:  string(heading.State),
		Report: table.String(),
		JSON:   full.String(),
	}, nil
}

func (s *server) inspections(written string) ([]index.Inspection, error) {
	if engine.IsName(s.dir, written) {
		project, err := s.open(engine.Options{AsHostsScan: true})
		if err != nil {
			return nil, err
		}
		return project.InspectNames([]string{written}, nil)
	}
	project, err := s.open(engine.Options{Paths: []string{written}})
	if err != nil {
		return nil, err
	}
	return project.Inspect()
}
