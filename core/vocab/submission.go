package vocab

// The folders of an Open Design checkout that take contributions, beside design-systems.
const (
	SkillsFolder    = "skills"
	TemplatesFolder = "design-templates"
	PluginsFolder   = "plugins"
	// CommunityFolder, under plugins, is for third parties.
	CommunityFolder = "community"
)

// The side files that Open Design's guides ask for.
const (
	ExampleFile   = "example.html"
	ChecklistFile = "references/checklist.md"
	ReadmeFile    = "README.md"
	EvalsFile     = "evals/evals.json"
)

// The files of a checkout that decide what its CI makes of an asset.
const (
	GuardScript = "scripts/guard.ts"
	PreviewList = "data/plugin-previews/manifest.json"
	TokenSchema = "packages/contracts/src/design-systems/token-schema.ts"
)

// Todo starts each thing that a scaffold leaves for its author to write.
const Todo = "TODO:"

// PluginOpening is how the plugin guide wants a skill's description to start.
const PluginOpening = "Use this plugin when"

// Lanes are the jobs by which the plugin guide sorts plugins.
var Lanes = []string{"import", "create", "export", "share", "deploy", "refine", "extend"}

// UtilityMode is the od.mode that the guide to skills/ asks for, and that the loader does not know.
const UtilityMode = "utility"
