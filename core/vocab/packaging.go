package vocab

import (
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/tree"
)

// The manifests of the coding agents' plugins and marketplaces.

var (
	pluginName      = &Form{`a name without white space, "@", ":" or slashes`, matching(`^[^\s@:/\\]+$`), english.Kebab}
	marketplaceName = &Form{"a name without white space", matching(`^\S+$`), english.Kebab}
	extensionName   = &Form{"ASCII letters, digits and hyphens", matching(`^[A-Za-z0-9-]+$`), english.Kebab}
	codexVersion    = &Form{`ASCII letters, digits, ".", "+", "_" and "-"`, matching(`^[\w.+-]+$`), func(s string) string {
		return strings.Join(strings.Fields(s), "-")
	}}
	webAddress = &Form{`a URL, such as "https://example.com"`, matching(`^[A-Za-z][A-Za-z0-9+.-]*:\S`), func(s string) string {
		if !strings.Contains(s, ".") {
			return ""
		}
		return "https://" + s
	}}
)

func person(key, doc string) *Field {
	return object(key, doc, need("name", nil, "The name of the person or team."),
		str("email", "An e-mail address."), str("url", "A web page."))
}

// PathSample is how a path in a manifest starts.
const PathSample = "./"

// paths is a key that takes one path, or a list of them.
func paths(key, doc string) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.String | tree.List, Sample: PathSample, Each: &Field{Type: tree.String, Sample: PathSample}}
}

// orPaths lets a section be given as the path of a file, or as a list of those.
func orPaths(f *Field) *Field {
	f.Type |= tree.String | tree.List
	f.Sample = "./"
	return f
}

var userOption = object("", "",
	required(&Field{Key: "type", Type: tree.String, Open: true, Doc: "The kind of value.",
		Values: words("A kind of value.", "string", "number", "boolean", "directory", "file")}),
	need("title", nil, "The label that the user sees."),
	str("description", "What the value is for."),
)

// claudePluginKeys are those that a plugin.json and a marketplace's entry share.
func claudePluginKeys() []*Field {
	commands := paths("commands", "Folders or files of commands, or a map from names to `{ \"source\": … }`. "+
		"They replace `commands/`.")
	commands.Type |= tree.Map
	commands.Each = nil // its items and its map's values differ, so the paths are checked by a rule
	return []*Field{
		need("name", pluginName, "The plugin's name. It stands before the colon in `/plugin:skill`."),
		sampled("0.1.0", str("version", "The plugin's version. The one in `plugin.json` wins over a marketplace's.")),
		str("description", "What the plugin is for."),
		person("author", "Who wrote the plugin."),
		{Key: "homepage", Type: tree.String, Form: webAddress, Sample: "https://example.com", Doc: "The plugin's web page."},
		str("repository", "The URL of the plugin's source code."),
		str("license", "The licence, such as `MIT`."),
		strs("keywords", "Words by which the plugin can be found.", NoRef),
		paths("skills", "Skills, or folders of skills. They add to `skills/`."),
		paths("agents", "The `.md` file of each subagent; a folder is refused. They replace `agents/`."),
		commands,
		orPaths(HooksKey(PluginHooks, "More hooks, besides those in `hooks/hooks.json`: "+
			"the path of a `.json` file, or the events themselves.")),
		orPaths(serversKey("More MCP servers, besides those in `.mcp.json`: the path of a file, or the servers by name.")),
		orPaths(object("lspServers", "Language servers: the path of a file, or the servers by name.")),
		paths("outputStyles", "Folders or files of output styles."),
		{Key: "dependencies", Type: tree.List, Each: &Field{Type: tree.String | tree.Map},
			Doc: "The plugins that this one needs. It does not load without them."},
		{Key: "userConfig", Type: tree.Map, Each: userOption, Doc: "Values that the user is asked for, by name."},
	}
}

// ClaudePlugin describes .claude-plugin/plugin.json.
var ClaudePlugin = document(ClaudeKeys, object("", "", claudePluginKeys()...))

var (
	sourceRef = str("ref", "A branch or a tag.")
	sourceURL = need("url", nil, "The URL of the Git repository.")
)

var claudeSource = &Field{
	Key: "source", Type: tree.String | tree.Map, Required: true, Sample: PathSample, Mistaken: []string{"path"},
	Doc:        "Where the plugin is: a path that starts with `./`, or an object that says where to fetch it.",
	VariantKey: "source",
	Fields: []*Field{{
		Key: "source", Type: tree.String, Required: true, Open: true, Mistaken: []string{"type"},
		Doc: "The kind of place. It decides the other keys.",
		Values: []Value{
			{"github", "A repository on GitHub."}, {"url", "Any Git repository."},
			{"git-subdir", "One folder of a Git repository."}, {"npm", "An npm package."},
		},
	}},
	Variants: map[string][]*Field{
		"github":     {need("repo", nil, "The repository, as `owner/name`."), sourceRef},
		"url":        {sourceURL, sourceRef},
		"git-subdir": {sourceURL, need("path", nil, "The plugin's folder in the repository."), sourceRef},
		"npm":        {need("package", nil, "The package's name.")},
	},
}

// ClaudeMarketplace describes .claude-plugin/marketplace.json.
var ClaudeMarketplace = document(ClaudeKeys, object("", "",
	need("name", marketplaceName, "The marketplace's name. Users install a plugin as `plugin@name`."),
	required(person("owner", "Who maintains the marketplace.")),
	str("description", "What the marketplace offers."),
	object("metadata", "Settings for the whole marketplace.",
		sampled("./", str("pluginRoot", "The folder in which a `source` that is a bare name is looked for."))),
	required(objects("plugins", "The plugins on offer.", append(claudePluginKeys(),
		claudeSource,
		&Field{Key: "strict", Type: tree.Bool, Default: "`true`",
			Doc: "With `false`, this entry alone describes the plugin, which should then have no `plugin.json`."},
		str("category", "The group under which the plugin is shown."),
		strs("tags", "Words by which the plugin can be found.", NoRef),
	)...)),
))

// CodexPlugin describes .codex-plugin/plugin.json.
var CodexPlugin = document(CodexKeys, object("", "",
	str("name", "The plugin's name, which stands before the colon in its skills' names. "+
		"It must equal the name in the marketplace."),
	&Field{Key: "version", Type: tree.String, Form: codexVersion, Sample: "0.1.0", Doc: "The plugin's version."},
	str("description", "What the plugin is for."),
	strs("keywords", "Words by which the plugin can be found.", NoRef),
	paths("skills", "Folders that are searched for skills at any depth. They replace `skills/`."),
	&Field{Key: "hooks", Type: tree.String | tree.List | tree.Map, Sample: PathSample,
		Doc: "The path of a hooks file, in place of `hooks/hooks.json`. `{}` switches the hooks off."},
	&Field{Key: ServersKey, Type: tree.String | tree.Map, Sample: PathSample,
		Doc: "The path of a file of MCP servers, in place of `.mcp.json`."},
	object("interface", "How the plugin is shown.",
		str("displayName", "The name in menus."),
		str("shortDescription", "One line for lists."),
		strs("capabilities", "What the plugin can do, as labels.", NoRef),
		&Field{Key: "defaultPrompt", Type: tree.String | tree.List, Doc: "Prompts to start with."},
		str("logo", "The path of an image.")),
))

// CodexMarketplace describes .agents/plugins/marketplace.json.
var CodexMarketplace = document(CodexKeys, object("", "",
	str("name", "The marketplace's name."),
	objects("plugins", "The plugins on offer.",
		str("name", "The plugin's name. It must equal the name in the plugin's manifest."),
		&Field{Key: "source", Type: tree.String | tree.Map, Sample: PathSample, Doc: "Where the plugin is.", Fields: []*Field{
			{Key: "source", Type: tree.String, Open: true, Doc: "The kind of place.",
				Values: []Value{{"local", "A folder of this repository."}}},
			sampled("./", str("path", "The plugin's folder.")),
		}}),
))

// GeminiExtension describes gemini-extension.json.
var GeminiExtension = document(GeminiKeys, object("", "",
	need("name", extensionName, "The extension's name."),
	sampled("0.1.0", need("version", nil, "The extension's version.")),
	str("description", "What the extension is for."),
	&Field{Key: "contextFileName", Type: tree.String | tree.List, Each: &Field{Type: tree.String}, Default: "`GEMINI.md`",
		Doc: "The files whose text the model gets in every session."},
	object(ServersKey, "The extension's MCP servers, by name."),
))
