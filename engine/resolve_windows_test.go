package engine

import "testing"

func TestWindowsResolvesEachFormOfPath(t *testing.T) {
	for _, each := range []struct{ dir, name, want string }{
		{"d:/work", `a\b`, "d:/work/a/b"},
		{"d:/work", `\Proj\x`, "d:/Proj/x"},
		{"d:/work", `/Proj/x`, "d:/Proj/x"},
		{"d:/work", `E:\Proj`, "e:/Proj"},
		{"d:/work", `\\host\share\x`, `\\host/share/x`},
		{`\\host/share/work`, `\Proj`, `\\host/share/Proj`},
	} {
		if got := Resolve(each.dir, each.name); got != each.want {
			t.Errorf("%s in %s gives %s", each.name, each.dir, got)
		}
	}
}
