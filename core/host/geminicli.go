package host

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"od-lsp/core/body"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

var geminiCLI = &Host{
	ID: "gemini-cli", Name: "Gemini CLI", Version: "0.72.0", Package: "@google/gemini-cli",
	Keys:      vocab.BasicKeys | vocab.GeminiKeys,
	Load:      loadGemini,
	Body:      geminiBody,
	Subagents: geminiSubagents,
	ProjectRoots: []Root{
		skillRoot("project", 2, ".gemini/skills"),
		borrowed(skillRoot("project-agents", 1, sharedRoot)),
		fileRoot(vocab.SubagentRef, geminiAgentScan, "project", 1, ".gemini/agents"),
	},
	Reach:      StartOnly,
	OtherRoots: geminiRoots,
	Scan:       Scan{MaxDepth: 1, RootFile: true, SkipsDotFolders: true, Skipped: []string{"node_modules"}},
	Signs:      []Sign{{Path: geminiManifest, IsManifest: true}},
	Switches:   geminiSwitches,
	Packaging: &Packaging{
		Noun: "extension", Refusal: "does not load the extension",
		Manifest: ManifestFormat{Path: geminiManifest, Fields: vocab.GeminiExtension},
		Parts: map[Part]PartRule{
			Skills:  {Default: "skills"},
			Agents:  {Default: "agents"},
			Hooks:   {Default: hooksFile},
			Context: {Default: "GEMINI.md", Listed: ListReplaces},
		},
		Hooks: HookDialect{RootVariables: []string{"extensionPath"}, Milliseconds: true, AllEventsKnown: true},
	},
}

// geminiBody is what Gemini CLI does with the body of a skill or a subagent.
var geminiBody = &body.Dialect{
	Variables: []body.Variable{
		{
			Name: body.ExtensionFolder, In: body.PluginSkill | body.PluginSubagent,
			Doc: "The absolute path of the installed extension.",
		},
		{Name: "query", In: body.Subagents, Doc: "The task that the subagent was given."},
		{Name: "today", In: body.Subagents, Doc: "The current date."},
		{Name: "activeModel", In: body.Subagents, Doc: "The model that is in use."},
		{Name: "cliVersion", In: body.Subagents, Doc: "The version of Gemini CLI."},
	},
	Limit: body.Limit{Size: 65_536},
}

const geminiManifest = "gemini-extension.json"

var (
	geminiYAML      = dialect{wrapsAtMargin: true, surrogatePairs: true, tabOnlyLines: true, merges: true}
	geminiNameSigns = regexp.MustCompile(`[:\\/<>*?"|]`)
)

func geminiHome(setup Setup) string { return cmp.Or(setup.variable("GEMINI_CLI_HOME"), setup.Home) }

func geminiRoots(setup Setup) []Root {
	home := geminiHome(setup)
	if home == "" {
		return nil
	}
	roots := []Root{
		borrowed(skillRoot("user-agents", 3, path.Join(home, sharedRoot))),
		skillRoot("user", 4, path.Join(home, ".gemini/skills")),
		fileRoot(vocab.SubagentRef, geminiAgentScan, "user", 2, path.Join(home, ".gemini/agents")),
	}
	extensions := path.Join(home, ".gemini/extensions")
	for _, name := range setup.Names(extensions) {
		if folder := path.Join(extensions, name); slices.Contains(setup.Names(folder), geminiManifest) {
			roots = append(roots, skillRoot("extension", 5, path.Join(folder, "skills")))
		}
	}
	return roots
}

func loadGemini(file File, r *Reading) {
	// Alone among the hosts, it decodes UTF-16 that starts with a mark.
	if content := file.File.Text; strings.HasPrefix(content, "\xFF\xFE") || strings.HasPrefix(content, "\xFE\xFF") {
		decoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
		decoded, _ := decoder.String(content) // bad units become U+FFFD
		file.Skill = skill.Parse(&text.File{Text: decoded})
	}
	found, fenced := betweenLines(file.text(), 1, isPaddedFence)
	if !fenced {
		r.dropNoFrontmatter()
		return
	}
	fields, _ := geminiYAML.parse(file, asJSYAMLSees(file, found.source))
	isText := func(key string) bool {
		return fields.Get(key).Is(tree.String) && !isPlainLike(fields.Get(key), yamlDate)
	}
	if !isText("name") || !isText("description") {
		fields = readLinesAsGemini(found.source)
		noteGeminiMisreads(file, fields, r)
	}
	for _, key := range []string{"name", "description"} {
		if fields.Get(key) == nil {
			r.dropMissing(key)
		}
	}
	r.Name = geminiNameSigns.ReplaceAllString(fields.Get("name").String(), "-")
	r.Description = fields.Get("description").String()
}

// noteGeminiMisreads compares what the line reader got with what a more careful one does.
func noteGeminiMisreads(file File, fields *tree.Node, r *Reading) {
	for _, key := range []string{"name", "description"} {
		meant, got := file.Written.Get(key), fields.Get(key)
		switch {
		case got == nil || meant == nil:
		case meant.Is(tree.Number|tree.Bool) && meant.Str == got.Str:
			r.Tolerated = append(r.Tolerated, key)
		case !meant.Is(tree.String):
			r.warn(WrongType, key, "reads it as %s", english.Quote(got.Str))
		case !strings.HasPrefix(js.Squeeze(got.Str), js.Squeeze(meant.Str)):
			r.warn(BadYAML, key, "reads its %s as %s", key, english.Quote(got.Str))
		}
	}
}

var (
	geminiKeyLine = regexp.MustCompile(`(?is)^\s*(name|description)[ \t]*:(.*)$`)
	anyKeyLine    = regexp.MustCompile(`^\s*[\w-]+:`)
)

// readLinesAsGemini is the host's second try. The last line for a key wins, at any depth.
func readLinesAsGemini(source string) *tree.Node {
	fields := tree.NewMap()
	lines := strings.Split(strings.ReplaceAll(source, "\r\n", "\n"), "\n")
	for i, line := range lines {
		match := geminiKeyLine.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		key, value := strings.ToLower(match[1]), js.Trim(match[2])
		if key == "description" {
			value = withFollowingLines(value, lines[i+1:], indentOf(line))
		}
		if isQuoted(value) {
			value = value[1 : len(value)-1]
		}
		fields.SetString(key, value)
	}
	return fields
}

func withFollowingLines(first string, lines []string, indent int) string {
	var parts []string
	if !slices.Contains([]string{"", "|", "|+", "|-", ">", ">+", ">-"}, first) {
		parts = append(parts, first)
	}
	for _, line := range lines {
		trimmed := js.Trim(line)
		isSibling := indentOf(line) <= indent && anyKeyLine.MatchString(line)
		if trimmed == "" || trimmed[0] == '#' || isSibling || geminiKeyLine.MatchString(line) {
			break
		}
		parts = append(parts, trimmed)
	}
	return strings.Join(parts, " ")
}

var geminiSwitches = &Switching{
	files: func(setup Setup) []SettingsFile {
		const name = ".gemini/settings.json"
		return settingsFiles(
			SettingsFile{Path: below(geminiHome(setup), name)},
			SettingsFile{Path: below(setup.Folder, name), Project: setup.Folder})
	},
	format: nameList{keys: []string{"skills", "disabled"}, ignoresCase: true},
}
