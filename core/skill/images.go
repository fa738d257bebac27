package skill

import (
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	markdown "github.com/yuin/goldmark/text"

	"od-lsp/core/text"
)

var inlineParser = parser.NewParser(
	parser.WithBlockParsers(parser.DefaultBlockParsers()...),
	parser.WithInlineParsers(parser.DefaultInlineParsers()...),
	parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
)

// ImagesIn lists the images with a relative path that a renderer finds in a Markdown body. Unlike a Text's links,
// they include a stand-in such as ![alt](url), which a renderer takes at its word.
func ImagesIn(file *text.File, bodyStart int) []Link {
	body := file.Text[bodyStart:]
	if !strings.Contains(body, "![") {
		return nil
	}
	var images []Link
	source := []byte(body)
	document := inlineParser.Parse(markdown.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the callback never fails
		image, isImage := node.(*ast.Image)
		if !isImage || !entering {
			return ast.WalkContinue, nil
		}
		address, err := url.Parse(string(image.Destination))
		if err == nil && address.Scheme == "" && address.Path != "" && !strings.HasPrefix(address.Path, "/") {
			images = append(images, Link{Span: destinationOf(image, body).Shift(bodyStart), Path: address.Path})
		}
		return ast.WalkContinue, nil
	})
	return images
}

// destinationOf searches from the image's block, since the parser keeps no offset. A definition may also lie above it.
func destinationOf(image *ast.Image, body string) text.Span {
	var block ast.Node = image
	for block.Type() != ast.TypeBlock {
		block = block.Parent()
	}
	written := string(image.Destination)
	for _, from := range []int{block.Lines().At(0).Start, 0} {
		for _, lead := range []string{"](", "](<", "]: ", ""} {
			if i := strings.Index(body[from:], lead+written); i >= 0 {
				start := from + i + len(lead)
				return text.Span{Start: start, End: start + len(written)}
			}
		}
	}
	return text.Span{}
}
