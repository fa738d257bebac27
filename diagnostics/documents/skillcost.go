package documents

import (
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// countsInSkill reports whether a mismatch in frontmatter is worth a finding of its own.
func countsInSkill(p *diagnostics.Pass, m schema.Mismatch) bool {
	s := p.Skill
	if severity, _ := skillCost(p, m); severity == 0 {
		return false
	}
	switch {
	case m.Trouble == schema.MissingKey:
		return s.Sound()
	case m.Trouble > schema.MissingKey:
		return !isBadFlag(p, m.Entry.Key.Str)
	case isBadFlag(p, topKey(m)):
		return false
	case m.Trouble == schema.BadValue && p.SkillKeys()&vocab.OpenDesign == 0 && vocab.Clues[m.Field.Key] != nil:
		return false // a plugin takes any word
	case m.Node.Span.Len() == 0 && !m.Field.Required && harmAt(p, m).Severity == 0:
		return false // a key with nothing after it yet
	case !s.Sound():
		// The stand-in tree is the line reader's, so only what it reads like YAML can be judged.
		isWord := m.Node.Style == tree.Plain && vocab.FileSafe.Fits(m.Node.Text())
		return s.Fence == nil && m.Trouble == schema.BadValue && isWord
	}
	return !s.LostToHash(m.Key, m.Node)
}

// isBadFlag reports whether invalid-invocation-flag speaks for a key.
func isBadFlag(p *diagnostics.Pass, key string) bool {
	return p.Harm(index.AtKey(key, host.BadFlag)).Severity != 0
}

// topKey is the key of the frontmatter under which a mismatch lies, or the one that is wanted there.
func topKey(m schema.Mismatch) string {
	if m.Parent == nil && m.Wanted != nil {
		return m.Wanted.Key
	}
	key, _, _ := strings.Cut(m.Path(), ".")
	return key
}

func harmAt(p *diagnostics.Pass, m schema.Mismatch) index.Harm {
	if m.Trouble >= schema.MissingKey && m.Parent != nil {
		return index.Harm{}
	}
	return p.Harm(index.AtKey(topKey(m), host.MissingField, host.WrongType))
}

// skillCost asks the skill's targets what a mismatch does to them.
func skillCost(p *diagnostics.Pass, m schema.Mismatch) (vocab.Severity, string) {
	field := m.Field
	if m.Trouble >= schema.MissingKey {
		field = m.Wanted
	}
	if harm := harmAt(p, m); harm.Severity != 0 {
		return harm.Severity, harm.String()
	}
	readers := p.Verdicts.Where(func(v index.Verdict) bool {
		isTolerated := m.Trouble < schema.MissingKey && slices.Contains(v.Tolerated, topKey(m))
		return v.Host != host.Format && field.ReadBy(v.Host.Keys) && !isTolerated
	})
	isAbsent := m.Trouble >= schema.MissingKey && field.Required
	switch {
	case !isAbsent && len(readers.Certain()) > 0:
		return vocab.Warning, ignoring(p, m, field, readers.Certain().Hosts())
	case !isAbsent && len(readers) > 0 && isPlainSlip(m):
		return vocab.Warning, ignoring(p, m, field, readers.Hosts())
	case field.ReadBy(vocab.FormatKeys) && (isAbsent || field.Required || field.Groups == vocab.FormatKeys):
		return vocab.Info, "it does not follow " + host.Format.Name
	}
	return 0, ""
}

// isPlainSlip reports whether a key can only be a slip, whichever host the skill is for: no host
// reads it, and the one that it resembles is too long to be resembled by chance.
func isPlainSlip(m schema.Mismatch) bool {
	const longKey = 9
	return m.Trouble == schema.UnknownKey && m.Field.Child(nil, m.Entry.Key.Str) == nil && len(m.Wanted.Key) >= longKey
}

// ignoring says what some hosts do without a value.
func ignoring(p *diagnostics.Pass, m schema.Mismatch, field *vocab.Field, hosts host.List) string {
	words := hosts.Do("ignore") + " it"
	isGuessable := vocab.Clues[field.Key] != nil && field == vocab.Skill.At("od."+field.Key)
	switch {
	case isGuessable && p.SkillKeys()&vocab.OpenDesign != 0:
		setting := p.Skill.Setting(field.Key)
		if setting.Guessed && (field.Key != "platform" || p.Skill.Setting("mode").Value == "prototype") {
			return words + " and guesses " + setting.String()
		}
	case m.Trouble < schema.MissingKey && !field.Required && field.Default != "" && field.Default != "unset":
		return fmt.Sprintf("%s (default: %s)", words, field.Default)
	}
	return words
}
