package skills

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const referencesFolder = "references"

var unmentionedReference = &diagnostics.Rule{
	Name:     "unmentioned-reference",
	Severity: vocab.Info,
	Summary:  "Nothing in a skill mentions a file in its `references/` folder.",
	Why: "A host does not send these files to the model. The model reads one only if a text that it has already " +
		"read mentions the file.",
	Bad:  withBody("List the tides.\n").And(exampleFolder+"references/ports.md", "# Ports\n"),
	Good: withBody("Read references/ports.md.\n").And(exampleFolder+"references/ports.md", "# Ports\n"),
	Check: func(p *diagnostics.Pass) {
		folder, _ := p.Listing.Item(referencesFolder)
		if p.Skill == nil || p.IsFile() || len(folder.Items) == 0 {
			return
		}
		var names []string
		folder.Items.WalkFiles(referencesFolder+"/", func(name string, _ index.Item) {
			isHousekeeping := strings.Contains(name, "/.") || skill.IsCommonName(path.Base(name))
			if !isHousekeeping {
				names = append(names, name)
			}
		})
		if names = unmentioned(p.Asset, names); len(names) == 0 {
			return
		}
		neighbours, caveat := neighboursOf(p.Asset), ""
		if len(neighbours) > maxNeighbours {
			neighbours, caveat = nil, ". The skills beside this one were not searched, as there are many"
		}
		if names = unusedBy(p.Asset, neighbours, names); len(names) == 0 {
			return
		}
		const shown = 5
		const message = "no text of this skill mentions %s, so the model has no reason to read %s. " +
			"Say in the skill when to read each file, or remove it%s"
		finding := p.Report(p.Skill.File.FirstLine(), message, english.Some(names, shown), itOrThem(names), caveat)
		finding.Subjects = names
	},
}

func itOrThem(names []string) string {
	if len(names) == 1 {
		return "it"
	}
	return "them"
}

var textExtensions = []string{".md", ".txt", ".json", ".yaml", ".py", ".sh", ".js", ".mjs", ".ts"}

// unmentioned keeps the files to which no other text of the skill leads. It reads side files only while some are left.
func unmentioned(a *index.Asset, names []string) []string {
	names = slices.DeleteFunc(names, func(name string) bool { return mentions(a.Skill.File.Text, name) })
	// A skill at the top of a repository has all of it for side files.
	const mostRead = 200
	read := 0
	a.Listing.WalkFiles("", func(other string, _ index.Item) {
		if len(names) == 0 || !slices.Contains(textExtensions, path.Ext(other)) || other == vocab.SkillFile {
			return
		}
		read++
		file, err := a.Disk.Read(path.Join(a.Folder, other))
		if err != nil || read > mostRead {
			names = nil // what was not read may mention them
			return
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name != other && mentions(file.Text, name) })
	})
	return names
}

// maxNeighbours bounds what one skill reads of others, since each keystroke in one of those then costs a scan.
const maxNeighbours = 30

// neighboursOf lists the files of the skills, subagents and commands beside a skill.
func neighboursOf(a *index.Asset) []string {
	if a.StandsAlone {
		return nil
	}
	root := path.Dir(a.Folder)
	var texts []string
	for _, item := range a.Disk.List(root) {
		if item.Kind != index.Regular && item.Name != a.Stem() {
			texts = append(texts, path.Join(root, item.Name, vocab.SkillFile))
		}
	}
	for _, part := range []host.Part{host.Agents, host.Commands} {
		folder := path.Join(path.Dir(root), string(part))
		for _, item := range a.Disk.List(folder) {
			texts = append(texts, path.Join(folder, item.Name))
		}
	}
	return texts
}

// unusedBy keeps those of a skill's files that none of some texts names by its path.
func unusedBy(a *index.Asset, texts, names []string) []string {
	for _, key := range texts {
		if file, err := a.Disk.Read(key); err == nil && strings.Contains(file.Text, a.Stem()) {
			names = slices.DeleteFunc(names, func(name string) bool { return strings.Contains(file.Text, name) })
		}
	}
	return names
}

// mentions takes a file's name without its extension, or a folder above it that is named as a whole.
func mentions(source, name string) bool {
	base := path.Base(name)
	if strings.Contains(source, strings.TrimSuffix(base, path.Ext(base))) {
		return true
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		for at := range text.Occurrences(source, path.Base(folder)+"/") {
			rest := source[at+len(path.Base(folder))+1:]
			if rest == "" || !js.IsNameByte(rest[0]) && rest[0] < utf8.RuneSelf {
				return true
			}
		}
	}
	return false
}
