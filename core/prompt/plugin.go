package prompt

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/pathkey"
	"od-lsp/core/plugin"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// The sizes of Open Design's own words around the pieces of a plugin's block.
const (
	titleFrame       = 53
	descriptionFrame = 2
	briefFrame       = 35
	inputsFrame      = 146
	inputFrame       = 9
	atomsFrame       = 98
	atomFrame        = 5
)

// block gathers the author's words in a part that the host lays out, and the size of the whole.
type block struct {
	lines []string
	chars int
}

func (b *block) add(frame int, pieces ...string) {
	b.chars += frame
	for _, piece := range pieces {
		b.chars += js.Units(piece)
	}
	if len(pieces) > 0 {
		b.lines = append(b.lines, strings.Join(pieces, "  "))
	}
}

func (b *block) part(name string, from *text.File, note string) Part {
	return Part{Part: name, From: from.Path, Chars: b.chars, Text: strings.Join(b.lines, "\n"), Note: note}
}

func (r *run) addPlugin() {
	if r.plugin == nil {
		return
	}
	p := r.plugin.Plugin
	var b block
	b.add(titleFrame, cmp.Or(p.Manifest.Get("title").String(), p.ID()), p.ID(), p.Manifest.Get("version").String())
	description := js.Trim(p.Manifest.Get("description").String())
	if description != "" {
		b.add(descriptionFrame, description)
	}
	if brief := briefOf(p, description); brief != "" {
		b.add(briefFrame, brief)
	}
	addInputs(&b, p)
	for i, atom := range p.OD("context", "atoms").Strings() {
		if i == 0 {
			b.add(atomsFrame)
		}
		b.add(atomFrame, atom.Str)
	}
	r.add(b.part("plugin", p.Sidecar.File, "its title, description, brief and inputs"))
	r.addAtoms()
}

// briefOf is the query with its placeholders unfilled.
func briefOf(p *plugin.Plugin, description string) string {
	query := p.OD("useCase", "query")
	if query.Is(tree.Map) && len(query.Entries) > 0 {
		query = cmp.Or(query.Get("en"), query.Entries[0].Value)
	}
	firstLine, _, _ := strings.Cut(description, "\n")
	return js.Trim(cmp.Or(query.String(), firstLine))
}

// addInputs counts those with a default, since what a user types is not known.
func addInputs(b *block, p *plugin.Plugin) {
	values := map[string]string{}
	for _, input := range p.OD("inputs").Elements() {
		if value := plugin.Default(input); value != nil {
			values[input.Get("name").String()] = skill.Stringify(value)
		}
	}
	for i, name := range slices.Sorted(maps.Keys(values)) {
		if i == 0 {
			b.add(inputsFrame)
		}
		b.add(inputFrame, name, values[name])
	}
}

// addAtoms sends the instructions of every stage at once, each atom the first time only.
func (r *run) addAtoms() {
	folder := r.atomsFolder()
	var seen, silent []string
	for _, stage := range r.plugin.Plugin.Pipeline() {
		for _, atom := range stage.Atoms {
			if slices.Contains(seen, atom) {
				continue
			}
			seen = append(seen, atom)
			var part Part
			if folder != "" && vocab.KebabName.Fits(atom) {
				part = r.pluginFile("atom", path.Join(folder, atom, vocab.SkillFile))
			}
			if part.Text == "" {
				silent = append(silent, english.Quote(atom))
			}
			part.Note = "in the " + string(stage.Origin) + " stage " + stage.ID
			r.add(part)
		}
	}
	switch {
	case len(silent) == 0:
	case folder == "":
		r.note("Open Design also sends the instructions that it has for the atoms %s. %s",
			english.List(silent, "and"), needsCheckout)
	default:
		r.note("These atoms have no instructions, so they add no text: %s.", english.List(silent, "and"))
	}
}

// atomsFolder is that of the checkout which holds the plugin or its craft. It is empty if there is none.
func (r *run) atomsFolder() string {
	checkouts := slices.Collect(pathkey.Ancestors(r.plugin.Folder))
	craft, _ := r.snapshot.Catalog.Visible(vocab.CraftRef, r.plugin)
	for _, entry := range craft {
		if checkout := path.Dir(entry.Root.Path); entry.Path != "" && !slices.Contains(checkouts, checkout) {
			checkouts = append(checkouts, checkout)
		}
	}
	for _, checkout := range checkouts {
		folder := path.Join(checkout, vocab.PluginsFolder, vocab.OfficialFolder, "atoms")
		if r.plugin.Disk.Stat(folder).IsFolder {
			return folder
		}
	}
	return ""
}
