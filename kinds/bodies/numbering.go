package bodies

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/body"
	"od-lsp/core/index"
	"od-lsp/diagnostics"
)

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
	isDeclared := p.Prompt.Written.Get("argument-hint") != nil || len(b.Names) > 0
	isLiteral := literalTest(b, marks, n.codes, isDeclared)
	used := map[int]bool{}
	for _, mark := range marks {
		if mark.Kind == body.Numbered && isLiteral(mark) {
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

// literalTest gives the test of whether a number is no argument. Code is full of numbers that are its own, so there
// the rest of the body is the evidence. isDeclared says that the frontmatter announces arguments.
func literalTest(b index.Body, marks []body.Mark, codes body.Codes, isDeclared bool) func(body.Mark) bool {
	inProse, inPrograms, outsidePrograms := map[int]bool{}, map[int]bool{}, map[int]bool{}
	isFencedOnly := true
	for _, mark := range marks {
		spot := spotOf(b, mark, codes)
		isNumber := mark.Kind == body.Numbered
		switch {
		case isNumber && spot.isAmount(isDeclared):
			continue
		case isNumber && (spot.isScriptsOwn() || spot.isInOtherLanguage()):
			inPrograms[mark.Position] = true
		case isNumber && spot.isCode:
			outsidePrograms[mark.Position] = true
		default:
			inProse[mark.Position], outsidePrograms[mark.Position] = true, true
		}
		isFencedOnly = isFencedOnly && spot.code.IsFenced
	}
	takesAll := len(marksOf(b, body.All)) > 0
	// Such a body gets its arguments in no other way, and numbers them as the host does.
	reliesOnNumbers := isDeclared && !takesAll && (inPrograms[0] || outsidePrograms[0])
	return func(mark body.Mark) bool {
		switch spot := spotOf(b, mark, codes); {
		case spot.isAmount(isDeclared), spot.isScriptsOwn():
			return true
		case !spot.isCode, reliesOnNumbers:
			return false
		case spot.isInOtherLanguage():
			return !isDeclared || !inProse[mark.Position]
		case inProse[mark.Position], outsidePrograms[0]:
			return false
		}
		return inPrograms[mark.Position] || takesAll && isFencedOnly
	}
}

// spot is the surroundings of a number.
type spot struct {
	written string
	// around is before, written and after. They stop at the ends of the code that holds the number.
	around, before, after string
	code                  body.Code
	isCode                bool
}

func spotOf(b index.Body, mark body.Mark, codes body.Codes) spot {
	const reach = 1000
	start, end := max(0, mark.Span.Start-reach), min(len(b.Text), mark.Span.End+reach)
	code, isCode := codes.At(mark.Span.Start)
	if isCode {
		start, end = max(start, code.Span.Start), max(mark.Span.End, min(end, code.Span.End))
	}
	return spot{
		written: b.Text[mark.Span.Start:mark.Span.End],
		around:  b.Text[start:end],
		before:  b.Text[start:mark.Span.Start],
		after:   b.Text[mark.Span.End:end],
		code:    code,
		isCode:  isCode,
	}
}

func lastLine(source string) string { return source[strings.LastIndexByte(source, '\n')+1:] }

func (s spot) lineStart() string { return lastLine(s.before) }

func (s spot) lineEnd() string {
	rest, _, _ := strings.Cut(s.after, "\n")
	return rest
}

const rate = `(/| per | an? )(mo|month|year|yr|week|day|hour|seat|user)\b`

var (
	// After the number: decimals, thousands, a rate or a range.
	restOfPrice = regexp.MustCompile(`^(\.\d|,\d{3}|[kKMB]\b|` + rate + `| ?[-–] ?\$\d\d)`)
	otherPrice  = regexp.MustCompile(`\$\d(\d|\.\d|` + rate + `)`)
	// A line up to the quote that opens a program for awk, sed, perl or another shell.
	opensProgram = regexp.MustCompile(`\b([gm]?awk|sed|perl|(ba|z)?sh -c)\b[^']*('[^']*'[^'|]*)?'$`)
	inQuery      = regexp.MustCompile(`\b(WHERE|VALUES)\b`)
	// Code with one of these has parameters of its own.
	signsOfScript = []string{"#!/", "$@", "$#", "${0", "${1", "${2", `dirname "$0`, "dirname $0", "() {", "(){"}
)

// isAmount reports whether the number is a price. Where arguments are declared, one beside a price may be either.
func (s spot) isAmount(isDeclared bool) bool {
	if len(s.written) > len("$1") || strings.HasSuffix(s.before, "$") || restOfPrice.MatchString(s.after) {
		return true
	}
	return !s.isCode && !isDeclared && otherPrice.MatchString(s.lineStart()+" "+s.lineEnd())
}

func (s spot) isInQuotedProgram() bool {
	before := s.before
	if !s.code.IsFenced {
		before = s.lineStart()
	}
	toQuote := before[:strings.LastIndexByte(before, '\'')+1]
	return opensProgram.MatchString(lastLine(toQuote))
}

// isScriptsOwn reports whether the number is a field of awk, or a parameter of a script or a function.
func (s spot) isScriptsOwn() bool {
	hasSign := func(sign string) bool { return strings.Contains(s.around, sign) }
	isScript := s.isCode && isShellOrText(s.code.Language) && slices.ContainsFunc(signsOfScript, hasSign)
	return isScript || s.isInQuotedProgram()
}

// isInOtherLanguage is for SQL's parameters, the groups of a regular expression, and the like.
func (s spot) isInOtherLanguage() bool {
	return s.isCode && (!isShellOrText(s.code.Language) || inQuery.MatchString(s.lineStart()))
}

// isExpandedByShell is false in single quotes, and after a here-document's start, where another language may stand.
func (s spot) isExpandedByShell() bool {
	isQuoted := strings.Count(s.lineStart(), "'")%2 == 1 || s.isInQuotedProgram()
	return slices.Contains(shells, s.code.Language) && !isQuoted && !strings.Contains(s.before, "<<")
}

var (
	shells     = []string{"sh", "bash", "zsh", "shell", "console"}
	plainTexts = []string{"", "!", "text", "txt", "markdown", "md", "json", "yaml", "yml", "xml"}
)

func isShellOrText(language string) bool {
	return slices.Contains(shells, language) || slices.Contains(plainTexts, language)
}
