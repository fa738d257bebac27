package engine_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/engine"
	"od-lsp/tools/fixture"
)

// renamer is an editor on a tree.
type renamer struct {
	*fixture.Tree
	t    *testing.T
	live *engine.Live
}

func newRenamer(t *testing.T, files map[string]string) *renamer {
	tree := fixture.New(t, files)
	life, end := context.WithCancel(context.Background())
	live := engine.NewLive(life, tree.Environment())
	live.SetFolders([]string{tree.Root})
	live.SetClientWatches(true)
	var running sync.WaitGroup
	running.Go(func() {
		err := live.Run(engine.RunOptions{
			Indexing: func(<-chan struct{}) {},
			Notice:   func(message string) { t.Error(message) },
			Polling:  func(error) {},
			Panicked: func(failure any) { t.Error(failure) },
		})
		if err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(running.Wait)
	t.Cleanup(end)
	live.Rescan()
	return &renamer{Tree: tree, t: t, live: live}
}

func (r *renamer) settled() *index.Snapshot {
	snapshot, err := r.live.Await(context.Background(), r.live.Now(), "")
	fixture.Must(r.t, err)
	return snapshot
}

// at gives the view of a file, and the offset of the first occurrence of some text in it.
func (r *renamer) at(name, needle string) (index.View, int) {
	view, found := r.settled().View(r.Key(name))
	if !found || !strings.Contains(view.File.Text, needle) {
		r.t.Fatalf("%s is no asset's file, or lacks %s", name, needle)
	}
	return view, strings.Index(view.File.Text, needle)
}

func (r *renamer) rename(name, needle, newName string) (text.Change, error) {
	view, offset := r.at(name, needle)
	return r.live.Rename(view, offset, newName)
}

func (r *renamer) fix(name, needle, title string) (text.Change, error) {
	view, offset := r.at(name, needle)
	for _, fix := range r.live.QuickFixes(view, text.At(offset), false) {
		if strings.HasPrefix(fix.Title, title) {
			if _, reason, isAlone := strings.Cut(fix.Title, ", and nothing else: "); isAlone {
				return fix.Change, errors.New(reason)
			}
			return fix.Change, nil
		}
	}
	return text.Change{}, errors.New("no such fix")
}

// do carries out "rename FILE | OLD | NEW", "move FROM | TO" or "fix FILE | AT | TITLE".
func (r *renamer) do(step string) (text.Change, error) {
	verb, rest, _ := strings.Cut(step, " ")
	words := strings.Split(rest, " | ")
	switch verb {
	case "rename":
		return r.rename(words[0], words[1], words[2])
	case "fix":
		return r.fix(words[0], words[1], words[2])
	}
	moves := []text.Move{{From: r.Key(words[0]), To: r.Key(words[1])}}
	change, err := r.live.FollowFileRenames(r.settled(), moves)
	change.Moves = moves
	return change, err
}

// describe lists the moves, the new files, and each line that the edits add or alter.
func (r *renamer) describe(change text.Change, err error) []string {
	var lines []string
	for _, edits := range text.EditsByFile(change.Edits) {
		file := edits[0].File
		before := slices.Collect(strings.Lines(file.Text))
		for line := range strings.Lines(text.Apply(file.Text, edits)) {
			if !slices.Contains(before, line) {
				lines = append(lines, "  "+r.Name(file.Path)+": "+strings.TrimRight(line, "\r\n"))
			}
		}
	}
	for _, file := range change.Creates {
		lines = append(lines, "  creates "+r.Name(file.Path)+": "+strings.Join(strings.Fields(file.Text), " "))
	}
	for _, move := range change.Moves {
		lines = append(lines, "  moves "+r.Name(move.From)+" to "+r.Name(move.To))
	}
	for _, link := range change.Links {
		lines = append(lines, "  links "+r.Name(link.Path)+" to "+link.Target)
	}
	for _, place := range change.Left {
		line := place.File.Slice(place.File.LineAt(place.Span.Start))
		lines = append(lines, "  leaves "+r.Name(place.File.Path)+": "+line)
	}
	if err != nil {
		lines = append(lines, "  says "+strings.NewReplacer(r.Home, "~", "\n", "; ").Replace(err.Error()))
	}
	return lines
}

// Each line of a fixture's comment that starts with "> " is one step, taken from the same untouched workspace.
func TestRenames(t *testing.T) {
	fixture.Each(t, "rename", func(t *testing.T, archive *fixture.Archive) {
		run := func(files map[string]string) (lines []string) {
			r := newRenamer(t, files)
			for line := range strings.Lines(archive.Comment) {
				if step, isStep := strings.CutPrefix(strings.TrimSpace(line), "> "); isStep {
					lines = append(lines, step)
					lines = append(lines, r.describe(r.do(step))...)
				}
			}
			return lines
		}
		want := run(archive.Files)
		archive.Expect(t, fixture.Want(want))

		withCRLF := maps.Clone(archive.Files)
		for name, content := range withCRLF {
			withCRLF[name] = strings.ReplaceAll(content, "\n", "\r\n")
		}
		if got := run(withCRLF); !slices.Equal(got, want) {
			t.Errorf("with CRLF:\n%s", strings.Join(got, "\n"))
		}
	})
}

const (
	seaTokens = "design-systems/quay/tokens.css"
	seaConfig = "extra-tokens:\n  quay: [--sea]\n"
)

func seaBrand() map[string]string {
	return map[string]string{seaTokens: ":root { --sea: #036; }\n", ".od-lsp.yaml": seaConfig}
}

func expectRefusal(t *testing.T, change text.Change, err error, reason string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) || len(change.Edits)+len(change.Moves) > 0 {
		t.Errorf("expected no change and %q, got %d edits and %v", reason, len(change.Edits), err)
	}
}

func TestRenameEditsAConfigAsItStandsNow(t *testing.T) {
	r := newRenamer(t, seaBrand())
	r.settled()
	const mistake = "rules:\n  accent-overuze: off  # too noisy\n"
	r.Write(".od-lsp.yaml", mistake+seaConfig)
	r.live.Changed(r.Key(".od-lsp.yaml"))
	change, err := r.rename(seaTokens, "--sea", "--ocean")
	fixture.Must(t, err)
	r.Apply(change)
	if got := r.Files()[".od-lsp.yaml"]; got != mistake+"extra-tokens:\n  quay: [--ocean]\n" {
		t.Errorf("got %q", got)
	}

	r.Write(".od-lsp.yaml", "extra-tokens:\n  quay: [--ocean\n")
	r.live.Changed(r.Root)
	change, err = r.rename(seaTokens, "--ocean", "--sea")
	expectRefusal(t, change, err, "not valid YAML")
}

func TestRenameEditsNoFileThatIsNotUTF8(t *testing.T) {
	const usage = "design-systems/quay/USAGE.md"
	files := seaBrand()
	files[usage] = "\xba\xa3 --sea\n"
	r := newRenamer(t, files)
	change, err := r.rename(seaTokens, "--sea", "--ocean")
	expectRefusal(t, change, err, "USAGE.md would have to change, but it is not UTF-8")

	// An editor shows what does not decode as U+FFFD, and would save that.
	r.live.Open(r.Key(usage), "\uFFFD\uFFFD --sea\n", 1)
	change, err = r.rename(seaTokens, "--sea", "--ocean")
	expectRefusal(t, change, err, "not UTF-8")
}

func TestRenameNoticesAChangeThatNoWatcherReported(t *testing.T) {
	r := newRenamer(t, seaBrand())
	r.settled()
	r.Write(".od-lsp.yaml", "# Ours.\n"+seaConfig)
	change, err := r.rename(seaTokens, "--sea", "--ocean")
	expectRefusal(t, change, err, "try again")
	_, err = r.rename(seaTokens, "--sea", "--ocean")
	fixture.Must(t, err)
}

func TestRenameIsRefusedAfterAKeystroke(t *testing.T) {
	r := newRenamer(t, map[string]string{"craft/color.md": "# Colour\n"})
	key := r.Key("craft/color.md")
	r.live.Open(key, "# Colour\n", 1)
	view, offset := r.at("craft/color.md", "Colour")
	r.live.Edit(&text.File{Path: key, Text: "# Colours\n"}, 2)
	change, err := r.live.Rename(view, offset, "hue")
	expectRefusal(t, change, err, "try again")
}

func TestRenameOfASkillThatIsOpenThroughALink(t *testing.T) {
	const content = "---\nname: tide\ndescription: Lists the tides.\n---\n"
	r := newRenamer(t, map[string]string{
		".agents/skills/tide/SKILL.md": content,
		".claude/skills":               "-> ../.agents/skills",
		"README.md":                    "[Tide](.agents/skills/tide/SKILL.md)\n",
	})
	const throughRoot = ".claude/skills/tide/SKILL.md"
	r.live.Open(r.Key(throughRoot), content, 1)
	got := strings.Join(r.describe(r.rename(throughRoot, "tide", "ebb")), "\n")
	const want = `  .claude/skills/tide/SKILL.md: name: ebb
  README.md: [Tide](.agents/skills/ebb/SKILL.md)
  moves .claude/skills/tide to .claude/skills/ebb`
	if got != want {
		t.Errorf("got\n%s", got)
	}

	const throughEntry = ".codex/skills/tide/SKILL.md"
	r.Write(".codex/skills/tide", "-> ../../.agents/skills/tide")
	r.live.Changed(r.Root)
	r.live.Open(r.Key(throughEntry), content, 1)
	change, err := r.rename(throughEntry, "tide", "ebb")
	expectRefusal(t, change, err, "is a link to .agents/skills/tide")
}
