package index

import (
	"cmp"

	"od-lsp/core/host"
)

// Installed is an asset that a host meets when it starts, whatever becomes of it.
type Installed struct {
	Status
	Asset *Asset
	// Reading is empty for a kind that has no part in the host's list for the model.
	Reading host.Reading
}

// Installable is for a model that hosts find in their roots, so that its fate depends on where the host starts.
type Installable interface {
	InstalledIn(c *Catalog, h *host.Host, setup host.Setup) (Installed, bool)
}

// InstalledIn lists what a host finds in the roots that it scans when it starts on a machine.
func (s *Snapshot) InstalledIn(h *host.Host, setup host.Setup) []Installed {
	var all []Installed
	for _, asset := range s.Assets() {
		for _, role := range asset.Roles {
			model, isInstallable := role.Model.(Installable)
			if !isInstallable {
				continue
			}
			if installed, found := model.InstalledIn(s.Catalog, h, setup); found {
				installed.Kind = cmp.Or(installed.Kind, role.Kind.ID)
				all = append(all, installed)
			}
		}
	}
	return all
}
