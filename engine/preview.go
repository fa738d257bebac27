package engine

import (
	"errors"
	"fmt"
	"path"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/preview"
	"od-lsp/workspace"
)

// Preview is a design system drawn as a page.
type Preview struct {
	ID string
	// Tokens is the key of the tokens.css whose lines the page cites.
	Tokens string
	HTML   string
}

// PreviewAt draws the design system that a path lies in for its author, unsaved edits included.
func PreviewAt(snapshot *index.Snapshot, key string) (Preview, error) {
	asset := designAround(snapshot, key)
	if asset == nil {
		return Preview{}, errors.New(path.Base(key) + " is not part of a design system")
	}
	return previewOf(asset, preview.Author)
}

func previewOf(asset *index.Asset, audience preview.Audience) (Preview, error) {
	look := lookIn(asset)
	html, err := preview.Render(asset.Design, func(relative string) (string, bool) {
		file := asset.Files[relative]
		if file == nil {
			file, _ = look(relative)
		}
		if file == nil {
			return "", false
		}
		return file.Text, true
	}, audience)
	return Preview{ID: asset.Design.ID, Tokens: path.Join(asset.Folder, vocab.TokensFile), HTML: html}, err
}

// Preview draws the one design system at the project's paths, as a page that can be shared.
func (p *Project) Preview() (Preview, error) {
	assets, err := p.designSystems()
	if err != nil {
		return Preview{}, err
	}
	if len(assets) > 1 {
		return Preview{}, fmt.Errorf("that folder holds %d design systems. Name the one to preview, such as %s",
			len(assets), p.relative(assets[0].Folder))
	}
	return previewOf(assets[0], preview.Client)
}

// Save writes the page to a file. It replaces only an earlier preview.
func (p Preview) Save(key string) error {
	if !workspace.Exists(key) {
		return workspace.Create(&text.File{Path: key, Text: p.HTML}, []string{path.Dir(key)})
	}
	start, err := workspace.ReadStart(key)
	if err != nil {
		return err
	}
	if start != "" && !preview.Drew(start) {
		return errors.New("that file exists and is not a preview; choose another name")
	}
	return workspace.WriteAtomically(workspace.RealPath(key), p.HTML)
}

// Show opens the page in the user's browser. It gives the path of the page, even if no browser could be started.
func (p Preview) Show() (string, error) {
	key, err := workspace.WriteTemporary("od-lsp-preview-*.html", p.HTML)
	if err != nil {
		return "", err
	}
	return key, workspace.Browse(key)
}
