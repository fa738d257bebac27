// Package theme reads the theme that a project already has, in CSS, a shadcn registry item or Design Tokens, and
// binds it to the token schema. It runs no code, and reaches files only through the Disk that it is given.
package theme

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/design"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Disk gives the files of a theme by absolute path.
type Disk func(key string) (*text.File, error)

// Theme is a value for every token of the schema.
type Theme struct {
	Tokens []design.Binding
	// Dark holds the tokens that differ in the dark theme, if there is one. Light does so for a theme that starts dark.
	Dark, Light []design.Binding
	// Unread lists the values that a token would have taken, had they been usable.
	Unread []Unread
	// Description is the theme's own, if it has one.
	Description string
	// Files are those that were read, the main one first.
	Files []string
	// Notes tell of what was passed over or guessed.
	Notes []string
}

// Unread is a value of the theme that could not be used.
type Unread struct {
	// Name is the theme's name for it, and Token the token that it was meant for.
	Name  string `json:"name"`
	Token string `json:"token"`
	// Scheme is "dark" or "light" if only that theme has the fault.
	Scheme string `json:"scheme,omitempty"`
	Cause  string `json:"cause"`
}

// String gives it as a sentence.
func (u Unread) String() string {
	where := ""
	if u.Scheme != "" {
		where = " in the " + u.Scheme + " theme"
	}
	return fmt.Sprintf("%s could not be used for %s%s, because %s.", u.Name, u.Token, where, u.Cause)
}

// Default is the theme of a brand that starts from nothing.
func Default() *Theme { return &Theme{Tokens: design.Defaults()} }

// variable is a name and value in any format.
type variable struct {
	// name is spelt as a CSS variable, and label as the theme's author knows it.
	name, label string
	value       string
	// fault says why a value could not be spelt as CSS.
	fault error
	// onlyForAliases marks a value, such as one of Tailwind's palette, that the theme may refer to but did not choose.
	onlyForAliases bool
}

// scheme is all the variables in force in one colour scheme.
type scheme struct {
	variables []variable
	// isDark says which argument of light-dark() holds.
	isDark bool
}

// source is what some files declare.
type source struct {
	disk Disk
	// dark and light are empty if the theme has no such scheme besides its main one.
	main, dark, light scheme
	// missingPackage explains an undeclared variable, if a package that would declare it is not installed.
	missingPackage string
	description    string
	files          []string
	notes          []string
}

func (s *source) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}

// maxFiles bounds how many files one theme may bring in.
const maxFiles = 200

// open reads a file that must be text, and counts it among those that were read.
func (s *source) open(key string) (*text.File, error) {
	file, err := s.disk(key)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path.Base(key), err)
	}
	if !utf8.ValidString(file.Text) || strings.Contains(file.Text, "\x00") {
		return nil, fmt.Errorf("%s is not UTF-8 text", path.Base(key))
	}
	if !slices.Contains(s.files, key) {
		s.files = append(s.files, key)
	}
	return file, nil
}

var scriptExtensions = []string{".js", ".cjs", ".mjs", ".jsx", ".ts", ".cts", ".mts", ".tsx"}

func isScript(key string) bool {
	return slices.Contains(scriptExtensions, strings.ToLower(path.Ext(key)))
}

func scriptError(key string) error {
	return fmt.Errorf("%s is a program, and od-lsp never runs one. Export the theme as CSS variables "+
		"(in :root or @theme) or as JSON (its theme object, or Design Tokens), and give that file", path.Base(key))
}

// Read takes a theme from one file, and from those that it names.
func Read(key string, disk Disk) (*Theme, error) {
	if isScript(key) {
		return nil, scriptError(key)
	}
	found := &source{disk: disk}
	file, err := found.open(key)
	if err != nil {
		return nil, err
	}
	if isJSON(file) {
		err = found.readJSON(file)
	} else {
		found.readSheet(file)
	}
	if err != nil {
		return nil, err
	}
	return found.bind()
}

func isJSON(file *text.File) bool {
	extension := strings.ToLower(path.Ext(file.Path))
	return extension == ".json" || extension == ".tokens" || strings.HasPrefix(file.Text[file.Start():], "{")
}

func parseJSON(file *text.File) (*tree.Node, error) {
	document := jsondoc.Parse(file)
	if document.Understood() {
		return document.Root, nil
	}
	reason := "it is nested too deeply"
	if len(document.Problems) > 0 {
		problem := document.Problems[len(document.Problems)-1]
		reason = fmt.Sprintf("on line %d, %s", file.LineNumber(problem.Span.Start)+1, problem.Message)
	}
	return nil, fmt.Errorf("%s is not JSON: %s", path.Base(file.Path), reason)
}

func (s *source) openJSON(key string) (*tree.Node, error) {
	file, err := s.open(key)
	if err != nil {
		return nil, err
	}
	return parseJSON(file)
}

func (s *source) readJSON(file *text.File) error {
	root, err := parseJSON(file)
	if err != nil {
		return err
	}
	// shadcn's components.json names the project's style sheet.
	if name := root.Get("tailwind", "css").String(); name != "" {
		s.files = nil
		sheet, err := s.open(path.Join(path.Dir(file.Path), name))
		if err == nil {
			s.readSheet(sheet)
		}
		return err
	}
	if item := registryItem(root); item != nil {
		s.readRegistryItem(item, file.Path)
		return nil
	}
	return s.readDesignTokens(root, file.Path)
}

// found counts the tokens that the theme gave a value.
func (t *Theme) found() int {
	count := 0
	for _, binding := range t.Tokens {
		if binding.Source != "" {
			count++
		}
	}
	return count
}
