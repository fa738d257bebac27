// Package cordis models how DeepSeek Harness composes itself: a list of rows, each a plugin with its config, which
// patch files add to and change. It knows the rows that the host ships, and nothing of the disk.
package cordis

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// The names of the host's files and folders.
const (
	PackageFile    = "package.json"
	PatchFile      = "cordis.patch.yml"
	ComposedFile   = "cordis.yml"
	PresetFile     = "agent.cordis.yml"
	DisplayFile    = "preset.yml"
	ProfilesFolder = "profiles"
	PresetsFolder  = ".agent-presets"
)

// The names in rows that the model knows more about.
const (
	// Scope starts the name of each package that the host ships.
	Scope         = "@deepseek-ai/"
	GroupPlugin   = "cordis:group"
	SkillsPlugin  = Scope + "dsh-skill-filesystem"
	MCPPlugin     = Scope + "dsh-mcp-client"
	PersonaPlugin = Scope + "dsh-persona"
	PresetsPlugin = Scope + "dsh-agent-presets"
)

// The shipped profiles. Each of the other two holds the rows of Base.
const (
	Base     = "base"
	Web      = "web"
	Headless = "headless"
)

// ProfileOfBundle gives the shipped rows that each of the host's own bundles brings.
var ProfileOfBundle = map[string]string{
	Scope + "dsh-base":     Base,
	Scope + "dsh-web-app":  Web,
	Scope + "dsh-headless": Headless,
}

// Shipped is a row of the host's own.
type Shipped struct {
	ID, Name string
	// Profiles are those that hold it, and DisabledIn those in which it is off.
	Profiles, DisabledIn []string
	// InPreset says that a shipped preset has the row, and InDefaultPreset that the standard one mounts it.
	InPreset, InDefaultPreset bool
	// ConfigKeys are those that the profiles set.
	ConfigKeys []string
}

// Plugin is a package that the host ships.
type Plugin struct {
	Name           string
	Keys, Required []string
}

var (
	//go:embed rows.txt
	rowsTable string
	//go:embed packages.txt
	packagesTable string
)

// ShippedRows lists the rows of the shipped profiles and presets. The caller must not change them.
var ShippedRows = sync.OnceValue(func() []Shipped {
	var rows []Shipped
	for _, cells := range readTable(rowsTable) {
		row := Shipped{ID: cells[0][0], Name: cells[1][0], DisabledIn: cells[3], ConfigKeys: cells[4]}
		if row.Name != GroupPlugin {
			row.Name = Scope + row.Name
		}
		for _, place := range cells[2] {
			if place == "standard" || place == "preset" {
				row.InPreset, row.InDefaultPreset = true, place == "standard"
			} else {
				row.Profiles = append(row.Profiles, place)
			}
		}
		rows = append(rows, row)
	}
	return rows
})

// Plugins lists the shipped packages by name. The caller must not change them.
var Plugins = sync.OnceValue(func() []Plugin {
	var plugins []Plugin
	for _, cells := range readTable(packagesTable) {
		plugin := Plugin{Name: Scope + cells[0][0]}
		for _, cell := range cells[1] {
			key, isRequired := strings.CutSuffix(cell, "!")
			plugin.Keys = append(plugin.Keys, key)
			if isRequired {
				plugin.Required = append(plugin.Required, key)
			}
		}
		plugins = append(plugins, plugin)
	}
	return plugins
})

// readTable splits lines into cells at blanks, and cells into words at commas. A dash is a cell with no words.
func readTable(table string) [][][]string {
	var lines [][][]string
	for line := range strings.Lines(table) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var cells [][]string
		for cell := range strings.FieldsSeq(line) {
			var words []string
			if cell != "-" {
				words = strings.Split(cell, ",")
			}
			cells = append(cells, words)
		}
		lines = append(lines, cells)
	}
	return lines
}

// FindShipped looks a row up by its id.
func FindShipped(id string) (Shipped, bool) {
	i := slices.IndexFunc(ShippedRows(), func(row Shipped) bool { return row.ID == id })
	if i < 0 {
		return Shipped{}, false
	}
	return ShippedRows()[i], true
}

// FindPlugin looks a shipped package up.
func FindPlugin(name string) (Plugin, bool) {
	i := slices.IndexFunc(Plugins(), func(plugin Plugin) bool { return plugin.Name == name })
	if i < 0 {
		return Plugin{}, false
	}
	return Plugins()[i], true
}

// PluginNames lists the names of the shipped packages.
func PluginNames() []string {
	var names []string
	for _, plugin := range Plugins() {
		names = append(names, plugin.Name)
	}
	return names
}
