package ignore_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"od-lsp/core/ignore"
)

// The plainest words are repeated, so that patterns often meet paths.
var (
	names = []string{"a", "a", "a", "a", "b", "b", "b", "b", "ab", "a.md", "a b", "[a]", "é", "!a", "#a", "C"}
	// Three spellings are left out, on which the library differs from Git: a slash inside brackets, an escaped slash,
	// and `name**/`, which Git 2.39 lets cross folders although its manual says otherwise.
	globs = []string{
		"a", "a", "a", "b", "b", "b", "ab", "*", "*", "**", "**", "***", "a*", "*b", "**b", "?", "??", "*.md",
		"[ab]", "[!a]", "[^a]", "[a-c]*", "[[:upper:]]", "[]a]", `\[a]`, `a\ b`, "a b", "é", `\!a`, `\#a`, "#a", "",
	}
	lineEnds = []string{"\n", "\n", "\r\n", " \n"}
)

type dice struct{ *rand.Rand }

func (d dice) pick(words []string) string { return words[d.IntN(len(words))] }

// sometimes gives the word one time in four.
func (d dice) sometimes(word string) string { return d.pick([]string{word, "", "", ""}) }

func (d dice) path(words []string, longest int) string {
	parts := make([]string, 1+d.IntN(longest))
	for i := range parts {
		parts[i] = d.pick(words)
	}
	return strings.Join(parts, "/")
}

func (d dice) ignoreFile() string {
	content := d.sometimes("\ufeff")
	for range d.IntN(5) {
		content += d.sometimes("!") + d.sometimes("/") + d.path(globs, 3) + d.sometimes("/") + d.pick(lineEnds)
	}
	return content
}

// question is one path in a tree with ignore files of its own.
type question struct {
	path     string
	isFolder bool
	rules    ignore.Rules
	files    []string
}

// plant writes a random tree into a folder of the repository, and returns what to ask about it.
func plant(t *testing.T, d dice, repository, tree string) []question {
	var rules ignore.Rules
	var files []string
	for _, folder := range []string{tree, tree + "/a", tree + "/a/b"} {
		content := d.ignoreFile()
		must(t, os.MkdirAll(filepath.Join(repository, folder), 0o755))
		must(t, os.WriteFile(filepath.Join(repository, folder, ".gitignore"), []byte(content), 0o644))
		rules = rules.With("/"+folder, content)
		files = append(files, content)
	}
	var paths []string
	for range 8 {
		leaf := path.Join(tree, d.path(names, 4))
		must(t, os.MkdirAll(filepath.Join(repository, path.Dir(leaf)), 0o755))
		for each := leaf; each != tree; each = path.Dir(each) {
			paths = append(paths, each)
		}
	}
	slices.Sort(paths)
	var questions []question
	for _, each := range slices.Compact(paths) {
		// Only folders were made: Git takes a path that does not exist for a file.
		_, err := os.Stat(filepath.Join(repository, each))
		questions = append(questions, question{each, err == nil, rules, files})
	}
	return questions
}

func TestAgreesWithGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("Git is not installed")
	}
	repository := t.TempDir()
	git(t, repository, "", "init", "--quiet", "--template=")
	d := dice{rand.New(rand.NewPCG(1, 2))}
	var questions []question
	for i := range 200 {
		questions = append(questions, plant(t, d, repository, fmt.Sprint("tree", i))...)
	}
	var input strings.Builder
	for _, q := range questions {
		input.WriteString(q.path + "\x00")
	}
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(git(t, repository, input.String(), "check-ignore", "--stdin", "-z"), "\x00") {
		ignored[name] = true
	}
	if len(ignored) < len(questions)/10 {
		t.Errorf("Git ignores only %d of %d paths, too few to prove anything", len(ignored), len(questions))
	}
	for _, q := range questions {
		if got := q.rules.Ignores("/"+q.path, q.isFolder); got != ignored[q.path] {
			t.Errorf("%s (folder: %v) with %q in ., a and a/b: ignored is %v", q.path, q.isFolder, q.files, got)
		}
	}
}

// git runs Git without the user's settings, and without the variables that a hook would pass on.
func git(t *testing.T, repository, input string, arguments ...string) string {
	settings := []string{"-c", "core.ignoreCase=false", "-c", "core.excludesFile="}
	command := exec.Command("git", append(settings, arguments...)...)
	command.Dir = repository
	command.Env = []string{"GIT_CONFIG_NOSYSTEM=1"}
	command.Stdin = strings.NewReader(input)
	output, err := command.Output()
	must(t, err)
	return string(output)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
