package skills

import (
	"strings"

	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var descriptionNotWritten = &diagnostics.Rule{
	Name:     "description-not-written",
	Severity: vocab.Info,
	Summary:  "A description is still the TODO that `od-lsp new` wrote.",
	Why:      "The model chooses a skill by its description, so it will hardly ever choose this one.",
	Bad:      skillFile(".claude/skills", "---\nname: tide\ndescription: \"TODO: say what this does.\"\n---\n"),
	Good:     diagnostics.SkillAt(".claude/skills"),
	Check: func(p *diagnostics.Pass) {
		if p.Prompt == nil || p.Submitted() { // for a submission, scaffold-leftover lists every TODO
			return
		}
		if description := p.Prompt.Written.Get("description"); strings.HasPrefix(description.String(), vocab.Todo) {
			p.Report(description.Content(), "this description is still a TODO, and the model chooses a %s by its "+
				"description. Say what it does, and when to use it", p.Noun())
		}
	},
}
