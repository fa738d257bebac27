package submission

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// allowlist is the JavaScript that the guard of a checkout lets through.
type allowlist struct {
	// paths are files, or with a final slash folders. Like patterns, they start at the top of the checkout.
	paths    []string
	patterns []*regexp.Regexp
}

var (
	allowlistDeclaration = regexp.MustCompile(`(?s)const residualAllowed\w+[^=]*=[^\[]*\[(.*?)\]\)?;`)
	lineComment          = regexp.MustCompile(`(?m)(^|\s)//.*$`)
	stringLiteral        = regexp.MustCompile(`["']([^"'\n]+)["']`)
	patternLiteral       = regexp.MustCompile(`(?m)/(\^.*)/,?\s*$`)
)

// readAllowlist fails outside a checkout, and for a guard that no longer spells its lists out in a way that we know.
func readAllowlist(p *diagnostics.Pass) (list allowlist, found bool) {
	if p.Checkout == "" {
		return list, false
	}
	guard, err := p.Disk.Read(path.Join(p.Checkout, vocab.GuardScript))
	if err != nil {
		return list, false
	}
	declarations := allowlistDeclaration.FindAllStringSubmatch(lineComment.ReplaceAllString(guard.Text, ""), -1)
	for _, declaration := range declarations {
		for _, literal := range stringLiteral.FindAllStringSubmatch(declaration[1], -1) {
			list.paths = append(list.paths, literal[1])
		}
		for _, literal := range patternLiteral.FindAllStringSubmatch(declaration[1], -1) {
			pattern, err := regexp.Compile(literal[1])
			if err != nil {
				return allowlist{}, false
			}
			list.patterns = append(list.patterns, pattern)
		}
	}
	return list, len(declarations) > 0
}

func (l allowlist) allows(name string) bool {
	covers := func(listed string) bool {
		return name == listed || strings.HasSuffix(listed, "/") && strings.HasPrefix(name, listed)
	}
	matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) }
	return slices.ContainsFunc(l.paths, covers) || slices.ContainsFunc(l.patterns, matches)
}
