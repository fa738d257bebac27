package documents

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/markup"
	"od-lsp/core/pathkey"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var homeFolderPath = &diagnostics.Rule{
	Name:     "home-folder-path",
	Severity: vocab.Warning,
	Summary:  "A published prompt holds a path in its author's home folder.",
	Why: "No other machine has that folder, so the agent finds nothing, and the path reveals a user name. A plugin " +
		"counts as published, and so does a skill in a repository, unless it is in a host's own folder such as " +
		"`.claude`. Examples, placeholders such as `/Users/you`, and the accounts of containers are not reported.",
	Bad:   diagnostics.Plugin(`"useCase": { "query": "Copy the colours of /Users/jdoe/work/site." }`),
	Good:  diagnostics.Plugin(`"useCase": { "query": "Copy the colours of the user's site." }`),
	Check: checkHomePaths,
}

// isPublished tells an asset that is meant for other machines from one that is installed where it is used.
func isPublished(asset *index.Asset) bool {
	if asset.Plugin != nil {
		return true
	}
	relative, inside := pathkey.Within(asset.Repository, asset.Folder)
	if asset.Repository == "" || !inside {
		return false
	}
	inDotFolder := relative != "." && strings.Contains("/"+relative, "/.")
	return !inDotFolder
}

var (
	// homePath is matched from just after the slash that begins Users or home.
	homePath = text.LazyPattern(`^(?:Users|home)[/\\]+([\pL][\pL\pN._-]*)[/\\][^\s"'` + "`" + `<>()|,，。]*`)
	// windowsHome is the folder itself, or one with a space in its name. After a drive, it can be nothing else.
	windowsHome = text.LazyPattern(`^Users[/\\]+(\pL[\pL\pN_-]*)( \pL+[/\\][\pL\pN/\\._-]*)?`)
	// nobody is a name that stands for any user, or that every container or runner has.
	nobody = regexp.MustCompile(`(?i)^(.|x+|me|you|your.*|my.?(name|user.*)|.*user.*|name|some.*|example|test|demo|` +
		`foo|alice|bob|jane|john|dev|developer|admin|administrator|shared|public|default|runner|ubuntu|debian|node|` +
		`vscode|codespace|coder|claude|codex|oai|agent|sandbox|linuxbrew|jovyan|app|deploy|git|pi|vagrant|www)$`)
	drive      = regexp.MustCompile(`\b[A-Za-z]:[/\\]+$`)
	shellFence = regexp.MustCompile("^```((ba|z|pw)?sh|(power)?shell|bat|cmd)\\s")
)

func checkHomePaths(p *diagnostics.Pass) {
	if p.Skill == nil && p.Plugin == nil || !isPublished(p.Asset) {
		return
	}
	if p.Skill != nil {
		file := p.Skill.File
		reportHomePaths(p, file.Place(text.Span{Start: p.Skill.Lines.Body, End: len(file.Text)}))
	}
	if p.Plugin != nil {
		for _, query := range p.Plugin.Queries() {
			reportHomePaths(p, query.Content())
		}
	}
}

func reportHomePaths(p *diagnostics.Pass, prompt text.Place) {
	spans := findHomePaths(prompt.Text())
	if len(spans) == 0 {
		return
	}
	file := prompt.File
	inFence := markup.CodeFences(file.Text)
	for _, span := range spans {
		span = span.Shift(prompt.Span.Start)
		// Other code is mostly a sample of input or output.
		if inFence(span.Start) && !inShellBlock(file, span.Start) || skill.IsExample(file.Place(span)) {
			continue
		}
		at := file.Place(span)
		p.Report(at, "%s is in one person's home folder, so the agent finds nothing on any other machine. Ship the "+
			"files with the skill, or tell the agent to ask for the path", english.Quote(at.Text())).
			OnceFor("home")
	}
}

func inShellBlock(file *text.File, offset int) bool {
	opener := strings.LastIndex(file.Text[:offset], "```")
	return opener >= 0 && shellFence.MatchString(file.Text[opener:offset])
}

func findHomePaths(prompt string) []text.Span {
	starts := slices.Collect(text.Occurrences(prompt, "Users"))
	starts = slices.AppendSeq(starts, text.Occurrences(prompt, "home/"))
	slices.Sort(starts)
	var spans []text.Span
	for _, start := range starts {
		root, isAbsolute := rootBefore(prompt, start)
		if !isAbsolute {
			continue
		}
		const longestPath = 260
		rest := prompt[start:min(len(prompt), start+longestPath)]
		match := homePath().FindStringSubmatch(rest)
		if match == nil && prompt[root] != '/' {
			match = windowsHome().FindStringSubmatch(rest)
		}
		if match != nil && !nobody.MatchString(match[1]) && !isWebRoute(match[0]) {
			spans = append(spans, text.Span{Start: root, End: start + len(strings.TrimRight(match[0], `.:;*\`))})
		}
	}
	return spans
}

// isWebRoute tells a site's /home/news/today from a home folder, which on Linux needs a sign of being one.
func isWebRoute(found string) bool {
	return strings.HasPrefix(found, "home") && !homeContent.MatchString(found)
}

var homeContent = regexp.MustCompile(
	`(?i)^home/[^/]+/(\.|(work|workspace|projects?|code|src|dev|repos?|git|documents|downloads|desktop)\b)`)

// rootBefore finds the slash or the drive that makes a path absolute. It fails inside a URL or a longer path.
func rootBefore(prompt string, start int) (int, bool) {
	lead := prompt[max(0, start-len(` C:\\\\`)):start]
	if found := drive.FindString(lead); found != "" {
		return start - len(found), true
	}
	lead, hasSlash := strings.CutSuffix(lead, "/")
	if !hasSlash || lead == "" {
		return start - 1, hasSlash
	}
	last := lead[len(lead)-1]
	return start - 1, !js.IsNameByte(last) && strings.IndexByte(".}>~*]", last) < 0
}
