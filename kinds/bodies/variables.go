package bodies

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/body"
	"od-lsp/core/english"
	"od-lsp/core/explain"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var variableNotReplaced = &diagnostics.Rule{
	Name:     "variable-not-replaced",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "A placeholder reaches the model as it is written.",
	Why: "Each host replaces only its own variables, in one spelling, and some only in a skill or a plugin. The " +
		"severity is info if another of the file's hosts does replace it. A variable that the text sets, explains or " +
		"shows in a sample of another file is not reported.",
	Bad:   skillSaying(claudeRoot, "Look up {{args}}.\n"),
	Good:  skillSaying(claudeRoot, "Look up $ARGUMENTS.\n"),
	Check: checkVariables,
}

// placeholder is something in a body that its author expects a host to replace.
type placeholder struct {
	span text.Span
	// variable is the name of a host's variable that it spells or stands for. It is empty for arguments and commands.
	variable string
	// meant is the spelling that a host knows.
	meant string
}

// candidates finds what some tool or other replaces. Each alternative starts with one of a few signs.
var candidates = regexp.MustCompile(`^(?:\$\{?(?:CLAUDE_[A-Z_]+|extensionPath|SKILL_DIR|ARGUMENTS?)\b\}?` +
	`|\{baseDir\}|\{\{ ?args ?\}\}|\$\{input:[^{}\n]+\}|!\{[^{}\n]+\})`)

func findPlaceholders(source string) []placeholder {
	const longest = 200
	var found []placeholder
	for i := 0; i < len(source); i++ {
		if c := source[i]; c != '$' && c != '{' && c != '!' {
			continue
		}
		written := candidates.FindString(source[i:min(len(source), i+longest)])
		if written == "" {
			continue
		}
		if !strings.Contains(written, "{") {
			written = strings.TrimSuffix(written, "}")
		}
		// A default, as in ${NAME:-here}, shows that the author has thought of a variable that is not set.
		hasDefault := strings.Count(written, "{") > strings.Count(written, "}")
		if !hasDefault && !strings.HasSuffix(source[:i], `\`) {
			found = append(found, readPlaceholder(written, i))
		}
		i += len(written) - 1
	}
	return found
}

func readPlaceholder(written string, offset int) placeholder {
	found := placeholder{span: text.Span{Start: offset, End: offset + len(written)}, meant: body.AllArguments}
	name := strings.Trim(written, "${}")
	switch {
	case written[0] == '!':
		found.meant = "!`" + written[len("!{"):len(written)-1] + "`"
	case name == "SKILL_DIR" || name == "baseDir":
		found.variable = body.SkillFolder
	case strings.HasPrefix(name, "CLAUDE_") || name == body.ExtensionFolder:
		found.variable = name
	}
	if found.variable != "" {
		found.meant = "${" + found.variable + "}"
	}
	return found
}

// worksIn reports whether a host acts on the spelling that is meant.
func (ph placeholder) worksIn(b index.Body) bool {
	if ph.variable != "" {
		return b.Host.Body.Replaces(ph.variable, b.Scope)
	}
	return b.Host.Body.TakesArguments(b.Scope)
}

func checkVariables(p *diagnostics.Pass) {
	bodies := p.Bodies()
	if len(bodies) == 0 || !bodies[0].Certain {
		return
	}
	source := bodies[0].Text
	placeholders := findPlaceholders(source)
	if len(placeholders) == 0 {
		return
	}
	codes := body.FindCode(source)
	explained := explainedIn(source, placeholders, codes, bodies[0].Scope&body.Subagents != 0)
	for _, ph := range placeholders {
		written := source[ph.span.Start:ph.span.End]
		if !explained[written] && isInUse(source, ph, codes) {
			reportIfLeft(p, bodies, ph)
		}
	}
}

// explainedIn finds the placeholders that a text talks about, by showing one alone in backticks, or sets by itself.
// A subagent that shows one in a sample of Markdown is about writing commands.
func explainedIn(source string, placeholders []placeholder, codes body.Codes, isSubagent bool) map[string]bool {
	explained := map[string]bool{}
	for _, ph := range placeholders {
		written := source[ph.span.Start:ph.span.End]
		if _, isKnown := explained[written]; !isKnown {
			explained[written] = strings.Contains(source, strings.Trim(written, "${}")+"=")
		}
		code, isCode := codes.At(ph.span.Start)
		isInSampleFile := code.Language == "markdown" || code.Language == "md"
		isAlone := isCode && strings.Trim(source[code.Span.Start:code.Span.End], "` ") == written
		if isAlone || isInSampleFile && isSubagent {
			explained[written] = true
		}
	}
	return explained
}

// isInUse reports whether a placeholder stands where the text relies on its value.
func isInUse(source string, ph placeholder, codes body.Codes) bool {
	code, isCode := codes.At(ph.span.Start)
	isSample := code.IsFenced && code.Language != "" && !slices.Contains(shells, code.Language)
	startsPath := strings.HasPrefix(strings.TrimPrefix(source[ph.span.End:], `"`), "/")
	written := source[ph.span.Start:ph.span.End]
	switch {
	case isSample:
		return false
	case ph.variable == body.SkillFolder || ph.variable == body.ExtensionFolder:
		return startsPath
	case ph.variable != "":
		// A hook gets these from its environment, so a text about hooks shows them as samples.
		return startsPath && host.IsVariable(ph.variable) && !strings.Contains(source, "hook")
	}
	return !isCode || written == "${ARGUMENTS}"
}

func reportIfLeft(p *diagnostics.Pass, bodies []index.Body, ph placeholder) {
	at := bodies[0].Place(ph.span)
	if p.Harm(func(fault host.Fault) bool { return fault.Span == at.Span }).Severity != 0 {
		return // a target does not leave it, but fails on it
	}
	var leaving host.List
	isReplaced := false
	for _, b := range bodies {
		if at.Text() == ph.meant && ph.worksIn(b) {
			isReplaced = true
		} else if b.Certain {
			leaving = append(leaving, b.Host)
		}
	}
	if len(leaving) == 0 {
		return
	}
	first := bodies[slices.IndexFunc(bodies, func(b index.Body) bool { return b.Host == leaving[0] })]
	remedy, replacement := remedyFor(first, ph)
	const message = "%s %s as it is written, so the model gets that text and no value. %s"
	finding := p.Report(at, message, leaving.Do("leave"), english.Quote(at.Text()), remedy).OnceFor(at.Text())
	if isReplaced {
		finding.As(vocab.Info)
	} else if replacement != "" {
		finding.Suggest("Change to "+replacement, at.Replace(replacement))
	}
}

// remedyFor says what to write for a host, and gives the text for a fix if there is one.
func remedyFor(b index.Body, ph placeholder) (remedy, replacement string) {
	variable, isItsOwn := b.Host.Body.Variable(ph.variable)
	switch {
	case ph.worksIn(b):
		return "For " + b.Host.Name + ", write " + ph.meant, ph.meant
	case ph.variable == "":
		return "Say in words what is meant, such as \"the user's request\"", ""
	case isItsOwn:
		return "It replaces that variable only in " + explain.Scope(variable.In), ""
	case ph.variable == body.ExtensionFolder && b.Host.Body.Replaces(body.PluginFolder, b.Scope):
		return "Write ${" + body.PluginFolder + "}", "${" + body.PluginFolder + "}"
	case b.Host.Body.Replaces(body.SkillFolder, b.Scope):
		return "Start the path of one of the skill's files with ${" + body.SkillFolder + "}", ""
	}
	return "Write a relative path, and say where it starts", ""
}
