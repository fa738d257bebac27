package design

import "slices"

// Drift is one difference between the fixture's token block and that of tokens.css.
type Drift struct {
	// Either is nil when that side lacks the piece. With both set and equal values, only the order differs.
	Fixture, Tokens *Declaration
}

func samePiece(a, b Declaration) bool { return a.Name == b.Name && a.Value == b.Value }

// Drifts compares the two blocks as the fixture-sync guard does.
func (p *Package) Drifts() []Drift {
	copied, source := p.Fixture.Block.Pieces, p.Tokens.Block.Pieces
	if slices.EqualFunc(copied, source, samePiece) {
		return nil
	}
	inFixture, inTokens := p.Fixture.Block.ByName, p.Tokens.Block.ByName
	var drifts []Drift
	for i := range copied {
		piece, original := &copied[i], inTokens[copied[i].Name]
		inForce := inFixture[piece.Name] == piece
		if inForce && (original == nil || original.Value != piece.Value) {
			drifts = append(drifts, Drift{Fixture: piece, Tokens: original})
		}
	}
	for i := range source {
		if inFixture[source[i].Name] == nil {
			drifts = append(drifts, Drift{Tokens: &source[i]})
		}
	}
	if len(drifts) > 0 || len(copied) == 0 {
		return drifts
	}
	// The values agree, so the drift is at the first piece that is out of place.
	i := 0
	for i < min(len(copied)-1, len(source)) && samePiece(copied[i], source[i]) {
		i++
	}
	return []Drift{{Fixture: &copied[i], Tokens: inTokens[copied[i].Name]}}
}
