package diagnostics

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/config"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/markup"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// MuteFixes offers ways to silence a finding: comments where the file can hold them, else the config.
func MuteFixes(snapshot *index.Snapshot, f *Finding) []Fix {
	asset, file := snapshot.Find(f.File.Path)
	if file != f.File || asset.OwnConfig != nil || f.Rule == unusedIgnore {
		return nil
	}
	offers := &Finding{}
	if path.Ext(file.Path) == ".json" {
		muteInConfig(offers, asset, f)
	} else {
		muteHere(offers, asset, f)
		muteInFile(offers, asset, f)
	}
	return slices.DeleteFunc(offers.Fixes, func(fix Fix) bool { return !applies(snapshot, fix.Change()) })
}

func muteHere(offers *Finding, asset *index.Asset, f *Finding) {
	file := f.File
	line := file.Line(muteLine(asset, f)).Start
	syntax, possible := commentAt(asset, file, line)
	if possible && !f.AboutWholeFile() {
		comment := file.Indent(line) + syntax.mute("ignore", f.Rule)
		offers.Suggest("Ignore "+f.Rule.Name+" here", file.Insert(max(line, file.Start()), comment))
	}
}

func muteInFile(offers *Finding, asset *index.Asset, f *Finding) {
	file := f.File
	// At the end of the file it moves no line. But a skill's body reaches the agent, and its words pick the mode.
	at := len(file.Text)
	if block := frontmatter.Find(file, frontmatter.Strict); block.Found && path.Ext(file.Path) == ".md" {
		at = block.Header.Start
	}
	syntax, _ := commentAt(asset, file, at)
	comment := syntax.mute("ignore-file", f.Rule)
	if !strings.HasSuffix(file.Text[:at], "\n") {
		comment = "\n" + comment
	}
	offers.Suggest("Ignore "+f.Rule.Name+" in this file", file.Insert(at, comment))
}

func muteInConfig(offers *Finding, asset *index.Asset, f *Finding) {
	title := "Ignore " + f.Rule.Name + " for this file in " + vocab.ConfigFile
	override := config.Mute{Rule: f.Rule.Name, Path: f.File.Path}
	if asset.Config != nil {
		offers.Suggest(title, Possible(override.AddTo(asset.Config))...)
		return
	}
	created := override.NewFile(cmp.Or(asset.Repository, asset.Root.Project, asset.Folder))
	offers.OfferChange(false, title, func() text.Change { return text.Change{Creates: []*text.File{created}} })
}

// muteLine is the line above which a mute can stand. Inside a wrapped value or a code block, it would be text.
func muteLine(asset *index.Asset, f *Finding) int {
	file, start := f.File, f.Span.Start
	line := file.LineNumber(start)
	if inCSS(asset, file, start) {
		for line > 0 && continuesCSS(file.Slice(file.Line(line-1))) {
			line--
		}
		return line
	}
	if path.Ext(file.Path) != ".md" {
		return line
	}
	if header, found := frontmatter.Extent(file); found && header.Start <= start && start < header.End {
		return file.LineNumber(frontmatter.CommentLine(file, header, start))
	}
	inCode := markup.CodeFences(file.Text)
	for line > 0 && inCode(file.Line(line-1).Start) {
		line--
	}
	return line
}

// continuesCSS reports whether a line stops in the middle of a value or a selector.
func continuesCSS(line string) bool {
	line = js.TrimEnd(line)
	return line != "" && strings.ContainsAny(line[len(line)-1:], `,(:\`)
}

func inCSS(asset *index.Asset, file *text.File, offset int) bool {
	return path.Ext(file.Path) == ".css" || liesIn(pageOf(asset, file).Styles, offset)
}

// pageOf is empty for a file that is not HTML.
func pageOf(asset *index.Asset, file *text.File) markup.Page {
	switch {
	case asset.Design != nil && asset.Design.Fixture != nil && asset.Design.Fixture.File == file:
		return asset.Design.Fixture.Page
	case plugin.IsPage(file.Path):
		return markup.Scan(file.Text)
	}
	return markup.Page{}
}

func liesIn(contents []text.Span, offset int) bool {
	return slices.ContainsFunc(contents, func(content text.Span) bool {
		return content.Start < offset && offset <= content.End
	})
}

// commentSyntax is what opens and what closes a comment.
type commentSyntax struct{ opener, closer string }

var (
	cssComment  = commentSyntax{"/* ", " */"}
	htmlComment = commentSyntax{"<!-- ", " -->"}
	yamlComment = commentSyntax{"# ", ""}
)

func (s commentSyntax) mute(verb string, rule *Rule) string {
	return s.opener + muteMark + " " + verb + " " + rule.Name + s.closer + "\n"
}

// commentAt gives the comment syntax at the start of a line, and whether a comment can stand there.
func commentAt(asset *index.Asset, file *text.File, offset int) (syntax commentSyntax, possible bool) {
	header, hasHeader := frontmatter.Extent(file)
	before, after := file.Text[:offset], file.Text[offset:]
	switch {
	case inCSS(asset, file, offset):
		return cssComment, true
	case plugin.IsPage(file.Path):
		inTag := strings.LastIndexByte(before, '<') > strings.LastIndexByte(before, '>')
		// In a script the line may lie inside a string.
		return htmlComment, !inTag && !liesIn(pageOf(asset, file).Scripts, offset)
	case path.Ext(file.Path) == ".ts" || path.Ext(file.Path) == ".tsx":
		return cssComment, after == ""
	case path.Ext(file.Path) == ".yaml":
		return yamlComment, !strings.HasPrefix(after, " ") // an indented line may lie in block text
	case hasHeader && header.Touches(offset) && after != "":
		return yamlComment, true
	default:
		inTable := strings.HasPrefix(after, "|") // a comment would end it
		return htmlComment, offset > 0 && !inTable
	}
}
