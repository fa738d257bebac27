package workspace

import (
	"path"
	"slices"
	"strings"
	"testing"

	"od-lsp/core/index"
)

func TestAPathIsSpeltAsAScanFindsIt(t *testing.T) {
	paths := []string{
		"/Users", "/Users/Proj", "/Users/Proj/skills", "/Users/Proj/skills/Tide", "/Users/Proj/skills/Tide/SKILL.md",
	}
	for _, each := range []struct {
		ignoresCase       bool
		target, key, want string
	}{
		{true, "/Users/Proj", "/users/proj/Skills/tide/skill.md", "/Users/Proj/skills/Tide/SKILL.md"},
		{true, "/users/proj", "/Users/Proj/skills/Tide/SKILL.md", "/users/proj/skills/Tide/SKILL.md"},
		{true, "/Users/Proj", "/Users/Proj/SKILLS/New/Skill.md", "/Users/Proj/skills/New/Skill.md"},
		{false, "/Users/Proj", "/Users/Proj/skills/Tide/skill.md", "/Users/Proj/skills/Tide/skill.md"},
	} {
		same := func(a, b string) bool { return a == b || each.ignoresCase && strings.EqualFold(a, b) }
		s := speller{targets: []string{each.target}}
		s.exists = func(key string) bool {
			return slices.ContainsFunc(paths, func(known string) bool { return same(known, key) })
		}
		s.list = func(folder string) (items index.Listing) {
			for _, known := range paths {
				if same(path.Dir(known), folder) {
					items = append(items, index.Item{Name: path.Base(known)})
				}
			}
			return items
		}
		if got := s.spell(each.key); got != each.want {
			t.Errorf("%s gives %s", each.key, got)
		}
	}
}

func TestAnAccentIsComposedAsItIsOnDisk(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	for isMacOS, want := range map[bool]string{true: decomposed, false: composed} {
		s := speller{targets: []string{"/skills"}}
		s.exists = func(key string) bool {
			return key == "/skills/"+decomposed || isMacOS && key == "/skills/"+composed
		}
		s.list = func(string) index.Listing { return index.Listing{{Name: decomposed}} }
		if got := s.spell("/skills/" + composed + "/SKILL.md"); got != "/skills/"+want+"/SKILL.md" {
			t.Errorf("got %+q", got)
		}
	}
}
