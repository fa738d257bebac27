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
// in which it expands the script's variables, and sets $DAEMON to its address.
func startDaemon(ts *testscript.TestScript, _ bool, args []string) {
	folder := ts.MkAbs(args[0])
	expand := func(name string) string {
		switch name {
		case "VERSION":
			return cmp.Or(ts.Getenv(name), "0.19.2")
		case "ATOMS":
			return jsondoc.Encode(atomsWith(ts.Getenv("NEW_ATOM")), "")
		}
		return filepath.ToSlash(ts.Getenv(name))
	}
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
