package index

import (
	"iter"
	"path"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/schema"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Ref is a name or a path written in an asset.
type Ref struct {
	Kind vocab.Ref
	// Name is as the host compares it. A path is relative to the asset's folder.
	Name string
	// Place is the name itself, with no quotes.
	text.Place
	Declares bool
	// Site is the field that holds it, or nil in prose and CSS.
	Site *schema.Site
	// Mention marks a name in prose, which need not exist.
	Mention bool
}

// IsPath reports whether the reference is to a file or a folder.
func (r Ref) IsPath() bool { return r.Kind == vocab.FileRef || r.Kind == vocab.FolderRef }

func (a *Asset) references() []Ref {
	var refs []Ref
	for _, document := range a.Documents {
		refs = append(refs, a.fieldRefs(document)...)
	}
	if a.Marketplace != nil {
		refs = append(refs, sourceRefs(a.Marketplace.Root)...)
	}
	if a.Plugin != nil {
		refs = append(refs, impliedRefs(a.Plugin)...)
		for _, query := range a.Plugin.Queries() {
			refs = append(refs, placeholderRefs(query, false)...)
		}
	}
	if a.Skill != nil {
		for _, link := range a.Skill.Links {
			refs = append(refs, Ref{Kind: vocab.FileRef, Name: link.Path, Place: a.Skill.File.Place(link.Span)})
		}
	}
	return refs
}

// fieldRefs finds the values that the vocabulary marks as names or paths.
func (a *Asset) fieldRefs(document Document) []Ref {
	var refs []Ref
	schema.Walk(document.Root, document.Field, func(site *schema.Site) {
		field := site.Field
		if field.Ref == vocab.NoRef || !field.ReadBy(document.Keys) {
			return
		}
		if !field.Accepts(site.Node) || js.Trim(site.Node.Str) == "" {
			return
		}
		for _, ref := range siteRefs(site) {
			// A path that loses the merge is never followed.
			if ref.IsPath() && document.Field == vocab.Skill && !a.Plugin.Supplies(ref.Place) {
				ref.Mention = true
			}
			refs = append(refs, ref)
		}
	})
	return refs
}

// sourceRefs finds the local folders that a marketplace lists.
func sourceRefs(marketplace *tree.Node) []Ref {
	var refs []Ref
	for _, source := range marketplace.Get("plugins").Column("source") {
		if strings.HasPrefix(source.Str, "./") || strings.HasPrefix(source.Str, "../") {
			refs = append(refs, Ref{Kind: vocab.FolderRef, Name: source.Str, Place: source.Content(), Mention: true})
		}
	}
	return refs
}

func placeholderRefs(query *tree.Node, mention bool) []Ref {
	var refs []Ref
	for _, found := range plugin.Placeholders(query) {
		refs = append(refs, Ref{Kind: vocab.InputRef, Name: found.Name, Place: found.Place, Mention: mention})
	}
	return refs
}

// impliedRefs finds the names that a plugin repeats outside the fields that are meant for them.
func impliedRefs(p *plugin.Plugin) []Ref {
	var refs []Ref
	if p.Claude != nil && p.Claude.Root.Get("name").Is(tree.String) {
		name := p.Claude.Root.Get("name")
		refs = append(refs, Ref{Kind: vocab.PluginRef, Name: name.Str, Place: name.Content(), Declares: true})
	}
	if p.Skill != nil {
		prompt := p.Skill.Root.Get("od", "example_prompt")
		if prompt.Is(tree.String) && !p.Supplies(prompt.Place) {
			refs = append(refs, placeholderRefs(prompt, true)...)
		}
	}
	// A surface with one of these ids replaces the one that the host would add.
	for _, id := range p.OD("genui", "surfaces").Column("id") {
		refs = append(refs, nameAfter(id, "__auto_diff_review_", vocab.StageRef)...)
		refs = append(refs, nameAfter(id, "__auto_connector_", vocab.ConnectorRef)...)
	}
	return refs
}

// nameAfter finds the name that follows a prefix in a string, if there is one.
func nameAfter(node *tree.Node, prefix string, kind vocab.Ref) []Ref {
	name, found := strings.CutPrefix(node.Str, prefix)
	if !found || name == "" {
		return nil
	}
	at := node.Part(text.Span{Start: len(prefix), End: len(node.Str)})
	return []Ref{{Kind: kind, Name: name, Place: at, Mention: true}}
}

func siteRefs(site *schema.Site) []Ref {
	node := site.Node
	ref := Ref{Kind: site.Field.Ref, Name: node.Str, Place: node.Content(), Declares: site.Field.Declares, Site: site}
	switch ref.Kind {
	case vocab.CraftRef:
		ref.Name = js.Lowered(ref.Name)
	case vocab.DesignRef:
		ref.Name = js.Trim(ref.Name)
	case vocab.SkillRef:
		ref.Name = js.Trim(ref.Name)
		ref.Mention = !ref.Declares && plugin.IsPathLike(ref.Name) // that is a finding of its own
	case vocab.FileRef:
		ref.Name = js.Trim(ref.Name)
		if strings.Contains(ref.Name, "//") || strings.HasPrefix(ref.Name, "data:") {
			return nil
		}
		isBareName := !strings.Contains(ref.Name, "/") && path.Ext(ref.Name) != ".md"
		if isBareName && site.Path() == "od.context.skills.path" {
			ref.Kind = vocab.SkillRef
		}
	case vocab.CapabilityRef:
		connector := nameAfter(node, vocab.ConnectorPrefix, vocab.ConnectorRef)
		server := nameAfter(node, "mcp:", vocab.ServerRef)
		return slices.Concat(connector, server, []Ref{ref})
	default:
	}
	return []Ref{ref}
}

// AllRefs adds to Refs those that no rule reads: tokens, and the side files named in a skill's body.
func (a *Asset) AllRefs() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		more := true
		add := func(ref Ref) {
			if more {
				more = yield(ref)
			}
		}
		for _, ref := range a.Refs {
			add(ref)
		}
		if a.Skill != nil {
			a.sideFileRefs(add)
		}
		if a.Design != nil {
			tokenRefs(a.Design, add)
		}
	}
}

// sideFileRefs finds the files that a body names without a link: those that exist, and those
// that Open Design announces.
func (a *Asset) sideFileRefs(add func(Ref)) {
	announced := map[int]bool{}
	for _, span := range a.Skill.SideFiles() {
		announced[span.End] = true
	}
	for _, word := range a.Skill.PathWords() {
		place := a.Skill.File.Place(word.Span)
		if word.Anchor == skill.InPluginFolder {
			continue
		}
		if a.shipsFile(place, word.Anchor) || announced[word.Span.End] && isAnnouncedWhole(place.Text()) {
			add(Ref{Kind: vocab.FileRef, Name: place.Text(), Place: place, Mention: true})
		}
	}
}

// shipsFile reports whether a word names a file of the skill's folder.
func (a *Asset) shipsFile(word text.Place, anchor skill.Anchor) bool {
	item, _, presence := a.Listing.Find(word.Text())
	if presence != Present || item.Kind != Regular {
		return false
	}
	return anchor != skill.Unanchored || skill.NamesOwnFile(word)
}

// isAnnouncedWhole leaves out the tail of another folder's path, which Open Design announces too.
func isAnnouncedWhole(written string) bool {
	return strings.Count(strings.TrimPrefix(written, "./"), "/") == 1 && !strings.HasPrefix(written, "../")
}

func tokenRefs(d *design.Package, add func(Ref)) {
	inSheet := func(sheet *css.Sheet) {
		for _, v := range sheet.Variables {
			add(Ref{Kind: vocab.TokenRef, Name: v.Name, Place: sheet.File.Place(v.NameSpan), Declares: true})
		}
		for _, use := range sheet.Uses {
			add(Ref{Kind: vocab.TokenRef, Name: use.Name, Place: sheet.File.Place(use.Span)})
		}
	}
	if d.Tokens != nil {
		inSheet(d.Tokens.Sheet)
	}
	for _, page := range d.Pages() {
		inSheet(page.Sheet)
	}
	if d.Prose != nil {
		for _, mention := range d.Prose.Mentions {
			at := d.Prose.File.Place(mention.Span)
			add(Ref{Kind: vocab.TokenRef, Name: mention.Name, Place: at, Mention: true})
		}
	}
}

// RefAt finds the narrowest reference that a cursor touches.
func (a *Asset) RefAt(file *text.File, offset int) (ref Ref, found bool) {
	for each := range a.AllRefs() {
		if each.File != file || !each.Span.Touches(offset) {
			continue
		}
		if !found || each.Span.Len() < ref.Span.Len() {
			ref, found = each, true
		}
	}
	return ref, found
}
