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
	// Derived says that the value is not the source's own, but was worked out from it.
	Derived bool `json:"derived,omitempty"`
	// StandIn is the colour of the theme's palette that was borrowed for a token with no source.
	StandIn string `json:"standIn,omitempty"`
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
	usable := slices.DeleteFunc(slices.Clone(source), func(d Declaration) bool {
		return slices.ContainsFunc(references(d.Value), isOutsideSchema)
	})
	var contract Contract
	var counts tally
	for _, token := range vocab.Tokens {
		binding := bind(token, usable)
		contract.Bindings = append(contract.Bindings, binding)
		counts.add(token, binding)
	}
	contract.Score = counts.score()
	contract.Grade = gradeOf(contract.Score)
	contract.Rebuild = counts.isWeak()
	return contract
}

// tally counts how the tokens were bound.
type tally struct {
	// own counts the tokens whose value only the brand can choose, and ownBound those that the source supplied.
	all, own, ownBound, defaulted, aliased float64
	lacksCoreColor                         bool
}

var coreColors = []string{"--bg", "--surface", "--fg", vocab.AccentToken}

func (t *tally) add(token vocab.Token, binding Binding) {
	t.all++
	if token.Layer.OwnValue {
		t.own++
	}
	switch {
	case binding.Confidence == Aliased:
		t.aliased++
	case binding.Source == "":
		t.defaulted++
		t.lacksCoreColor = t.lacksCoreColor || slices.Contains(coreColors, token.Name)
	case token.Layer.OwnValue:
		t.ownBound++
	}
}

func (t *tally) score() int {
	// The conversions forbid a fused multiply-add, which would round differently from the host.
	ofOwn := float64(t.ownBound / t.own * 0.7)
	ofDefaults := float64((1 - t.defaulted/t.all) * 0.2)
	ofAliases := float64((1 - t.aliased/t.all) * 0.1)
	percent := float64((ofOwn + ofDefaults + ofAliases) * 100)
	return int(math.Floor(percent + 0.5))
}

func (t *tally) isWeak() bool {
	return t.lacksCoreColor || t.score() < 60 || t.ownBound/t.own < 0.7 || t.defaulted/t.all > 0.4
}

func gradeOf(score int) string {
	switch {
	case score >= 80:
		return "excellent"
	case score >= 60:
		return "usable"
	case score >= 40:
		return "needs-review"
	}
	return "needs-rebuild"
}

func bind(token vocab.Token, source []Declaration) Binding {
	if i := slices.IndexFunc(source, func(d Declaration) bool { return d.Name == token.Name }); i >= 0 {
		return Binding{Name: token.Name, Value: source[i].Value, Confidence: High, Source: token.Name}
	}
	if best, found := bestHinted(token, source); found {
		return Binding{Name: token.Name, Value: best.Value, Confidence: Medium, Source: best.Name}
	}
	binding := Binding{Name: token.Name, Value: token.Default, Confidence: Low}
	switch token.Layer {
	case vocab.Slot:
		binding.Confidence = Aliased
	case vocab.Shared:
		binding.Confidence = Fallback
	}
	return binding
}

func bestHinted(token vocab.Token, source []Declaration) (best Declaration, found bool) {
	bestScore := 0
	for _, d := range source {
		score := hintScore(strings.ToLower(d.Name[2:]), token.Hints)
		if score == 0 || score < bestScore || !passesValueTest(token.Kind, d.Value) {
			continue
		}
		if score > bestScore || js.Collate(d.Name, best.Name) < 0 {
			best, bestScore = d, score
		}
	}
	return best, bestScore > 0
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
