package workspace

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// exitInterrupted is what a shell reports for a process that Ctrl-C ended.
const exitInterrupted = 130

// holdInterrupts keeps Ctrl-C and its like from ending the process until release is called, and then lets them.
// So a write is never cut short, and leaves no temporary file.
func holdInterrupts() (release func()) {
	held := make(chan os.Signal, 1)
	for _, interrupt := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(interrupt) {
			signal.Notify(held, interrupt)
		}
	}
	return func() {
		signal.Stop(held)
		if len(held) > 0 {
			raise(<-held)
		}
	}
}

func raise(interrupt os.Signal) {
	self, err := os.FindProcess(os.Getpid())
	if err != nil || self.Signal(interrupt) != nil {
		os.Exit(exitInterrupted) // on Windows a process cannot signal itself
	}
	time.Sleep(time.Second) // the signal takes a moment to arrive, and no other write may start before it does
}
