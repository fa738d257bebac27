package engine

import (
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/index"
)

// Guessed is about the assets for which no host is certain.
type Guessed struct {
	Assets int
	// Hosts are those for which they were checked.
	Hosts host.List
}

func (g *Guessed) add(asset *index.Asset) {
	targets := asset.Targets()
	if len(targets) == 0 || slices.ContainsFunc(targets, func(target host.Target) bool { return target.Certain }) {
		return
	}
	g.Assets++
	for _, target := range targets {
		if !g.Hosts.Has(target.Host) {
			g.Hosts = append(g.Hosts, target.Host)
		}
	}
}
