package mcp

import (
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/engine"
	"od-lsp/report"
)

type newArguments struct {
	Kind engine.Kind `json:"kind"`
	Name string      `json:"name" jsonschema:"In kebab case, such as tide-table."`
	Host string      `json:"host,omitempty" jsonschema:"The host that it is for. A skill takes several, with commas."`
	From string      `json:"from,omitempty" jsonschema:"A skill to copy or wrap; for a design system, a theme."`

	Complete bool `json:"complete,omitempty" jsonschema:"For a design system, all 14 files of a bundled package."`
}

type newResult struct {
	Folder string     `json:"folder"`
	Files  []string   `json:"files" jsonschema:"The one to edit first comes first."`
	Texts  []fileText `json:"texts" jsonschema:"The text of the first files, as far as a reply holds them."`
	Report string     `json:"report,omitempty" jsonschema:"What was linked, taken, guessed or left out."`
}

type fileText struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

func newTool() *sdk.Tool {
	words := map[string][]string{"kind": engine.StarterIDs()}
	return &sdk.Tool{
		Name:        "new",
		Title:       "Start an asset",
		Description: "Write a valid asset where its host will find it, and return its text. It never overwrites.",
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
		Hosts:       splitHosts(in.Host),
		From:        in.From,
		Complete:    in.Complete,
	})
	if err != nil {
		return newResult{}, err
	}
	result := newResult{Folder: created.Folder, Files: created.Files, Texts: textsOf(created)}
	if in.From != "" || len(created.Notes)+len(created.Links) > 0 {
		var printer report.Printer
		printer.Created(created)
		result.Report = printer.String()
	}
	return result, nil
}

func textsOf(created engine.Created) []fileText {
	texts, size := []fileText{}, 0
	for i, text := range created.Texts {
		if !utf8.ValidString(text) {
			continue // a picture or a font that was copied
		}
		text = cutShort(text)
		size += len(text)
		if size > maxPageBytes {
			break
		}
		texts = append(texts, fileText{created.Files[i], text})
	}
	return texts
}
