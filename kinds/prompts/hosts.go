package prompts

import (
	"bytes"
	"encoding/json"
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/tree"
)

// Target is a host for which a file is judged.
type Target struct {
	Host    string `json:"host"`
	Certain bool   `json:"certain"`
	Why     string `json:"why"`
}

// HostView is a file in one host.
type HostView struct {
	Host *host.Host `json:"-"`
	// Loads and the entry say what the host does if a skill's folder lies alone in one of its roots. For a
	// subagent or a command they say what it does with the file where that lies, if it looks there.
	Loads  bool       `json:"loads"`
	Reason host.Cause `json:"reason,omitempty"`
	*HostEntry
	// State and Verdict say what becomes of it where it lies now.
	State   index.State `json:"state"`
	Verdict string      `json:"verdict"`
	// Role is "certain" or "possible" for a target, and empty for any other host.
	Role string `json:"target,omitempty"`
	// Notes say what a host that keeps the file gets wrong.
	Notes []string `json:"notes,omitempty"`

	// Details are the keys that only this host has.
	Details any `json:"-"`
}

// HostEntry is what a host keeps of a file that loads.
type HostEntry struct {
	Name           string  `json:"name"`
	Description    *string `json:"description"`
	Listed         string  `json:"listed"`
	ModelInvocable bool    `json:"modelInvocable"`
	UserInvocable  bool    `json:"userInvocable"`
	// hidden is why the model cannot call it, if that is known.
	hidden string
}

// Value is one thing that hosts get from a file. It has several variants where they differ.
type Value struct {
	Label    string    `json:"label"`
	Variants []Variant `json:"variants"`
}

// Variant is a value, and the ids of the hosts that get it.
type Variant struct {
	Value string   `json:"value"`
	Hosts []string `json:"hosts"`
}

// MarshalJSON adds the host's own keys.
func (v HostView) MarshalJSON() ([]byte, error) {
	type fields HostView
	return joinObjects(fields(v), v.Details)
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

const calledBy = "called by"

// CompareValues groups the hosts by what they get. White space alone is no difference.
func CompareValues(hosts []HostView) []Value {
	values := []Value{{Label: "name"}, {Label: "description"}, {Label: calledBy}}
	for _, each := range hosts {
		if !each.Loads || each.Host.HasOwnFormat && each.Role == "" {
			continue
		}
		for i, value := range []string{each.Name, js.Squeeze(each.Listed), each.callers()} {
			values[i].add(value, each.Host.ID)
		}
	}
	return slices.DeleteFunc(values, func(value Value) bool { return len(value.Variants) == 0 })
}

func (v *Value) add(value, hostID string) {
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
	case e.UserInvocable && e.hidden != "":
		return "the user only. The model cannot call it, because " + e.hidden
	case e.UserInvocable:
		return "the user only"
	}
	return "nobody"
}

// TargetsOf lists an asset's targets, with paths relative to a folder.
func TargetsOf(a *index.Asset, dir string) []Target {
	var targets []Target
	for _, verdict := range a.Verdicts {
		targets = append(targets, Target{verdict.Host.ID, verdict.Certain, verdict.Why.Describe(dir)})
	}
	return targets
}

// TargetsFirst orders some hosts for a view.
func TargetsFirst(a *index.Asset, hosts host.List) host.List {
	targets := a.Verdicts.Hosts()
	return slices.Concat(targets, hosts.Where(func(h *host.Host) bool { return !targets.Has(h) }))
}

// ViewHost shows an asset's status in one host, and what that host reads.
func ViewHost(a *index.Asset, status index.Status, reading host.Reading, dir string) HostView {
	view := HostView{Host: status.Host, State: status.State, Verdict: status.Describe(dir)}
	if status.Certain {
		view.Role = "certain"
	} else if a.Verdicts.Hosts().Has(status.Host) {
		view.Role = "possible"
	}
	if fault, dropped := reading.Drop(); dropped {
		view.Reason = fault.Cause
		return view
	}
	view.Loads, view.Notes = true, reading.Notes()
	view.HostEntry = &HostEntry{
		Name: reading.Name, Listed: reading.Listed, hidden: reading.Hidden,
		ModelInvocable: reading.ModelInvocable, UserInvocable: reading.UserInvocable,
	}
	if !reading.NoDescription {
		view.Description = &reading.Description
	}
	details := tree.NewMap()
	for _, detail := range reading.Details {
		details.Set(detail.Key, detail.Value)
	}
	view.Details = details
	return view
}

// WithHosts encodes a view with a key for each host, so that a new host needs no new field.
func WithHosts(view any, hosts []HostView) ([]byte, error) {
	parts := []any{view}
	for _, each := range hosts {
		parts = append(parts, map[string]HostView{each.Host.ID: each})
	}
	return joinObjects(parts...)
}
