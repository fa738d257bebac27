package skills

import (
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds/prompts"
)

var skillDropped = &diagnostics.Rule{
	Name:     "skill-dropped",
	Severity: vocab.Error,
	Also:     orWarning,
	Summary:  "A host drops a skill for a reason that no other rule covers.",
	Why: "Claude Code reserves four folder names, each host's YAML parser refuses something that the others accept, " +
		"and some hosts limit a file's size.",
	Bad:  diagnostics.Example{".claude/skills/synced/SKILL.md": "---\ndescription: Lists the tides.\n---\n"},
	Good: diagnostics.SkillAt(".claude/skills"),
	Check: onSkill(func(p *diagnostics.Pass) {
		var reported []host.Fault
		for _, verdict := range p.Verdicts {
			isWanted := func(fault host.Fault) bool { return isUnexplained(p, verdict, fault) }
			i := slices.IndexFunc(verdict.Faults, isWanted)
			if i < 0 {
				continue
			}
			fault := verdict.Faults[i]
			isSame := index.AtKey(fault.Key, fault.Cause)
			if !slices.ContainsFunc(reported, isSame) {
				reported = append(reported, fault)
				reportLoss(p, verdict, fault)
			}
		}
	}),
}

func reportLoss(p *diagnostics.Pass, verdict index.Verdict, fault host.Fault) {
	at := p.Skill.File.FirstLine()
	if key := p.Skill.Written.Key(fault.Key); key != nil {
		at = key.Place
	}
	if !fault.Drops {
		p.Report(at, "%s cannot parse the frontmatter, and %s", verdict.Host, fault.Words)
		return
	}
	harm := p.Harm(index.AtKey(fault.Key, fault.Cause))
	p.Report(at, "%s, because %s", harm.DropWords(), fault.Words).As(harm.Severity)
}

// isUnexplained reports whether a fault loses the skill, and no other rule speaks for it.
func isUnexplained(p *diagnostics.Pass, verdict index.Verdict, fault host.Fault) bool {
	if fault.Cause == host.TooLarge || fault.Cause == host.Withheld {
		return true
	}
	isLoss := fault.Drops || fault.Cause == host.FieldsLost && verdict.Certain && !verdict.Host.HasOwnFormat
	if !isLoss || !p.Skill.Sound() || verdict.Has(host.EndsEarly) {
		return false
	}
	written := p.Skill.Written.Get(fault.Key)
	switch fault.Cause {
	case host.NotText, host.ByteOrderMark, host.ReaderFails, host.BadFlag:
		return false
	case host.BadYAML:
		return len(prompts.StrayTags(p)) == 0
	case host.BadName, host.TooLong:
		return !written.Is(tree.String)
	case host.MissingField, host.WrongType:
		return !isBlank(written) && !hasMismatch(p, fault.Key)
	}
	return true
}

// hasMismatch reports whether the rules about fields see something wrong with a top-level key.
func hasMismatch(p *diagnostics.Pass, key string) bool {
	document, _ := p.Document(p.Skill.File)
	return slices.ContainsFunc(document.Mismatches, func(m schema.Mismatch) bool {
		top, _, _ := strings.Cut(m.Path(), ".")
		return top == key || m.Parent == nil && m.Wanted != nil && m.Wanted.Key == key
	})
}
