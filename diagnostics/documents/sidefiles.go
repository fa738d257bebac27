package documents

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/markup"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// PromptRules lists the rules about the paths in a prompt's text.
func PromptRules() []*diagnostics.Rule {
	return []*diagnostics.Rule{missingSideFile, missingHeading, homeFolderPath, installPath}
}

func skillSaying(body string) diagnostics.Example {
	return diagnostics.Example{"skills/tide/SKILL.md": "---\nname: tide\ndescription: Lists the tides.\n---\n\n" + body}
}

var missingSideFile = &diagnostics.Rule{
	Name:     "missing-side-file",
	Severity: vocab.Warning,
	Summary:  "A skill's text names a file of its own that does not exist, or whose name differs in letter case.",
	Why: "No host checks this, so the agent finds nothing and improvises. A path counts as the skill's own if it " +
		"follows `${CLAUDE_SKILL_DIR}` or `${CLAUDE_PLUGIN_ROOT}`, if it is a typo for a file that the skill has, or " +
		"if it is in `references/`, `assets/` or the skill's `scripts/`. It is not reported if the plugin, the " +
		"project or a neighbouring skill has the file, if Git ignores it, or if one of the skill's scripts names it.",
	Bad:   skillSaying("Read `references/ports.md` first.\n"),
	Good:  skillSaying("Read `references/ports.md` first.\n").And("skills/tide/references/ports.md", "# Ports\n"),
	Check: checkSideFiles,
}

// namedFile is a path that the text names and the disk lacks, with each place that names it.
type namedFile struct {
	// base is the folder from which the path starts.
	base, path string
	// isAnchored says that a variable gives the base, so that no other can be meant.
	isAnchored bool
	places     []text.Place
}

// sideFileCheck judges the paths of one skill.
type sideFileCheck struct {
	*diagnostics.Pass
	evidence      *evidence
	inFence       func(offset int) bool
	teachesSkills func() bool
}

func checkSideFiles(p *diagnostics.Pass) {
	if p.Skill == nil || p.IsFile() {
		return
	}
	e := newEvidence(p.Asset)
	lacking := lackingFiles(p.Asset, e)
	if len(lacking) == 0 {
		return
	}
	c := sideFileCheck{Pass: p, evidence: e, inFence: markup.CodeFences(p.Skill.File.Text)}
	c.teachesSkills = sync.OnceValue(c.evidence.teachesSkills)
	for _, named := range lacking {
		c.judge(named)
	}
}

func lackingFiles(a *index.Asset, e *evidence) []*namedFile {
	// A link that leads nowhere is a finding of its own.
	linked := map[string]bool{}
	for _, link := range a.Skill.Links {
		linked[path.Join(a.Folder, link.Path)] = true
	}
	var lacking []*namedFile
	byKey := map[string]*namedFile{}
	for _, word := range a.Skill.PathWords() {
		at, base := a.Skill.File.Place(word.Span), a.Folder
		if word.Anchor == skill.InPluginFolder {
			base = e.pluginFolder()
		}
		if base == "" || word.Anchor == skill.InAttribute || !isOneFile(at) {
			continue
		}
		name := path.Clean(at.Text())
		key, isAnchored := path.Join(base, name), word.Anchor != skill.Unanchored
		if linked[key] || !isAnchored && strings.HasPrefix(name, "../") || !e.isInReach(key) || isPresent(a, key) {
			continue
		}
		if byKey[key] == nil {
			byKey[key] = &namedFile{base: base, path: name}
			lacking = append(lacking, byKey[key])
		}
		byKey[key].isAnchored = byKey[key].isAnchored || isAnchored
		byKey[key].places = append(byKey[key].places, at)
	}
	return lacking
}

// isPresent asks the asset's listing where it can, since that minds capitals even on a disk that does not.
func isPresent(a *index.Asset, key string) bool {
	if relative, isOwn := strings.CutPrefix(key, a.Folder+"/"); isOwn {
		if _, _, presence := a.Listing.Find(relative); presence != index.Unknown {
			return presence == index.Present
		}
	}
	return a.Disk.Stat(key).Exists
}

// isOneFile tells a file's path from a folder's, and from the start of a pattern or a template.
func isOneFile(at text.Place) bool {
	extension := path.Ext(at.Text())
	if len(extension) < 2 || len(extension) > len(".woff2") || strings.Contains(at.Text(), "...") {
		return false
	}
	after := at.File.Text[at.Span.End:]
	if strings.HasPrefix(after, "**") { // the end of bold text
		return true
	}
	return after == "" || strings.IndexByte("*{<[$", after[0]) < 0
}

// standIn is a name that stands for any name.
var standIn = regexp.MustCompile(
	`(?i)(^|/)(x+|[a-z]|foo|bar|baz|name|file(name)?|topic|path|(my|your|some)[-_][\w-]+)(\.\w+$|/)`)

func (c sideFileCheck) judge(named *namedFile) {
	near := nearMiss(c.Disk, named.base, named.path)
	if !named.isAnchored && (!c.isOwn(named, near) || c.evidence.isElsewhere(named.path)) {
		return
	}
	isSample := near == "" && (standIn.MatchString(named.path) || c.teachesSkills())
	if isSample || slices.ContainsFunc(named.places, isIncidental) {
		return
	}
	if c.evidence.isMadeLater(path.Join(named.base, named.path)) {
		return
	}
	first, others := named.places[0], named.places[1:]
	finding := reportAbsent(c.Pass, absence{at: first, others: others, base: named.base, path: named.path, near: near})
	for _, at := range others[:min(len(others), diagnostics.MaxPerFile)] {
		finding.See(at, "also here").MutedAt(at)
		if at.Text() != first.Text() { // an earlier release may have underlined this one
			finding.FormerlyAt(finding.Rule.Name, at)
		}
	}
}

// isOwn reports whether a path with no variable before it can only mean a file of the skill.
func (c sideFileCheck) isOwn(named *namedFile, near string) bool {
	first, _, isInFolder := strings.Cut(named.path, "/")
	isInProse := slices.ContainsFunc(named.places, func(at text.Place) bool { return !c.inFence(at.Span.Start) })
	switch {
	case !isInFolder:
		// Any project has files of such names, and in code Tide.js is as likely a member as a file.
		return strings.EqualFold(near, named.path) && !skill.IsCommonName(named.path) && isInProse
	case near != "":
		return true
	case c.evidence.mayBeApplications(named.path), slices.ContainsFunc(named.places, isNearWebAddress):
		return false
	case first == "scripts":
		// An Open Design plugin runs in a project that has no scripts of its own.
		return c.Listing.Has(first) || c.Plugin != nil
	case first != "references" && first != "assets" || !isInProse:
		return false
	}
	// A picture, a style sheet or a script in such a folder is as likely part of the page that the agent makes.
	extension := path.Ext(named.path)
	return slices.Contains(documentTypes, extension) || c.evidence.shippedTypes()[first+"/"+extension]
}

var documentTypes = strings.Fields(".md .txt .html .pdf .docx .pptx .xlsx")

// isNearWebAddress reports whether a path's paragraph has a URL, as one does that credits a file of another repository.
func isNearWebAddress(at text.Place) bool {
	const reach = 300
	source := at.File.Text
	before := paragraphBreak.Split(source[max(0, at.Span.Start-reach):at.Span.Start], -1)
	after := paragraphBreak.Split(source[at.Span.End:min(len(source), at.Span.End+reach)], 2)
	return strings.Contains(before[len(before)-1]+after[0], "://")
}

// paragraphBreak is a blank line, or the start of a list's item or of a table's row.
var paragraphBreak = regexp.MustCompile(`\n[ \t>]*(\r?\n|[-*+|] |\d+[.)] )`)

var installPath = &diagnostics.Rule{
	Name:     "install-path",
	Severity: vocab.Warning,
	Summary: "A plugin's skill names its own file by a path such as `~/.claude/skills/…`, where a plugin is never " +
		"installed.",
	Why:   "The host chooses the folder in which a plugin is installed, so the agent finds nothing at that path.",
	Bad:   inPlugin("Run `~/.claude/skills/tide/scripts/get.py`.\n"),
	Good:  inPlugin("Run `${CLAUDE_SKILL_DIR}/scripts/get.py`.\n"),
	Check: checkInstallPaths,
}

func inPlugin(body string) diagnostics.Example {
	return skillSaying(body).And("skills/tide/scripts/get.py", "print(4.2)\n").
		And(vocab.ClaudeFile, `{ "name": "coast" }`+"\n")
}

var usersRoot = regexp.MustCompile(`((?:~|\$HOME|\$\{HOME\})/\.claude/skills/([\w.-]+))/([\w./-]*\w)`)

func checkInstallPaths(p *diagnostics.Pass) {
	if p.Skill == nil || !isPublished(p.Asset) {
		return
	}
	file := p.Skill.File
	if !strings.Contains(file.Text, "/.claude/skills/") || strings.Contains(file.Text, "${CLAUDE_") {
		return // a text that uses the variables too lists the places where the skill may be
	}
	if p.PluginFolder() == "" {
		return
	}
	for _, match := range usersRoot.FindAllStringSubmatchIndex(file.Text, diagnostics.MaxPerFile) {
		folder, name := file.Text[match[4]:match[5]], file.Text[match[6]:match[7]]
		if name == vocab.SkillFile {
			continue // the agent has read that already, so the text tells a person where to install it
		}
		if _, _, presence := p.Listing.Find(name); folder != p.Stem() || presence != index.Present {
			continue
		}
		at := file.Place(text.Span{Start: match[2], End: match[3]})
		p.Report(at, "a plugin's skill is not installed at %s, so the agent cannot open %s there. "+
			"Start the path with ${CLAUDE_SKILL_DIR}", english.Quote(at.Text()), english.Quote(name)).
			OnceFor("root").Suggest("Change to ${CLAUDE_SKILL_DIR}", at.Replace("${CLAUDE_SKILL_DIR}"))
	}
}
