// Package theme reads the theme that a project already has, in CSS, a shadcn registry item or a Design Tokens
// file, and binds it to the token schema. It runs no code, and reaches files only through the Disk that it is given.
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
)

// Disk gives the files of a theme by absolute path.
type Disk func(key string) (*text.File, error)

// Theme is a value for every token of the schema.
type Theme struct {
	Tokens []design.Binding
	// Dark holds the tokens that differ in the dark theme, if there is one.
	Dark []design.Binding
	// Description is the theme's own, if it has one.
	Description string
	// Files are those that were read, the main one first.
	Files []string
	// Notes tell of what could not be carried over, or was guessed.
	Notes []string
}

// Default is the theme of a brand that starts from nothing.
func Default() *Theme { return &Theme{Tokens: design.Defaults()} }

// variable is a name and value in any format, spelt as in CSS.
type variable struct{ name, value string }

// source is what some files declare. Of two variables with one name, the later wins.
type source struct {
	// dark holds only what the dark theme changes or adds.
	light, dark []variable
	description string
	files       []string
	notes       []string
}

var scriptExtensions = []string{".js", ".cjs", ".mjs", ".jsx", ".ts", ".cts", ".mts", ".tsx"}

func isScript(key string) bool {
	return slices.Contains(scriptExtensions, strings.ToLower(path.Ext(key)))
}

func scriptError(key string) error {
	return fmt.Errorf("%s is a program, and od-lsp never runs one. Export the theme as CSS variables "+
		"(in :root or @theme) or as JSON (its theme object, or Design Tokens), and give that file", path.Base(key))
}

// Read takes a theme from one file, and from those that it imports.
func Read(key string, disk Disk) (*Theme, error) {
	if isScript(key) {
		return nil, scriptError(key)
	}
	file, err := disk(key)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path.Base(key), err)
	}
	found := &source{}
	switch {
	case !utf8.ValidString(file.Text) || strings.Contains(file.Text, "\x00"):
		return nil, fmt.Errorf("%s is not UTF-8 text", path.Base(key))
	case isJSON(file):
		err = found.readJSON(file, disk)
	default:
		found.readSheet(file, disk)
	}
	if err != nil {
		return nil, err
	}
	if len(found.light)+len(found.dark) == 0 {
		return nil, fmt.Errorf("%s declares no custom properties or design tokens", path.Base(key))
	}
	return found.bind(), nil
}

func isJSON(file *text.File) bool {
	extension := strings.ToLower(path.Ext(file.Path))
	return extension == ".json" || extension == ".tokens" || strings.HasPrefix(file.Text[file.Start():], "{")
}

func (s *source) readJSON(file *text.File, disk Disk) error {
	document := jsondoc.Parse(file)
	if !document.Understood() {
		reason := "it is nested too deeply"
		if len(document.Problems) > 0 {
			problem := document.Problems[len(document.Problems)-1]
			reason = fmt.Sprintf("on line %d, %s", file.LineNumber(problem.Span.Start)+1, problem.Message)
		}
		return fmt.Errorf("%s is not JSON: %s", path.Base(file.Path), reason)
	}
	root := document.Root
	// shadcn's components.json names the project's style sheet.
	if sheet := root.Get("tailwind", "css").String(); sheet != "" {
		s.follow(file, "./"+sheet, disk)
		return nil
	}
	s.files = append(s.files, file.Path)
	if item := registryItem(root); item != nil {
		s.readRegistryItem(item)
	} else {
		s.readDesignTokens(root)
	}
	return nil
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
