package daemon

import "encoding/json"

// State is what a daemon says that it holds.
type State struct {
	Version string
	// DataDir is a path on the daemon's machine, as are those of Plugins.
	DataDir           string
	Skills, Templates []Skill
	DesignSystems     []DesignSystem
	Plugins           []Plugin
	Atoms, Craft      []Named
}

// BuiltIn is the Source of an asset in the daemon's own checkout.
const BuiltIn = "built-in"

// Named is an entry of a vocabulary.
type Named struct {
	ID string `json:"id"`
}

// Skill is a row of the skill registry or of the design templates. It has no path.
type Skill struct {
	ID     string `json:"id"`
	Source string `json:"source"`
	SkillFields
}

// SkillFields are those of a row that od-lsp models.
type SkillFields struct {
	Description          string          `json:"description"`
	Triggers             json.RawMessage `json:"triggers"`
	Mode                 string          `json:"mode"`
	Surface              string          `json:"surface"`
	Platform             string          `json:"platform"`
	Scenario             string          `json:"scenario"`
	Category             string          `json:"category"`
	CraftRequires        []string        `json:"craftRequires"`
	CritiquePolicy       string          `json:"critiquePolicy"`
	Featured             *float64        `json:"featured"`
	DesignSystemRequired bool            `json:"designSystemRequired"`
	ExamplePrompt        string          `json:"examplePrompt"`
}

// DesignSystem is a row of the catalogue.
type DesignSystem struct {
	ID     string `json:"id"`
	Source string `json:"source"`
	Card
}

// Card is what the catalogue shows of a design system.
type Card struct {
	Title    string `json:"title"`
	Category string `json:"category"`
	Summary  string `json:"summary"`
	Surface  string `json:"surface"`
}

// Plugin is an installed plugin.
type Plugin struct {
	ID string `json:"id"`
	// Source is what it was installed from, and Folder the copy that runs.
	Source     string `json:"source"`
	SourceKind string `json:"sourceKind"`
	Folder     string `json:"fsPath"`
	// Manifest is as it was merged at install.
	Manifest json.RawMessage `json:"manifest"`
}

// IsBundled reports whether the daemon registered the plugin from its own checkout.
func (p Plugin) IsBundled() bool { return p.SourceKind == "bundled" }

// IsFromFolder reports whether Source is a folder on the daemon's machine.
func (p Plugin) IsFromFolder() bool { return p.SourceKind == "local" }

// route is a path under /api, and the keys that its reply must have.
type route struct {
	name   string
	fields []field
}

type field struct {
	key  string
	into any
}

func (s *State) routes() []route {
	return []route{
		{"daemon/status", []field{{"version", &s.Version}, {"dataDir", &s.DataDir}}},
		{"skills", []field{{"skills", rowsOf(&s.Skills)}}},
		{"design-templates", []field{{"designTemplates", rowsOf(&s.Templates)}}},
		{"design-systems", []field{{"designSystems", rowsOf(&s.DesignSystems)}}},
		{"plugins", []field{{"plugins", rowsOf(&s.Plugins)}}},
		{"atoms", []field{{"atoms", rowsOf(&s.Atoms)}}},
		{"craft", []field{{"craft", rowsOf(&s.Craft)}}},
	}
}
