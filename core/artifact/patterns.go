package artifact

import (
	"regexp"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// The rules here are one pattern each, over the whole page. A pattern's group is the text to blame.

const iconEmoji = `\x{2728}|\x{1F680}|\x{1F3AF}|\x{26A1}|\x{1F525}|\x{1F4A1}|\x{1F4C8}|\x{1F3A8}|\x{1F6E1}\x{FE0F}|` +
	`\x{1F31F}|\x{1F4AA}|\x{1F389}|\x{1F44B}|\x{1F64C}|\x{2705}|\x{2B50}|\x{1F3C6}`

var (
	emojiAfterTag = js.Regexp(`<(?:h[1-6]|button|li|span class="[^"]*icon[^"]*")[^>]*>[^<]*?(` + iconEmoji + `)`)
	roundedStripe = js.Regexp(`\.[a-z-]+\s*\{[^}]*?(border-left\s*:\s*\d+px\s+solid)\s+[^;]+;` +
		`[^}]*?border-radius\s*:\s*[1-9]`)
	sansHeading = js.Regexp(`(?:h[1-3]|\.h-?(?:hero|xl|lg|md))[^{}]*\{[^}]*?font-family\s*:\s*["']?` +
		`(inter|roboto|arial|-apple-system|system-ui|sf\s+pro)`)
	stockMetric = js.Regexp(`\b(?:10×\s+(?:faster|better|easier)|100×\s+(?:faster|better)|` +
		`3×\s+more\s+(?:productive|efficient)|99\.\d+%\s+uptime|zero[- ]downtime)\b`)
	stockCopy = js.Regexp(`\b(?:feature\s+(?:one|two|three|[123])|lorem\s+ipsum|dolor\s+sit\s+amet|` +
		`placeholder\s+text|sample\s+content)\b`)
	scrollCall       = js.Regexp(`\.(scrollIntoView)\s*\(`)
	placeholderImage = js.Regexp(`<img[^>]+?src=["'](https?://(?:images\.unsplash\.com|placehold\.co|` +
		`placekitten\.com|via\.placeholder\.com|picsum\.photos|loremflickr\.com))`)
)

func (d *document) findInAnyCase(pattern *regexp.Regexp) []text.Span {
	return d.inFile(find(pattern, d.lower)...)
}

func emojiIcons(d *document) []text.Span        { return d.findInAnyCase(emojiAfterTag) }
func leftAccents(d *document) []text.Span       { return d.findInAnyCase(roundedStripe) }
func sansHeadings(d *document) []text.Span      { return d.findInAnyCase(sansHeading) }
func inventedMetrics(d *document) []text.Span   { return d.findInAnyCase(stockMetric) }
func fillerCopy(d *document) []text.Span        { return d.findInAnyCase(stockCopy) }
func placeholderImages(d *document) []text.Span { return d.findInAnyCase(placeholderImage) }
func scrollCalls(d *document) []text.Span       { return d.inFile(find(scrollCall, d.text)...) }
