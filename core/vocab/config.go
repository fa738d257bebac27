package vocab

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/tree"
)

// ConfigFile is the name of od-lsp's own configuration.
const ConfigFile = ".od-lsp.yaml"

// Severity is how much a finding matters. The numbers are those of the Language Server Protocol.
type Severity uint8

// The severities, gravest first.
const (
	Error Severity = iota + 1
	Warning
	Info
	Hint
	Off
)

// Severities describes each severity, in the order of the constants.
var Severities = []Value{
	{"error", "The host drops or rejects the asset, or a design system breaks Open Design's rules for tokens."},
	{"warning", "The asset loads, but something in it is misread, is ignored, or refers to something that does not exist."},
	{"info", "Advice, or a limit of the host that is not the author's mistake."},
	{"hint", "A quiet suggestion."},
	{"off", "Do not report it."},
}

// String is the severity's name in the config and in reports.
func (s Severity) String() string { return Severities[s-1].Name }

var (
	wholeNumber = &Form{Describe: "a whole number from 0 to 1000000", Accepts: func(n *tree.Node) bool { return n.Num >= 0 && n.Num <= 1e6 && n.Num == math.Trunc(n.Num) }}
	innerPath   = &Form{Describe: "a relative path that stays inside this file's folder", Accepts: isInnerPath}
	versionOne  = &Form{Describe: "1, the newest format that this od-lsp reads", Accepts: func(n *tree.Node) bool { return n.Num == 1 }}
)

func isInnerPath(n *tree.Node) bool {
	if !n.Is(tree.String) {
		return true
	}
	first, _, _ := strings.Cut(path.Clean(n.Str), "/")
	return !slices.Contains([]string{"", ".", "..", "~"}, first) && !strings.ContainsAny(n.Str, `\:`)
}

// Config describes .od-lsp.yaml, given the rules and the hosts that it may name.
func Config(rules, hosts []Value) *Field {
	ruleSettings := &Field{Key: "rules", Type: tree.Map, Each: oneOf("", "", Severities...), Doc: "A severity, or `off`, for each rule named."}
	for _, rule := range rules {
		ruleSettings.Fields = append(ruleSettings.Fields, oneOf(rule.Name, rule.Doc, Severities...))
	}
	return document(AllKeys, closed(object("", "",
		&Field{Key: "version", Type: tree.Number, Form: versionOne, Doc: "The format of this file.", Default: "1"},
		&Field{Key: "hosts", Type: tree.List, Each: oneOf("", "", hosts...), Default: "worked out for each skill, from the folder that it is in",
			Doc: "The hosts that the skills here are checked for. A skill in one host's own folder, such as " +
				"`.claude/skills`, is still checked for that host."},
		&Field{Key: "submit", Type: tree.Bool, Default: "false",
			Doc: "Check Open Design's assets as contributions to its repository, as `check --submit` does."},
		&Field{Key: "strict", Type: tree.Bool, Default: "false", Doc: "Make `check` fail on warnings too, as `check --strict` does."},
		&Field{Key: "baseline", Type: tree.String, Form: innerPath, Doc: "A file of accepted findings, which every check hides, as `check --baseline` does. The path is relative to this file."},
		ruleSettings,
		list("mirrors", "Folders that must hold the same skills, relative to this file. The first is the original. For several such sets, give a list of lists.",
			&Field{Type: tree.String | tree.List, Form: innerPath, Each: &Field{Type: tree.String, Form: innerPath}}),
		strs("exclude", "Paths not to report on, as `.gitignore` patterns.", NoRef),
		list("overrides", "Settings for some paths. A later entry overrides an earlier one.", closed(object("", "",
			required(strs("paths", "The paths, as `.gitignore` patterns.", NoRef)), ruleSettings,
			oneOf("host", "The one host that the skills at these paths are checked for.", hosts...)))),
		closed(object("roots", "More folders in which hosts find assets. A path is absolute, relative to this file, or starts with `~/`.",
			str("open-design", "An Open Design checkout, whose skills, craft and design systems the assets here may name."),
			strs("dsh-custom", "DeepSeek Harness's `customSkillDirs`, in order, where its own patch files and presets do not give them.", NoRef),
			&Field{Key: "dsh-bundled", Type: tree.String, Doc: "DeepSeek Harness's bundled skills.", Default: "`DSH_BUNDLED_SKILL_DIR`"})),
		&Field{Key: "extra-tokens", Type: tree.Map, Each: list("", "", &Field{Type: tree.String, Form: TokenName}), Doc: "Tokens that a design system may declare besides the standard ones, listed under the design system's id. This silences only od-lsp: Open Design's own check still rejects them."},
		strs("extra-atoms", "Atoms (built-in steps) that a newer Open Design has, so that od-lsp does not report "+
			"them as unknown.", NoRef),
		strs("extra-capabilities", "Capabilities that a newer Open Design has, so that od-lsp does not report them "+
			"as unknown.", NoRef),
		&Field{Key: "max-skill-tokens", Type: tree.Number, Form: wholeNumber, Doc: "The most tokens, by estimate, that a skill's body may have without a warning.", Default: "no limit"},
		&Field{Key: "accent-limit", Type: tree.Number, Form: wholeNumber, Doc: "How many times `components.html` may use `var(--accent)` outside `:root` without a warning.", Default: "none; more than " + strconv.Itoa(AccentLimit) + " uses are reported as info"},
	)))
}
