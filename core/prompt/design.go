package prompt

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// The sizes of Open Design's own words about a design system.
const (
	defaultUsageSize = 321
	summaryFrame     = 131
	groupFrame       = 24
	emptyListSize    = 4
	indexFrame       = 57
	indexedFrame     = 5
)

var importModeSizes = map[string]int{"normalized": 188, "hybrid": 207}

const (
	hostsWords   = "Open Design's own words"
	noComponents = "Open Design sends an error in place of every component"
)

func (r *run) addDesign() {
	if r.design == nil || r.design.Design == nil {
		return
	}
	d := r.design.Design
	var manifest *tree.Node
	if d.UsesManifest() {
		manifest = d.Manifest.Root
	}
	usage := r.designFile(cmp.Or(manifest.Get("usage").String(), "USAGE.md"))
	if usage != nil && js.Trim(usage.Text) != "" {
		r.add(Part{Part: "usage", File: usage.Path, Text: js.Trim(usage.Text)})
	} else {
		r.add(Part{Part: "default-usage", Chars: defaultUsageSize, Note: hostsWords + ", as there is no USAGE.md"})
	}
	r.add(Part{Part: "design", File: d.Prose.File.Path, Text: js.Trim(d.Prose.File.Text)})
	r.add(Part{Part: "import-mode", Chars: importModeSizes[manifest.Get("importMode").String()], Note: hostsWords})
	if d.Tokens != nil {
		r.add(tokensPart(d.Tokens.File))
	}
	switch {
	case d.Manifest != nil && (!d.Manifest.Valid() || d.Manifest.Get("id").String() != d.ID):
		r.note("%s is not JSON, or its id is not the folder's name, so %s.", vocab.ManifestFile, noComponents)
	case manifest.Get("runtime") != nil:
		r.addIntents(manifest.Get("runtime", "intents").String())
	default:
		r.addComponents(manifest)
	}
	r.addFileIndex(manifest)
}

// designFile reads only a regular file of the package.
func (r *run) designFile(relative string) *text.File {
	if item, _, presence := r.design.Listing.Find(relative); presence != index.Present || item.Kind != index.Regular {
		return nil
	}
	file, err := r.design.Disk.Read(path.Join(r.design.Folder, relative))
	if err != nil {
		return nil
	}
	return file
}

func tokensPart(file *text.File) Part {
	part := Part{Part: "tokens", File: file.Path, Text: js.Trim(file.Text)}
	all := js.Units(part.Text)
	if comments := all - js.Units(css.StripComments(part.Text)); comments > 0 {
		part.Note = fmt.Sprintf("%d%% of it is comments", 100*comments/all)
	}
	return part
}

func (r *run) addIntents(name string) {
	file := r.designFile(name)
	if file == nil {
		r.note("The manifest's runtime files cannot be read, so %s.", noComponents)
		return
	}
	var b block
	for _, mapping := range jsondoc.Parse(file).Root.Get("mappings").Elements() {
		var pieces []string
		for _, key := range []string{"intent", "component", "variant", "description"} {
			if value := mapping.Get(key).String(); value != "" {
				pieces = append(pieces, value)
			}
		}
		b.add(0, pieces...)
	}
	r.add(b.part("intents", file, "a line for each mapping; the host's words in each line are not counted"))
}

// The most that the summary names of each group.
const (
	shownSelectors = 8
	shownTokens    = 10
)

func (r *run) addComponents(manifest *tree.Node) {
	isPageHidden := manifest != nil && manifest.Get("files", "components") == nil
	inventory, from := r.design.Design.InventoryForPrompt(isPageHidden)
	if inventory == nil {
		return
	}
	b := block{chars: summaryFrame + js.Units(inventory.Get("brandId").String())}
	for _, key := range []string{"selectorCount", "classCount"} {
		b.chars += len(inventory.Get("fixture", key).JSON(""))
	}
	for _, key := range []string{"declared", "referenced"} {
		b.chars += len(strconv.Itoa(len(inventory.Get("tokens", key).Elements())))
	}
	shown := map[string]bool{}
	first := func(list *tree.Node, most int) string {
		words := tree.Texts(list.Strings())
		words = words[:min(len(words), most)]
		maps.Copy(shown, text.Set(words))
		if len(words) == 0 {
			b.chars += emptyListSize
		}
		return strings.Join(words, ", ")
	}
	for _, group := range inventory.Get("groups").Elements() {
		if group.Get("present").IsTrue() {
			selectors := first(group.Get("selectors"), shownSelectors)
			tokens := first(group.Get("tokenReferences"), shownTokens)
			b.add(groupFrame, group.Get("label").String(), selectors, tokens)
		}
	}
	r.add(b.part("component-summary", from, "names only; the page's markup and CSS are not sent"))
	r.noteUnshown("selector", inventory.Get("selectors"), shown)
	r.noteUnshown("token", inventory.Get("tokens", "referenced"), shown)
}

func (r *run) noteUnshown(noun string, all *tree.Node, shown map[string]bool) {
	lost := slices.DeleteFunc(tree.Texts(all.Strings()), func(word string) bool { return shown[word] })
	if len(lost) > 0 {
		r.note("The component summary leaves out %s of the page: %s.",
			english.Count(len(lost), noun), strings.Join(lost, ", "))
	}
}

// indexedFiles are the keys of a manifest whose files the index names, and the size of the host's label for each.
var indexedFiles = []struct {
	keys  []string
	label int
}{
	{[]string{"assetsDir"}, 12},
	{[]string{"sourceFiles", "scanned"}, 29},
	{[]string{"sourceFiles", "evidence"}, 21},
	{[]string{"sourceFiles", "tokens"}, 21},
	{[]string{"sourceFiles", "report"}, 29},
	{[]string{"sourceFiles", "snippets"}, 20},
	{[]string{"files", "designTokens"}, 26},
	{[]string{"files", "tailwind"}, 29},
}

// addFileIndex names the files that the model may fetch.
func (r *run) addFileIndex(manifest *tree.Node) {
	b := block{chars: indexFrame}
	add := func(name string, labelSize int) {
		if name != "" {
			b.add(indexedFrame+labelSize, name)
			r.OnDemand = append(r.OnDemand, path.Join(r.design.Folder, name))
		}
	}
	for _, page := range manifest.Get("preview", "pages").Elements() {
		label := strings.Trim(page.Get("title").String()+"; "+page.Get("role").String(), "; ")
		add(page.Get("path").String(), js.Units(label))
	}
	for _, font := range manifest.Get("fonts").Elements() {
		add(font.Get("file").String(), js.Units(font.Get("family").String()))
	}
	for _, indexed := range indexedFiles {
		add(manifest.Get(indexed.keys...).String(), indexed.label)
	}
	if len(b.lines) > 0 {
		r.add(b.part("file-index", manifest.File, "the names of files that the model may fetch"))
	}
}
