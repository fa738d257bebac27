package skills

import (
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/kinds/prompts"
)

// SkillView is a skill as each host reads it.
type SkillView struct {
	index.Heading
	Targets []prompts.Target `json:"targets"`
	// Hosts has the targets first. In JSON each is a key of the view, under its id.
	Hosts []prompts.HostView `json:"-"`
	// Values are what the hosts that keep the skill get from it, and Keys its other keys.
	Values []prompts.Value `json:"values"`
	Keys   []SkillKey      `json:"keys"`
	// Registry and SideFiles are what Open Design lists and announces, if it is a target.
	Registry  []SkillKey `json:"registry"`
	SideFiles []string   `json:"sideFiles"`
	// ArtifactLint is given whether or not the skill is submitted.
	ArtifactLint ArtifactLint `json:"artifactLint"`
}

// SkillKey is a key, and in a few words what becomes of it.
type SkillKey struct {
	Key    string `json:"key"`
	Effect string `json:"effect"`
	// Value is as it is written, and shortened. IsIgnored says that no target reads the key.
	Value     string `json:"value,omitempty"`
	IsIgnored bool   `json:"ignored,omitempty"`
}

// MarshalJSON gives each host a key of its own, so that a new host needs no new field.
func (v SkillView) MarshalJSON() ([]byte, error) {
	type fields SkillView
	return prompts.WithHosts(fields(v), v.Hosts)
}

// Inspect shows the skill as each host reads it.
func (m model) Inspect(snapshot *index.Snapshot, dir string) index.Inspection {
	a, catalog := m.asset, snapshot.Catalog
	view := &SkillView{
		Heading: catalog.Heading(a, m, dir),
		Targets: prompts.TargetsOf(a, dir),
		Keys:    otherKeys(a), Registry: []SkillKey{}, SideFiles: []string{},
		ArtifactLint: lintPages(a),
	}
	for _, each := range prompts.TargetsFirst(a, host.All) {
		view.Hosts = append(view.Hosts, viewHost(a, each, catalog, dir))
	}
	view.Values = prompts.CompareValues(view.Hosts)
	if registered := register(a); registered != nil && a.ForOpenDesign() {
		view.Registry = registryRows(a, registered)
		view.SideFiles = jsondoc.OrEmpty(sideFiles(a))
	}
	return view
}

func viewHost(a *index.Asset, h *host.Host, catalog *index.Catalog, dir string) prompts.HostView {
	verdict := a.VerdictOf(h)
	status := catalog.StatusIn(a, verdict)
	view := prompts.ViewHost(a, status, a.ReadAlone(h), dir)
	view.Verdict = status.Explain(dir)
	for _, ignored := range catalog.IgnoredSwitches(a, verdict) {
		view.Notes = append(view.Notes, "cannot use "+ignored.Where+", because "+ignored.Problem)
	}
	if h == host.OpenDesign && view.Loads {
		view.Details = registryEntry(register(a))
	}
	return view
}
