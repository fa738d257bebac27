package engine

import "od-lsp/core/index"

// Snapshot gives all that was read, for an operation that lives outside the engine. It fails on a broken config.
func (p *Project) Snapshot() (*index.Snapshot, error) {
	return p.workspace.Snapshot(), p.requireSoundConfigs()
}
