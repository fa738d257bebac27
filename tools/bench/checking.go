package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"od-lsp/kinds"
	"od-lsp/workspace"
)

// checkedFiles holds the files that od-lsp reads in a workspace.
func checkedFiles(root string) map[string]bool {
	w := workspace.New(workspace.Environment{Getenv: func(string) string { return "" }}, kinds.Loaders(), nil)
	w.SetTargets([]string{root})
	w.Scan()
	files := map[string]bool{}
	for _, summary := range w.Snapshot().Summaries() {
		for _, file := range summary.Load().Files {
			files[file.Path] = true
		}
	}
	return files
}

// readOnly is the least that a check could do: one thread walks a workspace, and reads some of its files.
func readOnly(root string, files map[string]bool) {
	check(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if files[path] {
			must(os.ReadFile(path))
		} else if err == nil && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return err
	}))
}

// runCheck gives the process's peak memory.
func (b *bench) runCheck(target string) (peakMiB float64) {
	command := exec.Command(b.server, "check", "--format", "json", target)
	const foundMistakes = 1
	if err := command.Run(); err != nil && command.ProcessState.ExitCode() != foundMistakes {
		check(err)
	}
	return peakOf(command.ProcessState)
}

// checking takes its measures in turn, so that a busy moment falls on all of them alike.
func (b *bench) checking() {
	files := checkedFiles(b.root)
	var floor, whole, one, large timings
	peakMiB := 0.0
	for range b.starts {
		floor = append(floor, timed(func() { readOnly(b.root, files) }))
		whole = append(whole, timed(func() { b.runCheck(b.root) }))
		one = append(one, timed(func() { b.runCheck(filepath.Join(b.root, manifest.name)) }))
		large = append(large, timed(func() { peakMiB = max(peakMiB, b.runCheck(b.large)) }))
	}
	b.table.compare("`check`", "ms", whole.median(), "reading the files", floor.median(), 5)
	b.table.compare("`check` on one plugin", "ms", one.median(), "the same", floor.median(), 1.5)
	b.table.compare("`check` on ten copies", "ms", large.median(), "on one", whole.median(), 11)
	b.table.bound("`check` on ten copies, peak memory", "MiB", peakMiB, 150)
}

// claudePlugin is the checkout's own plugin for Claude Code.
const claudePlugin = "plugins/open-design"

// runOffline runs a program with no network, the scratch home, and of the user's environment only the path.
// It must print some words, since one that fails to start would seem fast.
func (b *bench) runOffline(words string, arguments ...string) {
	command := exec.Command("unshare", append([]string{"--net", "--map-root-user"}, arguments...)...)
	command.Dir = b.scratch
	command.Env = []string{
		"HOME=" + os.Getenv("HOME"), "PATH=" + os.Getenv("PATH"), "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	}
	output, err := command.CombinedOutput() // both programs fail for a mistake in the plugin
	if !bytes.Contains(output, []byte(words)) {
		check(fmt.Errorf("%s did not check the plugin (%w):\n%s", arguments[0], err, output))
	}
}

func (b *bench) againstClaudeCode() {
	plugin := filepath.Join(b.root, claudePlugin)
	var ours, theirs timings
	for range b.starts {
		ours = append(ours, timed(func() { b.runOffline("Checked ", b.server, "check", plugin) }))
		theirs = append(theirs, timed(func() { b.runOffline("Validating ", b.claude, "plugin", "validate", plugin) }))
	}
	const name, other = "`check` on one Claude Code plugin", "`claude plugin validate`"
	b.table.compare(name, "ms", ours.median(), other, theirs.median(), noTarget)
}
