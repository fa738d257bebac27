package design

import (
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/frontmatter"
	"od-lsp/core/js"
	"od-lsp/core/markup"
	"od-lsp/core/text"
)

// WrongSwatch is a swatch that is not the colour of its token.
type WrongSwatch struct {
	Slot   Slot
	Swatch Swatch
	// Hex is the token's colour.
	Hex string
}

// swatchHex is a token as a swatch would show it. A translucent colour is shown on the page's background.
func (t *Tokens) swatchHex(name string) (string, bool) {
	color, known := t.Color(name)
	page, _ := t.Color(Slots[backgroundSlot].Token)
	if known && color.A < 1 {
		return color.Over(page).Hex(), page.A == 1
	}
	return color.Hex(), known
}

// WrongSwatches compares the swatches with the tokens, the accent first. Support may be any quiet colour.
func (p *Package) WrongSwatches() []WrongSwatch {
	if p.Tokens == nil || p.Unlisted() != "" {
		return nil
	}
	return wrongSwatches(p.Prose.Swatches(), p.Tokens)
}

func wrongSwatches(swatches []Swatch, tokens *Tokens) []WrongSwatch {
	if len(swatches) == 0 {
		return nil
	}
	var found []WrongSwatch
	for _, slot := range []int{accentSlot, backgroundSlot, inkSlot} {
		hex, known := tokens.swatchHex(Slots[slot].Token)
		_, isColor := css.ParseColor(swatches[slot].Hex)
		if known && (!isColor || contradicts(hex, swatches[slot].Hex)) {
			found = append(found, WrongSwatch{Slots[slot], swatches[slot], hex})
		}
	}
	return found
}

// SwatchList gives a bullet for each slot. They win the swatches, unless an earlier colour has the same hint.
func (t *Tokens) SwatchList() string { return t.swatchBullets(Slots[:]) }

func (t *Tokens) swatchBullets(slots []Slot) string {
	var bullets strings.Builder
	for _, slot := range slots {
		if hex, known := t.swatchHex(slot.Token); known {
			bullets.WriteString("- " + slot.Label + ": `" + hex + "` (`" + slot.Token + "`)\n")
		}
	}
	return bullets.String()
}

// CorrectSwatches gives edits to DESIGN.md after which the swatches are the tokens' colours, or none if it finds no
// way. It changes no colour that the prose gives for another purpose, and reads each attempt back.
func (p *Package) CorrectSwatches() []text.Edit {
	file := p.Prose.File
	var corrections []text.Edit
	for _, wrong := range p.WrongSwatches() {
		inHeader := wrong.Swatch.hinted && wrong.Swatch.Span.End <= p.Prose.Header.Body
		if inHeader || wrong.Swatch.Name == wrong.Slot.Label {
			corrections = append(corrections, file.Replace(wrong.Swatch.Span, wrong.Hex))
		}
	}
	for _, edits := range slices.Concat([][]text.Edit{corrections}, p.swatchInsertions(Slots[:])) {
		if len(wrongSwatches(p.Prose.swatchesAfter(edits), p.Tokens)) == 0 {
			return edits
		}
	}
	return nil
}

func (p *Prose) swatchesAfter(edits []text.Edit) []Swatch {
	if len(edits) == 0 {
		return p.Swatches()
	}
	edited := &text.File{Text: text.Apply(p.File.Text, edits)}
	return (&Prose{File: edited, Header: frontmatter.Read(edited, frontmatter.Registry)}).Swatches()
}

// spoiltSwatches lists the swatches that are wrong after some edits of DESIGN.md, where a sync answers for that:
// the token has changed, or the edits changed the swatch. Support may follow any quiet colour.
func (c Changes) spoiltSwatches(edits []text.Edit) []WrongSwatch {
	p := c.pkg
	before, after := p.Prose.Swatches(), p.Prose.swatchesAfter(edits)
	var spoilt []WrongSwatch
	for i, swatch := range after {
		slot := Slots[i]
		hex, known := p.Tokens.swatchHex(slot.Token)
		hasNewToken := slices.ContainsFunc(c.values, func(v valueChange) bool {
			return v.token == slot.Token && !v.inTheme
		})
		wasEdited := i != supportSlot && i < len(before) && swatch.Hex != before[i].Hex
		if known && swatch.Hex != hex && (hasNewToken || wasEdited) {
			spoilt = append(spoilt, WrongSwatch{slot, swatch, hex})
		}
	}
	return spoilt
}

// withRightSwatches adds to some edits of DESIGN.md what leaves no swatch spoilt. It adds bullets, which the host
// prefers, since a colour that the host picked by its name may be there for another purpose.
func (c Changes) withRightSwatches(edits []text.Edit) (all []text.Edit, possible bool) {
	p := c.pkg
	var slots []Slot
	for _, wrong := range c.spoiltSwatches(edits) {
		own := p.Prose.Swatches()[slices.IndexFunc(Slots[:], func(s Slot) bool { return s.Name == wrong.Slot.Name })]
		heldOldValue := slices.ContainsFunc(c.values, func(v valueChange) bool {
			return v.token == wrong.Slot.Token && !v.inTheme && canonical(v.old) == own.Hex
		})
		// No bullet wins over the frontmatter, and an earlier sync's bullet is not added twice.
		if own.Name == wrong.Slot.Label || heldOldValue && own.hinted && own.Span.End <= p.Prose.Header.Body {
			edits = slices.DeleteFunc(slices.Clone(edits), func(edit text.Edit) bool { return edit.Span == own.Span })
			edits = append(edits, p.Prose.File.Replace(own.Span, wrong.Hex))
		} else {
			slots = append(slots, wrong.Slot)
		}
	}
	// The fewest bullets come first: none, those of the spoilt swatches, and then all four.
	insertions := slices.Concat([][]text.Edit{nil}, p.swatchInsertions(slots), p.swatchInsertions(Slots[:]))
	for _, insertion := range insertions {
		if attempt := slices.Concat(edits, insertion); len(c.spoiltSwatches(attempt)) == 0 {
			return attempt, true
		}
	}
	return edits, false
}

// swatchInsertions lists the places for the bullets of some slots, the best first: at the top of the section on colour,
// or in a section of their own above all others.
func (p *Package) swatchInsertions(slots []Slot) [][]text.Edit {
	bullets := p.Tokens.swatchBullets(slots)
	file := p.Prose.File
	var attempts [][]text.Edit
	headings := p.Prose.sectionHeadings()
	for _, heading := range headings {
		if title := strings.ToLower(file.Slice(heading)); strings.Contains(title, "colo") {
			attempts = append(attempts, []text.Edit{file.Insert(heading.End, "\n\n"+strings.TrimSuffix(bullets, "\n"))})
			break
		}
	}
	section := "## Swatches\n\n" + bullets
	if len(headings) == 0 {
		end := text.Span{Start: len(js.TrimEnd(file.Text)), End: len(file.Text)}
		return append(attempts, []text.Edit{file.Replace(end, "\n\n"+section)})
	}
	return append(attempts, []text.Edit{file.Insert(headings[0].Start, section+"\n")})
}

// sectionHeadings lists the H2 lines outside code.
func (p *Prose) sectionHeadings() []text.Span {
	var headings []text.Span
	inCode := markup.CodeFences(p.File.Text)
	at := p.Header.Body
	for line := range strings.Lines(p.File.Text[at:]) {
		if strings.HasPrefix(line, "## ") && !inCode(at) {
			headings = append(headings, p.File.LineAt(at))
		}
		at += len(line)
	}
	return headings
}
