package workspace

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// On Windows, a file cannot be replaced or moved while another program has it open. Virus scanners and indexers open
// each file for a moment after it has been written.

const (
	heldPatience = 2 * time.Second
	heldPause    = 20 * time.Millisecond

	errorAccessDenied     = syscall.Errno(5)
	errorSharingViolation = syscall.Errno(32)
)

func retryWhileHeld(write func() error) error {
	deadline := time.Now().Add(heldPatience)
	for {
		err := write()
		isHeld := errors.Is(err, errorAccessDenied) || errors.Is(err, errorSharingViolation)
		if runtime.GOOS != "windows" || !isHeld || time.Now().After(deadline) {
			return err
		}
		time.Sleep(heldPause)
	}
}

func rename(from, to string) error {
	return retryWhileHeld(func() error { return os.Rename(from, to) })
}
