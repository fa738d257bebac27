package design

import (
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// InventoryForPrompt gives the list of components from which the host makes its summary, and the file that it comes
// from. A stored list wins, even if it is stale. Both are nil if there is none.
func (p *Package) InventoryForPrompt(isPageHidden bool) (*tree.Node, *text.File) {
	if stored := jsondoc.Parse(p.Inventory); stored.Valid() && stored.Root.Get("groups").Is(tree.List) {
		return stored.Root, p.Inventory
	}
	if p.Fixture == nil || isPageHidden {
		return nil, nil
	}
	withTokens := *p
	if p.Tokens == nil {
		withTokens.Tokens = ParseTokens(&text.File{})
	}
	return withTokens.inventory(), p.Fixture.File
}
