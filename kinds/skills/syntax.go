package skills

import (
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var byteOrderMark = &diagnostics.Rule{
	Name:     "byte-order-mark",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error, vocab.Hint},
	Summary:  "A skill starts with a byte order mark.",
	Why: "A byte order mark is an invisible character that some editors put at the start of a file. Codex then drops " +
		"the skill, and so does DeepSeek Harness for the skills that it bundles. In a plugin, Open Design sends the " +
		"frontmatter to the agent as instructions. If all of the skill's hosts remove the mark, the finding is a " +
		"hint.",
	Bad:  skillFile(".agents/skills", text.BOM+"---\nname: tide\ndescription: Lists the tides.\n---\n"),
	Good: diagnostics.SkillAt(".agents/skills"),
	Check: onSkill(func(p *diagnostics.Pass) {
		file := p.Skill.File
		if file.Start() == 0 {
			return
		}
		severity := vocab.Hint
		consequence := p.Verdicts.Hosts().Do("strip") + " the mark, but some other hosts do not see the frontmatter " +
			"after it"
		if harm := p.Harm(index.Caused(host.ByteOrderMark)); harm.Severity != 0 {
			severity, consequence = harm.Severity, harm.String()
		} else if p.Plugin != nil && p.Plugin.SendsFrontmatter() {
			severity = vocab.Warning
			consequence = "Open Design then does not recognise a plugin's frontmatter, and sends it to the agent as " +
				"instructions"
		}
		const message = "this file starts with an invisible byte order mark (BOM): %s. Save the file as UTF-8 " +
			"without a BOM"
		finding := p.Report(file.FirstLine(), message, consequence)
		finding.As(severity).Fix("Remove the byte order mark", file.Delete(text.Span{End: file.Start()}))
	}),
}

var fullWidthComma = &diagnostics.Rule{
	Name:     "full-width-comma",
	Severity: vocab.Info,
	Summary:  "An inline list is separated by full-width commas.",
	Why:      "No host splits a list at `，`, so the items become one.",
	Bad:      diagnostics.Skill("triggers: [潮汐，潮位]"),
	Good:     diagnostics.Skill("triggers: [潮汐, 潮位]"),
	Check: onSkill(func(p *diagnostics.Pass) {
		p.Skill.Written.Walk(func(list *tree.Node) {
			if list.Style != tree.Flow {
				return
			}
			consequence := "so this text is read as one item"
			if len(list.Items) == 1 {
				consequence = "so this list has only one item"
			}
			for _, item := range list.Items {
				// The line reader takes an item with a stray quote for plain, and invalid-yaml reports that.
				if item.Style != tree.Plain || !strings.Contains(item.Str, "，") || strings.Contains(item.Str, `"`) {
					continue
				}
				separated := strings.NewReplacer("， ", ", ", "，", ", ").Replace(item.Text())
				p.Report(item.Place, `the full-width comma "，" does not separate items, %s. Use "," instead`,
					consequence).
					Suggest(`Separate the items with ","`, item.Replace(separated))
			}
		})
	}),
}
