package host

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"od-lsp/core/text"
)

// SettingsError says why a settings file cannot be read or changed.
type SettingsError struct {
	Path string
	Err  error
}

func (e *SettingsError) Error() string { return e.Path + ": " + e.Err.Error() }

// OverruledError says that a setting in another file would undo a change.
type OverruledError struct{ By Switch }

func (e *OverruledError) Error() string { return "it is overruled by " + e.By.Where }

// SwitchRequest asks for a skill to be switched off or on.
type SwitchRequest struct {
	Skill   Switched
	Enabled bool
	// ForUser takes the user's settings, even where the host has personal settings for a project.
	ForUser bool
}

// CanSwitch reports whether the host has a setting that concerns the skill.
func (s Switched) CanSwitch() bool {
	if s.Root.Host == nil {
		return false
	}
	switches := s.Root.Host.Switches
	return switches != nil && (s.IsPlainEntry || !switches.PlainEntriesOnly)
}

// Switch works out the change of settings that a request needs, which is empty if the skill is as wanted already.
// It reads each candidate back as the host would, and takes the first that has the effect.
func (s *Switching) Switch(setup Setup, request SwitchRequest) (text.Change, error) {
	files := s.files(setup)
	target, found := fileToWrite(files, request.ForUser || setup.top() == setup.Home)
	if !found {
		return text.Change{}, fmt.Errorf("the home folder is not known, and %s keeps its settings there",
			request.Skill.Root.Host)
	}
	if request.ForUser {
		// The change is meant for every project, so what this one says does not count.
		files = slices.DeleteFunc(files, func(file SettingsFile) bool { return file.Project != "" })
	}
	trial := switchTrial{Switching: s, setup: setup, request: request, files: files}
	if before := setup.Read(target.Path); before != nil && !isBlank(before) {
		if _, err := s.format.read(before, setup); err != nil {
			return text.Change{}, &SettingsError{target.Path, err}
		}
	}
	if _, isSo := trial.outcome(); isSo {
		return text.Change{}, nil
	}
	change, err := trial.change(target)
	if _, isOverruled := errors.AsType[*OverruledError](err); isOverruled && request.Enabled {
		change, err = trial.enableInEachFile()
	}
	if err != nil {
		return text.Change{}, err
	}
	if old, _ := trial.outcome(); !request.Enabled && old.File == target.Path && !trial.canUndo(target, change) {
		change.Warnings = append(change.Warnings, fmt.Sprintf("This replaced another setting for the skill in %s. "+
			"Switching the skill on again will not bring that setting back.", old.Where))
	}
	if s.Advice != "" {
		change.Warnings = append(change.Warnings, s.Advice)
	}
	return change, nil
}

// EmptySettings is the text of a settings file that sets nothing.
func EmptySettings(key string) string {
	if path.Ext(key) == ".toml" {
		return ""
	}
	return "{}\n"
}

// fileToWrite passes over the files that a team shares, as one person's choice of skills is not the others'.
func fileToWrite(files []SettingsFile, forUser bool) (SettingsFile, bool) {
	for _, file := range slices.Backward(files) {
		if file.Project == "" || file.IsPersonal && !forUser {
			return file, true
		}
	}
	return SettingsFile{}, false
}

type switchTrial struct {
	*Switching
	setup   Setup
	request SwitchRequest
	files   []SettingsFile
}

// outcome gives the switch that decides about the skill, and whether it leaves the skill as wanted.
func (t switchTrial) outcome() (Switch, bool) {
	deciding, found := Deciding(t.read(t.request.Skill.Root.Host, t.files, t.setup), t.request.Skill)
	return deciding, (found && deciding.Effect == Off) != t.request.Enabled
}

// with is the trial once a file has been replaced or, given nil, deleted.
func (t switchTrial) with(key string, content *text.File) switchTrial {
	read := t.setup.Read
	t.setup.Read = func(other string) *text.File {
		switch {
		case other != key:
			return read(other)
		case content == nil:
			return nil
		}
		return &text.File{Path: key, Text: content.Text}
	}
	return t
}

func (t switchTrial) candidates(before *text.File) ([]*text.File, error) {
	if t.request.Enabled {
		return t.format.enable(before, t.request.Skill, t.setup)
	}
	after, err := t.format.disable(before, t.request.Skill)
	return []*text.File{{Text: after}}, err
}

func (t switchTrial) change(target SettingsFile) (text.Change, error) {
	before := t.setup.Read(target.Path)
	candidates, err := t.candidates(before)
	if err != nil {
		return text.Change{}, &SettingsError{target.Path, err}
	}
	deciding, _ := t.outcome()
	for _, after := range candidates {
		var works bool
		if deciding, works = t.with(target.Path, after).outcome(); works {
			return replacement(target.Path, before, after), nil
		}
	}
	return text.Change{}, &OverruledError{deciding}
}

// canUndo reports whether enabling the skill would bring back a file as it is before a change that disables it.
func (t switchTrial) canUndo(target SettingsFile, disabling text.Change) bool {
	before := t.setup.Read(target.Path).Text
	disabled := text.Apply(before, disabling.Edits)
	back := t.with(target.Path, &text.File{Text: disabled})
	back.request.Enabled = true
	enabling, err := back.change(target)
	return err == nil && text.Apply(disabled, enabling.Edits) == before
}

// enableInEachFile undoes every setting that switches the skill off. It is the last resort, for a host in which
// the user's settings cannot overrule a project's.
func (t switchTrial) enableInEachFile() (text.Change, error) {
	var all text.Change
	done := map[string]bool{}
	for _, file := range t.files {
		alone := t
		alone.files = []SettingsFile{file}
		if _, isOn := alone.outcome(); isOn || done[file.Path] {
			continue
		}
		done[file.Path] = true
		change, err := alone.change(file)
		if err != nil {
			return text.Change{}, err
		}
		all.Add(change)
	}
	return all, nil
}

func replacement(key string, before, after *text.File) text.Change {
	switch {
	case before == nil:
		return text.Change{Creates: []*text.File{{Path: key, Text: after.Text}}}
	case after == nil:
		return text.Change{Deletes: []*text.File{before}}
	}
	return text.Change{Edits: []text.Edit{text.Edit{Place: before.Whole(), New: after.Text}.Smallest()}}
}
