// Package skill parses a SKILL.md, and models Open Design's registry. It knows one file
// and the names beside it, and nothing of roots or of other skills.
package skill

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"od-lsp/core/frontmatter"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Skill is a parsed skill file.
type Skill struct {
	Text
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
}

// Parse reads a skill.
func Parse(file *text.File) *Skill {
	s := &Skill{
		Fence: frontmatter.FenceProblem(file),
		YAML:  frontmatter.Parse(file), Lines: frontmatter.Read(file, frontmatter.Registry),
	}
	if s.Fence == nil && s.YAML.Problem != nil {
		s.Fence = frontmatter.Overrun(file, s.YAML.Block)
	}
	if s.Fence == nil {
		s.Slips = frontmatter.Slips(file, s.YAML, vocab.Skill.KindsAt)
	}
	s.Written = s.Lines.Root
	if s.Sound() {
		s.Written, s.Misreads = s.YAML.Root, frontmatter.Compare(s.YAML.Root, s.Lines)
	}
	s.Text = *parseText(file, s.Lines.Body)
	return s
}

// ParseLines reads a skill only as Open Design's registry does, which is far cheaper. Its YAML is empty.
func ParseLines(file *text.File) *Skill {
	lines := frontmatter.Read(file, frontmatter.Registry)
	return &Skill{Text: Text{File: file}, YAML: &frontmatter.Document{}, Lines: lines, Written: lines.Root}
}

// PluginLines is the frontmatter as Open Design's plugin loader reads it.
func (s *Skill) PluginLines() *frontmatter.Reading {
	header := s.File.Slice(s.Lines.Header)
	hasLoneCR := strings.Count(header, "\r") != strings.Count(header, "\r\n")
	if frontmatter.Find(s.File, frontmatter.Plugin) == s.Lines.Block && !hasLoneCR {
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
	proseKeys := []string{"example_prompt", "whenToUse", "when_to_use"}
	if strings.HasSuffix(key.Str, "description") || slices.Contains(proseKeys, key.Str) {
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

// binaryProbe is how far DeepSeek Harness looks for a NUL.
const binaryProbe = 8192

// IsText reports whether DeepSeek Harness takes the file for text.
func IsText(file *text.File) bool {
	return !strings.Contains(file.Text[:min(len(file.Text), binaryProbe)], "\x00") && file.IsUTF8()
}
