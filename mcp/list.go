package mcp

import (
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/core/index"
	"od-lsp/engine"
	"od-lsp/kinds"
)

type listArguments struct {
	Path string      `json:"path,omitempty" jsonschema:"A folder. Default: all."`
	Kind engine.Kind `json:"kind,omitempty" jsonschema:"Only assets of this kind."`
	Host string      `json:"host,omitempty" jsonschema:"Only what these hosts find there, separated by commas."`
	Paging
}

type listResult struct {
	Counts []stateCount `json:"counts"`
	Page
	Notices []string `json:"notices,omitempty" jsonschema:"What was not listed, and why."`
	Items   []listed `json:"items" jsonschema:"Those that do not simply load come first."`
}

type stateCount struct {
	State index.State `json:"state"`
	Count int         `json:"count"`
}

type listed struct {
	Kind    engine.Kind `json:"kind"`
	Name    string      `json:"name"`
	Path    string      `json:"path"`
	Host    string      `json:"host"`
	State   index.State `json:"state"`
	Verdict string      `json:"verdict,omitempty" jsonschema:"Why, unless it simply loads."`
}

func listTool() *sdk.Tool {
	return &sdk.Tool{
		Name:        "list",
		Title:       "List assets",
		Description: "List the assets, and whether each loads, is dropped or is shadowed by another.",
		InputSchema: schemaOf[listArguments](map[string][]string{"kind": kinds.IDs()}),
		Annotations: readOnly(),
	}
}

func (s *server) list(in listArguments) (listResult, error) {
	options := engine.Options{Paths: oneOrNone(in.Path), Hosts: splitHosts(in.Host), AsHostsScan: in.Host != ""}
	project, err := s.open(options)
	if err != nil {
		return listResult{}, err
	}
	listing, err := project.List()
	if err != nil {
		return listResult{}, err
	}
	var troubled, sound []engine.Listed
	for _, asset := range listing.Assets {
		switch {
		case in.Kind != "" && asset.Kind != in.Kind:
		case asset.State == index.Loads && asset.HiddenBy == "":
			sound = append(sound, asset)
		default:
			troubled = append(troubled, asset)
		}
	}
	assets := slices.Concat(troubled, sound)
	result := listResult{Counts: countStates(assets), Notices: fewOf(project.Notices)}
	result.Items, result.Page, err = pageOf(assets, in.Paging, shortListed)
	return result, err
}

func countStates(assets []engine.Listed) []stateCount {
	counts := []stateCount{}
	for _, asset := range assets {
		i := slices.IndexFunc(counts, func(count stateCount) bool { return count.State == asset.State })
		if i < 0 {
			counts = append(counts, stateCount{asset.State, 1})
		} else {
			counts[i].Count++
		}
	}
	return counts
}

func shortListed(asset engine.Listed) listed {
	short := listed{Kind: asset.Kind, Name: asset.Name, Path: asset.Path, Host: asset.Host, State: asset.State}
	if asset.Verdict != string(asset.State) {
		short.Verdict = asset.Verdict
	}
	return short
}
