package design

import "od-lsp/core/vocab"

// DeletedOwnTokens lists the brand's own tokens that the fixture's copy still declares and tokens.css does not, each
// with that value. Extra is the config's list for this brand. Any other such name is a variable of the page.
func (p *Package) DeletedOwnTokens(extra []string) []Recovered {
	if p.Fixture == nil {
		return nil
	}
	var deleted []Recovered
	for _, s := range p.Fixture.Block.statements(p.Fixture.File) {
		isLast := p.Fixture.Block.ByName[s.name] != nil && p.Fixture.Block.ByName[s.name].Span.Start == s.span.Start
		if isLast && p.Layer(s.name, extra) == vocab.Extension && p.Tokens.Find(s.name) == nil {
			token := vocab.Token{Name: s.name, Layer: vocab.Extension}
			deleted = append(deleted, Recovered{Token: token, Value: s.value, From: vocab.FixtureFile})
		}
	}
	return deleted
}
