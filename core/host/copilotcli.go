package host

import (
	"html"
	"regexp"
	"strings"

	"od-lsp/core/body"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

var copilotCLI = &Host{
	ID: "copilot-cli", Name: "Copilot CLI", Version: "1.0.102", Package: "@github/copilot",
	Keys:      vocab.CopilotKeys | vocab.CommandKeys | vocab.InvocationFlags,
	Load:      loadCopilot,
	Body:      &body.Dialect{},
	Subagents: copilotSubagents,
	Commands:  copilotCommands,
	MaxSize:   1 << 20,
	ProjectRoots: []Root{
		skillRoot("project", 1, ".github/skills"),
		borrowed(skillRoot("project-agents", 2, sharedRoot)),
		borrowed(skillRoot("project-claude", 3, claudeRoot)),
		borrowed(fileRoot(vocab.CommandRef, filesAtTheTop, "commands", 7, claudeCommandsRoot)),
		fileRoot(vocab.SubagentRef, copilotAgentScan, "project", 2, ".github/agents"),
		borrowed(fileRoot(vocab.SubagentRef, copilotAgentScan, "project-claude", 3, claudeAgentsRoot)),
	},
	Reach:      Chain,
	OtherRoots: copilotRoots,
	Scan: Scan{
		MaxDepth: AnyDepth, RootFile: true, SkipsDotFolders: true, StopsAtSkill: true,
		Unentered: []string{"node_modules"},
	},
	Signs:    []Sign{{Path: ".github/plugin", Beside: skillsFolder}},
	Switches: copilotSwitches,
	Packaging: &Packaging{
		Noun: "plugin", Borrows: claudeCode,
		Parts: map[Part]PartRule{
			Skills: {Default: "skills", Listed: ListReplaces, Nests: true},
			Agents: {Default: "agents", Listed: ListReplaces, Nests: true},
		},
		Forgiving: true, TakesLoneSkill: true,
	},
	Budget: &Budget{
		Size: 15_000, Unit: "characters",
		Assumption: "a limit of about 15,000 characters for every model, which includes the markup around each skill",
		Cost: func(skill Listing) (full, bare int) {
			const markup = 90
			return js.Units(html.EscapeString(skill.Name+skill.Text)) + markup, 0
		},
		StopsAtFirst: true,
	},
}

const copilotDescriptionLimit = 1024

var (
	copilotYAML = dialect{wrapsAtMargin: true, unknownTags: true, breaksAtSeparators: true}
	copilotName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9 _.:-]*$`)
	// Its parser takes 007 for text.
	leadingZero = regexp.MustCompile(`^[-+]?0\d+$`)
)

func copilotHome(setup Setup) string { return setup.variableOrHome("COPILOT_HOME", ".copilot") }

func copilotRoots(setup Setup) []Root {
	roots := []Root{
		skillRoot("user", 4, below(copilotHome(setup), "skills")),
		fileRoot(vocab.SubagentRef, copilotAgentScan, "user", 1, below(copilotHome(setup), "agents")),
	}
	if setup.variable("COPILOT_HOME") == "" {
		roots = append(roots, borrowed(skillRoot("user-agents", 5, below(setup.Home, sharedRoot))))
	}
	for folder := range strings.SplitSeq(setup.Getenv("COPILOT_SKILLS_DIRS"), ",") {
		roots = append(roots, skillRoot("custom", 6, setup.Resolve(strings.TrimSpace(folder), setup.Folder)))
	}
	return roots
}

func loadCopilot(file File, r *Reading) {
	found, fenced := betweenLines(file.text(), 0, isPaddedFence)
	if !fenced && file.IsCommand {
		found.body = file.text()
	} else if !fenced {
		r.dropNoFrontmatter()
		return
	}
	fields, refusal := copilotYAML.parse(file, withoutLastBreak(file, found.source))
	if refusal != "" {
		r.dropBadYAML(refusal)
		return
	}
	if !fields.Is(tree.Map) {
		r.warn(FieldsLost, "", "reads none of these fields")
	}
	r.Fields = fields
	nameForCopilot(file, fields.Get("name"), r)
	describeForCopilot(fields.Get("description"), found.body, r)
	checkTypesForCopilot(fields, r)
	r.noteUnmerged(fields)
	r.hideIfManual(fields.Get(vocab.DisableModelKey).IsTrue())
	r.UserInvocable = fields.Get(vocab.UserInvocableKey) == nil || fields.Get(vocab.UserInvocableKey).IsTrue()
}

func isTextToCopilot(node *tree.Node) bool {
	return node.Is(tree.String) || node.Is(tree.Number) && leadingZero.MatchString(node.Str)
}

func nameForCopilot(file File, written *tree.Node, r *Reading) {
	name, subject := file.Folder, "folder's name"
	if written != nil {
		name, subject = js.Trim(written.Str), "name"
	}
	switch {
	case written != nil && !isTextToCopilot(written):
		r.dropWrongType("name", "text")
	case !copilotName.MatchString(name):
		const form = `ASCII letters, digits, spaces, "_", ".", ":" and "-", starting with a letter or digit`
		r.drop(BadName, "name", "its %s is not %s", subject, form)
	default:
		r.Tolerated = append(r.Tolerated, "name")
		r.dropIfLonger("name", js.Units(name), 64)
	}
	r.Name = strings.Join(strings.Fields(name), "-")
}

func describeForCopilot(written *tree.Node, body string, r *Reading) {
	switch {
	case written == nil:
		r.Description = js.CutUnits(firstProseLines(body, 3), copilotDescriptionLimit)
		r.warn(MissingField, "description", "describes it as %s", english.Quote(r.Description))
	case !isTextToCopilot(written):
		r.dropWrongType("description", "text")
	default:
		r.Description = written.Str
		r.dropIfLonger("description", js.Units(r.Description), copilotDescriptionLimit)
	}
}

// firstProseLines joins the first lines that are neither blank nor headings.
func firstProseLines(body string, count int) string {
	var lines []string
	for line := range strings.Lines(body) {
		line = js.Trim(line)
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
		if len(lines) == count {
			break
		}
	}
	return strings.Join(lines, " ")
}

func checkTypesForCopilot(fields *tree.Node, r *Reading) {
	if hint := fields.Get("argument-hint"); hint != nil && !hint.Is(tree.Null) && !isTextToCopilot(hint) {
		r.dropWrongType("argument-hint", "text")
	}
	tools := fields.Get("allowed-tools")
	isListOfText := tools.Is(tree.List) && len(tools.Strings()) == len(tools.Items)
	if tools != nil && !tools.Is(tree.String) && !isListOfText {
		r.dropWrongType("allowed-tools", "text or a list of text")
	}
	for _, key := range []string{vocab.DisableModelKey, vocab.UserInvocableKey} {
		if flag := fields.Get(key); flag != nil && !flag.Is(tree.Bool) {
			r.dropWrongType(key, "true or false")
		}
	}
}

var copilotSwitches = &Switching{
	files: func(setup Setup) []SettingsFile {
		return settingsFiles(
			SettingsFile{Path: below(copilotHome(setup), "settings.json")},
			SettingsFile{Path: below(setup.top(), ".github/copilot/settings.json"), Project: setup.top()})
	},
	format: nameList{keys: []string{"disabledSkills"}},
}
