package frontmatter

import (
	"regexp"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// headingLine leaves out a line such as "# model: opus", which is a key that was switched off.
var headingLine = regexp.MustCompile(`^#{1,6} +[^\sa-z]`)

// SwallowedHeading is Overrun for a block that is valid YAML, since YAML takes the body's headings for comments.
// The signs are a heading after the last key, and a blank line above the ---, which a Markdown rule needs.
func SwallowedHeading(file *text.File, block Block) *text.Problem {
	problem := Overrun(file, block)
	if problem == nil {
		return nil
	}
	_, stop := endOfKeys(file, 1)
	aboveFence := file.Slice(file.LineAt(block.Header.End - 1))
	hasTitleBelow := strings.HasPrefix(js.TrimStart(file.Text[block.Body:]), "# ")
	if !headingLine.MatchString(file.Slice(stop)) || js.Trim(aboveFence) != "" || hasTitleBelow {
		return nil
	}
	return problem
}
