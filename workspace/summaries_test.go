package workspace_test

import (
	"testing"

	"od-lsp/tools/fixture"
)

// A summary reads less than a load does, and must still give the same names.
func TestSummariesAgreeWithWholeAssets(t *testing.T) {
	for _, c := range fixture.Cases(t) {
		snapshot := fixture.New(t, c.Files).Snapshot()
		for _, summary := range snapshot.Summaries() {
			if snapshot.Asset(summary.Key) == nil {
				t.Errorf("%s: %s has other names once it is loaded", c.ID, summary.Key)
			}
		}
	}
}
