package bodies

import (
	"slices"
	"strings"

	"od-lsp/core/body"
	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var textRunAsCommand = &diagnostics.Rule{
	Name:     "text-run-as-command",
	Severity: vocab.Warning,
	Summary:  "Text after an exclamation mark and a backtick is run as a shell command.",
	Why: "OpenCode runs whatever lies between such a pair and the next backtick, without asking, even where the " +
		"exclamation mark only ends a code span. Claude Code does so inside a block of other code.",
	Bad:  skillSaying(openCodeRoot, "Look for `#REF!` or `#N/A` in the sheet.\n"),
	Good: skillSaying(openCodeRoot, "Look for `#REF! ` or `#N/A` in the sheet.\n"),
	Check: onBody(func(p *diagnostics.Pass, b index.Body) {
		accidental, _ := commandsOf(b)
		for _, mark := range accidental {
			at := b.Place(text.Span{Start: mark.Span.Start, End: mark.Span.Start + len("!`")})
			const message = "%s%s reads this as the start of a shell command, and tries to run %s. Put a space " +
				"between the exclamation mark and the backtick"
			finding := p.Report(at, message, when(b), b.Host, english.Quote(js.Squeeze(mark.Text)))
			finding.Suggest("Insert a space", b.File.Insert(at.Span.Start+1, " "))
		}
	}),
}

// commandsOf tells the commands that only look like one from those that the author wrote to be run.
func commandsOf(b index.Body) (accidental, meant []body.Mark) {
	marks := marksOf(b, body.Command)
	if len(marks) == 0 {
		return nil, nil
	}
	codes := body.FindCode(b.Text)
	for _, mark := range marks {
		code, isCode := codes.At(mark.Span.Start)
		isInline := b.Text[mark.Span.Start] == '!'
		endsProse := mark.Span.Start > 0 && js.IsWordByte(b.Text[mark.Span.Start-1])
		if isInline && (endsProse || isCode && (!code.IsFenced || !isShellOrText(code.Language))) {
			accidental = append(accidental, mark)
		} else {
			meant = append(meant, mark)
		}
	}
	return accidental, meant
}

const allowedTools = "allowed-tools"

var commandNotAllowed = &diagnostics.Rule{
	Name:     "command-not-allowed",
	Severity: vocab.Warning,
	Summary:  "A body runs a shell command that `allowed-tools` does not permit.",
	Why: "Claude Code then aborts the whole skill or command, unless the user's own settings permit it. " +
		"Commands that only read, such as `ls` and `git diff`, need no rule, and programs that are not known to " +
		"need one are not reported.",
	Bad: skillSaying(claudeRoot, "Today: !`python3 today.py`\n"),
	Good: diagnostics.Example{claudeRoot + "/tide/SKILL.md": "---\nname: tide\ndescription: Lists the tides.\n" +
		"allowed-tools: Bash(python3 today.py:*)\n---\n\nToday: !`python3 today.py`\n"},
	Check: onBody(func(p *diagnostics.Pass, b index.Body) {
		_, commands := commandsOf(b)
		verdict, _ := p.Verdicts.Of(b.Host)
		if len(commands) == 0 || verdict.Fields.Get("shell").String() == "powershell" {
			return
		}
		if p.Prompt.Fence != nil || len(p.Prompt.Slips) > 0 && verdict.Fields == nil {
			return // the rules about syntax say why no rule is read
		}
		patterns := host.ShellPatterns(verdict.Fields.Get(allowedTools))
		isKnown := func(name string) bool { return b.Host.Body.Replaces(name, b.Scope) }
		for _, mark := range commands {
			if refusal, isRefused := b.Host.Body.Shell.Refuses(mark.Text, patterns, isKnown); isRefused {
				reportRefusal(p, b, mark, refusal)
			}
		}
	}),
}

func reportRefusal(p *diagnostics.Pass, b index.Body, mark body.Mark, refusal body.Refusal) {
	at := b.Place(mark.Span)
	at.Span.End = min(at.Span.End, b.File.LineAt(at.Span.Start).End)
	if refusal.Expansion != "" {
		const message = "%s cannot check %s before it runs this command, so it refuses the command and sends none of " +
			`this file to the model. Move the command into a script, and permit that script in "allowed-tools"`
		p.Report(at, message, b.Host, english.Quote(refusal.Expansion))
		return
	}
	rule := "Bash(" + stablePrefix(refusal.Step) + ":*)"
	const message = "%s needs permission to run %s, and without it sends none of this file to the model. Add %s to " +
		`"allowed-tools", or remove the exclamation mark if this is not a command`
	finding := p.Report(at, message, b.Host, english.Quote(strings.Join(refusal.Step, " ")), rule).OnceFor(rule)
	// A permission is never granted on save.
	finding.Suggest("Add "+rule+" to allowed-tools", addRule(p.Prompt.Skill, rule)...)
}

// stablePrefix is the program with its subcommands or its script, without what changes from call to call.
func stablePrefix(words []string) string {
	const most = 3
	count := 1
	for count < min(len(words), most) && isPlainWord(words[count]) && !strings.Contains(words[count-1], ".") {
		count++
	}
	return strings.Join(words[:count], " ")
}

func isPlainWord(word string) bool {
	if _, isVariable := body.VariableAt(word, 0); isVariable {
		return true
	}
	return word != "" && word[0] != '-' && !strings.ContainsAny(word, " $<>(),*")
}

func addRule(s *skill.Skill, rule string) []text.Edit {
	entry, isWritten := s.Written.Entry(allowedTools)
	switch {
	case !s.YAML.Found && s.Fence == nil:
		value, _ := frontmatter.Scalar(rule)
		return []text.Edit{s.File.Insert(s.File.Start(), "---\n"+allowedTools+": "+value+"\n---\n\n")}
	case !s.Sound():
		return nil
	case !isWritten:
		return diagnostics.Possible(frontmatter.Add(s.Written, tree.NewString(rule), false, allowedTools))
	case entry.Value.Is(tree.String):
		return diagnostics.Possible(frontmatter.SetValue(entry, tree.NewString(js.Trim(entry.Value.Str)+", "+rule)))
	case entry.Value.Is(tree.List) && len(entry.Value.Items) > 0:
		last := entry.Value.Items[len(entry.Value.Items)-1].Span
		separator := "\n" + s.File.Indent(last.Start) + "- "
		if entry.Value.Style == tree.Flow {
			separator = ", "
		}
		end := last.End
		if entry.Value.Style != tree.Flow {
			end = s.File.LineAt(end).End // after any comment
		}
		return []text.Edit{s.File.Insert(end, separator+tree.NewString(rule).JSON(""))}
	}
	return nil
}

var mentionMissesFile = &diagnostics.Rule{
	Name:     "mention-misses-file",
	Severity: vocab.Warning,
	Summary:  "An `@file` names one of the skill's own files, where the host does not look.",
	Why: "Claude Code and OpenCode look for it in the user's working folder, and attach nothing if it is not there. " +
		"A name that any project may have, such as `README.md`, is not reported.",
	Bad: skillSaying(claudeRoot, "Follow @ports.md.\n").And(claudeRoot+"/tide/ports.md", "# Ports\n"),
	Good: skillSaying(claudeRoot, "Follow @${CLAUDE_SKILL_DIR}/ports.md.\n").
		And(claudeRoot+"/tide/ports.md", "# Ports\n"),
	Check: func(p *diagnostics.Pass) {
		bodies := p.Bodies()
		i := slices.IndexFunc(bodies, func(b index.Body) bool { return b.Certain && b.Host.Body.AttachesFiles })
		if i >= 0 && bodies[i].Scope&body.Skills != 0 && !p.IsFile() {
			checkMentions(p, bodies[i])
		}
	},
}

func checkMentions(p *diagnostics.Pass, b index.Body) {
	for _, mark := range marksOf(b, body.Mention) {
		item, _, presence := p.Listing.Find(mark.Text)
		if presence != index.Present || item.Kind != index.Regular || skill.IsCommonName(mark.Text) {
			continue
		}
		if _, isCode := body.FindCode(b.Text).At(mark.Span.Start); isCode {
			continue
		}
		relative := strings.TrimPrefix(mark.Text, "./")
		replacement := "[" + relative + "](" + relative + ")"
		if b.Host.Body.Replaces(body.SkillFolder, b.Scope) {
			replacement = "@${" + body.SkillFolder + "}/" + relative
		}
		at := b.Place(mark.Span)
		const message = "%s looks for %s in the user's working folder and not beside the skill, so it does not " +
			"attach the skill's own file. Write %s"
		finding := p.Report(at, message, b.Host, english.Quote(mark.Text), replacement)
		finding.Suggest("Change to "+replacement, at.Replace(replacement))
	}
}
