package host

import (
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Format is the Agent Skills specification. It stands in for the tools that od-lsp does not model.
var Format = &Host{
	ID: "agent-skills", Name: "the Agent Skills format", Version: "69ef37e9424c",
	Keys: vocab.FormatKeys | vocab.Metadata,
	Load: loadFormat,
	// Nothing is known of how another tool scans its root.
	Scan:  Scan{MaxDepth: AnyDepth},
	Clash: BothStay,
}

// formatRoot is where a new skill for the format goes.
const formatRoot = ".github/skills"

// isInDotFolder holds for the skills of a dot folder, which are never a project's bare skills folder.
func isInDotFolder(folder string) bool {
	return path.Base(folder) == "skills" && strings.HasPrefix(path.Base(path.Dir(folder)), ".")
}

// otherToolsRoot recognises a folder such as .cursor/skills.
func otherToolsRoot(folder string) (Root, bool) {
	tool := path.Dir(folder)
	if !isInDotFolder(folder) {
		return Root{}, false
	}
	isMiscased := IsHostFolder(strings.ToLower(path.Base(tool)))
	if isMiscased || strings.HasSuffix(tool, "-plugin") { // a manifest's folder, such as .claude-plugin, is no tool's
		return Root{}, false
	}
	root := skillRoot(path.Base(tool), 0, folder)
	root.Host, root.Project = Format, path.Dir(tool)
	return root, true
}

var hyphenatedWords = text.LazyPattern(`^[\pL\pN]+(-[\pL\pN]+)*$`)

// isFormatName mirrors the format's own validator, which takes letters of any script, once composed, but no capitals.
func isFormatName(name string) bool {
	name = norm.NFKC.String(name)
	return hyphenatedWords().MatchString(name) && name == strings.ToLower(name)
}

var formatLimits = []Limit{
	{Key: "name", Max: vocab.FormatNameLimit}, {Key: "description", Max: 1024}, {Key: "compatibility", Max: 500},
}

func loadFormat(file File, r *Reading) {
	root := file.YAML.Root
	switch {
	case file.YAML.Problem != nil:
		r.dropBadYAML("is not valid YAML")
		return
	case !root.Is(tree.Map):
		r.dropNoFrontmatter()
		return
	}
	r.Name, r.Description = requireText(r, root, "name"), requireText(r, root, "description")
	if r.Name != "" && !isFormatName(r.Name) {
		r.drop(BadName, "name", "its name is not lower-case letters and digits joined by single hyphens")
	}
	for _, limit := range formatLimits {
		if length := utf8.RuneCountInString(root.Get(limit.Key).String()); r.exceeds(limit.Key, length, limit.Max) {
			r.warn(TooLong, limit.Key, "allows %d", limit.Max)
		}
	}
}

// requireText is for a host that drops a skill unless a key holds some text.
func requireText(r *Reading, root *tree.Node, key string) string {
	value := root.Get(key).String()
	if value == "" {
		r.dropMissing(key)
	}
	return value
}
