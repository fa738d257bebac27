package vocab

import (
	"fmt"
	"slices"

	"od-lsp/core/tree"
)

// The task kinds.
const (
	NewGeneration = "new-generation"
	migration     = "code-migration"
	figma         = "figma-migration"
	tune          = "tune-collab"
)

// TaskKinds are the kinds of job, each with a bundled pipeline.
var TaskKinds = []Value{
	{NewGeneration, "Make something new from the user's request."},
	{migration, "Restyle an existing codebase."},
	{figma, "Rebuild a Figma file."},
	{tune, "Refine an existing artifact."},
}

// Atom is a built-in step that a stage can use.
type Atom struct {
	Value
	// TaskKinds is advice: the host never checks it.
	TaskKinds []string
}

// CritiqueAtom scores a result.
const CritiqueAtom = "critique-theater"

var (
	everyTask = Names(TaskKinds)
	creating  = []string{NewGeneration, tune}
	patching  = []string{migration, tune}
)

// Atoms lists every atom. A plugin cannot add one.
var Atoms = []Atom{
	{Value{"discovery-question-form", "Asks the user about what the request leaves open."}, creating},
	{Value{"direction-picker", "Offers a few visual directions to choose from."}, creating},
	{Value{"todo-write", "Keeps a list of tasks."}, everyTask},
	{Value{"file-read", "Opens the project's files."}, everyTask},
	{Value{"file-write", "Creates files in the project."}, everyTask},
	{Value{"file-edit", "Changes the project's files."}, everyTask},
	{Value{"research-search", "Does a short search of the web."}, []string{NewGeneration}},
	{Value{"media-image", "Generates pictures."}, creating},
	{Value{"media-video", "Generates video clips."}, creating},
	{Value{"media-audio", "Generates sound."}, creating},
	{Value{"live-artifact", "Builds or refreshes a live view."}, creating},
	{Value{"connector", "Calls a linked outside service."}, creating},
	{Value{CritiqueAtom, "Scores the result on five axes."}, everyTask},
	{Value{"code-import", "Indexes an existing repository."}, []string{migration}},
	{Value{"design-extract", "Finds design tokens in source code."}, []string{migration, figma}},
	{Value{"figma-extract", "Fetches a Figma file's tree and assets."}, []string{figma}},
	{Value{"token-map", "Matches the tokens found to the design system."}, []string{migration, figma}},
	{Value{"rewrite-plan", "Lists the migration steps for each file."}, patching},
	{Value{"patch-edit", "Applies diffs safely."}, patching},
	{Value{"build-test", "Runs the type checker and the tests."}, []string{migration}},
	{Value{"diff-review", "Shows the changes to the user for a decision."}, patching},
	{Value{"handoff", "Records where the result came from, for delivery."}, patching},
}

// FindAtom looks an atom up.
func FindAtom(name string) (Atom, bool) {
	i := slices.IndexFunc(Atoms, func(a Atom) bool { return a.Name == name })
	if i < 0 {
		return Atom{}, false
	}
	return Atoms[i], true
}

// Stage is one step of a pipeline. It repeats if it has an Until.
type Stage struct {
	ID    string
	Atoms []string
	Until string
}

// Node is the stage as a manifest declares it.
func (s Stage) Node() *tree.Node {
	node := tree.NewMap().SetString("id", s.ID).Set("atoms", tree.NewStrings(s.Atoms...))
	if s.Until != "" {
		node.Set("repeat", tree.NewBool(true)).SetString("until", s.Until)
	}
	return node
}

// The stages that Open Design adds around a generate stage.
var (
	InjectedPlan     = Stage{ID: "plan", Atoms: []string{"todo-write"}}
	InjectedCritique = Stage{"critique", []string{CritiqueAtom}, "critique.score>=4 || iterations>=3"}
	// Generate is the bundled stage that writes the artifact.
	Generate = Stage{ID: "generate", Atoms: []string{"file-write", "live-artifact"}}
)

func stage(id string, atoms ...string) Stage { return Stage{ID: id, Atoms: atoms} }

// Scenarios holds the pipeline that a plugin with none of its own inherits, by task kind.
var Scenarios = map[string][]Stage{
	NewGeneration: {stage("discovery", "discovery-question-form"), stage("plan", "direction-picker", "todo-write"), Generate, InjectedCritique},
	figma:         {stage("extract", "figma-extract"), stage("tokens", "token-map"), Generate, InjectedCritique},
	tune:          {stage("direction", "direction-picker"), stage("patch", "patch-edit"), InjectedCritique, stage("handoff", "handoff")},
	migration: {stage("import", "code-import"), stage("tokens", "design-extract", "token-map"), stage("plan", "rewrite-plan"),
		{"verify", []string{"patch-edit", "build-test"}, "(build.passing && tests.passing) || iterations>=8"},
		stage("review", "diff-review"), stage("handoff", "handoff")},
}

// IterationCap is the number of passes after which a repeating stage ends regardless.
const IterationCap = 10

// Iterations is the signal that counts passes.
const Iterations = "iterations"

// Signal is something that an until expression can test.
type Signal struct {
	Value
	Boolean  bool
	Min, Max float64
	// Atom must be in the stage for the signal to mean anything.
	Atom string
	// Subject and Fails put a test into words: "the build passes", "the build fails".
	Subject, Fails string
	// Constant is the value in every real run, spelt as in an expression. Unset says that there is none.
	Constant string
	Unset    bool
}

// Signals lists every signal.
var Signals = []Signal{
	{Value: Value{Iterations, "The number of passes that the stage has completed."}, Min: 1, Max: IterationCap, Subject: "the number of passes"},
	{Value: Value{"critique.score", "The score of the latest critique."}, Max: 5, Atom: CritiqueAtom, Subject: "the critique score", Constant: "4"},
	{Value: Value{"user.confirmed", "Whether the user confirmed."}, Boolean: true, Subject: "the user has confirmed", Fails: "the user has not confirmed", Constant: "true"},
	{Value: Value{"preview.ok", "Whether the live preview loaded."}, Boolean: true, Subject: "the preview loads", Fails: "the preview does not load", Constant: "true"},
	{Value: Value{"build.passing", "Whether the build passed."}, Boolean: true, Atom: "build-test", Subject: "the build passes", Fails: "the build fails", Unset: true},
	{Value: Value{"tests.passing", "Whether the tests passed."}, Boolean: true, Atom: "build-test", Subject: "the tests pass", Fails: "the tests fail", Unset: true},
}

// Range says which values the signal can take.
func (s *Signal) Range() string {
	if s.Boolean {
		return "true or false"
	}
	return fmt.Sprintf("%g to %g", s.Min, s.Max)
}

// Caveat says how today's host falls short of the signal's meaning, or is empty.
func (s *Signal) Caveat() string {
	switch {
	case s.Unset:
		return "Open Design does not set this signal yet, so in a real run every comparison with it is false."
	case s.Constant != "":
		return "Open Design does not measure this signal yet, so in a real run it is always " + s.Constant + "."
	}
	return ""
}

// FindSignal looks a signal up.
func FindSignal(name string) *Signal {
	if i := slices.IndexFunc(Signals, func(s Signal) bool { return s.Name == name }); i >= 0 {
		return &Signals[i]
	}
	return nil
}

// AccidentalSignals parse only because every JavaScript object has them. They never have a value.
var AccidentalSignals = []string{"constructor", "toString", "toLocaleString", "valueOf", "hasOwnProperty", "isPrototypeOf",
	"propertyIsEnumerable", "__proto__", "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__"}

// Operators are the comparisons, in the order in which the host tries them. Booleans take the first two.
var Operators = []Value{{"==", "is"}, {"!=", "is not"}, {">=", "is at least"}, {"<=", "is at most"}, {">", "is above"}, {"<", "is below"}}

// The capabilities that the code singles out.
const (
	PromptCapability    = "prompt:inject"
	ComponentCapability = "genui:custom-component"
	ConnectorPrefix     = "connector:"
)

// Capabilities lists the plain permissions that a plugin can ask for.
var Capabilities = []Value{
	{PromptCapability, "Add text to the agent's prompt."},
	{"fs:read", "Read files."},
	{"fs:write", "Write results to the project."},
	{"mcp", "Start MCP servers."},
	{"subprocess", "Run hooks."},
	{"bash", "Run a shell."},
	{"network", "Make outbound HTTP requests."},
	{"connector", "Use any connector."},
	{ComponentCapability, "Show a surface with the plugin's own UI."},
}

// GrantableConnector is the form of a connector id that a user can grant.
var GrantableConnector = &Form{Describe: `lower-case letters, digits, "_" and "-"`, Accepts: matching(`^[a-z0-9][a-z0-9_-]*$`)}

// InstallLimit is the most bytes that an installed plugin may hold.
const InstallLimit = 50 << 20

// Unpacked lists the folders and files that `od plugin pack` leaves out, at any depth.
var Unpacked = []string{"node_modules", ".git", ".next", "dist", "build", "out", "coverage", ".turbo", ".cache", ".pnpm-store",
	".parcel-cache", ".svelte-kit", ".nuxt", ".astro", ".vercel", ".vscode", ".DS_Store", "Thumbs.db"}
