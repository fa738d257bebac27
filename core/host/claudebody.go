package host

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/body"
	"od-lsp/core/text"
)

// claudeBody is what Claude Code does with the body of a skill, a command or a subagent.
var claudeBody = &body.Dialect{
	Arguments: &body.Arguments{Digits: claudeDigits, Escapes: true, Names: true, Appendix: "\n\nARGUMENTS: "},
	Variables: []body.Variable{
		{Name: body.SkillFolder, In: body.Skills, Doc: "The absolute path of the folder that holds this SKILL.md."},
		{Name: body.PluginFolder, In: body.Plugins, Doc: "The absolute path of the installed plugin."},
		{
			Name: "CLAUDE_PLUGIN_DATA", In: body.Plugins,
			Doc: "The absolute path of a folder in which the plugin can keep its own files.",
		},
		{
			Name: "CLAUDE_PROJECT_DIR", In: body.Skills | body.Commands | body.PluginSubagent,
			Doc: "The absolute path of the project in which Claude Code was started.",
		},
		{Name: "CLAUDE_SESSION_ID", In: body.Skills | body.Commands, Doc: "The id of the current session."},
		{Name: "CLAUDE_EFFORT", In: body.Skills | body.Commands, Doc: "The current effort level, such as `high`."},
	},
	Shell:         &body.Shell{Find: findClaudeCommands, NeedsApproval: claudeAsksBefore},
	AttachesFiles: true,
}

var (
	// After a digit: more of a word, decimals, or a group of thousands.
	restOfNumber = regexp.MustCompile(`^(\w|\.\d|,\d{3}(\D|$))`)
	// Before a dollar sign: a currency or a spreadsheet's column, as in US$1 and $B$1.
	shortCapitals = regexp.MustCompile(`(^|\W)[A-Z]{1,3}$`)
	// The one awk program that is spared prints some fields and does nothing else.
	plainAwk = regexp.MustCompile(`awk +(-F *\S+ +)?'\{ *print +\$\d( *, *\$\d)* *\}'`)
)

// claudeDigits takes one digit for an argument, except in the few forms that it knows to be something else.
func claudeDigits(source string, dollar int) int {
	const near, far = 5, 100
	around := func(before, after int) string { return source[max(0, before):min(len(source), after)] }
	if body.CountDigits(around(dollar+1, dollar+2)) == 0 {
		return 0
	}
	isAmount := restOfNumber.MatchString(around(dollar+2, dollar+2+near))
	if isAmount || shortCapitals.MatchString(around(dollar-near, dollar)) {
		return 0
	}
	nearby, at := around(dollar-far, dollar+far), min(dollar, far)
	for _, program := range plainAwk.FindAllStringIndex(nearby, -1) {
		if program[0] < at && at < program[1] {
			return 0
		}
	}
	return 1
}

// findClaudeCommands finds each block fenced with ```! and each !`command` that starts a word. A fence or a comment
// around the second form does not protect it, but the end of a span in single backticks does.
func findClaudeCommands(source string) []body.Mark {
	const opener, closer = "```!", "```"
	var marks []body.Mark
	end := 0
	for bang := range text.Occurrences(source, "!") {
		mark, found := body.Mark{}, false
		switch {
		case bang < end:
		case strings.HasSuffix(source[end:bang+1], opener):
			command, _, isClosed := strings.Cut(source[bang+1:], closer)
			span := text.Span{Start: bang + 1 - len(opener), End: bang + 1 + len(command) + len(closer)}
			mark, found = body.Mark{Kind: body.Command, Span: span, Text: strings.TrimSpace(command)}, isClosed
		case strings.HasPrefix(source[bang:], "!`") && body.StartsWord(source, bang) && !endsCodeSpan(source, bang):
			mark, found = body.InlineCommand(source, bang)
		}
		if found {
			marks, end = append(marks, mark), mark.Span.End
		}
	}
	return marks
}

// endsCodeSpan reports whether the backtick after an offset closes a span in single backticks.
func endsCodeSpan(source string, offset int) bool {
	const longestLine = 2000
	before := source[max(0, offset-longestLine):offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return strings.Count(strings.ReplaceAll(line, "``", ""), "`")%2 == 1
}

// Claude Code runs many commands that only read without asking, and that list grows. So these lists are the opposite:
// what it is known to ask about.
var (
	claudeAskedPrograms = strings.Fields(`awk bash bun cargo cp curl deno env gh go java kubectl make mkdir mv node npm
		npx pip pnpm printenv pytest python python3 rm ruby sh tee touch uv uvx wget yarn zsh`)
	claudeAskedGitCommands = strings.Fields("add checkout commit fetch merge pull push rebase reset symbolic-ref")
	// No program is called Ctrl+C or Enter.
	notAProgram = regexp.MustCompile(`^[A-Z][\w+-]*$`)
)

func claudeAsksBefore(words []string) bool {
	program, first := words[0], ""
	if len(words) > 1 {
		first = words[1]
	}
	switch {
	case first == "--version" || first == "-v" || strings.ContainsAny(program, "=#"):
		return false
	case program == "git":
		return slices.Contains(claudeAskedGitCommands, first)
	}
	isScript := strings.Contains(program, "/") && !strings.HasPrefix(program, "/")
	return isScript || notAProgram.MatchString(program) || slices.Contains(claudeAskedPrograms, program)
}
