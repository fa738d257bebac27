package kinds_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds"
	"od-lsp/tools/fixture"
)

func count(findings []*diagnostics.Finding, keep func(*diagnostics.Finding) bool) int {
	return len(slices.DeleteFunc(slices.Clone(findings), func(f *diagnostics.Finding) bool { return !keep(f) }))
}

func isError(f *diagnostics.Finding) bool { return f.Severity == vocab.Error }

func TestExamples(t *testing.T) {
	for _, rule := range kinds.Rules() {
		t.Run(rule.Name, func(t *testing.T) {
			if !vocab.KebabName.Fits(rule.Name) || kinds.FindRule(rule.Name).Summary != rule.Summary || rule.Why == "" {
				t.Error("a rule needs a unique kebab-case name, a summary and a reason")
			}
			if rule.Name == "internal-error" {
				return // no input causes it; TestPanicCostsOneRule does
			}
			own := func(f *diagnostics.Finding) bool { return f.Rule.Name == rule.Name }
			if bad := fixture.New(t, rule.Bad); count(bad.Findings(), own) != 1 {
				t.Errorf("the bad example should give one finding, and gives %q", bad.Describe(bad.Findings()))
			}
			good := fixture.New(t, rule.Good)
			if findings := good.Findings(); len(good.Snapshot().Assets()) == 0 || count(findings, own) != 0 {
				t.Errorf("the good example should be an asset with no finding, and gives %q", good.Describe(findings))
			}
		})
	}
}

func TestFixtures(t *testing.T) {
	fixture.Each(t, "rules", func(t *testing.T, archive *fixture.Archive) {
		tree := fixture.New(t, archive.Files)
		findings := tree.Findings()
		want := tree.Describe(findings)
		var parts []txtar.File
		for _, name := range archive.Names {
			var marks []text.Edit
			for _, f := range findings {
				if f.File.Path == tree.Key(name) {
					marks = append(marks, f.File.Insert(f.Span.Start, "«"), f.File.Insert(f.Span.End, "»"))
				}
			}
			parts = append(parts, txtar.File{Name: name, Data: []byte(text.Apply(archive.Files[name], marks))})
		}
		parts = append(parts, fixture.Want(want))

		withCRLF := map[string]string{}
		for name, content := range archive.Files {
			withCRLF[name] = strings.ReplaceAll(content, "\n", "\r\n")
		}
		crlf := fixture.New(t, withCRLF)
		if got := crlf.Describe(crlf.Findings()); !slices.Equal(got, want) {
			t.Errorf("with CRLF:\n%s", strings.Join(got, "\n"))
		}
		for _, stage := range []string{"fixed/", "suggested/"} {
			before, unsafe := tree.Files(), stage == "suggested/"
			tree.FixAll(unsafe)
			if changedAgain := tree.FixAll(unsafe); changedAgain {
				t.Errorf("a second run changed the %s files", stage)
			}
			crlf.FixAll(unsafe)
			after, afterCRLF := tree.Files(), crlf.Files()
			for _, name := range slices.Sorted(maps.Keys(after)) {
				if after[name] != before[name] {
					parts = append(parts, txtar.File{Name: stage + name, Data: []byte(after[name])})
				}
				_, existed := archive.Files[name]
				if existed && afterCRLF[name] != strings.ReplaceAll(after[name], "\n", "\r\n") {
					t.Errorf("with CRLF, %s%s is %q", stage, name, afterCRLF[name])
				}
			}
		}
		archive.Expect(t, parts...)
	})
}

// everyWorkspace runs a test on each case, example and fixture.
func everyWorkspace(t *testing.T, test func(*testing.T, map[string]string)) {
	for _, c := range fixture.Cases(t) {
		t.Run(c.ID, func(t *testing.T) { test(t, c.Files) })
	}
	for _, rule := range kinds.Rules() {
		t.Run(rule.Name, func(t *testing.T) { test(t, rule.Bad) })
	}
	fixture.Each(t, "rules", func(t *testing.T, archive *fixture.Archive) { test(t, archive.Files) })
}

// after gives the findings once a change is made. Edits need no disk.
func after(t *testing.T, tree *fixture.Tree, files map[string]string, change text.Change) []*diagnostics.Finding {
	editsConfig := func(e text.Edit) bool { return strings.HasSuffix(e.File.Path, vocab.ConfigFile) }
	onDisk := len(change.Creates) + len(change.Moves) + len(change.Links) + len(change.Copies)
	if onDisk > 0 || slices.ContainsFunc(change.Edits, editsConfig) {
		copied := fixture.New(t, files)
		rebase := func(key string) string { return copied.Key(tree.Name(key)) }
		var moved text.Change
		for _, edit := range change.Edits {
			edit.File = &text.File{Path: rebase(edit.File.Path), Text: edit.File.Text}
			moved.Edits = append(moved.Edits, edit)
		}
		for _, file := range change.Creates {
			moved.Creates = append(moved.Creates, &text.File{Path: rebase(file.Path), Text: file.Text})
		}
		for _, move := range change.Moves {
			moved.Moves = append(moved.Moves, text.Move{From: rebase(move.From), To: rebase(move.To)})
		}
		for _, link := range change.Links {
			link.Path, link.OldPath = rebase(link.Path), rebase(link.OldPath)
			moved.Links = append(moved.Links, link)
		}
		for _, each := range change.Copies {
			moved.Copies = append(moved.Copies, text.Copy{From: rebase(each.From), To: rebase(each.To)})
		}
		copied.Apply(moved)
		return copied.Findings()
	}
	asset, _ := tree.Snapshot().Find(change.Edits[0].File.Path)
	return fixture.Check(tree.Snapshot().With(nil, asset.Edited(change.Edits)))
}

func TestEveryFixRemovesItsFinding(t *testing.T) {
	everyWorkspace(t, func(t *testing.T, files map[string]string) {
		tree := fixture.New(t, files)
		findings := tree.Findings()
		for _, finding := range findings {
			same := func(f *diagnostics.Finding) bool {
				return f.Rule.Name == finding.Rule.Name && f.Message == finding.Message
			}
			mutes := diagnostics.MuteFixes(tree.Snapshot(), finding)
			if len(mutes) == 0 && strings.HasSuffix(finding.File.Path, vocab.PluginFile) && finding.File.Text != "" {
				t.Errorf("%q cannot be muted", finding.Message)
			}
			for _, fix := range slices.Concat(finding.Fixes, mutes) {
				if left := after(t, tree, files, fix.Change()); count(left, same) >= count(findings, same) {
					t.Errorf("%q leaves %q", fix.Title, finding.Message)
				}
			}
		}
	})
}

func TestAMuteDoesNotChangeWhatTheHostGuesses(t *testing.T) {
	tree := fixture.New(t, diagnostics.Skill("triggers:", `  - "1:1 notes"`)) // "misread" holds the keyword "sre"
	mutes := diagnostics.MuteFixes(tree.Snapshot(), tree.Findings()[0])
	tree.Apply(mutes[len(mutes)-1].Change())
	scenario := tree.View("design-templates/tide/SKILL.md").Asset.Skill.Setting("scenario")
	if scenario.Value != "general" || len(tree.Findings()) > 0 {
		t.Errorf("got %s and %q", scenario, tree.Describe(tree.Findings()))
	}
}

func TestSafeFixesBreakNothing(t *testing.T) {
	everyWorkspace(t, func(t *testing.T, files map[string]string) {
		tree := fixture.New(t, files)
		hadError := count(tree.Findings(), isError) > 0
		if !tree.FixAll(false) {
			return
		}
		if !hadError && count(tree.Findings(), isError) > 0 {
			t.Errorf("fixing added an error: %q", tree.Describe(tree.Findings()))
		}
		if tree.FixAll(false) {
			t.Error("a second run changed something")
		}
	})
}

func TestFirstFixesMakeBrokenSkillsLoad(t *testing.T) {
	var broken, stillBroken []string
	for _, c := range fixture.Cases(t) {
		if !strings.HasPrefix(c.ID, "skill/") || c.Error == nil || !*c.Error {
			continue
		}
		tree := fixture.New(t, c.Files)
		for range 10 {
			findings := tree.Findings()
			i := slices.IndexFunc(findings, func(f *diagnostics.Finding) bool { return isError(f) && len(f.Fixes) > 0 })
			if i < 0 {
				break
			}
			tree.Apply(findings[i].Fixes[0].Change())
		}
		broken = append(broken, c.ID)
		if count(tree.Findings(), isError) > 0 || len(tree.View(c.Target).Asset.Verdicts.Keeping()) == 0 {
			stillBroken = append(stillBroken, c.ID)
		}
	}
	if len(broken) == 0 || len(stillBroken) > 0 {
		t.Errorf("of %d broken skills, these still do not load: %v", len(broken), stillBroken)
	}
}

func TestPanicCostsOneRule(t *testing.T) {
	faulty := &diagnostics.Rule{Name: "faulty", Check: func(*diagnostics.Pass) { panic("boom") }}
	tree := fixture.New(t, diagnostics.Skill("od:", "  mode: utility"))
	checker := diagnostics.NewChecker(append([]*diagnostics.Rule{faulty}, kinds.Rules()...))
	findings := checker.Check(tree.Snapshot().Assets()[0], tree.Snapshot().Catalog)
	if len(findings) != 2 {
		t.Fatalf("got %q", tree.Describe(findings))
	}
	namesIt := findings[0].Rule.Name == "internal-error" && strings.Contains(findings[0].Message, "faulty")
	if !namesIt || findings[1].Rule.Name != "unknown-value" {
		t.Errorf("got %q", tree.Describe(findings))
	}
}
