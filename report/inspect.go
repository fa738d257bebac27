package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/plugin"
	"od-lsp/core/skill"
	"od-lsp/core/tree"
	"od-lsp/core/until"
	"od-lsp/core/vocab"
)

const cellWidth = 48

func dash(value any) string {
	if value == nil || value == "" {
		return "-"
	}
	return fmt.Sprint(value)
}

// Inspect shows a person what the hosts make of a subject.
func (p *Printer) Inspect(s Subject, catalog *index.Catalog) {
	heading := func(status index.Status) {
		p.printf("%s  %s\n%s: %s\n\n", p.paint(bold, english.Printable(status.Kind.String()+" "+status.Name)), p.paint(dim, english.Printable(p.path(status.Place.File.Path))),
			status.Host.Title(), status.Describe(p.From))
	}
	switch s.Kind {
	case vocab.SkillRef:
		heading(catalog.SkillStatus(s.Asset))
		p.inspectSkill(s.Asset)
	case vocab.PluginRef:
		if heading(s.PluginStatus()); s.Plugin.Refusal() == "" {
			p.inspectPlugin(s.Plugin)
		}
	default:
		heading(s.DesignStatus())
		p.inspectDesign(s.Design)
	}
}

func (p *Printer) inspectSkill(a *index.Asset) {
	verdict := func(host vocab.Host) string {
		if reason := a.DroppedBy(host); reason != "" {
			return "no: " + reason
		}
		return "yes"
	}
	rows := [][]string{{"", "OPEN DESIGN", "DEEPSEEK HARNESS"}, {"loads", verdict(vocab.OpenDesign), verdict(vocab.DSH)}}
	r, h := registered(a), a.Harness()
	od, dsh := map[string]string{}, map[string]string{}
	if r != nil {
		od = map[string]string{
			"name": r.ID, "description": r.Description, "triggers": strings.TrimSuffix(jsondoc.Inline(tree.NewList(r.Triggers...)), "[]"),
			"od.mode": guessed(r.Mode), "od.surface": r.Surface, "od.platform": guessed(r.Platform), "od.scenario": guessed(r.Scenario), "od.category": r.Category,
			"od.craft.requires": strings.Join(r.Craft, ", "), "od.critique.policy": r.CritiquePolicy, "od.featured": "",
			"od.design_system.requires": fmt.Sprint(r.NeedsDesignSystem), "od.example_prompt": r.ExamplePrompt,
		}
		if r.Featured != nil {
			od["od.featured"] = js.FormatNumber(*r.Featured)
		}
	}
	if h.Dropped == "" {
		dsh = map[string]string{"name": h.Name, "description": js.Squeeze(h.Description), "whenToUse": h.WhenToUse,
			vocab.DisableModelKey: fmt.Sprint(!h.ModelInvocable), vocab.UserInvocableKey: fmt.Sprint(h.UserInvocable)}
	}
	eachLeaf(vocab.Skill, "", func(key string, field *vocab.Field) {
		keys := strings.Split(key, ".")
		written := a.Skill.Written.Get(keys...)
		cell := func(loads bool, values map[string]string, host vocab.Host, read *tree.Node) string {
			value, modelled := values[key]
			usable := field.ReadBy(host) && (field.Accepts(read) || host == vocab.DSH && modelled)
			if !modelled && usable {
				value = cmp.Or(read.Str, jsondoc.Inline(read))
			}
			switch value = english.Shorten(value, cellWidth); {
			case !loads:
				return ""
			case written != nil && !field.ReadBy(host):
				return "(not read)"
			case written != nil && !usable:
				return strings.TrimSpace(value + " (ignores " + english.Shorten(jsondoc.Inline(cmp.Or(read, written)), 24) + ")")
			}
			return value
		}
		left, right := cell(r != nil, od, vocab.OpenDesign, a.Skill.Lines.Root.Get(keys...)), cell(h.Dropped == "", dsh, vocab.DSH, written)
		if left+right != "" {
			rows = append(rows, []string{key, dash(left), dash(right)})
		}
	})
	if r != nil && len(r.Derived) > 0 {
		rows = append(rows, []string{"example cards", english.Shorten(strings.Join(r.Derived, ", "), cellWidth), "-"})
	}
	p.table("  ", rows)
	var sideFiles []string
	for _, span := range a.Skill.SideFiles() {
		name := a.Skill.File.Slice(span)
		if _, _, presence := a.Listing.Find(name); presence == index.Absent {
			name += " (absent)"
		}
		if !slices.Contains(sideFiles, name) && len(sideFiles) < 100 {
			sideFiles = append(sideFiles, name)
		}
	}
	if r != nil && len(sideFiles) > 0 && len(a.Listing) > 1 {
		p.printf("\n  Side files that Open Design announces: %s\n", strings.Join(sideFiles, ", "))
	}
}

func guessed(setting skill.Setting) string {
	if setting.Guessed {
		return setting.String() + " (guessed)"
	}
	return setting.Value
}

// eachLeaf visits the fields that hold values, by dotted path.
func eachLeaf(parent *vocab.Field, prefix string, visit func(string, *vocab.Field)) {
	for _, field := range parent.Fields {
		if len(field.Fields) > 0 {
			eachLeaf(field, prefix+field.Key+".", visit)
		} else {
			visit(prefix+field.Key, field)
		}
	}
}

func (p *Printer) inspectPlugin(loaded *plugin.Plugin) {
	pipeline := loaded.Pipeline()
	p.printf("  Pipeline (%s): %s\n", english.Printable(loaded.TaskKind()), english.Printable(pipeline.String()))
	var rows [][]string
	for i, step := range pipeline {
		row := []string{fmt.Sprint(i+1, "."), step.ID, string(step.Origin), strings.Join(step.Atoms, ", "), ""}
		if step.Repeat && step.Until != nil {
			row[4] = "repeats until " + *step.Until + "; " + until.Parse(*step.Until).Outlook()
		}
		rows = append(rows, row)
	}
	p.table("    ", rows)
	p.WriteString("\n")
	p.table("  ", [][]string{
		{"Capabilities", strings.Join(loaded.Capabilities(), ", ")},
		{"A restricted install must grant", cmp.Or(strings.Join(loaded.Grants(), ", "), "nothing")},
		{"Digest", loaded.Digest()},
	})
}

func (p *Printer) inspectDesign(d *design.Package) {
	var rows [][]string
	if d.Unlisted() == "" {
		card := d.Card()
		rows = [][]string{{"Title", card.Title}, {"Category", card.Category}, {"Summary", english.Shorten(card.Summary, 2*cellWidth)}, {"Surface", card.Surface}}
	}
	if d.Manifest != nil {
		rows = append(rows, []string{"Manifest", map[bool]string{true: "valid", false: "invalid"}[d.Manifest.Fits()] +
			map[bool]string{true: ", and used by the catalogue", false: ", and ignored by the catalogue"}[d.UsesManifest()]})
	}
	if d.Tokens == nil {
		p.table("  ", append(rows, []string{"Tokens", "none"}))
		return
	}
	for _, layer := range vocab.Layers {
		declared, total := d.Tokens.Coverage(layer)
		rows = append(rows, []string{layer.Name, fmt.Sprintf("%d of %d", declared, total)})
	}
	p.table("  ", append(rows, []string{"Importer's score", d.Contract().String()}))
	p.WriteString("\n")
	for _, token := range vocab.Tokens {
		if color, known := d.Tokens.Color(token.Name); known && token.Kind == vocab.Color {
			swatch := ""
			if r, g, b := color.Bytes(); p.Color {
				swatch = p.paint(fmt.Sprintf("48;2;%d;%d;%d", r, g, b), "    ") + " "
			}
			p.printf("  %s\n", strings.TrimSpace(swatch+pad(token.Name, 17)+pad(color.Hex(), 11)+d.Tokens.ContrastNote(token.Name)))
		}
	}
}
