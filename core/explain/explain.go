// Package explain puts the vocabulary and an asset's values into Markdown, for
// hover and completion alike. It knows nothing of cursors. An author's text
// only ever passes through Literal or Code.
package explain

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

var (
	markdownSyntax = regexp.MustCompile("[\\\\`*_\\[\\]<>#|~&!$]|^[-+=]|://|www\\.")
	codeOrSyntax   = regexp.MustCompile("\\\\[[:punct:]]|\\*\\*|`` .*? ``|`[^`]*`")
)

// Literal escapes an author's text, so that Markdown shows it as it is.
func Literal(s string) string {
	return markdownSyntax.ReplaceAllStringFunc(english.Shorten(s, 400), func(syntax string) string {
		if syntax == "www." {
			return `www\.`
		}
		return `\` + syntax
	})
}

// Code shows an author's text as inline code.
func Code(s string) string {
	s = english.Shorten(s, 200)
	if s == "" || strings.Contains(s, "``") {
		return Literal(`"` + s + `"`)
	}
	if strings.Contains(s, "`") {
		return "`` " + s + " ``"
	}
	return "`" + s + "`"
}

// Plain turns this package's Markdown into text for a client that shows none.
func Plain(markdown string) string {
	return codeOrSyntax.ReplaceAllStringFunc(markdown, func(match string) string {
		switch {
		case match == "**":
			return ""
		case strings.HasPrefix(match, "`` "):
			return match[3 : len(match)-3]
		case match[0] == '`':
			return match[1 : len(match)-1]
		}
		return match[1:]
	})
}

// Join makes paragraphs of the parts that are not empty.
func Join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

func title(name, kind string) string { return "**" + Code(name) + "** · " + kind }

// Field explains a key of one of an asset's files.
func Field(path string, field *vocab.Field, asset *index.Asset, file *text.File) string {
	facts := host.ReadersOf(field)
	document, _ := asset.Document(file)
	switch {
	case asset.OwnConfig != nil:
		facts = ""
	case !field.Unread && asset.Skill != nil && file == asset.Skill.File:
		facts += ignoredHere(field, asset.Verdicts.Hosts(), document.Keys)
	}
	if field.Required {
		facts = "Required. " + facts
	}
	if field.Default != "" {
		facts += " Default: " + field.Default + "."
	}
	return Join(title(path, field.Expects()), field.Doc, strings.TrimSpace(facts))
}

// ignoredHere names the skill's targets if none of them reads a field.
func ignoredHere(field *vocab.Field, targets host.List, keys vocab.KeyGroup) string {
	if field.ReadBy(keys) {
		return ""
	}
	return " Here, " + targets.Do("ignore") + " it."
}

// Value explains one of a field's words.
func Value(value vocab.Value) string { return Code(value.Name) + ": " + value.Doc }

// Entry explains a craft section, a skill, a subagent or a design system.
func Entry(snapshot *index.Snapshot, entry index.Entry) string {
	head, summary := title(entry.FullName(), entry.Root.Holds.String()), snapshot.Summary(entry.Key)
	switch {
	case entry.Planned:
		return Join(head, "This guide is planned but has no file yet, so it adds nothing to the prompt.")
	case summary == nil:
		shipped, _ := vocab.Find(vocab.ShippedCraft, entry.Name)
		return Join(head, shipped.Doc, "It ships with Open Design.")
	case entry.IsSkill() || entry.Root.Holds == vocab.SubagentRef:
		return Join(head, Literal(summary.Digest().About), Code(pathkey.Shown(entry.Root.Project, entry.Path)))
	}
	digest := summary.Digest()
	return Join(head, Literal(digest.Heading), Literal(digest.About))
}
