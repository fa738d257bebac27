package report

import (
	"od-lsp/core/text"
	"od-lsp/engine"
)

type (
	sarifFix struct {
		ArtifactChanges []sarifChange      `json:"artifactChanges"`
		Description     sarifText          `json:"description"`
		Properties      sarifFixProperties `json:"properties"`
	}
	sarifFixProperties struct {
		Safe bool `json:"safe"`
	}
	sarifChange struct {
		ArtifactLocation sarifArtifact      `json:"artifactLocation"`
		Replacements     []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		DeletedRegion   sarifExtent `json:"deletedRegion"`
		InsertedContent sarifText   `json:"insertedContent,omitzero"`
	}
	// sarifExtent is a region in text or in bytes.
	sarifExtent struct {
		*sarifRegion
		*sarifBytes
	}
	sarifBytes struct {
		ByteOffset int `json:"byteOffset"`
		ByteLength int `json:"byteLength"`
	}
)

// sarifFixes leaves out a fix that creates or moves a file, which SARIF cannot say.
func sarifFixes(fixes []engine.Fix) []sarifFix {
	var converted []sarifFix
	for _, fix := range fixes {
		if fix.Change == nil || len(fix.Edits) == 0 || len(fix.Creates)+len(fix.Moves) > 0 {
			continue
		}
		converted = append(converted, sarifFix{
			ArtifactChanges: sarifChanges(fix.Edits),
			Description:     sarifMessage(fix.Title),
			Properties:      sarifFixProperties{fix.Safe},
		})
	}
	return converted
}

func sarifChanges(edits []engine.Edit) []sarifChange {
	var changes []sarifChange
	for i, edit := range edits {
		if i == 0 || edit.Path != edits[i-1].Path {
			changes = append(changes, sarifChange{ArtifactLocation: sarifArtifactAt(edit.Path)})
		}
		change := &changes[len(changes)-1]
		change.Replacements = append(change.Replacements, sarifReplacements(edit)...)
	}
	return changes
}

func sarifReplacements(edit engine.Edit) []sarifReplacement {
	inText := sarifReplacement{sarifExtent{sarifRegion: new(sarifRegionOf(edit.Range))}, sarifText{edit.NewText}}
	if !edit.RemovesMark {
		return []sarifReplacement{inText}
	}
	mark := sarifReplacement{DeletedRegion: sarifExtent{sarifBytes: &sarifBytes{ByteLength: len(text.BOM)}}}
	if edit.NewText == "" && edit.Range.Start == edit.Range.End {
		return []sarifReplacement{mark}
	}
	return []sarifReplacement{mark, inText}
}
