package until

import "testing"

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"critique.score>=4 || iterations>=3", "(build.passing && !tests.passing) or iterations = 8",
		"((iterations >= 0x2))", "valueOf == , && ||", "3 ≤ iterations",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		e := Parse(source)
		if e.Fault != nil {
			_ = e.slice(e.Fault.Span)
		} else {
			_ = []any{e.Words(), e.Outlook(), e.HoldsAtOnce(), e.DeadBranches(), e.Kept()}
		}
		if rewritten, _, ok := Rewrite(source); ok && e.Fault == nil && Parse(rewritten).Outlook() != e.Outlook() {
			t.Fatalf("%q means something else", rewritten)
		}
	})
}
