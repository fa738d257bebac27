// Package unreadable is the kind for what should be an asset and has no text: a broken link, or a file that cannot be
// read. It comes last, and goes by what the other kinds failed to read.
package unreadable

import (
	"path"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/kinds/kind"
)

// Kind has no files of its own. Nearly all that lies in a root is a skill, so it is listed as one.
var Kind = &kind.Kind{Kind: index.Kind{ID: "skill", Ref: vocab.SkillRef, Load: load}}

func load(a, _ *index.Asset) index.Model {
	name := a.MainName()
	main := a.Read(name)
	a.BrokenLinks = a.FindBrokenLinks()
	if len(a.BrokenLinks) == 0 && len(a.Unread) == 0 {
		return nil
	}
	lacksMain := main == nil && (len(a.BrokenLinks) > 0 || a.Unread[name] != nil)
	if lacksMain || index.IsLinkText(main) {
		a.Verdicts = a.JudgeUnread()
	}
	return model{a}
}

type model struct{ asset *index.Asset }

func (model) Documents() []index.Document { return nil }

func (model) Names() []index.Entry { return nil }

func (model) Refs() []index.Ref { return nil }

func (model) Inspect(*index.Snapshot, string) index.Inspection { return nil }

func (m model) Targets() []host.Target { return m.asset.Verdicts.Targets() }

// Statuses gives none if another role has one, since that is then what the asset is listed as.
func (m model) Statuses(catalog *index.Catalog) []index.Status {
	for _, role := range m.asset.Roles {
		if role.Model != m && len(role.Model.Statuses(catalog)) > 0 {
			return nil
		}
	}
	if status, found := m.status(); found {
		return []index.Status{status}
	}
	return nil
}

func (m model) status() (index.Status, bool) {
	a := m.asset
	status := index.Status{Name: a.Stem(), Target: host.OpenDesign.AsOwner(), Root: a.Root, State: index.Unreadable}
	if len(a.Verdicts) > 0 {
		status.Host, status.Root = a.Verdicts[0].Host, a.Verdicts[0].Root
	}
	name := index.SkillName(a.Listing)
	switch {
	case len(a.BrokenLinks) > 0:
		link := a.BrokenLinks[0]
		status.Place, status.State, status.Reason = link.File.FirstLine(), index.Dropped, link.Describe()
		status.IsHypothetical = status.Root.Host == nil
		return status, true
	case a.Unread[vocab.PluginFile] != nil:
		name, status.Kind, status.Host = vocab.PluginFile, "plugin", host.OpenDesign
	case a.Unread[name] == nil:
		return status, false
	}
	status.Place = (&text.File{Path: path.Join(a.Folder, name)}).FirstLine()
	status.Reason = a.Unread[name].Error()
	return status, true
}

func (m model) InstalledIn(_ *index.Catalog, h *host.Host, setup host.Setup) (index.Installed, bool) {
	status, found := m.status()
	root, isInRoot := m.asset.Places[0].RootOf(h)
	if m.asset.Skill != nil || !found || !isInRoot || !root.ScannedFrom(setup) {
		return index.Installed{}, false
	}
	status.Host, status.Root, status.IsHypothetical = h, root, false
	return index.Installed{Status: status, Asset: m.asset}, true
}
