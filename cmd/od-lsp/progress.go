package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

const (
	// quietFor is how long a command may take before it shows that it is working.
	quietFor    = time.Second
	redrawEvery = 100 * time.Millisecond
	clearLine   = "\r\x1b[K"
)

var started = time.Now()

// progress shows on one line of a terminal what a long command is doing.
type progress struct {
	// out is nil where nobody is watching.
	out   io.Writer
	due   time.Time
	words atomic.Pointer[string]
}

func newProgress() *progress {
	p := &progress{due: started.Add(quietFor)}
	if term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" {
		p.out = os.Stderr
	}
	return p
}

// count is for engine.CheckOptions.
func (p *progress) count(done, total int) {
	if p.out != nil {
		p.words.Store(new(fmt.Sprintf("checked %d of %d", done, total)))
	}
}

// show draws the line until the function that it gives is called, which takes it away. Nothing else may be written
// in between.
func (p *progress) show(words string) (hide func()) {
	if p.out == nil {
		return func() {}
	}
	p.words.Store(&words)
	stop := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.draw(stop) })
	return func() {
		close(stop)
		drawing.Wait()
	}
}

func (p *progress) draw(stop <-chan struct{}) {
	wait, isShown := time.Until(p.due), false
	for {
		select {
		case <-time.After(wait):
			_, _ = fmt.Fprint(p.out, clearLine, "od-lsp: ", *p.words.Load(), "…") // nothing depends on it
			wait, isShown = redrawEvery, true
		case <-stop:
			if isShown {
				_, _ = fmt.Fprint(p.out, clearLine)
			}
			return
		}
	}
}
