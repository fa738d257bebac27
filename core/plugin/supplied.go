package plugin

import (
	"slices"
	"sort"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Supplies reports whether the value at a place reached the merged manifest.
func (p *Plugin) Supplies(place text.Place) bool {
	if place.File == p.Sidecar.File {
		return true // the top layer always wins
	}
	spans := p.supplied()[place.File]
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End >= place.Span.Start })
	return i < len(spans) && spans[i].Meets(place.Span)
}

// suppliedSpans lists the stretches of each lower layer that reached the merged manifest, in order and apart.
func (p *Plugin) suppliedSpans() map[*text.File][]text.Span {
	var places []text.Place
	p.Manifest.Walk(func(node *tree.Node) {
		if node.File != p.Sidecar.File && !node.Is(tree.Map) {
			places = append(places, node.Place)
		}
	})
	slices.SortFunc(places, func(a, b text.Place) int { return a.Span.Start - b.Span.Start })
	byFile := map[*text.File][]text.Span{}
	for _, place := range places {
		spans := byFile[place.File]
		if last := len(spans) - 1; last >= 0 && spans[last].Meets(place.Span) {
			spans[last].End = max(spans[last].End, place.Span.End)
		} else {
			byFile[place.File] = append(spans, place.Span)
		}
	}
	return byFile
}
