package manifests

import (
	"errors"
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var hookNeverFires = &diagnostics.Rule{
	Name:     "hook-never-fires",
	Severity: vocab.Warning,
	Summary:  "A hook's event, `matcher` or `if` can never match.",
	Why: "Neither the host nor its validator reports this, and the hook does not run. Claude Code compares a matcher " +
		"with the tool's name alone: exactly, if it is plain names joined by `|` or `,`, and otherwise as a regular " +
		"expression. An unknown event or tool is reported only if it looks like a typo of a known one, or is another " +
		"host's event.",
	Bad:  withHooks("PreToolUse", `{ "matcher": "bash", `+commandEntry("make lint")+" }"),
	Good: withHooks("PreToolUse", `{ "matcher": "Bash", `+commandEntry("make lint")+" }"),
	Check: func(p *diagnostics.Pass) {
		for _, set := range checkedHooks(p.Asset) {
			checkEvents(p, set)
			for _, entry := range set.entries() {
				hosts := set.hostsOn(entry.event).Where(hasKnownMatchers)
				if len(hosts) > 0 {
					matcherChecker{p, hosts[0], entry, entry.node.Get("matcher")}.check()
				}
			}
		}
	},
}

func hasKnownMatchers(h *host.Host) bool { return h.Packaging.Hooks.MatchersKnown }

func checkEvents(p *diagnostics.Pass, set hookSet) {
	var known []string
	for _, event := range vocab.Hooks.Fields {
		if len(set.hostsOn(event)) > 0 {
			known = append(known, event.Key)
		}
	}
	mayHaveMore := slices.ContainsFunc(set.hosts, func(h *host.Host) bool { return !h.Packaging.Hooks.AllEventsKnown })
	for _, entry := range set.events.Live() {
		name := entry.Key.Str
		isOtherHosts := vocab.Hooks.Child(nil, name) != nil
		meant, isNear := english.Nearest(name, known)
		if isOtherHosts {
			meant = sameEvent(name, known)
		}
		if slices.Contains(known, name) || isOtherHosts && mayHaveMore || !isOtherHosts && !isNear {
			continue
		}
		finding := p.Report(entry.Key.Place, "%s is not an event of %s, so these hooks never run%s",
			english.Quote(name), set.hosts, didYouMean(meant))
		if set.events.Get(meant) == nil {
			finding.SuggestName(entry.Key.Content(), meant)
		}
	}
}

// sameEvent finds what another host's event is called among some events, or is empty.
func sameEvent(name string, known []string) string {
	for _, pair := range vocab.SameEvents {
		if i := slices.Index(pair[:], name); i >= 0 && slices.Contains(known, pair[1-i]) {
			return pair[1-i]
		}
	}
	return ""
}

func didYouMean(meant string) string {
	if meant == "" {
		return ""
	}
	return "; did you mean " + english.Quote(meant) + "?"
}

type matcherChecker struct {
	*diagnostics.Pass
	host    *host.Host
	entry   underEvent
	matcher *tree.Node
}

var (
	plainMatcher   = regexp.MustCompile(`^[\w\s|,-]+$`)
	plainName      = regexp.MustCompile(`[^|,\s](?:[^|,]*[^|,\s])?`)
	serverPrefix   = regexp.MustCompile(`^mcp__([A-Za-z0-9]+(_[A-Za-z0-9]+)*(__)?)?$`)
	permissionRule = regexp.MustCompile(`^(\w+)\(([^A-Z?_(].*)\)$`)
	toolNames      = slices.Concat(vocab.Names(vocab.ClaudeTools), vocab.ClaudeOtherTools,
		slices.Sorted(maps.Keys(vocab.ClaudeToolAliases)))
)

func (c matcherChecker) isAboutTools() bool { return c.entry.field == vocab.ToolEntry }

func (c matcherChecker) check() {
	if c.entry.event.Key == "Stop" {
		c.checkConditions()
	}
	known := vocab.Names(c.entry.field.At("matcher").Values)
	if c.isAboutTools() {
		known = toolNames
	}
	written := c.matcher.String()
	switch {
	case written == "" || written == "*" || len(known) == 0:
	case plainMatcher.MatchString(written):
		c.checkNames(known)
	case c.isAboutTools():
		c.checkExpression()
	}
}

func (c matcherChecker) checkConditions() {
	for _, hook := range c.entry.node.Get("hooks").Elements() {
		if hook.Get("if").String() == "" {
			continue
		}
		key := hook.Key("if")
		finding := c.Report(key.Place, `"if" tests a tool call, and %s has none, so %s never runs this hook`,
			c.entry.event.Key, c.host)
		if hook.Style == tree.Flow {
			finding.Suggest(`Remove "if"`, jsondoc.Remove(hook, key))
		}
	}
}

// report underlines a part of the matcher, and suggests what to put in its place.
func (c matcherChecker) report(part text.Span, meant, format string, args ...any) *diagnostics.Finding {
	whole := c.matcher.Str
	at := c.matcher.Part(part)
	if at.Text() != whole[part.Start:part.End] {
		at = c.matcher.Content()
	}
	finding := c.Report(at, format, args...)
	if meant != "" {
		edit := frontmatter.Respell(c.matcher, whole[:part.Start]+meant+whole[part.End:])
		finding.Suggest("Change to "+english.Quote(meant), edit)
	}
	return finding
}

// checkNames is for a matcher of plain names, each of which is compared exactly.
func (c matcherChecker) checkNames(known []string) {
	written := c.matcher.Str
	all := plainName.FindAllString(written, -1)
	for _, match := range plainName.FindAllStringIndex(written, -1) {
		part := text.Span{Start: match[0], End: match[1]}
		name := written[part.Start:part.End]
		if slices.Contains(known, name) {
			continue
		}
		if words := strings.Fields(name); len(words) > 1 && !isNear(name, known) {
			meant := ""
			if !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(known, word) }) {
				meant = strings.Join(words, "|")
			}
			const message = `%s reads %s as one name, so it never matches; join several names with "|"`
			c.report(part, meant, message, c.host, english.Quote(name))
		} else if meant := c.meantName(name, known); meant != "" && !slices.Contains(all, meant) {
			const message = "%s compares %s exactly, so it never matches%s"
			c.report(part, meant, message, c.host, english.Quote(name), didYouMean(meant))
		}
	}
}

func isNear(name string, known []string) bool {
	_, found := english.Nearest(name, known)
	return found
}

// meantName is the known name that a word is a slip for or the start of, or empty.
func (c matcherChecker) meantName(name string, known []string) string {
	if near, found := english.Nearest(name, known); found {
		return near
	}
	if c.isAboutTools() && serverPrefix.MatchString(name) {
		return strings.TrimSuffix(name, "__") + "__.*"
	}
	const shortest = 3
	longer := slices.DeleteFunc(slices.Clone(known), func(each string) bool { return !text.HasPrefixFold(each, name) })
	if len(name) < shortest || name != c.matcher.Str {
		return "" // among several names, it may be another host's tool
	}
	return strings.Join(longer, "|")
}

// checkExpression is for a matcher that is taken for a regular expression.
func (c matcherChecker) checkExpression() {
	written := c.matcher.Str
	whole := text.Span{End: len(written)}
	const sees = "%s compares a matcher only with the tool's name, so %s never matches"
	isReported := false
	for _, part := range alternatives(written) {
		rule := written[part.Start:part.End]
		if match := permissionRule.FindStringSubmatch(rule); match != nil && isDeadRule(rule, match[1]) {
			const advice = `; match %q here, and put the rule in the hook's "if"`
			finding := c.report(part, "", sees+advice, c.host, english.Quote(rule), match[1])
			if part == whole {
				finding.Suggest(`Move the rule to "if"`, c.moveRule(match[1])...)
			}
			isReported = true
		}
	}
	expression, err := syntax.Parse(written, syntax.Perl)
	var fault *syntax.Error
	switch {
	case isReported:
	case errors.As(err, &fault) && slices.Contains(brokenEverywhere, fault.Code) && !strings.Contains(written, "(?"):
		const message = "%s is not a valid regular expression, so %s never matches it with a tool's name"
		c.report(whole, "", message, english.Quote(written), c.host)
	case err == nil && !mayMatchAName(expression):
		c.report(whole, "", sees, c.host, english.Quote(written))
	}
}

// brokenEverywhere are the errors that JavaScript's regular expressions share with Go's.
var brokenEverywhere = []syntax.ErrorCode{
	syntax.ErrMissingRepeatArgument, syntax.ErrMissingParen, syntax.ErrUnexpectedParen,
}

// isDeadRule reports whether a permission rule for a tool, read as a regular expression, matches no known tool.
func isDeadRule(rule, tool string) bool {
	if !slices.Contains(toolNames, tool) {
		return false
	}
	expression, err := regexp.Compile(rule)
	return err != nil || !slices.ContainsFunc(toolNames, expression.MatchString)
}

// moveRule leaves the tool in the matcher, and gives each hook the rule as its condition.
func (c matcherChecker) moveRule(tool string) []text.Edit {
	edits := []text.Edit{frontmatter.Respell(c.matcher, tool)}
	for _, hook := range c.entry.node.Get("hooks").Elements() {
		if !hook.Is(tree.Map) || hook.Style != tree.Flow || hook.Get("if") != nil {
			return nil
		}
		edits = append(edits, jsondoc.AddEntry(hook, "if", tree.NewString(c.matcher.Str)))
	}
	return edits
}

// alternatives splits a regular expression at each | outside parentheses.
func alternatives(expression string) []text.Span {
	var parts []text.Span
	start, depth := 0, 0
	for i, r := range expression {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case r == '|' && depth == 0:
			parts = append(parts, text.Span{Start: start, End: i})
			start = i + 1
		}
	}
	return append(parts, text.Span{Start: start, End: len(expression)})
}

// mayMatchAName is false for an expression that demands a character which no tool's name has, such as a blank.
func mayMatchAName(expression *syntax.Regexp) bool {
	switch expression.Op {
	case syntax.OpLiteral:
		return !slices.ContainsFunc(expression.Rune, func(r rune) bool { return r < 0x80 && !js.IsNameByte(byte(r)) })
	case syntax.OpAlternate:
		return slices.ContainsFunc(expression.Sub, mayMatchAName)
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return !slices.ContainsFunc(expression.Sub, func(part *syntax.Regexp) bool { return !mayMatchAName(part) })
	default:
		return true
	}
}
