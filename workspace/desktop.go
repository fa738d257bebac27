package workspace

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

// This file holds what a command needs of the system besides the assets: the clock, a browser, a project's theme.

// Timestamp is the present moment, as JavaScript spells it.
func Timestamp() string { return time.Now().UTC().Format("2006-01-02T15:04:05.000Z") }

// WriteTemporary writes a new file that only the user can read, and gives its key.
func WriteTemporary(pattern, content string) (string, error) {
	file, err := os.CreateTemp("", pattern)
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(content)
	return Key(file.Name()), errors.Join(err, file.Close())
}

// ReadStart gives the first kilobyte of a regular file.
func ReadStart(key string) (string, error) {
	if info, err := os.Stat(nativePath(key)); err == nil && !info.Mode().IsRegular() {
		return "", errors.New("it is not a regular file")
	}
	file, err := os.Open(nativePath(key))
	if err != nil {
		return "", err
	}
	start, err := io.ReadAll(io.LimitReader(file, 1024))
	return string(start), errors.Join(err, file.Close())
}

// Browse opens a file in the program that $BROWSER names, or else in the system's own choice.
func Browse(key string) error {
	command := splitCommand(os.Getenv("BROWSER"))
	switch {
	case len(command) > 0:
	case runtime.GOOS == "darwin":
		command = []string{"open"}
	case runtime.GOOS == "windows":
		command = []string{"rundll32", "url.dll,FileProtocolHandler"}
	default:
		command = []string{"xdg-open"}
	}
	browser := exec.Command(command[0], append(command[1:], nativePath(key))...)
	if err := browser.Start(); err != nil {
		return err
	}
	// An opener ends at once, and its status says whether it found a browser. A browser itself runs on.
	ended := make(chan error, 1)
	go func() { ended <- browser.Wait() }()
	select {
	case err := <-ended:
		return err
	case <-time.After(time.Second):
		return nil
	}
}

// commandWord is a run of characters in which any space is within quotes, and quotedPart one such stretch.
var (
	commandWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	quotedPart  = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// splitCommand gives a program and its arguments. A backslash is an ordinary character, as in a Windows path.
func splitCommand(line string) []string {
	if _, err := exec.LookPath(line); err == nil {
		return []string{line} // a program's path alone needs no quotes
	}
	var words []string
	for _, word := range commandWord.FindAllString(line, -1) {
		words = append(words, quotedPart.ReplaceAllString(word, "$1$2"))
	}
	return words
}

// builtFolders hold a project's output or its dependencies, and not its source.
var builtFolders = []string{"node_modules", "dist", "build", "out", "coverage", "target", "vendor", "design-systems"}

// FilesUnder lists the regular files of a project whose names pass a test, the shallowest first. It follows no link.
func FilesUnder(folder string, wanted func(name string) bool) (keys []string, isFolder bool) {
	const maxFolders, maxFiles = 5000, 300
	queue := []string{folder}
	for i := 0; i < min(len(queue), maxFolders) && len(keys) < maxFiles; i++ {
		entries, err := os.ReadDir(nativePath(queue[i]))
		if err != nil && i == 0 {
			return nil, false
		}
		for _, entry := range entries {
			name := entry.Name()
			switch {
			case strings.HasPrefix(name, "."):
			case entry.IsDir() && !slices.Contains(builtFolders, name):
				queue = append(queue, path.Join(queue[i], name))
			case entry.Type().IsRegular() && wanted(name):
				keys = append(keys, path.Join(queue[i], name))
			}
		}
	}
	return keys, true
}
