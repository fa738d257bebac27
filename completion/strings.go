package completion

import (
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/until"
	"od-lsp/core/vocab"
)

// inUntil lets the token before the cursor decide: a signal, then an operator, a value, and a join.
func inUntil(s spot, source *tree.Node, offset int) []Item {
	content := source.Content().Span
	before := s.File.Text[content.Start:offset]
	tokens := until.Scan(strings.NewReplacer(`\u003e`, "     >", `\u003c`, "     <", `\u0026\u0026`, "          &&").Replace(before))
	tokens = slices.DeleteFunc(tokens, func(t until.Token) bool { return t.Text == "(" || t.Text == ")" })
	span := text.At(offset)
	// A token that ends at the cursor is still being typed, unless nothing could continue it.
	if n := len(tokens); n > 0 && tokens[n-1].Span.End == len(before) && (!finished(tokens[n-1]) || tokens[n-1].Kind == until.Name && js.NameEnd(s.File.Text, offset) > offset) {
		span.Start, tokens = content.Start+tokens[n-1].Span.Start, tokens[:n-1]
	}
	var last, signal until.Token
	if n := len(tokens); n > 0 {
		last, signal = tokens[n-1], tokens[max(0, n-2)]
	}
	inWord := func(c byte) bool { return c == '.' || js.IsWordByte(c) }
	switch {
	case len(tokens) == 0 || last.Kind == until.Join:
		span.End = around(s.File.Text, offset, content, inWord).End
		return replacing(span, signals(plugin.Stage{Node: s.owner}))
	case last.Kind == until.Name:
		span.End = around(s.File.Text, offset, content, func(c byte) bool { return strings.IndexByte("<>=!", c) >= 0 }).End
		return replacing(span, operators(vocab.FindSignal(last.Text)))
	case last.Kind == until.Comparison:
		span.End = around(s.File.Text, offset, content, inWord).End
		return replacing(span, signalValues(vocab.FindSignal(signal.Text), last.Text))
	case last.Kind == until.Literal:
		return replacing(span, []Item{{Label: "||", Kind: Operator, Doc: "Stop when either side holds."}, {Label: "&&", Kind: Operator, Doc: "Stop only when both sides hold."}})
	}
	return nil
}

func finished(token until.Token) bool {
	_, isOperator := vocab.Find(vocab.Operators, token.Text)
	return isOperator || token.Text == "&&" || token.Text == "||" || token.Text == "true" || token.Text == "false"
}

// signals leaves out those that no atom of the stage gives.
func signals(stage plugin.Stage) []Item {
	var items []Item
	for i, signal := range vocab.Signals {
		if signal.Atom == "" || stage.Has(signal.Atom) {
			items = append(items, Item{Label: signal.Name, Kind: Name, Detail: signal.Range(), Doc: explain.Signal(&vocab.Signals[i])})
		}
	}
	return items
}

func operators(signal *vocab.Signal) []Item {
	if signal == nil {
		return nil
	}
	var items []Item
	for i, operator := range vocab.Operators {
		if i < 2 || !signal.Boolean {
			items = append(items, Item{Label: operator.Name, Kind: Operator, Detail: operator.Doc, Doc: explain.Code(signal.Name) + " " + operator.Doc + " …"})
		}
	}
	return first(items, func(item Item) bool { return item.Label == ">=" })
}

// signalValues leaves out those that would make the test always or never true.
func signalValues(signal *vocab.Signal, operator string) []Item {
	if signal == nil {
		return nil
	}
	labels := []string{"true", "false"}
	if !signal.Boolean {
		labels = nil
		for n := int(signal.Min); n <= int(signal.Max); n++ {
			labels = append(labels, strconv.Itoa(n))
		}
	}
	var items []Item
	for _, label := range labels {
		if test := until.Parse(signal.Name + operator + label); test.Fault == nil && !test.HoldsAtOnce() {
			if never, _, _ := test.Branches[0].Impossible(); never == nil {
				items = append(items, Item{Label: label, Doc: "Stop when " + test.Words() + "."})
			}
		}
	}
	return items
}

// inQuery offers the inputs after an open {{.
func inQuery(v index.View, content text.Span, offset int) []Item {
	source := v.File.Text
	span := around(source, offset, content, js.IsNameByte)
	if v.Asset.Plugin == nil || !strings.HasSuffix(strings.TrimRight(source[content.Start:span.Start], " "), "{{") {
		return nil
	}
	closer := "}}"
	if strings.HasPrefix(strings.TrimLeft(source[span.End:content.End], " "), closer) {
		closer = ""
	}
	var items []Item
	for _, input := range v.Asset.Plugin.OD("inputs").Elements() {
		if name := input.Get("name").String(); vocab.InputName.Fits(name) {
			items = append(items, Item{Label: name, Kind: Name, Detail: "input", Doc: explain.Input(input), Template: literal(name + closer)})
		}
	}
	return replacing(span, distinct(items))
}
