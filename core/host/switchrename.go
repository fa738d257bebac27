package host

import (
	"regexp"
	"slices"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Renamed is a skill that gets another name or place.
type Renamed struct {
	// Skill is as it was, and Name what the host will call it.
	Skill Switched
	Name  string
	Moves []text.Move
	// IsNameShared says that another skill keeps the old name, and with it the settings for that name.
	IsNameShared bool
}

// Follow gives the change of settings that keeps a renamed skill as it was: off if it was off, and on if it was on.
func (s *Switching) Follow(setup Setup, renamed Renamed) (text.Change, error) {
	before, after := renamed.Skill, renamed.Skill
	after.Name, after.Paths = renamed.Name, nil
	for _, key := range before.Paths {
		after.Paths = append(after.Paths, text.AfterMoves(key, renamed.Moves))
	}
	files := s.files(setup)
	switches := s.read(before.Root.Host, files, setup)
	isForNewName := func(each Switch) bool { return each.Name == after.Name && each.Concerns(after) }
	keepsName := renamed.IsNameShared || slices.ContainsFunc(switches, isForNewName)

	var change text.Change
	respelt := slices.Clone(switches)
	for i, each := range switches {
		isByName := each.Path == "" && !keepsName && (!each.IsPattern || each.Name == before.Name)
		switch {
		case !each.Concerns(before) || each.Concerns(after) || each.Span.Len() == 0:
			continue
		case each.Path != "":
			respelt[i].Path = text.AfterMoves(each.Path, renamed.Moves)
		case isByName:
			respelt[i].Name = after.Name
		default:
			continue
		}
		quoted := tree.NewString(respelt[i].Name + respelt[i].Path).JSON("")
		change.Edits = append(change.Edits, setup.Read(each.File).Replace(each.Span, quoted))
	}
	if wasOff := isOff(switches, before); wasOff != isOff(respelt, after) {
		// A pattern decided, or a setting that has to stay. The new name gets a setting of its own.
		deciding, _ := Deciding(switches, before)
		request := SwitchRequest{Skill: after, Enabled: !wasOff, ForUser: wasOff && deciding.Project == ""}
		return s.Switch(setup, request)
	}
	if s.permissions && !renamed.IsNameShared && before.Name != after.Name {
		for _, settings := range files {
			file := setup.Read(settings.Path)
			change.Edits = append(change.Edits, RenamePermissions(file, before.Name, after.Name)...)
		}
	}
	return change, nil
}

func isOff(switches []Switch, skill Switched) bool {
	deciding, found := Deciding(switches, skill)
	return found && deciding.Effect == Off
}

var skillPermission = regexp.MustCompile(`\bSkill\(([^\s:)*]+)(?:\)| |:\*)`)

// RenamePermissions respells a skill in Claude Code's permission rules, such as Skill(name) and Skill(name *).
// The file may be nil.
func RenamePermissions(file *text.File, old, name string) []text.Edit {
	if file == nil {
		return nil
	}
	var edits []text.Edit
	for _, match := range skillPermission.FindAllStringSubmatchIndex(file.Text, -1) {
		if span := (text.Span{Start: match[2], End: match[3]}); file.Slice(span) == old {
			edits = append(edits, file.Replace(span, name))
		}
	}
	return edits
}
