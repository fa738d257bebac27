package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Inert says how to turn a document into one that only shows itself.
type Inert struct {
	// Policy is its content security policy.
	Policy string
	// Style is added at the end of its head.
	Style string
	// Address gives what stands for the address of a picture, and CSS does the same for those in CSS.
	Address, CSS func(string) string
	// Sheet gives the text of a linked style sheet, or nothing.
	Sheet func(address string) string
}

// Rewrite removes all that would run, navigate or fetch. It fails only on a document that is nested too deeply.
func (in Inert) Rewrite(source string) (string, error) {
	document, err := html.ParseWithOptions(strings.NewReader(source), html.ParseOptionEnableScripting(false))
	if err != nil {
		return "", err
	}
	for _, node := range slices.Collect(document.Descendants()) {
		in.disarm(node)
	}
	for node := range document.Descendants() {
		if node.Type == html.ElementNode && node.Data == "head" { // which the parser always supplies
			in.furnish(node)
			break
		}
	}
	var out strings.Builder
	err = html.Render(&out, document)
	return out.String(), err
}

var (
	activeElements = []string{
		"script", "meta", "base", "link", "iframe", "frame", "frameset", "object", "embed", "applet", "portal",
		"fencedframe", "noembed", "noframes", "plaintext", "xmp",
	}
	pictureAttributes = []string{"src", "href", "poster", "background"}
	activeAttributes  = []string{
		"srcset", "imagesrcset", "action", "formaction", "ping", "target", "autofocus", "manifest", "attributionsrc",
	}
)

func attribute(node *html.Node, name string) string {
	for _, each := range node.Attr {
		if each.Key == name {
			return each.Val
		}
	}
	return ""
}

func styleElement(css string) *html.Node {
	style := &html.Node{Type: html.ElementNode, Data: "style"}
	style.AppendChild(&html.Node{Type: html.TextNode, Data: StyleText(css)})
	return style
}

// StyleText spells CSS so that it cannot end the <style> element that holds it.
func StyleText(css string) string { return strings.ReplaceAll(css, "</", `<\/`) }

func (in Inert) disarm(node *html.Node) {
	switch {
	case node.Type == html.CommentNode:
		node.Parent.RemoveChild(node)
	case node.Type == html.TextNode && node.Parent.Data == "style":
		node.Data = StyleText(in.CSS(node.Data))
	case node.Type != html.ElementNode:
	case slices.Contains(activeElements, node.Data) || animatesLink(node):
		if node.Data == "link" && strings.EqualFold(attribute(node, "rel"), "stylesheet") {
			node.Parent.InsertBefore(styleElement(in.Sheet(attribute(node, "href"))), node)
		}
		node.Parent.RemoveChild(node)
	default:
		in.disarmAttributes(node)
	}
}

// animatesLink holds for an SVG element, such as <set>, that would give a link its address back.
func animatesLink(node *html.Node) bool {
	animated := strings.ToLower(strings.TrimSpace(attribute(node, "attributeName")))
	return strings.HasSuffix(animated, "href") || slices.Contains(activeAttributes, animated)
}

func (in Inert) disarmAttributes(node *html.Node) {
	node.Attr = slices.DeleteFunc(node.Attr, func(each html.Attribute) bool {
		return strings.HasPrefix(each.Key, "on") || slices.Contains(activeAttributes, each.Key)
	})
	for i, each := range node.Attr {
		switch {
		case each.Key == "href" && (node.Data == "a" || node.Data == "area"):
			node.Attr[i].Val = "about:srcdoc#link" // it still looks like a link, and leads nowhere
		case slices.Contains(pictureAttributes, each.Key):
			node.Attr[i].Val = in.Address(each.Val)
		case each.Key == "style" || strings.Contains(each.Val, "url("):
			node.Attr[i].Val = in.CSS(each.Val)
		}
	}
}

func (in Inert) furnish(head *html.Node) {
	policy := &html.Node{Type: html.ElementNode, Data: "meta", Attr: []html.Attribute{
		{Key: "http-equiv", Val: "Content-Security-Policy"}, {Key: "content", Val: in.Policy},
	}}
	head.InsertBefore(policy, head.FirstChild)
	head.AppendChild(styleElement(in.Style))
}
