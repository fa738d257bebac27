package ide

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// SideFiles gives a rename the files that no asset holds. They are read for one request, and not kept.
type SideFiles interface {
	// Under lists the files below a folder, less those that Git ignores and those of other checkouts.
	Under(folder string) []string
	// Top is the outermost folder whose files may speak of a path: its checkout, as far as that is open.
	Top(key string) string
	// Read gives a file as the editor has it. It is nil for one that is absent or is not text.
	Read(key string) *text.File
	// Home is the user's home folder, or empty.
	Home() string
}

// ErrNoName says that the cursor is on nothing of ours, so that another provider may take the rename.
var ErrNoName = errors.New("there is no name here that od-lsp can rename")

// Renamable finds the name under the cursor, or says why it cannot be renamed.
func Renamable(v index.View, offset int) (index.Ref, error) {
	_, ref, err := renamable(v, offset)
	return ref, err
}

func renamable(v index.View, offset int) (symbol, index.Ref, error) {
	s, ref, found := symbolAt(v, offset)
	if !found {
		s, ref, found = looseToken(v, offset)
	}
	if !found {
		return s, ref, whyNoName(v, offset)
	}
	_, declared := declaration(v, s, ref, localDeclarations(v))
	var err error
	switch {
	case s.kind == vocab.FileRef:
		err = errors.New("rename the file itself in the editor, and the paths that point at it will follow")
	case s.kind == vocab.AtomRef || s.kind == vocab.CapabilityRef:
		err = fmt.Errorf("the host defines each %s, so it cannot be renamed", s.kind)
	case s.kind == vocab.TokenRef && vocab.FindToken(s.name) != nil:
		err = fmt.Errorf("%s is one of Open Design's standard tokens, which every design system shares", s.name)
	case !declared:
		err = fmt.Errorf("the %s %s is not declared in this workspace", s.kind, english.Quote(ref.Name))
	case !s.owner.Reported:
		err = fmt.Errorf("the %s %s lies outside the workspace", s.kind, english.Quote(ref.Name))
	}
	return s, ref, err
}

// renaming gathers one change.
type renaming struct {
	snapshot *index.Snapshot
	files    SideFiles
	text.Change
	// edited holds the spans of Edits by path.
	edited map[string][]text.Span
}

func newRenaming(snapshot *index.Snapshot, files SideFiles) *renaming {
	return &renaming{snapshot: snapshot, files: files, edited: map[string][]text.Span{}}
}

// add takes edits. Of two at one place the first stays, since a field is also found by the search of its file's text.
func (r *renaming) add(edits ...text.Edit) {
	for _, edit := range edits {
		overlaps := func(span text.Span) bool { return span.Start < edit.Span.End && edit.Span.Start < span.End }
		if key := edit.File.Path; !slices.ContainsFunc(r.edited[key], overlaps) {
			r.edited[key] = append(r.edited[key], edit.Span)
			r.Edits = append(r.Edits, edit)
		}
	}
}

// Rename gives the name under the cursor a new spelling everywhere, and moves the folder or file that bears it.
func Rename(v index.View, files SideFiles, offset int, name string) (text.Change, error) {
	s, ref, err := renamable(v, offset)
	if err != nil {
		return text.Change{}, err
	}
	if s.kind == vocab.TokenRef && !strings.HasPrefix(name, "--") {
		name = "--" + name
	}
	old := currentName(s, ref)
	if name == old {
		return text.Change{}, nil
	}
	if err := checkName(v.Snapshot, s, name); err != nil {
		return text.Change{}, err
	}
	r := newRenaming(v.Snapshot, files)
	switch {
	case s.kind == vocab.TokenRef:
		err = r.renameToken(s, name, v.File)
	case s.local():
		for _, each := range occurrences(v.Snapshot, s, nil) {
			r.add(respell(each.Ref, old, name))
		}
	case s.kind == vocab.SubagentRef:
		err = r.renameSubagent(s, name, ref.Declares)
	default:
		err = r.renameAndMove(s, old, name, ref.Declares)
	}
	if err != nil {
		return text.Change{}, err
	}
	return r.Change, nil
}

func currentName(s symbol, ref index.Ref) string {
	switch {
	case s.local() || ref.Declares:
		return ref.Name
	case s.kind == vocab.SkillRef:
		return s.owner.Skill.ID()
	case s.kind == vocab.SubagentRef:
		return subagentName(s.owner)
	case s.kind == vocab.CraftRef:
		return s.owner.Stem()
	}
	return s.owner.Design.ID
}

// respell keeps what surrounds the name in a reference: the user: of a design system, the :page of an example card,
// the plugin: of a subagent.
func respell(ref index.Ref, old, name string) text.Edit {
	page, isCard := strings.CutPrefix(ref.Name, old+":")
	switch {
	case isCard && ref.Kind == vocab.SkillRef:
		name += ":" + page
	case strings.HasPrefix(ref.Name, "user:") && ref.Kind == vocab.DesignRef:
		name = "user:" + name
	case ref.Kind == vocab.SubagentRef || ref.Kind == vocab.AgentSkillRef:
		name = strings.TrimSuffix(ref.Name, old) + name
	}
	if ref.Site == nil {
		return ref.Replace(name)
	}
	return frontmatter.Respell(ref.Site.Node, name) // a name such as 2048 needs quotes
}

// nameForm is what a symbol's name must look like.
func nameForm(s symbol) *vocab.Form {
	switch {
	case s.kind == vocab.InputRef:
		return vocab.InputName
	case s.kind == vocab.StageRef || s.kind == vocab.ServerRef:
		return vocab.FileSafe
	case s.kind == vocab.ConnectorRef:
		return vocab.GrantableConnector
	case s.kind == vocab.TokenRef:
		return vocab.TokenName
	case s.kind == vocab.SkillRef && s.owner.Skill == nil:
		return vocab.PluginID
	}
	return vocab.KebabName
}

func checkName(snapshot *index.Snapshot, s symbol, name string) error {
	switch form := nameForm(s); {
	case !form.Fits(name):
		return fmt.Errorf("the name must be %s", form.Describe)
	case s.kind == vocab.SkillRef && len(name) > vocab.FormatNameLimit:
		return fmt.Errorf("the name may have at most %d characters", vocab.FormatNameLimit)
	case s.kind == vocab.SkillRef && vocab.SkillAliases[name] != "":
		return fmt.Errorf("%s is a retired id that Open Design takes for %s", name, vocab.SkillAliases[name])
	case isTaken(snapshot, s, name):
		return fmt.Errorf("the name %s is already in use", english.Quote(name))
	case s.kind == vocab.StageRef:
		return checkStageRename(snapshot, s, name)
	case s.kind == vocab.DesignRef && vocab.Extensions[s.owner.Design.ID] != nil:
		return errors.New("the host allows this brand's extra tokens by its folder's name, so they would become errors")
	}
	return nil
}

func isTaken(snapshot *index.Snapshot, s symbol, name string) bool {
	if !s.local() {
		return hasRival(snapshot, s.owner, name)
	}
	uses := occurrences(snapshot, symbol{kind: s.kind, owner: s.owner, name: name}, nil)
	if s.kind != vocab.TokenRef {
		return len(uses) > 0
	}
	// A word of prose or a var() that leads nowhere does not hold a name.
	return slices.ContainsFunc(uses, func(use occurrence) bool { return use.Declares })
}

// hasRival reports whether another asset holds a name that this one has or wants.
func hasRival(snapshot *index.Snapshot, asset *index.Asset, name string) bool {
	if snapshot.Catalog.Rival(asset, name) {
		return true
	}
	// A neighbour's name counts even where its host goes by another, and so its title may not show it.
	mayBeRival := func(other *index.Summary) bool {
		isCalledSo := func(title index.Title) bool { return title.Name == name }
		return slices.ContainsFunc(other.Digest().Titles, isCalledSo) || path.Dir(other.Key) == path.Dir(asset.Key)
	}
	return slices.ContainsFunc(snapshot.Where(mayBeRival), func(other *index.Asset) bool {
		if other == asset {
			return false
		}
		if asset.Plugin != nil && other.Plugin != nil && other.Plugin.ID() == name {
			return true
		}
		isNeighbour := path.Dir(other.Key) == path.Dir(asset.Key)
		return isNeighbour && asset.Skill != nil && other.Skill != nil && ownName(other) == name
	})
}

// checkStageRename refuses a name that would make the host run other stages.
func checkStageRename(snapshot *index.Snapshot, s symbol, name string) error {
	var edits []text.Edit
	for _, each := range occurrences(snapshot, s, nil) {
		edits = append(edits, each.Replace(name))
	}
	before, after := s.owner.Plugin.Pipeline(), s.owner.Edited(edits).Plugin.Pipeline()
	if len(before) != len(after) {
		return fmt.Errorf("the host adds stages by these ids, so the pipeline would change from %s to %s",
			before, after)
	}
	return nil
}
