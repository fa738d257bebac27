package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/config"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/workspace"
)

// Detected is one reason to think that some assets are for a host.
type Detected struct {
	Host    string `json:"host"`
	Certain bool   `json:"certain"`
	Why     string `json:"why"`
	Assets  int    `json:"assets"`

	kind host.WhyKind
}

// Initialised is what Init found and did.
type Initialised struct {
	Detected []Detected `json:"detected"`
	// Path is the config's, and Hosts are the ids that it names now.
	Path  string   `json:"path"`
	Hosts []string `json:"hosts"`
	// Written is false if there was a config already, which is never changed.
	Written bool `json:"written"`
}

// Init works out which hosts the assets are for, and writes a config that names them, unless there is one.
func (p *Project) Init() (Initialised, error) {
	if err := p.requireSoundConfigs(); err != nil {
		return Initialised{}, err
	}
	result := Initialised{Detected: p.detect()}
	if existing := p.nearestConfig(); existing != nil {
		result.Path = p.relative(existing.File.Path)
		result.Hosts = existing.HostOverrides(existing.File.Path).Configured.IDs()
		return result, nil
	}
	key := path.Join(p.options.Dir, vocab.ConfigFile)
	result.Path, result.Hosts = p.relative(key), p.hosts.IDs()
	if named := hostsToName(result.Detected); len(p.hosts) == 0 && p.changesNoTarget(named) {
		result.Hosts = named.IDs()
	}
	file := &text.File{Path: key, Text: starterConfig(result.Hosts)}
	err := workspace.Create(file, []string{p.options.Dir})
	result.Written = err == nil
	return result, err
}

// nearestConfig is the one that holds in the working folder. A new one there would hide it.
func (p *Project) nearestConfig() *config.Config {
	var nearest *config.Config
	for _, asset := range p.reported() {
		isAbove := strings.HasPrefix(p.options.Dir+"/", asset.Folder+"/")
		if asset.OwnConfig != nil && isAbove && (nearest == nil || len(asset.Key) > len(nearest.File.Path)) {
			nearest = asset.OwnConfig
		}
	}
	return nearest
}

func (p *Project) detect() []Detected {
	detected := []Detected{}
	count := func(found Detected) {
		i := slices.IndexFunc(detected, func(d Detected) bool { return d.Host == found.Host && d.Why == found.Why })
		if i < 0 {
			i = len(detected)
			detected = append(detected, found)
		}
		detected[i].Assets++
	}
	for _, asset := range p.reported() {
		for _, verdict := range asset.Verdicts {
			count(p.detectedIn(asset, verdict))
		}
		if !asset.ForOpenDesign() && asset.Hosts().Has(host.OpenDesign) {
			count(Detected{Host: host.OpenDesign.ID, Certain: true, Why: "there are plugins or design systems for it"})
		}
	}
	ids := host.Choices.IDs()
	slices.SortStableFunc(detected, func(a, b Detected) int {
		return cmp.Or(slices.Index(ids, a.Host)-slices.Index(ids, b.Host), b.Assets-a.Assets)
	})
	return detected
}

func (p *Project) detectedIn(asset *index.Asset, verdict index.Verdict) Detected {
	from := p.options.Dir
	if verdict.Why.Kind == host.Signed && strings.HasPrefix(verdict.Why.Path, asset.Folder+"/") {
		from = asset.Folder // so that the skills with a sign of their own count together
	}
	why := verdict.Why
	return Detected{Host: verdict.Host.ID, Certain: verdict.Certain, Why: why.Describe(from), kind: why.Kind}
}

// hostsToName leaves out a host that only has a root of its own here, if signs point to others. It is judged for in
// that root anyway, and naming it would make it a target of their skills too.
func hostsToName(detected []Detected) host.List {
	where := func(holds func(Detected) bool) host.List {
		return host.Choices.Where(func(h *host.Host) bool {
			speaksForIt := func(d Detected) bool { return d.Host == h.ID && d.Certain && holds(d) }
			return slices.ContainsFunc(detected, speaksForIt)
		})
	}
	isSign := func(d Detected) bool { return d.kind != host.InRoot && d.kind != host.NoEvidence }
	if signed := where(isSign); signed != nil {
		return signed
	}
	hasUnclaimed := slices.ContainsFunc(detected, func(d Detected) bool { return !d.Certain })
	if hasUnclaimed {
		return nil // whose the other skills are is for the author to say
	}
	return where(func(Detected) bool { return true })
}

// changesNoTarget reports whether a config that names some hosts leaves each skill with the certain targets that it
// has. If not, the evidence of some skills would add a host to the others, or take one from them.
func (p *Project) changesNoTarget(named host.List) bool {
	return !slices.ContainsFunc(p.reported(), func(asset *index.Asset) bool {
		if asset.Skill == nil {
			return false
		}
		configured := *asset
		configured.HostOverrides.Configured = named
		return !slices.Equal(configured.Judge().Certain().Hosts(), asset.Verdicts.Certain().Hosts())
	})
}

func starterConfig(ids []string) string {
	const heading = "# The hosts that the skills here are for. A skill that one of them drops is an error.\n"
	choices := "# Choose from: " + strings.Join(host.All.IDs(), ", ") + ".\n"
	return heading + choices + "hosts: [" + strings.Join(ids, ", ") + "]\n"
}
