package submission

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// repositoryID is what CI demands of a skill's name and of a design system's folder.
var repositoryID = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

const describeID = "lower-case letters, digits and hyphens, with no hyphen first"

var frontmatterFailsCI = &diagnostics.Rule{
	Name:       "frontmatter-fails-ci",
	Severity:   vocab.Error,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A submitted skill or template loads, but its frontmatter fails Open Design's CI.",
	Why: "A test reads the `name:` and `description:` lines as raw text, and the website's build wants valid YAML " +
		"of the right types. Where another rule already reports the cause, that finding becomes the error.",
	Bad:  skill().And("skills/tide/SKILL.md", "---\nname: tide\ndescription: Lists \"tides\"\n---\n"),
	Good: skill(),
	Check: on(func(p *diagnostics.Pass) {
		if p.Skill == nil {
			checkBareFolder(p, vocab.SkillFile)
			return
		}
		file := p.Skill.File
		block := frontmatter.Find(file, frontmatter.Registry)
		if !block.Found {
			p.Report(file.FirstLine(), "this skill has no frontmatter, %s", ciFails).
				SupersededAnywhereBy("missing-frontmatter", "broken-fence")
			return
		}
		if p.Skill.YAML.Problem != nil {
			p.Report(file.Place(p.Skill.YAML.Problem.Span), "this is not valid YAML, so the build of Open Design's "+
				"website fails").SupersededAnywhereBy("invalid-yaml", "duplicate-key", "broken-fence")
			return
		}
		checkName(p, rawField(file, block.Header, "name"))
		checkDescription(p, rawField(file, block.Header, "description"))
		checkWebsiteTypes(p, p.Skill.YAML.Root)
	}, index.SkillHome, index.TemplateHome),
}

// checkBareFolder leaves alone one that holds only what Git ignores, as is left behind by a change of branch.
func checkBareFolder(p *diagnostics.Pass, name string) {
	isCommitted := false
	p.Listing.WalkFiles("", func(string, index.Item) { isCommitted = true })
	if isCommitted {
		p.Report(absentFile(p, name).FirstLine(), "this folder has no %s, %s", name, ciFails)
	}
}

// rawLine is a key as CI's test reads it: the first unindented line that starts with it, with no YAML.
type rawLine struct {
	found bool
	// whole is the line, and value what follows the colon, trimmed, comment and all.
	whole, value text.Place
}

func rawField(file *text.File, header text.Span, key string) rawLine {
	at := header.Start
	for line := range strings.Lines(file.Slice(header)) {
		if strings.HasPrefix(line, key+":") {
			whole := file.LineAt(at)
			value := text.TrimSpan(file.Text, text.Span{Start: at + len(key+":"), End: whole.End})
			return rawLine{true, file.Place(whole), file.Place(value)}
		}
		at += len(line)
	}
	return rawLine{}
}

var blockHeader = regexp.MustCompile(`^[|>][+-]?$`)

// fault says why the test refuses the line's value, or is empty.
func (l rawLine) fault() string {
	value := l.value.Text()
	if value == "" {
		return ""
	}
	first, last := value[:1], value[len(value)-1:]
	switch {
	case strings.ContainsAny(first, "|>") && !blockHeader.MatchString(value):
		return `only one "-" or "+" may follow the block marker ` + first
	case strings.ContainsAny(first, "|>"):
		return ""
	case strings.ContainsAny(first+last, `"'`) && (first != last || len(value) == 1):
		return "this line starts or ends with a quote, and lacks the same one at its other end"
	}
	return ""
}

// checkRawLine reports a value that the test refuses, and says whether it did.
func checkRawLine(p *diagnostics.Pass, line rawLine, key string) bool {
	if !line.found || line.fault() == "" {
		return false
	}
	finding := p.Report(line.value, "%s, %s", line.fault(), ciFails)
	finding.SupersededBy("comment-read-as-value", "wrapped-value-cut", "value-misread", "text-read-as-syntax")
	entry, _ := p.Skill.Written.Entry(key)
	isPlainLine := entry.Value.Is(tree.String) && entry.Value.Style == tree.Plain && entry.Value.Span == line.value.Span
	if isPlainLine {
		respelt := diagnostics.Possible(frontmatter.SetValue(entry, tree.NewString(entry.Value.Str)))
		finding.Fix("Rewrite it in a form that Open Design's CI accepts", respelt...)
	}
	return true
}

func checkName(p *diagnostics.Pass, line rawLine) {
	if checkRawLine(p, line, "name") {
		return
	}
	name := p.Skill.Written.Get("name")
	switch {
	case name.String() != "" && line.found && strings.Contains(line.value.Text(), " #"):
		p.Report(line.value, "one of Open Design's tests reads the comment on this line as part of the name, %s",
			ciFails).
			SupersededBy("comment-read-as-value", "text-read-as-syntax", "invalid-name")
	case name.String() != "" && !repositoryID.MatchString(js.Trim(name.Str)):
		p.Report(name.Place, "the name is not %s, %s", describeID, ciFails).SupersededBy("invalid-name")
	case name == nil && !p.StandsAlone && !repositoryID.MatchString(path.Base(p.Folder)):
		p.Report(p.Skill.File.FirstLine(), `this skill has no "name", so the folder's name is used, and %s is not `+
			"%s, %s",
			english.Quote(path.Base(p.Folder)), describeID, ciFails)
	}
}

func checkDescription(p *diagnostics.Pass, line rawLine) {
	written := p.Skill.Written.Get("description")
	switch {
	case checkRawLine(p, line, "description"):
	case !line.found:
		report(p, "description", p.Skill.File.FirstLine(), `this skill has no "description:" line, %s`, ciFails).
			SupersededOnSubjectBy("description", "missing-field", "missing-frontmatter")
	case js.Trim(written.String()) == "" && written.Is(tree.String|tree.Null):
		p.Report(line.whole, "the description is empty, %s", ciFails).
			SupersededBy("text-length", "wrong-type", "text-read-as-syntax")
	case line.value.Span.Len() == 0 && written.Is(tree.String):
		p.Report(line.whole, `text that starts on the next line needs a block marker such as "|" after the key, %s`,
			ciFails).
			SupersededWithinBy(written.Place, "wrapped-value-cut")
	}
}

// websiteStrings are the keys that the website's build takes only as strings.
var websiteStrings = []string{
	"name", "description", "od.mode", "od.platform", "od.scenario", "od.category", "od.upstream", "od.default_for",
	"od.example_prompt",
}

func checkWebsiteTypes(p *diagnostics.Pass, root *tree.Node) {
	demand := func(key string, kind tree.Kind) {
		keys := strings.Split(key, ".")
		entry, found := root.Get(keys[:len(keys)-1]...).Entry(keys[len(keys)-1])
		isEmptyDescription := key == "description" && entry.Value.Is(tree.Null) // reported above
		if found && !entry.Value.Is(kind) && !isEmptyDescription {
			reportWebsiteType(p, entry.Key.Place, key, kind)
		}
	}
	for _, key := range websiteStrings {
		demand(key, tree.String)
	}
	demand("od", tree.Map)
	demand("od.featured", tree.Number)
	demand("triggers", tree.List)
	for _, trigger := range root.Get("triggers").Elements() {
		if !trigger.Is(tree.String) {
			reportWebsiteType(p, trigger.Place, `each item of "triggers"`, tree.String)
		}
	}
}

func reportWebsiteType(p *diagnostics.Pass, at text.Place, what string, kind tree.Kind) {
	p.Report(at, "the build of Open Design's website requires %s to be %s, %s", what, kind.Describe(), ciFails).
		SupersededBy("wrong-type", "unknown-value")
}

var inexactCraft = &diagnostics.Rule{
	Name:       "inexact-craft",
	Severity:   vocab.Error,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A submitted asset does not spell the name of a craft section exactly.",
	Why: "Open Design ignores spaces and letter case when it loads the name, but its CI does not. The CI requires " +
		"exactly the name of a file in `craft/`, or a line of `craft/" + vocab.PlannedFile + "`.",
	Bad:  skill("od:", "  craft:", "    requires: [Typography]"),
	Good: skill("od:", "  craft:", "    requires: [typography]"),
	Check: func(p *diagnostics.Pass) {
		var entries []*tree.Node
		if hasSoundSkill(p) {
			entries = p.Skill.Written.Get("od", "craft", "requires").Elements()
		}
		if p.Plugin != nil {
			entries = slices.Concat(entries, p.Plugin.Sidecar.Root.Get("od", "context", "craft").Elements())
		}
		for _, entry := range entries {
			if p.HasCraftLinted(entry.File) && !repositoryID.MatchString(entry.String()) {
				reportInexactCraft(p, entry)
			}
		}
	},
}

func reportInexactCraft(p *diagnostics.Pass, entry *tree.Node) {
	if !entry.Is(tree.String) || !vocab.Slug.Fits(entry.Str) {
		p.Report(entry.Place, "this craft entry is not %s, %s", describeID, ciFails).
			SupersededBy("unknown-value", "wrong-type")
		return
	}
	slug := js.Lowered(entry.Str)
	p.Report(entry.Content(), "Open Design's CI fails unless an entry is exactly the name of a file such as "+
		"craft/%s.md, or a line of craft/%s", slug, vocab.PlannedFile).
		Fix("Change to "+english.Quote(slug), entry.Content().Replace(slug))
}
