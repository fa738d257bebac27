package theme_test

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"testing"

	"od-lsp/core/design"
	"od-lsp/core/text"
	"od-lsp/core/theme"
	"od-lsp/tools/fixture"
)

func diskOf(files map[string]string) theme.Disk {
	return func(key string) (*text.File, error) {
		content, found := files[strings.TrimPrefix(key, "/")]
		if !found {
			return nil, errors.New("no such file")
		}
		return &text.File{Path: key, Text: content}, nil
	}
}

// describe lists what a theme gives that the schema's defaults do not.
func describe(found *theme.Theme, err error) []string {
	if err != nil {
		return []string{"error: " + err.Error()}
	}
	lines := []string{"read " + strings.Join(found.Files, " ")}
	for i, binding := range found.Tokens {
		if binding != design.Defaults()[i] {
			lines = append(lines, fmt.Sprintf("%s: %s (%s)", binding.Name, binding.Value,
				strings.TrimSpace(string(binding.Confidence)+" "+binding.Source+binding.StandIn)))
		}
	}
	for _, binding := range found.Dark {
		lines = append(lines, "dark "+binding.Name+": "+binding.Value)
	}
	for _, binding := range found.Light {
		lines = append(lines, "light "+binding.Name+": "+binding.Value)
	}
	for _, unread := range found.Unread {
		lines = append(lines, unread.String())
	}
	return append(lines, found.Notes...)
}

// Each archive is a project. One whose comment starts with "Folder" is searched; of any other, the first file is read.
func TestThemes(t *testing.T) {
	fixture.Each(t, "themes", func(t *testing.T, archive *fixture.Archive) {
		read := func(files map[string]string) []string {
			if !strings.HasPrefix(archive.Comment, "Folder") {
				return describe(theme.Read("/"+archive.Names[0], diskOf(files)))
			}
			var keys []string
			for _, name := range archive.Names {
				isInstalled := strings.Contains(name, "node_modules/")
				if !isInstalled && (theme.MayHold(path.Base(name)) || theme.InTokenFolder(name)) {
					keys = append(keys, "/"+name)
				}
			}
			return describe(theme.Choose("/", keys, diskOf(files)))
		}
		want := read(archive.Files)
		archive.Expect(t, fixture.Want(want))

		asWindowsSaves := map[string]string{}
		for name, content := range archive.Files {
			asWindowsSaves[name] = text.BOM + strings.ReplaceAll(content, "\n", "\r\n")
		}
		if got := read(asWindowsSaves); strings.Join(got, "\n") != strings.Join(want, "\n") {
			t.Errorf("with a BOM and CRLF:\n%s", strings.Join(got, "\n"))
		}
	})
}

func TestBadInputNamesItsCause(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"tailwind.config.ts": {"export default {}", "never runs one. Export the theme as CSS variables"},
		"utf16.css":          {"\xff\xfe:\x00r\x00", "not UTF-8"},
		"cut.json":           {"{\n\"a\": [1 : }", "not JSON: on line 2"},
		"plain.css":          {"p { color: red }", "declares no custom properties"},
	} {
		_, err := theme.Read("/"+name, diskOf(map[string]string{name: c.content}))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// chain is a file in which the accent is reached through a number of aliases.
func chain(length int, start, link, end string) string {
	var out strings.Builder
	out.WriteString(start)
	for i := range length {
		fmt.Fprintf(&out, link, i, i+1)
	}
	fmt.Fprintf(&out, end, length)
	return out.String()
}

func TestInputThatMultipliesEndsWithItsCause(t *testing.T) {
	for _, each := range [][2]string{
		{chain(60, ":root { --bg: var(--a0);", "--a%d: var(--a%d) var(--a%[2]d);", "--a%d: red }"), "longer than 4096"},
		{chain(60, `{"bg": "{a0}",`, `"a%d": "{a%d} {a%[2]d}",`, `"a%d": "red"}`), "longer than 4096"},
		{
			chain(60, `{`, `"a%d": {"x": {"$extends": "{a%d}"}, "y": {"$ref": "#/a%[2]d"}},`, `"a%d": {}}`),
			"without end",
		},
		{`{"a": {"b": {"$extends": "{a}"}}}`, "without end"},
		{
			`{"resolutionOrder": [{"$ref": "#/sets/a"}], "sets": {"a": {"sources": [{"$ref": "#/sets/a"}]}}}`,
			"without end",
		},
		{`{"resolutionOrder": [{"$ref": "gone.json"}]}`, "cannot read gone.json"},
		{`{"resolutionOrder": [{"$ref": "#/sets/gone"}]}`, "there is nothing at #/sets/gone"},
		{strings.Repeat(`@import "empty";`, 201), "follows at most 200 imports"},
	} {
		content, want := each[0], each[1]
		_, err := theme.Read("/theme", diskOf(map[string]string{"theme": content, "empty": ""}))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: %v", content, err)
		}
	}
}

func BenchmarkAliases(b *testing.B) {
	for _, length := range []int{2000, 20000} {
		for format, content := range map[string]string{
			"css":  chain(length, ":root { --accent: var(--a0);", "--a%d: var(--a%d);", "--a%d: red }"),
			"json": chain(length, `{"set": {"accent": "{a0}",`, `"a%d": "{a%d}",`, `"a%d": "red"}}`),
		} {
			b.Run(fmt.Sprint(format, length), func(b *testing.B) {
				for b.Loop() {
					_, err := theme.Read("/theme", diskOf(map[string]string{"theme": content}))
					fixture.Must(b, err)
				}
			})
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`:root { --bg: light-dark(#fff, #000); --radius: 4; } .dark { --text: 0 0% 0% }`)
	f.Add(`{"cssVars": {"light": {"primary": "red; } p { color: red", "a b": "1"}}}`)
	f.Add(`{"a": {"$value": "{b}"}, "b": {"$value": {"colorSpace": "srgb", "components": [1]}}, "c": [[], {}]}`)
	f.Add(`@layer a; @import "theme" layer(b) print; html:not(.dark) { & body, [x="y" i] { --bg: --alpha(red / 5%) } }`)
	f.Add(`{"bg": {"$ref": "#/a/b/$value/0"}, "a": {"$extends": "{c}"}, "c": {"b": {"$value": ["red"]}}}`)
	f.Add(`{"resolutionOrder": [{"contexts": {"light": [{"bg": "red"}], "dark": [{"$ref": "#/x"}]}}], "x": {}}`)
	f.Fuzz(func(t *testing.T, content string) {
		found, err := theme.Read("/theme", diskOf(map[string]string{"theme": content}))
		if err != nil {
			return
		}
		written := design.ParseTokens(&text.File{Text: design.WriteTokens(found.Tokens, true)})
		if len(written.Problems)+len(written.Missing()) > 0 || len(written.Variables) != len(found.Tokens) {
			t.Errorf("the tokens do not read back:\n%s", written.File.Text)
		}
	})
}
