package main

import (
	"os"
	"runtime/debug"
)

// od-lsp keeps little and drops much. By Go's default the collector would run all the time in a small workspace, and
// let the heap double in a large one. It counts the headroom as heap in use, though nothing touches it, and so lets
// the garbage grow to half of the headroom plus half of what is really in use.
var headroom []byte //nolint:unused // it only has to exist

const (
	collectorPercent = 50
	commandHeadroom  = 32 << 20
	// A server has less, since its memory stays taken.
	serverHeadroom = 12 << 20
)

func paceCollector(headroomSize int) {
	headroom = make([]byte, headroomSize)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(collectorPercent)
	}
}
