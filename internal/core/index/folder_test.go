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

		wanted, want := word(), Absent
		matches := func(name string) bool { return strings.EqualFold(name, wanted) }
		if slices.Contains(names, wanted) {
			want = Present
		} else if slices.ContainsFunc(names, matches) {
			want = OtherCase
		}
		_, spelt, got := listing.Find(wanted)
		if got != want || want != Absent && (!matches(spelt) || !slices.Contains(names, spelt)) {
			t.Fatalf("Find(%q) in %q = %q, %d; want presence %d", wanted, names, spelt, got, want)
		}
	}
}
