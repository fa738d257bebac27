package kinds_test

import (
	"slices"
	"testing"

	"od-lsp/diagnostics"
	"od-lsp/kinds"
	"od-lsp/tools/fixture"
)

// The reference lists a rule's severities from its declaration, so each one that it gives must be declared.
func TestEachSeverityIsDeclared(t *testing.T) {
	everyWorkspace(t, func(t *testing.T, files map[string]string) {
		snapshot := fixture.New(t, files).Snapshot()
		checker := diagnostics.NewChecker(kinds.Rules())
		for _, asset := range snapshot.Assets() {
			if asset.Submitted() {
				continue // any finding is raised that is the cause of a failure in CI
			}
			for _, f := range checker.Check(asset, snapshot.Catalog) {
				isConfigured := asset.Config.Severity(f.Rule.Name, f.File.Path) != 0
				if !isConfigured && f.Severity != f.Rule.Severity && !slices.Contains(f.Rule.Also, f.Severity) {
					t.Errorf("%s gives %s, which is not among its Also", f.Rule.Name, f.Severity)
				}
			}
		}
	})
}
