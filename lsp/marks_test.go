package lsp

import (
	"slices"
	"testing"
)

const markedFixture = "design-systems/dusk/components.html"

func TestEachUseIsMarkedInAnOpenFile(t *testing.T) {
	const page = "<style>\n:root { --accent: red; }\n" +
		"a { color: var(--acent); }\nb { color: var(--acent); }\n" +
		"i { color: var(--accent); }\nq { color: var(--accent); }\nu { color: var(--accent); }\n</style>\n"
	c := spawn(t, map[string]string{
		"design-systems/dusk/DESIGN.md":  "# Dusk\n",
		"design-systems/dusk/tokens.css": ":root { --accent: red; }\n",
		markedFixture:                    page,
	})
	c.initialize(currentClient, ".")
	marks := func() map[string][]int {
		type report struct {
			Items []struct {
				Code  string
				Range struct{ Start struct{ Line int } }
			}
		}
		lines := map[string][]int{}
		document := object{"textDocument": object{"uri": c.uri(markedFixture)}}
		for _, item := range decode[report](t, c.result("textDocument/diagnostic", document)).Items {
			lines[item.Code] = append(lines[item.Code], item.Range.Start.Line)
		}
		return lines
	}
	if got := marks(); len(got["undefined-variable"]) != 1 || len(got["accent-overuse"]) != 1 {
		t.Errorf("the closed file has %v", got)
	}
	c.open(markedFixture, page)
	got := marks()
	if !slices.Equal(got["undefined-variable"], []int{2, 3}) || !slices.Equal(got["accent-overuse"], []int{4, 5, 6}) {
		t.Errorf("the open file has %v", got)
	}
	actionsAt := func(line int) object {
		onName := object{"start": position(line, 17), "end": position(line, 17)}
		return object{"textDocument": object{"uri": c.uri(markedFixture)}, "range": onName, "context": object{}}
	}
	c.expect(c.result("textDocument/codeAction", actionsAt(3)), `Change to \"--accent\"`)
	c.expect(c.result("textDocument/codeAction", actionsAt(6)), "Ignore accent-overuse here")
}
