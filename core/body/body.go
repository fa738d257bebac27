// Package body models what a host does to the text below the frontmatter when a skill, command or subagent is
// invoked: which parts it replaces, runs or attaches, and where it cuts the result. Each host's facts are a Dialect in
// package host. Nothing here runs a command or reads a file.
package body

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// Scope is the sort of file that a body belongs to. Scopes are bits, so that a fact can hold for several.
type Scope uint8

// The scopes. A file outside a plugin is a project's or a user's, which hosts treat alike.
const (
	ProjectSkill Scope = 1 << iota
	PluginSkill
	ProjectCommand
	PluginCommand
	ProjectSubagent
	PluginSubagent

	Skills    = ProjectSkill | PluginSkill
	Commands  = ProjectCommand | PluginCommand
	Subagents = ProjectSubagent | PluginSubagent
	Plugins   = PluginSkill | PluginCommand | PluginSubagent
)

// Dialect is how one host treats a body. The zero value sends it whole, as it is written.
type Dialect struct {
	// Arguments is nil if the host puts no arguments into a body.
	Arguments *Arguments
	// Variables are those that it replaces where they are written as ${NAME}.
	Variables []Variable
	// Shell is nil if it runs no commands from a body.
	Shell *Shell
	// AttachesFiles says that @path attaches a file, which it looks for in the working folder.
	AttachesFiles bool
	// OnlyWhenTyped says that arguments, commands and attachments work only when a user types /name.
	OnlyWhenTyped bool
	// Limit is where it cuts a skill that the model loads.
	Limit Limit
}

// Arguments is how a host puts the words that follow /name into a body. $ARGUMENTS always stands for all of them.
type Arguments struct {
	// First is the number of the first argument.
	First int
	// Digits counts the digits that the host takes for an argument's number, after the dollar sign at an offset.
	Digits func(source string, dollar int) int
	// Escapes says that a backslash keeps a placeholder as text.
	Escapes bool
	// Names says that $ARGUMENTS[0] works, and so does each name under the `arguments` key.
	Names bool
	// Absent gives the text for a numbered argument that was not typed. If it is nil, the placeholder stays.
	Absent func(number int) string
	// LastTakesRest says that the highest number in the body gets all the remaining words.
	LastTakesRest bool
	// Appendix goes between a body with no placeholder and the arguments.
	Appendix string
}

// Variable is a value that a host knows.
type Variable struct {
	Name, Doc string
	// In is where the host replaces it.
	In Scope
}

// The variables that name the folder of a skill or of its plugin.
const (
	SkillFolder     = "CLAUDE_SKILL_DIR"
	PluginFolder    = "CLAUDE_PLUGIN_ROOT"
	ExtensionFolder = "extensionPath"
)

// AllArguments is the placeholder for everything that was typed after the name.
const AllArguments = "$ARGUMENTS"

// Body is the text below a file's frontmatter.
type Body struct {
	Text  string
	Scope Scope
	// Names are those under the `arguments` key.
	Names []string
}

// Kind is what a host takes a part of a body for.
type Kind uint8

// The kinds of mark.
const (
	All      Kind = iota // $ARGUMENTS
	Numbered             // $1
	Indexed              // $ARGUMENTS[1]
	Named                // $port
	Escape               // the backslash of \$1
	Value                // ${CLAUDE_SKILL_DIR}
	Command              // !`date`
	Mention              // @notes.md
)

// Mark is a part of a body that a host does not take as plain text.
type Mark struct {
	Kind Kind
	// Span is relative to the body's text.
	Span text.Span
	// Text is the name of a variable or an argument, the command, or the path.
	Text string
	// Position counts the arguments from 0. It is negative for a number below the host's first.
	Position int
}

// Variable finds one that the host replaces in some scope.
func (d *Dialect) Variable(name string) (Variable, bool) {
	i := slices.IndexFunc(d.Variables, func(v Variable) bool { return v.Name == name })
	if i < 0 {
		return Variable{}, false
	}
	return d.Variables[i], true
}

// Replaces reports whether the host replaces a variable in a scope.
func (d *Dialect) Replaces(name string, scope Scope) bool {
	variable, _ := d.Variable(name)
	return variable.In&scope != 0
}

// TakesArguments reports whether the host puts arguments into a body. No host does so for a subagent.
func (d *Dialect) TakesArguments(scope Scope) bool { return d.Arguments != nil && scope&Subagents == 0 }

// Marks lists all that the host acts on, in the order of the text. A command or a mention may hold placeholders.
func (d *Dialect) Marks(b Body) []Mark {
	marks := d.placeholders(b)
	if d.Shell != nil && b.Scope&Subagents == 0 {
		marks = append(marks, d.Shell.Find(b.Text)...)
	}
	if d.AttachesFiles && b.Scope&Subagents == 0 {
		marks = append(marks, mentions(b.Text)...)
	}
	slices.SortStableFunc(marks, func(x, y Mark) int { return cmp.Compare(x.Span.Start, y.Span.Start) })
	return marks
}

// placeholders lists the arguments, escapes and variables.
func (d *Dialect) placeholders(b Body) []Mark {
	var marks []Mark
	for dollar := range text.Occurrences(b.Text, "$") {
		if mark, found := VariableAt(b.Text, dollar); found && d.Replaces(mark.Text, b.Scope) {
			marks = append(marks, mark)
		}
		if !d.TakesArguments(b.Scope) {
			continue
		}
		if mark, found := d.Arguments.at(b, dollar); found {
			marks = append(marks, mark)
		}
	}
	return marks
}

// VariableAt reads ${NAME} at an offset, whether or not a host knows the name.
func VariableAt(source string, dollar int) (Mark, bool) {
	if !strings.HasPrefix(source[dollar:], "${") {
		return Mark{}, false
	}
	start := dollar + len("${")
	end := WordEnd(source, start)
	if end == start || !strings.HasPrefix(source[end:], "}") {
		return Mark{}, false
	}
	return Mark{Kind: Value, Span: text.Span{Start: dollar, End: end + 1}, Text: source[start:end]}, true
}

// WordEnd skips ASCII letters, digits and underscores.
func WordEnd(source string, offset int) int {
	for offset < len(source) && js.IsWordByte(source[offset]) {
		offset++
	}
	return offset
}

// CountDigits is the length of the run of digits with which a text starts.
func CountDigits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }

// at reads the argument or the escape at a dollar sign.
func (a *Arguments) at(b Body, dollar int) (Mark, bool) {
	mark, found := a.unescapedAt(b, dollar)
	mayBeNumber := CountDigits(b.Text[dollar+1:]) > 0
	if a.Escapes && (found || mayBeNumber) && strings.HasSuffix(b.Text[:dollar], `\`) {
		return Mark{Kind: Escape, Span: text.Span{Start: dollar - 1, End: dollar}}, true
	}
	return mark, found
}

func (a *Arguments) unescapedAt(b Body, dollar int) (Mark, bool) {
	spanning := func(length int) text.Span { return text.Span{Start: dollar, End: dollar + length} }
	if rest, found := strings.CutPrefix(b.Text[dollar:], AllArguments); found {
		index, opened := strings.CutPrefix(rest, "[")
		digits := CountDigits(index)
		if a.Names && opened && digits > 0 && strings.HasPrefix(index[digits:], "]") {
			span := spanning(len(AllArguments) + len("[]") + digits)
			return Mark{Kind: Indexed, Span: span, Position: number(index[:digits])}, true
		}
		return Mark{Kind: All, Span: spanning(len(AllArguments))}, true
	}
	if digits := a.Digits(b.Text, dollar); digits > 0 {
		position := number(b.Text[dollar+1:][:digits]) - a.First
		return Mark{Kind: Numbered, Span: spanning(1 + digits), Position: position}, true
	}
	for position, name := range b.Names {
		end := dollar + 1 + len(name)
		if a.Names && strings.HasPrefix(b.Text[dollar+1:], name) && WordEnd(b.Text, end) == end {
			return Mark{Kind: Named, Span: spanning(1 + len(name)), Text: name, Position: position}, true
		}
	}
	return Mark{}, false
}

// number gives the largest number that fits for digits that do not.
func number(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 32)
	return int(n)
}

// mentions finds each @path that starts a word, and is not the start of a code span.
func mentions(source string) []Mark {
	var marks []Mark
	for at := range text.Occurrences(source, "@") {
		if !StartsWord(source, at) {
			continue
		}
		word := source[at+1:]
		if end := strings.IndexFunc(word, js.IsSpace); end >= 0 {
			word = word[:end]
		}
		if word = strings.TrimRight(word, ".,;:!?)*`'\""); word != "" {
			span := text.Span{Start: at, End: at + 1 + len(word)}
			marks = append(marks, Mark{Kind: Mention, Span: span, Text: word})
		}
	}
	return marks
}

// StartsWord reports whether an offset is at the start of the text or after white space.
func StartsWord(source string, offset int) bool {
	return offset == 0 || strings.IndexByte(" \t\r\n", source[offset-1]) >= 0
}
