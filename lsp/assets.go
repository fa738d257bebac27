package lsp

import (
	"encoding/json"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/engine"
)

// assetsExpired is to an assetsCommand what inspectionExpired is to an inspectCommand.
const assetsExpired = "$/" + source + "/assetsExpired"

type assetsResult struct {
	Hosts []hostAssets `json:"hosts"`
}

type hostAssets struct {
	ID     string      `json:"id"`
	Name   string      `json:"name"`
	Assets []hostAsset `json:"assets"`
}

type hostAsset struct {
	Kind  engine.Kind `json:"kind"`
	Name  string      `json:"name"`
	URI   uri.URI     `json:"uri"`
	State index.State `json:"state"`
	// Description is the state in words.
	Description string `json:"description"`
	// Enabled is left out for an asset that the host has no switch for.
	Enabled *bool `json:"enabled,omitempty"`
}

func (s *server) assets(folder uri.URI) (protocol.LSPAny, error) {
	// Even after a failure, so that the view recovers when a broken config is mended.
	snapshot := s.live.Snapshot()
	s.tasks.Go(func() { s.announceExpiry(assetsExpired, folder, snapshot) })
	project, err := s.live.Project(keyOf(folder))
	if err != nil {
		return nil, failed(err)
	}
	hosts, err := project.AssetsByHost()
	if err != nil {
		return nil, failed(err)
	}
	result := assetsResult{Hosts: []hostAssets{}}
	for _, host := range hosts {
		result.Hosts = append(result.Hosts, hostAssets{host.ID, host.Name, each(host.Assets, convertAsset)})
	}
	return json.Marshal(result)
}

func convertAsset(asset engine.HostAsset) hostAsset {
	return hostAsset{asset.Kind, asset.Name, uriOf(asset.Key), asset.State, asset.Verdict, asset.Enabled}
}

type switchParams struct {
	// Folder is where the host is taken to start.
	Folder  uri.URI `json:"folder"`
	Host    string  `json:"host"`
	Name    string  `json:"name"`
	Enabled *bool   `json:"enabled"`
}

type switchResult struct {
	Files   []uri.URI `json:"files"`
	Message string    `json:"message"`
}

func (s *server) switchSkill(argument protocol.LSPAny) (protocol.LSPAny, error) {
	var params switchParams
	if json.Unmarshal(argument, &params) != nil || !params.Folder.IsFile() || params.Enabled == nil {
		return nil, invalid(switchCommand + " takes an object with folder, host, name and enabled")
	}
	project, err := s.live.Project(keyOf(params.Folder), params.Host)
	if err != nil {
		return nil, failed(err)
	}
	switched, err := project.Switch(engine.SwitchOptions{Name: params.Name, Enabled: *params.Enabled})
	if err != nil {
		return nil, failed(err)
	}
	s.live.Changed(switched.Keys...)
	message := strings.Join(append([]string{switched.Summary}, switched.Notes...), " ")
	return json.Marshal(switchResult{Files: append([]uri.URI{}, each(switched.Keys, uriOf)...), Message: message})
}

// failed carries a reason to the user, as a sentence.
func failed(err error) error {
	message := err.Error()
	if first, _, _ := strings.Cut(message, " "); !strings.ContainsAny(first, "/.") {
		message = english.Sentence(message) // a path keeps its spelling
	}
	if !strings.HasSuffix(message, "?") {
		message += "."
	}
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), message)
}
