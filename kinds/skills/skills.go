// Package skills holds the rules about a SKILL.md: its frontmatter, its name, and where it lies.
package skills

import (
	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// Rules lists the package's rules.
func Rules() []*diagnostics.Rule {
	return []*diagnostics.Rule{
		byteOrderMark, readerFails,
		commentReadAsValue, escapeReadLiterally, wrappedValueCut, valueMisread,
		foldedBlockKeepsBreaks, fullWidthComma,
		invalidName, nameDiffersFromFolder, invalidInvocationFlag, textLength, skillDropped,
		ignoredSetting, keyOutsideFormat, guessedMode, skippedExample,
		skillNotDiscovered, brokenLink, skillShadowed, skillOverridden,
		mirrorDiffers, descriptionNotWritten,
	}
}

// onSkill runs a check only for an asset that has a skill file.
func onSkill(check func(*diagnostics.Pass)) func(*diagnostics.Pass) {
	return func(p *diagnostics.Pass) {
		if p.Skill != nil {
			check(p)
		}
	}
}

// onSoundSkill also waits for the frontmatter's syntax to be right.
func onSoundSkill(check func(*diagnostics.Pass)) func(*diagnostics.Pass) {
	return onSkill(func(p *diagnostics.Pass) {
		if p.Skill.Sound() {
			check(p)
		}
	})
}

func amongSkills(check func(*diagnostics.Pass, *index.Catalog)) func(*diagnostics.Pass, *index.Catalog) {
	return func(p *diagnostics.Pass, catalog *index.Catalog) {
		if p.Skill != nil {
			check(p, catalog)
		}
	}
}

func skillFile(root, content string) diagnostics.Example {
	return diagnostics.Example{root + "/tide/SKILL.md": content}
}

// Most rules here are as grave as what the skill's targets make of the mistake.
var (
	orWarning       = []vocab.Severity{vocab.Warning}
	orError         = []vocab.Severity{vocab.Error}
	orWarningOrNote = []vocab.Severity{vocab.Warning, vocab.Info}
)
