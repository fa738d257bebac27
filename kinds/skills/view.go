package skills

import (
	"bytes"
	"encoding/json"
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/tree"
)

// SkillView is a skill as each host reads it.
type SkillView struct {
	index.Heading
	Targets []Target `json:"targets"`
	// Hosts has the targets first. In JSON each is a key of the view, under its id.
	Hosts []HostView `json:"-"`
	// Values are what the hosts that keep the skill get from it, and Keys its other keys.
	Values []SkillValue `json:"values"`
	Keys   []SkillKey   `json:"keys"`
	// Registry and SideFiles are what Open Design lists and announces, if it is a target.
	Registry  []SkillKey `json:"registry"`
	SideFiles []string   `json:"sideFiles"`
	// ArtifactLint is given whether or not the skill is submitted.
	ArtifactLint ArtifactLint `json:"artifactLint"`
}

// Target is a host for which a skill is judged.
type Target struct {
	Host    string `json:"host"`
	Certain bool   `json:"certain"`
	Why     string `json:"why"`
}

// HostView is a skill in one host.
type HostView struct {
	Host *host.Host `json:"-"`
	// Loads and the entry say what the host does if the skill's folder lies alone in one of its roots.
	Loads  bool       `json:"loads"`
	Reason host.Cause `json:"reason,omitempty"`
	*HostEntry
	// State and Verdict say what becomes of it where it lies now.
	State   index.State `json:"state"`
	Verdict string      `json:"verdict"`
	// Role is "certain" or "possible" for a target, and empty for any other host.
	Role string `json:"target,omitempty"`
	// Notes say what a host that keeps the skill gets wrong.
	Notes []string `json:"notes,omitempty"`

	// details are the keys that only this host has.
	details any
}

// HostEntry is what a host keeps of a skill that loads.
type HostEntry struct {
	Name           string  `json:"name"`
	Description    *string `json:"description"`
	Listed         string  `json:"listed"`
	ModelInvocable bool    `json:"modelInvocable"`
	UserInvocable  bool    `json:"userInvocable"`
}

// SkillValue is one thing that hosts get from a skill. It has several variants where they differ.
type SkillValue struct {
	Label    string    `json:"label"`
	Variants []Variant `json:"variants"`
}

// Variant is a value, and the ids of the hosts that get it.
type Variant struct {
	Value string   `json:"value"`
	Hosts []string `json:"hosts"`
}

// SkillKey is a key, and in a few words what becomes of it.
type SkillKey struct {
	Key    string `json:"key"`
	Effect string `json:"effect"`
}

// MarshalJSON gives each host a key of its own, so that a new host needs no new field.
func (v SkillView) MarshalJSON() ([]byte, error) {
	type fields SkillView
	parts := []any{fields(v)}
	for _, each := range v.Hosts {
		parts = append(parts, map[string]HostView{each.Host.ID: each})
	}
	return joinObjects(parts...)
}

// MarshalJSON adds the host's own keys.
func (v HostView) MarshalJSON() ([]byte, error) {
	type fields HostView
	return joinObjects(fields(v), v.details)
}

// joinObjects encodes some values, and makes one object of those that have keys.
func joinObjects(parts ...any) ([]byte, error) {
	var members [][]byte
	for _, part := range parts {
		var encoded bytes.Buffer
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(part); err != nil {
			return nil, err
		}
		if object := bytes.TrimSpace(encoded.Bytes()); bytes.HasPrefix(object, []byte(`{"`)) {
			members = append(members, object[1:len(object)-1])
		}
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// Inspect shows the skill as each host reads it.
func (m model) Inspect(snapshot *index.Snapshot, dir string) index.Inspection {
	a, catalog := m.asset, snapshot.Catalog
	view := &SkillView{
		Heading: catalog.Heading(a, m, dir),
		Keys:    otherKeys(a), Registry: []SkillKey{}, SideFiles: []string{},
		ArtifactLint: lintPages(a),
	}
	hosts := a.Verdicts.Hosts()
	for _, verdict := range a.Verdicts {
		view.Targets = append(view.Targets, Target{verdict.Host.ID, verdict.Certain, verdict.Why.Describe(dir)})
	}
	others := host.All.Where(func(h *host.Host) bool { return !hosts.Has(h) })
	for _, each := range slices.Concat(hosts, others) {
		view.Hosts = append(view.Hosts, viewHost(a, each, catalog, dir))
	}
	view.Values = compareValues(view.Hosts)
	if registered := register(a); registered != nil && a.ForOpenDesign() {
		view.Registry = registryRows(a, registered)
		view.SideFiles = jsondoc.OrEmpty(sideFiles(a))
	}
	return view
}

func viewHost(a *index.Asset, h *host.Host, catalog *index.Catalog, dir string) HostView {
	verdict := a.VerdictOf(h)
	status := catalog.StatusIn(a, verdict)
	view := HostView{Host: h, State: status.State, Verdict: status.Describe(dir)}
	if verdict.Certain {
		view.Role = "certain"
	} else if a.Verdicts.Hosts().Has(h) {
		view.Role = "possible"
	}
	reading := a.ReadAlone(h)
	if fault, dropped := reading.Drop(); dropped {
		view.Reason = fault.Cause
		return view
	}
	view.Loads, view.Notes = true, reading.Notes()
	view.HostEntry = &HostEntry{
		Name: reading.Name, Listed: reading.Listed,
		ModelInvocable: reading.ModelInvocable, UserInvocable: reading.UserInvocable,
	}
	if !reading.NoDescription {
		view.Description = &reading.Description
	}
	details := tree.NewMap()
	for _, detail := range reading.Details {
		details.Set(detail.Key, detail.Value)
	}
	view.details = details
	if h == host.OpenDesign {
		view.details = registryEntry(register(a))
	}
	return view
}

// compareValues groups the hosts by what they get. White space alone is no difference.
func compareValues(hosts []HostView) []SkillValue {
	values := []SkillValue{{Label: "name"}, {Label: "description"}, {Label: "called by"}}
	for _, each := range hosts {
		if !each.Loads || each.Host == host.OpenDesign && each.Role == "" {
			continue
		}
		for i, value := range []string{each.Name, js.Squeeze(each.Listed), each.callers()} {
			values[i].add(value, each.Host.ID)
		}
	}
	return slices.DeleteFunc(values, func(value SkillValue) bool { return len(value.Variants) == 0 })
}

func (v *SkillValue) add(value, hostID string) {
	i := slices.IndexFunc(v.Variants, func(variant Variant) bool { return variant.Value == value })
	if i < 0 {
		i = len(v.Variants)
		v.Variants = append(v.Variants, Variant{Value: value})
	}
	v.Variants[i].Hosts = append(v.Variants[i].Hosts, hostID)
}

func (e *HostEntry) callers() string {
	switch {
	case e.ModelInvocable && e.UserInvocable:
		return "the model and the user"
	case e.ModelInvocable:
		return "the model only"
	case e.UserInvocable:
		return "the user only"
	}
	return "nobody"
}
