package skills

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/skill"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// otherKeys says which hosts read each top-level key besides the name and the description.
func otherKeys(a *index.Asset) []SkillKey {
	const most = 50
	keys := []SkillKey{}
	for _, entry := range a.Skill.Written.Live() {
		field := vocab.Skill.Child(nil, entry.Key.Str)
		effect := "No host reads it."
		if field != nil {
			effect = host.ReadersOf(field)
		}
		isInRegistry := field != nil && field.ReadBy(vocab.OpenDesign) && a.ForOpenDesign()
		if !isInRegistry && (field == nil || !field.Required) && len(keys) < most {
			value := english.Shorten(js.Squeeze(cmp.Or(entry.Value.Str, jsondoc.Inline(entry.Value))), cellWidth)
			isIgnored := field == nil || !field.ReadBy(a.SkillKeys())
			keys = append(keys, SkillKey{Key: entry.Key.Str, Effect: effect, Value: value, IsIgnored: isIgnored})
		}
	}
	return keys
}

// RegistryEntry is what Open Design lists of a skill that loads, besides its description.
type RegistryEntry struct {
	ID                   string       `json:"id"`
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

// register is nil for a skill that Open Design would not list.
func register(a *index.Asset) *skill.Registered {
	if !a.ReadAlone(host.OpenDesign).Loads() {
		return nil
	}
	return a.Skill.Registered(a.Examples())
}

func registryEntry(r *skill.Registered) *RegistryEntry {
	return &RegistryEntry{
		ID:                   r.ID,
		Triggers:             jsondoc.OrEmpty(r.Triggers),
		Mode:                 r.Mode.Value,
		Surface:              r.Surface,
		Platform:             jsondoc.OrNull(r.Platform.Value),
		Scenario:             r.Scenario.Value,
		Category:             jsondoc.OrNull(r.Category),
		CraftRequires:        jsondoc.OrEmpty(r.Craft),
		CritiquePolicy:       jsondoc.OrNull(r.CritiquePolicy),
		Featured:             r.Featured,
		DesignSystemRequired: r.NeedsDesignSystem,
		ExamplePrompt:        r.ExamplePrompt,
		Derived:              jsondoc.OrEmpty(r.Derived),
	}
}

// cellWidth is the most characters of a value in a row.
const cellWidth = 48

// registryRows shows what Open Design makes of each of its own keys.
func registryRows(a *index.Asset, registered *skill.Registered) []SkillKey {
	var rows []SkillKey
	values := registeredValues(registered)
	eachLeaf(vocab.Skill, "", func(key string, field *vocab.Field) {
		if field.Required || !field.ReadBy(vocab.OpenDesign) && !strings.HasPrefix(key, "od.") {
			return
		}
		keys := strings.Split(key, ".")
		written, read := a.Skill.Written.Get(keys...), a.Skill.Lines.Root.Get(keys...)
		value, isModelled := values[key]
		isUsable := field.ReadBy(vocab.OpenDesign) && field.Accepts(read)
		if !isModelled && isUsable {
			value = cmp.Or(read.Str, jsondoc.Inline(read))
		}
		value = english.Shorten(value, cellWidth)
		if written != nil && !field.ReadBy(vocab.OpenDesign) {
			value = "(not read)"
		} else if written != nil && !isUsable {
			ignored := english.Shorten(jsondoc.Inline(cmp.Or(read, written)), 24)
			value = strings.TrimSpace(value + " (ignores " + ignored + ")")
		}
		if value != "" {
			rows = append(rows, SkillKey{Key: key, Effect: value})
		}
	})
	if len(registered.Derived) > 0 {
		cards := english.Shorten(strings.Join(registered.Derived, ", "), cellWidth)
		rows = append(rows, SkillKey{Key: "example cards", Effect: cards})
	}
	return rows
}

func registeredValues(r *skill.Registered) map[string]string {
	featured := ""
	if r.Featured != nil {
		featured = js.FormatNumber(*r.Featured)
	}
	return map[string]string{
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

func guessed(setting skill.Setting) string {
	if setting.Guessed {
		return setting.String() + " (guessed)"
	}
	return setting.Value
}

// eachLeaf visits the fields that hold values, by dotted path.
func eachLeaf(parent *vocab.Field, prefix string, visit func(string, *vocab.Field)) {
	for _, field := range parent.Fields {
		if len(field.Fields) > 0 && field.Section == vocab.NoSection {
			eachLeaf(field, prefix+field.Key+".", visit)
		} else {
			visit(prefix+field.Key, field)
		}
	}
}

const maxSideFiles = 100

// sideFiles lists those that Open Design announces, which it does only for a folder with more than the skill in it.
func sideFiles(a *index.Asset) []string {
	if len(a.Listing) <= 1 {
		return nil
	}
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
