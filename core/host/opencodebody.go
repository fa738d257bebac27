package host

import (
	"od-lsp/core/body"
	"od-lsp/core/text"
)

// openCodeBody is what OpenCode does with the body of a skill or a command.
var openCodeBody = &body.Dialect{
	Arguments: &body.Arguments{
		First:         1,
		Digits:        func(source string, dollar int) int { return body.CountDigits(source[dollar+1:]) },
		Absent:        absentInOpenCode,
		LastTakesRest: true,
		Appendix:      "\n\n",
	},
	Shell:         &body.Shell{Find: findOpenCodeCommands},
	AttachesFiles: true,
	OnlyWhenTyped: true,
	Limit:         body.Limit{Size: 51_200, InBytes: true, Loss: "the path of the skill's folder"},
}

func absentInOpenCode(number int) string {
	if number == 0 {
		return "undefined" // JavaScript's name for the item before the first
	}
	return ""
}

// findOpenCodeCommands takes every exclamation mark before a backtick for the start of a command.
func findOpenCodeCommands(source string) []body.Mark {
	var marks []body.Mark
	end := 0
	for bang := range text.Occurrences(source, "!`") {
		if mark, found := body.InlineCommand(source, bang); found && bang >= end {
			marks, end = append(marks, mark), mark.Span.End
		}
	}
	return marks
}
