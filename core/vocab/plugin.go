package vocab

import (
	"slices"

	"od-lsp/core/tree"
)

// SpecVersion is the plugin specification that the host assumes.
const SpecVersion = "1.0.0"

var inputTypes = []Value{
	{"string", "One line of text."}, {"text", "Several lines of text."}, {"select", "One of `options`."},
	{"number", "A number."}, {"boolean", "A switch."}, {"file", "An uploaded file."},
}

var previewTypes = []Value{
	{"html", "The page under `entry`."}, {"image", "The picture under `poster` or `gif`."},
	{"video", "The clip under `video`."}, {"audio", "A player for `audio`."},
}

func localized(key, doc string) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.Map, Form: nonEmpty, Each: str("", "")}
}

func oneOf(key, doc string, values ...Value) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.String, Values: values}
}

func unchecked(key, doc string) *Field { return &Field{Key: key, Doc: doc} }

var (
	schemaURL   = str("$schema", "The address of a JSON Schema, for editors.")
	specVersion = &Field{Key: "specVersion", Type: tree.String, Form: nonEmpty, Doc: "The version of the plugin specification.", Default: SpecVersion, Sample: SpecVersion}
	cardFields  = []*Field{
		{Key: "title", Type: tree.String, Doc: "The name on the card.", Default: "the id"},
		localized("title_i18n", "The title by locale."),
		str("description", "The text on the card."),
		localized("description_i18n", "The description by locale."),
		str("license", "The licence."), str("homepage", "A link to more about it."), str("icon", "The name of an icon. The host stores this, and no screen shows it."),
		strs("tags", "Words by which the plugin can be found. A card shows the first three.", NoRef),
	}
	compatEntry = naming(FileRef, need("path", nonEmpty, "The path of that manifest."))
	connector   = []*Field{
		declaring(ConnectorRef, need("id", nonEmpty, "The connector's id.")),
		strs("tools", "The connector's actions that the plugin calls.", NoRef),
		flag("required", "Open Design ignores this key. What counts is whether the entry is under `required` or "+
			"`optional`."),
	}
)

var stageFields = []*Field{
	declaring(StageRef, need("id", nonEmpty, "The stage's name. The ids `plan`, `generate` and `critique` decide "+
		"which stages Open Design adds by itself.")),
	required(strs("atoms", "The built-in steps that the stage uses.", AtomRef)),
	{Key: "repeat", Type: tree.Bool, Doc: "Repeat the stage until the `until` condition is true. Only Open Design's own schedule of stages repeats: the agent is not run again.", Default: "false"},
	{Key: "until", Type: tree.String, Syntax: UntilSyntax, Doc: "When a repeating stage stops: comparisons of signals, joined by `&&` and `||`."},
	oneOf("onFailure", "What a failure should do. The host stores this and never acts on it.",
		Value{"abort", "End the run."}, Value{"skip", "Go on to the next stage."}, Value{"retry", "Try the stage again."}),
}

var surfaceFields = []*Field{
	need("id", nonEmpty, "The surface's name, under which its answer is kept."),
	required(oneOf("kind", "What the user sees.", Value{"form", "Fields to fill in."}, Value{"choice", "Options to pick from."},
		Value{"confirmation", "A yes or no question."}, Value{"oauth-prompt", "A request to sign in."})),
	required(oneOf("persist", "How long the answer is reused.", Value{"run", "For this run."},
		Value{"conversation", "For this conversation."}, Value{"project", "For the whole project."})),
	str("prompt", "The question."),
	object("trigger", "When the surface is shown. Without a `stageId`, it is shown before all stages.",
		naming(StageRef, str("stageId", "The stage in whose first pass the surface is shown.")),
		str("atom", "The host stores this and never acts on it.")),
	{Key: "schema", Type: tree.Map, Doc: "A JSON Schema of the answer. Open Design draws controls for an object whose properties are strings, numbers, booleans or an `enum`; for any other the user types JSON."},
	unchecked("default", "The default answer."),
	strs("capabilitiesRequired", "A note of what the surface needs. It adds nothing to the plugin's own list.", NoRef),
	{Key: "timeout", Type: tree.Number, Form: positiveWhole, Doc: "How many milliseconds to wait for an answer. Open Design never enforces this."},
	oneOf("onTimeout", "What a timeout should do.", Value{"abort", "End the run."}, Value{"default", "Take the default answer."}, Value{"skip", "Go on without one."}),
	object("oauth", "What the user signs in to.",
		required(oneOf("route", "Who handles the sign-in.", Value{"connector", "A connector; needs `connectorId`."},
			Value{"mcp", "An MCP server; needs `mcpServerId`."}, Value{"plugin", "The plugin itself."})),
		naming(ConnectorRef, str("connectorId", "An id from `od.connectors`.")),
		naming(ServerRef, str("mcpServerId", "A name from `od.context.mcp`."))),
	object("component", "The plugin's own UI for the surface. It needs the capability `"+ComponentCapability+"`.",
		naming(FileRef, need("path", nonEmpty, "The component's file.")),
		str("export", "The export to render."),
		oneOf("sandbox", "How it is isolated.", Value{"iframe", "In a frame."}, Value{"react", "As a React component."})),
}

var inputFields = []*Field{
	declaring(InputRef, need("name", nonEmpty, "The name used in `{{placeholders}}`.")),
	str("label", "What the input is called in messages, such as the one for a missing value."),
	oneOf("type", "The kind of value. The host never checks a value against it, and shows no form.", inputTypes...),
	flag("required", "Whether a run needs a value. The home screen takes it only from `default` or from a `{{placeholder}}` in the query."),
	{Key: "options", Type: tree.List, Each: str("", ""), Mistaken: []string{"values", "choices", "enum"}, Doc: "The choices of a `select` input. Open Design never checks a value against them."},
	str("placeholder", "Sample text for an empty control. No form is shown yet, and this fills nothing."),
	unchecked("default", "The value used when none is given, as written. Null and an empty string count as no default."),
	unchecked("optionLabels", "Captions for the options, for a form that is not shown yet."),
	unread("description", "A note on the input."), unread("min", "The least value."), unread("max", "The greatest value."),
	unread("accept", "The file types that a file input takes."),
}

var contextFields = []*Field{
	objects("skills", "The skill whose body becomes the prompt. Only one reaches the agent: the first local `path`, or else the first `ref`. The plugin's own SKILL.md must be listed here too.",
		naming(FileRef, str("path", "A file of this plugin, such as `./SKILL.md`. It must contain a slash.")),
		naming(SkillRef, str("ref", "The id of an installed skill."))),
	object("designSystem", "The design system to use.",
		&Field{Key: "ref", Type: tree.String, Ref: DesignRef, Doc: "The folder name of a bundled design system, or `user:` and the folder name of a user's.", Default: "the project's active design system"},
		str("path", "A path to a design system. Open Design ignores it, and "+
			"uses only `ref`."), flag("primary", "Whether it is the main one.")),
	strs("craft", "Names of files in `craft/`, without `.md`. Their design rules are added to the prompt.", CraftRef),
	strs("assets", "Files of this plugin. The host records them and copies none for a run; an HTML one may serve as the preview.", FileRef),
	strs("atoms", "Atoms (built-in steps) to name in the prompt.", AtomRef),
	objects("claudePlugins", "Claude plugins that this one builds on. The host only records them.", str("ref", "Its id."), naming(FileRef, str("path", "Its path."))),
	objects("mcp", "MCP servers. Each adds the required capability `mcp:<name>`. The host records them, and is not known to start any.",
		declaring(ServerRef, need("name", nonEmpty, "The server's name.")),
		str("command", "The program to start."), strs("args", "Its arguments.", NoRef), str("url", "The address of a remote server."),
		&Field{Key: "env", Type: tree.Map, Each: str("", ""), Doc: "Its environment variables."}),
}

// Plugin describes open-design.json.
var Plugin = document(PluginLoader, object("", "", slices.Concat([]*Field{
	schemaURL, specVersion,
	declaring(PluginRef, need("name", PluginID, "The plugin's id, and the folder that it is installed in. An install replaces any plugin of that id, a bundled one too.")),
	sampled("0.1.0", need("version", nonEmpty, "The version of this package.")),
}, cardFields, []*Field{
	str("publishedAt", "When it was published. The gallery sorts by this."),
	object("author", "Who made it.", str("name", "Their name."), str("url", "A link to them."), unread("contact", "How to reach them.")),
	object("compat", "A note of other tools' manifests in this folder. The host never follows these paths.",
		objects("agentSkills", "SKILL.md files.", compatEntry),
		objects("claudePlugins", "Claude plugin manifests.", compatEntry)),
	unchecked("plugin", "Where the source lives, as `repo`."),
	unread("credits", "Whose work it builds on."),
	object("od", "What the plugin does in Open Design.",
		oneOf("kind", "What sort of plugin this is.", Value{"skill", "An ordinary plugin."}, Value{"scenario", "A whole workflow. It inherits no pipeline."},
			Value{"atom", "The prompt text of a built-in step."}, Value{"bundle", "A collection of other assets."}),
		&Field{Key: "taskKind", Type: tree.String, Values: TaskKinds, Doc: "The kind of task. It chooses the default pipeline for a plugin that declares none.", Default: NewGeneration},
		&Field{Key: "mode", Type: tree.String, Open: true, Doc: "What the plugin makes. With image, video or audio, no plan or critique is added.",
			Values: append([]Value{{"live-artifact", "A view that refreshes from data."}, {"hyperframes", "A video composed in HTML."}}, Modes...)},
		&Field{Key: "platform", Type: tree.String, Open: true, Values: platforms, Doc: "The kind of screen that the output is for. The gallery filters by it."},
		&Field{Key: "scenario", Type: tree.String, Open: true, Values: scenarios, Doc: "The line of work that the plugin is for. The gallery filters by it."},
		object("engineRequirements", "The hosts that it works with. This is never checked.", str("od", "A range of Open Design versions.")),
		object("preview", "The gallery's preview.",
			&Field{Key: "type", Type: tree.String, Open: true, Lowered: true, Values: previewTypes, Doc: "What the card shows."},
			naming(FileRef, str("entry", "The page to show. The plugin's card shows it only if `type` is `html`.")),
			str("poster", "The URL of a still picture. A file path does not work. The card shows the picture even if "+
				"there is an `entry`."),
			str("video", "The URL of a clip. A file path does not work. The card plays the clip over the poster."),
			str("gif", "The URL of an animation. A file path does not work."),
			unchecked("audio", "The URL of a sound. A file path does not work."),
			oneOf("motion", "How the hover clip is captured.", Value{"scroll", "By scrolling the page."}, Value{"deck", "By turning slides."}, Value{"static", "As a still."})),
		object("useCase", "What a user starts from.",
			&Field{Key: "query", Type: tree.String | tree.Map, Form: stringOrFull, Syntax: QuerySyntax, Each: &Field{Type: tree.String, Syntax: QuerySyntax},
				Doc: "The prompt that a user starts from, or one for each locale. `{{name}}` is filled from the " +
					"input of that name."},
			objects("exampleOutputs", "Sample results.", naming(FileRef, need("path", nil, "The sample's file.")), str("title", "Its caption."),
				unread("title_i18n", "Its caption by locale."))),
		object("context", "What the agent is given.", contextFields...),
		object("pipeline", "The stages of a run. The agent gets the prompt text of each stage's atoms (built-in "+
			"steps). Without a pipeline, the default one for the `taskKind` is used.",
			sampled(`{ "id": "generate", "atoms": ["file-write"] }`,
				required(objects("stages", "The stages, in order.", stageFields...)))),
		object("genui", "Questions put to the user during a run.", objects("surfaces", "One entry for each surface, "+
			"which is a form or question for the user.", surfaceFields...)),
		object("connectors", "Outside services that the plugin calls.",
			objects("required", "Connectors that a run needs.", connector...), objects("optional", "Connectors that a run can do without.", connector...)),
		objects("inputs", "The values that a run needs. A user gives each one by editing its `{{placeholder}}` in "+
			"the prompt.", inputFields...),
		strs("capabilities", "Permissions that the plugin asks for. A plugin that is installed from a local folder "+
			"is granted them all. One from GitHub, a URL or an untrusted marketplace must be granted them for each "+
			"run.", CapabilityRef),
		unchecked("surface", "Where the output is shown. The gallery "+
			"filters by it."), unchecked("category", "The gallery category."),
		unchecked("featured", "True or a number gives the card a star."), unchecked("hidden", "Exactly `true` keeps it out of the gallery."),
		unchecked("bakedPreview", "A preview rendered ahead of time."),
		unread("engine", "The renderer that it targets."), unread("provenance", "Where its content came from."), unread("attribution", "Whose work it holds."),
	),
})...))

var releaseFields = []*Field{
	str("ref", "The Git reference to install."), str("integrity", "The hash of the archive."), str("manifestDigest", "The digest of the manifest."),
	flag("yanked", "Whether it was withdrawn."), str("yankedAt", "When it was withdrawn."), str("yankReason", "Why it was withdrawn."),
	{Key: "deprecated", Type: tree.Bool | tree.String, Doc: "True, or the reason not to use it."},
	object("dist", "A packed archive.", str("type", "The kind of archive."), str("archive", "Its address."),
		str("integrity", "Its hash."), str("manifestDigest", "The digest of its manifest.")),
}

// Marketplace describes open-design-marketplace.json.
var Marketplace = document(PluginLoader, object("", "",
	schemaURL, specVersion,
	need("name", nonEmpty, "The catalogue's name."), need("version", nonEmpty, "The catalogue's version."),
	object("owner", "Who runs it.", str("name", "Their name."), str("url", "A link to them.")),
	object("metadata", "More about the catalogue.", str("description", "What it holds."), str("version", "Its version.")),
	required(objects("plugins", "The plugins on offer.", slices.Concat([]*Field{
		need("name", nonEmpty, "`vendor/name`."), need("source", nonEmpty, "Where to install it from."), need("version", nonEmpty, "Its current version."),
		strs("capabilitiesSummary", "The capabilities that it asks for.", NoRef),
		object("publisher", "Who publishes it.", str("id", "Their id."), str("github", "Their GitHub name."), str("url", "A link to them.")),
		{Key: "distTags", Type: tree.Map, Each: str("", ""), Doc: "Versions by tag, such as `latest`."},
		objects("versions", "Every release.", append([]*Field{need("version", nonEmpty, "The release's version."),
			{Key: "source", Type: tree.String, Form: nonEmpty, Doc: "Where to install it from."}}, releaseFields...)...),
	}, cardFields, releaseFields)...)),
))
