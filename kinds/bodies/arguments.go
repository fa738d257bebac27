package bodies

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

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

// numbering sorts the places where a host takes a dollar sign and a number for an argument.
type numbering struct {
	// literal are meant as text, and meant as arguments.
	literal, meant []body.Mark
	// shift is what must be added to the numbers of the arguments, so that they start at the host's first.
	shift int
	codes body.Codes
}

func byPosition(x, y body.Mark) int { return x.Position - y.Position }

func classify(p *diagnostics.Pass, b index.Body) numbering {
	marks := marksOf(b, body.Numbered, body.Indexed, body.Named)
	if len(marks) == 0 {
		return numbering{}
	}
	n := numbering{codes: body.FindCode(b.Text)}
	hint := p.Prompt.Written.Get("argument-hint")
	isDeclared := hint != nil || len(b.Names) > 0
	used := map[int]bool{}
	for _, mark := range marks {
		if mark.Kind == body.Numbered && looksLiteral(b, mark, n.codes, isDeclared) {
			n.literal = append(n.literal, mark)
			continue
		}
		used[mark.Position] = true
		if mark.Kind == body.Numbered {
			n.meant = append(n.meant, mark)
		}
	}
	if len(n.meant) == 0 {
		return n
	}
	takesArguments := isDeclared || b.Scope&body.Commands != 0
	switch {
	case used[-1] && (takesArguments || used[0]):
		n.shift = 1
	case takesArguments && used[1] && !used[0] && b.Host.Body.Arguments.First == 0:
		n.shift = -1
	}
	// An argument is in doubt if one before it is never used, unless the frontmatter says that there are arguments.
	inUse := max(0, -n.shift)
	for used[inUse] {
		inUse++
	}
	var meant []body.Mark
	for _, mark := range n.meant {
		isInRun := mark.Position < inUse && mark.Position+n.shift >= 0
		if isInRun || isDeclared && used[0] && used[mark.Position-2] {
			meant = append(meant, mark)
		} else {
			n.literal = append(n.literal, mark)
		}
	}
	if n.meant = meant; len(meant) == 0 {
		n.shift = 0
	}
	return n
}

const rate = `(/| per | an? )(mo|month|year|yr|week|day|hour|seat|user)\b`

var (
	// After the number: decimals, thousands, a rate or a range.
	restOfPrice = regexp.MustCompile(`^(\.\d|,\d{3}|[kKMB]\b|` + rate + `| ?[-–] ?\$\d\d)`)
	otherPrice  = regexp.MustCompile(`\$\d(\d|\.\d|` + rate + `)`)
	inAwk       = regexp.MustCompile(`\b[gm]?awk\b[^']*('[^']*'[^'|]*)?'[^']*$`)
	// Code with one of these has parameters of its own.
	ownParameters = regexp.MustCompile(`#!/|\$[@#]|\$\{\d|dirname "?\$0|\w\(\) *\{`)
)

// looksLiteral reports whether the text around a number shows that it is no argument. isDeclared says that the
// frontmatter announces arguments, which a query or a script may then well use.
func looksLiteral(b index.Body, mark body.Mark, codes body.Codes, isDeclared bool) bool {
	const reach = 400
	before, after := b.Text[max(0, mark.Span.Start-reach):mark.Span.Start], b.Text[mark.Span.End:]
	after = after[:min(len(after), reach)]
	lineStart := before[strings.LastIndexByte(before, '\n')+1:]
	lineEnd, _, _ := strings.Cut(after, "\n")
	if mark.Span.Len() > len("$1") || strings.HasSuffix(before, "$") || restOfPrice.MatchString(after) {
		return true
	}
	code, isCode := codes.At(mark.Span.Start)
	if inAwk.MatchString(lineStart) || !isCode && !isDeclared && otherPrice.MatchString(lineStart+" "+lineEnd) {
		return true
	}
	if !isCode || isDeclared {
		return false
	}
	start, end := max(code.Span.Start, mark.Span.Start-reach), min(code.Span.End, mark.Span.End+reach)
	return !isShellOrText(code.Language) || ownParameters.MatchString(b.Text[start:end])
}

var (
	shells     = []string{"sh", "bash", "zsh", "shell", "console"}
	plainTexts = []string{"", "!", "text", "txt", "markdown", "md", "json", "yaml", "yml", "xml"}
)

func isShellOrText(language string) bool {
	return slices.Contains(shells, language) || slices.Contains(plainTexts, language)
}

func reportLiteral(p *diagnostics.Pass, b index.Body, mark body.Mark, codes body.Codes) {
	at := b.Place(mark.Span)
	code, _ := codes.At(mark.Span.Start)
	lineStart := b.File.Text[b.File.LineAt(at.Span.Start).Start:at.Span.Start]
	escapes := b.Host.Body.Arguments.Escapes
	remedy := `Write \` + at.Text() + " to keep it as text"
	if !escapes {
		remedy = b.Host.Name + " has no escape for it, so leave out the dollar sign, or move the text to another file"
	}
	// A shell reads ${1} as it reads $1, and no host replaces it.
	braced := "${" + at.Text()[1:] + "}"
	isShells := slices.Contains(shells, code.Language) && !strings.Contains(lineStart, "'") && mark.Span.Len() == 2
	if isShells {
		remedy = "Write " + braced + " to leave it to the shell"
	}
	if first := b.Host.Body.Arguments.First; mark.Position+first == 1 && !looksLiteral(b, mark, codes, false) {
		remedy += ". If you mean the first argument, write $" + strconv.Itoa(first)
	}
	const message = "%s%s replaces %s with %s. %s"
	finding := p.Report(at, message, when(b), b.Host, english.Quote(at.Text()), explain.Argument(b, mark), remedy)
	finding.OnceFor(b.Host.ID + strconv.FormatBool(isShells))
	if isShells {
		finding.Suggest("Put the number in braces", at.Replace(braced))
	} else if escapes {
		finding.Suggest("Escape the dollar sign", b.File.Insert(at.Span.Start, `\`))
	}
}
