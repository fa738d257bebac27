package plugin

import (
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/tree"
)

// Tile is what the gallery shows on a plugin's card.
type Tile string

// The tiles, in the order in which the gallery tries them.
const (
	Clip     Tile = "a clip"
	Player   Tile = "an audio player"
	Picture  Tile = "a picture"
	Page     Tile = "the preview page"
	Example  Tile = "the first example output"
	Showcase Tile = "the design system's showcase"
	Letter   Tile = "the first letter of its title"
)

// InGallery reports whether the plugin has a card.
func (p *Plugin) InGallery() bool { return p.OD("kind").String() != "atom" && !p.OD("hidden").IsTrue() }

// Tile mirrors the gallery's choice. For a bundled plugin the daemon may add a clip of its own.
func (p *Plugin) Tile() Tile {
	preview, baked := p.OD("preview"), p.OD("bakedPreview")
	kind := strings.ToLower(preview.Get("type").String())
	has := func(key string) bool { return preview.Get(key).String() != "" }
	isBaked := baked.Get("poster").String() != "" && baked.Get("video").String() != ""
	switch {
	case isBaked, kind == "video", has("video"):
		return Clip
	case kind == "audio", has("audio"):
		return Player
	case kind == "image", has("poster"), has("gif"):
		return Picture
	case kind == "html" && has("entry"):
		return Page
	case len(p.OD("useCase", "exampleOutputs").Elements()) > 0:
		return Example
	case p.isDesignSystem():
		return Showcase
	}
	return Letter
}

func (p *Plugin) isDesignSystem() bool {
	facets := append(p.Manifest.Get("tags").Strings(), p.OD("mode"))
	return slices.ContainsFunc(facets, func(facet *tree.Node) bool {
		return strings.EqualFold(facet.String(), "design-system")
	})
}

// RelativeMedia lists the card's pictures, clips and sounds that are no URL. They go to the browser as
// written, which looks for them beside the app's own page.
func (p *Plugin) RelativeMedia() []tree.Entry {
	var media []tree.Entry
	for _, key := range []string{"poster", "video", "gif", "audio"} {
		entry, _ := p.OD("preview").Entry(key)
		address := js.Trim(entry.Value.String())
		if address != "" && !isURL(address) {
			media = append(media, entry)
		}
	}
	return media
}

// isURL also takes a route of the daemon, such as that of a plugin's own assets.
func isURL(address string) bool {
	return strings.Contains(address, "//") || strings.HasPrefix(address, "data:") || strings.HasPrefix(address, "/api/")
}

// IsPage reports whether a path names an HTML file.
func IsPage(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".html") || strings.HasSuffix(name, ".htm")
}
