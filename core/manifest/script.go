package manifest

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Script is the file that a hook's command runs first.
type Script struct {
	// In is the string that names it. Word is the whole shell word in that string, with its quotes.
	In   *tree.Node
	Word text.Span
	// Variable is the one with which the path starts, or empty for a relative path. Path is the rest.
	Variable, Path string
	// Interpreter is the name of the program before it. It is empty if the file itself is the program.
	Interpreter string
	// InSingleQuotes says that a shell leaves the variable as it is. HasShell is false for a command with args.
	InSingleQuotes, HasShell bool
}

type shellWord struct {
	in             *tree.Node
	span           text.Span
	value          string
	inSingleQuotes bool
}

// interpreters are programs whose first argument is a file to read.
var interpreters = strings.Fields(`. bash bun cat deno node perl php pwsh python python3 ruby sh source tsx uv zsh`)

var (
	assignment   = regexp.MustCompile(`^\w+=`)
	variablePath = regexp.MustCompile(`^(?:\$\{(\w+)\}|\$(\w+))/(.*)$`)
	// A plain path is relative, is no option, and has nothing that the shell would expand.
	plainPath = regexp.MustCompile(`^[^-~/$\x60*?{\[\\][^$\x60*?{\[\\]*$`)
	// A command that has another way to go is not lost with its first script. These only hide the failure.
	hiddenFailure = regexp.MustCompile(`\|\|\s*(true|:|exit \d+)\s*$`)
)

// ScriptOf finds the script of a command hook. It looks only at the first command of the line, since any later one
// may depend on what went before, and it gives up on all but a plain path.
func ScriptOf(hook *tree.Node) (Script, bool) {
	command := hook.Get("command")
	hasFallback := strings.Contains(hiddenFailure.ReplaceAllString(command.String(), ""), "||")
	if hook.Get("type").String() != "command" || hook.Get("shell").String() == "powershell" || hasFallback {
		return Script{}, false
	}
	words := wordsOf(hook)
	for len(words) > 0 && assignment.MatchString(words[0].value) {
		words = words[1:]
	}
	interpreter := ""
	if len(words) > 1 && isInterpreter(words[0].value) {
		words, interpreter = words[1:], path.Base(words[0].value)
		if len(words) > 1 && words[0].value == "run" {
			words = words[1:]
		}
	}
	if len(words) == 0 {
		return Script{}, false
	}
	word := words[0]
	script := Script{
		In: word.in, Word: word.span, Path: word.value,
		Interpreter: interpreter, InSingleQuotes: word.inSingleQuotes, HasShell: hook.Get("args") == nil,
	}
	if match := variablePath.FindStringSubmatch(word.value); match != nil {
		script.Variable, script.Path = match[1]+match[2], match[3]
	} else if interpreter == "" && !strings.Contains(word.value, "/") {
		return Script{}, false // a program on the PATH
	}
	return script, plainPath.MatchString(script.Path)
}

func isInterpreter(program string) bool {
	return slices.Contains(interpreters, path.Base(program)) && !strings.Contains(program, "$")
}

// wordsOf gives the program and its arguments, from a command line or from the keys command and args.
func wordsOf(hook *tree.Node) []shellWord {
	command, args := hook.Get("command"), hook.Get("args")
	if !command.Is(tree.String) {
		return nil
	}
	if args == nil {
		return splitFirstCommand(command)
	}
	var words []shellWord
	for _, node := range append([]*tree.Node{command}, args.Strings()...) {
		words = append(words, shellWord{in: node, span: text.Span{End: len(node.Str)}, value: node.Str})
	}
	return words
}

var (
	leadingWord = regexp.MustCompile(`^[ \t]*((?:"[^"]*"|'[^']*'|[^\s"';&|<>()#])+)`)
	quotedPart  = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

func splitFirstCommand(command *tree.Node) []shellWord {
	const enough = 8
	var words []shellWord
	for at := 0; len(words) < enough; {
		match := leadingWord.FindStringSubmatchIndex(command.Str[at:])
		if match == nil {
			break
		}
		span := text.Span{Start: match[2], End: match[3]}.Shift(at)
		written := command.Str[span.Start:span.End]
		value := quotedPart.ReplaceAllString(written, "$1$2")
		words = append(words, shellWord{command, span, value, strings.HasPrefix(written, "'$")})
		at = span.End
	}
	return words
}

// Place is where the script is named, or the whole string if escapes or line breaks hide that.
func (s Script) Place() text.Place {
	at := s.In.Part(s.Word)
	if strings.ReplaceAll(at.Text(), `\"`, `"`) != s.In.Str[s.Word.Start:s.Word.End] {
		return s.In.Content()
	}
	return at
}

// Through gives the string with the script reached through a variable.
func (s Script) Through(variable, relative string) string {
	word := "${" + variable + "}/" + relative
	if s.HasShell {
		word = `"` + word + `"`
	}
	return s.In.Str[:s.Word.Start] + word + s.In.Str[s.Word.End:]
}
