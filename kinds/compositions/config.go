package compositions

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/cordis"
	"od-lsp/core/english"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// checkConfig is about the config that a step gives its row.
func (m *model) checkConfig(step cordis.Step) {
	row, config := step.Row, step.Node.Get("config")
	if step.File.IsComputed(config) || config == nil && step.Effect == cordis.Changes {
		return
	}
	if merge := config.Key("<<"); merge != nil {
		m.reportMerge(merge)
		return
	}
	if config != row.Config {
		m.checkReplacedLater(step)
		return
	}
	faults := len(m.faults)
	if row.IsLoaded() {
		m.checkSettings(step, config)
	}
	if len(m.faults) == faults && !m.isOfAnotherRelease(row) {
		m.checkLostKeys(step)
	}
}

// isOfAnotherRelease reports whether a shipped plugin's config has a key that this release lacks, and that is no slip.
// Keys are renamed between releases, so it may stand for one that seems to be missing.
func (m *model) isOfAnotherRelease(row *cordis.Row) bool {
	plugin, isShipped := cordis.FindPlugin(row.Name)
	isNew := func(key string) bool { return !slices.Contains(plugin.Keys, key) }
	return isShipped && len(plugin.Keys) > 0 && slices.ContainsFunc(row.ConfigKeys, isNew)
}

func lostKeys(before, after []string) []string {
	var lost []string
	for _, key := range before {
		if !slices.Contains(after, key) {
			lost = append(lost, english.Quote(key))
		}
	}
	return lost
}

func (m *model) checkLostKeys(step cordis.Step) {
	lost := lostKeys(step.Before.ConfigKeys, step.Row.ConfigKeys)
	if len(lost) == 0 {
		return
	}
	const what = `this "config" replaces the row's whole earlier config instead of being merged with it`
	fault := m.warn(partialRowConfig, step.Node.Key("config").Place, what, "the row loses "+english.List(lost, "and"))
	fault.advise("Repeat here each key that should stay")
	if earlier := step.Before.Config; earlier != nil {
		fault.see(anchor(earlier), "the earlier config")
	}
}

// checkReplacedLater is about a config that the home folder's patch overrules. Within one file, the later entry is
// blamed.
func (m *model) checkReplacedLater(step cordis.Step) {
	later, config := step.Row.Config, step.Node.Get("config")
	if config == nil || m.asset.File(later.File.Path) != nil {
		return
	}
	var own []string
	for _, setting := range config.Live() {
		own = append(own, setting.Key.Str)
	}
	if lost := lostKeys(own, step.Row.ConfigKeys); len(lost) > 0 {
		const what = "the patch file in DeepSeek Harness's home folder is applied later and replaces this whole " +
			`"config"`
		m.warn(partialRowConfig, step.Node.Key("config").Place, what, "the row loses "+english.List(lost, "and")).
			see(anchor(later), "the config that replaces this one")
	}
}

// checkSettings holds a config to what is known of a shipped plugin. The config is nil if the row has none.
func (m *model) checkSettings(step cordis.Step, config *tree.Node) {
	row := step.Row
	if servers := config.Key("mcpServers"); servers != nil && row.Name == cordis.MCPPlugin {
		m.fail(invalidRowConfig, servers.Place, `this plugin takes one server, and does not accept an "mcpServers" `+
			"map").
			advise(`Give each server a row, with "transport" and "serverName" in its config`)
		return
	}
	settings := cordis.Settings(row.Name)
	if len(settings) == 0 {
		return
	}
	if !config.Is(tree.Any &^ tree.Null) {
		config = tree.NewMap()
	}
	hasMisspeltKey := false
	table := &vocab.Field{Key: "config", Type: tree.Map, Fields: settings, Groups: vocab.HarnessKeys}
	for _, mismatch := range schema.Check(config, table, vocab.HarnessKeys) {
		if !step.File.IsComputed(mismatch.Node) {
			m.reportSetting(step, mismatch)
		}
		hasMisspeltKey = hasMisspeltKey || mismatch.Trouble == schema.UnknownKey
	}
	if !hasMisspeltKey {
		m.checkPlugin(step, config)
	}
}

func (m *model) reportSetting(step cordis.Step, mismatch schema.Mismatch) {
	node := mismatch.Node
	switch mismatch.Trouble {
	case schema.MissingKey:
		if !m.isOfAnotherRelease(step.Row) {
			m.reportMissing(step, mismatch.Wanted.Key)
		}
	case schema.UnknownKey, schema.MisplacedKey:
		key := mismatch.Entry.Key
		what := english.Quote(key.Str) + " is not an option of this plugin"
		if mismatch.Wanted.Required {
			m.fail(invalidRowConfig, key.Place, "%s, and a required option is missing", what).
				didYouMean(key, mismatch.Wanted.Key)
		} else {
			m.warn(ignoredRowKey, key.Place, what, ignored).didYouMean(key, mismatch.Wanted.Key)
		}
	case schema.WrongType, schema.BadValue:
		if node.Is(tree.Null) && !mismatch.Field.Required {
			return // the plugin takes it for absent
		}
		name := english.Quote(cmp.Or(mismatch.Path(), "config"))
		if mismatch.Key == nil && mismatch.Parent != nil {
			name = "an item of " + name
		}
		fault := m.fail(invalidRowConfig, anchor(node), "the plugin does not accept this value for %s", name)
		fault.advise("It must be %s", expectation(mismatch.Field))
		if mismatch.Field.Type == tree.String && node.Is(tree.Number|tree.Bool) && node.Style == tree.Plain {
			fault.offer(true, "Put it in quotes", node.Replace("'"+node.Text()+"'"))
		}
	}
}

func expectation(field *vocab.Field) string {
	switch {
	case len(field.Values) > 0:
		return english.List(vocab.Names(field.Values), "or")
	case field.Form != nil:
		return field.Form.Describe
	}
	return field.Type.Describe()
}

func (m *model) reportMissing(step cordis.Step, key string) {
	at := anchor(step.Node)
	if written := step.Node.Key("config"); written != nil {
		at = written.Place
	}
	plugin := english.Quote(step.Row.Name)
	fault := m.fail(invalidRowConfig, at, "the config of %s lacks the required key %q", plugin, key)
	if step.Effect == cordis.Changes {
		fault.advise(`A patch replaces all of "config", so repeat that key here`)
	}
}

// checkPlugin is about what some plugins accept and then cannot use.
func (m *model) checkPlugin(step cordis.Step, config *tree.Node) {
	// written is nil for a value that is absent or is an expression.
	written := func(node *tree.Node) *tree.Node {
		if step.File.IsComputed(node) {
			return nil
		}
		return node
	}
	switch step.Row.Name {
	case cordis.MCPPlugin:
		m.checkServer(step, config, written(config.Get("command")))
	case cordis.SkillsPlugin:
		for _, folder := range config.Get("customSkillDirs").Strings() {
			m.checkSkillFolder(written(folder))
		}
	case cordis.PersonaPlugin:
		m.checkPersona(written(config.Get("text")))
	case cordis.PresetsPlugin:
		if roots := config.Key("roots"); roots != nil {
			m.warn(ignoredRowKey, roots.Place, `the launcher overwrites "roots"`, "this setting has no effect").
				advise("Put presets in the home folder's %s", cordis.PresetsFolder)
		}
	}
}

const noTools = "the MCP server provides no tools, and DeepSeek Harness shows no error"

// commandWithArguments does not match a path with a blank in it, unless an option follows.
var commandWithArguments = regexp.MustCompile(`^[\w.-]+ +\S| -{1,2}\w`)

func (m *model) checkServer(step cordis.Step, config, command *tree.Node) {
	needs := map[string]string{cordis.Stdio: "command", cordis.HTTP: "url"}[config.Get("transport").String()]
	switch {
	case config.Get("transport") == nil && step.Node.Get("config") != nil:
		m.warn(invalidRowConfig, step.Node.Key("config").Place, `this config has no "transport"`, noTools).
			advise("Add %q or %q", "transport: "+cordis.Stdio, "transport: "+cordis.HTTP)
	case needs != "" && config.Get(needs) == nil:
		m.reportMissing(step, needs)
	case commandWithArguments.MatchString(command.String()):
		m.warn(invalidRowConfig, anchor(command), `"command" is read as one program name, spaces included`, noTools).
			advise(`Move the arguments to "args"`)
	}
}

func (m *model) checkServerNames() {
	first := map[string]*tree.Node{}
	for _, row := range m.rows.Rows {
		name := row.Config.Get("serverName")
		// Rows that an expression disables may never run together.
		isCertain := row.Node != nil && row.IsLoaded() && row.Node.Get("disabled").String() == ""
		if row.Name != cordis.MCPPlugin || !isCertain || !name.Is(tree.String) || row.File.IsComputed(name) {
			continue
		}
		if earlier := first[name.Str]; earlier == nil {
			first[name.Str] = name
		} else if m.asset.File(name.File.Path) != nil {
			m.fail(invalidRowConfig, name.Place, "an earlier MCP server has the name %s too", english.Quote(name.Str)).
				see(earlier.Place, "the earlier server")
		}
	}
}

var absolutePath = regexp.MustCompile(`^([/\\]|[A-Za-z]:)`)

func (m *model) checkSkillFolder(folder *tree.Node) {
	if folder == nil || absolutePath.MatchString(folder.Str) {
		return
	}
	what := "DeepSeek Harness does not look for the relative path " + english.Quote(folder.Str) + " beside this file"
	if strings.HasPrefix(folder.Str, "~") || strings.HasPrefix(folder.Str, "$") {
		what = "DeepSeek Harness does not expand " + english.Quote(folder.Str[:1]) + " in a path"
	}
	m.warn(unscannedSkills, folder.Place, what, "it finds no skills there").
		advise(`Give an absolute path, or a "!!js" expression that returns one`)
}

var (
	personaVariable  = regexp.MustCompile(`\{\{\s*(\w+)\s*\}\}`)
	personaVariables = []string{"model", "provider", "cwd"}
)

// checkPersona gives a warning, since a plugin or a later release may define more variables.
func (m *model) checkPersona(persona *tree.Node) {
	for _, match := range personaVariable.FindAllStringSubmatchIndex(persona.String(), -1) {
		span := text.Span{Start: match[2], End: match[3]}
		if name := persona.Str[span.Start:span.End]; !slices.Contains(personaVariables, name) {
			what := cordis.Release + " has no variable " + english.Quote(name)
			const result = "it fails to build the prompt unless a plugin defines that variable"
			m.warn(invalidRowConfig, persona.Part(span), what, result).
				advise("The built-in variables are %s", english.List(personaVariables, "and"))
		}
	}
}
