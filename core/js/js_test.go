package js

import (
	"slices"
	"testing"
)

func TestCollate(t *testing.T) {
	want := []string{"_a", "-a", ".a", "1", "a", "A", "a10", "a2", "B"}
	got := slices.Clone(want)
	slices.Reverse(got)
	slices.SortFunc(got, Collate)
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
