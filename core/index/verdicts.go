package index

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/skill"
	"od-lsp/core/vocab"
)

// Verdict is what one host does with a skill.
type Verdict struct {
	host.Target
	// Reading is what it makes of the file, or would once the skill was installed.
	host.Reading
	// Root is the one of its roots in which the skill lies, by Place, and Miss is why its scan passes it by.
	Root  host.Root
	Place host.Place
	Miss  host.Miss
}

// Scanned reports whether the skill lies where the host looks for skills.
func (v Verdict) Scanned() bool { return v.Root.Host != nil }

// Reached reports whether the host opens the file.
func (v Verdict) Reached() bool { return v.Scanned() && v.Miss == host.Found }

// Dropped says why the host does not have the skill, or would not once it was installed. It is empty if it does.
func (v Verdict) Dropped() string {
	if v.Miss != host.Found {
		return v.Root.Explain(v.Miss, v.Place)
	}
	fault, _ := v.Drop()
	return fault.Words
}

// Verdicts are those of a skill's targets, the certain ones first.
type Verdicts []Verdict

// Of finds a host's verdict, if it is a target.
func (vs Verdicts) Of(h *host.Host) (Verdict, bool) {
	i := slices.IndexFunc(vs, func(v Verdict) bool { return v.Host == h })
	if i < 0 {
		return Verdict{}, false
	}
	return vs[i], true
}

// Where keeps the verdicts that pass a test.
func (vs Verdicts) Where(keep func(Verdict) bool) Verdicts {
	var kept Verdicts
	for _, verdict := range vs {
		if keep(verdict) {
			kept = append(kept, verdict)
		}
	}
	return kept
}

// Certain keeps the verdicts of the certain targets.
func (vs Verdicts) Certain() Verdicts { return vs.Where(func(v Verdict) bool { return v.Certain }) }

// Keeping keeps the verdicts of the hosts that have the skill, or would once it was installed.
func (vs Verdicts) Keeping() Verdicts {
	return vs.Where(func(v Verdict) bool { return v.Dropped() == "" })
}

// Hosts lists the hosts.
func (vs Verdicts) Hosts() host.List {
	hosts := make(host.List, len(vs))
	for i, verdict := range vs {
		hosts[i] = verdict.Host
	}
	return hosts
}

// Targets lists the hosts, with the evidence for each.
func (vs Verdicts) Targets() []host.Target {
	targets := make([]host.Target, len(vs))
	for i, verdict := range vs {
		targets[i] = verdict.Target
	}
	return targets
}

// ForOpenDesign reports whether Open Design is a target of the asset's skill.
func (a *Asset) ForOpenDesign() bool {
	_, isTarget := a.Verdicts.Of(host.OpenDesign)
	return isTarget
}

// InOpenDesignRegistry reports whether Open Design is a target, and its scan for skills finds the file.
func (a *Asset) InOpenDesignRegistry() bool {
	verdict, _ := a.Verdicts.Of(host.OpenDesign)
	return verdict.Reached()
}

func (a *Asset) targets() []host.Target {
	evidence := host.Evidence{Overrides: a.HostOverrides, Places: a.Places, Clues: a.Clues}
	if a.Skill != nil {
		evidence.HasOpenDesignKey = hasOpenDesignKey(a.Skill)
		evidence.Clues = slices.DeleteFunc(slices.Clone(a.Clues), a.isLeftOutBy)
	}
	return host.Decide(evidence)
}

// hasOpenDesignKey also sees the key in frontmatter whose fences are broken.
func hasOpenDesignKey(s *skill.Skill) bool {
	if s.Fence != nil {
		const reach = 4096
		return strings.Contains(s.File.Text[:min(len(s.File.Text), reach)], "\nod:")
	}
	return s.Written.Get("od") != nil || s.Lines.Root.Get("od") != nil
}

// Judge gives the verdict of each target on the asset's skill.
func (a *Asset) Judge() Verdicts {
	var verdicts Verdicts
	for _, target := range a.targets() {
		verdicts = append(verdicts, a.verdictFor(target, func(host.Root) bool { return true }))
	}
	return verdicts
}

// JudgeUnread gives the targets of whatever should be at the asset's place. Their readings are empty.
func (a *Asset) JudgeUnread() Verdicts {
	var verdicts Verdicts
	for _, target := range a.targets() {
		root, _ := a.Places[0].RootOf(target.Host)
		verdicts = append(verdicts, Verdict{Target: target, Root: root, Place: a.Places[0]})
	}
	return verdicts
}

// VerdictOf is what any host does with the asset's skill, be it a target or not.
func (a *Asset) VerdictOf(h *host.Host) Verdict {
	if verdict, isTarget := a.Verdicts.Of(h); isTarget {
		return verdict
	}
	if a.Skill == nil && a.Prompt != nil {
		return a.fileVerdict(host.Target{Host: h}, func(host.Root) bool { return true })
	}
	return a.verdictFor(host.Target{Host: h}, func(root host.Root) bool { return !root.NeedsSign })
}

// VerdictsByPlace is what a host would make of the skill at each place that its scan reaches. The host takes only one,
// but a link with another name may give the skill that name.
func (a *Asset) VerdictsByPlace(h *host.Host) Verdicts {
	var verdicts Verdicts
	for _, place := range a.Places {
		if root, found := place.RootOf(h); found && root.Misses(place) == host.Found {
			verdicts = append(verdicts, a.verdictAt(root, place))
		}
	}
	return verdicts
}

// verdictFor takes the best of the places that lie in one of a host's roots, of those roots that count.
func (a *Asset) verdictFor(target host.Target, counts func(host.Root) bool) Verdict {
	best := Verdict{Target: target, Place: a.Places[0]}
	for _, place := range a.Places {
		root, found := place.RootOf(target.Host)
		isLookalike := root == a.Root && a.InLookalikeRoot
		if !found || !counts(root) || isLookalike || root.IsPrivate(place) {
			continue
		}
		miss := a.miss(root, place, target.Certain)
		isPluginsSkill := miss == host.TooDeep && target.Host.HasOwnFormat && a.Listing.Has(vocab.PluginFile)
		if miss != host.Found && place.IsSideFile() || isPluginsSkill {
			continue // it is part of another asset, and was never meant to load by itself
		}
		if root.IsSetAside(place, miss) {
			continue
		}
		if !best.Scanned() || miss == host.Found && (best.Miss != host.Found || root.Compare(best.Root) < 0) {
			best.Root, best.Place, best.Miss = root, place, miss
		}
	}
	if !best.Scanned() && !a.IsFile() && best.Place.FileName != vocab.SkillFile {
		best.Miss = host.WrongCase // no root would help
	}
	if best.Scanned() {
		best.Reading = a.read(target.Host, best.Root, best.Place)
	} else {
		best.Reading = a.ReadAlone(target.Host)
	}
	return best
}

func (a *Asset) miss(root host.Root, place host.Place, isCertain bool) host.Miss {
	miss := root.Misses(place)
	isBelowTop := root.Project != "" && a.Repository != "" && len(a.Repository) < len(root.Project)
	// A shared root in a sub-project is meant for the hosts that look there.
	if miss == host.Found && root.Host.Reach == host.TopOnly && isBelowTop && isCertain {
		return host.OutsideProject
	}
	return miss
}

// ReadAlone is what a host makes of the skill if it lies alone, directly in one of the host's project roots.
func (a *Asset) ReadAlone(h *host.Host) host.Reading {
	place := a.Places[0]
	if place.IsFile && place.FileName != vocab.SkillFile && !h.Scan.LooseFiles {
		fault := host.Fault{Cause: host.NoFolder, Drops: true, Words: "it has no folder of its own"}
		return host.Reading{Faults: []host.Fault{fault}}
	}
	return a.read(h, host.Root{}, place)
}

// verdictAt is what the host of a root makes of the skill at a place that its scan reaches.
func (a *Asset) verdictAt(root host.Root, place host.Place) Verdict {
	if known, _ := a.Verdicts.Of(root.Host); known.Root == root && known.Place.Key == place.Key {
		return known
	}
	reading := a.read(root.Host, root, place)
	return Verdict{Target: host.Target{Host: root.Host}, Reading: reading, Root: root, Place: place}
}

// read loads the skill from a place. The root is empty for a skill that the host does not look for.
func (a *Asset) read(h *host.Host, root host.Root, place host.Place) host.Reading {
	file := host.File{Skill: a.Skill, Raw: root.Raw, Side: a.Files}
	file.Folder = strings.TrimSuffix(path.Base(place.Key), ".md")
	if place.IsFile && place.FileName == vocab.SkillFile {
		file.Folder = path.Base(path.Dir(place.Key))
	}
	if root.Host == nil {
		isItsManifest := func(clue host.Clue) bool { return clue.Host == h && clue.IsManifest() }
		file.InPlugin = slices.ContainsFunc(a.Clues, isItsManifest)
		return h.Read(file)
	}
	file.InPlugin = place.InsidePlugin
	reading := h.Read(file)
	reading.Name = root.NameAt(place, reading.Name)
	return reading
}

// SkillKeys are the groups of keys that count in the asset's skill file.
func (a *Asset) SkillKeys() vocab.KeyGroup {
	others := a.Verdicts.Hosts().Where(func(h *host.Host) bool { return !h.HasOwnFormat })
	keys := others.Keys()
	if len(others) > 0 {
		keys |= host.Format.Keys
	}
	verdict, isTarget := a.Verdicts.Of(host.OpenDesign)
	if isTarget && (a.Plugin == nil || verdict.Reached()) {
		keys |= vocab.OpenDesign
	}
	if isTarget && a.Plugin != nil {
		keys |= vocab.PluginLoader
	}
	return keys
}

// Examples lists the regular files in the skill's examples folder.
func (a *Asset) Examples() []string {
	var names []string
	folder, _ := a.Listing.Item("examples")
	for _, item := range folder.Items {
		if item.Kind == Regular && !a.IsFile() {
			names = append(names, item.Name)
		}
	}
	return names
}

// IsNamedByLines reports, before its skill is read, whether an asset's names rest on Open Design's line reader alone.
func (a *Asset) IsNamedByLines() bool {
	isAnothers := func(root host.Root) bool { return !root.Host.HasOwnFormat }
	for _, place := range a.Places {
		if slices.ContainsFunc(place.Roots, isAnothers) {
			return false
		}
	}
	targets := a.targets()
	// Whether a loose file is a skill at all depends on its YAML.
	return !a.IsFile() && len(targets) == 1 && targets[0].Host.HasOwnFormat
}
