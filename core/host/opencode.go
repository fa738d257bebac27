package host

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

var openCode = &Host{
	ID: "opencode", Name: "OpenCode", Version: "1.19.5", Package: "opencode-ai",
	Keys: vocab.BasicKeys,
	Load: loadOpenCode,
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
	for _, settings := range openCodeSettings(setup) {
		for _, folder := range settings.Get("skills", "paths").Strings() {
			root := skillRoot("configured", 1, setup.Resolve(folder.Str, setup.Folder))
			roots = append(roots, scannedAs(openCodeOwnScan, root))
		}
	}
	return roots
}

// openCodeSettings reads each opencode.json, the weakest first.
func openCodeSettings(setup Setup) []*tree.Node {
	folders := append(Chain.Projects(setup), openCodeHome(setup))
	var found []*tree.Node
	for _, folder := range slices.Backward(folders) {
		found = append(found, setup.settings(folder, "opencode.json"), setup.settings(folder, "opencode.jsonc"))
	}
	return found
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

func loadOpenCode(file File, r *Reading) {
	content := file.text()
	opener := openCodeOpener.FindString(content)
	if opener == "" {
		r.dropNoFrontmatter()
		return
	}
	source, closed := content[len(opener):], false
	if end := strings.Index(content[len(opener)-1:], "\n"+fence); end >= 0 {
		source, closed = source[:end], true
	}
	fields, refusal := parseAsOpenCode(file, source)
	isRepairable := closed && file.File.Start() == 0 && strings.TrimRight(opener, "\r\n") == fence
	if refusal != "" && isRepairable {
		fields, refusal = parseAsOpenCode(file, rewriteLines(source, repairForOpenCode))
	}
	if refusal != "" {
		r.dropBadYAML(refusal)
		return
	}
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
		r.NoDescription, r.ModelInvocable = true, false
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

func openCodeSwitches(setup Setup) []Switch {
	var switches []Switch
	add := func(pattern string, permission *tree.Node) {
		const where = "permission.skill in opencode.json"
		found := Switch{Name: pattern, IsPattern: true, Where: where, Project: setup.Folder}
		if permission.Str != "deny" {
			found.Effect = Unchanged
		}
		switches = append(switches, found)
	}
	for _, settings := range openCodeSettings(setup) {
		permissions := settings.Get("permission", "skill")
		if permissions.Is(tree.String) {
			add("*", permissions)
		}
		for _, entry := range permissions.Live() {
			add(entry.Key.Str, entry.Value)
		}
	}
	return switches
}
