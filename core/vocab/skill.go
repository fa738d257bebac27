package vocab

import "od-lsp/core/tree"

// The names of the files that the hosts look for.
const (
	SkillFile       = "SKILL.md"
	PluginFile      = "open-design.json"
	ClaudeFile      = ".claude-plugin/plugin.json"
	MarketplaceFile = "open-design-marketplace.json"
	TokensFile      = "tokens.css"
	FixtureFile     = "components.html"
	ProseFile       = "DESIGN.md"
	ManifestFile    = "manifest.json"
	MetadataFile    = "metadata.json"
	TailwindFile    = "tailwind-v4.css"
	TokenJSONFile   = "design-tokens.json"
	InventoryFile   = "components.manifest.json"
	PlannedFile     = "FUTURE_SECTIONS.md"
)

// FormatNameLimit is the longest name that the Agent Skills format allows.
const FormatNameLimit = 64

// CategoryLimit is where Open Design cuts a skill's od.category.
const CategoryLimit = 64

// Modes are the kinds of artifact that a skill makes.
var Modes = []Value{
	{"prototype", "An interactive page or screen."},
	{"deck", "A slide presentation."},
	{"template", "A ready-made page to fill in."},
	{"design-system", "A design system or a review against one."},
	{"image", "A still picture."},
	{"video", "A clip or animation."},
	{"audio", "Music, speech or sound."},
}

// MediaModes are the modes whose output is a media file.
var MediaModes = []string{"image", "video", "audio"}

var surfaces = []Value{{"web", "Rendered in a browser."}, {"image", "A picture file."}, {"video", "A video file."}, {"audio", "A sound file."}}

// Surfaces is the field of a skill or design system that says where output is shown.
func Surfaces() []string { return Names(surfaces) }

var platforms = []Value{{"desktop", "Laid out for a wide screen."}, {"mobile", "Laid out for a phone."}}

func words(doc string, names ...string) []Value {
	values := make([]Value, len(names))
	for i, name := range names {
		values[i] = Value{name, doc}
	}
	return values
}

var scenarios = words("A scenario that the gallery filters by.", "general", "design", "education", "engineering", "finance", "hr",
	"legal", "marketing", "operations", "personal", "product", "sales", "support")

var categories = words("A documented gallery category.", "3d-shaders", "animation-motion", "audio-music", "creative-direction",
	"design-systems", "diagrams", "documents", "figma", "image-generation", "marketing-creative", "screenshots", "slides",
	"video-generation", "web-artifacts")

// Clue is a value that Open Design guesses when one of the keywords is anywhere
// in a skill's text. A keyword is a substring; < and > demand a word boundary.
type Clue struct {
	Value    string
	Keywords []string
}

// Clues holds the guesses for each key under od. The first row with a hit
// wins, and the last row, which has no keywords, is the fallback.
var Clues = map[string][]Clue{
	"mode": {
		{"image", []string{"<image", "poster", "illustration", "photography", "图片", "海报", "插画"}},
		{"video", []string{"<video", "motion", "shortform", "animation", "视频", "动效", "短片"}},
		{"audio", []string{"<audio", "music", "jingle", "tts", "sound", "音频", "音乐", "配音", "音效"}},
		{"deck", []string{"<ppt", "deck", "slide", "presentation", "幻灯", "投影"}},
		{"design-system", []string{"<design-system", "<design system", "<design.md", "<design tokens"}},
		{"template", []string{"<template>"}},
		{"prototype", nil},
	},
	"platform": {
		{"mobile", []string{"mobile", "phone", "ios", "android", "手机", "移动端"}},
		{"desktop", nil},
	},
	"scenario": {
		{"finance", []string{"finance", "invoice", "expense", "budget", "p&l", "revenue"}},
		{"hr", []string{"<hr>", "onboarding", "payroll", "employee", "人事"}},
		{"marketing", []string{"marketing", "campaign", "brand", "landing"}},
		{"engineering", []string{"runbook", "incident", "deploy", "engineering", "sre", "api"}},
		{"product", []string{"spec", "prd", "roadmap", "product manager", "product team"}},
		{"design", []string{"design system", "moodboard", "mockup", "ui kit"}},
		{"sales", []string{"sales", "quote", "proposal", "lead"}},
		{"operations", []string{"operations", "ops", "logistics", "inventory"}},
		{"general", nil},
	},
}

// SkillAliases maps retired skill ids to those that Open Design looks up in their place.
var SkillAliases = map[string]string{
	"editorial-collage":      "open-design-landing",
	"editorial-collage-deck": "open-design-landing-deck",
	"taste-skill":            "design-taste-frontend",
}

// ShippedCraft is the craft sections that come with Open Design.
var ShippedCraft = []Value{
	{"accessibility-baseline", "The minimum that every page must do for keyboard and screen-reader users."},
	{"animation-discipline", "When to animate, for how long, and when not to."},
	{"anti-ai-slop", "The stock patterns that make a page look generated."},
	{"color", "Palette, contrast and sparing use of the accent."},
	{"form-validation", "When and how a form reports mistakes."},
	{"laws-of-ux", "Findings on attention, memory and choice, applied to layout."},
	{"rtl-and-bidi", "Right-to-left and mixed-direction text."},
	{"state-coverage", "Empty, loading and error states."},
	{"typography", "Sizes, line height and letter spacing."},
	{"typography-hierarchy", "Making the order of importance visible."},
	{"typography-hierarchy-editorial", "Hierarchy for long-form, magazine-like pages."},
}

// PlannedCraft is the slugs that Open Design has announced and not yet written.
var PlannedCraft = []string{"motion-discipline", "pixel-discipline", "typographic-rhythm"}

// Renamed maps names that no host knows to what their authors mean.
var Renamed = map[Ref]map[string]string{
	CraftRef: {"motion": "animation-discipline"},
	AtomRef:  {"image-generate": "media-image", "video-generate": "media-video", "audio-generate": "media-audio"},
}

// The keys by which a skill limits who may call it.
const (
	DisableModelKey  = "disable-model-invocation"
	UserInvocableKey = "user-invocable"
)

// LegacyKey is a key whose presence makes DeepSeek Harness drop a skill.
type LegacyKey struct {
	Key, Successor string
	// Inverted says that the successor means the opposite.
	Inverted bool
}

// LegacyKeys lists the retired invocation keys.
var LegacyKeys = []LegacyKey{
	{"disableModelInvocation", DisableModelKey, false},
	{"modelInvocable", DisableModelKey, true},
	{"userInvocable", UserInvocableKey, false},
}

// SharedWithOtherTools are keys of od that skills also carry at the top level, for other galleries.
var SharedWithOtherTools = []string{"category", "scenario", "featured", "example_prompt"}

// SkillInputTypes maps the input types of a SKILL.md to a plugin's, where they differ.
var SkillInputTypes = map[string]string{"integer": "number", "enum": "select", "upload": "file"}

const bothReaders = OpenDesign | PluginLoader

func hint(key, doc string) *Field {
	return &Field{Key: key, Doc: doc, Groups: OpenDesign, Type: tree.Bool | tree.String, Lowered: true, Default: "unset",
		Values: append(words("Switched on.", "true", "yes", "1"), words("Switched off.", "false", "no", "0")...)}
}

// Skill describes the frontmatter of a SKILL.md.
var Skill = document(AllKeys, object("", "",
	&Field{Key: "name", Type: tree.String, Required: true, Ref: SkillRef, Declares: true,
		Doc:     "The name by which the skill is called. If two skills have the same name, most hosts use only one.",
		Default: "the folder's name, for the hosts that do not drop the skill"},
	&Field{Key: "description", Type: tree.String, Required: true,
		Doc: "What the skill does and when to use it. A model picks skills by this text.", Default: "none or the start of the body, for the hosts that do not drop the skill"},
	readBy(OpenDesign, list("triggers", "Phrases that find the skill in Open Design's search.", &Field{Type: tree.String | tree.Number | tree.Bool | tree.Null})),
	readBy(bothReaders, object("od", "Settings that only Open Design reads.",
		&Field{Key: "mode", Type: tree.String, Values: Modes, Doc: "What the skill makes.", Default: "guessed from words in the description and body"},
		&Field{Key: "surface", Type: tree.String, Groups: OpenDesign, Values: surfaces, Lowered: true, Doc: "Where the output is shown.",
			Default: "the mode if that is image, video or audio, else web"},
		&Field{Key: "platform", Type: tree.String, Values: platforms, Doc: "The screen that the output is for.", Default: "guessed for a prototype, else unset"},
		&Field{Key: "scenario", Type: tree.String, Values: scenarios, Open: true, Lowered: true, Doc: "The line of work that the gallery files it under.",
			Default: "guessed from words in the description and body"},
		&Field{Key: "category", Type: tree.String, Groups: OpenDesign, Form: Slug, Values: categories, Open: true, Lowered: true, Doc: "The gallery category. It is cut at 64 characters.", Default: "unset"},
		object("craft", "Brand-neutral design rules to add to the prompt.",
			&Field{Key: "requires", Type: tree.List, Doc: "Names of files in `craft/`, without `.md`.", Each: &Field{Type: tree.String, Form: Slug, Ref: CraftRef}}),
		readBy(OpenDesign, object("critique", "Review of the result by a second agent.",
			&Field{Key: "policy", Type: tree.String, Lowered: true, Doc: "Whether a second agent reviews the result.", Default: "unset",
				Values: []Value{{"required", "Always review."}, {"opt-in", "Review on request."}, {"opt-out", "Never review."}}})),
		&Field{Key: "featured", Type: tree.Number | tree.Bool | tree.String, Groups: OpenDesign, Form: priority,
			Doc: "Position among the featured skills; lower comes first. Open Design's website takes only a number.", Default: "not featured"},
		object("design_system", "How the skill uses the active design system.",
			&Field{Key: "requires", Type: tree.Bool, Groups: OpenDesign, Doc: "Whether the skill needs a design system. Only Open Design's Orbit feature reads this.", Default: "true"},
			readBy(PluginLoader, naming(DesignRef, str("ref", "The design system that a plugin uses."))),
			readBy(PluginLoader, flag("primary", "Whether it is the plugin's main design system.")),
			unread("sections", "The parts of DESIGN.md that matter to the skill.")),
		&Field{Key: "example_prompt", Type: tree.String, Doc: "The text that is put in the user's message box when the skill is chosen.", Default: "the description's first sentence"},
		&Field{Key: "example_prompt_i18n", Type: tree.Map, Groups: OpenDesign, Each: str("", ""), Doc: "The example prompt, by locale."},
		object("preview", "How the output is previewed. A skill's example is served from `example.html`, whatever this says.",
			&Field{Key: "type", Type: tree.String, Open: true, Values: words("A documented preview format.", "html", "jsx", "pptx", "markdown"),
				Doc: "The format of the preview.", Default: "html"},
			readBy(PluginLoader, naming(FileRef, str("entry", "The page that a plugin's card shows, if `type` is `html`.")))),
		readBy(OpenDesign, str("upstream", "Where the skill was taken from.")),
		&Field{Key: "default_for", Groups: OpenDesign, Doc: "The kinds of project that start with this skill."},
		&Field{Key: "fidelity", Type: tree.String, Groups: OpenDesign, Doc: "How finished a prototype looks.", Default: "unset",
			Values: []Value{{"wireframe", "Structure only."}, {"high-fidelity", "Full visual design."}}},
		hint("speaker_notes", "Whether a deck starts with speaker notes."),
		hint("animations", "Whether the output starts with animations."),
		&Field{Key: "taskKind", Type: tree.String, Groups: PluginLoader, Values: TaskKinds, Doc: "The kind of task. It chooses the default pipeline for a plugin that declares none.", Default: NewGeneration},
		readBy(PluginLoader, objects("inputs", "The values that a plugin asks for.",
			declaring(InputRef, str("name", "The name used in `{{placeholders}}`.")),
			&Field{Key: "type", Type: tree.String, Default: "string", Doc: "The kind of value.",
				Values: append(words("Converted to the plugin's own type.", "integer", "enum", "upload"), inputTypes...)},
			str("label", "What the input is called in messages."), str("placeholder", "Sample text for an empty control. No form is shown yet."),
			flag("required", "Whether a run needs a value."), &Field{Key: "default", Doc: "The value used when none is given."},
			&Field{Key: "options", Doc: "The choices of a select."}, &Field{Key: "values", Doc: "The choices, when there is no `options`."})),
		unread("parameters", "Sliders for live tweaks."), unread("outputs", "The files that a run writes."),
		unread("capabilities_required", "What the agent must be able to do."), unread("upstream_license", "The licence of the original."),
		unread("type", "The kind of piece."), unread("audience", "Who the output is for."), unread("tone", "The voice of the output."),
		unread("scale", "The size of the output."),
	)),
	readBy(bothReaders, str("en_name", "The display name in English.")),
	readBy(bothReaders, str("zh_name", "The display name in Chinese.")),
	readBy(bothReaders, str("en_description", "The card's description in English.")),
	readBy(bothReaders, str("zh_description", "The card's description in Chinese.")),
	readBy(PluginLoader, strs("tags", "Words by which a plugin can be found.", NoRef)),
	&Field{Key: "version", Type: tree.String, Groups: PluginLoader, Doc: "A plugin's version, when it has no open-design.json.", Default: "0.0.0"},

	&Field{Key: "whenToUse", Type: tree.String, Groups: HarnessKeys, Doc: "When the skill applies. It is kept for tools, and never shown to the model."},
	&Field{Key: DisableModelKey, Type: tree.Bool, Groups: InvocationFlags, Doc: "Hide the skill from the model, so that only a user can call it.", Default: "false"},
	&Field{Key: UserInvocableKey, Type: tree.Bool, Groups: InvocationFlags, Doc: "Whether a user can call it as `/name`.", Default: "true"},
	&Field{Key: "metadata", Type: tree.Map, Groups: Metadata, Doc: "Any keys and values, for other tools.",
		Fields: []*Field{readBy(CodexKeys, str("short-description", "A shorter description, for Codex's menus."))}},
	readBy(FormatKeys, str("license", "The licence, or the name of its file.")),
	readBy(FormatKeys, str("compatibility", "What the skill needs from its environment.")),
	&Field{Key: "allowed-tools", Type: tree.String | tree.List, Groups: FormatKeys | CommandKeys, Grants: true, Each: str("", ""), Doc: "Tools that may run without asking while the skill is active."},

	&Field{Key: "disallowed-tools", Type: tree.String | tree.List, Groups: ClaudeKeys, Doc: "Tools that the model cannot use while the skill is active."},
	readBy(ClaudeKeys, str("when_to_use", "More on when the skill applies. The model sees it after the description.")),
	readBy(CommandKeys, str("argument-hint", "The arguments, as shown while the command is typed.")),
	&Field{Key: "arguments", Type: tree.String | tree.List, Groups: ClaudeKeys, Doc: "Names for the positional arguments."},
	readBy(ClaudeKeys, str("model", "The model to use while the skill is active.")),
	&Field{Key: "effort", Groups: ClaudeKeys, Values: words("An effort level.", "low", "medium", "high", "xhigh", "max"), Type: tree.String | tree.Number, Doc: "How hard the model thinks."},
	&Field{Key: "context", Type: tree.String, Groups: ClaudeKeys, Open: true, Values: []Value{{"fork", "Run in a subagent of its own."}}, Doc: "Where the skill runs."},
	readBy(ClaudeKeys, naming(SubagentRef, str(AgentKey, "The subagent that runs it, given `context: fork`. A plugin's is called `plugin:name`."))),
	readBy(ClaudeKeys, flag("background", "Whether a forked skill runs in the background.")),
	readBy(ClaudeKeys, HooksKey(SkillHooks, "Hooks that last as long as the skill is active.")),
	&Field{Key: "paths", Type: tree.String | tree.List, Groups: ClaudeKeys, Doc: "Glob patterns of files. The skill is offered to the model only after a matching file is read."},
	&Field{Key: "shell", Type: tree.String, Groups: ClaudeKeys, Values: words("A shell.", "bash", "powershell"), Doc: "The shell for inline commands."},

	unread("emoji", "An icon for the skill."), unread("aspect_hint", "The shape of the output."), unread("recommended", "An editor's ranking."),
))
