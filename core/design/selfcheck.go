package design

import (
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/vocab"
)

// SelfCheck is the importer's check of its own output, applied to this package.
type SelfCheck struct {
	Missing         []string `json:"missing"`
	Extra           []string `json:"extra"`
	Dangling        []string `json:"dangling"`
	FixtureDangling []string `json:"fixtureDangling"`
	AccentUses      int      `json:"accentUses"`
}

// SelfCheck mirrors validateDesignTokenOutputs.
func (p *Package) SelfCheck() SelfCheck {
	var declared map[string]*Declaration
	if p.Tokens != nil {
		declared = p.Tokens.Block.ByName
	}
	undeclared := func(names []string) []string {
		isDeclared := func(name string) bool { return declared[name] != nil }
		return distinct(slices.DeleteFunc(names, isDeclared), js.CompareUnits)
	}
	var schema, extra, usedByTokens, usedByFixture []string
	for _, token := range vocab.Tokens {
		schema = append(schema, token.Name)
	}
	for name, declaration := range declared {
		if !strings.HasPrefix(name, "--") {
			continue // an ordinary property
		}
		if isOutsideSchema(name) {
			extra = append(extra, name)
		}
		usedByTokens = append(usedByTokens, references(declaration.Value)...)
	}
	accentUses := 0
	if p.Fixture != nil {
		usedByFixture = references(p.Fixture.File.Text)
		accentUses = len(p.Fixture.contractAccentUses())
	}
	return SelfCheck{
		Missing:         undeclared(schema),
		Extra:           distinct(extra, js.CompareUnits),
		Dangling:        undeclared(usedByTokens),
		FixtureDangling: undeclared(usedByFixture),
		AccentUses:      accentUses,
	}
}
