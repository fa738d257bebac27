package engine

import (
	"od-lsp/core/host"
	"od-lsp/core/index"
)

// JudgedFor is the targets of some assets.
type JudgedFor struct {
	certain, possible map[*host.Host]bool
}

func (j *JudgedFor) add(asset *index.Asset) {
	if j.certain == nil {
		j.certain, j.possible = map[*host.Host]bool{}, map[*host.Host]bool{}
	}
	for _, target := range asset.Targets() {
		if target.Certain {
			j.certain[target.Host] = true
		} else {
			j.possible[target.Host] = true
		}
	}
}

// Certain lists the hosts that some asset is certainly for.
func (j JudgedFor) Certain() host.List {
	return host.Choices.Where(func(h *host.Host) bool { return j.certain[h] })
}

// Possible lists the other hosts, which may read some skill.
func (j JudgedFor) Possible() host.List {
	return host.Choices.Where(func(h *host.Host) bool { return j.possible[h] && !j.certain[h] })
}
