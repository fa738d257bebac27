package engine

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// lineHashes gives, for each line of a file, the primaryLocationLineHash by which GitHub's code scanning follows an
// alert from commit to commit. It must be GitHub's own: its upload action warns of any other.
//
// That is a polynomial hash of the 100 UTF-16 units from the line's start, less spaces and tabs, and then the number
// of lines so far with that hash.
func lineHashes(content string) []string {
	const window, base, endOfFile = 100, 37, 0xFFFF
	squeezed := strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(content)
	units := append(utf16.Encode([]rune(squeezed)), endOfFile)
	padded := slices.Concat(units, make([]uint16, window))
	var hashes []string
	seen := map[uint64]int{}
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range padded[start : start+window] {
			hash = hash*base + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}
