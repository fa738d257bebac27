package bodies

import (
	"slices"
	"strconv"

	"od-lsp/core/body"
	"od-lsp/core/english"
	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var textReadAsArgument = &diagnostics.Rule{
	Name:     "text-read-as-argument",
	Severity: vocab.Warning,
	Summary:  "A price, or a `$1` in a script, is replaced with one of the user's arguments.",
	Why: "Claude Code replaces `$` and one digit, and OpenCode `$` and any number, even inside code. " +
		"A number is reported if the text around it shows that it is no argument, or if the arguments before it " +
		"are never used.",
	Bad:  skillSaying(claudeRoot, "The ferry pass costs $5/month.\n"),
	Good: skillSaying(claudeRoot, "The ferry pass costs \\$5/month.\n"),
	Check: onBody(func(p *diagnostics.Pass, b index.Body) {
		numbers := classify(p, b)
		for _, mark := range numbers.literal {
			reportLiteral(p, b, mark, numbers.codes)
		}
	}),
}

var argumentOffByOne = &diagnostics.Rule{
	Name:     "argument-off-by-one",
	Severity: vocab.Warning,
	Summary:  "Arguments are numbered from 1 where the host counts from 0, or the reverse.",
	Why: "In Claude Code `$0` is the first argument and `$1` the second. In OpenCode `$1` is the first, and `$0` " +
		"becomes the word \"undefined\".",
	Bad:  diagnostics.SkillAt(claudeRoot).And(claudeRoot+"/tide/SKILL.md", skillWithHint("$1")),
	Good: diagnostics.SkillAt(claudeRoot).And(claudeRoot+"/tide/SKILL.md", skillWithHint("$0")),
	Check: onBody(func(p *diagnostics.Pass, b index.Body) {
		numbers := classify(p, b)
		if numbers.shift == 0 {
			return
		}
		first := b.Host.Body.Arguments.First
		var edits []text.Edit
		for _, mark := range numbers.meant {
			edits = append(edits, b.Place(mark.Span).Replace("$"+strconv.Itoa(mark.Position+first+numbers.shift)))
		}
		lowest := slices.MinFunc(numbers.meant, byPosition)
		at := b.Place(lowest.Span)
		const message = "%s%s counts arguments from %d, so it replaces %s with %s. Write $%d for the first argument"
		finding := p.Report(at, message, when(b), b.Host, first, at.Text(), explain.Argument(b, lowest), first)
		finding.Suggest("Number the arguments from $"+strconv.Itoa(first), edits...)
	}),
}

func skillWithHint(placeholder string) string {
	return "---\nname: tide\ndescription: Lists the tides.\nargument-hint: port\n---\n\nList the tides at " +
		placeholder + ".\n"
}

func reportLiteral(p *diagnostics.Pass, b index.Body, mark body.Mark, codes body.Codes) {
	at := b.Place(mark.Span)
	spot := spotOf(b, mark, codes)
	escapes := b.Host.Body.Arguments.Escapes
	remedy := `Write \` + at.Text() + " to keep it as text"
	if !escapes {
		remedy = b.Host.Name + " has no escape for it, so leave out the dollar sign, or move the text to another file"
	}
	// A shell reads ${1} as it reads $1, and no host replaces it.
	braced := "${" + at.Text()[1:] + "}"
	isShells := spot.isExpandedByShell() && mark.Span.Len() == len("$1")
	if isShells {
		remedy = "Write " + braced + " to leave it to the shell"
	}
	mayBeMeant := !spot.isAmount(false) && !spot.isScriptsOwn() && !spot.isInOtherLanguage()
	if first := b.Host.Body.Arguments.First; first == 0 && mark.Position == 1 && mayBeMeant {
		remedy += ". If you mean the first argument, write $" + strconv.Itoa(first)
	}
	const message = "%s%s replaces %s with %s. %s"
	finding := p.Report(at, message, when(b), b.Host, english.Quote(at.Text()), explain.Argument(b, mark), remedy)
	finding.OnceFor(b.Host.ID + strconv.FormatBool(isShells))
	// In code, a target that knows no escape would hand the backslash to the model as a part of the program.
	keepsBackslash := func(other index.Body) bool {
		arguments := other.Host.Body.Arguments
		return other.Certain && (arguments == nil || !arguments.Escapes)
	}
	if isShells {
		finding.Suggest("Put the number in braces", at.Replace(braced))
	} else if escapes && (!spot.isCode || !slices.ContainsFunc(p.Bodies(), keepsBackslash)) {
		finding.Suggest("Escape the dollar sign", b.File.Insert(at.Span.Start, `\`))
	}
}
