// Package bodies holds the rules about the text below the frontmatter of a skill, a command or a subagent: what a
// host replaces or runs that the author did not mean, and what the author meant that the host leaves as it is.
package bodies

import (
	"slices"

	"od-lsp/core/body"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// Rules lists the package's rules.
func Rules() []*diagnostics.Rule {
	return []*diagnostics.Rule{
		textReadAsArgument, argumentOffByOne, variableNotReplaced, textRunAsCommand, commandNotAllowed,
		mentionMissesFile, bodyCut,
	}
}

// onBody runs a check for each certain target. A host that only may read the file is no reason for a finding.
func onBody(check func(*diagnostics.Pass, index.Body)) func(*diagnostics.Pass) {
	return func(p *diagnostics.Pass) {
		for _, b := range p.Bodies() {
			if b.Certain {
				check(p, b)
			}
		}
	}
}

func marksOf(b index.Body, kinds ...body.Kind) []body.Mark {
	return slices.DeleteFunc(b.Marks(), func(mark body.Mark) bool { return !slices.Contains(kinds, mark.Kind) })
}

// when says under which condition a host acts on a body, if it does not always.
func when(b index.Body) string {
	if b.Host.Body.OnlyWhenTyped && b.Scope&body.Skills != 0 {
		return "when a user calls this skill by name, "
	}
	return ""
}

func skillSaying(root, saying string) diagnostics.Example {
	const header = "---\nname: tide\ndescription: Lists the tides.\n---\n\n"
	return diagnostics.Example{root + "/tide/SKILL.md": header + saying}
}

const claudeRoot, openCodeRoot = ".claude/skills", ".opencode/skills"

var bodyCut = &diagnostics.Rule{
	Name:     "body-cut",
	Severity: vocab.Warning,
	Summary:  "A skill is longer than a host hands to the model.",
	Why: "OpenCode cuts a skill at about 51,200 bytes, and Gemini CLI at 65,536 characters. " +
		"The model is told of a file with the whole text, and may not open it.",
	Bad: diagnostics.Example{openCodeRoot + "/tide/SKILL.md": diagnostics.LargeContent},
	Good: skillSaying(openCodeRoot, "Read [the tables](tables.md).\n").
		And(openCodeRoot+"/tide/tables.md", "# Tables\n"),
	Check: onBody(func(p *diagnostics.Pass, b index.Body) {
		limit := b.Host.Body.Limit
		kept := limit.Kept(b.Text)
		if b.Scope&body.Skills == 0 || kept == len(b.Text) {
			return
		}
		loss := "the text from about here on"
		if limit.Loss != "" {
			loss = english.List([]string{loss, limit.Loss}, "or")
		}
		const shown = 80
		line := b.File.LineAt(b.Start + kept)
		line.End = line.Start + len(js.CutUnits(b.File.Slice(line), shown))
		const message = "%s cuts a skill at %d %s, so the model is not shown %s. " +
			"Move details into other files, and link to them"
		p.Report(b.File.Place(line), message, b.Host, limit.Size, limit.Unit(), loss)
	}),
}
