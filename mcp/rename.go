package mcp

import (
	"fmt"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/engine"
)

type renameArguments struct {
	Old   string `json:"old" jsonschema:"The name or the path of a skill, plugin, design system or craft section."`
	New   string `json:"new" jsonschema:"Its new name, in kebab case."`
	Write bool   `json:"write,omitempty" jsonschema:"Change the files. Without it, only show the diff."`
	Paging
}

type renameResult struct {
	Written bool `json:"written" jsonschema:"Whether any file was changed on disk."`
	Page
	Notices []string  `json:"notices,omitempty"`
	Left    []string  `json:"left,omitempty" jsonschema:"Lines that keep the old name, as it may mean something else."`
	Files   []changed `json:"files"`
}

func renameTool() *sdk.Tool {
	return &sdk.Tool{
		Name:  "rename",
		Title: "Rename an asset",
		Description: "Give an asset a new name. Its folder, its links, the hosts' settings and what refers to it " +
			"follow. It returns a diff and changes nothing unless write is true.",
		InputSchema: schemaOf[renameArguments](nil),
		Annotations: &sdk.ToolAnnotations{DestructiveHint: new(true), OpenWorldHint: new(false)},
	}
}

func (s *server) rename(in renameArguments) (renameResult, error) {
	if err := in.checkForWriting(in.Write); err != nil {
		return renameResult{}, err
	}
	project, err := s.open(engine.Options{})
	if err != nil {
		return renameResult{}, err
	}
	renamed, err := project.Rename(engine.RenameOptions{Old: in.Old, New: in.New, DryRun: !in.Write})
	if err != nil {
		return renameResult{}, err
	}
	var left []string
	for _, mention := range renamed.Left {
		left = append(left, fmt.Sprintf("%s:%d: %s", mention.Path, mention.Line, mention.Text))
	}
	notices := slices.Concat(renamed.Notes, project.Notices)
	result := renameResult{Written: in.Write, Notices: fewOf(notices), Left: fewOf(left)}
	result.Files, result.Page, err = pageOf(renamed.Changes, in.Paging, diffOf)
	if in.Write {
		result.NextOffset = 0 // a second call would find nothing left to write
	}
	return result, err
}
