package completion

import (
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/explain"
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/until"
	"od-lsp/core/vocab"
)

// unescapeInPlace reads the escapes that JSON writers give to operators, and pads so that no offset moves.
var unescapeInPlace = strings.NewReplacer(`\u003e`, "     >", `\u003c`, "     <", `\u0026\u0026`, "          &&")

// inUntil lets the token before the cursor decide: a signal, then an operator, a value, and a join.
func inUntil(s spot, content text.Span, offset int) []Item {
	tokens, typedFrom := finishedTokens(s.File, content, offset)
	upTo := func(belongs func(byte) bool) text.Span {
		return text.Span{Start: typedFrom, End: wordAround(s.File.Text, offset, content, belongs).End}
	}
	if len(tokens) == 0 {
		return replacing(upTo(isOperandByte), signals(plugin.Stage{Node: s.owner}))
	}
	last := tokens[len(tokens)-1]
	switch last.Kind {
	case until.Join:
		return replacing(upTo(isOperandByte), signals(plugin.Stage{Node: s.owner}))
	case until.Name:
		return replacing(upTo(isOperatorByte), operators(vocab.FindSignal(last.Text)))
	case until.Comparison:
		signal := vocab.FindSignal(tokens[max(0, len(tokens)-2)].Text)
		return replacing(upTo(isOperandByte), signalValues(signal, last.Text))
	case until.Literal:
		return replacing(text.Span{Start: typedFrom, End: offset}, []Item{
			{Label: "||", Kind: Operator, Doc: "Stop when either side is true."},
			{Label: "&&", Kind: Operator, Doc: "Stop only when both sides are true."},
		})
	default:
		return nil
	}
}

func isOperandByte(c byte) bool  { return c == '.' || js.IsWordByte(c) }
func isOperatorByte(c byte) bool { return strings.IndexByte("<>=!", c) >= 0 }

// finishedTokens scans up to the cursor, without parentheses. It leaves out a
// token that is still being typed, and gives the offset at which that starts.
func finishedTokens(file *text.File, content text.Span, offset int) (tokens []until.Token, typedFrom int) {
	tokens = until.Scan(unescapeInPlace.Replace(file.Text[content.Start:offset]))
	tokens = slices.DeleteFunc(tokens, func(t until.Token) bool { return t.Text == "(" || t.Text == ")" })
	if len(tokens) == 0 {
		return nil, offset
	}
	last := tokens[len(tokens)-1]
	span := last.Span.Shift(content.Start)
	continues := last.Kind == until.Name && js.NameEnd(file.Text, offset) > offset
	if span.End == offset && (continues || !isWhole(last)) {
		return tokens[:len(tokens)-1], span.Start
	}
	return tokens, offset
}

// isWhole reports whether a token needs nothing more.
func isWhole(token until.Token) bool {
	_, isOperator := vocab.Find(vocab.Operators, token.Text)
	return isOperator || slices.Contains([]string{"&&", "||", "true", "false"}, token.Text)
}

// signals leaves out those that no atom of the stage gives.
func signals(stage plugin.Stage) []Item {
	var items []Item
	for i := range vocab.Signals {
		signal := &vocab.Signals[i]
		if signal.Atom == "" || stage.Has(signal.Atom) {
			items = append(items, Item{
				Label: signal.Name, Kind: Name, Detail: signal.Range(), Doc: explain.Signal(signal),
			})
		}
	}
	return items
}

func operators(signal *vocab.Signal) []Item {
	if signal == nil {
		return nil
	}
	var items []Item
	for _, operator := range vocab.Operators {
		isEquality := operator.Name == "==" || operator.Name == "!="
		if isEquality || !signal.Boolean {
			doc := explain.Code(signal.Name) + " " + operator.Doc + " …"
			items = append(items, Item{Label: operator.Name, Kind: Operator, Detail: operator.Doc, Doc: doc})
		}
	}
	return withFirst(items, func(item Item) bool { return item.Label == ">=" })
}

// signalValues leaves out those that would make the test always or never true.
func signalValues(signal *vocab.Signal, operator string) []Item {
	if signal == nil {
		return nil
	}
	var items []Item
	for _, value := range valuesOf(signal) {
		test := until.Parse(signal.Name + operator + value)
		if test.Fault != nil || test.HoldsAtOnce() {
			continue
		}
		if never, _, _ := test.Branches[0].Impossible(); never == nil {
			items = append(items, Item{Label: value, Doc: "Stop when " + test.Words() + "."})
		}
	}
	return items
}

func valuesOf(signal *vocab.Signal) []string {
	if signal.Boolean {
		return []string{"true", "false"}
	}
	var values []string
	for n := int(signal.Min); n <= int(signal.Max); n++ {
		values = append(values, strconv.Itoa(n))
	}
	return values
}
