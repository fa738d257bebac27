package submission

import (
	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var guideAdvice = &diagnostics.Rule{
	Name:       "guide-advice",
	Severity:   vocab.Info,
	Submission: diagnostics.SubmittedOnly,
	Summary: "A submitted asset lacks something that Open Design's guides ask for, and that most of its own " +
		"assets have.",
	Why: "Nothing enforces these. A skill should have the mode `utility` or `design-system`. A template should have " +
		"a checklist, and a screenshot if it is featured. A design system should support reduced motion, and have " +
		"translations. A plugin should have a README, a lane (category tag), a preview, evals, the standard opening " +
		"of its description, and names that agree.",
	Bad:  skill("od:", "  mode: deck"),
	Good: skill("od:", "  mode: design-system"),
	Check: on(func(p *diagnostics.Pass) {
		switch home := p.Home(); {
		case p.Design != nil:
			adviseOnDesign(p)
		case home == index.SkillHome && hasSoundSkill(p):
			adviseOnSkill(p)
		case home == index.TemplateHome && hasSoundSkill(p):
			adviseOnTemplate(p)
		case home == index.PluginHome && hasSoundPlugin(p):
			adviseOnPlugin(p)
		}
	}),
}

func hasSoundSkill(p *diagnostics.Pass) bool { return p.Skill != nil && p.Skill.Sound() }

func hasSoundPlugin(p *diagnostics.Pass) bool { return p.Plugin != nil && p.Plugin.Refusal() == "" }
