package vocab

// ClaudeTools are the tools that a Claude Code subagent can be given.
var ClaudeTools = []Value{
	{"Read", "Reads files."},
	{"Grep", "Searches the content of files. A subagent that has `Bash` searches with that instead."},
	{"Glob", "Finds files by name. A subagent that has `Bash` searches with that instead."},
	{"Edit", "Changes part of a file."},
	{"Write", "Creates or overwrites a file."},
	{"Bash", "Runs shell commands."},
	{"WebFetch", "Reads a web page."},
	{"WebSearch", "Searches the web."},
	{"Skill", "Loads a skill."},
	{"Agent", "Starts another subagent."},
	{"NotebookEdit", "Changes a cell of a Jupyter notebook."},
	{"Monitor", "Follows the output of a command in the background."},
	{"TaskStop", "Stops a task that runs in the background."},
	{"SendMessage", "Sends a message to another agent."},
	{"ListAgents", "Lists the other agents."},
	{"ReportFindings", "Reports what a review has found."},
	{"EnterWorktree", "Moves the work into a Git worktree."},
	{"ExitWorktree", "Leaves a Git worktree."},
	{"CronCreate", "Schedules a prompt."},
	{"CronDelete", "Removes a scheduled prompt."},
	{"CronList", "Lists the scheduled prompts."},
}

// ClaudeToolAliases maps the earlier names that Claude Code still takes to those of today.
var ClaudeToolAliases = map[string]string{"Task": "Agent", "KillShell": "TaskStop", "KillBash": "TaskStop"}

// ClaudeOtherTools are names of Claude Code's that gave a subagent no tool. Some are retired, and the others belong to
// the main conversation, or depend on the mode or the platform.
var ClaudeOtherTools = []string{
	"AskUserQuestion", "BashOutput", "EnterPlanMode", "ExitPlanMode", "LS", "LSP", "MultiEdit", "NotebookRead",
	"PowerShell", "ScheduleWakeup", "SlashCommand", "TaskCreate", "TaskGet", "TaskList", "TaskOutput", "TaskUpdate",
	"TodoRead", "TodoWrite", "ToolSearch", "Workflow",
}

// CopilotTools are the names by which a Copilot CLI subagent is usually given its tools.
var CopilotTools = []Value{
	{"read", "Reads files."},
	{"search", "Finds files by name or content."},
	{"edit", "Creates and changes files."},
	{"execute", "Runs shell commands."},
	{"agent", "Starts another subagent."},
	{"web", "Reads web pages."},
	{"todo", "Keeps a list of tasks."},
}

// GeminiTools are all of Gemini CLI's own tools.
var GeminiTools = append([]Value{
	{"read_file", "Reads a file."},
	{"read_many_files", "Reads several files."},
	{"list_directory", "Lists a folder."},
	{"glob", "Finds files by name."},
	{"grep_search", "Searches the content of files."},
	{"replace", "Changes part of a file."},
	{"write_file", "Creates or overwrites a file."},
	{"run_shell_command", "Runs shell commands."},
	{"web_fetch", "Reads a web page."},
	{"google_web_search", "Searches the web."},
	{"activate_skill", "Loads a skill."},
	{"write_todos", "Keeps a list of tasks."},
	{"search_file_content", "The earlier name of `grep_search`."},
}, words("A tool with which Gemini CLI runs its own session.",
	"ask_user", "complete_task", "enter_plan_mode", "exit_plan_mode", "get_internal_docs", "invoke_agent",
	"list_mcp_resources", "read_mcp_resource", "tracker_add_dependency", "tracker_create_task", "tracker_get_task",
	"tracker_list_tasks", "tracker_update_task", "tracker_visualize", "update_topic")...)

// OpenCodeTools are the tools that an OpenCode agent has, unless it switches them off.
var OpenCodeTools = []Value{
	{"bash", "Runs shell commands."},
	{"edit", "Changes part of a file. It is switched together with `write`."},
	{"write", "Creates or overwrites a file. It is switched together with `edit`."},
	{"read", "Reads files."},
	{"glob", "Finds files by name."},
	{"grep", "Searches the content of files."},
	{"webfetch", "Reads a web page."},
	{"skill", "Loads a skill."},
	{"task", "Starts a subagent."},
	{"todowrite", "Keeps a list of tasks."},
}
