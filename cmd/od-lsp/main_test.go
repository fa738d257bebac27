package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"od-lsp/internal/fixture"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"od-lsp": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("DEMO", fixture.Testdata("demo"))
			return os.Mkdir(filepath.Join(env.WorkDir, ".git"), 0o777)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits CODE ARGS... runs od-lsp and demands that exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				code := 0
				if failure, failed := errors.AsType[*exec.ExitError](ts.Exec("od-lsp", args[1:]...)); failed {
					code = failure.ExitCode()
				}
				if strconv.Itoa(code) != args[0] {
					ts.Fatalf("exit code %d", code)
				}
			},
		},
	})
}

// floors lists the packages from the bottom up. A package may import only those before it.
var floors = strings.Fields(`core/text core/tree core/jsondoc core/frontmatter core/markup core/css core/vocab core/schema core/until
	core/config core/skill core/design core/plugin core/index core/explain
	workspace scaffold ide completion diagnostics diagnostics/documents diagnostics/skills diagnostics/plugins diagnostics/designs diagnostics/rules
	report lsp fixture`)

func TestLayers(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "od-lsp/internal/...").Output()
	fixture.Must(t, err)
	for line := range strings.Lines(strings.ReplaceAll(string(listing), "od-lsp/internal/", "")) {
		names := strings.Fields(line)
		floor := slices.Index(floors, names[0])
		if floor < 0 {
			t.Errorf("%s has no floor", names[0])
		}
		for _, imported := range names[1:] {
			pure := !slices.Contains([]string{"workspace", "lsp", "fixture"}, names[0])
			switch {
			case slices.Index(floors, imported) > floor,
				pure && slices.Contains([]string{"os", "path/filepath", "workspace"}, imported),
				names[0] != "lsp" && strings.HasPrefix(imported, "go.lsp.dev/"),
				slices.Contains([]string{"os/exec", "net", "net/http"}, imported):
				t.Errorf("%s may not import %s", names[0], imported)
			}
		}
	}
}
