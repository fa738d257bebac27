package index

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// State is what becomes of an asset in its host.
type State string

// The states.
const (
	Loads       State = "loads"
	Invalid     State = "invalid" // it loads, and the host's validator fails it
	Dropped     State = "dropped"
	Shadowed    State = "shadowed"
	SwitchedOff State = "switched-off"
	SwitchedOn  State = "switched-on"
	Unreadable  State = "unreadable"
	// NotInstalled is a skill that lies where the host does not look, and would load from one of its roots.
	NotInstalled State = "not-installed"
	// Draft is a user's design system that is listed, and that projects refuse.
	Draft State = "draft"
)

// worstFirst orders the states of a skill.
var worstFirst = []State{Dropped, Shadowed, SwitchedOff, NotInstalled, SwitchedOn, Loads}

// Status is one skill, plugin or design system, and its fate in one host.
type Status struct {
	Kind vocab.Ref
	Name string
	// Place is the name in its main file.
	Place text.Place
	Host  *host.Host
	// Root is the one through which the host meets it, if any.
	Root  host.Root
	State State
	// Reason is why it is dropped or invalid, and Winner the path of the skill that shadows it.
	Reason, Winner string
	// Switch is the setting that concerns it, if any.
	Switch host.Switch
}

// Statuses lists what the asset is. A plugin's own SKILL.md is part of the plugin, unless a skill root holds it.
func (c *Catalog) Statuses(a *Asset) []Status {
	var statuses []Status
	if a.Skill != nil && (a.Plugin == nil || slices.ContainsFunc(a.Verdicts, Verdict.Reached)) {
		statuses = append(statuses, c.SkillStatus(a))
	}
	if a.Plugin != nil {
		statuses = append(statuses, a.PluginStatus())
	}
	if a.Design != nil {
		statuses = append(statuses, a.DesignStatus())
	}
	if status, found := a.statusWithoutText(); found && len(statuses) == 0 {
		statuses = append(statuses, status)
	}
	return statuses
}

// statusWithoutText is that of an asset whose main file is a broken link or cannot be read.
func (a *Asset) statusWithoutText() (Status, bool) {
	status := Status{Kind: vocab.SkillRef, Name: a.Stem(), Host: host.OpenDesign, Root: a.Root, State: Unreadable}
	if len(a.Verdicts) > 0 {
		status.Host, status.Root = a.Verdicts[0].Host, a.Verdicts[0].Root
	}
	name := SkillName(a.Listing)
	switch {
	case len(a.BrokenLinks) > 0:
		link := a.BrokenLinks[0]
		status.Place, status.State, status.Reason = link.File.FirstLine(), Dropped, link.Describe()
		return status, true
	case a.Unread[vocab.PluginFile] != nil:
		name, status.Kind, status.Host = vocab.PluginFile, vocab.PluginRef, host.OpenDesign
	case a.Unread[name] == nil:
		return status, false
	}
	status.Place = (&text.File{Path: path.Join(a.Folder, name)}).FirstLine()
	status.Reason = a.Unread[name].Error()
	return status, true
}

// SkillStatus sums a skill up: by its worst fate among certain targets, or else by its best among possible ones.
func (c *Catalog) SkillStatus(a *Asset) Status {
	byState := func(x, y Status) int { return slices.Index(worstFirst, x.State) - slices.Index(worstFirst, y.State) }
	statuses := func(verdicts Verdicts) []Status {
		var all []Status
		for _, verdict := range verdicts {
			all = append(all, c.StatusIn(a, verdict))
		}
		return all
	}
	if certain := a.Verdicts.Certain(); len(certain) > 0 {
		return slices.MinFunc(statuses(certain), byState)
	}
	best := slices.MaxFunc(statuses(a.Verdicts), byState)
	if a.Verdicts[0].Why.Kind == host.NoEvidence {
		best.Host = host.Format // nothing singles one host out
	}
	return best
}

// StatusIn is the fate of the asset's skill in one host.
func (c *Catalog) StatusIn(a *Asset, verdict Verdict) Status {
	return c.statusAmong(a, verdict, verdict.Root.Competes)
}

func (c *Catalog) statusAmong(a *Asset, verdict Verdict, competes func(host.Root) bool) Status {
	status := Status{
		Kind: vocab.SkillRef, Name: verdict.Name, Place: a.Skill.NamePlace(),
		Host: verdict.Host, Root: verdict.Root, State: Loads, Reason: verdict.Dropped(),
	}
	if status.Name == "" {
		status.Name = a.writtenName()
	}
	winner, shadowed := c.winnerAmong(a, verdict, competes)
	setting, switched := c.Switch(a, verdict)
	switch {
	case status.Reason != "":
		status.State = Dropped
	case !verdict.Scanned():
		status.State = NotInstalled
	case shadowed:
		status.State, status.Winner = Shadowed, winner.Path
	case switched:
		status.State, status.Switch = stateAfter(setting.Effect), setting
	}
	return status
}

func (a *Asset) writtenName() string {
	if name := a.Skill.Written.Get("name").String(); name != "" {
		return name
	}
	return a.Stem()
}

func stateAfter(effect host.Effect) State {
	switch effect {
	case host.Off:
		return SwitchedOff
	case host.On:
		return SwitchedOn
	default:
		return Loads
	}
}

// Offer is a skill that a host meets when it starts.
type Offer struct {
	Status
	Asset   *Asset
	Reading host.Reading
}

// Offers lists the skills in the roots that a host scans when it starts on a machine, whatever becomes of them.
func (s *Snapshot) Offers(h *host.Host, setup host.Setup) []Offer {
	isScanned := func(root host.Root) bool { return root.ScannedFrom(setup) }
	var offers []Offer
	for _, asset := range s.Assets() {
		if asset.Skill != nil {
			if verdict := asset.verdictFor(host.Target{Host: h}, isScanned); verdict.Scanned() {
				offers = append(offers, Offer{s.Catalog.statusAmong(asset, verdict, isScanned), asset, verdict.Reading})
			}
			continue
		}
		status, found := asset.statusWithoutText()
		if root, inRoot := asset.Places[0].RootOf(h); found && inRoot && isScanned(root) {
			status.Host, status.Root = h, root
			offers = append(offers, Offer{Status: status, Asset: asset})
		}
	}
	return offers
}

// PluginStatus is the fate of the asset's plugin.
func (a *Asset) PluginStatus() Status {
	status := Status{Kind: vocab.PluginRef, Name: a.Plugin.ID(), Place: a.Plugin.NamePlace(), Host: host.OpenDesign}
	if status.Name == "" {
		status.Name = path.Base(a.Folder)
	}
	status.State, status.Reason = Dropped, a.Plugin.Refusal()
	if status.Reason == "" {
		status.State, status.Reason = Invalid, a.Plugin.Objection(a.Config.ExtraAtoms())
	}
	if status.Reason == "" {
		status.State = Loads
	}
	return status
}

// DesignStatus is the fate of the asset's design system.
func (a *Asset) DesignStatus() Status {
	status := Status{
		Kind: vocab.DesignRef, Name: a.Design.ID, Place: a.DesignFile().FirstLine(),
		Host: host.OpenDesign, State: Loads, Reason: a.Design.Unlisted(),
	}
	if a.Root.Holds == vocab.DesignRef {
		status.Root = a.Root
	}
	if a.IsUserDesign() {
		status.Name = UserPrefix + status.Name
	}
	if status.Reason != "" {
		status.State = Dropped
	} else if a.IsDraft() {
		status.State = Draft
	}
	return status
}

// Describe puts the state into words. Paths are shown relative to a folder where they can be.
func (s Status) Describe(from string) string {
	switch {
	case s.State == Invalid:
		return "loads, but fails validation: " + s.Reason
	case s.State == Dropped && s.Kind == vocab.SkillRef && s.Root.Host == nil:
		return "would be dropped: " + s.Reason
	case s.State == Dropped, s.State == Unreadable:
		return string(s.State) + ": " + s.Reason
	case s.State == Draft:
		return "listed as a draft, which projects refuse"
	case s.State == NotInstalled:
		return "would load once installed"
	case s.State == Shadowed && s.Host.Clash == host.Race:
		return "races for its name with " + pathkey.Shown(from, s.Winner)
	case s.State == Shadowed:
		return "shadowed by " + pathkey.Shown(from, s.Winner)
	case s.State == SwitchedOff, s.State == SwitchedOn:
		return strings.ReplaceAll(string(s.State), "-", " ") + " in " + s.Switch.Where
	case s.Switch.Effect == host.UserOnly:
		return "loads, hidden from the model by " + s.Switch.Where
	case s.Switch.Effect == host.NameOnly:
		return "loads, listed by name only because of " + s.Switch.Where
	}
	return string(s.State)
}

// DesignFile is the file that stands for the asset's design system.
func (a *Asset) DesignFile() *text.File {
	for _, name := range []string{vocab.TokensFile, vocab.ProseFile, vocab.ManifestFile, vocab.FixtureFile} {
		if a.Files[name] != nil {
			return a.Files[name]
		}
	}
	return &text.File{Path: path.Join(a.Folder, vocab.TokensFile)}
}
