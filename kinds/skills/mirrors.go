package skills

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const mirrorsConfig = "mirrors: [skills, .claude/skills]\n"

var mirrorDiffers = &diagnostics.Rule{
	Name:     "mirror-differs",
	Severity: vocab.Warning,
	Summary:  "The folders under `mirrors` in the config do not hold the same skills.",
	Why: "A host that reads a copy misses what was changed in the original. Every file of a skill is compared, " +
		"except `.env` files and those that Git ignores. Differences in line endings do not count.",
	Bad: skillFile("skills", soundSkill).And(exampleFolder+vocab.SkillFile, soundSkill+"An old step.\n").
		And(vocab.ConfigFile, mirrorsConfig),
	Good: skillFile("skills", soundSkill).And(exampleFolder+vocab.SkillFile, soundSkill).
		And(vocab.ConfigFile, mirrorsConfig),
	Check: checkMirrors,
}

func checkMirrors(p *diagnostics.Pass) {
	for _, set := range p.OwnConfig.Mirrors() {
		if original := set[0]; !p.Disk.Stat(p.OwnConfig.Key(original)).IsFolder {
			const message = `there is no folder %s, so the copies of it that "mirrors" lists were not checked. ` +
				"Correct the path"
			p.Report(original.Content(), message, english.Quote(original.Str))
		}
	}
	if p.Skill == nil {
		return
	}
	for _, set := range p.Config.Mirrors() {
		for _, mirror := range set[1:] {
			checkMirror(p, p.Config.Key(set[0]), p.Config.Key(mirror))
		}
	}
}

// checkMirror reports a difference on the copy. The original speaks only for a copy that no check would reach.
func checkMirror(p *diagnostics.Pass, source, mirror string) {
	for _, place := range p.Places {
		inMirror, isCopy := pathkey.Within(mirror, place.Key)
		inSource, isOriginal := pathkey.Within(source, place.Key)
		if isCopy && p.Disk.Stat(source).IsFolder {
			mirroredSkill{p, path.Join(source, inMirror), place.Key}.checkCopy()
		} else if isOriginal {
			skill := mirroredSkill{p, place.Key, path.Join(mirror, inSource)}
			isSkipped := p.Disk.IsIgnored(mirror) || skill.passesLink(skill.copied)
			skill.checkOriginal(isSkipped && len(host.RootsAt(mirror)) == 0)
		}
	}
}

// mirroredSkill is a skill and its copy. One of them is the asset that is being checked.
type mirroredSkill struct {
	*diagnostics.Pass
	original, copied string
}

func (m mirroredSkill) shown(key string) string {
	return pathkey.Shown(path.Dir(m.Config.File.Path), key)
}

func (m mirroredSkill) mainFile(key string) string {
	if m.IsFile() {
		return key
	}
	return path.Join(key, m.MainName())
}

func (m mirroredSkill) checkOriginal(isMirrorUnchecked bool) {
	if m.Disk.Stat(m.mainFile(m.copied)).Exists {
		if isMirrorUnchecked {
			m.compare()
		}
		return
	}
	const message = `this skill has no copy at %s, though %s lists that folder under "mirrors"`
	finding := m.Report(m.Skill.File.FirstLine(), message, m.shown(m.copied), vocab.ConfigFile)
	finding.Subjects = []string{m.shown(path.Dir(m.copied))}
	m.suggestCopying(finding, "Copy it to "+m.shown(m.copied), m.filesOf(m.original))
}

func (m mirroredSkill) checkCopy() {
	if m.Disk.Stat(m.mainFile(m.original)).Exists {
		m.compare()
		return
	}
	const message = `this skill is in a folder that "mirrors" in the config lists as a copy, but there is no ` +
		"original at %s. Move the skill there, or remove it"
	m.Report(m.Skill.File.FirstLine(), message, m.shown(m.original))
}

func (m mirroredSkill) compare() {
	if m.Disk.Stat(m.original).RealPath == m.Disk.Stat(m.copied).RealPath {
		return
	}
	wanted, held := m.filesOf(m.original), m.filesOf(m.copied)
	var missing, changed []string
	for _, name := range wanted {
		if !slices.Contains(held, name) {
			missing = append(missing, name)
		} else if !m.isSame(name) {
			changed = append(changed, name)
		}
	}
	extra := slices.DeleteFunc(held, func(name string) bool { return slices.Contains(wanted, name) })
	var differences []string
	note := func(lead string, names []string) {
		const few = 5
		if len(names) > 0 {
			differences = append(differences, strings.TrimSuffix(lead+english.Some(names, few), " in ."))
		}
	}
	note("has different content in ", changed)
	note("lacks ", missing)
	note("also has ", extra)
	if len(differences) == 0 {
		return
	}
	finding := m.Report(m.Skill.File.FirstLine(), "%s is meant to be a copy of %s, but it %s",
		m.shown(m.copied), m.shown(m.original), strings.Join(differences, "; it "))
	m.suggestCopying(finding, "Overwrite the copy with "+m.shown(m.original), append(changed, missing...))
}

// suggestCopying never deletes: a file that only the copy has may be the only one of its kind.
func (m mirroredSkill) suggestCopying(finding *diagnostics.Finding, title string, names []string) {
	var change text.Change
	for _, name := range names {
		each := text.Copy{From: path.Join(m.original, name), To: path.Join(m.copied, name)}
		if m.passesLink(each.To) {
			return
		}
		change.Copies = append(change.Copies, each)
	}
	if !change.IsEmpty() {
		finding.OfferChange(false, title, func() text.Change { return change })
	}
}

// passesLink reports whether a path in the copy is or lies in a link. To write there would overwrite some other file.
func (m mirroredSkill) passesLink(key string) bool {
	for each := range pathkey.Ancestors(key) {
		if _, isInCopy := pathkey.Within(m.copied, each); isInCopy && m.Disk.Stat(each).LinkTarget != "" {
			return true
		}
	}
	return false
}

func (m mirroredSkill) isSame(name string) bool {
	original, copied := path.Join(m.original, name), path.Join(m.copied, name)
	one, oneErr := m.Disk.Read(original)
	other, otherErr := m.Disk.Read(copied)
	if oneErr != nil || otherErr != nil {
		return m.Disk.Stat(original).Size == m.Disk.Stat(copied).Size // all that is known of a very large file
	}
	return strings.ReplaceAll(one.Text, "\r\n", "\n") == strings.ReplaceAll(other.Text, "\r\n", "\n")
}

// filesOf lists the files of the original or the copy, relative to it. A skill that is one file has the name ".".
func (m mirroredSkill) filesOf(skill string) []string {
	if m.IsFile() {
		return []string{"."}
	}
	// A whole mirror is often ignored, so Git is asked about each file as if it lay in the original.
	heedsGit := !m.Disk.IsIgnored(m.original)
	var names []string
	var list func(folder string)
	list = func(folder string) {
		for _, item := range m.Disk.List(path.Join(skill, folder)) {
			name := path.Join(folder, item.Name)
			isLitter := slices.Contains([]string{".git", "node_modules", ".DS_Store"}, item.Name)
			if isLitter || vocab.IsEnvFile(item.Name) || heedsGit && m.Disk.IsIgnored(path.Join(m.original, name)) {
				continue
			}
			if item.Kind == index.Directory {
				list(name)
			} else if info := m.Disk.Stat(path.Join(skill, name)); info.Exists && !info.IsFolder {
				names = append(names, name)
			}
		}
	}
	list("")
	return names
}
