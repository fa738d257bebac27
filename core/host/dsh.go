package host

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

var deepSeekHarness = &Host{
	ID: "dsh", Name: "DeepSeek Harness", Version: "0.1.1-rc.2",
	Keys: vocab.HarnessKeys | vocab.InvocationFlags | vocab.Metadata,
	Load: loadHarness,
	ProjectRoots: []Root{
		skillRoot("project-dsh", 100, ".dsh/skills"),
		borrowed(skillRoot("project-agents", 200, sharedRoot)),
	},
	Reach:      TopOnly,
	OtherRoots: harnessRoots,
	Scan:       Scan{MaxDepth: 1, LooseFiles: true, LocaleOrder: true},
	Signs: []Sign{
		{Path: "cordis.patch.yml"},
		{Path: "package.json", Holds: isHarnessPackage},
	},
	Switches: skillsManagerSwitches,
}

var harnessUserScan = &Scan{MaxDepth: 1, LooseFiles: true, LocaleOrder: true, Private: ".system"}

// harnessDescriptionLimit is the default of catalogDescriptionMaxLength.
const harnessDescriptionLimit = 500

func loadHarness(file File, r *Reading) {
	root := file.YAML.Root
	switch {
	case !file.Raw && !skill.IsText(file.File):
		r.drop(NotText, "", "it is not UTF-8 text")
	case file.Raw && file.File.Start() > 0:
		r.drop(ByteOrderMark, "", "it starts with a byte order mark")
	case file.YAML.Found && file.YAML.Problem != nil:
		r.dropBadYAML("is not valid YAML")
	case !root.Is(tree.Map):
		r.dropNoFrontmatter()
	default:
		readHarnessFields(root, r)
	}
}

func readHarnessFields(root *tree.Node, r *Reading) {
	r.Name, r.Description = requireText(r, root, "name"), requireText(r, root, "description")
	if r.Name != "" && !vocab.KebabName.Fits(r.Name) {
		r.drop(BadName, "name", "its name is not %s", vocab.KebabName.Describe)
	}
	for _, legacy := range vocab.LegacyKeys {
		if root.Get(legacy.Key) != nil {
			r.drop(BadFlag, legacy.Key, "%s is retired", legacy.Key)
		}
	}
	r.hideIfManual(harnessFlag(r, root, vocab.DisableModelKey, false))
	r.UserInvocable = harnessFlag(r, root, vocab.UserInvocableKey, true)
	r.noteUnmerged(root)
	r.detail("whenToUse", textOrNull(root.Get("whenToUse").String()))

	const ellipsis = "..."
	r.Listed = js.Squeeze(r.Description)
	if r.exceeds("description", js.Units(r.Listed), harnessDescriptionLimit) {
		shown := harnessDescriptionLimit - len(ellipsis)
		r.Listed = js.CutUnits(r.Listed, shown) + ellipsis
		r.warn(TooLong, "description", "shows the model only the first %d characters", shown)
	}
}

func harnessFlag(r *Reading, root *tree.Node, key string, absent bool) bool {
	node := root.Get(key)
	if node == nil {
		return absent
	}
	word := strings.ToLower(node.Str)
	if node.Is(tree.Number) {
		word = js.FormatNumber(node.Num)
	}
	isTrue := slices.Contains([]string{"1", "true", "yes", "on"}, word)
	if isTrue || slices.Contains([]string{"0", "false", "no", "off"}, word) {
		r.Tolerated = append(r.Tolerated, key)
	} else {
		r.drop(BadFlag, key, "%s is not true or false", key)
	}
	return isTrue
}

func isHarnessPackage(manifest *text.File) bool {
	if !strings.Contains(manifest.Text, "dsh") {
		return false
	}
	root := jsondoc.Parse(manifest).Root
	return root.Get("dsh") != nil || slices.Contains(tree.Texts(root.Get("keywords").Strings()), "dsh-plugin")
}

func harnessHome(setup Setup) string { return setup.variableOrHome("DSH_HOME", ".dsh") }

func harnessRoots(setup Setup) []Root {
	var roots []Root
	for _, folder := range setup.Configured("dsh-custom") {
		roots = append(roots, skillRoot("custom", 300, folder))
	}
	roots = append(roots, harnessPatchedRoots(setup)...)
	for i := range roots {
		roots[i].Order = i
	}
	bundled := skillRoot("bundled", 600, cmp.Or(setup.Configured("dsh-bundled")...))
	bundled.Path = cmp.Or(bundled.Path, setup.variable("DSH_BUNDLED_SKILL_DIR"))
	bundled.Raw = true
	return append(roots,
		scannedAs(harnessUserScan, skillRoot("user-dsh", 400, below(harnessHome(setup), "skills"))),
		borrowed(skillRoot("user-agents", 500, below(setup.variableOrHome("DSH_AGENTS_HOME", ".agents"), "skills"))),
		bundled)
}

// ShippedPresets win over a user's presets of the same id.
var ShippedPresets = []string{"standard", "code", "cordis", "minimal"}

// harnessPatchedRoots takes the customSkillDirs from the host's own patch files and presets. Which profile and
// preset will be used is unknown, so all count.
func harnessPatchedRoots(setup Setup) []Root {
	home := harnessHome(setup)
	if home == "" {
		return nil
	}
	var roots []Root
	presets, profiles := path.Join(home, ".agent-presets"), path.Join(home, "profiles")
	for _, preset := range setup.Names(presets) {
		if !slices.Contains(ShippedPresets, preset) {
			roots = append(roots, customRoots(setup, setup.read(presets, preset+"/agent.cordis.yml"), true)...)
		}
	}
	for _, profile := range setup.Names(profiles) {
		// The web bundle disables the row that a patch could change.
		patch := setup.read(profiles, profile+"/cordis.patch.yml")
		roots = append(roots, customRoots(setup, patch, profile != "web")...)
	}
	return append(roots, customRoots(setup, setup.read(home, "cordis.patch.yml"), true)...)
}

// customRoots reads one list of rows or patches. ownRowIsLive says whether the host's own row for skills is in use.
func customRoots(setup Setup, file *text.File, ownRowIsLive bool) []Root {
	if file == nil {
		return nil
	}
	document := frontmatter.ParseFile(file)
	var roots []Root
	take := func(row *tree.Node, rank int) {
		isOwnRow := row.Get("id").String() == "skill-filesystem"
		isProvider := isOwnRow || row.Get("name").String() == "@deepseek-ai/dsh-skill-filesystem"
		if !isProvider || row.Get("disabled").IsTrue() || isOwnRow && !ownRowIsLive {
			return
		}
		for _, folder := range row.Get("config", "customSkillDirs").Strings() {
			if document.Tags[folder] != "" {
				continue // !!js is a program, whose result cannot be known
			}
			written := folder.Str
			if strings.HasPrefix(written, "~") || strings.HasPrefix(written, "$") {
				written = "./" + written // the host expands neither
			}
			roots = append(roots, skillRoot("custom", rank, setup.Resolve(written, setup.top())))
		}
	}
	// An inserted row is in the host's layer, which loses to every root of a preset.
	const insertedRank = 700
	for _, entry := range document.Root.Elements() {
		if inserted := entry.Get("insert"); inserted != nil {
			inserted.Walk(func(row *tree.Node) { take(row, insertedRank) })
		} else {
			entry.Walk(func(row *tree.Node) { take(row, 300) })
		}
	}
	return roots
}

// skillsManagerSwitches are those of a plugin. DeepSeek Harness itself has no switch for a single skill.
var skillsManagerSwitches = &Switching{
	PlainEntriesOnly: true,
	Advice: "This takes effect only if the skills manager plugin is installed. Restart DeepSeek Harness now: " +
		"the manager reads the file once, and overwrites it when you next use one of its switches.",
	where: "the skills manager",
	files: func(setup Setup) []SettingsFile {
		return settingsFiles(SettingsFile{Path: below(harnessHome(setup), "dsh-skills-manager/state.json")})
	},
	format: nameMap{
		name: "overrides", dialect: strictJSON, switches: readSkillsManagerState,
		keysFor: func(skill Switched) []string {
			return []string{"overrides", skillsManagerKey(skill.Root), skill.Name, "enabled"}
		},
		off: tree.NewBool(false), on: tree.NewBool(true),
		newFile: tree.NewMap().Set("version", tree.NewNumber(1)),
	},
}

// skillsManagerKey is the manager's name for a root.
func skillsManagerKey(root Root) string {
	if name, isUsers := strings.CutPrefix(root.Source, "user-"); isUsers || name == "bundled" {
		return name
	}
	folder := cmp.Or(root.Project, root.Path)
	if isWindowsPath(folder) {
		folder = strings.ToLower(folder)
	}
	return root.Source + "@" + folder
}

func readSkillsManagerState(state *tree.Node) (switches []Switch, err error) {
	if version := state.Get("version"); !version.Is(tree.Number) || version.Num != 1 {
		err = errors.New(`its "version" is not 1`)
	}
	for _, root := range state.Get("overrides").Live() {
		source, folder, _ := strings.Cut(root.Key.Str, "@")
		if source == "dsh" || source == "agents" {
			source = "user-" + source
		} else if folder == "" && source != "bundled" {
			continue
		}
		for _, entry := range root.Value.Live() {
			found := Switch{Name: entry.Key.Str, Span: entry.Key.Span, Source: source, Folder: folder}
			switch enabled := entry.Value.Get("enabled"); {
			case !enabled.Is(tree.Bool):
				found.Problem = `the value of "enabled" is neither true nor false`
			case enabled.True:
				found.Effect = On
			}
			switches = append(switches, found)
		}
	}
	return switches, err
}
