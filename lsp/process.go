package lsp

import (
	"errors"
	"os"
	"syscall"
)

// isAlive reports whether a process exists. Windows refuses to find one that
// does not, and elsewhere signal 0 tests for it without touching it.
func isAlive(id int) bool {
	process, err := os.FindProcess(id)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }() // it only frees our handle
	return id > 0 && !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
