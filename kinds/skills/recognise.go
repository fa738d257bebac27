package skills

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/vocab"
)

var noteNames = []string{"readme", "agents", "claude", "changelog", "contributing", "license", "notes", "index"}

// isMeantAsSkill tells a loose skill from the notes that people keep beside their skills.
func isMeantAsSkill(a *index.Asset) bool {
	name := strings.ToLower(path.Base(a.Key))
	stem := name[:strings.IndexAny(name, "-_. ")]
	isScanned := slices.ContainsFunc(a.Verdicts, index.Verdict.Scanned)
	written := a.Skill.Written
	switch {
	case path.Base(a.Key) == vocab.SkillFile:
		return true
	case !isScanned:
		return false
	case stem == "skill", written.Get("name") != nil && written.Get("description") != nil:
		return true
	}
	takesAnyFile := slices.ContainsFunc(a.Verdicts, func(v index.Verdict) bool { return v.Certain && v.Reached() })
	return takesAnyFile && !slices.Contains(noteNames, stem)
}

// isOtherPage tells a page that happens to be called skills.md from a skill that was saved under the wrong name.
func isOtherPage(a *index.Asset) bool {
	if a.IsFile() || !index.IsMisnamedSkill(a.MainName()) {
		return false
	}
	written := a.Skill.Written
	return written.Get("name") == nil || written.Get("description") == nil
}

// blankName is a name that is still to be filled in: {{name}}, ${NAME}, <skill-name> or [name].
var blankName = regexp.MustCompile(`(?m)^name: *["']?(\$?\{|<|\[)`)

// isTemplate keeps out the form from which skills are made. Its blanks are no YAML, and to quote them would spoil it.
func isTemplate(a *index.Asset) bool {
	isNamedSo := func(folder string) bool { return strings.Contains(strings.ToLower(path.Base(folder)), "template") }
	hasTemplatesPlace := a.Places[0].InsideSkill || isNamedSo(a.Folder) || isNamedSo(path.Dir(a.Folder))
	if !hasTemplatesPlace || a.ForOpenDesign() || slices.ContainsFunc(a.Verdicts, index.Verdict.Reached) {
		return false
	}
	return blankName.MatchString(a.Skill.File.Text[:a.Skill.Lines.Body])
}
