package cordis

import (
	"regexp"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// jsTag marks a JavaScript expression, which the host evaluates and od-lsp never does.
const jsTag = "!!js"

// File is a patch or a preset, parsed.
type File struct {
	*text.File
	// Root is nil if the file is not YAML.
	Root *tree.Node
	// Problems are why the host cannot read the file as a list.
	Problems []text.Problem
	// TooDeep says that the file is past od-lsp's own limits, so that nothing is known of it.
	TooDeep bool
	tags    map[*tree.Node]string
}

// Parse reads a file. A nil file gives a nil result.
func Parse(file *text.File) *File {
	if file == nil {
		return nil
	}
	document := frontmatter.ParseFile(file)
	f := &File{File: file, Root: document.Root, TooDeep: document.PastLimit, tags: document.Tags}
	switch {
	case f.TooDeep:
	case document.Problem != nil && !document.WrapsAtMargin:
		f.Problems = yamlProblems(file, *document.Problem)
	case !f.Root.Is(tree.List):
		f.Problems = []text.Problem{f.notAList()}
	default:
		f.Root.Walk(f.checkTags)
	}
	return f
}

// Entries lists the items of a file that the host can read.
func (f *File) Entries() []*tree.Node {
	if f == nil || len(f.Problems) > 0 {
		return nil
	}
	return f.Root.Elements()
}

// IsComputed reports whether a value is an expression, or an alias that may stand for one.
func (f *File) IsComputed(node *tree.Node) bool {
	return f.tags[node] == jsTag || node.Is(tree.String) && node.Style == tree.Alias
}

func (f *File) notAList() text.Problem {
	if f.Root.Is(tree.Any &^ tree.Null) {
		const message = "this file is not a list with a dash before each entry"
		problem := text.Problem{Span: f.LineAt(f.Root.Span.Start), Message: message}
		if f.Root.Is(tree.Map) && f.Root.Style != tree.Flow {
			problem.Remedy, problem.Edits, problem.Guess = "Make it an entry of a list", AsListItem(f.Root), true
		}
		return problem
	}
	emptyList := "[]\n"
	if len(f.Text) > f.Start() && !strings.HasSuffix(f.Text, "\n") {
		emptyList = "\n" + emptyList
	}
	return text.Problem{
		Span:    f.FirstLine().Span,
		Message: `this file holds no list, not even the empty "[]"`,
		Remedy:  "Add an empty list",
		Edits:   []text.Edit{f.Insert(len(f.Text), emptyList)},
		Guess:   true, // the author may be about to type the first entry
	}
}

// AsListItem puts a dash before a block map that starts its line.
func AsListItem(node *tree.Node) []text.Edit {
	return append([]text.Edit{node.File.Insert(node.Span.Start, "- ")}, IndentLater(node, "  ")...)
}

// IndentLater indents each line of a value but its first.
func IndentLater(node *tree.Node, indent string) []text.Edit {
	var edits []text.Edit
	file := node.File
	for number := file.LineNumber(node.Span.Start) + 1; number <= file.LineNumber(node.Span.End); number++ {
		if line := file.Line(number); line.Len() > 0 {
			edits = append(edits, file.Insert(line.Start, indent))
		}
	}
	return edits
}

func (f *File) checkTags(node *tree.Node) {
	if f.tags[node] == "!js" {
		start := strings.LastIndex(f.Text[:node.Span.Start], "!js")
		f.Problems = append(f.Problems, text.Problem{
			Span:    text.Span{Start: start, End: start + len("!js")},
			Message: `"!js" lacks the second exclamation mark of "!!js"`,
			Remedy:  `Change to "!!js"`,
			Edits:   []text.Edit{f.Insert(start, "!")},
		})
	}
	// In a list, YAML takes the colon of "!!js a ? b : c" for that of a key.
	if len(node.Entries) > 0 && f.tags[node.Entries[0].Key] == jsTag {
		if problem, found := slipOnLine(f.File, f.LineAt(node.Span.Start)); found {
			f.Problems = append(f.Problems, problem)
		}
	}
}

var (
	emptyListLine = regexp.MustCompile(`^(\[\])\s*$`)
	scopedName    = regexp.MustCompile(`^[\s-]*name:\s+(@[\w./-]+)\s*(?:#.*)?$`)
	// An expression needs quotes if it starts with a sign that YAML takes for its own, or holds a colon and a blank.
	bareExpression = regexp.MustCompile(`^[^#'"]*!!js\s+([!` + "`" + `].*?|[^\s'">|].*?: .*?)\s*$`)
)

// yamlProblems names the usual slips, in words more useful than the parser's own.
func yamlProblems(file *text.File, parsers text.Problem) []text.Problem {
	var problems []text.Problem
	for number := range file.LineNumber(len(file.Text)) + 1 {
		line := file.Line(number)
		line.Start = max(line.Start, file.Start())
		if problem, found := slipOnLine(file, line); found {
			problems = append(problems, problem)
		}
	}
	if len(problems) == 0 {
		parsers.Message = "this is not valid YAML (" + parsers.Message + ")"
		return []text.Problem{parsers}
	}
	return problems
}

func slipOnLine(file *text.File, line text.Span) (text.Problem, bool) {
	find := func(pattern *regexp.Regexp) (text.Span, bool) {
		match := pattern.FindStringSubmatchIndex(file.Slice(line))
		if match == nil {
			return text.Span{}, false
		}
		return text.Span{Start: match[2], End: match[3]}.Shift(line.Start), true
	}
	hasEntries := strings.Contains("\n"+file.Text[file.Start():], "\n- ")
	if span, found := find(emptyListLine); found && hasEntries {
		const message = `the file has entries, but also still has the empty list "[]"`
		removal := []text.Edit{file.Delete(file.WholeLines(span))}
		return text.Problem{Span: span, Message: message, Remedy: `Remove "[]"`, Edits: removal}, true
	}
	if span, found := find(scopedName); found {
		return needsQuotes(file.Place(span), `this name starts with "@" and is not in quotes`), true
	}
	if span, found := find(bareExpression); found {
		problem := needsQuotes(file.Place(span), "this expression needs quotes, without which YAML misreads it")
		problem.Guess = strings.Contains(file.Slice(span), " #") // that may be a comment
		return problem, true
	}
	return text.Problem{}, false
}

func needsQuotes(at text.Place, message string) text.Problem {
	quoted := "'" + strings.ReplaceAll(at.Text(), "'", "''") + "'"
	edits := []text.Edit{at.Replace(quoted)}
	return text.Problem{Span: at.Span, Message: message, Remedy: "Put it in quotes", Edits: edits}
}
