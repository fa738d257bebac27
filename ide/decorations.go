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
}

func note(offset int, format string, args ...any) Note {
	return Note{offset, english.Shorten(fmt.Sprintf(format, args...), 200)}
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

// Lenses gives the one-line verdict on a file.
func Lenses(v index.View) []Note {
	switch {
	case isSkill(v):
		return []Note{note(0, "%s", v.Snapshot.Catalog.Glance(v.Asset, v.Asset.Project()))}
	case isSidecar(v):
		return pluginLenses(v.Asset)
	case isTokens(v):
		brand := v.Asset.Design
		declared, total := brand.Tokens.Coverage(nil)
		at := brand.Tokens.Block.Head.Start
		return []Note{note(at, "%d of %d tokens · importer's score %s", declared, total, brand.Contract())}
	}
	return nil
}

func pluginLenses(asset *index.Asset) []Note {
	verdict := note(0, "Open Design: %s", asset.PluginStatus().Describe(""))
	if asset.Plugin.Refusal() != "" {
		return []Note{verdict}
	}
	at := 0
	if pipeline := asset.Plugin.Sidecar.Root.Get("od").Key("pipeline"); pipeline != nil {
		at = pipeline.Span.Start
	}
	return []Note{verdict, note(at, "Runs: %s", asset.Plugin.Pipeline())}
}
