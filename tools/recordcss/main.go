// Command recordcss asks Chromium what it makes of each value in a table, and writes the answers into the table.
// A new row needs only its first two columns: a property and a value.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// page puts the new table in its <pre>. A colour is given as clipped sRGB from 0 to 255, and its alpha.
const page = `<!doctype html><meta charset="utf-8"><pre></pre><script>
const out = document.querySelector('pre');
function verdict(property, value) {
  if (!CSS.supports(property, value)) return 'invalid';
  if (property !== 'color') return 'valid';
  document.body.style.color = 'color(from ' + value + ' srgb r g b / alpha)';
  const { color } = getComputedStyle(document.body);
  const [r, g, b, alpha = 1] = color.slice('color(srgb '.length, -1).split(/[ \/]+/);
  const toByte = (channel) => (Math.min(1, Math.max(0, Number(channel) || 0)) * 255).toFixed(1);
  return [...[r, g, b].map(toByte), (Number(alpha) || 0).toFixed(3)].join(' ');
}
const version = /Chrome\/(\d+)/.exec(navigator.userAgent)[1];
const rows = %s.map(([property, value]) => [property, value, verdict(property, value)].join('\t'));
out.textContent = ['# Recorded from Chromium ' + version + ' by "make record-css".', ...rows, ''].join('\n');
</script>`

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: recordcss TABLE")
		os.Exit(2)
	}
	if err := record(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func record(table string) error {
	old, err := os.ReadFile(table)
	if err != nil {
		return err
	}
	var rows [][]string
	for line := range strings.Lines(string(old)) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
		}
	}
	encoded, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	document, err := load(fmt.Sprintf(page, encoded))
	if err != nil {
		return err
	}
	_, answers, _ := strings.Cut(document, "<pre>")
	answers, _, _ = strings.Cut(answers, "</pre>")
	if !strings.HasPrefix(answers, "# Recorded") {
		return errors.New("the page's script did not finish")
	}
	return os.WriteFile(table, []byte(html.UnescapeString(answers)), 0o644)
}

// load gives a page's document after its script has run.
func load(source string) (string, error) {
	folder, err := os.MkdirTemp("", "recordcss")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	file := filepath.Join(folder, "page.html")
	if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
		return "", err
	}
	flags := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking " +
		"--disable-component-update --disable-sync --dump-dom")
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium does not start as root otherwise
	}
	flags = append(flags, "--user-data-dir="+filepath.Join(folder, "profile"), file)
	document, err := exec.Command(cmp.Or(os.Getenv("CHROMIUM"), "chromium"), flags...).Output()
	return string(document), err
}
