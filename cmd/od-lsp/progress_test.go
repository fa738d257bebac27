package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsAfterASecondAndLeavesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		p := &progress{out: &out, due: time.Now().Add(quietFor)}
		hide := p.show("looking for assets")
		time.Sleep(quietFor / 2)
		hide()
		if out.Len() > 0 {
			t.Errorf("a short step wrote %q", out.String())
		}
		hide = p.show("checking")
		p.count(3, 9)
		time.Sleep(quietFor/2 + redrawEvery/2)
		hide()
		if want := clearLine + "od-lsp: checked 3 of 9…" + clearLine; out.String() != want {
			t.Errorf("got %q", out.String())
		}
	})
}
