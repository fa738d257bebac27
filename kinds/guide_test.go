package kinds_test

import (
	"slices"
	"testing"

	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds"
	"od-lsp/kinds/kind"
	"od-lsp/tools/fixture"
)

func TestEachGuideShowsASoundAssetOfItsKind(t *testing.T) {
	for _, each := range kinds.All {
		isAlsoExplained := func(other *kind.Kind) bool { return other.ID == each.ID && other.Guide.About != "" }
		if each.Guide.About == "" && (each.IsAuxiliary || slices.ContainsFunc(kinds.All, isAlsoExplained)) {
			continue
		}
		t.Run(string(each.ID), func(t *testing.T) {
			tree := fixture.New(t, each.Guide.Example)
			isOfKind := func(a *index.Asset) bool {
				return slices.ContainsFunc(a.Roles, func(role index.Role) bool { return role.Kind.ID == each.ID })
			}
			if each.Guide.About == "" || !slices.ContainsFunc(tree.Snapshot().Assets(), isOfKind) {
				t.Error("a kind needs a guide whose example is of that kind")
			}
			isQuiet := func(f *diagnostics.Finding) bool { return f.Severity > vocab.Warning }
			if loud := slices.DeleteFunc(tree.Findings(), isQuiet); len(loud) > 0 {
				t.Errorf("the example gives %q", tree.Describe(loud))
			}
		})
	}
}
