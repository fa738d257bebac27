package design

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/vocab"
)

// Confidence is how the importer came by a token's value.
type Confidence string

// The levels of confidence.
const (
	High     Confidence = "high"     // the same name
	Medium   Confidence = "medium"   // a name that hints at it
	Low      Confidence = "low"      // a guess at a brand's own value
	Fallback Confidence = "fallback" // the schema's shared value
	Aliased  Confidence = "alias"    // its sibling
)

// Binding is the value that the importer gives one schema token.
type Binding struct {
	Name       string     `json:"name"`
	Value      string     `json:"value"`
	Confidence Confidence `json:"confidence"`
	// Source is the variable that supplied the value.
	Source string `json:"source,omitempty"`
}

// Contract is the importer's verdict on a style sheet.
type Contract struct {
	Score int    `json:"score"`
	Grade string `json:"grade"`
	// Rebuild says that the binding is weak enough for the host to offer a rebuild.
	Rebuild  bool      `json:"rebuild"`
	Bindings []Binding `json:"bindings"`
}

// String gives the score and the grade.
func (c Contract) String() string {
	if c.Rebuild {
		return fmt.Sprintf("%d, %s; a rebuild would be offered", c.Score, c.Grade)
	}
	return fmt.Sprintf("%d, %s", c.Score, c.Grade)
}

// Contract is what the importer would make of the package's tokens.css.
func (p *Package) Contract() Contract {
	if p.Tokens == nil {
		return bindAll(nil)
	}
	return bindAll(scan(p.Tokens.File.Text))
}

// bindAll mirrors buildDesignTokenContract.
func bindAll(source []Declaration) Contract {
	source = slices.DeleteFunc(slices.Clone(source), func(d Declaration) bool {
		return slices.ContainsFunc(references(d.Value), func(name string) bool { return vocab.FindToken(name) == nil })
	})
	var contract Contract
	var own, ownBound, defaulted, aliased float64
	for _, token := range vocab.Tokens {
		binding := bind(token, source)
		contract.Bindings = append(contract.Bindings, binding)
		if token.Layer.OwnValue {
			own++
		}
		switch {
		case binding.Confidence == Aliased:
			aliased++
		case binding.Source == "":
			defaulted++
			contract.Rebuild = contract.Rebuild || slices.Contains([]string{"--bg", "--surface", "--fg", vocab.AccentToken}, token.Name)
		case token.Layer.OwnValue:
			ownBound++
		}
	}
	all := float64(len(vocab.Tokens))
	// The conversions forbid a fused multiply-add, which would round differently from the host.
	weighted := float64(ownBound/own*0.7) + float64((1-defaulted/all)*0.2) + float64((1-aliased/all)*0.1)
	contract.Score = int(math.Floor(float64(weighted*100) + 0.5))
	contract.Grade = [...]string{"needs-rebuild", "needs-rebuild", "needs-review", "usable", "excellent", "excellent"}[contract.Score/20]
	contract.Rebuild = contract.Rebuild || contract.Score < 60 || ownBound/own < 0.7 || defaulted/all > 0.4
	return contract
}

func bind(token vocab.Token, source []Declaration) Binding {
	if i := slices.IndexFunc(source, func(d Declaration) bool { return d.Name == token.Name }); i >= 0 {
		return Binding{token.Name, source[i].Value, High, token.Name}
	}
	best, bestScore := Declaration{}, 0
	for _, d := range source {
		score := hintScore(strings.ToLower(d.Name[2:]), token.Hints)
		if score > 0 && (score > bestScore || score == bestScore && js.Collate(d.Name, best.Name) < 0) && passesValueTest(token.Kind, d.Value) {
			best, bestScore = d, score
		}
	}
	switch {
	case bestScore > 0:
		return Binding{token.Name, best.Value, Medium, best.Name}
	case token.Layer == vocab.Slot:
		return Binding{token.Name, token.Default, Aliased, ""}
	case token.Layer == vocab.Shared:
		return Binding{token.Name, token.Default, Fallback, ""}
	}
	return Binding{token.Name, token.Default, Low, ""}
}

func hintScore(name, hints string) int {
	best := 0
	for hint := range strings.FieldsSeq(hints) {
		switch {
		case name == hint:
			best = 100
		case strings.HasSuffix(name, "-"+hint):
			best = max(best, 80)
		case strings.Contains(name, hint):
			best = max(best, 40)
		}
	}
	return best
}

var valueTests = map[vocab.TokenKind]*regexp.Regexp{
	vocab.Color:      regexp.MustCompile(`(?i)^(#[0-9a-f]{3}|(rgba?|hsla?|oklch|color-mix|var)\()`),
	vocab.FontFamily: regexp.MustCompile(`[A-Za-z]`),
	vocab.Dimension:  regexp.MustCompile(`(?i)^(\d+(\.\d+)?(px|rem|em|ch|vw|vh|%)|(clamp|calc|var)\()`),
	vocab.Duration:   regexp.MustCompile(`(?i)^(\d+(\.\d+)?m?s|var\()`),
	vocab.Easing:     regexp.MustCompile(`(?i)^(cubic-bezier\(|linear|ease|var\()`),
	vocab.Shadow:     regexp.MustCompile(`^none$|(?i:^(\d|var\(|color-mix\())| `),
}

func passesValueTest(kind vocab.TokenKind, value string) bool {
	return valueTests[kind] != nil && valueTests[kind].MatchString(value)
}
