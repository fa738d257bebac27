package index

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Switched is the asset's skill as one host's switches see it.
func (a *Asset) Switched(verdict Verdict) host.Switched {
	isHidden := strings.HasPrefix(path.Base(verdict.Place.Key), ".")
	skill := host.Switched{
		Root: verdict.Root, Name: verdict.Name, IsPlainEntry: !verdict.Place.LinkedEntry && !isHidden,
	}
	for _, place := range a.Places {
		if place.IsFile {
			skill.Paths = append(skill.Paths, place.Key)
		} else {
			skill.Paths = append(skill.Paths, path.Join(place.Key, place.FileName))
		}
	}
	return skill
}

// Switched is an installed skill as its host's switches see it.
func (i Installed) Switched() host.Switched {
	at := slices.IndexFunc(i.Asset.Places, func(place host.Place) bool { return slices.Contains(place.Roots, i.Root) })
	return i.Asset.Switched(Verdict{Reading: i.Reading, Root: i.Root, Place: i.Asset.Places[max(at, 0)]})
}

// Switch finds the setting that turns a skill off or on in one host. The caller knows that it wins its name.
func (c *Catalog) Switch(a *Asset, verdict Verdict) (host.Switch, bool) {
	if !verdict.Reached() || !verdict.Loads() {
		return host.Switch{}, false
	}
	switches := c.settings()
	if len(switches) == 0 {
		return host.Switch{}, false
	}
	return host.Deciding(switches, a.Switched(verdict))
}

// IgnoredSwitches lists the settings about a skill that one host ignores, each with its Problem.
func (c *Catalog) IgnoredSwitches(a *Asset, verdict Verdict) []host.Switch {
	var ignored []host.Switch
	for _, each := range c.settings() {
		if each.Problem != "" && each.Concerns(a.Switched(verdict)) && !slices.Contains(ignored, each) {
			ignored = append(ignored, each)
		}
	}
	return ignored
}

// SkillsCalled lists the entries of the skills that have a name, in any host and any project.
func (c *Catalog) SkillsCalled(name string) []Entry {
	isOther := func(entry Entry) bool { return entry.Root.Holds != vocab.SkillRef }
	return slices.DeleteFunc(slices.Clone(c.named(name)), isOther)
}

// SkillsBeside lists the other skills that a skill may call: those of its own root, and those that its hosts see with
// it. Each name is there once, for the skill that wins it.
func (s *Snapshot) SkillsBeside(from *Asset) []Entry {
	hosts, projects := from.Hosts(), from.projects()
	var entries []Entry
	for _, summary := range s.Summaries() {
		for _, entry := range summary.exports {
			isSeen := hosts.Has(entry.Root.Host) && slices.Contains(projects, entry.Root.Project)
			isBeside := isSeen || entry.Root.Path == from.Root.Path
			if isBeside && entry.Root.Holds == vocab.SkillRef && entry.identity != from.identity() {
				entries = append(entries, entry)
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		if a.Name != b.Name {
			return strings.Compare(a.Name, b.Name)
		}
		return compareEntries(a, b)
	})
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Name == b.Name })
}

// OwnEdits picks the edits of the asset's files. They may have been computed from another read of the same text.
func (a *Asset) OwnEdits(edits []text.Edit) []text.Edit {
	var own []text.Edit
	for _, edit := range edits {
		if file := a.File(edit.File.Path); file != nil && file.Text == edit.File.Text {
			own = append(own, text.Edit{Place: file.Place(edit.Span), New: edit.New})
		}
	}
	return own
}

// After rebuilds the asset as the hosts will read it after a change. If its folder or file gets another name, the
// hosts see that name, though its files are still read from where they are.
func (a *Asset) After(change text.Change) *Asset {
	moved := *a
	moved.Places = slices.Clone(a.Places)
	name := path.Base(text.AfterMoves(a.Key, change.Moves))
	for i, place := range moved.Places {
		// A link that has the asset's name takes the new one too.
		if path.Base(place.Key) == path.Base(a.Key) {
			moved.Places[i].Key = path.Join(path.Dir(place.Key), name)
		}
	}
	return moved.Edited(a.OwnEdits(change.Edits))
}
