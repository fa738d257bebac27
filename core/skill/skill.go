// Package skill models what each host makes of a SKILL.md. It knows one file
// and the names beside it, and nothing of roots or of other skills.
package skill

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"od-lsp/core/frontmatter"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Skill is a parsed skill file.
type Skill struct {
	File *text.File
	// YAML and Lines are the frontmatter as strict hosts and as Open Design read it.
	YAML  *frontmatter.Document
	Lines *frontmatter.Reading
	// Fence and Slips are what is wrong with its syntax.
	Fence *text.Problem
	Slips []text.Problem
	// Written is what the author means: the YAML if it is sound, else the line reader's more forgiving view.
	Written *tree.Node
	// Misreads are where the line reader departs from sound YAML.
	Misreads []frontmatter.Misread
	// Links are the body's links and images.
	Links []Link
}

// Parse reads a skill.
func Parse(file *text.File) *Skill {
	s := &Skill{File: file, YAML: frontmatter.Parse(file), Lines: frontmatter.Read(file, frontmatter.Registry), Fence: frontmatter.FenceProblem(file)}
	if s.Fence == nil && s.YAML.Problem != nil {
		s.Fence = frontmatter.Overrun(file, s.YAML.Block)
	}
	if s.Fence == nil {
		s.Slips = frontmatter.Slips(file, s.YAML)
	}
	if s.Written = s.Lines.Root; s.Sound() {
		s.Written, s.Misreads = s.YAML.Root, frontmatter.Compare(s.YAML.Root, s.Lines)
	}
	s.Links = findLinks(file, s.Lines.Body)
	return s
}

// PluginLines is the frontmatter as Open Design's plugin loader reads it.
func (s *Skill) PluginLines() *frontmatter.Reading {
	header := s.File.Slice(s.Lines.Header)
	if frontmatter.Find(s.File, frontmatter.Plugin) == s.Lines.Block && strings.Count(header, "\r") == strings.Count(header, "\r\n") {
		return s.Lines
	}
	return frontmatter.Read(s.File, frontmatter.Plugin)
}

// Sound reports whether the frontmatter is a YAML map with no slip in it.
func (s *Skill) Sound() bool { return s.Fence == nil && len(s.Slips) == 0 && s.YAML.Root.Is(tree.Map) }

// PastLimit reports whether the frontmatter is longer or deeper than we follow.
func (s *Skill) PastLimit() bool { return s.YAML.PastLimit || s.Lines.PastLimit }

// NamePlace is where a finding about the skill as a whole goes.
func (s *Skill) NamePlace() text.Place {
	if name := s.Written.Get("name"); name != nil && name.Span.Len() > 0 {
		return name.Place
	}
	return s.File.FirstLine()
}

// LostToHash reports whether YAML ends a key's text early at a # that the author
// may well mean as text: "the #standup channel", or a sentence that is not finished.
func (s *Skill) LostToHash(key, value *tree.Node) bool {
	if key == nil || value.Style != tree.Plain || !value.Is(tree.String|tree.Null) {
		return false
	}
	comment, found := frontmatter.CommentAfter(value, max(key.Span.End, value.Span.End))
	if !found || comment.Len() == 1 {
		return false
	}
	touching := s.File.Text[comment.Start+1] != ' '
	if isProse := strings.HasSuffix(key.Str, "description") || slices.Contains([]string{"example_prompt", "whenToUse", "when_to_use"}, key.Str); isProse {
		last, _ := utf8.DecodeLastRuneInString(value.Str)
		return touching || !strings.ContainsRune(sentenceEnds, last)
	}
	return touching && (value.Span.Len() == 0 || strings.Contains(value.Str, " "))
}

// DraftDescription is the body's first sentence, or a prompt to write one.
func (s *Skill) DraftDescription() string {
	for line := range strings.Lines(s.File.Text[s.Lines.Body:]) {
		first, _ := utf8.DecodeRuneInString(line)
		if sentence := firstSentence(line); unicode.IsLetter(first) {
			if _, writable := frontmatter.Scalar(sentence); writable {
				return sentence
			}
		}
	}
	return "TODO - say what this skill does and when to use it."
}

// Limit is a description's length, as one host counts it, and the most that the host takes.
type Limit struct {
	Host        vocab.Host
	Length, Max int
}

// DescriptionLimits measures the description for each host that limits it, strictest first.
func (s *Skill) DescriptionLimits() []Limit {
	description := s.Written.Get("description").String()
	length := utf8.RuneCountInString(description)
	return []Limit{
		{vocab.DSH, js.Units(js.Squeeze(description)), vocab.DSHDescriptionLimit},
		{vocab.AgentSkills, length, vocab.FormatDescriptionLimit},
		{vocab.ClaudeCode, length + utf8.RuneCountInString(s.Written.Get("when_to_use").String()), vocab.ClaudeDescriptionLimit},
	}
}

// Consequence says what the host does with a longer one.
func (l Limit) Consequence() string {
	switch l.Host {
	case vocab.DSH:
		return fmt.Sprintf("DeepSeek Harness shows the model only the first %d", l.Max-len("..."))
	case vocab.ClaudeCode:
		return fmt.Sprintf("Claude Code cuts it, with when_to_use, at %d", l.Max)
	default:
		return fmt.Sprintf("%s allows %d", l.Host, l.Max)
	}
}

// Drop is why DeepSeek Harness passes a skill over.
type Drop string

// The reasons, in the order in which the host tests them.
const (
	NotText       Drop = "not-text"
	NoFrontmatter Drop = "no-frontmatter"
	BadYAML       Drop = "yaml"
	MissingField  Drop = "missing-field"
	BadName       Drop = "name"
	BadInvocation Drop = "invocation"
)

// Describe puts the reason into words.
func (d Drop) Describe() string {
	return map[Drop]string{
		NotText: "it is not UTF-8 text", NoFrontmatter: "it has no readable frontmatter", BadYAML: "its frontmatter is not valid YAML",
		MissingField: "its name or description is missing", BadName: "its name is not in kebab case",
		BadInvocation: "an invocation flag is retired or not a boolean",
	}[d]
}

// Harness is a skill as DeepSeek Harness loads it.
type Harness struct {
	// Dropped is empty for a skill that loads.
	Dropped                       Drop
	Name, Description, WhenToUse  string
	ModelInvocable, UserInvocable bool
}

// binaryProbe is how far the host looks for a NUL.
const binaryProbe = 8192

// IsText reports whether DeepSeek Harness takes the file for text.
func IsText(file *text.File) bool {
	return !strings.Contains(file.Text[:min(len(file.Text), binaryProbe)], "\x00") && utf8.ValidString(file.Text)
}

// Harness loads the skill. The bundled root is read raw: with no check for text, and no BOM stripped.
func (s *Skill) Harness(bundled bool) Harness {
	root := s.YAML.Root
	name, description := root.Get("name").String(), root.Get("description").String()
	disabled, validDisabled := Flag(root.Get(vocab.DisableModelKey), false)
	byUser, validByUser := Flag(root.Get(vocab.UserInvocableKey), true)
	for _, legacy := range vocab.LegacyKeys {
		validByUser = validByUser && root.Get(legacy.Key) == nil
	}
	switch {
	case !bundled && !IsText(s.File):
		return Harness{Dropped: NotText}
	case !s.YAML.Found || bundled && s.File.Start() > 0:
		return Harness{Dropped: NoFrontmatter}
	case s.YAML.Problem != nil:
		return Harness{Dropped: BadYAML}
	case !root.Is(tree.Map):
		return Harness{Dropped: NoFrontmatter}
	case name == "" || description == "":
		return Harness{Dropped: MissingField}
	case !vocab.KebabName.Fits(name):
		return Harness{Dropped: BadName}
	case !validDisabled || !validByUser:
		return Harness{Dropped: BadInvocation}
	}
	return Harness{Name: name, Description: description, WhenToUse: root.Get("whenToUse").String(), ModelInvocable: !disabled, UserInvocable: byUser}
}

// Flag reads an invocation flag as DeepSeek Harness does.
func Flag(node *tree.Node, absent bool) (value, valid bool) {
	switch {
	case node == nil:
		return absent, true
	case node.Is(tree.Bool):
		return node.True, true
	case node.Is(tree.Number):
		return node.Num == 1, node.Num == 1 || node.Num == 0
	}
	switch strings.ToLower(node.String()) {
	case "1", "true", "yes", "on":
		return true, true
	case "0", "false", "no", "off":
		return false, true
	}
	return absent, false
}
