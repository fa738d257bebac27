package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"od-lsp/kinds"
	"od-lsp/tools/examplekind"
	"od-lsp/tools/fixture"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"od-lsp": main,
		"od-lsp-with-menus": func() {
			kinds.All = append(kinds.All, examplekind.Kind)
			main()
		},
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			// So that a script which forgets to start a stub fails, and does not ask a real daemon.
			env.Setenv("OD_DAEMON_URL", "no stub was started")
			env.Setenv("DEMO", fixture.Testdata("demo"))
			return os.Mkdir(filepath.Join(env.WorkDir, ".git"), 0o777)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"daemon": startDaemon,
			// exits CODE ARGS... runs od-lsp and demands that exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				code := 0
				err := ts.Exec("od-lsp", args[1:]...)
				if failure, failed := errors.AsType[*exec.ExitError](err); failed {
					code = failure.ExitCode()
				}
				if strconv.Itoa(code) != args[0] {
					ts.Fatalf("exit code %d", code)
				}
			},
		},
	})
}
