package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/skill"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// SkillView is a skill as each host reads it.
type SkillView struct {
	Heading
	OpenDesign OpenDesignReading `json:"open-design"`
	Harness    HarnessReading    `json:"dsh"`
	// Rows compare the hosts, key by key.
	Rows []SkillRow `json:"-"`
	// SideFiles are those that Open Design announces.
	SideFiles []string `json:"-"`
}

// SkillRow is one key, and in a few words what each host makes of it.
type SkillRow struct{ Key, OpenDesign, Harness string }

// OpenDesignReading is a skill in Open Design's registry.
type OpenDesignReading struct {
	Loads bool `json:"loads"`
	*RegistryEntry
}

// RegistryEntry is what Open Design lists of a skill that loads.
type RegistryEntry struct {
	ID                   string       `json:"id"`
	Description          string       `json:"description"`
	Triggers             []*tree.Node `json:"triggers"`
	Mode                 string       `json:"mode"`
	Surface              string       `json:"surface"`
	Platform             *string      `json:"platform"`
	Scenario             string       `json:"scenario"`
	Category             *string      `json:"category"`
	CraftRequires        []string     `json:"craftRequires"`
	CritiquePolicy       *string      `json:"critiquePolicy"`
	Featured             *float64     `json:"featured"`
	DesignSystemRequired bool         `json:"designSystemRequired"`
	ExamplePrompt        string       `json:"examplePrompt"`
	Derived              []string     `json:"derived"`
}

// HarnessReading is a skill in DeepSeek Harness.
type HarnessReading struct {
	Loads  bool       `json:"loads"`
	Reason skill.Drop `json:"reason,omitempty"`
	*HarnessEntry
}

// HarnessEntry is what DeepSeek Harness keeps of a skill that loads.
type HarnessEntry struct {
	Name           string  `json:"name"`
	Description    string  `json:"description"`
	WhenToUse      *string `json:"whenToUse"`
	ModelInvocable bool    `json:"modelInvocable"`
	UserInvocable  bool    `json:"userInvocable"`
}

// cellWidth is the most characters of a value in a row.
const cellWidth = 48

func viewSkill(a *index.Asset, catalog *index.Catalog, dir string) *SkillView {
	var registered *skill.Registered
	if !a.IsFile() {
		registered = a.Skill.Registered(a.Examples())
	}
	view := &SkillView{
		Heading:    headingOf(catalog.SkillStatus(a), dir),
		OpenDesign: openDesignReading(registered),
		Harness:    harnessReading(a.Skill.Harness(false)),
		Rows:       skillRows(a, registered),
	}
	if registered != nil && len(a.Listing) > 1 {
		view.SideFiles = sideFiles(a)
	}
	return view
}

func openDesignReading(r *skill.Registered) OpenDesignReading {
	if r == nil {
		return OpenDesignReading{}
	}
	return OpenDesignReading{Loads: true, RegistryEntry: &RegistryEntry{
		ID:                   r.ID,
		Description:          r.Description,
		Triggers:             orEmpty(r.Triggers),
		Mode:                 r.Mode.Value,
		Surface:              r.Surface,
		Platform:             orNull(r.Platform.Value),
		Scenario:             r.Scenario.Value,
		Category:             orNull(r.Category),
		CraftRequires:        orEmpty(r.Craft),
		CritiquePolicy:       orNull(r.CritiquePolicy),
		Featured:             r.Featured,
		DesignSystemRequired: r.NeedsDesignSystem,
		ExamplePrompt:        r.ExamplePrompt,
		Derived:              orEmpty(r.Derived),
	}}
}

func harnessReading(h skill.Harness) HarnessReading {
	if h.Dropped != "" {
		return HarnessReading{Reason: h.Dropped}
	}
	return HarnessReading{Loads: true, HarnessEntry: &HarnessEntry{
		Name:           h.Name,
		Description:    h.Description,
		WhenToUse:      orNull(h.WhenToUse),
		ModelInvocable: h.ModelInvocable,
		UserInvocable:  h.UserInvocable,
	}}
}

// column is one host's side of the rows. Its values are those that the model knows, and nil if it drops the skill.
type column struct {
	host   vocab.Host
	values map[string]string
}

func skillRows(a *index.Asset, registered *skill.Registered) []SkillRow {
	verdict := func(host vocab.Host) string {
		if reason := a.DroppedBy(host); reason != "" {
			return "no: " + reason
		}
		return "yes"
	}
	rows := []SkillRow{{"loads", verdict(vocab.OpenDesign), verdict(vocab.DSH)}}
	openDesign := column{vocab.OpenDesign, registeredValues(registered)}
	harness := column{vocab.DSH, harnessValues(a.Harness())}
	eachLeaf(vocab.Skill, "", func(key string, field *vocab.Field) {
		keys := strings.Split(key, ".")
		written := a.Skill.Written.Get(keys...)
		row := SkillRow{
			Key:        key,
			OpenDesign: openDesign.cell(key, field, written, a.Skill.Lines.Root.Get(keys...)),
			Harness:    harness.cell(key, field, written, written),
		}
		if row.OpenDesign != "" || row.Harness != "" {
			rows = append(rows, row)
		}
	})
	if registered != nil && len(registered.Derived) > 0 {
		cards := english.Shorten(strings.Join(registered.Derived, ", "), cellWidth)
		rows = append(rows, SkillRow{Key: "example cards", OpenDesign: cards})
	}
	return rows
}

func (c column) cell(key string, field *vocab.Field, written, read *tree.Node) string {
	if c.values == nil {
		return ""
	}
	value, modelled := c.values[key]
	usable := field.ReadBy(c.host) && (field.Accepts(read) || c.host == vocab.DSH && modelled)
	if !modelled && usable {
		value = cmp.Or(read.Str, jsondoc.Inline(read))
	}
	value = english.Shorten(value, cellWidth)
	switch {
	case written != nil && !field.ReadBy(c.host):
		return "(not read)"
	case written != nil && !usable:
		ignored := english.Shorten(jsondoc.Inline(cmp.Or(read, written)), 24)
		return strings.TrimSpace(value + " (ignores " + ignored + ")")
	}
	return value
}

func registeredValues(r *skill.Registered) map[string]string {
	if r == nil {
		return nil
	}
	featured := ""
	if r.Featured != nil {
		featured = js.FormatNumber(*r.Featured)
	}
	return map[string]string{
		"name":                      r.ID,
		"description":               r.Description,
		"triggers":                  strings.TrimSuffix(jsondoc.Inline(tree.NewList(r.Triggers...)), "[]"),
		"od.mode":                   guessed(r.Mode),
		"od.surface":                r.Surface,
		"od.platform":               guessed(r.Platform),
		"od.scenario":               guessed(r.Scenario),
		"od.category":               r.Category,
		"od.craft.requires":         strings.Join(r.Craft, ", "),
		"od.critique.policy":        r.CritiquePolicy,
		"od.featured":               featured,
		"od.design_system.requires": fmt.Sprint(r.NeedsDesignSystem),
		"od.example_prompt":         r.ExamplePrompt,
	}
}

func harnessValues(h skill.Harness) map[string]string {
	if h.Dropped != "" {
		return nil
	}
	return map[string]string{
		"name":                 h.Name,
		"description":          js.Squeeze(h.Description),
		"whenToUse":            h.WhenToUse,
		vocab.DisableModelKey:  fmt.Sprint(!h.ModelInvocable),
		vocab.UserInvocableKey: fmt.Sprint(h.UserInvocable),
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

const maxSideFiles = 100

func sideFiles(a *index.Asset) []string {
	var names []string
	for _, span := range a.Skill.SideFiles() {
		name := a.Skill.File.Slice(span)
		if _, _, presence := a.Listing.Find(name); presence == index.Absent {
			name += " (absent)"
		}
		if !slices.Contains(names, name) && len(names) < maxSideFiles {
			names = append(names, name)
		}
	}
	return names
}
