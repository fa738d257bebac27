package cordis

import (
	"regexp"
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Host is the one that reads these files.
var Host = host.All.Reading(&vocab.Field{Groups: vocab.HarnessKeys})[0]

// ManifestKey is the key of package.json under which a package speaks to the host. It is the host's own short name.
var ManifestKey = Host.ID

// Release names the host and the version that the shipped rows and packages are those of.
var Release = Host.Name + " " + Host.Version

func field(key string, kinds tree.Kind, doc string, fields ...*vocab.Field) *vocab.Field {
	return &vocab.Field{Key: key, Type: kinds, Doc: doc, Fields: fields, Groups: vocab.HarnessKeys}
}

func listOf(key, doc string, each *vocab.Field) *vocab.Field {
	list := field(key, tree.List, doc)
	list.Each = each
	return list
}

func texts(key, doc string) *vocab.Field { return listOf(key, doc, field("", tree.String, "")) }

func textMap(key, doc string) *vocab.Field {
	values := field(key, tree.Map, doc)
	values.Each = field("", tree.String, "")
	return values
}

func required(f *vocab.Field) *vocab.Field {
	f.Required = true
	return f
}

func oneOf(f *vocab.Field, values ...vocab.Value) *vocab.Field {
	f.Values = values
	return f
}

func usually(f *vocab.Field, values ...vocab.Value) *vocab.Field {
	f.Values, f.Open = values, true
	return f
}

// naming is usually for words that are too many to list in a hover.
func naming(what string, f *vocab.Field, values []vocab.Value) *vocab.Field {
	f.Form = &vocab.Form{Describe: what, Accepts: func(*tree.Node) bool { return true }}
	return usually(f, values...)
}

func mistakenFor(f *vocab.Field, spellings ...string) *vocab.Field {
	f.Mistaken = spellings
	return f
}

// Manifest is the part of package.json that the host reads.
var Manifest = field("", tree.Map, "",
	field(ManifestKey, tree.Map, "Makes the package a plugin or a profile of DeepSeek Harness.",
		field("bundle", tree.Map, "Makes the package a bundle, which adds rows to each profile that lists it.",
			required(field("patch", tree.String|tree.List, "The path of the patch file. It must be published too."))),
		field("client", tree.Map, "Serves the package's `./client` export to the browser.",
			required(usually(field("platform", tree.String, "Where the script runs."),
				vocab.Value{Name: Web, Doc: "In the web page. No other value is served."})),
			texts("inject", "The services that the script waits for."),
			texts("external", "The modules that the page supplies to the script."),
			field("immediately", tree.Bool, "Load the script as the page starts.")),
		field("profile", tree.Map, "Makes the folder a profile.",
			texts("bundles", "The packages whose patches make up the profile, in the order in which they apply."))))

// Display is the optional file that gives a preset its name in the menu.
var Display = field("", tree.Map, "",
	mistakenFor(field("name", tree.String, "The name in the menu."), "title", "displayName", "label"),
	field("description", tree.String, "What the preset is for."),
	field("order", tree.Number, "Its place in the menu, the lowest first."))

// RowKeys describes the keys of a row. Names are the packages to offer, and settings the keys of its config.
func RowKeys(names []vocab.Value, settings ...*vocab.Field) []*vocab.Field {
	return []*vocab.Field{
		field("id", tree.String, "Names the row, so that a later patch can change it. No two rows may share one."),
		required(naming("a plugin's name", field("name", tree.String,
			"The plugin to load: a package, a subpath of one, a relative path, or `cordis:group`."), names)),
		field("config", tree.Map, "The plugin's options. A later patch replaces all of them.", settings...),
		field("disabled", tree.Bool, "Keeps the row from loading. Any text counts as true, even `no`."),
		field("inject", tree.List|tree.Map, "The services to wait for before the plugin starts."),
		field("group", tree.Bool, "With `name: cordis:group`, makes `config` a list of rows that patches can reach."),
		field("isolate", tree.Map, "The services that the rows of a group keep to themselves."),
		field("intercept", tree.Map, "Options for the services that the plugin uses."),
	}
}

// Preset describes a preset's file.
func Preset(names []vocab.Value, settings ...*vocab.Field) *vocab.Field {
	return listOf("", "", field("", tree.Map, "", RowKeys(names, settings...)...))
}

// Patch describes a patch file. IDs are the rows that an entry may change.
func Patch(ids, names []vocab.Value, settings ...*vocab.Field) *vocab.Field {
	insert := Preset(names, settings...)
	insert.Key, insert.Doc = "insert", "Adds rows. Beside an `id`, it adds them inside that group."
	keys := []*vocab.Field{
		naming("a row's id", field("id", tree.String,
			"The earlier row to change. Each other key replaces that key of the row."), ids),
		insert,
		naming("a plugin's name", field("name", tree.String,
			"A safety check: the entry is skipped unless the row has this name."), names),
	}
	const idAndName = 2
	return listOf("", "", field("", tree.Map, "", append(keys, RowKeys(nil, settings...)[idAndName:]...)...))
}

// The transports of an MCP server.
const (
	Stdio = "stdio"
	HTTP  = "streamable-http"
)

var serverName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,32}$`)

func serverNameField() *vocab.Field {
	f := field("serverName", tree.String, "Part of the name of each of the server's tools. It must be unique.")
	f.Form = &vocab.Form{
		Describe: `at most 32 ASCII letters, digits, "_" and "-"`,
		Accepts:  func(node *tree.Node) bool { return serverName.MatchString(node.Str) },
	}
	return f
}

// describedSettings are the config keys whose types are known. Of the others, packages.txt has only the names.
var describedSettings = map[string][]*vocab.Field{
	SkillsPlugin: {
		field("providerName", tree.String, "Names this source of skills. The default is `filesystem`."),
		field("includeDefaultRoots", tree.Bool, "Also scan the usual folders of the project and the user."),
		texts("customSkillDirs", "More folders of skills. Each must be absolute, or a `!!js` expression."),
	},
	MCPPlugin: {
		mistakenFor(oneOf(field("transport", tree.String, "How to reach the server. Without it there are no tools."),
			vocab.Value{Name: Stdio, Doc: "Start `command`, and communicate over its standard input and output."},
			vocab.Value{Name: HTTP, Doc: "Connect to `url`."}), "type"),
		serverNameField(),
		field("command", tree.String, "The program to start, without its arguments."),
		texts("args", "The program's arguments. A number must be in quotes."),
		textMap("env", "The program's environment. A number must be in quotes, and `${NAME}` is not expanded."),
		field("cwd", tree.String, "The folder in which the program starts."),
		field("url", tree.String, "The server's address."),
		textMap("headers", "The headers of each request."),
		field("toolCallTimeoutMs", tree.Number, "How many milliseconds a call may take. The default is 60000."),
		field("failOnStartupError", tree.Bool, "Stop the host if the server does not start."),
	},
}

// Settings describes the config keys of a shipped package. There are none for any other.
func Settings(name string) []*vocab.Field {
	plugin, _ := FindPlugin(name)
	var fields []*vocab.Field
	for _, key := range plugin.Keys {
		setting := *field(key, 0, "An option of `"+name+"`.")
		described := describedSettings[name]
		if i := slices.IndexFunc(described, func(f *vocab.Field) bool { return f.Key == key }); i >= 0 {
			setting = *described[i]
		}
		setting.Doc += " As of " + Release + "."
		setting.Required = slices.Contains(plugin.Required, key)
		fields = append(fields, &setting)
	}
	return fields
}
