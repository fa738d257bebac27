package engine

import (
	"slices"
	"strings"
	"testing"
)

// The hashes are those that github/codeql-action's tests expect for these texts.
func TestLineHashesAreGitHubs(t *testing.T) {
	letters := []string{"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"}
	for content, want := range map[string][]string{
		"":                     {"c129715d7a2bc9a3:1"},
		" a\nb\n  \t\tc\n d":   letters,
		" a\r\nb\r  \t\tc\n d": letters,
	} {
		if got := lineHashes(content); !slices.Equal(got, want) {
			t.Errorf("%q gives %q", content, got)
		}
	}
	repeated := lineHashes(strings.Repeat("Lorem ipsum dolor sit amet.\n", 10))
	if repeated[5] != "a7f2ff13bc495cf2:6" || repeated[6] != "a7f2ff1481e87703:1" {
		t.Errorf("got %q", repeated)
	}
}
