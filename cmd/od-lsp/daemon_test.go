package main

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"od-lsp/core/jsondoc"
	"od-lsp/core/vocab"
	"od-lsp/daemon"
)

// startDaemon is the script command `daemon FOLDER`. It starts a stub that answers /api/x with FOLDER/api/x.json,
// in which it expands $CHECKOUT, $VERSION and $ATOMS, and sets $DAEMON to its address.
func startDaemon(ts *testscript.TestScript, _ bool, args []string) {
	folder := ts.MkAbs(args[0])
	// They are read now, as a script's variables are not safe to read from the stub's goroutines.
	variables := map[string]string{
		"CHECKOUT": filepath.ToSlash(ts.Getenv("CHECKOUT")),
		"VERSION":  cmp.Or(ts.Getenv("VERSION"), "0.19.2"),
		"ATOMS":    jsondoc.Encode(atomsWith(ts.Getenv("NEW_ATOM")), ""),
	}
	expand := func(name string) string { return variables[name] }
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply, err := os.ReadFile(filepath.Join(folder, r.URL.Path+".json"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, os.Expand(string(reply), expand))
	}))
	ts.Defer(server.Close)
	ts.Setenv("DAEMON", server.URL)
}

func atomsWith(extra string) []daemon.Named {
	var atoms []daemon.Named
	for _, atom := range vocab.Atoms {
		atoms = append(atoms, daemon.Named{ID: atom.Name})
	}
	if extra != "" {
		atoms = append(atoms, daemon.Named{ID: extra})
	}
	return atoms
}
