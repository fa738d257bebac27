package completion

import (
	"strings"

	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/skill"
	"od-lsp/core/text"
)

// inMention offers the other skills after a slash, a dollar sign or a backtick that starts a word.
func inMention(v index.View, line text.Span, offset int) []Item {
	source := v.File.Text
	span := wordAround(source, offset, line, js.IsNameByte)
	if span.Start == line.Start {
		return nil
	}
	sign, before := source[span.Start-1], source[line.Start:span.Start-1]
	opensCode := sign == '`' && strings.Count(before, "`")%2 == 0
	isCall := (sign == '/' || sign == '$') && skill.StartsWord(before) && !strings.HasSuffix(before, "](")
	if !opensCode && !isCall {
		return nil
	}
	typed := source[span.Start:offset]
	var items []Item
	for _, entry := range v.Snapshot.SkillsBeside(v.Asset) {
		if strings.HasPrefix(entry.Name, typed) {
			doc := explain.Entry(v.Snapshot, entry)
			items = append(items, Item{Label: entry.Name, Kind: Name, Detail: "skill", Doc: doc})
		}
	}
	// Most of these signs start a path, a variable or code, so the list waits until a name seems to be meant.
	const enough = 3
	return replacing(span, onRequestIf(opensCode || len(typed) < enough, untilFinished(typed, items)))
}
