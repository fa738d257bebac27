package index

import (
	"iter"
	"path"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/schema"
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

// NameAfter finds the name that follows a prefix in a string, if there is one.
func NameAfter(node *tree.Node, prefix string, kind vocab.Ref) []Ref {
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
		connector := NameAfter(node, vocab.ConnectorPrefix, vocab.ConnectorRef)
		server := NameAfter(node, "mcp:", vocab.ServerRef)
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
		for model := range ModelsOf[MentionsLazily](a) {
			model.Mentions(add)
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
