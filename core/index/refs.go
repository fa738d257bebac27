package index

import (
	"iter"
	"path"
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
		schema.Walk(document.Root, document.Field, func(site *schema.Site) {
			if site.Field.Ref != vocab.NoRef && site.Field.ReadBy(document.Hosts) && site.Field.Accepts(site.Node) && js.Trim(site.Node.Str) != "" {
				for _, ref := range siteRefs(site) {
					// A path that loses the merge is never followed.
					ref.Mention = ref.Mention || ref.IsPath() && document.Field == vocab.Skill && !a.Plugin.Supplies(ref.Place)
					refs = append(refs, ref)
				}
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

func placeholderRefs(query *tree.Node, mention bool) []Ref {
	var refs []Ref
	for _, placeholder := range plugin.Placeholders(query) {
		refs = append(refs, Ref{Kind: vocab.InputRef, Name: placeholder.Name, Place: placeholder.Place, Mention: mention})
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
		if prompt := p.Skill.Root.Get("od", "example_prompt"); prompt.Is(tree.String) && !p.Supplies(prompt.Place) {
			refs = append(refs, placeholderRefs(prompt, true)...)
		}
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
		ref.Name = js.Lowered(ref.Name)
	case vocab.SkillRef, vocab.DesignRef:
		ref.Name = js.Trim(ref.Name)
		ref.Mention = ref.Kind == vocab.SkillRef && !ref.Declares && plugin.IsPathLike(ref.Name) // that is a finding of its own
	case vocab.FileRef:
		if ref.Name = js.Trim(ref.Name); strings.Contains(ref.Name, "//") || strings.HasPrefix(ref.Name, "data:") {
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
func (a *Asset) AllRefs() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		more := true
		add := func(ref Ref) { more = more && yield(ref) }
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
	if d.Fixture != nil {
		inSheet(d.Fixture.Sheet)
	}
	if d.Prose != nil {
		for _, mention := range d.Prose.Mentions {
			add(Ref{Kind: vocab.TokenRef, Name: mention.Name, Place: d.Prose.File.Place(mention.Span), Mention: true})
		}
	}
}

// RefAt finds the narrowest reference that a cursor touches.
func (a *Asset) RefAt(file *text.File, offset int) (ref Ref, found bool) {
	for each := range a.AllRefs() {
		if each.File == file && each.Span.Touches(offset) && (!found || each.Span.Len() < ref.Span.Len()) {
			ref, found = each, true
		}
	}
	return ref, found
}
