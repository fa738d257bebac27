package index

import "od-lsp/core/host"

// StatusIn is the fate of the asset's skill in one host.
func (c *Catalog) StatusIn(a *Asset, verdict Verdict) Status {
	return c.statusAmong(a, verdict, verdict.Root.Competes)
}

func (c *Catalog) statusAmong(a *Asset, verdict Verdict, competes func(host.Root) bool) Status {
	status := Status{
		Name: verdict.Name, Place: a.Skill.NamePlace(), Target: verdict.Target,
		Root: verdict.Root, State: Loads, Reason: verdict.Dropped(), IsHypothetical: !verdict.Scanned(),
	}
	if status.Reason == "" {
		status.Reason = a.lostWithPlugin(verdict)
	}
	if verdict.Has(host.FieldsLost) && status.Reason == "" {
		status.Caveat = "with no fields"
	}
	if status.Name == "" {
		status.Name = a.writtenName()
	}
	winner, shadowed := c.winnerAmong(a, verdict, competes)
	if command, isHidden := c.commandOver(a, verdict.Host); isHidden && !verdict.Scanned() {
		winner, shadowed = command, true
	}
	setting, switched := c.Switch(a, verdict)
	switch {
	case status.Reason != "":
		status.State = Dropped
	case shadowed:
		status.State, status.Winner = Shadowed, winner.Path
	case !verdict.Scanned():
		status.State, status.Destination = NotInstalled, a.destinationIn(verdict.Host)
	case switched:
		status.State, status.Switch = stateAfter(setting.Effect), setting
	}
	if status.State != SwitchedOn {
		status.Hidden = verdict.Hidden
	}
	return status
}

func (a *Asset) destinationIn(h *host.Host) string {
	switch {
	case a.IsShippedTo(h):
		return "with its plugin"
	case h != host.Format && h.ProjectRoots[0].NeedsSign:
		return "in the host's own " + h.SkillRoot() + "/ folder"
	}
	return "in " + h.SkillRoot() + "/"
}

// lostWithPlugin says why a host has none of the plugin that ships the skill. It is empty if the host has the plugin,
// or takes the skill from one of its roots.
func (a *Asset) lostWithPlugin(verdict Verdict) string {
	if verdict.Scanned() && (!verdict.Place.InsidePlugin || !verdict.Root.Scanner().Plugins) {
		return ""
	}
	// A host that only borrows the manifest may be given the skill another way.
	plugin := a.PluginOf(verdict.Host)
	if plugin == nil || plugin.IsBorrowed() {
		return ""
	}
	if fault, isLost := plugin.Lost(); isLost {
		return fault.Reason(plugin)
	}
	return ""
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

// SkillInstalledIn gives the fate of the asset's skill if it lies in a root that a host scans when it starts, or in a
// plugin of the project that the host could install.
func (c *Catalog) SkillInstalledIn(a *Asset, h *host.Host, setup host.Setup) (Installed, bool) {
	isScanned := func(root host.Root) bool { return root.ScannedFrom(setup) }
	verdict := a.verdictFor(host.Target{Host: h}, isScanned)
	if !verdict.Scanned() && !a.IsShippedTo(h) {
		return Installed{}, false
	}
	return Installed{Status: c.statusAmong(a, verdict, isScanned), Asset: a, Reading: verdict.Reading}, true
}

// IsShippedTo reports whether the skill comes with a plugin of the project that a host could install.
func (a *Asset) IsShippedTo(h *host.Host) bool {
	if !a.Reported || a.IsFile() {
		return false
	}
	plugin := a.PluginOf(h)
	return plugin != nil && plugin.Loads(host.Skills, a.Key)
}
