package manifests

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func withScript(command string) diagnostics.Example {
	return withHooks("Stop", "{ "+commandEntry(command)+" }").And("hooks/lint.sh", "make lint\n")
}

var hookCannotRun = &diagnostics.Rule{
	Name:     "hook-cannot-run",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "A hook's command cannot reach or start its script.",
	Why: "The command runs in the user's project, so a plugin's script needs `${CLAUDE_PLUGIN_ROOT}` outside single " +
		"quotes, or in Gemini CLI `${extensionPath}`. A script that is called directly needs the run bit and LF line " +
		"ends. Gemini CLI counts `timeout` in milliseconds. Only the first command of the line is looked at. " +
		"The severity is info if another host that reads the same file does run the hook.",
	Bad:  withScript("sh ./hooks/lint.sh"),
	Good: withScript(`sh \"${CLAUDE_PLUGIN_ROOT}/hooks/lint.sh\"`),
	Check: func(p *diagnostics.Pass) {
		for _, set := range checkedHooks(p.Asset) {
			for _, hook := range set.hooks() {
				hosts := set.hostsOn(hook.event)
				checkTimeout(p, hosts, hook.node.Get("timeout"))
				if script, found := manifest.ScriptOf(hook.node); found {
					scriptChecker{p, script, hosts, set}.check()
				}
			}
		}
	},
}

func checkTimeout(p *diagnostics.Pass, hosts host.List, timeout *tree.Node) {
	const likelySeconds = 180
	hasty := hosts.Where(func(h *host.Host) bool { return h.Packaging.Hooks.Milliseconds })
	if len(hasty) == 0 || !timeout.Is(tree.Number) || timeout.Num <= 0 || timeout.Num > likelySeconds {
		return
	}
	finding := p.Report(timeout.Place, `%s "timeout" in milliseconds, so this hook is stopped after %s ms`,
		hasty.Do("count"), timeout.Text())
	if len(hasty) < len(hosts) {
		finding.As(vocab.Info) // no number suits them all
		return
	}
	meant := strconv.FormatFloat(timeout.Num*1000, 'f', -1, 64)
	finding.Suggest("Write "+meant, timeout.Replace(meant))
}

type scriptChecker struct {
	*diagnostics.Pass
	manifest.Script
	hosts host.List
	set   hookSet
}

func (c scriptChecker) check() {
	if c.set.folder == "" || c.Variable == "" {
		c.checkRelative()
		return
	}
	setsIt := func(h *host.Host) bool { return slices.Contains(h.Packaging.Hooks.RootVariables, c.Variable) }
	setters := c.hosts.Where(setsIt)
	others := c.hosts.Where(func(h *host.Host) bool { return !setsIt(h) })
	file := path.Join(c.set.folder, c.Path)
	if len(others) > 0 && (slices.ContainsFunc(host.Packagers(), setsIt) || c.isPluginsOwn(file)) {
		c.reportOtherVariable(others)
	}
	quoted := setters.Where(func(h *host.Host) bool { return h.Packaging.Hooks.ShellExpandsRoot && c.InSingleQuotes })
	if len(quoted) > 0 {
		const message = "the shell does not replace a variable in single quotes, so %s cannot find the script"
		finding := c.Report(c.Place(), message, quoted)
		c.suggest(finding, "Use double quotes", c.Variable, c.Path)
	} else if len(setters) > 0 {
		c.checkFile(file, setters)
	}
}

func (c scriptChecker) isFile(key string) bool {
	info := c.Disk.Stat(key)
	return info.Exists && !info.IsFolder
}

// isPluginsOwn reports whether a path can only mean a file that the plugin ships. One in a hidden folder, or one that
// starts at the home folder, may mean a copy that the user is told to install.
func (c scriptChecker) isPluginsOwn(file string) bool {
	return c.Variable != "HOME" && !strings.HasPrefix(path.Clean(c.Path), ".") && c.isFile(file)
}

func (c scriptChecker) suggest(finding *diagnostics.Finding, title, variable, relative string) {
	finding.Suggest(title, frontmatter.Respell(c.In, c.Through(variable, relative)))
}

// sharedVariable is the one that holds the plugin's folder in all the hosts, or empty.
func (c scriptChecker) sharedVariable() string {
	for _, variable := range c.hosts[0].Packaging.Hooks.RootVariables {
		lacksIt := func(h *host.Host) bool { return !slices.Contains(h.Packaging.Hooks.RootVariables, variable) }
		if !slices.ContainsFunc(c.hosts, lacksIt) {
			return variable
		}
	}
	return ""
}

func (c scriptChecker) reportOtherVariable(others host.List) {
	const message = "%s does not set ${%s} to the %s's folder, so it cannot find the script; " +
		"its variable for that is ${%s}"
	packaging := others[0].Packaging
	finding := c.Report(c.Place(), message, others[0], c.Variable, packaging.Noun, packaging.Hooks.RootVariables[0])
	finding.OnceFor(c.Variable)
	if shared := c.sharedVariable(); shared != "" {
		c.suggest(finding, "Use ${"+shared+"}", shared, c.Path)
	} else if len(others) < len(c.hosts) {
		finding.As(vocab.Info)
	}
}

// checkRelative reports a relative path that leads to a file beside the hook, where the command does not run.
func (c scriptChecker) checkRelative() {
	if c.Variable != "" {
		return
	}
	const message = "the command runs in the user's project folder, where the path %s does not reach this %s's script"
	inPlugin, inSkill := path.Join(c.set.folder, c.Path), path.Join(c.Folder, c.Path)
	isSkills := c.set.section == vocab.SkillHooks && !c.IsFile() && c.isFile(inSkill)
	var file string
	switch {
	case c.set.folder != "" && c.isPluginsOwn(inPlugin):
		file = inPlugin
	case c.set.folder != "" && isSkills:
		file = inSkill
	case isSkills && c.Root.Project != "" && !c.isFile(path.Join(c.Root.Project, c.Path)):
		finding := c.Report(c.Place(), message, english.Quote(c.Path), "skill")
		const variable = "CLAUDE_PROJECT_DIR"
		c.suggest(finding, "Start from ${"+variable+"}", variable, pathkey.Relative(c.Root.Project, inSkill))
		return
	default:
		return
	}
	variable := c.sharedVariable()
	finding := c.Report(c.Place(), message, english.Quote(c.Path), c.hosts[0].Packaging.Noun)
	if variable != "" {
		c.suggest(finding, "Start from ${"+variable+"}", variable, pathkey.Relative(c.set.folder, file))
	}
}

// notPrograms are files that Windows runs, which need no run bit there.
var notPrograms = []string{".bat", ".cmd", ".exe", ".ps1"}

func (c scriptChecker) checkFile(file string, hosts host.List) {
	info, quoted := c.Disk.Stat(file), english.Quote(c.Path)
	switch {
	case !info.Exists && !c.Disk.IsIgnored(file) && !c.isFoundWithExtension(file) && !c.awaitsInstall(file):
		near := c.nearFile(file)
		const message = "the plugin has no file %s, so the hook fails in %s%s"
		finding := c.Report(c.Place(), message, quoted, hosts, didYouMean(near))
		if near != "" {
			c.suggest(finding, "Change to "+english.Quote(near), c.Variable, near)
		}
	case !info.Exists, info.IsFolder, c.Interpreter != "", slices.Contains(notPrograms, path.Ext(file)):
	case !info.IsExecutable:
		const message = `%s is not executable, so %s cannot start it. Run "chmod +x" on it, or put its interpreter ` +
			"before it in the command"
		c.Report(c.Place(), message, quoted, hosts).OnceFor(file)
	case c.hasCRLFShebang(file, info):
		const message = `%s has CRLF line endings, so on Linux and macOS its "#!" line does not work. Save it with ` +
			"LF line endings"
		finding := c.Report(c.Place(), message, quoted).OnceFor(file)
		if strings.Contains(c.In.File.Text, "\r\n") {
			finding.As(vocab.Info) // Git may have converted the whole checkout, and only this one
		}
	}
}

// triedExtensions are those that an interpreter adds to a path that leads to no file.
var triedExtensions = map[string][]string{
	"node": {".js", ".json", ".node"},
	"bun":  {".js", ".jsx", ".cjs", ".mjs", ".ts", ".tsx", ".cts", ".mts"},
	"tsx":  {".js", ".jsx", ".ts", ".tsx"},
}

func (c scriptChecker) isFoundWithExtension(file string) bool {
	completesIt := func(extension string) bool { return c.isFile(file + extension) }
	return slices.ContainsFunc(triedExtensions[c.Interpreter], completesIt)
}

// installedFolders are made by a package manager.
var installedFolders = []string{"node_modules", ".venv", "venv"}

// awaitsInstall reports whether a file lies in a folder of dependencies that has not been made yet.
func (c scriptChecker) awaitsInstall(file string) bool {
	for folder := range pathkey.Ancestors(path.Dir(file)) {
		if slices.Contains(installedFolders, path.Base(folder)) && !c.Disk.Stat(folder).Exists {
			return true
		}
	}
	return false
}

func (c scriptChecker) nearFile(file string) string {
	var names []string
	for _, item := range c.Disk.List(path.Dir(file)) {
		names = append(names, item.Name)
	}
	if near, found := english.Nearest(path.Base(file), names); found {
		return path.Join(path.Dir(c.Path), near)
	}
	return ""
}

func (c scriptChecker) hasCRLFShebang(key string, info index.FileInfo) bool {
	const largestScript = 1 << 20
	if info.Size > largestScript {
		return false
	}
	file, err := c.Disk.Read(key)
	if err != nil {
		return false
	}
	line, _, _ := strings.Cut(file.Text, "\n")
	return strings.HasPrefix(line, "#!") && strings.HasSuffix(line, "\r")
}
