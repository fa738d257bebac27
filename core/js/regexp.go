package js

import (
	"regexp"
	"strings"
)

// Regexp compiles a pattern in which \s is JavaScript's white space. It must not stand inside brackets.
func Regexp(pattern string) *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(pattern, `\s`, `[\s\v\p{Z}\x{FEFF}]`))
}
