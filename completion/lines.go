package completion

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// YAML that is being typed seldom parses, so a cursor's place is worked out from the indents of the lines around it.

// yamlLine is one line, read on its own.
type yamlLine struct {
	text.Span
	// hasDash says that the line starts an item of a list.
	hasDash bool
	// indent is the column of the dash or of the content, and column that of the content.
	indent, column int
	// key is empty if there is none.
	key string
	// value is the offset of what follows the dash and the key, and rest is that text, trimmed.
	value int
	rest  string
}

var yamlLineShape = regexp.MustCompile(`^([ \t]*)(- +)?(?:([\w.$-]+):(?:[ \t]+|$))?`)

func readLine(file *text.File, span text.Span) yamlLine {
	source := file.Slice(span)
	match := yamlLineShape.FindStringSubmatch(source)
	lead, indent, dash, key := match[0], match[1], match[2], match[3]
	return yamlLine{
		Span: span, hasDash: dash != "", indent: len(indent), column: len(indent) + len(dash),
		key: key, value: span.Start + len(lead), rest: js.Trim(source[len(lead):]),
	}
}

// content is the offset of what follows the indent and the dash.
func (l yamlLine) content() int { return l.Start + l.column }

func (l yamlLine) hasValue() bool { return l.rest != "" && l.rest[0] != '#' }

// isBlank is true for a comment too.
func (l yamlLine) isBlank() bool { return l.key == "" && !l.hasDash && !l.hasValue() }

func (l yamlLine) opensFlow() bool {
	return strings.HasPrefix(l.rest, "[") || strings.HasPrefix(l.rest, "{")
}

func (l yamlLine) closesFlow() bool {
	return strings.HasPrefix(l.rest, "]") || strings.HasPrefix(l.rest, "}")
}

// holds reports whether a later line is part of the value of this one's key. A list may stand level with its key.
func (l yamlLine) holds(later yamlLine) bool {
	return later.indent > l.column || later.hasDash && later.indent == l.column
}

// yamlLines is the lines of a document.
type yamlLines []yamlLine

// readLines reads the lines of an extent, and gives the index of the cursor's.
func readLines(file *text.File, extent text.Span, offset int) (lines yamlLines, cursor int) {
	first := file.LineNumber(extent.Start)
	for number := first; number <= file.LineNumber(extent.End); number++ {
		span := file.Line(number)
		span.Start = max(span.Start, file.Start())
		lines = append(lines, readLine(file, span))
	}
	return lines, file.LineNumber(offset) - first
}

// itemStep stands in a path for a step into a list.
const itemStep = "-"

// pathTo walks up from a line through shallower ones. It fails inside a value that spans lines.
func (y yamlLines) pathTo(number int) (steps []string, ok bool) {
	inner := y[number]
	if inner.hasDash {
		steps = append(steps, itemStep)
	}
	for _, line := range slices.Backward(y[:number]) {
		if line.key != "" && line.holds(inner) {
			if line.hasValue() {
				return nil, false
			}
			steps = append(steps, line.key)
			inner = yamlLine{indent: line.column}
		}
		if line.hasDash && line.indent < inner.indent {
			steps = append(steps, itemStep)
			inner = line
		}
	}
	slices.Reverse(steps)
	return steps, true
}

// hasBlockBelow reports whether the value of a line's key is on the lines that follow.
func (y yamlLines) hasBlockBelow(number int) bool {
	for _, line := range y[number+1:] {
		if !line.isBlank() {
			return y[number].holds(line)
		}
	}
	return false
}

// otherKeys lists the keys of the map that a line is in.
func (y yamlLines) otherKeys(number int) []string {
	own := y[number]
	var keys []string
	// A dash starts a new map, so the map of a line with one has nothing above it.
	for i := number - 1; i >= 0 && !own.hasDash; i-- {
		if y[i].column == own.column {
			keys = append(keys, y[i].key)
		}
		if !y[i].isBlank() && y[i].indent < own.column {
			break
		}
	}
	for _, line := range y[number+1:] {
		if !line.isBlank() && line.indent < own.column {
			break
		}
		if line.column == own.column {
			keys = append(keys, line.key)
		}
	}
	return keys
}

// otherItems lists the items of the list that a line is in.
func (y yamlLines) otherItems(number int) []string {
	own := y[number]
	var items []string
	for _, direction := range []int{-1, 1} {
		for i := number + direction; 0 <= i && i < len(y); i += direction {
			line := y[i]
			if line.isBlank() || line.indent > own.indent {
				continue
			}
			if !line.hasDash || line.indent < own.indent {
				break
			}
			items = append(items, unquoted(line.rest))
		}
	}
	return items
}

func unquoted(scalar string) string { return strings.Trim(js.Trim(scalar), `"'`) }

// flowOpeners lists the lines whose brackets could still be open on a given one, outermost first.
func (y yamlLines) flowOpeners(number int) []int {
	var openers []int
	if y[number].opensFlow() {
		openers = append(openers, number)
	}
	shallowest := y[number].indent
	if y[number].closesFlow() {
		shallowest++ // a closing bracket may stand level with its key
	}
	for i, line := range slices.Backward(y[:number]) {
		if line.isBlank() || line.indent >= shallowest {
			continue
		}
		shallowest = line.indent
		if line.opensFlow() {
			openers = append(openers, i)
		}
	}
	slices.Reverse(openers)
	return openers
}

// flowExtent is the text that the brackets opened on a line may span.
func (y yamlLines) flowExtent(opener int) text.Span {
	extent := text.Span{Start: y[opener].value, End: y[opener].End}
	for _, line := range y[opener+1:] {
		if !line.isBlank() && !line.closesFlow() && line.indent <= y[opener].indent {
			break
		}
		extent.End = line.End
	}
	return extent
}
