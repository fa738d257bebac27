package completion

import (
	"strings"

	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// inQuery offers the inputs after an open {{.
func inQuery(v index.View, content text.Span, offset int) []Item {
	source := v.File.Text
	span := wordAround(source, offset, content, js.IsNameByte)
	before := strings.TrimRight(source[content.Start:span.Start], " ")
	if v.Asset.Plugin == nil || !strings.HasSuffix(before, "{{") {
		return nil
	}
	closer := "}}"
	if strings.HasPrefix(strings.TrimLeft(source[span.End:content.End], " "), closer) {
		closer = ""
	}
	var items []Item
	for _, input := range v.Asset.Plugin.OD("inputs").Elements() {
		name := input.Get("name").String()
		if vocab.InputName.Fits(name) {
			items = append(items, Item{
				Label: name, Kind: Name, Detail: "input", Doc: explain.Input(input), Template: literal(name + closer),
			})
		}
	}
	return replacing(span, distinct(items))
}
