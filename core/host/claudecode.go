package host

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/js"
	"od-lsp/core/skill"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

var claudeCode = &Host{
	ID: "claude-code", Name: "Claude Code", Version: "2.1.358", Package: "@anthropic-ai/claude-code",
	Keys:      vocab.ClaudeKeys | vocab.CommandKeys | vocab.InvocationFlags,
	Load:      loadClaude,
	Body:      claudeBody,
	Subagents: claudeSubagents,
	Commands:  claudeCommands,
	MaxSize:   1_000_000,
	ProjectRoots: []Root{
		skillRoot("project", 3, claudeRoot),
		fileRoot(vocab.CommandRef, filesAtAnyDepth, "project-commands", 5, claudeCommandsRoot),
		fileRoot(vocab.SubagentRef, filesAtAnyDepth, "project", 1, claudeAgentsRoot),
	},
	Reach: Chain,
	OtherRoots: func(setup Setup) []Root {
		return []Root{
			skillRoot("managed", 1, "/etc/claude-code/"+claudeRoot),
			skillRoot("user", 2, below(claudeHome(setup), "skills")),
			fileRoot(vocab.CommandRef, filesAtAnyDepth, "user-commands", 4, below(claudeHome(setup), "commands")),
			fileRoot(vocab.SubagentRef, filesAtAnyDepth, "user", 2, below(claudeHome(setup), "agents")),
		}
	},
	Scan: Scan{MaxDepth: 1, Plugins: true},
	Signs: []Sign{
		{Path: vocab.ClaudeFile, IsManifest: true},
		{Path: claudeMarketplace, IsManifest: true},
	},
	Packaging: claudePackaging,
	Switches:  claudeSwitches,
	Budget: &Budget{
		Size: 30_000 - 6_300, Unit: "characters",
		Assumption: "the default model. Its list holds 30,000 characters, and the built-in skills take about 6,300. " +
			"With a model whose context window is 200,000 tokens, the list holds only 8,000 characters",
		Cost: func(skill Listing) (full, bare int) {
			bare = js.Units("- " + skill.Name + "\n")
			return bare + js.Units(": "+skill.Text), bare
		},
	},
}

var claudePackaging = &Packaging{
	Noun: "plugin", Refusal: "does not load the plugin",
	Manifest: ManifestFormat{
		Path: vocab.ClaudeFile, Fields: vocab.ClaudePlugin,
		Optional: []string{"author", "homepage", "repository", "license", "description", "keywords"},
	},
	Marketplace: ManifestFormat{
		Path: claudeMarketplace, Fields: vocab.ClaudeMarketplace,
		// Only a malformed author was seen to fail an entry.
		Optional: []string{
			"homepage", "repository", "license", "description", "keywords", "category", "tags", "metadata",
		},
	},
	ReservedMarketplaces: []string{"claude-plugins-official"},
	Parts: map[Part]PartRule{
		Skills:   {Default: "skills", Listed: ListAdds},
		Agents:   {Default: "agents", Listed: ListReplaces, Nests: true, Suffix: ".md"},
		Commands: {Default: "commands", Listed: ListReplaces, Nests: true},
		Hooks:    {Default: hooksFile, Listed: ListAdds, Suffix: ".json"},
		Servers:  {Default: serversFile, Listed: ListAdds},
	},
	BarePaths: BareRefused,
	SkipsBOM:  true, TakesLoneSkill: true, ChecksServers: true,
	Hooks: HookDialect{
		RootVariables:    []string{"CLAUDE_PLUGIN_ROOT"},
		ShellExpandsRoot: true, AllEventsKnown: true, MatchersKnown: true, Guards: true,
	},
}

const (
	claudeMarketplace  = ".claude-plugin/marketplace.json"
	claudeRoot         = ".claude/skills"
	claudeListingLimit = 1536
)

var (
	claudeReserved = []string{"synced", "anthropic-skills", "claude-api", "workflow-authoring"}
	claudeYAML     = dialect{
		allowsRepeat: func(string) bool { return true },
		unknownTags:  true, surrogatePairs: true, controlCharacters: true, tabOnlyLines: true, merges: true,
	}
)

func claudeHome(setup Setup) string { return setup.variableOrHome("CLAUDE_CONFIG_DIR", ".claude") }

func loadClaude(file File, r *Reading) {
	fields, body := claudeFrontmatter(file, r)
	r.Name, r.Fields = file.Folder, fields
	alias := skill.Stringify(fields.Get("name"))
	switch {
	case file.InPlugin: // the names are reserved in the roots, and this one is plugin:folder
	case slices.Contains(claudeReserved, r.Name):
		r.drop(Withheld, "", "the folder name %s is reserved", english.Quote(r.Name))
	case alias == "claude-api":
		r.drop(Withheld, "name", "the name %s is reserved", english.Quote(alias))
	}
	label := alias
	hasOddSign := strings.ContainsFunc(alias, js.IsSpace) || strings.ContainsAny(alias, "<>")
	if alias == "" || js.Units(alias) > 256 || hasOddSign {
		label = r.Name
	}
	readClaudeFields(fields, body, label, r)
}

// readClaudeFields reads the keys that skills and commands share. The label is the one in the menu.
func readClaudeFields(fields *tree.Node, body, label string, r *Reading) {
	r.detail("displayName", tree.NewString(label))
	r.Tolerated = append(r.Tolerated, "name", "when_to_use", "argument-hint", "allowed-tools")
	describeForClaude(fields, body, r)

	r.hideIfManual(claudeFlag(r, fields, vocab.DisableModelKey, false))
	isInMenu := !strings.Contains(label, " ")
	r.UserInvocable = claudeFlag(r, fields, vocab.UserInvocableKey, true) && isInMenu
	if hint := fields.Get("argument-hint"); hint.Is(tree.List | tree.Map) {
		r.detail("argumentHint", tree.NewString(hint.Text()))
	} else if hint.Is(tree.Any &^ tree.Null) {
		r.detail("argumentHint", tree.NewString(hint.Str))
	}
	if isConditional(fields.Get("paths")) {
		r.detail("conditional", tree.NewBool(true))
		if r.ModelInvocable {
			r.hide(`it waits until a file matches its "paths"`, "Remove that key to have it offered from the start.")
		}
	}
}

// claudeFrontmatter ends the frontmatter at the next three dashes, wherever they are.
func claudeFrontmatter(file File, r *Reading) (fields *tree.Node, body string) {
	content := file.text()
	rest, opened := strings.CutPrefix(content, fence)
	gap := rest[:js.SkipSpace(rest, 0)]
	start := len(fence) + strings.LastIndexByte(gap, '\n') + 1
	if !opened || start == len(fence) || !strings.Contains(content[start:], fence) {
		r.warn(FieldsLost, "", "reads none of these fields")
		return nil, content
	}
	source, body, _ := strings.Cut(content[start:], fence)
	r.noteEnd(file, file.File.Start()+start+len(source))
	fields, refusal := claudeYAML.parse(file, source)
	if refusal != "" && !flowMapBeforeCR.MatchString(source) {
		fields, refusal = claudeYAML.parse(file, rewriteLines(source, repairForClaude))
	}
	if refusal != "" {
		r.detail("frontmatterLost", tree.NewBool(true))
	}
	if !fields.Is(tree.Map) {
		r.warn(FieldsLost, "", "reads none of these fields")
	}
	return fields, body
}

var (
	claudeKeyLine = regexp.MustCompile(`^([a-zA-Z_-]+):\s+(\S.*)$`)
	// With CRLF line ends, the repair was seen to fail wherever a top-level value is in braces.
	flowMapBeforeCR = regexp.MustCompile(`(?m)^[a-zA-Z_-]+:[ \t]+\{.*\}\r$`)
	quotedThenNoted = regexp.MustCompile(`^("([^"\\]|\\.)*"|'([^']|'')*')\s+#`)
)

// repairForClaude quotes every value with a sign in it, sound or not.
func repairForClaude(line string) string {
	line = leadingTabs.ReplaceAllStringFunc(line, func(tabs string) string { return strings.Repeat("  ", len(tabs)) })
	match := claudeKeyLine.FindStringSubmatch(line)
	if match == nil {
		return line
	}
	key, value := match[1], js.TrimEnd(match[2])
	hasSign := strings.Contains(value, ": ") || strings.ContainsAny(value, "{}[]*&#!|>%@`") || value[0] == ','
	isSoundList := value[0] == '[' && strings.HasSuffix(value, "]") && isValidAlone(value)
	if !hasSign || isSoundList || isQuoted(value) || quotedThenNoted.MatchString(value) {
		return line
	}
	return key + ": " + doubleQuoted(value)
}

// isQuoted reports whether text has the same quote at both ends.
func isQuoted(s string) bool {
	return len(s) >= 2 && (s[0] == '"' || s[0] == '\'') && s[len(s)-1] == s[0]
}

func describeForClaude(fields *tree.Node, body string, r *Reading) {
	written := fields.Get("description")
	if written.Is(tree.String | tree.Number | tree.Bool) {
		r.Description = js.Trim(skill.Stringify(written))
	}
	if r.Description == "" {
		r.Description = firstBodyLine(body)
		r.warn(MissingField, "description", "describes it as %s", english.Quote(r.Description))
	} else {
		r.Tolerated = append(r.Tolerated, "description")
	}
	r.Description = cleanForClaude(r.Description)

	r.Listed = r.Description
	if when := cleanForClaude(skill.Stringify(fields.Get("when_to_use"))); when != "" {
		r.Listed += " - " + when
	}
	if r.exceeds("description", js.Units(r.Listed), claudeListingLimit) {
		shown := js.CutUnits(r.Listed, claudeListingLimit-1)
		if js.Units(shown) < claudeListingLimit-1 {
			shown += string(unicode.ReplacementChar) // half of a surrogate pair
		}
		r.Listed = shown + "…"
		r.warn(TooLong, "description", "cuts it, with when_to_use, at %d", claudeListingLimit)
	}
}

var headingMarks = regexp.MustCompile(`^#+\s+`)

func firstBodyLine(body string) string {
	const limit, ellipsis = 100, "..."
	line, _, _ := strings.Cut(js.TrimStart(body), "\n")
	line = headingMarks.ReplaceAllString(js.Trim(line), "")
	if js.Units(line) > limit {
		line = js.CutUnits(line, limit-len(ellipsis)) + ellipsis
	}
	return cmp.Or(line, "Skill")
}

var (
	colourEscape  = regexp.MustCompile(`\x1b\[[0-9;]*m`)
	angleBrackets = strings.NewReplacer("<", "&lt;", ">", "&gt;")
)

// cleanForClaude makes one blank of each run of invisible characters, and escapes angle brackets.
func cleanForClaude(s string) string {
	const joiner = 0x200D
	if strings.Contains(s, "\x1b") {
		s = colourEscape.ReplaceAllString(s, "")
	}
	var out strings.Builder
	wasInvisible := false
	for _, r := range s {
		isPlain := ' ' <= r && r <= '~' || r == joiner
		isInvisible := !isPlain && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
		if !isInvisible {
			out.WriteRune(r)
		} else if !wasInvisible {
			out.WriteByte(' ')
		}
		wasInvisible = isInvisible
	}
	return angleBrackets.Replace(out.String())
}

// claudeFlag takes any word that it does not know for false.
func claudeFlag(r *Reading, fields *tree.Node, key string, absent bool) bool {
	node := fields.Get(key)
	if node == nil {
		return absent
	}
	value := slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(node.Str))
	meant, known := frontmatter.Truth(node)
	isUnfinished := node.Is(tree.Null) && value == absent
	if known && meant == value || isUnfinished {
		r.Tolerated = append(r.Tolerated, key)
	} else {
		r.warn(WrongType, key, "reads it as %s", strconv.FormatBool(value))
	}
	return value
}

// isConditional reports whether globs hold the skill back until a matching file is read.
func isConditional(paths *tree.Node) bool {
	globs := tree.Texts(paths.Strings())
	if paths.Is(tree.String) {
		globs = []string{paths.Str}
	}
	return slices.ContainsFunc(globs, func(glob string) bool { return glob != "**" && glob != "" })
}

var claudeEffects = map[string]Effect{
	"off": Off, "name-only": NameOnly, "user-invocable-only": UserOnly, "on": Unchanged,
}

var claudeSwitches = &Switching{
	files: claudeSettings, permissions: true,
	format: nameMap{
		name: claudeOverrides, dialect: jsonAfterBOM, switches: readClaudeOverrides,
		keysFor: func(skill Switched) []string { return []string{claudeOverrides, skill.Name} },
		off:     tree.NewString("off"), on: tree.NewString("on"),
	},
}

const claudeOverrides = "skillOverrides"

// claudeSettings has the personal settings of the repository's top too, wherever in it the host starts.
func claudeSettings(setup Setup) []SettingsFile {
	const personal = ".claude/settings.local.json"
	return slices.Compact(settingsFiles(
		SettingsFile{Path: below(claudeHome(setup), "settings.json")},
		SettingsFile{Path: below(setup.Folder, ".claude/settings.json"), Project: setup.Folder},
		SettingsFile{Path: below(setup.Folder, personal), Project: setup.Folder, IsPersonal: true},
		SettingsFile{Path: below(setup.top(), personal), Project: setup.Folder, IsPersonal: true},
	))
}

// readClaudeOverrides fails for one value that the host does not know, as it then ignores the others too.
func readClaudeOverrides(root *tree.Node) (switches []Switch, err error) {
	for _, entry := range root.Get(claudeOverrides).Live() {
		effect, known := claudeEffects[entry.Value.String()]
		if !known {
			err = unknownValue(entry, slices.Sorted(maps.Keys(claudeEffects)))
		}
		switches = append(switches, Switch{Name: entry.Key.Str, Effect: effect, Span: entry.Key.Span})
	}
	return switches, err
}
