package ide

import (
	"fmt"

	"od-lsp/core/index"
	"od-lsp/core/prompt"
	"od-lsp/core/skill"
	"od-lsp/core/text"
)

// headingSymbols nests the headings of a skill by their levels.
func headingSymbols(file *text.File, headings []skill.Heading) []Symbol {
	var symbols []Symbol
	for len(headings) > 0 {
		first := headings[0]
		inside := 1
		for inside < len(headings) && first.Section.Covers(headings[inside].Section) {
			inside++
		}
		size := fmt.Sprintf("about %d tokens", prompt.EstimateTokens(file.Slice(first.Section)))
		symbol := newSymbol(file.Slice(first.Title), size, file.Place(first.Title), first.Section)
		symbol.IsHeading = true
		symbol.Children = headingSymbols(file, headings[1:inside])
		symbols, headings = append(symbols, symbol), headings[inside:]
	}
	return symbols
}

// sizeLens gives what an asset costs in the prompt of the host that it is most plainly for.
func sizeLens(v index.View) []Note {
	h := prompt.HostOf(v.Asset)
	if h == nil {
		return nil
	}
	sent, err := prompt.Of(v.Snapshot, h, []*index.Asset{v.Asset}, "")
	if err != nil || len(sent.Parts) == 0 {
		return nil
	}
	always, onUse := sent.Size(prompt.Always), sent.Size(prompt.OnUse)
	lens := NewNote(0, "About %d tokens always in the prompt, and %d more when used", always.Tokens, onUse.Tokens)
	lens.OpensPrompt = true
	return []Note{lens}
}
