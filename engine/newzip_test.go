package engine_test

import (
	"archive/zip"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"od-lsp/core/vocab"
	"od-lsp/engine"
	"od-lsp/tools/fixture"
	"od-lsp/workspace"
)

// importZip makes skills/ebb from an archive. Content that starts with "-> " is a link, and with "#!" executable.
func importZip(t *testing.T, entries map[string]string) (*fixture.Tree, engine.Created, error) {
	t.Helper()
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for name, content := range entries {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if strings.HasPrefix(content, "-> ") {
			header.SetMode(fs.ModeSymlink | 0o777)
		} else if strings.HasPrefix(content, "#!") {
			header.SetMode(0o755)
		}
		writer, err := archive.CreateHeader(header)
		fixture.Must(t, err)
		_, err = writer.Write([]byte(strings.TrimPrefix(content, "-> ")))
		fixture.Must(t, err)
	}
	fixture.Must(t, archive.Close())
	tree := fixture.New(t, map[string]string{"tide.zip": packed.String()})
	created, err := engine.New(engine.NewOptions{
		Environment: tree.Environment(), Dir: tree.Root, Kind: "skill", Name: "ebb", From: "tide.zip",
	})
	return tree, created, err
}

func TestAZipGivesItsOneSkill(t *testing.T) {
	for _, top := range []string{"", "./", "tide/", `repository-main\skills\tide\`} {
		tree, created, err := importZip(t, map[string]string{
			top + "SKILL.md": tideText, top + "run.sh": "#!/bin/sh", top + "examples/a/SKILL.md": "an example",
			top + ".env": "secret", top + "link": "-> ../../elsewhere", top + ".git/config": "",
			"__MACOSX/tide/SKILL.md": "",
		})
		fixture.Must(t, err)
		copied := fixture.ReadFiles(t, tree.Key("skills/ebb"))
		names := slices.Sorted(maps.Keys(copied))
		if !slices.Equal(names, []string{"SKILL.md", "examples/a/SKILL.md", "run.sh"}) {
			t.Errorf("under %q, the copy has %v", top, names)
		}
		if !strings.Contains(copied["SKILL.md"], "name: ebb") || workspace.Exists(tree.Key("skills/ebb/link")) {
			t.Errorf("under %q, the name is old or the link was made", top)
		}
		script, err := os.Stat(tree.Key("skills/ebb/run.sh"))
		fixture.Must(t, err)
		if runtime.GOOS != "windows" && script.Mode()&0o100 == 0 {
			t.Errorf("under %q, the script cannot be run", top)
		}
		notes := strings.Join(created.Notes, "\n")
		if !strings.Contains(notes, ".env.") || !strings.Contains(notes, "link.") {
			t.Errorf("under %q, the notes are %q", top, notes)
		}
	}
}

func TestAZipThatIsRefusedLeavesNothing(t *testing.T) {
	for _, each := range []struct{ name, content, reason string }{
		{"tide/../../out.txt", "", "outside the new folder"},
		{`tide\..\..\out.txt`, "", "outside the new folder"},
		{"/out.txt", "", "outside the new folder"},
		{"C:/out.txt", "", "outside the new folder"},
		{"other/SKILL.md", tideText, "it holds 2 skills"},
		{"tide/SKILL.md/inner", "", "cannot create"},
		{"tide/large.bin", strings.Repeat("0", vocab.InstallLimit), "more than 50 MiB"},
	} {
		tree, _, err := importZip(t, map[string]string{"tide/SKILL.md": tideText, each.name: each.content})
		if err == nil || !strings.Contains(err.Error(), each.reason) || len(tree.Files()) > 1 {
			t.Errorf("%s: got %v, and %d files", each.name, err, len(tree.Files()))
		}
	}
}
