package design

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Slot is one of the four swatches by which Open Design pictures a design system in its lists.
type Slot struct {
	Name string
	// Token is what plays the slot's part in tokens.css, which the host never reads for this.
	Token string
	// Label is a name for a colour in DESIGN.md that holds the slot's first hint, and no other slot's.
	Label string
	// hints are tried in turn on the names of the colours.
	hints []string
}

// Slots lists the swatches in the host's order.
var Slots = [...]Slot{
	backgroundSlot: {"background", "--bg", "Page background",
		[]string{"page background", "background", "canvas", "paper", "surface"}},
	supportSlot: {"support", "--border", "Border",
		[]string{"border", "divider", "rule", "muted", "secondary", "subtle"}},
	inkSlot: {"text", "--fg", "Heading and body text",
		[]string{"heading", "foreground", "ink", "fg", "text", "navy", "graphite"}},
	accentSlot: {"accent", vocab.AccentToken, "Primary brand",
		[]string{"primary brand", "brand primary", "accent", "brand", "primary"}},
}

const (
	backgroundSlot = iota
	supportSlot
	inkSlot
	accentSlot
)

// Swatch is a colour that the host reads from DESIGN.md.
type Swatch struct {
	// Name is what the text calls it. It is empty for a colour that the host supplies itself.
	Name string
	Hex  string
	// Span is the value as written.
	Span text.Span
	// hinted says that its name won it a slot.
	hinted bool
}

// Swatches mirrors extractSwatches. It gives a colour for each of Slots, or none if the prose has no colour.
func (p *Prose) Swatches() []Swatch {
	if p == nil {
		return nil
	}
	p.swatchesOnce.Do(func() { p.swatches = p.findSwatches() })
	return p.swatches
}

func (p *Prose) findSwatches() []Swatch {
	header := pickSwatches(p.headerColors())
	allHinted := len(header) > 0 && !slices.ContainsFunc(header, func(s Swatch) bool { return !s.hinted })
	if body := pickSwatches(p.bodyColors()); len(body) > 0 && !allHinted {
		return body
	}
	return header
}

// SwatchValues is the swatches as the host's API gives them. It is never nil.
func (p *Package) SwatchValues() []string {
	values := []string{}
	if p.Unlisted() == "" {
		for _, swatch := range p.Prose.Swatches() {
			values = append(values, swatch.Hex)
		}
	}
	return values
}

func pickSwatches(colors []Swatch) []Swatch {
	if len(colors) == 0 {
		return nil
	}
	first := func(fits func(Swatch) bool, otherwise Swatch) Swatch {
		if i := slices.IndexFunc(colors, fits); i >= 0 {
			return colors[i]
		}
		return otherwise
	}
	names := make([]string, len(colors))
	for i, color := range colors {
		names[i] = strings.ToLower(color.Name)
	}
	pick := func(slot int, otherwise Swatch) Swatch {
		for _, hint := range Slots[slot].hints {
			hasHint := func(name string) bool { return strings.Contains(name, hint) }
			if i := slices.IndexFunc(names, hasHint); i >= 0 {
				chosen := colors[i]
				chosen.hinted = true
				return chosen
			}
		}
		return otherwise
	}
	row := make([]Swatch, len(Slots))
	row[backgroundSlot] = pick(backgroundSlot, Swatch{Hex: "#ffffff"})
	row[inkSlot] = pick(inkSlot, Swatch{Hex: "#111111"})
	row[accentSlot] = pick(accentSlot, first(func(color Swatch) bool { return !isGrey(color.Hex) }, colors[0]))
	isSpareGrey := func(color Swatch) bool {
		return isGrey(color.Hex) && color.Hex != row[backgroundSlot].Hex && color.Hex != row[inkSlot].Hex
	}
	row[supportSlot] = pick(supportSlot, first(isSpareGrey, Swatch{Hex: "#cccccc"}))
	return row
}

func isGrey(hex string) bool {
	color, _ := css.ParseColor(hex)
	r, g, b := color.Bytes()
	return len(hex) == len("#rrggbb") && max(r, g, b)-min(r, g, b) < 10
}

// palette gathers the colours of a text, in the order in which the host finds them.
type palette struct {
	source string
	colors []Swatch
}

var emphasis = strings.NewReplacer("*", "", "_", "", "`", "")

func (p *palette) add(name, hex string, span text.Span) {
	const longestName = 60
	name = js.Squeeze(emphasis.Replace(name))
	if name == "" || js.Units(name) > longestName {
		return
	}
	hex = strings.ToLower(hex)
	if digits := hex[1:]; len(digits) <= len("rgba") {
		hex = "#"
		for _, digit := range digits {
			hex += string(digit) + string(digit)
		}
	}
	p.colors = append(p.colors, Swatch{Name: name, Hex: hex, Span: span})
}

// hexAt is the # at an offset with the three to eight digits that follow it.
func hexAt(source string, start int) (span text.Span, found bool) {
	rest := source[start+1 : min(len(source), start+len("#rrggbbaa"))]
	digits := len(rest) - len(strings.TrimLeft(rest, "0123456789abcdefABCDEF"))
	return text.Span{Start: start, End: start + 1 + digits}, source[start] == '#' && digits >= 3
}

func (p *Prose) headerColors() []Swatch {
	var found palette
	for _, entry := range p.Header.Root.Get("colors").Live() {
		value := js.Trim(entry.Value.String())
		if !entry.Value.Is(tree.String) || value == "" {
			continue
		}
		if hex, isHex := hexAt(value, 0); isHex && hex.End == len(value) {
			found.add(entry.Key.Str, value, entry.Value.Content().Span)
		}
	}
	return found.colors
}

// bodyColors makes the host's four passes. It works back from each hex, which is far quicker than their patterns.
func (p *Prose) bodyColors() []Swatch {
	found := palette{source: p.File.Text}
	body := p.Header.Body
	var hexes []text.Span
	for start := range text.Occurrences(found.source[body:], "#") {
		if hex, isHex := hexAt(found.source, body+start); isHex {
			hexes = append(hexes, hex)
		}
	}
	for _, nameBefore := range []func(string) string{leadingLabel, boldLabel} {
		for _, hex := range hexes {
			found.add(nameBefore(found.source[body:hex.Start]), p.File.Slice(hex), hex)
		}
	}
	found.addTableRows(body)
	found.addSwiftColors(body)
	return found.colors
}

const longestLabel = 41

// isLabel reports whether the host's patterns take a text for the name of a colour.
func isLabel(name string) bool {
	if len(name) < 2 || len(name) > longestLabel || lowerASCII(name)[0]-'a' >= 26 {
		return false
	}
	return !strings.ContainsFunc(name, func(r rune) bool {
		return r >= 128 || !js.IsNameByte(byte(r)) && !strings.ContainsRune(" /&()+", r)
	})
}

// leadingLabel reads a label that starts its line and runs up to the end of a text, but for colons and emphasis.
func leadingLabel(before string) string {
	withoutColon := func(s string) string {
		if rest, found := strings.CutSuffix(s, ":"); found {
			return js.TrimEnd(rest)
		}
		return js.TrimEnd(strings.TrimSuffix(s, "："))
	}
	before = withoutColon(js.TrimEnd(strings.TrimSuffix(before, "`")))
	before = withoutColon(js.TrimEnd(strings.TrimRight(before, "*")))
	const reach = 200 // for the marks before it
	tail := before[max(0, len(before)-reach):]
	lineBreak := strings.LastIndexAny(tail, "\r\n")
	if lineBreak < 0 && len(tail) < len(before) {
		return ""
	}
	isMark := func(r rune) bool { return js.IsSpace(r) || strings.ContainsRune(">*-", r) }
	if name := strings.TrimLeftFunc(tail[lineBreak+1:], isMark); isLabel(name) {
		return name
	}
	return ""
}

// boldLabel reads a bold label at the end of a text, but for an opening bracket.
func boldLabel(before string) string {
	before = js.TrimEnd(strings.TrimSuffix(before, "`"))
	before, isBold := strings.CutSuffix(js.TrimEnd(strings.TrimSuffix(before, "(")), "**")
	tail := before[max(0, len(before)-longestLabel-len("**")):]
	opening := strings.LastIndex(tail, "**")
	if !isBold || opening < 0 || !isLabel(tail[opening+2:]) {
		return ""
	}
	return tail[opening+2:]
}

var (
	cellHex  = regexp.MustCompile(`#[0-9a-fA-F]{3,8}\b`)
	cellRule = regexp.MustCompile(`^[-:\s]*$`)
)

func (p *palette) addTableRows(body int) {
	at := body
	for line := range strings.Lines(p.source[body:]) {
		if row := js.Trim(line); strings.HasPrefix(row, "|") && strings.HasSuffix(row, "|") {
			p.addTableRow(line, at)
		}
		at += len(line)
	}
}

func (p *palette) addTableRow(line string, at int) {
	if !strings.Contains(line, "#") {
		return
	}
	var name string
	var hex text.Span
	for cell := range strings.SplitSeq(line, "|") {
		if match := cellHex.FindStringIndex(cell); match != nil && hex.Len() == 0 {
			hex = text.Span{Start: at + match[0], End: at + match[1]}
		} else if name == "" && !cellRule.MatchString(cell) {
			name = cell
		}
		at += len(cell) + len("|")
	}
	if hex.Len() > 0 {
		p.add(name, p.source[hex.Start:hex.End], hex)
	}
}

var swiftColor = regexp.MustCompile(`(?:\b(?:let|var)\s+(\w+)\s*(?::[^=\n]+)?=\s*)?\b(Color\s*\(([^)]*)\))`)

func (p *palette) addSwiftColors(body int) {
	source := p.source[body:]
	if !strings.Contains(source, "Color(") {
		return
	}
	for _, match := range swiftColor.FindAllStringSubmatchIndex(source, -1) {
		hex, isColor := swiftHex(source[match[6]:match[7]])
		if isColor && match[2] >= 0 {
			p.add(source[match[2]:match[3]], hex, text.Span{Start: match[4], End: match[5]}.Shift(body))
		}
	}
}

// swiftHex evaluates the arguments of SwiftUI's Color().
func swiftHex(arguments string) (string, bool) {
	given := map[string]float64{}
	for argument := range strings.SplitSeq(arguments, ",") {
		name, value, _ := strings.Cut(argument, ":")
		if number, isNumber := swiftFraction(value); isNumber {
			given[js.Trim(name)] = number
		}
	}
	has := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool {
			_, found := given[name]
			return !found
		})
	}
	switch {
	case has("red", "green", "blue"):
		return css.Color{R: given["red"], G: given["green"], B: given["blue"], A: 1}.Hex(), true
	case has("hue", "saturation", "brightness"):
		return css.FromHSB(given["hue"], given["saturation"], given["brightness"]).Hex(), true
	case has("white"):
		return css.Color{R: given["white"], G: given["white"], B: given["white"], A: 1}.Hex(), true
	}
	return "", false
}

// swiftFraction reads a number, or one divided by another, and keeps it between 0 and 1.
func swiftFraction(expression string) (float64, bool) {
	number := func(s string) (float64, bool) {
		if whole, err := strconv.ParseUint(js.Trim(s), 0, 32); err == nil && strings.Contains(s, "x") {
			return float64(whole), true
		}
		value, err := strconv.ParseFloat(js.Trim(s), 64)
		return value, err == nil
	}
	top, bottom, divides := strings.Cut(expression, "/")
	value, isNumber := number(top)
	if divides {
		divisor, isDivisor := number(bottom)
		if !isDivisor || divisor == 0 {
			return 0, false
		}
		value /= divisor
	}
	return min(1, max(0, value)), isNumber
}
