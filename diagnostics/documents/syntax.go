package documents

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var invalidJSON = &diagnostics.Rule{
	Name:     "invalid-json",
	Severity: vocab.Error,
	Also:     []vocab.Severity{vocab.Warning},
	Summary:  "A manifest must be strict JSON.",
	Why: "Open Design allows no comment, trailing comma or byte order mark. It rejects such a plugin, and silently " +
		"ignores such a design system manifest. It only skips a Claude Code manifest or a `metadata.json`, which is " +
		"a warning.",
	Bad:  diagnostics.Plugin(`"mode": "deck",`),
	Good: diagnostics.Plugin(`"mode": "deck"`),
	Check: func(p *diagnostics.Pass) {
		for _, document := range p.Documents {
			if document.Refusal != "" {
				reportSyntax(p, document.JSON, vocab.Error, document.Refusal)
			}
		}
		if p.Plugin != nil {
			reportSyntax(p, p.Plugin.Claude, vocab.Warning, "Open Design ignores this file")
		}
		if p.Design != nil {
			reportSyntax(p, p.Design.Metadata, vocab.Warning, "Open Design ignores this file")
		}
	},
}

func reportSyntax(p *diagnostics.Pass, document *jsondoc.Document, severity vocab.Severity, consequence string) {
	if document == nil {
		return
	}
	for _, problem := range document.Findings() {
		p.ReportProblem(document.File, problem, consequence).As(severity)
	}
}

var duplicateKey = &diagnostics.Rule{
	Name:     "duplicate-key",
	Severity: vocab.Warning,
	Summary:  "A JSON object repeats a key.",
	Why:      "The last value silently replaces the whole earlier one. Nothing is merged.",
	Bad:      diagnostics.Plugin(`"mode": "deck", "mode": "image"`),
	Good:     diagnostics.Plugin(`"mode": "image"`),
	Check: func(p *diagnostics.Pass) {
		for _, document := range p.Documents {
			if !document.JSON.Understood() {
				continue
			}
			readers := host.All.Where(func(h *host.Host) bool { return h.Keys&document.Keys != 0 && p.Hosts().Has(h) })
			document.Root.Walk(func(node *tree.Node) {
				for _, entry := range node.Replaced() {
					winner, _ := node.Entry(entry.Key.Str)
					const message = "%s appears again below, so %s this value"
					finding := p.Report(entry.Key.Place, message, english.Quote(entry.Key.Str), readers.Do("ignore"))
					finding.See(winner.Key.Place, "this value is used")
					finding.MayChange(document.File.Place(entry.Span()))
					if document.JSON.Valid() {
						isRestated := tree.Equal(entry.Value, winner.Value)
						finding.OfferChange(isRestated, "Remove the ignored key", func() text.Change {
							return text.Change{Edits: []text.Edit{jsondoc.Remove(node, entry.Key)}}
						})
					}
				}
			})
		}
	},
}

var invalidEncoding = &diagnostics.Rule{
	Name:     "invalid-encoding",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error},
	Summary:  "A file holds bytes that are not UTF-8 text.",
	Why: "Most hosts turn them into replacement characters. DeepSeek Harness and Codex treat the file as binary and " +
		"drop the skill, which is an error.",
	Bad:  diagnostics.SkillAt(".dsh/skills", "license: \x00MIT"),
	Good: diagnostics.SkillAt(".dsh/skills", "license: MIT"),
	Check: func(p *diagnostics.Pass) {
		if len(p.Hosts()) == 0 && p.OwnConfig == nil {
			return
		}
		for _, name := range slices.Sorted(maps.Keys(p.Files)) {
			checkEncoding(p, p.Files[name])
		}
	},
}

func checkEncoding(p *diagnostics.Pass, file *text.File) {
	severity, consequence := vocab.Warning, p.Hosts().Do("read")+" a wrong character here"
	isSkill := p.Skill != nil && file == p.Skill.File
	if harm := p.Harm(index.Caused(host.NotText)); isSkill && harm.Severity != 0 {
		severity, consequence = harm.Severity, harm.String()
	} else if p.OwnConfig != nil {
		consequence = "od-lsp reads a wrong character here"
	}
	if !file.IsUTF8() {
		advice := "save it as UTF-8"
		if file.Transcoded && strings.ContainsRune(file.Text, utf8.RuneError) {
			advice = "reopen it in its own encoding, then save it as UTF-8" // saving now would lose the text
		}
		const message = "this file is not UTF-8, so %s. od-lsp will not edit the file until you %s"
		p.Report(file.Place(firstInvalid(file)), message, consequence, advice).As(severity)
	} else if isSkill && !skill.IsText(file) {
		var removals []text.Edit
		for at := range text.Occurrences(file.Text, "\x00") {
			removals = append(removals, file.Delete(text.Span{Start: at, End: at + 1}))
		}
		finding := p.Report(removals[0].Place, "this is a NUL byte, which is not valid in text, so %s", consequence)
		finding.As(severity).Fix("Remove the NUL bytes", removals...)
	}
}

// firstInvalid finds the first byte that is not UTF-8, or in an editor's buffer the first character beyond ASCII.
func firstInvalid(file *text.File) text.Span {
	for i := file.Start(); i < len(file.Text); {
		r, size := utf8.DecodeRuneInString(file.Text[i:])
		isStrayByte := r == utf8.RuneError && size == 1
		if isStrayByte || file.Transcoded && r >= utf8.RuneSelf {
			return text.Span{Start: i, End: i + size}
		}
		i += size
	}
	return file.FirstLine().Span
}

var invalidConfig = &diagnostics.Rule{
	Name:     "invalid-config",
	Severity: vocab.Error,
	Summary:  "`.od-lsp.yaml` is not valid YAML, or names a rule that does not exist.",
	Why:      "`od-lsp check` stops, and the server keeps the last good config.",
	Bad:      diagnostics.Example{vocab.ConfigFile: "rules:\n  accent-overuze: off\n"},
	Good:     diagnostics.Example{vocab.ConfigFile: "rules:\n  accent-overuse: off\n"},
	Check: func(p *diagnostics.Pass) {
		if c := p.OwnConfig; c != nil {
			for _, problem := range slices.Concat(c.Slips, c.UnknownRules) {
				p.ReportProblem(c.File, problem, "")
			}
		}
	},
}

var missingRoot = &diagnostics.Rule{
	Name:     "missing-root",
	Severity: vocab.Warning,
	Summary:  "A folder under `roots` in `.od-lsp.yaml` does not exist.",
	Why: "Names are then resolved without it. It does not stop `check`, since a checkout beside the project " +
		"may be absent in CI.",
	Bad:  diagnostics.Example{vocab.ConfigFile: "roots:\n  dsh-custom: [team]\n"},
	Good: diagnostics.SkillAt("team").And(vocab.ConfigFile, "roots:\n  dsh-custom: [team]\n"),
	Check: func(p *diagnostics.Pass) {
		for _, root := range p.OwnConfig.AllRoots() {
			if slices.Contains(p.MissingRoots, root.Str) {
				p.Report(root.Place, "there is no folder %s, so no assets are read from it. Correct the path, or "+
					"remove it", english.Quote(root.Str))
			}
		}
	},
}
