package vocab

import (
	"math"
	"slices"
	"strings"
	"time"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Form is a condition on a value beyond its type.
type Form struct {
	// Describe completes "must be ...".
	Describe string
	Accepts  func(*tree.Node) bool
	// Repair proposes a string of this form, where there is a way to.
	Repair func(string) string
}

// Fits tests a string.
func (f *Form) Fits(s string) bool { return f.Accepts(tree.NewString(s)) }

func matching(pattern string) func(*tree.Node) bool {
	expression := text.LazyPattern(pattern)
	return func(n *tree.Node) bool { return expression().MatchString(n.Str) }
}

var isSlug = matching(`^[a-z0-9][a-z0-9-]*$`)

// The forms that names take.
var (
	KebabName = &Form{"lower-case letters and digits joined by single hyphens", matching(`^[a-z0-9]+(-[a-z0-9]+)*$`), english.Kebab}
	PluginID  = &Form{`lower-case letters, digits, ".", "_" and "-", starting with a letter or digit`, matching(`^[a-z0-9][a-z0-9._-]*$`), english.Kebab}
	Slug      = &Form{"ASCII letters, digits and hyphens", func(n *tree.Node) bool { return isSlug(tree.NewString(js.Lowered(n.Str))) }, func(s string) string {
		return english.Kebab(strings.TrimSuffix(strings.TrimPrefix(s, "craft/"), ".md"))
	}}
	InputName = &Form{Describe: `ASCII letters, digits, "_" and "-", starting with a letter or "_"`, Accepts: matching(`^[a-zA-Z_][\w-]*$`)}
	TokenName = &Form{Describe: `"--" and then letters, digits, "_" and "-"`, Accepts: matching(`^--[\pL\pN_-]+$`)}
	// FileSafe is what Open Design allows in the name of an example page or a design system's folder.
	FileSafe = &Form{`ASCII letters, digits, ".", "_" and "-", not starting with a dot`, matching(`^[\w-][\w.-]*$`), english.Kebab}
)

var (
	nonEmpty = &Form{Describe: "non-empty", Accepts: func(n *tree.Node) bool {
		return n.Str != "" || len(n.Entries) > 0
	}}
	nonBlank      = &Form{Describe: "text that is not blank", Accepts: func(n *tree.Node) bool { return js.Trim(n.Str) != "" }}
	stringOrFull  = &Form{Describe: "text, or a map with at least one locale", Accepts: func(n *tree.Node) bool { return n.Is(tree.String) || len(n.Entries) > 0 }}
	positiveWhole = &Form{Describe: "a whole number above 0", Accepts: func(n *tree.Node) bool {
		return n.Num > 0 && n.Num == math.Trunc(n.Num) && !math.IsInf(n.Num, 0)
	}}
	priority = &Form{Describe: "a number or true", Accepts: func(n *tree.Node) bool {
		_, finite := js.Number(n.Str)
		return !n.Is(tree.String) || finite && js.Trim(n.Str) != ""
	}}
	packagePath = &Form{`a relative path with forward slashes and no "." or ".." part`, isPackagePath, func(s string) string {
		return strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(s, `\`, "/"), "./"), "/")
	}}
	runtimePath = &Form{packagePath.Describe, func(n *tree.Node) bool { return isPackagePath(tree.NewString(js.Trim(n.Str))) }, packagePath.Repair}
)

// Date is what JavaScript can parse as one.
var Date = &Form{Describe: "a date such as 2026-03-02", Accepts: isDate}

var startsWithDrive = matching(`^[A-Za-z]:/`)

func isPackagePath(n *tree.Node) bool {
	return nonBlank.Accepts(n) && !strings.Contains(n.Str, `\`) && !startsWithDrive(n) &&
		!slices.ContainsFunc(strings.Split(n.Str, "/"), func(part string) bool { return part == "" || part == "." || part == ".." })
}

var startsWithISODate = matching(`^\d{4}-\d\d-\d\d`)

// isDate stands in for Date.parse, which takes nearly anything with a number in
// it, and any day up to 31 in any month.
func isDate(n *tree.Node) bool {
	if startsWithISODate(n) {
		_, err := time.Parse("01", n.Str[5:7])
		return err == nil && n.Str[8:10] >= "01" && n.Str[8:10] <= "31"
	}
	return strings.ContainsAny(n.Str, "0123456789")
}
