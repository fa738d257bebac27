package designs

import (
	"path"

	"od-lsp/core/design"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const (
	userPackage       = ".od/" + examplePackage
	publishedMetadata = `{ "status": "` + design.Published + `" }` + "\n"
)

var draftDesignSystem = &diagnostics.Rule{
	Name:     "draft-design-system",
	Severity: vocab.Warning,
	Summary:  "A design system in Open Design's data folder is not published.",
	Why: "It is listed and previewed, but a project refuses it and a run leaves it out of the prompt. " +
		"Its id is `user:` and its folder's name.",
	Bad: diagnostics.Example{userPackage + vocab.ProseFile: "# Harbor\n"},
	Good: diagnostics.Example{userPackage + vocab.ProseFile: "# Harbor\n"}.
		And(userPackage+vocab.MetadataFile, publishedMetadata),
	Check: onPackage(func(p *diagnostics.Pass) {
		if !p.IsDraft() || p.Design.Unlisted() != "" {
			return
		}
		metadata, at := p.Design.Metadata, p.DesignFile().FirstLine()
		if metadata.Valid() && metadata.Root.Get("status") != nil {
			at = metadata.Root.Get("status").Place
		}
		finding := p.Report(at, `%s is a draft, so no project can use it. To publish it, edit %s to have "status": %q`,
			index.UserPrefix+p.Design.ID, vocab.MetadataFile, design.Published)
		suggestPublishing(p, finding)
	}),
}

func suggestPublishing(p *diagnostics.Pass, finding *diagnostics.Finding) {
	const title = "Publish it"
	metadata, status := p.Design.Metadata, tree.NewString(design.Published)
	switch {
	case !p.Listing.Has(vocab.MetadataFile):
		file := &text.File{Path: path.Join(p.Folder, vocab.MetadataFile), Text: publishedMetadata}
		finding.OfferChange(false, title, func() text.Change { return text.Change{Creates: []*text.File{file}} })
	case !metadata.Valid() || !metadata.Root.Is(tree.Map):
	case metadata.Root.Get("status") == nil:
		finding.Suggest(title, jsondoc.AddEntry(metadata.Root, "status", status))
	default:
		finding.Suggest(title, metadata.Root.Get("status").Replace(status.JSON("")))
	}
}
