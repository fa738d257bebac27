package ide_test

import (
	"fmt"
	"strings"
	"testing"

	"od-lsp/core/text"
	"od-lsp/ide"
	"od-lsp/tools/fixture"
)

// extract also makes the edits of the files beside the skill's, in the map that holds them.
func extract(t *testing.T, body, heading string, beside map[string]string) (name, rest, moved string) {
	const file = ".claude/skills/tide/SKILL.md"
	header := "---\nname: tide\ndescription: Tides.\n---\n"
	if strings.Contains(body, "\r") {
		header = strings.ReplaceAll(header, "\n", "\r\n")
	}
	files := map[string]string{file: header + body}
	for name, content := range beside {
		files[".claude/skills/tide/"+name] = content
	}
	tree := fixture.New(t, files)
	view, _ := tree.Snapshot().View(tree.Key(file))
	name, change := ide.ExtractSection(view, strings.Index(view.File.Text, heading))
	if name == "" {
		return "", "", ""
	}
	for _, edits := range text.EditsByFile(change.Edits) {
		edited := text.Apply(edits[0].File.Text, edits)
		if side := strings.TrimPrefix(edits[0].File.Path, view.Asset.Folder+"/"); side != "SKILL.md" {
			beside[side] = edited
		} else {
			rest = strings.TrimPrefix(edited, header)
		}
	}
	return name, rest, change.Creates[0].Text
}

func TestAnExtractedSectionKeepsItsLinks(t *testing.T) {
	const body = `# Tides
See [neaps](#neap-tides), [ports](#ports) and [the law][law].

## Ports

Use [the script](./scripts/get.py), [a list](references/ports.md#north), [the start](#tides) and ![map][map].

### Neap tides

[Up](#neap-tides), [far](../other/SKILL.md), [web](https://example.com/a), ` + "`[code](a.md)`" + `.

[law]: law.md

## Units
Metres.

[map]: assets/map.png
`
	const wantRest = `# Tides
See [neaps](references/ports-2.md#neap-tides), [ports](#ports) and [the law][law].

## Ports

Read [references/ports-2.md](references/ports-2.md).

[law]: law.md

## Units
Metres.

[map]: assets/map.png
`
	const wantMoved = `## Ports

Use [the script](../scripts/get.py), [a list](ports.md#north), [the start](../SKILL.md#tides) and ![map][map].

### Neap tides

[Up](#neap-tides), [far](../../other/SKILL.md), [web](https://example.com/a), ` + "`[code](a.md)`" + `.

[law]: ../law.md

[map]: ../assets/map.png
`
	for _, lineEnd := range []string{"\n", "\r\n"} {
		spelt := strings.NewReplacer("\n", lineEnd).Replace
		name, rest, moved := extract(t, spelt(body), "## Ports", map[string]string{"references/ports.md": "Taken."})
		if name != "references/ports-2.md" || rest != spelt(wantRest) || moved != spelt(wantMoved) {
			t.Errorf("got %s, the skill\n%q\nand the side file\n%q", name, rest, moved)
		}
	}
}

func TestHTMLAndOtherFilesFollowAnExtractedSection(t *testing.T) {
	const section = "## Ports\n<details><a href=\"%s\"><img src='%s'></a><br></details>\n\n" +
		"<a href=\"https://example.com\">Web</a>, `<img src=\"a.png\"> </b>` and Wick[^1].\n\n" +
		"### Neaps\n[^1]: A port.\n"
	const links = "[a](%[1]s#neaps), <a href=\"%[1]s#neaps\">b</a>, [c](../SKILL.md#ports), [d](SKILL.md#neaps)"
	beside := map[string]string{"docs/more.md": fmt.Sprintf(links, "../SKILL.md")}
	_, rest, moved := extract(t, "# Tides\n"+fmt.Sprintf(section, "#tides", "assets/map.png"), "## Ports", beside)
	if moved != fmt.Sprintf(section, "../SKILL.md#tides", "../assets/map.png") {
		t.Errorf("got the skill %q and the side file %q", rest, moved)
	}
	if got := beside["docs/more.md"]; got != fmt.Sprintf(links, "../references/ports.md") {
		t.Errorf("the other file became %q", got)
	}
}

func TestWhatCannotBeExtracted(t *testing.T) {
	for why, body := range map[string]string{
		"a side file gets no arguments": "## Ports\nList $ARGUMENTS.\n",
		"its footnote stays":            "## Ports\nWick[^1].\n## Units\n[^1]: A port.\n",
		"another's footnote is in it":   "Wick[^1].\n## Ports\nMany.\n\n[^1]: A port.\n",
		"it ends an element":            "<details>\n\n## Ports\nWick\n\n</details>\n",
		"it starts an element":          "## Ports\n<details>\n\n## Units\n</details>\n",
		"a srcset is not followed":      "## Ports\n<img srcset=\"a.png 1x, b.png 2x\">\n",
		"a link may mean two headings":  "[a](#map)\n### Map\n## Ports\n### Map\nWick\n",
		"a link names the file":         "## Ports\n[a](SKILL.md#map)\n### Map\nWick\n",
		"it is empty":                   "## Ports\n\n## Units\nMetres.\n",
		"it is code":                    "```\n## Ports\nWick\n```\n",
	} {
		if name, _, _ := extract(t, body, "## Ports", nil); name != "" {
			t.Errorf("%s was offered, although %s", name, why)
		}
	}
}

func TestAnUnderlinedHeadingInAnotherScriptIsExtracted(t *testing.T) {
	name, rest, moved := extract(t, "潮汐 表\n---\n    code\n", "潮汐", nil)
	leavesLink := strings.HasPrefix(rest, "潮汐 表\n---\nRead [")
	if name != "references/潮汐-表.md" || !leavesLink || moved != "潮汐 表\n---\n    code\n" {
		t.Errorf("got %s, %q and %q", name, rest, moved)
	}
}
