package ide

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// ownName is the name that a skill or a plugin gives itself, or empty.
func ownName(asset *index.Asset) string {
	if asset.Skill != nil {
		return asset.Skill.Written.Get("name").String()
	}
	if asset.Plugin != nil {
		return asset.Plugin.ID()
	}
	return ""
}

// renameAndMove renames a skill, plugin, craft section or design system, and the folder or file that bears its name.
func (r *renaming) renameAndMove(s symbol, old, name string, atDeclaration bool) error {
	asset := s.owner
	// Whoever renames at a reference means that reference to follow.
	if atDeclaration && r.isCopy(s, old) {
		r.renameDeclarations(s, old, name)
		return nil
	}
	if err := r.renameEverywhere(s, old, name); err != nil {
		return err
	}
	// A design system is called after its folder, whatever its manifest says.
	bearsName := asset.Stem() == old || s.kind == vocab.DesignRef
	if asset.StandsAlone || !bearsName || asset.Stem() == name {
		return nil
	}
	move := moveToName(asset, name)
	if r.snapshot.Asset(move.To) != nil {
		return fmt.Errorf("%s already exists", path.Base(move.To))
	}
	r.Moves = append(r.Moves, move)
	return r.followMoves(r.Moves)
}

func moveToName(asset *index.Asset, name string) text.Move {
	move := text.Move{From: asset.Key, To: path.Join(path.Dir(asset.Key), name)}
	if asset.IsFile() {
		move.To += path.Ext(asset.Key)
	}
	return move
}

// isCopy reports whether a skill only kept the name of the one that it was copied from.
// What calls that name means the other.
func (r *renaming) isCopy(s symbol, name string) bool {
	return s.kind == vocab.SkillRef && s.owner.Stem() != name && hasRival(r.snapshot, s.owner, name)
}

func (r *renaming) renameDeclarations(s symbol, old, name string) {
	for _, each := range occurrences(r.snapshot, s, []*index.Asset{s.owner}) {
		// A plugin and its SKILL.md may go by different names.
		if each.Declares && each.Name == old {
			r.add(respell(each.Ref, old, name))
		}
	}
}

func (r *renaming) renameReferences(s symbol, old, name string) {
	for _, each := range occurrences(r.snapshot, s, mentioners(r.snapshot, s)) {
		if !each.Declares && each.Kind != vocab.AgentSkillRef {
			r.add(respell(each.Ref, old, name))
		}
	}
	if s.kind == vocab.SkillRef && s.owner.Skill != nil {
		r.renameCalls(s.owner, old, name)
	}
}

func (r *renaming) renameEverywhere(s symbol, old, name string) error {
	r.renameDeclarations(s, old, name)
	r.renameReferences(s, old, name)
	if s.kind != vocab.DesignRef {
		return nil
	}
	brand := s.owner.Design.ID
	r.refreshDerivedFiles(s.owner, name)
	settings, err := r.configOf(s.owner, brand)
	r.add(settings.RenameBrand(brand, name)...)
	return err
}

// renameCalls follows a skill into what coding agents read: a subagent's `skills`, plugin:skill, $skill in its side
// file for Codex, and a mention.
func (r *renaming) renameCalls(asset *index.Asset, old, name string) {
	s := ownSymbol(asset, vocab.SkillRef)
	for _, each := range occurrences(r.snapshot, s, mentioners(r.snapshot, s)) {
		// A subagent may ask for a skill by its folder or by its name, and only one of them may be changing.
		if each.Kind == vocab.AgentSkillRef && (each.Name == old || strings.HasSuffix(each.Name, ":"+old)) {
			r.add(respell(each.Ref, old, name))
		}
	}
	if asset.Skill != nil {
		r.renameMentions(asset, old, name)
	}
	if file := r.files.Read(path.Join(asset.Folder, manifest.CodexSideFile)); file != nil {
		r.add(replaceWord(file, "$"+old, "$"+name)...)
	}
	plugins := r.pluginsAbove(asset.Folder)
	if len(plugins) == 0 {
		return
	}
	for _, key := range r.files.Under(r.files.Top(asset.Folder)) {
		if !mayCallSkills(key) {
			continue
		}
		if file := r.files.Read(key); file != nil {
			for _, plugin := range plugins {
				r.add(r.renameQualified(file, asset, plugin+":"+old, plugin+":"+name)...)
			}
		}
	}
}

// renameQualified replaces plugin:skill. If the plugin has a subagent of that name too, only a slash tells
// the two apart.
func (r *renaming) renameQualified(file *text.File, skill *index.Asset, old, name string) []text.Edit {
	edits := replaceWord(file, old, name)
	if _, isShared := r.snapshot.Catalog.Resolve(vocab.SubagentRef, old, skill); !isShared {
		return edits
	}
	lacksSlash := func(edit text.Edit) bool { return !strings.HasSuffix(file.Text[:edit.Span.Start], "/") }
	return slices.DeleteFunc(edits, lacksSlash)
}

func mayCallSkills(key string) bool {
	return !isHistory(key) && slices.Contains([]string{".md", ".json", ".yaml", ".yml", ".toml", ".sh"}, path.Ext(key))
}

// isHistory reports whether a file tells how things were, so that its prose keeps the old names.
func isHistory(key string) bool {
	name := strings.ToLower(path.Base(key))
	return strings.HasPrefix(name, "changelog") || strings.HasPrefix(name, "release-notes")
}

// manifestsAbove reads the coding agents' manifests in a folder and those above it.
func (r *renaming) manifestsAbove(start string) []*manifest.Manifest {
	var found []*manifest.Manifest
	top := r.files.Top(start)
	for folder := range pathkey.Ancestors(start) {
		for _, name := range manifest.Names() {
			if file := r.files.Read(path.Join(folder, name)); file != nil {
				found = append(found, manifest.Parse(file))
			}
		}
		if folder == top {
			break
		}
	}
	return found
}

// pluginsAbove lists the names of the coding agents' plugins that hold a folder.
func (r *renaming) pluginsAbove(folder string) []string {
	var names []string
	for _, each := range r.manifestsAbove(folder) {
		for _, plugin := range each.Plugins() {
			_, inside := pathkey.Within(plugin.Folder, folder)
			if inside && plugin.Name() != "" && !slices.Contains(names, plugin.Name()) {
				names = append(names, plugin.Name())
			}
		}
	}
	return names
}

// replaceWord replaces a name wherever it is not part of a longer one.
func replaceWord(file *text.File, old, name string) []text.Edit {
	var edits []text.Edit
	for start := range text.Occurrences(file.Text, old) {
		end := start + len(old)
		continuesBefore := start > 0 && js.IsNameByte(file.Text[start-1])
		continuesAfter := end < len(file.Text) && js.IsNameByte(file.Text[end])
		if !continuesBefore && !continuesAfter {
			edits = append(edits, file.Replace(text.Span{Start: start, End: end}, name))
		}
	}
	return edits
}

// followName renames an asset whose folder or file the user is renaming, if that is where its name comes from.
func (r *renaming) followName(move text.Move) error {
	asset := r.snapshot.Asset(move.From)
	if asset == nil || asset.StandsAlone || path.Dir(move.To) != path.Dir(move.From) {
		return nil
	}
	name := path.Base(move.To)
	if asset.IsFile() {
		name = strings.TrimSuffix(name, path.Ext(move.From))
	}
	switch {
	case isSubagent(asset):
		return r.followSubagentName(asset, subagentStem(move.To))
	case !vocab.KebabName.Fits(name):
		return nil
	case asset.Craft != nil:
		return r.renameEverywhere(ownSymbol(asset, vocab.CraftRef), asset.Stem(), name)
	case asset.Design != nil && asset.InRoot(vocab.DesignRef):
		return r.renameEverywhere(ownSymbol(asset, vocab.DesignRef), asset.Design.ID, name)
	case asset.Skill == nil && asset.Plugin == nil:
		return nil
	}
	return r.followSkillName(ownSymbol(asset, vocab.SkillRef), name)
}

func (r *renaming) followSkillName(s symbol, name string) error {
	old, folder := ownName(s.owner), s.owner.Stem()
	switch {
	case old == "" && s.owner.Skill != nil:
		r.renameReferences(s, folder, name) // it goes by its folder
		return nil
	case old != folder && (old == name || !r.isCopy(s, old)):
		r.renameCalls(s.owner, folder, name) // its name stays, but Claude Code calls it by its folder
		return nil
	}
	if err := checkName(r.snapshot, s, name); err != nil {
		return fmt.Errorf("the skill is still called %s, because %w", old, err)
	}
	if old != folder {
		r.renameDeclarations(s, old, name)
		return nil
	}
	return r.renameEverywhere(s, old, name)
}

// NamesOf lists the names by which an asset can be renamed, its own first. There is none for one that cannot be.
func NamesOf(asset *index.Asset) []string {
	switch {
	case asset.Design != nil:
		return []string{asset.Design.ID}
	case isSubagent(asset):
		return []string{subagentName(asset)}
	case isCommand(asset):
		return []string{asset.Stem()}
	case asset.Skill == nil && asset.Plugin == nil && asset.Craft == nil:
		return nil
	case asset.StandsAlone && ownName(asset) != "":
		return []string{ownName(asset)}
	}
	return slices.Compact([]string{cmp.Or(ownName(asset), asset.Stem()), asset.Stem()})
}

// RenameAsset is Rename for one of an asset's NamesOf.
func RenameAsset(snapshot *index.Snapshot, files SideFiles, asset *index.Asset, old, name string) (text.Change, error) {
	s := ownSymbol(asset, vocab.SkillRef)
	switch {
	case asset.Design != nil:
		s.kind = vocab.DesignRef
	case asset.Craft != nil:
		s.kind = vocab.CraftRef
	case isSubagent(asset):
		s.kind = vocab.SubagentRef
	case isCommand(asset):
		s.kind = vocab.CommandRef
	}
	if name == old {
		return text.Change{}, errors.New("that is its name already")
	}
	if err := checkName(snapshot, s, name); err != nil {
		return text.Change{}, err
	}
	r := newRenaming(snapshot, files)
	var err error
	switch {
	case s.kind == vocab.SubagentRef:
		err = r.renameSubagent(s, name, true)
	case s.kind == vocab.CommandRef:
		err = r.renameCommand(asset, name)
	case s.kind == vocab.SkillRef && old != ownName(asset):
		// The name is only its folder's, as Claude Code has it.
		r.Moves = []text.Move{moveToName(asset, name)}
		err = errors.Join(r.followMoves(r.Moves), r.followName(r.Moves[0]))
	default:
		err = r.renameAndMove(s, old, name, true)
	}
	return r.Change, err
}

// RenamesOrMoves reports whether a fix of an asset may need other files to follow it.
func RenamesOrMoves(asset *index.Asset, fix text.Change) bool {
	return len(fix.Moves) > 0 || newName(asset, fix.Edits) != ""
}

// FollowFix gives what else must change when a fix gives an asset's skill another name, or moves something.
func FollowFix(snapshot *index.Snapshot, files SideFiles, asset *index.Asset, fix text.Change) (text.Change, error) {
	r := newRenaming(snapshot, files)
	r.add(fix.Edits...)
	r.Edits = nil // only their places are wanted, so that no other edit touches them
	if err := r.followMoves(fix.Moves); err != nil {
		return text.Change{}, err
	}
	s, old := ownSymbol(asset, vocab.SkillRef), ownName(asset)
	for _, move := range fix.Moves {
		if asset.Skill != nil && move.From == asset.Key && path.Base(move.To) == old {
			r.renameCalls(asset, asset.Stem(), old)
		}
	}
	if name := newName(asset, fix.Edits); name != "" && !r.isCopy(s, old) {
		r.renameReferences(s, old, name)
	}
	return r.Change, nil
}

// newName is a skill's name once some edits are made. It is empty unless they change a name that is read soundly.
func newName(asset *index.Asset, edits []text.Edit) string {
	if asset.Skill == nil || !asset.Skill.Sound() || ownName(asset) == "" {
		return ""
	}
	edits, at := asset.OwnEdits(edits), asset.Skill.NamePlace()
	touchesName := func(edit text.Edit) bool { return edit.File == at.File && edit.Span.Meets(at.Span) }
	if !slices.ContainsFunc(edits, touchesName) {
		return ""
	}
	if name := ownName(asset.Edited(edits)); name != ownName(asset) {
		return name
	}
	return ""
}
