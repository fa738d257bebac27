package scaffold

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/frontmatter"
	"od-lsp/core/js"
	"od-lsp/core/manifest"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Original is a skill to copy.
type Original struct {
	Folder string
	// Files holds the content of each file by its path in the folder. SKILL.md is among them.
	Files map[string]string
}

func (o Original) has(name string) bool {
	_, found := o.Files[name]
	return found
}

// skill leaves out a byte order mark, behind which a plugin's frontmatter would reach the agent.
func (o Original) skill() *skill.Skill {
	content := strings.TrimPrefix(o.Files[vocab.SkillFile], text.BOM)
	return skill.Parse(&text.File{Path: path.Join(o.Folder, vocab.SkillFile), Text: content})
}

// ID is what Open Design calls the skill, and so what a copy must be called to override it.
func (o Original) ID() string { return o.skill().ID() }

// CopiedSkill is a skill and its side files in another folder, and named after that folder.
func CopiedSkill(folder string, original Original) (*Asset, error) {
	content, err := renamed(original.skill(), path.Base(folder))
	if err != nil {
		return nil, err
	}
	asset := &Asset{Folder: folder}
	asset.Add(vocab.SkillFile, content)
	for _, name := range slices.Sorted(maps.Keys(original.Files)) {
		switch name {
		case vocab.SkillFile:
		case manifest.CodexSideFile:
			asset.Add(name, renameMentions(original.Files[name], original.ID(), path.Base(folder)))
		default:
			asset.Add(name, original.Files[name])
		}
	}
	return asset, nil
}

// renameMentions changes each $name, by which a prompt calls a skill in Codex. It would call the original otherwise.
func renameMentions(content, from, to string) string {
	file := &text.File{Text: content}
	var edits []text.Edit
	for start := range text.Occurrences(content, "$"+from) {
		end := start + len("$"+from)
		if js.NameEnd(content, end) == end {
			edits = append(edits, file.Replace(text.Span{Start: start, End: end}, "$"+to))
		}
	}
	return text.Apply(content, edits)
}

// renamed changes the name and nothing else, but adds a missing frontmatter.
// A skill with no name has its folder's already.
func renamed(s *skill.Skill, name string) (string, error) {
	if !utf8.ValidString(s.File.Text) {
		return "", errors.New("its " + vocab.SkillFile + " is not UTF-8")
	}
	if !s.YAML.Found && s.Fence == nil {
		// Plain notes become a skill once they have a name and a description.
		header := s.File.Insert(0, frontmatterText(name, skillDescription, ""))
		return text.Apply(s.File.Text, []text.Edit{header}), nil
	}
	entry, found := s.Written.Entry("name")
	if !found || entry.Value.String() == name {
		return s.File.Text, nil
	}
	edit, possible := frontmatter.SetValue(entry, tree.NewString(name))
	if !possible {
		return "", fmt.Errorf("its name cannot be changed to %s; od-lsp check shows what is wrong with it", name)
	}
	return text.Apply(s.File.Text, []text.Edit{edit}), nil
}
