package vocab

import "od-lsp/core/tree"

// Section marks a key whose value is a format of its own, with its own rules and its own reference table.
type Section uint8

// The sections.
const (
	NoSection Section = iota
	// PluginHooks, SkillHooks and AgentHooks all hold hook events. They differ in what a malformed entry costs.
	PluginHooks
	SkillHooks
	AgentHooks
	// Servers holds MCP servers by name.
	Servers
)

const hookReaders = ClaudeKeys | CodexKeys | GeminiKeys

var aboveZero = &Form{Describe: "a number above 0", Accepts: func(n *tree.Node) bool { return n.Num > 0 }}

var hookPrompt = need("prompt", nil, "What the model is asked. `$ARGUMENTS` stands for the event's input as JSON.")

// hook is one thing to run. Its keys are the same under every event.
var hook = document(hookReaders, &Field{
	Type: tree.Map, VariantKey: "type",
	Fields: []*Field{
		required(oneOf("type", "What the hook does. It decides the other keys.",
			Value{"command", "Runs a shell command, with the event as JSON on its standard input."},
			Value{"prompt", "Asks a model one question."},
			Value{"agent", "Starts a subagent that may use tools."},
			Value{"http", "Posts the event as JSON to a URL."},
			Value{"mcp_tool", "Calls a tool of an MCP server."})),
		{
			Key: "timeout", Type: tree.Number, Form: aboveZero,
			Doc: "How long the hook may run. Claude Code and Codex count seconds, and Gemini CLI milliseconds.",
		},
		readBy(ClaudeKeys, str("if", "A permission rule, such as `Bash(git *)`, that the tool call must match.")),
		readBy(ClaudeKeys|CodexKeys, str("statusMessage", "The text that is shown while the hook runs.")),
	},
	Variants: map[string][]*Field{
		"command": {
			need("command", nil, "The shell command. It runs in the user's project, so reach a plugin's own script "+
				"through `\"${CLAUDE_PLUGIN_ROOT}\"`, or in Gemini CLI through `${extensionPath}`."),
			readBy(ClaudeKeys, flag("async", "Whether the session goes on without waiting for the command.")),
		},
		"prompt":   {hookPrompt},
		"agent":    {hookPrompt},
		"http":     {need("url", nil, "Where the event is posted.")},
		"mcp_tool": {need("server", nil, "The MCP server's name."), need("tool", nil, "The tool's name.")},
	},
})

// hookEntries describes the items of an event's list, given what its matcher is compared with.
func hookEntries(matcherDoc string, matches []Value) *Field {
	return &Field{Type: tree.Map, Groups: hookReaders, Fields: []*Field{
		{Key: "matcher", Type: tree.String, Groups: hookReaders, Open: true, Values: matches, Doc: matcherDoc},
		{Key: "hooks", Type: tree.List, Groups: hookReaders, Required: true, Each: hook, Doc: "What to run."},
	}}
}

// ToolEntry describes an entry of one of Claude Code's events about a tool call.
var ToolEntry = hookEntries("The tools for which the hooks run: exact names joined by `|`, or a regular expression. "+
	"It sees only the tool's name, so a rule such as `Bash(git *)` belongs in a hook's `if`.", matchableTools)

var (
	anyEntry   = hookEntries("Limits the hooks to some occurrences of the event. Without it they always run.", nil)
	startEntry = hookEntries("How the session began. Several words are joined by `|`.", []Value{
		{"startup", "A new session."}, {"resume", "A session that is resumed."},
		{"clear", "After `/clear`."}, {"compact", "After the conversation was compacted."},
	})
)

var matchableTools = words("A tool of Claude Code.", Names(ClaudeTools)...)

func event(name string, groups KeyGroup, entry *Field, doc string) *Field {
	const sample = `{ "hooks": [{ "type": "command", "command": "true" }] }`
	return &Field{Key: name, Type: tree.List, Groups: groups, Each: entry, Sample: sample, Doc: doc}
}

// Hooks describes the map from events to their entries, wherever it is written.
var Hooks = &Field{Type: tree.Map, Groups: hookReaders, Fields: []*Field{
	event("PreToolUse", ClaudeKeys|CodexKeys, ToolEntry, "Before a tool call, which a hook can block."),
	event("PostToolUse", ClaudeKeys|CodexKeys, ToolEntry, "After a tool call has succeeded."),
	event("PostToolUseFailure", ClaudeKeys, ToolEntry, "After a tool call has failed."),
	event("PostToolBatch", ClaudeKeys, anyEntry, "After a batch of tool calls has finished."),
	event("PermissionRequest", ClaudeKeys|CodexKeys, ToolEntry, "When a tool call needs the user's approval."),
	event("PermissionDenied", ClaudeKeys, ToolEntry, "When a tool call has been denied."),
	event("PreSkillShellCommand", ClaudeKeys, anyEntry, "Before a shell command in a skill's body runs."),
	event("Notification", ClaudeKeys|GeminiKeys, anyEntry, "When the host notifies the user."),
	event("UserPromptSubmit", ClaudeKeys|CodexKeys, anyEntry, "When the user sends a prompt, before the model sees it."),
	event("UserPromptExpansion", ClaudeKeys, anyEntry, "When a typed command is expanded into a prompt."),
	event("SessionStart", hookReaders, startEntry, "When a session begins or is resumed."),
	event("SessionEnd", ClaudeKeys|GeminiKeys, anyEntry, "When a session ends."),
	event("Setup", ClaudeKeys, anyEntry, "When the host is started to set up or maintain a project."),
	event("Stop", ClaudeKeys|CodexKeys, anyEntry, "When the model has finished its answer. `matcher` is ignored."),
	event("StopFailure", ClaudeKeys, anyEntry, "When a turn ends with an error."),
	event("SubagentStart", ClaudeKeys, anyEntry, "When a subagent starts."),
	event("SubagentStop", ClaudeKeys, anyEntry, "When a subagent has finished."),
	event("PreCompact", ClaudeKeys, anyEntry, "Before the conversation is compacted."),
	event("PostCompact", ClaudeKeys, anyEntry, "After the conversation was compacted."),
	event("TeammateIdle", ClaudeKeys, anyEntry, "When a member of an agent team is about to go idle."),
	event("TaskCreated", ClaudeKeys, anyEntry, "When a task is created."),
	event("TaskCompleted", ClaudeKeys, anyEntry, "When a task is marked as completed."),
	event("Elicitation", ClaudeKeys, anyEntry, "When an MCP server asks the user for input."),
	event("ElicitationResult", ClaudeKeys, anyEntry, "When the user has answered an MCP server."),
	event("ConfigChange", ClaudeKeys, anyEntry, "When a settings file changes."),
	event("WorktreeCreate", ClaudeKeys, anyEntry, "When a worktree is created."),
	event("WorktreeRemove", ClaudeKeys, anyEntry, "When a worktree is removed."),
	event("InstructionsLoaded", ClaudeKeys, anyEntry, "When a file of instructions, such as CLAUDE.md, is loaded."),
	event("CwdChanged", ClaudeKeys, anyEntry, "When the working folder changes."),
	event("FileChanged", ClaudeKeys, anyEntry, "When a watched file changes."),
	event("MessageDisplay", ClaudeKeys, anyEntry, "When a message is displayed."),
	event("PreModelSwitch", ClaudeKeys, anyEntry, "Before the session changes its model."),
	event("PostModelSwitch", ClaudeKeys, anyEntry, "After the session has changed its model."),
	event("DirectoryAdded", ClaudeKeys, anyEntry, "When a folder is added to the session."),
	event("BeforeTool", GeminiKeys, anyEntry, "Before a tool call, which a hook can block."),
	event("AfterTool", GeminiKeys, anyEntry, "After a tool call."),
	event("BeforeAgent", GeminiKeys, anyEntry, "When the user sends a prompt, before the model sees it."),
	event("AfterAgent", GeminiKeys, anyEntry, "When the model has finished its answer."),
	event("BeforeModel", GeminiKeys, anyEntry, "Before each request to the model."),
	event("AfterModel", GeminiKeys, anyEntry, "After each reply of the model."),
	event("BeforeToolSelection", GeminiKeys, anyEntry, "Before the model is offered its tools."),
	event("PreCompress", GeminiKeys, anyEntry, "Before the conversation is compressed."),
}}

// GuardEvents are those whose hooks can block an action. Claude Code would rather load nothing than run unguarded,
// so a malformed entry under one of them loses the plugin or the subagent.
var GuardEvents = []string{"PreToolUse", "PermissionRequest", "PreSkillShellCommand"}

// SameEvents pairs the names that Claude Code and Gemini CLI have for one moment.
var SameEvents = [][2]string{
	{"PreToolUse", "BeforeTool"}, {"PostToolUse", "AfterTool"}, {"UserPromptSubmit", "BeforeAgent"},
	{"Stop", "AfterAgent"}, {"PreCompact", "PreCompress"},
}

// HooksKey is the row of a key called hooks that holds events.
func HooksKey(section Section, doc string) *Field {
	return &Field{Key: "hooks", Type: tree.Map, Section: section, Grants: true, Fields: Hooks.Fields, Doc: doc}
}

// HooksFile describes a plugin's hooks/hooks.json.
var HooksFile = document(hookReaders, object("", "",
	str("description", "What the hooks are for."),
	HooksKey(PluginHooks, "The hooks, by the event on which they run."),
))

// HooksReference has the keys of an entry once and then the bare events, for the reference.
var HooksReference = func() *Field {
	entry := object("", "", ToolEntry.At("matcher"), list("hooks", "What to run.", hook))
	fields := []*Field{list("EVENT", "The entries for one of the events below.", entry)}
	for _, each := range Hooks.Fields {
		fields = append(fields, &Field{Key: each.Key, Type: tree.List, Groups: each.Groups, Doc: each.Doc})
	}
	return document(hookReaders, object("", "", fields...))
}()
