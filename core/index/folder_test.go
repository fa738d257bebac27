package index

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestFindAgreesWithAScanOfTheFolder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// The Kelvin sign is a third spelling of k, and a longer one in bytes.
	letters := []string{"a", "A", "k", "K", "\u212a", "é", "É", "-", "中"}
	word := func() (spelling string) {
		for range 1 + random.IntN(3) {
			spelling += letters[random.IntN(len(letters))]
		}
		return spelling
	}
	for range 2000 {
		names := make([]string, random.IntN(40))
		for i := range names {
			names[i] = word()
		}
		slices.Sort(names)
		var listing Listing
		for _, name := range slices.Compact(slices.Clone(names)) {
			listing = append(listing, Item{Name: name})
		}

		asked, wantSpelt, want := word(), "", Absent
		if slices.Contains(names, asked) {
			wantSpelt, want = asked, Present
		} else if i := indexInAnyCase(names, asked); i >= 0 {
			wantSpelt, want = names[i], OtherCase
		}
		if _, spelt, got := listing.Find(asked); got != want || spelt != wantSpelt {
			t.Fatalf("Find(%q) in %q = %q, %d; want %q, %d", asked, names, spelt, got, wantSpelt, want)
		}
	}
}

func indexInAnyCase(names []string, asked string) int {
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, asked) })
}

func TestAnAccentMayBeComposedEitherWayOnlyWhereTheSystemAllowsIt(t *testing.T) {
	const composed, decomposed = "caf\u00e9.md", "cafe\u0301.md"
	for onDisk, written := range map[string]string{composed: decomposed, decomposed: composed} {
		for isMacOS, want := range map[bool]Presence{true: Present, false: Absent} {
			if _, _, got := (Listing{{Name: onDisk, IgnoresComposition: isMacOS}}).Find(written); got != want {
				t.Errorf("%+q for %+q, on macOS %v: got %v", written, onDisk, isMacOS, got)
			}
		}
	}
}
