package host

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/body"
	"od-lsp/core/frontmatter"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

var codex = &Host{
	ID: "codex", Name: "Codex", Version: "0.177.3", Package: "@openai/codex",
	Keys:      vocab.CodexKeys | vocab.Metadata,
	Load:      loadCodex,
	Body:      &body.Dialect{},
	SideFiles: []string{codexSideFile},
	ProjectRoots: []Root{
		skillRoot("project", 1, ".codex/skills"),
		borrowed(skillRoot("project-agents", 2, sharedRoot)),
	},
	Reach: ChainInRepository,
	OtherRoots: func(setup Setup) []Root {
		return []Root{
			skillRoot("user", 3, below(codexHome(setup), "skills")),
			borrowed(skillRoot("user-agents", 4, below(setup.Home, sharedRoot))),
			skillRoot("admin", 5, "/etc/codex/skills"),
		}
	},
	Scan:  Scan{MaxDepth: 6, RootFile: true, SkipsDotFolders: true, SkipsLinkedFiles: true, Private: ".system"},
	Clash: BothStay,
	Signs: []Sign{
		{Path: codexPackaging.Manifest.Path, IsManifest: true},
		{Path: codexSideFile, InSkill: true},
		{Path: ".agents/plugins", Beside: skillsFolder},
		{Path: "skills/.curated", Beside: skillsFolder},
		{Path: "skills/.experimental", Beside: skillsFolder},
		{Path: "skills/.system", Beside: skillsFolder},
	},
	Packaging: codexPackaging,
	Switches:  codexSwitches,
	Budget: &Budget{
		Size: 5_440, Unit: "tokens",
		Assumption: "the default model. The list may take 2% of its context window, and a token is about four bytes. " +
			"By default Codex lists only each skill's name and path",
		Cost: func(skill Listing) (full, bare int) {
			line := "- " + skill.Name + ": (file: " + skill.Path + ")\n"
			return (len(line) + 3) / 4, 0
		},
		StopsAtFirst: true, LeavesOut: true,
	},
}

var codexPackaging = &Packaging{
	Noun: "plugin", Refusal: "fails to install the plugin",
	Manifest: ManifestFormat{
		Path: ".codex-plugin/plugin.json", Fields: vocab.CodexPlugin, Optional: []string{"skills"},
	},
	Marketplace: ManifestFormat{Path: ".agents/plugins/marketplace.json", Fields: vocab.CodexMarketplace},
	Borrows:     claudeCode,
	Parts: map[Part]PartRule{
		Skills:  {Default: "skills", Listed: ListReplaces, Nests: true},
		Hooks:   {Default: hooksFile, Listed: ListReplaces},
		Servers: {Default: serversFile, Listed: ListReplaces},
	},
	BarePaths:     BareIgnored,
	NeedsManifest: true, NeedsSameName: true, LosesOuterLinks: true, CommandsBecomeSkills: true,
	Hooks: HookDialect{RootVariables: []string{"PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"}, StrictFile: true},
}

const codexSideFile = "agents/openai.yaml"

var (
	codexKeys = []string{"name", "description", "metadata", "metadata.short-description"}
	codexYAML = dialect{
		allowsRepeat:  func(path string) bool { return !slices.Contains(codexKeys, path) },
		wrapsAtMargin: true, unknownTags: true, breaksAtSeparators: true,
	}
)

func codexHome(setup Setup) string { return setup.variableOrHome("CODEX_HOME", ".codex") }

func loadCodex(file File, r *Reading) {
	if !file.File.IsUTF8() {
		r.drop(NotText, "", "it is not UTF-8 text")
		return
	}
	if file.File.Start() > 0 {
		r.drop(ByteOrderMark, "", "it starts with a byte order mark")
	}
	found, fenced := betweenLines(file.text(), 0, func(line string) bool { return strings.TrimSpace(line) == fence })
	if !fenced || found.source == "" {
		r.dropNoFrontmatter()
		return
	}
	r.noteEnd(file, file.File.Start()+found.end+indentOf(file.text()[found.end:]))
	fields, refusal := codexYAML.parse(file, found.source)
	if refusal != "" || codexTypeError(fields) != "" {
		fields, refusal = codexYAML.parse(file, repairForCodex(found.source))
	}
	if refusal != "" {
		r.dropBadYAML(refusal)
		return
	}
	if key := codexTypeError(fields); key != "" {
		r.drop(WrongType, key, "its %s has the wrong type", key)
		return
	}
	r.noteUnmerged(fields)
	readCodexFields(file, fields, r)
	readCodexSideFile(file, r)
}

// codexTypeError is the first key that cannot be read into its field, or empty.
func codexTypeError(fields *tree.Node) string {
	const collection = tree.List | tree.Map
	metadata := fields.Get("metadata")
	switch {
	case fields.Get("name").Is(collection):
		return "name"
	case fields.Get("description").Is(collection):
		return "description"
	case metadata.Is(tree.Any &^ tree.Map &^ tree.Null), metadata.Get("short-description").Is(collection):
		return "metadata"
	}
	return ""
}

func readCodexFields(file File, fields *tree.Node, r *Reading) {
	asTyped := func(key string) string {
		if node := fields.Get(key); node.Is(tree.Any &^ tree.Null) {
			return strings.Join(strings.Fields(node.Str), " ")
		}
		return ""
	}
	r.Name, r.Description = cmp.Or(asTyped("name"), file.Folder), asTyped("description")
	r.Tolerated = append(r.Tolerated, "name", "description", "metadata")
	r.dropIfLonger("name", utf8.RuneCountInString(r.Name), 64)
	if r.Description == "" {
		r.dropMissing("description")
	}
}

// readCodexSideFile applies the policy, which one slip in the file voids.
func readCodexSideFile(file File, r *Reading) {
	side := file.Side[codexSideFile]
	if side == nil {
		return
	}
	document := frontmatter.ParseFile(side)
	if document.Malformed {
		return
	}
	policy := document.Root.Get("policy")
	if implicit := policy.Get("allow_implicit_invocation"); implicit.Is(tree.Bool) && !implicit.True {
		r.hide("its "+codexSideFile+" sets allow_implicit_invocation to false", "Remove that key.")
	}
	products := tree.Texts(policy.Get("products").Strings())
	isCodex := func(product string) bool { return strings.EqualFold(product, "codex") }
	if len(products) > 0 && !slices.ContainsFunc(products, isCodex) {
		r.drop(Withheld, "", "policy.products in %s does not list codex", codexSideFile)
	}
}

var (
	codexKeyLine    = regexp.MustCompile(`^([^:]+:\s+)(\S.*?)(\s+#.*)?$`)
	colonThenBlanks = regexp.MustCompile(`:\s`)
)

// repairForCodex quotes the values, at any depth and outside block text, that cannot stand as they are.
func repairForCodex(source string) string {
	blockIndent := -1
	return rewriteLines(source, func(line string) string {
		if blockIndent >= 0 && (strings.TrimSpace(line) == "" || indentOf(line) > blockIndent) {
			return line
		}
		blockIndent = -1
		match := codexKeyLine.FindStringSubmatch(line)
		if match == nil {
			return line
		}
		head, value := match[1], strings.TrimSpace(match[2])
		if blockScalarStart.MatchString(value) {
			blockIndent = indentOf(line)
		}
		if strings.ContainsAny(value[:1], `"'|>#`) {
			return line
		}
		isBrokenSyntax := strings.ContainsAny(value[:1], "[{@`") && !isValidAlone(value)
		if !isBrokenSyntax && !colonThenBlanks.MatchString(value) {
			return line
		}
		return head + doubleQuoted(value)
	})
}

// codexSwitches are in the user's config alone. A project's has no effect on skills.
var codexSwitches = &Switching{
	files: func(setup Setup) []SettingsFile {
		return settingsFiles(SettingsFile{Path: below(codexHome(setup), "config.toml")})
	},
	format: skillTables{},
}
