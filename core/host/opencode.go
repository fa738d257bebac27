package host

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

var openCode = &Host{
	ID: "opencode", Name: "OpenCode", Version: "1.19.5", Package: "opencode-ai",
	Keys:      vocab.BasicKeys | vocab.OpenCodeKeys,
	Load:      loadOpenCode,
	Body:      openCodeBody,
	Subagents: openCodeSubagents,
	Commands:  openCodeCommands,
	ProjectRoots: append(openCodeRootsIn("project", ".opencode"),
		borrowed(skillRoot("agents", 1, sharedRoot)),
		borrowed(skillRoot("claude", 1, claudeRoot))),
	Reach:      Chain,
	OtherRoots: openCodeRoots,
	Skips:      openCodeSkips,
	Scan:       Scan{MaxDepth: AnyDepth, RootFile: true},
	Clash:      Race,
	Signs:      []Sign{{Path: ".opencode", Beside: skillsFolder}},
	Switches:   openCodeSwitches,
}

// In its own roots it skips dot folders, and in borrowed ones it does not.
var openCodeOwnScan = &Scan{MaxDepth: AnyDepth, RootFile: true, SkipsDotFolders: true}

func openCodeRootsIn(source, folder string) []Root {
	return []Root{
		scannedAs(openCodeOwnScan, skillRoot(source, 1, below(folder, "skills"))),
		scannedAs(openCodeOwnScan, skillRoot(source, 1, below(folder, "skill"))),
		fileRoot(vocab.SubagentRef, filesAtAnyDepth, source, 1, below(folder, "agents")),
		fileRoot(vocab.SubagentRef, filesAtAnyDepth, source, 1, below(folder, "agent")),
		fileRoot(vocab.CommandRef, filesAtAnyDepth, source, 1, below(folder, "commands")),
		fileRoot(vocab.CommandRef, filesAtAnyDepth, source, 1, below(folder, "command")),
	}
}

func openCodeHome(setup Setup) string {
	return below(setup.variableOrHome("XDG_CONFIG_HOME", ".config"), "opencode")
}

func openCodeRoots(setup Setup) []Root {
	roots := slices.Concat(
		openCodeRootsIn("user", openCodeHome(setup)),
		openCodeRootsIn("user", below(setup.Home, ".opencode")),
		openCodeRootsIn("user", setup.variable("OPENCODE_CONFIG_DIR")))
	roots = append(roots,
		borrowed(skillRoot("agents", 1, below(setup.Home, sharedRoot))),
		borrowed(skillRoot("claude", 1, below(setup.Home, claudeRoot))))
	for _, file := range openCodeSettings(setup) {
		settings := setup.settings(path.Split(file.Path))
		for _, folder := range settings.Get("skills", "paths").Strings() {
			root := skillRoot("configured", 1, setup.Resolve(folder.Str, setup.Folder))
			roots = append(roots, scannedAs(openCodeOwnScan, root))
		}
	}
	return roots
}

// openCodeSettings lists each opencode.json, the weakest first. An opencode.jsonc is listed only if it exists.
func openCodeSettings(setup Setup) []SettingsFile {
	var files []SettingsFile
	add := func(folder, project string) {
		plain := SettingsFile{Path: below(folder, "opencode.json"), Project: project}
		commented := SettingsFile{Path: below(folder, "opencode.jsonc"), Project: project}
		files = append(files, plain)
		if setup.read(folder, "opencode.jsonc") != nil {
			files = append(files, commented)
		}
	}
	add(openCodeHome(setup), "")
	for _, folder := range slices.Backward(Chain.Projects(setup)) {
		add(folder, setup.Folder)
	}
	return settingsFiles(files...)
}

func openCodeSkips(root Root, setup Setup) bool {
	isSet := func(name string) bool {
		return slices.Contains([]string{"1", "true"}, strings.ToLower(setup.Getenv(name)))
	}
	if root.Source == "claude" && isSet("OPENCODE_DISABLE_CLAUDE_CODE_SKILLS") {
		return true
	}
	return root.Borrowed && isSet("OPENCODE_DISABLE_EXTERNAL_SKILLS")
}

var (
	openCodeYAML   = dialect{wrapsAtMargin: true, surrogatePairs: true, tabOnlyLines: true, merges: true}
	openCodeOpener = regexp.MustCompile(`^---[ \t]*(yaml)?[ \t]*\r?\n`)
	// Its parser takes `a: "x" b: y` for two keys.
	keyAfterQuotes = regexp.MustCompile(`(?m)^([\w-]+: +(?:"[^"\n]*"|'[^'\n]*')) +([^\s#:][^:\n]*: )`)
	// YAML 1.1 has numbers with underscores, in binary and in base 60.
	olderNumber = regexp.MustCompile(`^[-+]?(0b[01_]+|\d[\d_]*\d(\.[\d_]*)?|[1-9][\d_]*(:[0-5]?\d)+(\.[\d_]*)?)$`)
)

// openCodeHeader is what OpenCode's parser makes of frontmatter, in at most two tries.
type openCodeHeader struct {
	isFound bool
	fields  *tree.Node
	refusal string
	// wasRewritten says that the second try was on another text than the first.
	wasRewritten bool
}

func openCodeFrontmatter(file File) openCodeHeader {
	content := file.text()
	opener := openCodeOpener.FindString(content)
	if opener == "" {
		return openCodeHeader{}
	}
	source, closed := content[len(opener):], false
	if end := strings.Index(content[len(opener)-1:], "\n"+fence); end >= 0 {
		source, closed = source[:end], true
	}
	found := openCodeHeader{isFound: true}
	found.fields, found.refusal = parseAsOpenCode(file, source)
	isRepairable := closed && file.File.Start() == 0 && strings.TrimRight(opener, "\r\n") == fence
	if found.refusal != "" && isRepairable {
		repaired := rewriteLines(source, repairForOpenCode)
		found.wasRewritten = strings.TrimRight(repaired, "\n") != strings.TrimRight(source, "\r\n")
		found.fields, found.refusal = parseAsOpenCode(file, repaired)
	}
	return found
}

func loadOpenCode(file File, r *Reading) {
	found := openCodeFrontmatter(file)
	if !found.isFound {
		r.dropNoFrontmatter()
		return
	}
	if found.refusal != "" {
		r.dropBadYAML(found.refusal)
		return
	}
	fields := found.fields
	for _, key := range []string{"name", "description"} {
		node := fields.Get(key)
		isText := node.Is(tree.String) && !isPlainLike(node, yamlDate) && !isPlainLike(node, olderNumber)
		if node != nil && !isText {
			r.dropWrongType(key, "text")
		}
	}
	if fields.Get("name") == nil {
		r.dropMissing("name")
	}
	r.Name, r.Description = fields.Get("name").String(), fields.Get("description").String()
	if fields.Get("description") == nil {
		r.NoDescription = true
		r.hide("it has no description", "Add one to its frontmatter.")
		r.warn(MissingField, "description", "hides it from the model")
	}
}

func parseAsOpenCode(file File, source string) (*tree.Node, string) {
	if file.YAML.Problem != nil {
		source = keyAfterQuotes.ReplaceAllString(leadingTabs.ReplaceAllString(source, ""), "$1\n$2")
	}
	return openCodeYAML.parse(file, asJSYAMLSees(file, source))
}

var openCodeKeyLine = regexp.MustCompile(`^([a-zA-Z_]\w*)\s*:\s*(\S.*)$`)

// repairForOpenCode makes block text of a top-level value with a colon in it.
func repairForOpenCode(line string) string {
	match := openCodeKeyLine.FindStringSubmatch(line)
	if match == nil {
		return line
	}
	key, value := match[1], js.Trim(match[2])
	if !strings.Contains(value, ":") || value[0] == '"' || value[0] == '\'' {
		return line
	}
	return key + ": |-\n  " + value
}

var openCodeSwitches = &Switching{
	files: openCodeSettings,
	format: nameMap{
		name: "permission.skill", dialect: jsonWithComments, switches: readOpenCodePermissions,
		keysFor: func(skill Switched) []string { return []string{"permission", "skill", skill.Name} },
		off:     tree.NewString("deny"), on: tree.NewString("allow"),
	},
}

func readOpenCodePermissions(root *tree.Node) ([]Switch, error) {
	permissions := root.Get("permission", "skill")
	entries := permissions.Live()
	if permissions.Is(tree.String) {
		entries = []tree.Entry{{Key: tree.NewString("*"), Value: permissions}}
	}
	actions := []string{"allow", "ask", "deny"}
	var switches []Switch
	for _, entry := range entries {
		found := Switch{Name: entry.Key.Str, IsPattern: true, Span: entry.Key.Span}
		if entry.Value.Str != "deny" {
			found.Effect = Unchanged
		}
		if !slices.Contains(actions, entry.Value.String()) {
			found.Problem = unknownValue(entry, actions).Error()
		}
		switches = append(switches, found)
	}
	return switches, nil
}
