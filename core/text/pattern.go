package text

import (
	"regexp"
	"sync"
)

// LazyPattern compiles a regular expression when it is first used. It is for one with a class such as \pL, which takes
// long enough to slow the start of every command.
func LazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
