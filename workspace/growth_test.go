//go:build !race

// This guard counts bytes, which stand for work and do not depend on the machine.
// The race detector drops pooled buffers at random, so under it the counts mean nothing.

package workspace_test

import (
	"maps"
	"runtime"
	"testing"

	"od-lsp/tools/fixture"
)

func skillsAndSource(count int) map[string]string {
	files := flatSkills(count)
	maps.Copy(files, monorepo(1))
	return files
}

func bytesAllocated(action func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	action()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func TestWorkGrowsOnlyWithWhatItConcerns(t *testing.T) {
	const small, factor = 100, 4
	for _, each := range []struct {
		name   string
		files  func(int) map[string]string
		action func(*fixture.Tree, int)
		most   float64
	}{
		{"loading flat skills", flatSkills, loadCold, factor * 1.25},
		{"typing a name", flatSkills, typeAName, 1.5},
		{"opening among skills", flatSkills, reopen, 1.5},
		{"opening among folders", monorepo, reopen, 1.5},
		{"a new source folder among folders", monorepo, addSourceFolder, 1.5},
		{"a new source folder among skills", skillsAndSource, addSourceFolder, 1.5},
	} {
		cost := func(size int) float64 {
			tree := fixture.New(t, each.files(size))
			each.action(tree, 0)
			// The least of a few, since a collection can empty a pool of buffers.
			least := bytesAllocated(func() { each.action(tree, 1) })
			for i := 2; i < 5; i++ {
				least = min(least, bytesAllocated(func() { each.action(tree, i) }))
			}
			return least
		}
		if ratio := cost(small*factor) / cost(small); ratio > each.most {
			t.Errorf("%s: %d times the workspace costs %.1f times as much", each.name, factor, ratio)
		}
	}
}
