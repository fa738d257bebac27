package diagnostics

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/config"
	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/markup"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

const muteMark = "od-lsp:"

// A mute is a comment that names one or more rules. Anything after them is the author's reason.
var muteComment = regexp.MustCompile(`(#|/\*|<!--)[ \t]*od-lsp:[ \t]*(ignore-file|ignore)[ \t]+([a-z][a-z0-9]*(?:-[a-z0-9]+)*(?:,[ \t]*[a-z][a-z0-9]*(?:-[a-z0-9]+)*)*)`)

type mute struct {
	rule text.Place
	// line is the one that it covers, or -1 for the whole file.
	line int
	// alone says that the comment has its line to itself and names no other rule.
	alone, used bool
}

func findMutes(file *text.File) []*mute {
	if path.Ext(file.Path) == ".json" || !strings.Contains(file.Text, muteMark) {
		return nil
	}
	inCode := markup.CodeFences(file.Text)
	var mutes, pending []*mute
	last := -1
	for at := range text.Occurrences(file.Text, muteMark) {
		number := file.LineNumber(at)
		if number == last {
			continue
		}
		if number != last+1 {
			pending = nil
		}
		line := file.Line(number)
		source := file.Slice(line)
		match := muteComment.FindStringSubmatchIndex(source)
		if last = number; match == nil || strings.HasSuffix(source[:match[0]], "`") || path.Ext(file.Path) == ".md" && inCode(at) {
			continue
		}
		names, start := source[match[6]:match[7]], line.Start+match[6]
		for name := range strings.SplitSeq(names, ",") {
			m := &mute{rule: file.Place(text.TrimSpan(file.Text, text.Span{Start: start, End: start + len(name)})), line: -1}
			m.alone = name == names && js.Trim(source[:match[0]]) == "" && slices.Contains([]string{"", "*/", "-->"}, js.Trim(source[match[7]:]))
			if mutes, start = append(mutes, m), start+len(name)+1; source[match[4]:match[5]] == "ignore" {
				pending = append(pending, m)
			}
		}
		for _, m := range pending[max(0, len(pending)-MaxPerFile):] { // stacked mutes all cover the line below the stack
			m.line = number + 1
		}
	}
	return mutes
}

// applyMutes removes muted findings. If every rule has run, it also reports mutes that did nothing.
func (c *Checker) applyMutes(asset *index.Asset, findings []*Finding, complete bool) []*Finding {
	var unused []*mute
	for _, file := range asset.Files {
		mutes := findMutes(file)
		if len(mutes) == 0 || asset.Craft != nil {
			continue
		}
		findings = slices.DeleteFunc(findings, func(f *Finding) (muted bool) {
			if f.File != file {
				return false
			}
			own, key := file.LineNumber(f.Span.Start), muteLine(asset, f)
			if f.AboutWholeFile() {
				key = 1 // it stays on the first line, which a mute put above it becomes
			}
			for _, m := range mutes {
				if m.rule.Text() == f.Rule.Name && (m.line < 0 || m.line == own || m.line == key) {
					m.used, muted = true, true
				}
			}
			return muted
		})
		unused = append(unused, slices.DeleteFunc(mutes, func(m *mute) bool { return m.used || !complete })...)
	}
	return append(findings, run(asset, unusedIgnore, func(p *Pass) {
		for _, m := range unused {
			if finding := c.reportUnused(p, m.rule); m.alone {
				finding.Suggest("Remove the mute", m.rule.File.Delete(m.rule.File.WholeLines(m.rule.Span)))
			}
		}
	})...)
}

func (c *Checker) reportUnused(p *Pass, rule text.Place) *Finding {
	var names []string
	for _, each := range c.rules {
		names = append(names, each.Name)
	}
	if slices.Contains(names, rule.Text()) {
		return p.Report(rule, "this mutes nothing: no %s finding is there", rule.Text())
	}
	near, question := DidYouMean(vocab.NoRef, rule.Text(), names)
	return p.Report(rule, "this mutes nothing: there is no rule %s%s", english.Quote(rule.Text()), question).SuggestName(rule, near)
}

// muteLine is the line above which a mute can stand: inside a wrapped value, a comment would be text.
func muteLine(asset *index.Asset, f *Finding) int {
	start := f.Span.Start
	if asset.Skill != nil && f.File == asset.Skill.File {
		cmp.Or(asset.Skill.YAML.Root, asset.Skill.Written).Walk(func(node *tree.Node) {
			for _, entry := range node.Entries {
				if (!entry.Value.Is(tree.Map|tree.List) || entry.Value.Style == tree.Flow) && entry.Span().Touches(f.Span.Start) {
					start = min(start, entry.Key.Span.Start)
				}
			}
		})
	}
	return aboveCodeBlock(f.File, f.File.LineNumber(start))
}

// aboveCodeBlock moves a line of a Markdown code block, where a comment would be code, to its opening fence.
func aboveCodeBlock(file *text.File, line int) int {
	if path.Ext(file.Path) != ".md" {
		return line
	}
	inCode := markup.CodeFences(file.Text)
	for line > 0 && inCode(file.Line(line-1).Start) {
		line--
	}
	return line
}

// MuteFixes offers ways to silence a finding: comments where the file can hold them, else the config.
func MuteFixes(snapshot *index.Snapshot, f *Finding) []Fix {
	asset, file := snapshot.Find(f.File.Path)
	if file != f.File || asset.OwnConfig != nil || f.Rule == unusedIgnore {
		return nil
	}
	offers, name := &Finding{}, f.Rule.Name
	if path.Ext(file.Path) == ".json" {
		return muteInConfig(offers, asset, f).Fixes
	}
	line := file.Line(muteLine(asset, f)).Start
	if open, end, possible := commentAt(asset, file, line); possible && !f.AboutWholeFile() {
		offers.Suggest("Ignore "+name+" here", file.Insert(max(line, file.Start()), file.Indent(line)+open+muteMark+" ignore "+name+end+"\n"))
	}
	// At the end of the file it moves no line. But a skill's body reaches the agent, and its words pick the mode.
	at := len(file.Text)
	if block := frontmatter.Find(file, frontmatter.Strict); block.Found && path.Ext(file.Path) == ".md" {
		at = block.Header.Start
	}
	open, end, _ := commentAt(asset, file, at)
	if !strings.HasSuffix(file.Text[:at], "\n") {
		open = "\n" + open
	}
	return offers.Suggest("Ignore "+name+" in this file", file.Insert(at, open+muteMark+" ignore-file "+name+end+"\n")).Fixes
}

// commentAt gives the comment syntax at the start of a line.
func commentAt(asset *index.Asset, file *text.File, offset int) (open, end string, possible bool) {
	inStyle := func(style text.Span) bool { return style.Start < offset && offset <= style.End }
	switch header, hasHeader := frontmatter.Extent(file); {
	case path.Ext(file.Path) == ".css":
		return "/* ", " */", true
	case path.Ext(file.Path) == ".html" && slices.ContainsFunc(asset.Design.Fixture.Page.Styles, inStyle):
		return "/* ", " */", true
	case path.Ext(file.Path) == ".html":
		before := file.Text[:offset]
		return "<!-- ", " -->", strings.LastIndexByte(before, '<') <= strings.LastIndexByte(before, '>')
	case hasHeader && header.Touches(offset) && offset < len(file.Text):
		return "# ", "", true
	default:
		return "<!-- ", " -->", offset > 0 && !strings.HasPrefix(file.Text[offset:], "|") // a comment would end a table
	}
}

func muteInConfig(offers *Finding, asset *index.Asset, f *Finding) *Finding {
	title := "Ignore " + f.Rule.Name + " for this file in " + vocab.ConfigFile
	pattern := func(folder string) string {
		relative, _ := pathkey.Within(folder, f.File.Path)
		return "/" + config.Literal(relative)
	}
	entry := func(folder, indent string) string {
		spelt, _ := frontmatter.Scalar(pattern(folder))
		return indent + "- paths:\n" + indent + "    - " + spelt + "\n" + indent + "  rules:\n" + indent + "    " + f.Rule.Name + ": off"
	}
	if asset.Config == nil {
		folder := cmp.Or(asset.Repository, asset.Root.Project, asset.Folder)
		created := &text.File{Path: path.Join(folder, vocab.ConfigFile), Text: "overrides:\n" + entry(folder, "  ") + "\n"}
		return offers.OfferChange(false, title, func() text.Change { return text.Change{Creates: []*text.File{created}} })
	}
	file, overrides := asset.Config.File, asset.Config.Root.Get("overrides")
	switch folder := path.Dir(file.Path); {
	case overrides == nil && (asset.Config.Root == nil || asset.Config.Root.Style == tree.Plain):
		lead := "\n"
		if file.Text == "" || strings.HasSuffix(file.Text, "\n") {
			lead = ""
		}
		offers.Suggest(title, file.Insert(len(file.Text), lead+"overrides:\n"+entry(folder, "  ")+"\n"))
	case overrides.Is(tree.List) && overrides.Style == tree.Plain:
		offers.Suggest(title, file.Insert(file.LineAt(overrides.Span.End).End, "\n"+entry(folder, file.Indent(overrides.Span.Start))))
	case overrides.Is(tree.List) && overrides.Style == tree.Flow:
		added := "{paths: [" + tree.NewString(pattern(folder)).JSON("") + "], rules: {" + f.Rule.Name + ": off}}"
		if n := len(overrides.Items); n > 0 {
			offers.Suggest(title, file.Insert(overrides.Items[n-1].Span.End, ", "+added))
		} else {
			offers.Suggest(title, file.Insert(overrides.Span.Start+1, added))
		}
	case overrides.Is(tree.Null) && overrides.Span.Len() == 0:
		key := asset.Config.Root.Key("overrides").Span.Start
		offers.Suggest(title, file.Insert(file.LineAt(key).End, "\n"+entry(folder, file.Indent(key)+"  ")))
	}
	return offers
}
