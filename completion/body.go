package completion

import (
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/body"
	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
)

// inPlaceholder offers the arguments and variables that the targets replace, after a dollar sign in a body.
func inPlaceholder(v index.View, line text.Span, offset int) []Item {
	source := v.File.Text
	span := wordAround(source, offset, line, js.IsWordByte)
	switch {
	case strings.HasSuffix(source[:span.Start], "${"):
		span.Start -= len("${")
		if strings.HasPrefix(source[span.End:], "}") {
			span.End++ // the editor may have closed the brace
		}
	case strings.HasSuffix(source[:span.Start], "$"):
		span.Start--
	default:
		return nil
	}
	var items []Item
	for _, b := range v.Asset.Bodies() {
		items = append(items, placeholders(b)...)
	}
	typed := source[span.Start:offset]
	items = slices.DeleteFunc(distinct(items), func(item Item) bool {
		return !strings.HasPrefix(item.Label, typed) && !strings.HasPrefix(item.Label, "${"+typed[1:])
	})
	// A line may end in a bare dollar sign, as a pattern does, or in a price.
	mayEnd := typed == "$" || body.CountDigits(typed[1:]) > 0
	return replacing(span, onRequestIf(mayEnd, untilFinished(typed, items)))
}

func placeholders(b index.Body) []Item {
	var items []Item
	argument := func(label string, mark body.Mark) {
		items = append(items, Item{Label: label, Kind: Name, Detail: "argument", Doc: explain.Mark(b, mark)})
	}
	dialect := b.Host.Body
	if dialect.TakesArguments(b.Scope) {
		argument(body.AllArguments, body.Mark{Kind: body.All})
		for position, name := range b.Names {
			if dialect.Arguments.Names {
				argument("$"+name, body.Mark{Kind: body.Named, Position: position})
			}
		}
	}
	for _, variable := range dialect.Variables {
		if variable.In&b.Scope != 0 {
			label := "${" + variable.Name + "}"
			items = append(items, Item{Label: label, Kind: Name, Detail: "variable", Doc: variable.Doc})
		}
	}
	// The hosts count differently, so numbers are offered only where it is known which one will read them.
	if dialect.TakesArguments(b.Scope) && b.Certain {
		for position := range argumentsInUse(b) + 1 {
			label := "$" + strconv.Itoa(position+dialect.Arguments.First)
			argument(label, body.Mark{Kind: body.Numbered, Position: position})
		}
	}
	return items
}

// argumentsInUse counts the arguments that a body uses, from the first up to the first that it does not.
func argumentsInUse(b index.Body) int {
	used := map[int]bool{}
	for _, mark := range b.Marks() {
		if mark.Kind == body.Numbered || mark.Kind == body.Indexed || mark.Kind == body.Named {
			used[mark.Position] = true
		}
	}
	count := 0
	for used[count] {
		count++
	}
	return count
}
