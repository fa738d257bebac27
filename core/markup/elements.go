package markup

import (
	"strings"

	"golang.org/x/net/html"

	"od-lsp/core/text"
)

// Address is a URL that a page loads.
type Address struct {
	URL string
	// Span is the URL as written, or its whole tag if it is spelt with character references.
	Span text.Span
}

// Resources lists what the elements of a page load: pictures, media, scripts, style sheets and frames.
func Resources(source string) []Address {
	var addresses []Address
	tokens := html.NewTokenizer(strings.NewReader(source))
	for at := 0; tokens.Next() != html.ErrorToken; {
		tag := text.Span{Start: at, End: at + len(tokens.Raw())}
		at = tag.End
		for _, url := range loadedBy(tokens.Token()) {
			span := tag
			if i := strings.Index(source[tag.Start:tag.End], url); i >= 0 {
				span = text.Span{End: len(url)}.Shift(tag.Start + i)
			}
			addresses = append(addresses, Address{url, span})
		}
	}
	return addresses
}

func loadedBy(element html.Token) []string {
	var urls []string
	isStyleSheet := false
	for _, attribute := range element.Attr {
		if attribute.Key == "rel" && strings.Contains(strings.ToLower(attribute.Val), "stylesheet") {
			isStyleSheet = true
		}
	}
	for _, attribute := range element.Attr {
		loads := attribute.Key == "src" || attribute.Key == "poster" || attribute.Key == "href" && isStyleSheet
		if url := strings.TrimSpace(attribute.Val); loads && url != "" {
			urls = append(urls, url)
		}
	}
	return urls
}
