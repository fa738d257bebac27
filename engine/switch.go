package engine

import (
	"errors"
	"fmt"
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
)

// SwitchOptions asks for a skill to be switched off or on, in the one host that the project was opened for.
type SwitchOptions struct {
	// Name is what the host calls the skill.
	Name    string
	Enabled bool
	// ForUser takes the user's settings, even where the host has personal settings for a project.
	ForUser bool
	// DryRun writes nothing.
	DryRun bool
}

// SwitchResult tells what a switch did.
type SwitchResult struct {
	Host    string `json:"host"`
	Name    string `json:"name"`
	Enabled bool   `json:"enabled"`
	// Files are the settings files that changed. There is none if the skill was as wanted already.
	Files []string `json:"files"`
	// Summary says in a sentence what was done.
	Summary string `json:"summary"`
	// Notes say what else the user has to know.
	Notes   []string     `json:"notes"`
	Changes []FileChange `json:"-"`
	// Keys are the Files as absolute paths.
	Keys []string `json:"-"`
}

// SwitchHosts lists the ids of the hosts that have a setting for a single skill.
func SwitchHosts() []string {
	return host.All.Where(func(h *host.Host) bool { return h.Switches != nil }).IDs()
}

// Switch edits a host's own settings. It never touches the skill.
func (p *Project) Switch(options SwitchOptions) (SwitchResult, error) {
	if len(p.hosts) != 1 || p.hosts[0].Switches == nil {
		return SwitchResult{}, fmt.Errorf("name one host that has a setting for a single skill: %s",
			english.List(SwitchHosts(), "or"))
	}
	if err := p.requireSoundConfigs(); err != nil {
		return SwitchResult{}, err
	}
	target, session := p.hosts[0], p.session(destinationFor(options.DryRun))
	setup := session.setup(p.options.Dir)
	skill, err := p.skillToSwitch(target, setup, options.Name)
	if err != nil {
		return SwitchResult{}, err
	}
	request := host.SwitchRequest{Skill: skill, Enabled: options.Enabled, ForUser: options.ForUser}
	change, err := target.Switches.Switch(setup, request)
	if err != nil {
		return SwitchResult{}, session.explainSettings(err)
	}
	change, err = session.applyOne(plan{Change: keepingLinkedFiles(change), hostPaths: pathsOf(change)})
	if err != nil {
		return SwitchResult{}, err
	}
	result := SwitchResult{
		Host: target.ID, Name: skill.Name, Enabled: options.Enabled, Files: []string{},
		Notes: jsondoc.OrEmpty(change.Warnings), Changes: fileChanges(p.shownPath, change), Keys: pathsOf(change),
	}
	for _, key := range result.Keys {
		result.Files = append(result.Files, p.shownPath(key))
	}
	result.Summary = result.summarise(target)
	return result, nil
}

func (r SwitchResult) summarise(target *host.Host) string {
	state := "off"
	if r.Enabled {
		state = "on"
	}
	if len(r.Files) == 0 {
		return fmt.Sprintf("%s is already %s in %s, so nothing was changed.", english.Quote(r.Name), state, target)
	}
	verb := "changing"
	if r.Changes[0].To == "" {
		verb = "deleting"
	} else if r.Changes[0].From == "" {
		verb = "creating"
	}
	return fmt.Sprintf("Switched %s %s in %s, by %s %s.",
		english.Quote(r.Name), state, target, verb, english.List(r.Files, "and"))
}

func destinationFor(dryRun bool) destination {
	if dryRun {
		return toDiff
	}
	return toDisk
}

// keepingLinkedFiles empties a settings file that is a link, where it would otherwise be deleted. Such a link
// usually leads into the user's dotfiles, and the file there would keep the switch.
func keepingLinkedFiles(change text.Change) text.Change {
	change.Deletes = slices.DeleteFunc(change.Deletes, func(file *text.File) bool {
		if !isLink(file.Path) {
			return false
		}
		change.Edits = append(change.Edits, file.Whole().Replace(host.EmptySettings(file.Path)))
		return true
	})
	return change
}

// skillToSwitch finds the skill that a host knows by a name when it starts.
func (p *Project) skillToSwitch(target *host.Host, setup host.Setup, name string) (host.Switched, error) {
	var names []string
	var unusable error
	for _, found := range p.workspace.Snapshot().InstalledIn(target, setup) {
		names = append(names, found.Name)
		if found.Kind != Skill || found.Name != name || found.NeverWins() {
			continue
		}
		where := p.shownPath(found.Place.File.Path)
		if found.Reason != "" {
			unusable = fmt.Errorf("%s does not load %s, so there is nothing to switch: %s", target, where, found.Reason)
			continue
		}
		skill := found.Switched()
		if !skill.CanSwitch() {
			return skill, fmt.Errorf("%s cannot switch %s, because its folder is a link or starts with a dot",
				target, where)
		}
		return skill, nil
	}
	if unusable != nil {
		return host.Switched{}, unusable
	}
	advice := fmt.Sprintf(`"od-lsp list --host %s" shows the names`, target.ID)
	if near, isNear := english.Nearest(name, names); isNear {
		advice = "did you mean " + english.Quote(near) + "?"
	}
	return host.Switched{}, fmt.Errorf("%s finds no skill called %s when it starts in this folder; %s",
		target, english.Quote(name), advice)
}

// explainSettings puts into words why a host's settings were left as they are.
func (s *editSession) explainSettings(err error) error {
	if failure, isFile := errors.AsType[*host.SettingsError](err); isFile {
		return s.refuse(failure.Path, failure.Err)
	}
	if failure, isOverruled := errors.AsType[*host.OverruledError](err); isOverruled {
		return fmt.Errorf("nothing was changed, because the setting for %s in %s would overrule the change; "+
			"edit that file", english.Quote(failure.By.Name), s.shown(failure.By.File))
	}
	return err
}
