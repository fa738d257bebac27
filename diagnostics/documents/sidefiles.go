package documents

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/markup"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// PromptRules lists the rules about the paths in a prompt's text.
func PromptRules() []*diagnostics.Rule { return []*diagnostics.Rule{missingSideFile, homeFolderPath} }

func skillSaying(body string) diagnostics.Example {
	return diagnostics.Example{"skills/tide/SKILL.md": "---\nname: tide\ndescription: Lists the tides.\n---\n\n" + body}
}

var missingSideFile = &diagnostics.Rule{
	Name:     "missing-side-file",
	Severity: vocab.Warning,
	Summary:  "A skill's text names a file of its own that is not there, or has other capitals.",
	Why: "No host checks it, so the agent is sent to nothing and improvises. A path counts as the skill's own " +
		"in `references/`, after `${CLAUDE_SKILL_DIR}`, under a heading that lists its files, in a plugin's " +
		"`scripts/`, and in a folder whose other files the text names. Files that the agent is told to make, " +
		"examples, optional files, and those of the user's project or of another skill are left alone.",
	Bad:   skillSaying("Read `references/ports.md` first.\n"),
	Good:  skillSaying("Read `references/ports.md` first.\n").And("skills/tide/references/ports.md", "# Ports\n"),
	Check: checkSideFiles,
}

// namedFile is a path that the text names and the folder lacks, with each place that names it.
type namedFile struct {
	path  string
	words []skill.PathWord
}

// sideFileSurvey is what a skill's text says of the files beside it.
type sideFileSurvey struct {
	*diagnostics.Pass
	lacking []*namedFile
	// ownFolders are those in which the text names a file that is there.
	ownFolders map[string]bool
	inFence    func(offset int) bool
}

func checkSideFiles(p *diagnostics.Pass) {
	if p.Skill == nil || p.IsFile() {
		return
	}
	survey := surveySideFiles(p)
	for _, named := range survey.lacking {
		_, spelt, presence := p.Listing.Find(named.path)
		if presence == index.OtherCase {
			survey.reportOtherCase(named, spelt)
		} else {
			survey.reportAbsence(named)
		}
	}
}

func surveySideFiles(p *diagnostics.Pass) *sideFileSurvey {
	survey := &sideFileSurvey{Pass: p, ownFolders: map[string]bool{}}
	// A link that leads nowhere is a finding of its own.
	linked := map[string]bool{}
	for _, link := range p.Skill.Links {
		linked[path.Clean(link.Path)] = true
	}
	byPath := map[string]*namedFile{}
	for _, word := range p.Skill.PathWords() {
		name := path.Clean(p.Skill.File.Slice(word.Span))
		if word.Anchor == skill.InPluginFolder || !isOneFile(p.Skill.File, word.Span) {
			continue
		}
		_, _, presence := p.Listing.Find(name)
		if presence == index.Present {
			survey.ownFolders[path.Dir(name)] = true
		}
		if presence == index.Present || presence == index.Unknown || linked[name] {
			continue
		}
		if byPath[name] == nil {
			byPath[name] = &namedFile{path: name}
			survey.lacking = append(survey.lacking, byPath[name])
		}
		byPath[name].words = append(byPath[name].words, word)
	}
	if len(survey.lacking) > 0 {
		survey.inFence = markup.CodeFences(p.Skill.File.Text)
	}
	return survey
}

// isOneFile tells a file's path from a folder's, and from the start of a pattern or a template.
func isOneFile(file *text.File, span text.Span) bool {
	extension := path.Ext(file.Slice(span))
	if len(extension) < 2 || len(extension) > len(".woff2") || strings.Contains(file.Slice(span), "...") {
		return false
	}
	after := file.Text[span.End:]
	if strings.HasPrefix(after, "**") { // the end of bold text
		return true
	}
	return after == "" || strings.IndexByte("*{<[$", after[0]) < 0
}

// isMeant reports whether every sentence that names a file takes it to ship with the skill.
func (s *sideFileSurvey) isMeant(named *namedFile) bool {
	const enough = 20
	for _, word := range named.words[:min(len(named.words), enough)] {
		sentence := s.sentenceOf(word)
		if sentence.Makes() || sentence.Samples() || sentence.Doubts() {
			return false
		}
		if word.Anchor != skill.InSkillFolder && sentence.Disowns() {
			return false
		}
	}
	return true
}

// sentenceOf keeps to the line in a code block, where lines do not wrap.
func (s *sideFileSurvey) sentenceOf(word skill.PathWord) skill.Sentence {
	file := s.Skill.File
	sentence := skill.SentenceAround(file, word.Span)
	if s.inFence(word.Span.Start) {
		sentence.Before = sentence.Before[strings.LastIndexByte(sentence.Before, '\n')+1:]
		sentence.After, _, _ = strings.Cut(sentence.After, "\n")
	}
	return sentence
}

func (s *sideFileSurvey) reportOtherCase(named *namedFile, spelt string) {
	if skill.IsCommonName(named.path) || !s.isMeant(named) {
		return
	}
	for _, word := range named.words {
		if s.inFence(word.Span.Start) && !strings.Contains(named.path, "/") {
			continue // in code, Tide.js is as likely a member as a file
		}
		at := s.Skill.File.Place(word.Span)
		finding := s.Report(at, "the name on disk is %s, so where case matters the agent cannot open it",
			english.Quote(spelt))
		if lead, found := strings.CutSuffix(at.Text(), named.path); found {
			finding.SuggestName(at, lead+spelt)
		}
	}
}

func (s *sideFileSurvey) reportAbsence(named *namedFile) {
	if standIn.MatchString(named.path) {
		return
	}
	i := slices.IndexFunc(named.words, func(word skill.PathWord) bool { return s.isOwn(named.path, word) })
	if i < 0 || !s.isMeant(named) {
		return
	}
	at := s.Skill.File.Place(named.words[i].Span)
	ref := index.Ref{Kind: vocab.FileRef, Name: at.Text(), Place: at}
	finding := reportAbsent(s.Pass, ref, "the agent cannot open it")
	// A folder that was left out is one mistake.
	if folder, _, _ := strings.Cut(named.path, "/"); !s.Listing.Has(folder) {
		finding.OnceFor(folder)
	}
}

var (
	// standIn is a name that stands for any name.
	standIn = regexp.MustCompile(
		`(?i)(^|/)(x+|[a-z]|foo|bar|baz|name|file(name)?|topic|path|(my|your|some)[-_][\w-]+)(\.\w+$|/)`)
	ownFilesHeading = regexp.MustCompile(
		`(?i)\b(bundled|included|shipped|supporting|side) (files|resources|assets|scripts)\b|` +
			`\b(files|resources|assets) (in|of) this (skill|plugin|folder)\b`)
	// commandLead is all that stands before a script that a line of shell runs.
	commandLead = regexp.MustCompile(`^\s*(\$ )?(\w+=\S+ )*((python3?|node|bash|sh|bun|uv run|npx tsx) +)?$`)
)

// isOwn reports whether a place names a file as the skill's own.
func (s *sideFileSurvey) isOwn(name string, word skill.PathWord) bool {
	first, _, inFolder := strings.Cut(name, "/")
	if word.Anchor == skill.InSkillFolder {
		return true
	}
	if !inFolder || word.Anchor == skill.InAttribute || s.MayBeProjects(name) {
		return false
	}
	// A plugin runs in a project that has no scripts of its own.
	isPluginScript := first == "scripts" && s.Plugin != nil
	if s.inFence(word.Span.Start) {
		isRun := commandLead.MatchString(s.sentenceOf(word).Before)
		return isRun && (isPluginScript || s.isOwnFolder(path.Dir(name)))
	}
	if first == "references" && path.Ext(name) == ".md" || isPluginScript || s.isOwnFolder(path.Dir(name)) {
		return true
	}
	isConventional := slices.Contains([]string{"assets", "references", "scripts", "templates"}, first)
	return isConventional && ownFilesHeading.MatchString(skill.HeadingAbove(s.Skill.File, word.Span.Start))
}

// isOwnFolder reports whether the text's paths into a folder can only be the skill's. A skill that is kept
// inside a project may well name that project's scripts or docs beside its own.
func (s *sideFileSurvey) isOwnFolder(folder string) bool {
	return s.ownFolders[folder] && (isPublished(s.Asset) || strings.HasPrefix(folder, "reference"))
}
