package ide

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/config"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// renameToken follows a brand's token into every text file of its package: comments, scripts and translations too.
func (r *renaming) renameToken(s symbol, name string, page *text.File) error {
	asset := s.owner
	if asset.Design.Tokens.Find(s.name) == nil {
		return r.renamePageVariable(s, name, page)
	}
	for _, file := range r.packageFiles(asset) {
		edits := tokenEdits(asset, file, s.name, name)
		if len(edits) > 0 && declaresVariable(file, name) {
			return fmt.Errorf("the name %s is already in use in %s", english.Quote(name), path.Base(file.Path))
		}
		r.add(edits...)
	}
	r.refreshDerivedFiles(asset, asset.Design.ID)
	return r.keepTokenAllowed(asset, s.name, name)
}

// renamePageVariable keeps to the page that declares a variable for itself, since no other file sees it.
func (r *renaming) renamePageVariable(s symbol, name string, page *text.File) error {
	if !declaresVariable(page, s.name) {
		return fmt.Errorf("%s is declared neither here nor in %s", s.name, vocab.TokensFile)
	}
	if vocab.FindToken(name) != nil {
		return fmt.Errorf("the name %s is already in use", english.Quote(name))
	}
	r.add(tokenEdits(s.owner, page, s.name, name)...)
	r.refreshDerivedFiles(s.owner, s.owner.Design.ID)
	return nil
}

// packageFiles reads the text files in a design system's folder, apart from those of other assets below it.
func (r *renaming) packageFiles(asset *index.Asset) []*text.File {
	keys := r.files.Under(asset.Folder)
	for _, file := range asset.Files {
		keys = append(keys, file.Path) // Git may ignore a derived file
	}
	slices.Sort(keys)
	var files []*text.File
	for _, key := range slices.Compact(keys) {
		if r.snapshot.Around(key)[0] != asset || isHistory(key) || path.Base(key) == vocab.ConfigFile {
			continue
		}
		file := asset.File(key)
		if file == nil {
			file = r.files.Read(key)
		}
		if file != nil {
			files = append(files, file)
		}
	}
	return files
}

// tokenEdits replaces a token's name. Chinese prose puts no space after one, so a letter outside ASCII
// makes it another name only if the brand declares that name.
func tokenEdits(asset *index.Asset, file *text.File, old, name string) []text.Edit {
	var longer []string
	if tokens := asset.Design.Tokens; tokens != nil {
		for _, variable := range tokens.Variables {
			if variable.Name != old && strings.HasPrefix(variable.Name, old) {
				longer = append(longer, variable.Name)
			}
		}
	}
	return slices.DeleteFunc(replaceWord(file, old, name), func(edit text.Edit) bool {
		rest := file.Text[edit.Span.Start:]
		return slices.ContainsFunc(longer, func(other string) bool { return strings.HasPrefix(rest, other) })
	})
}

// declaresVariable reports whether a page or a style sheet gives a variable a value.
func declaresVariable(file *text.File, name string) bool {
	if extension := path.Ext(file.Path); extension != ".css" && extension != ".html" {
		return false
	}
	return slices.ContainsFunc(replaceWord(file, name, name), func(found text.Edit) bool {
		return strings.HasPrefix(js.TrimStart(file.Text[found.Span.End:]), ":")
	})
}

// keepTokenAllowed lists the new name under extra-tokens if the old one was allowed and the new one is not.
func (r *renaming) keepTokenAllowed(asset *index.Asset, old, name string) error {
	brand := asset.Design
	settings, err := r.configOf(asset, old)
	if err != nil {
		return err
	}
	if edits := settings.RenameExtraToken(brand.ID, old, name); len(edits) > 0 {
		r.add(edits...)
		return nil
	}
	if brand.Layer(old, nil) == nil || brand.Layer(name, settings.ExtraTokens(brand.ID)) != nil {
		return nil
	}
	r.Warnings = append(r.Warnings, fmt.Sprintf("Open Design's pull request checks will reject %s, because they "+
		"accept only the names that Open Design's own source lists for this brand. The name was added to "+
		"extra-tokens in %s, which stops only od-lsp from reporting it.", name, vocab.ConfigFile))
	if settings == nil {
		folder := cmp.Or(asset.Repository, asset.Project())
		if _, isOpen := pathkey.Within(r.files.Top(asset.Folder), folder); !isOpen {
			folder = r.files.Top(asset.Folder)
		}
		created := &text.File{Path: path.Join(folder, vocab.ConfigFile), Text: config.AllowingToken(brand.ID, name)}
		r.Creates = append(r.Creates, created)
		return nil
	}
	edit, hasPlace := settings.AllowToken(brand.ID, name)
	if !hasPlace || len(settings.Slips) > 0 {
		return fmt.Errorf("%s must go under extra-tokens in %s, which cannot be edited as it stands",
			name, vocab.ConfigFile)
	}
	r.add(edit)
	return nil
}

// configOf is an asset's config as it is written now. The asset itself holds the last version without
// a mistake, whose offsets may no longer fit. It fails if the file cannot be read and holds the given word.
func (r *renaming) configOf(asset *index.Asset, word string) (*config.Config, error) {
	for folder := range pathkey.Ancestors(asset.Folder) {
		own := r.snapshot.Asset(path.Join(folder, vocab.ConfigFile))
		if own != nil && own.OwnConfig != nil {
			return own.OwnConfig, checkLegible(own.OwnConfig, word)
		}
		if folder == asset.Repository {
			break
		}
	}
	return nil, nil
}

func checkLegible(settings *config.Config, word string) error {
	if len(settings.Slips) > 0 && strings.Contains(settings.File.Text, word) {
		return fmt.Errorf("%s names %s and is not valid YAML; correct it first", vocab.ConfigFile, word)
	}
	return nil
}

// refreshDerivedFiles rebuilds the files that were in step before the edits so far, and would not be after them.
func (r *renaming) refreshDerivedFiles(asset *index.Asset, id string) {
	if len(asset.Design.StaleFiles()) > 0 {
		return
	}
	renamed := *asset.Edited(r.Edits).Design
	renamed.ID = id
	for _, stale := range renamed.StaleFiles() {
		if stale.Refresh == nil {
			continue
		}
		for _, edits := range text.EditsByFile(stale.Refresh()) {
			r.rewrite(asset.File(edits[0].File.Path), text.Apply(edits[0].File.Text, edits))
		}
	}
}

// rewrite gives a file its final text, in place of any edits of it so far.
func (r *renaming) rewrite(file *text.File, content string) {
	r.Edits = slices.DeleteFunc(r.Edits, func(edit text.Edit) bool { return edit.File.Path == file.Path })
	delete(r.edited, file.Path)
	whole := text.Edit{Place: file.Whole(), New: content}
	r.add(whole.Smallest())
}
