package index

import (
	"path"
	"strings"

	"od-lsp/internal/core/css"
	"od-lsp/internal/core/plugin"
	"od-lsp/internal/core/schema"
	"od-lsp/internal/core/text"
	"od-lsp/internal/core/tree"
	"od-lsp/internal/core/vocab"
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
		schema.Walk(document.Root, document.Field, func(site *schema.Site) {
			if site.Field.Ref != vocab.NoRef && site.Field.ReadBy(document.Hosts) && site.Field.Accepts(site.Node) && text.Trim(site.Node.Str) != "" {
				refs = append(refs, siteRefs(site)...)
			}
		})
	}
	if a.Marketplace != nil {
		for _, source := range a.Marketplace.Root.Get("plugins").Column("source") {
			if strings.HasPrefix(source.Str, "./") || strings.HasPrefix(source.Str, "../") {
				refs = append(refs, Ref{Kind: vocab.FolderRef, Name: source.Str, Place: source.Content(), Mention: true})
			}
		}
	}
	if a.Plugin != nil {
		refs = append(refs, impliedRefs(a.Plugin)...)
		for _, query := range a.Plugin.Queries() {
			for _, placeholder := range plugin.Placeholders(query) {
				refs = append(refs, Ref{Kind: vocab.InputRef, Name: placeholder.Name, Place: placeholder.Place})
			}
		}
	}
	if a.Skill != nil {
		for _, link := range a.Skill.Links {
			refs = append(refs, Ref{Kind: vocab.FileRef, Name: link.Path, Place: a.Skill.File.Place(link.Span)})
		}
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
	// A surface with one of these ids replaces the one that the host would add.
	for _, id := range p.OD("genui", "surfaces").Column("id") {
		for prefix, kind := range map[string]vocab.Ref{"__auto_diff_review_": vocab.StageRef, "__auto_connector_": vocab.ConnectorRef} {
			if name, found := strings.CutPrefix(id.Str, prefix); found {
				refs = append(refs, Ref{Kind: kind, Name: name, Place: id.Part(text.Span{Start: len(prefix), End: len(id.Str)}), Mention: true})
			}
		}
	}
	return refs
}

func siteRefs(site *schema.Site) []Ref {
	node := site.Node
	ref := Ref{Kind: site.Field.Ref, Name: node.Str, Place: node.Content(), Declares: site.Field.Declares, Site: site}
	switch ref.Kind {
	case vocab.CraftRef:
		ref.Name = text.Lowered(ref.Name)
	case vocab.SkillRef, vocab.DesignRef:
		ref.Name = text.Trim(ref.Name)
	case vocab.FileRef:
		if ref.Name = text.Trim(ref.Name); strings.Contains(ref.Name, "://") {
			return nil
		}
		if site.Path() == "od.context.skills.path" && !strings.Contains(ref.Name, "/") && path.Ext(ref.Name) != ".md" {
			ref.Kind = vocab.SkillRef
		}
	case vocab.CapabilityRef:
		return append(scopedCapability(node), ref)
	default:
	}
	return []Ref{ref}
}

// scopedCapability gives the id in connector:<id> or mcp:<name>.
func scopedCapability(node *tree.Node) []Ref {
	scope, name, _ := strings.Cut(node.Str, ":")
	kind := map[string]vocab.Ref{"connector": vocab.ConnectorRef, "mcp": vocab.ServerRef}[scope]
	if kind == vocab.NoRef || name == "" {
		return nil
	}
	return []Ref{{Kind: kind, Name: name, Place: node.Part(text.Span{Start: len(scope) + 1, End: len(node.Str)}), Mention: true}}
}

// AllRefs adds to Refs those that no rule reads: tokens, and the side files named in a skill's body.
func (a *Asset) AllRefs() []Ref {
	refs := append([]Ref(nil), a.Refs...)
	if a.Skill != nil {
		linked := map[int]bool{}
		for _, link := range a.Skill.Links {
			linked[link.Span.End] = true
		}
		for _, span := range a.Skill.SideFiles() {
			before := a.Skill.File.Text[:span.Start]
			ownPath := !strings.HasSuffix(before, "/") || strings.HasSuffix(before, "./") && !strings.HasSuffix(before, "../")
			if place := a.Skill.File.Place(span); ownPath && !linked[span.End] {
				refs = append(refs, Ref{Kind: vocab.FileRef, Name: place.Text(), Place: place, Mention: true})
			}
		}
	}
	if a.Design != nil {
		refs = append(refs, a.tokenRefs()...)
	}
	return refs
}

func (a *Asset) tokenRefs() []Ref {
	var refs []Ref
	add := func(sheet *css.Sheet) {
		for _, v := range sheet.Variables {
			refs = append(refs, Ref{Kind: vocab.TokenRef, Name: v.Name, Place: sheet.File.Place(v.NameSpan), Declares: true})
		}
		for _, use := range sheet.Uses {
			refs = append(refs, Ref{Kind: vocab.TokenRef, Name: use.Name, Place: sheet.File.Place(use.Span)})
		}
	}
	if a.Design.Tokens != nil {
		add(a.Design.Tokens.Sheet)
	}
	if a.Design.Fixture != nil {
		add(a.Design.Fixture.Sheet)
	}
	if prose := a.Design.Prose; prose != nil {
		for _, mention := range prose.Mentions {
			refs = append(refs, Ref{Kind: vocab.TokenRef, Name: mention.Name, Place: prose.File.Place(mention.Span), Mention: true})
		}
	}
	return refs
}

// RefAt finds the narrowest reference that a cursor touches.
func (a *Asset) RefAt(file *text.File, offset int) (ref Ref, found bool) {
	for _, each := range a.AllRefs() {
		if each.File == file && each.Span.Touches(offset) && (!found || each.Span.Len() < ref.Span.Len()) {
			ref, found = each, true
		}
	}
	return ref, found
}
