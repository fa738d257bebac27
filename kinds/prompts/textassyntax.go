package prompts

import (
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var textReadAsSyntax = &diagnostics.Rule{
	Name:     "text-read-as-syntax",
	Severity: vocab.Warning,
	Also:     orError,
	Summary:  "YAML reads part of unquoted text as a comment, a tag or a merge.",
	Why: "A space and `#` end the text, a leading `!word` disappears, and `<<` merges nothing in some hosts. " +
		"It is an error when a host then drops the file.",
	Bad:  skillFile(".dsh/skills", "---\nname: tide\ndescription: Posts to the #tides channel.\n---\n"),
	Good: skillFile(".dsh/skills", "---\nname: tide\ndescription: \"Posts to the #tides channel.\"\n---\n"),
	Check: onSoundPrompt(func(p *diagnostics.Pass) {
		eachBlockValue(p, func(site *schema.Site) {
			if p.Prompt.LostToHash(site.Key, site.Node) {
				reportHash(p, site)
			}
		})
		for _, site := range StrayTags(p) {
			reportTag(p, site)
		}
		if harm := p.Harm(index.Caused(host.Unmerged)); harm.Severity != 0 {
			merge, _ := p.Prompt.Written.Entry("<<")
			finding := p.Report(merge.Key.Place, "%s; write these keys out", harm)
			finding.Suggest("Write the keys out", frontmatter.Expand(p.Prompt.Written, merge)...)
		}
	}),
}

// eachBlockValue visits the values that a target reads, apart from those between brackets.
func eachBlockValue(p *diagnostics.Pass, visit func(*schema.Site)) {
	document, _ := p.Document(p.Prompt.File)
	schema.Walk(document.Root, document.Field, func(site *schema.Site) {
		if site.Key != nil && site.Field.ReadBy(document.Keys) && site.Parent.Node.Style != tree.Flow {
			visit(site)
		}
	})
}

// yamlReader names, for a message, whoever reads the frontmatter as YAML.
func yamlReader(p *diagnostics.Pass) string {
	if len(p.Verdicts) == 1 && !p.ForOpenDesign() && p.Verdicts[0].Host != host.Format {
		return p.Verdicts[0].Host.Name
	}
	return "a host that uses a YAML parser"
}

func reportHash(p *diagnostics.Pass, site *schema.Site) {
	file := p.Prompt.File
	comment, _ := frontmatter.CommentAfter(site.Node, max(site.Key.Span.End, site.Node.Span.End))
	const message = `"#" starts a comment, so %s reads %s as "%s"`
	kept := english.ShortenMiddle(site.Node.Str, 60)
	finding := p.Report(file.Place(comment), message, yamlReader(p), site.Name(), kept)
	if harm := p.Harm(index.AtKey(site.Path(), host.MissingField, host.WrongType)); len(harm.Dropping) > 0 {
		finding.Message += ", and " + harm.DropWords()
		finding.As(harm.Severity)
	}
	finding.MayChange(site.Node.Place, file.Place(comment))
	meant := js.Squeeze(file.Text[site.Key.Span.End+1 : comment.End])
	// Text that the field cannot take is a value that was commented out.
	if site.Field.Accepts(tree.NewString(meant)) && !site.Field.Declares {
		entry := tree.Entry{Key: site.Key, Value: &tree.Node{Place: file.Place(comment)}}
		isPlainlyText := file.Text[comment.Start+1] != ' ' && len(site.Field.Values) == 0
		quoted := diagnostics.Possible(frontmatter.QuoteValue(entry, meant))
		finding.Offer(isPlainlyText, "Quote the whole text", quoted...)
	}
	finding.Suggest("Move the comment to its own line", frontmatter.MoveComment(file.Place(comment))...)
}

// afterColon is a value as it is written, tag included.
func afterColon(site *schema.Site) text.Place {
	end := tree.Entry{Key: site.Key, Value: site.Node}.Span().End
	file := site.Key.File
	return file.Place(text.TrimSpan(file.Text, text.Span{Start: min(site.Key.Span.End+1, end), End: end}))
}

// StrayTags finds the texts that start with a !word. For Open Design, value-misread reports them.
func StrayTags(p *diagnostics.Pass) []*schema.Site {
	if p.ForOpenDesign() || len(p.Prompt.YAML.Tags) == 0 {
		return nil
	}
	var sites []*schema.Site
	eachBlockValue(p, func(site *schema.Site) {
		source := afterColon(site).Text()
		if site.Node.Is(tree.String) && strings.HasPrefix(source, "!") && !strings.HasPrefix(source, "!!") {
			sites = append(sites, site)
		}
	})
	return sites
}

func reportTag(p *diagnostics.Pass, site *schema.Site) {
	written := afterColon(site)
	word := strings.Fields(written.Text())[0]
	tag := written.File.Place(text.Span{Start: written.Span.Start, End: written.Span.Start + len(word)})
	severity, consequence := vocab.Warning, yamlReader(p)+" drops it from "+site.Name()
	if harm := p.Harm(index.Caused(host.BadYAML)); len(harm.Dropping) > 0 {
		severity, consequence = harm.Severity, harm.DropWords()
	}
	entry := tree.Entry{Key: site.Key, Value: site.Node}
	finding := p.Report(tag, "YAML reads %s as a tag, so %s", english.Quote(word), consequence).As(severity)
	finding.FormerlyAt("value-misread", tag) // every skill outside a root was once Open Design's
	quoted := diagnostics.Possible(frontmatter.QuoteValue(entry, js.Squeeze(written.Text())))
	finding.Suggest("Quote the whole text", quoted...)
}
