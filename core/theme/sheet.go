package theme

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
)

var importRule = regexp.MustCompile(`(?i)@import\s*(?:url\(\s*)?["']?([^"'\s);]+)["']?([^;\n]*)`)

// maxFiles bounds how many files one theme may import.
const maxFiles = 64

// readSheet reads a style sheet after those that it imports, as a browser does.
func (s *source) readSheet(file *text.File, disk Disk) {
	s.files = append(s.files, file.Path)
	for _, match := range importRule.FindAllStringSubmatch(css.StripComments(file.Text), -1) {
		target, condition := match[1], match[2]
		before := len(s.light)
		s.follow(file, target, disk)
		if strings.Contains(condition, "dark") { // as in (prefers-color-scheme: dark)
			s.dark = append(s.dark, s.light[before:]...)
			s.light = s.light[:before]
		}
	}
	s.addDeclarations(file)
}

// follow reads an imported file if it is on this disk. A package's name, such as "tailwindcss", is passed over.
func (s *source) follow(from *text.File, target string, disk Disk) {
	if strings.Contains(target, ":") || strings.HasPrefix(target, "/") {
		s.notes = append(s.notes, fmt.Sprintf("%s is not a relative path, so it was not read.", target))
		return
	}
	key := path.Join(path.Dir(from.Path), target)
	for _, candidate := range []string{key, key + ".css"} {
		if slices.Contains(s.files, candidate) || len(s.files) >= maxFiles {
			return
		}
		if file, err := disk(candidate); err == nil {
			s.readSheet(file, disk)
			return
		}
	}
	if strings.HasPrefix(target, ".") {
		s.notes = append(s.notes, fmt.Sprintf("%s names %s, which cannot be read.", path.Base(from.Path), target))
	}
}

func (s *source) addDeclarations(file *text.File) {
	sheet := &css.Sheet{File: file}
	sheet.Read(text.Span{Start: file.Start(), End: len(file.Text)})
	byScope := map[scope][]variable{}
	var firstOther *css.Rule
	for _, v := range sheet.Variables {
		where := scopeOf(v.Rule)
		if where == elsewhere && firstOther == nil {
			firstOther = v.Rule
		}
		// Tailwind's `--font-sans: var(--font-sans)` only passes on the one in :root.
		passesOn := v.Value == "var("+v.Name+")"
		if !passesOn && (where != elsewhere || v.Rule == firstOther) {
			byScope[where] = append(byScope[where], variable{v.Name, v.Value})
		}
	}
	// @theme is a layer, so :root outranks it wherever it stands.
	s.light = slices.Concat(s.light, byScope[tailwindTheme], byScope[page])
	s.dark = append(s.dark, byScope[darkPage]...)
	if len(s.light)+len(s.dark) == 0 {
		s.light = byScope[elsewhere] // a theme that lives under a class of its own
	}
}

// scope is where a rule's variables hold.
type scope uint8

const (
	page scope = iota
	tailwindTheme
	darkPage
	elsewhere
)

var (
	negation = regexp.MustCompile(`:not\([^)]*\)`)
	// schemeMark is a class or an attribute that chooses a colour scheme.
	schemeMark = regexp.MustCompile(`\.(?:theme-)?(dark|light)(?:-theme|-mode)?$|\[[^\]]*(dark|light)[^\]]*\]`)
	wrapper    = regexp.MustCompile(`:(?:where|is)\(|\)`)
)

var rootSelectors = []string{"", ":root", "html", "html:root", "body", ":host", "*", "&"}

func scopeOf(rule *css.Rule) scope {
	where := page
	for ; rule != nil; rule = rule.Parent {
		where = max(where, scopeOfHead(strings.ToLower(js.Squeeze(rule.Selector))))
	}
	return where
}

func scopeOfHead(head string) scope {
	switch {
	case strings.HasPrefix(head, "@theme"):
		return tailwindTheme
	case strings.HasPrefix(head, "@layer"), strings.HasPrefix(head, "@plugin"):
		return page
	case strings.HasPrefix(head, "@") && strings.Contains(head, "dark"):
		return darkPage
	case strings.HasPrefix(head, "@") && (strings.Contains(head, "light") || head == "@media screen"):
		return page
	case strings.HasPrefix(head, "@"):
		return elsewhere
	}
	where := elsewhere
	for selector := range strings.SplitSeq(wrapper.ReplaceAllString(negation.ReplaceAllString(head, ""), ""), ",") {
		selector = js.Trim(selector)
		switch rest := js.Trim(schemeMark.ReplaceAllString(selector, "")); {
		case !slices.Contains(rootSelectors, rest):
		case strings.Contains(selector, "dark"):
			where = min(where, darkPage)
		default:
			where = page
		}
	}
	return where
}
