package body

import (
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// Call is one invocation of a body.
type Call struct {
	// Arguments is what follows the name.
	Arguments string
	// ByModel says that the model loads the skill, and no user typed its name.
	ByModel bool
	// Values gives the variables, by name. One that is left out stays as it is written.
	Values map[string]string
}

// Sent is what reaches the model.
type Sent struct {
	// Text has its arguments and variables replaced. Commands stay as they are written, since none is ever run here.
	Text string
	// Commands are those whose output the host puts in their place, and Mentions the paths that it tries to attach.
	// Their spans are in Text.
	Commands, Mentions []Mark
	// Appendix is what the host adds after a body that has no place for the arguments.
	Appendix string
	// Kept is how many bytes of Text come before the host's cut. It is all of them if there is no cut.
	Kept int
}

// Limit is the most of a skill that a host hands to the model. The zero value is no limit.
type Limit struct {
	Size int
	// InBytes says that Size counts UTF-8 bytes, and not UTF-16 units.
	InBytes bool
	// Loss says what else is lost with the end of the text, if anything.
	Loss string
}

// Unit names what Size counts.
func (l Limit) Unit() string {
	if l.InBytes {
		return "bytes"
	}
	return "characters"
}

// Kept is how many bytes of a text fit. The host's own words around the text count too, so it may keep a little less.
func (l Limit) Kept(s string) int {
	switch {
	case l.Size == 0 || len(s) <= l.Size:
		return len(s)
	case l.InBytes:
		return len(strings.ToValidUTF8(s[:l.Size], ""))
	}
	return len(js.CutUnits(s, l.Size))
}

// Send gives the text that the host sends for a body and a call, and where it cuts that text.
func (d *Dialect) Send(b Body, call Call) Sent {
	active := *d
	if call.ByModel && d.OnlyWhenTyped {
		active = Dialect{Variables: d.Variables}
	}
	sent := active.substitute(b, call)
	for _, mark := range active.Marks(Body{Text: sent.Text, Scope: b.Scope}) {
		switch mark.Kind {
		case Command:
			sent.Commands = append(sent.Commands, mark)
		case Mention:
			sent.Mentions = append(sent.Mentions, mark)
		default:
		}
	}
	sent.Kept = len(sent.Text)
	if call.ByModel && b.Scope&Skills != 0 {
		sent.Kept = d.Limit.Kept(sent.Text)
	}
	return sent
}

func (d *Dialect) substitute(b Body, call Call) Sent {
	marks, words := d.placeholders(b), Words(call.Arguments)
	last := -1
	for _, mark := range marks {
		if mark.Kind == Numbered {
			last = max(last, mark.Position)
		}
	}
	if d.Arguments != nil && d.Arguments.LastTakesRest && 0 <= last && last < len(words) {
		words[last] = strings.Join(words[last:], " ")
	}
	var edits []text.Edit
	usesArguments := false
	for _, mark := range marks {
		if replacement, isReplaced := d.replacement(mark, call, words); isReplaced {
			edits = append(edits, text.Edit{Place: text.Place{Span: mark.Span}, New: replacement})
			usesArguments = usesArguments || mark.Kind != Value && mark.Kind != Escape
		}
	}
	sent := Sent{Text: text.Apply(b.Text, edits)}
	if d.TakesArguments(b.Scope) && !usesArguments && len(words) > 0 {
		sent.Appendix = d.Arguments.Appendix + call.Arguments
	}
	return sent
}

func (d *Dialect) replacement(mark Mark, call Call, words []string) (replacement string, isReplaced bool) {
	switch {
	case mark.Kind == Value:
		replacement, isReplaced = call.Values[mark.Text]
		return replacement, isReplaced
	case mark.Kind == Escape:
		return "", true
	case mark.Kind == All:
		return call.Arguments, true
	case 0 <= mark.Position && mark.Position < len(words):
		return words[mark.Position], true
	case mark.Kind == Named:
		return "", true
	case d.Arguments.Absent != nil:
		return d.Arguments.Absent(mark.Position + d.Arguments.First), true
	}
	return "", false
}

// Words splits arguments at white space. Quotes group words, and are left out.
func Words(arguments string) []string {
	var words []string
	var word strings.Builder
	var quote rune
	isOpen := false
	for i, r := range arguments {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\'') && strings.ContainsRune(arguments[i+1:], r):
			quote, isOpen = r, true
		case quote != 0 || !js.IsSpace(r):
			word.WriteRune(r)
			isOpen = true
		case isOpen:
			words, isOpen = append(words, word.String()), false
			word.Reset()
		}
	}
	if isOpen {
		words = append(words, word.String())
	}
	return words
}
