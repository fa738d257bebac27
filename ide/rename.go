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
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Renamable finds the name under the cursor, or says why it cannot be renamed.
func Renamable(v index.View, offset int) (index.Ref, error) {
	_, ref, err := renamable(v, offset)
	return ref, err
}

func renamable(v index.View, offset int) (symbol, index.Ref, error) {
	s, ref, found := symbolAt(v, offset)
	_, declared := declaration(v, s, ref, localDeclarations(v))
	switch {
	case !found:
		return s, ref, errors.New("there is no name here that od-lsp can rename")
	case s.kind == vocab.FileRef:
		return s, ref, errors.New("rename the file itself in the editor, and the paths that point at it will follow")
	case s.kind == vocab.AtomRef || s.kind == vocab.CapabilityRef:
		return s, ref, fmt.Errorf("the host defines each %s, so it cannot be renamed", s.kind)
	case s.kind == vocab.TokenRef && vocab.FindToken(s.name) != nil:
		return s, ref, fmt.Errorf("%s is part of the token schema, which every design system shares", s.name)
	case !declared:
		return s, ref, fmt.Errorf("the %s %s is not declared in this workspace", s.kind, english.Quote(ref.Name))
	case !s.owner.Reported:
		return s, ref, fmt.Errorf("the %s %s lies outside the workspace", s.kind, english.Quote(ref.Name))
	}
	return s, ref, nil
}

// Rename gives the name under the cursor a new spelling everywhere, and moves the folder or file that bears it.
func Rename(v index.View, offset int, name string) (text.Change, error) {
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
	var change text.Change
	for _, each := range occurrences(v.Snapshot, s, v.Snapshot.Assets()) {
		// A plugin and its SKILL.md may go by different names.
		if !each.Declares || s.local() || each.Name == old {
			change.Edits = append(change.Edits, respell(each.Ref, old, name))
		}
	}
	if !s.local() {
		if err := renameOnDisk(v.Snapshot, s, old, name, &change); err != nil {
			return text.Change{}, err
		}
	}
	return keepDerivedFiles(s, name, change), nil
}

func currentName(s symbol, ref index.Ref) string {
	switch {
	case s.local() || ref.Declares:
		return ref.Name
	case s.kind == vocab.SkillRef:
		return s.owner.Skill.ID()
	case s.kind == vocab.CraftRef:
		return s.owner.Stem()
	}
	return s.owner.Design.ID
}

// respell keeps what surrounds the name in a reference: the user: of a design system, the :page of an example card.
func respell(ref index.Ref, old, name string) text.Edit {
	if page, isCard := strings.CutPrefix(ref.Name, old+":"); isCard && ref.Kind == vocab.SkillRef {
		name += ":" + page
	} else if strings.HasPrefix(ref.Name, "user:") && ref.Kind == vocab.DesignRef {
		name = "user:" + name
	}
	if ref.Site != nil && ref.Site.Node.Style == tree.Plain {
		name, _ = frontmatter.Scalar(name) // a name such as 2048 needs quotes
	}
	return ref.Replace(name)
}

func checkName(snapshot *index.Snapshot, s symbol, name string) error {
	form := map[vocab.Ref]*vocab.Form{vocab.InputRef: vocab.InputName, vocab.StageRef: vocab.FileSafe, vocab.ServerRef: vocab.FileSafe,
		vocab.ConnectorRef: vocab.GrantableConnector, vocab.TokenRef: vocab.TokenName}[s.kind]
	if s.kind == vocab.SkillRef && s.owner.Skill == nil {
		form = vocab.PluginID
	} else if form == nil {
		form = vocab.KebabName
	}
	switch {
	case !form.Fits(name):
		return fmt.Errorf("the name must be %s", form.Describe)
	case s.kind == vocab.SkillRef && len(name) > vocab.FormatNameLimit:
		return fmt.Errorf("the name may have at most %d characters", vocab.FormatNameLimit)
	case s.kind == vocab.SkillRef && vocab.SkillAliases[name] != "":
		return fmt.Errorf("%s is a retired id that Open Design takes for %s", name, vocab.SkillAliases[name])
	case isTaken(snapshot, s, name):
		return fmt.Errorf("the name %s is already in use", english.Quote(name))
	case s.kind == vocab.TokenRef && s.owner.Design.Layer(name, s.owner.ExtraTokens()) == nil && s.owner.Design.Layer(s.name, nil) != nil:
		return fmt.Errorf("the host allows %s in this brand and not %s; a name that starts with %s is always allowed", s.name, name, vocab.ExtensionPrefix)
	case s.kind == vocab.StageRef:
		return checkStageRename(snapshot, s, name)
	case s.kind == vocab.DesignRef && vocab.Extensions[s.owner.Design.ID] != nil:
		return errors.New("the host allows this brand's extra tokens by its folder's name, so they would become errors")
	}
	return nil
}

func isTaken(snapshot *index.Snapshot, s symbol, name string) bool {
	if s.local() {
		return len(occurrences(snapshot, symbol{s.kind, s.owner, name}, nil)) > 0 || s.kind == vocab.TokenRef && vocab.FindToken(name) != nil
	}
	return snapshot.Catalog.Rival(s.owner, name) || s.owner.Plugin != nil && slices.ContainsFunc(snapshot.Assets(), func(other *index.Asset) bool {
		return other != s.owner && other.Plugin != nil && other.Plugin.ID() == name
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
		return fmt.Errorf("the host adds stages by these ids, so the pipeline would change from %s to %s", before, after)
	}
	return nil
}

// renameOnDisk moves the folder or file, if it bears the name.
func renameOnDisk(snapshot *index.Snapshot, s symbol, old, name string, change *text.Change) error {
	from, suffix := s.owner.Key, ""
	if s.owner.IsFile() {
		suffix = path.Ext(from)
	}
	if s.owner.Top || path.Base(from) != old+suffix && s.kind != vocab.DesignRef {
		return nil
	}
	move := text.Move{From: from, To: path.Join(path.Dir(from), name+suffix)}
	if move.To == from {
		return nil
	}
	if snapshot.Asset(move.To) != nil {
		return fmt.Errorf("%s already exists", path.Base(move.To))
	}
	change.Moves = append(change.Moves, move)
	change.Edits = append(change.Edits, followMoves(snapshot, change.Moves)...)
	return nil
}

// keepDerivedFiles carries a rename into the files that repeat the name.
func keepDerivedFiles(s symbol, name string, change text.Change) text.Change {
	if s.kind != vocab.TokenRef && s.kind != vocab.DesignRef {
		return change
	}
	asset := s.owner
	if s.kind == vocab.TokenRef {
		change.Edits = append(change.Edits, asset.Config.RenameExtraToken(asset.Design.ID, s.name, name)...)
	} else {
		change.Edits = append(change.Edits, asset.Config.RenameBrand(asset.Design.ID, name)...)
	}
	if len(asset.Design.StaleFiles()) > 0 {
		return change
	}
	renamed := *asset.Edited(change.Edits).Design
	if s.kind == vocab.DesignRef {
		renamed.ID = name
	}
	for _, stale := range renamed.StaleFiles() {
		if stale.Refresh != nil {
			change.Edits = append(change.Edits, stale.Refresh()...)
		}
	}
	return change
}
