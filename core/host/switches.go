package host

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/text"
)

// Effect is what a setting does to a skill.
type Effect uint8

// The effects.
const (
	Off Effect = iota
	// On undoes the file's own invocation flags, or an earlier switch.
	On
	// UserOnly keeps the skill from the model, and NameOnly keeps its description from it.
	UserOnly
	NameOnly
	// Unchanged only undoes an earlier switch.
	Unchanged
)

// Switch is a setting that turns a skill off or on. Of several that apply, the last counts.
type Switch struct {
	Host *Host
	// Name is the skill's. IgnoresCase and IsPattern say how it is compared.
	Name                   string
	IgnoresCase, IsPattern bool
	// Path is that of the skill's file. It is set in place of Name.
	Path   string
	Effect Effect
	// Problem, if set, says why the host ignores the setting.
	Problem string
	// File holds the setting, and Span is the quoted name or path in it. Where names the place for a message.
	File, Where string
	Span        text.Span
	// Project limits it to the skills that a project sees, if it is set.
	Project string
	// Source and Folder limit it to one root: by the host's name for it, and by its project or path.
	Source, Folder string
}

// Switching is how a host stores the switches of single skills.
type Switching struct {
	// PlainEntriesOnly says that they do not reach a skill whose entry in its root is a link or starts with a dot.
	PlainEntriesOnly bool
	// Advice is what a user has to do before a change takes effect, if anything.
	Advice string

	// files lists the settings files, the weakest first.
	files  func(Setup) []SettingsFile
	format switchFormat
	// permissions says that the same files have rules such as Skill(name).
	permissions bool
	// where names the place of every switch, if its key and its file would not.
	where string
}

// SettingsFile is a file that may hold switches. It need not exist.
type SettingsFile struct {
	Path string
	// Project is the folder that it holds for. It is empty for the user's settings.
	Project string
	// IsPersonal marks a project's file that is kept out of version control.
	IsPersonal bool
}

// settingsFiles leaves out the files of a folder that is not known.
func settingsFiles(files ...SettingsFile) []SettingsFile {
	return slices.DeleteFunc(files, func(file SettingsFile) bool { return file.Path == "" })
}

// switchFormat reads and writes the switches in one settings file. A nil file is one that does not exist.
type switchFormat interface {
	// key names the setting.
	key() string
	// read fails if the host ignores the file. It still gives the switches that the user meant.
	read(file *text.File, setup Setup) ([]Switch, error)
	// disable gives the file's new text.
	disable(file *text.File, skill Switched) (string, error)
	// enable gives the files that might do, the best first.
	enable(file *text.File, skill Switched, setup Setup) ([]*text.File, error)
}

// Switched is a skill as a host's switches see it.
type Switched struct {
	Root Root
	Name string
	// Paths are all those of its file.
	Paths []string
	// IsPlainEntry says that its entry in the root is neither a link nor hidden.
	IsPlainEntry bool
}

// Switches reads every host's settings.
func Switches(setup Setup) []Switch {
	var switches []Switch
	for _, each := range All {
		if each.Switches != nil {
			switches = append(switches, each.Switches.read(each, each.Switches.files(setup), setup)...)
		}
	}
	return switches
}

func (s *Switching) read(h *Host, files []SettingsFile, setup Setup) []Switch {
	var switches []Switch
	for _, settings := range files {
		file := setup.Read(settings.Path)
		if file == nil {
			continue
		}
		inFile, err := s.format.read(file, setup)
		for _, found := range inFile {
			found.Host, found.File, found.Project = h, settings.Path, settings.Project
			found.Where = cmp.Or(s.where, s.format.key()+" in "+path.Base(settings.Path))
			if err != nil {
				found.Problem = err.Error()
			}
			switches = append(switches, found)
		}
	}
	return switches
}

// Deciding finds the switch that counts for a skill. It fails if there is none, or if that one only undoes others.
func Deciding(switches []Switch, skill Switched) (Switch, bool) {
	for _, each := range slices.Backward(switches) {
		if each.Problem == "" && each.Concerns(skill) {
			return each, each.Effect != Unchanged
		}
	}
	return Switch{}, false
}

// Concerns reports whether the switch is about a skill.
func (s Switch) Concerns(skill Switched) bool {
	return s.Host == skill.Root.Host && s.names(skill) && s.covers(skill.Root) && skill.CanSwitch()
}

func (s Switch) names(skill Switched) bool {
	if s.Path != "" {
		return slices.Contains(skill.Paths, s.Path)
	}
	if s.IsPattern {
		matches, _ := path.Match(s.Name, skill.Name) // a pattern that is broken matches nothing
		return matches
	}
	return s.Name == skill.Name || s.IgnoresCase && strings.EqualFold(s.Name, skill.Name)
}

func (s Switch) covers(root Root) bool {
	if s.Project != "" && root.Project != "" && !seesProject(s.Project, root.Project) {
		return false
	}
	if s.Source == "" {
		return true
	}
	isAt := func(folder string) bool {
		return folder == s.Folder || isWindowsPath(folder) && strings.EqualFold(folder, s.Folder)
	}
	return s.Source == root.Source && (s.Folder == "" || isAt(root.Project) || isAt(root.Path))
}

// seesProject reports whether a host that starts in a folder sees the roots of a project.
func seesProject(start, project string) bool { return strings.HasPrefix(start+"/", project+"/") }

func isWindowsPath(key string) bool { return !strings.HasPrefix(key, "/") }
