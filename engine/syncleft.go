package engine

import (
	"maps"
	"path"
	"slices"
	"strings"

	"od-lsp/core/design"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/workspace"
)

// OldValue is a place that still gives a token's old value.
type OldValue struct {
	Path  string `json:"path"`
	Line  int    `json:"line"`
	Token string `json:"token"`
	Old   string `json:"old"`
	New   string `json:"new"`
	// Swatch, if set, names the swatch that Open Design takes from this line. Old is then what it shows.
	Swatch string `json:"swatch,omitempty"`
}

func (p *Project) oldValueAt(place design.Outdated) OldValue {
	return OldValue{
		Path:  p.relative(place.File.Path),
		Line:  place.File.LineNumber(place.Span.Start) + 1,
		Token: place.Token,
		Old:   place.Text(),
		New:   place.New,
	}
}

func (p *Project) wrongSwatches(brand *design.Package, swatches []design.WrongSwatch) []OldValue {
	var found []OldValue
	for _, wrong := range swatches {
		found = append(found, OldValue{
			Path:   p.relative(brand.Prose.File.Path),
			Line:   brand.Prose.File.LineNumber(min(wrong.Swatch.Span.Start, len(brand.Prose.File.Text))) + 1,
			Token:  wrong.Slot.Token,
			Old:    wrong.Swatch.Hex,
			New:    wrong.Hex,
			Swatch: wrong.Slot.Name,
		})
	}
	return found
}

// textFilesOf reads every text file in a package's folder, by relative path. It also names those it could not read.
func (p *Project) textFilesOf(asset *index.Asset) (files map[string]*text.File, unread []string) {
	files = maps.Clone(asset.Files)
	sideFiles := p.workspace.SideFiles(p.workspace.Snapshot(), []string{asset.Folder})
	for _, key := range slices.Concat(sideFiles.Under(asset.Folder), sideFiles.LinksUnder(asset.Folder)) {
		name := pathkey.Relative(asset.Folder, key)
		if files[name] != nil || isMedia(name) {
			continue
		}
		if !sideFiles.Holds(key) {
			unread = append(unread, p.relative(key))
			continue
		}
		file, err := workspace.Read(key)
		switch {
		case err != nil:
			unread = append(unread, p.relative(key))
		case !strings.Contains(file.Text, "\x00"):
			files[name] = file
		}
	}
	return files, unread
}

// isMedia tells the files that hold no text, and may be too large to read.
func isMedia(name string) bool {
	media := strings.Fields(".png .jpg .jpeg .gif .webp .avif .mp4 .webm .mov .pdf .zip .woff .woff2 .ttf .otf")
	return slices.Contains(media, strings.ToLower(path.Ext(name)))
}
