package engine

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/scaffold"
	"od-lsp/workspace"
)

// original is the skill that From names, ready to be copied.
type original struct {
	scaffold.Original
	tree workspace.Tree
}

// readOriginal takes a skill's folder or its SKILL.md. Any other Markdown file is a skill with no side
// files, and a ZIP file holds one skill.
func (o NewOptions) readOriginal() (original, error) {
	key := Resolve(o.Dir, o.From)
	if err := checkReadable(key); err != nil {
		return original{}, fmt.Errorf("cannot read %s: %w", o.From, err)
	}
	// The file may be a link to anywhere.
	if o.Confined && leadsOut(o.Dir, path.Join(key, vocab.SkillFile)) {
		return original{}, outOfBounds(o.Dir, o.From)
	}
	folder, tree, err := readSkillTree(key)
	if err != nil {
		return original{}, fmt.Errorf("cannot copy %s: %w", o.From, err)
	}
	return original{scaffold.Original{Folder: folder, Files: tree.Files}, tree}, nil
}

func readSkillTree(key string) (folder string, tree workspace.Tree, err error) {
	if path.Base(key) == vocab.SkillFile {
		key = path.Dir(key)
	}
	if !workspace.IsFolder(key) {
		// Claude's own tools pack a skill as NAME.skill.
		if extension := path.Ext(key); strings.EqualFold(extension, ".zip") || extension == ".skill" {
			folder, tree, err = workspace.ReadArchive(key)
			return path.Join(strings.TrimSuffix(key, extension), folder), tree, err
		}
		return readLooseSkill(key)
	}
	if !workspace.Exists(path.Join(key, vocab.SkillFile)) {
		return "", tree, errors.New("it holds no " + vocab.SkillFile)
	}
	tree, err = workspace.ReadTree(key)
	if _, found := tree.Files[vocab.SkillFile]; err == nil && !found {
		err = errors.New("its " + vocab.SkillFile + " is not a file")
	}
	return key, tree, err
}

func readLooseSkill(key string) (folder string, tree workspace.Tree, err error) {
	folder, isMarkdown := strings.CutSuffix(key, ".md")
	if !isMarkdown {
		return "", tree, errors.New("it is not a skill's folder, a Markdown file or a ZIP file")
	}
	file, err := workspace.Read(key)
	if err != nil {
		return "", tree, err
	}
	info, err := os.Stat(key)
	if err != nil {
		return "", tree, err
	}
	tree.Files = map[string]string{vocab.SkillFile: file.Text}
	tree.Modes = map[string]uint32{vocab.SkillFile: uint32(info.Mode().Perm())}
	return folder, tree, nil
}

// draftCopy copies a skill into the root of the kind of asset that is asked for, or wraps it in a plugin.
func (o NewOptions) draftCopy(project scaffold.Project, target *host.Host) (*scaffold.Asset, error) {
	from, err := o.readOriginal()
	if err != nil {
		return nil, err
	}
	var asset *scaffold.Asset
	var notes []string
	if o.Kind == Plugin {
		asset, err = scaffold.WrappedSkill(project, o.Name, from.Original)
	} else {
		var folder string
		folder, notes = o.placeCopy(project.Folder, target, from)
		asset, err = scaffold.CopiedSkill(folder, from.Original)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot copy %s: %w", o.From, err)
	}
	asset.Modes = from.tree.Modes
	asset.Notes = slices.Concat(notes, leftOutNotes(from.tree))
	return asset, nil
}

// leftOutNotes name what a copy lacks, and why.
func leftOutNotes(tree workspace.Tree) []string {
	var notes []string
	note := func(names []string, reason string) {
		if len(names) > 0 {
			notes = append(notes, "Not copied, because "+reason+": "+english.Some(names, 10)+".")
		}
	}
	note(tree.Secret, ".env files often hold passwords")
	note(tree.Ignored, "what Git ignores may be private")
	note(tree.Skipped, "only regular files are copied, and links that lead to one of them")
	return notes
}

// placeCopy puts a copy that keeps a built-in skill's id in Open Design's data folder, whose skills win.
func (o NewOptions) placeCopy(project string, target *host.Host, from original) (folder string, notes []string) {
	root := target.SkillRoot()
	if o.Kind == DesignTemplate {
		root = vocab.TemplatesFolder
	}
	folder = path.Join(project, root, o.Name)
	builtInRoots := []string{path.Join(project, vocab.SkillsFolder), path.Join(project, vocab.TemplatesFolder)}
	isBuiltIn := slices.Contains(builtInRoots, path.Dir(from.Folder))
	switch {
	case target != host.OpenDesign:
		return folder, nil
	case from.ID() != o.Name:
		return folder, []string{"To override the original, a copy must keep its id, " + english.Quote(from.ID()) + "."}
	case !isBuiltIn:
		return folder, []string{"To override a built-in, put this in " + root + "/ of Open Design's data folder."}
	}
	folder = path.Join(o.Environment.DataFolder(project), root, o.Name)
	return folder, []string{"Open Design runs this copy in place of " + pathkey.Relative(o.Dir, from.Folder) + "."}
}
