package host

import (
	"fmt"
	"strings"
	"testing"
)

// The counts are those that the hosts were seen to keep.
func TestBudgetsKeepWhatTheHostsKeep(t *testing.T) {
	smallWindow := *claudeCode.Budget
	smallWindow.Size = 8_000 - 6_300
	for name, test := range map[string]struct {
		budget       *Budget
		skills, kept int
	}{
		"Claude Code with a small window": {&smallWindow, 10, 3},
		"Copilot CLI":                     {copilotCLI.Budget, 60, 25},
	} {
		var listings []Listing
		for i := range test.skills {
			listings = append(listings, Listing{Name: fmt.Sprintf("skill-%02d", i), Text: strings.Repeat("x", 500)})
		}
		usage := test.budget.Fit(listings)
		if kept := test.skills - len(usage.Cut); kept != test.kept || usage.Cut[0] != listings[kept].Name {
			t.Errorf("%s keeps %d, and cuts %v", name, kept, usage.Cut)
		}
	}
}

func TestClaudeCodeStillDescribesALaterSkillThatFits(t *testing.T) {
	long := strings.Repeat("x", claudeCode.Budget.Size)
	usage := claudeCode.Budget.Fit([]Listing{{Name: "a", Text: long}, {Name: "b", Text: "Short."}})
	if len(usage.Cut) != 1 || usage.Cut[0] != "a" {
		t.Errorf("it cuts %v", usage.Cut)
	}
}
