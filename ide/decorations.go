package ide

import (
	"fmt"

	"od-lsp/core/css"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/vocab"
)

// maxDecorations bounds the hints, swatches and links of one file.
const maxDecorations = 5000

// Note is a short text shown at an offset: an inlay hint or a code lens.
type Note struct {
	Offset int
	Text   string
	// OpensPrompt marks a lens that leads to what the model gets, and not to the inspection.
	OpensPrompt bool
}

// NewNote makes a note of a bounded length.
func NewNote(offset int, format string, args ...any) Note {
	return Note{Offset: offset, Text: english.Shorten(fmt.Sprintf(format, args...), 200)}
}

func isSkill(v index.View) bool { return v.Asset.Skill != nil && v.File == v.Asset.Skill.File }

func isSidecar(v index.View) bool {
	return v.Asset.Plugin != nil && v.File == v.Asset.Plugin.Sidecar.File
}

func hasTokens(asset *index.Asset) bool { return asset.Design != nil && asset.Design.Tokens != nil }

func isTokens(v index.View) bool { return hasTokens(v.Asset) && v.File == v.Asset.Design.Tokens.File }

func isReadByOpenDesign(asset *index.Asset) bool { return asset.SkillKeys()&vocab.OpenDesign != 0 }

// sheetOf is the file's CSS, or nil.
func sheetOf(v index.View) *css.Sheet {
	if !hasTokens(v.Asset) {
		return nil
	}
	if isTokens(v) {
		return v.Asset.Design.Tokens.Sheet
	}
	if fixture := v.Asset.Design.Fixture; fixture != nil && v.File == fixture.File {
		return fixture.Sheet
	}
	return nil
}

// Annotator is for a model with lenses of its own. It is given the usual one, to keep or to replace.
type Annotator interface {
	Lenses(v index.View, verdict []Note) []Note
}

// Lenses gives the one-line verdict on an asset's main file, and whatever its kind adds.
func Lenses(v index.View) []Note {
	var lenses []Note
	isMain := false
	for _, role := range v.Asset.Roles {
		var own []Note
		statuses := v.Snapshot.Catalog.StatusesOf(role)
		if len(statuses) > 0 && statuses[0].Place.File == v.File {
			isMain = true
			own = []Note{NewNote(0, "%s", index.Glance(statuses, v.Asset.Project()))}
		}
		if model, annotates := role.Model.(Annotator); annotates {
			own = model.Lenses(v, own)
		}
		lenses = append(lenses, own...)
	}
	if isMain {
		lenses = append(lenses, sizeLens(v)...)
	}
	return lenses
}
