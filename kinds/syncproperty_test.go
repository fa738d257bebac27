package kinds_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"od-lsp/engine"
	"od-lsp/tools/fixture"
)

// retheme is a brand in which some tokens have changed, and what a sync with prose must make of it. Each line of prose
// is planted together with its outcome, so the oracle shares no code with the sync.
type retheme struct {
	folder string
	files  map[string]string
	// wanted holds the text that each guide must end up with, and listed the lines in it that must be reported.
	wanted map[string]string
	listed map[string][]int
	// values holds the new values.
	values map[string]string
}

// Lines of prose, in which T is a token's name and V its value.
var (
	certainLines = []string{"- `T`: `V`", "- T: V", "* **`T`**: `V` — for cards", "- Card: `V` (`T`)",
		"Write `T: V;` once.", "| Token | Value |\n|---|---|\n| `T` | V |", "- 卡片：`V` (`T`)"}
	uncertainLines = []string{"Cards use `T`, with V between them.", "Some say V.", "https://example.com/?value=V",
		"- `T`: V or more", "| Token | Dark |\n|---|---|\n| `T` | V |", "Never write `T: V`."}
)

func plantRetheme(r *rand.Rand, folder string, demo map[string]string) retheme {
	plan := retheme{folder, maps.Clone(demo), map[string]string{}, map[string][]int{}, map[string]string{}}
	// No old value here is a six-digit colour, which would be certain wherever it stood.
	candidates := [][3]string{{"--radius-md", "13px", "7px"}, {"--muted", "#567", "#445566"},
		{"--elev-flat", "unset", "0 0 1px red"}, {"--leading-body", "1.57", "1.7"}, {"--motion-fast", "137ms", "90ms"}}
	r.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	changes := candidates[:1+r.IntN(3)]
	for _, change := range changes {
		plan.values[change[0]] = change[2]
		plan.files["components.html"] = withValue(plan.files["components.html"], change[0], change[1])
		plan.files["tokens.css"] = withValue(plan.files["tokens.css"], change[0], change[2])
	}
	plan.files["components.html"] = strings.NewReplacer(":root {\n", ":root {\n--pad: 31px;\n",
		"</style>", oneOf(r, ".wide { --pad: 4px; }", "p { top: var(--pad); }")+"</style>",
	).Replace(plan.files["components.html"])

	for _, guide := range []string{"USAGE.md", "DESIGN-ja.md"} {
		before := oneOf(r, "", "\ufeff") + "# Guide\n"
		after := before
		for range 8 {
			change, isCertain := oneOf(r, changes...), r.IntN(2) == 0
			line, outcome := oneOf(r, uncertainLines...), change[1]
			if isCertain {
				line, outcome = oneOf(r, certainLines...), change[2]
			}
			before += "\n" + fillLine(line, change[0], change[1]) + "\n"
			after += "\n" + fillLine(line, change[0], outcome) + "\n"
			if !isCertain {
				plan.listed[guide] = append(plan.listed[guide], strings.Count(after, "\n"))
			}
		}
		lineEnd := oneOf(r, "\n", "\r\n")
		plan.files[guide] = strings.ReplaceAll(before, "\n", lineEnd)
		plan.wanted[guide] = strings.ReplaceAll(after, "\n", lineEnd)
	}
	plan.files["system/kit.html"] = "<p>\n" + changes[0][1] + "</p>\n"
	plan.wanted["system/kit.html"], plan.listed["system/kit.html"] = plan.files["system/kit.html"], []int{2}
	return plan
}

func fillLine(line, token, value string) string {
	return strings.NewReplacer("Token", "Token", "Value", "Value", "T", token, "V", value).Replace(line)
}

// withValue changes the first declaration of a token.
func withValue(source, token, value string) string {
	before, rest, _ := strings.Cut(source, token+":")
	_, rest, _ = strings.Cut(rest, ";")
	return before + token + ": " + value + ";" + rest
}

func syncWithProse(t *testing.T, tree *fixture.Tree) engine.Synced {
	t.Helper()
	project := tree.Project("design-systems")
	plan, err := project.PlanSync(engine.SyncOptions{Prose: true})
	fixture.Must(t, err)
	return project.Sync(plan)
}

func TestSyncChangesWhatIsCertainAndListsTheRest(t *testing.T) {
	r := rand.New(rand.NewPCG(*plantingSeed, 0))
	demo := fixture.ReadFiles(t, fixture.Testdata("demo/design-systems/harbor"))
	delete(demo, "manifest.json") // its id is that of one folder
	// The demo shows a drift in this token.
	for _, name := range []string{"tokens.css", "components.html"} {
		demo[name] = withValue(demo[name], "--radius-md", "12px")
	}
	var plans []retheme
	files := map[string]string{}
	for i := range 30 {
		plan := plantRetheme(r, fmt.Sprint("design-systems/harbor-", i), demo)
		plans = append(plans, plan)
		for name, content := range plan.files {
			files[path.Join(plan.folder, name)] = content
		}
	}
	tree := fixture.New(t, files)
	// In some brands a write fails, and the second run has to finish.
	var locked []string
	for _, plan := range plans[:10] {
		key := tree.Key(path.Join(plan.folder, oneOf(r, "USAGE.md", "DESIGN-ja.md", "components.html")))
		fixture.Must(t, os.Chmod(key, 0o444))
		locked = append(locked, key)
	}
	first := syncWithProse(t, tree)
	for _, key := range locked {
		fixture.Must(t, os.Chmod(key, 0o644))
	}
	if second := syncWithProse(t, tree); len(first.Failed) == 0 || len(second.Failed) > 0 {
		t.Errorf("the first run left %v, and the second %v", first.Failed, second.Failed)
	}
	synced := tree.Files()
	for _, plan := range plans {
		plan.judge(t, synced, first.Remaining)
	}
	if third := syncWithProse(t, tree); len(third.Updated) > 0 {
		t.Errorf("a third run changed %v", third.Updated)
	}
}

func (plan retheme) judge(t *testing.T, synced map[string]string, remaining []engine.OldValue) {
	t.Helper()
	for name, want := range plan.wanted {
		full := path.Join(plan.folder, name)
		var lines []int
		for _, place := range remaining {
			if place.Path == full {
				lines = append(lines, place.Line)
			}
		}
		if synced[full] != want || !slices.Equal(lines, plan.listed[name]) {
			t.Errorf("%s lists %v, and want %v\n=== is\n%s=== want\n%s",
				full, lines, plan.listed[name], synced[full], want)
		}
	}
	page := synced[path.Join(plan.folder, "components.html")]
	want := plan.files["components.html"]
	for token, value := range plan.values {
		want = withValue(want, token, value)
	}
	// The page's own variable moves to a rule for html.
	lost, gained := lostWords(want, page), lostWords(page, want)
	if len(lost) > 0 || !slices.Equal(gained, []string{"html"}) {
		t.Errorf("the fixture of %s lost %q and gained %q", plan.folder, lost, gained)
	}
}
