package kinds_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"go.yaml.in/yaml/v4"

	"od-lsp/tools/fixture"
)

var plantingSeed = flag.Uint64("seed", 1, "the seed from which slips are planted")

// sample is a sound file, and the same with some slips.
type sample struct {
	sound, slipped string
	slips          []slip
}

func plant(r *rand.Rand, sound string, slips []slip, count int) sample {
	s := sample{sound: sound, slipped: sound}
	for range count {
		each := oneOf(r, slips...)
		if planted := each.plant(r, s.slipped); planted != s.slipped {
			s.slipped, s.slips = planted, append(s.slips, each)
		}
	}
	return s
}

// The oracle reads files with a YAML and a JSON library and a few patterns, and so shares no code with the fixes.
func TestSafeFixesKeepWhatWasWritten(t *testing.T) {
	r := rand.New(rand.NewPCG(*plantingSeed, 0))
	samples, files := map[string]sample{}, map[string]string{}
	for i := range 600 {
		name := fmt.Sprint("tide-", i)
		root := oneOf(r, "skills", ".dsh/skills", ".claude/skills")
		samples[root+"/"+name+"/SKILL.md"] = plant(r, soundSkill(r, name), skillSlips, r.IntN(4))
		if i%3 == 0 {
			samples["plugins/"+name+"/open-design.json"] = plant(r, soundManifest(r, name), manifestSlips, 1+r.IntN(2))
		}
	}
	for name, s := range samples {
		files[name] = s.slipped
	}
	fixed := fixTwice(t, files)
	changed := 0
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		s := samples[name]
		if fault := judge(name, s, fixed[name]); fault != "" {
			t.Errorf("%s %s\n=== with %v\n%s=== fixed\n%s", name, fault, s.slips, s.slipped, fixed[name])
		}
		if fixed[name] != s.slipped {
			changed++
		}
	}
	if changed < len(samples)/3 {
		t.Errorf("only %d of %d files were changed, which proves little", changed, len(samples))
	}
}

func fixTwice(t *testing.T, files map[string]string) map[string]string {
	t.Helper()
	tree := fixture.New(t, files)
	tree.FixAll(false)
	fixed := tree.Files()
	if tree.FixAll(false) {
		t.Error("a second run changed something")
	}
	return fixed
}

// judge says what is wrong with a fixed file, if anything.
func judge(name string, s sample, fixed string) string {
	if lost := lostWords(s.slipped, fixed); len(lost) > 0 {
		return fmt.Sprintf("lost %q", lost)
	}
	read := readFrontmatter
	if path.Ext(name) == ".json" {
		read = readJSON
	}
	meant, before, after := read(s.sound), read(s.slipped), read(fixed)
	switch {
	case meant == nil:
		return "was not sound to begin with"
	case len(s.slips) == 1 && s.slips[0].mendable && !reflect.DeepEqual(after, meant):
		return "is not mended"
	case before != nil && after == nil:
		return "no longer loads"
	case after == nil, reflect.DeepEqual(after, meant), reflect.DeepEqual(after, before):
		return ""
	}
	// Some slips are valid, or change the text itself. Each top-level key must then at least stay one.
	for key := range meant {
		if len(s.slips) == 1 && reflect.TypeOf(after[key]) != reflect.TypeOf(meant[key]) {
			return "has changed what " + key + " is"
		}
	}
	if len(s.slips) == 1 && before == nil {
		return "means something else"
	}
	return ""
}

func lostWords(before, after string) []string {
	split := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	left := split(after)
	var lost []string
	for _, word := range split(before) {
		if i := slices.Index(left, word); i >= 0 {
			left = slices.Delete(left, i, i+1)
		} else {
			lost = append(lost, word)
		}
	}
	return lost
}

var fenced = regexp.MustCompile(`(?s)\A---\n(.*?\n)---\n`)

// readFrontmatter is nil unless a strict host would load the skill.
func readFrontmatter(source string) map[string]any {
	var values map[string]any
	header := fenced.FindStringSubmatch(source)
	if header == nil || yaml.Unmarshal([]byte(header[1]), &values) != nil {
		return nil
	}
	_, hasName := values["name"].(string)
	_, hasDescription := values["description"].(string)
	if !hasName || !hasDescription {
		return nil
	}
	return values
}

func readJSON(source string) map[string]any {
	var values map[string]any
	if json.Unmarshal([]byte(source), &values) != nil {
		return nil
	}
	return values
}

var declaration = regexp.MustCompile(`(?m)^ *(--[\w-]+): *([^;\n]*)`)

func TestSafeFixesKeepABrandsValues(t *testing.T) {
	r := rand.New(rand.NewPCG(*plantingSeed, 0))
	demo := fixture.ReadFiles(t, fixture.Testdata("demo/design-systems/harbor"))
	values := map[string][]string{}
	for _, match := range declaration.FindAllStringSubmatch(demo["tokens.css"], -1) {
		values[match[1]] = append(values[match[1]], match[2])
	}
	files := map[string]string{}
	for i := range 40 {
		folder := fmt.Sprintf("design-systems/harbor-%d/", i)
		for _, name := range []string{"DESIGN.md", "components.html"} {
			files[folder+name] = demo[name]
		}
		files[folder+"tokens.css"] = plant(r, demo["tokens.css"], tokenSlips, 1+r.IntN(2)).slipped
	}
	for name, fixed := range fixTwice(t, files) {
		if lost := lostWords(files[name], fixed); len(lost) > 0 {
			t.Errorf("%s lost %q", name, lost)
		}
		for _, match := range declaration.FindAllStringSubmatch(fixed, -1) {
			isNew := !strings.Contains(files[name], match[0])
			if isNew && !slices.Contains(values[match[1]], match[2]) {
				t.Errorf("%s gained %q, where the brand has %q", name, match[0], values[match[1]])
			}
		}
	}
}
