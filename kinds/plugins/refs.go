package plugins

import (
	"od-lsp/core/index"
	"od-lsp/core/plugin"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Refs gives the names that are repeated outside their own fields, and the inputs that queries hold.
func (m model) Refs() []index.Ref {
	refs := impliedRefs(m.asset.Plugin)
	for _, query := range m.asset.Plugin.Queries() {
		refs = append(refs, placeholderRefs(query, false)...)
	}
	return refs
}

func placeholderRefs(query *tree.Node, mention bool) []index.Ref {
	var refs []index.Ref
	for _, found := range plugin.Placeholders(query) {
		refs = append(refs, index.Ref{Kind: vocab.InputRef, Name: found.Name, Place: found.Place, Mention: mention})
	}
	return refs
}

// impliedRefs finds the names that a plugin repeats outside the fields that are meant for them.
func impliedRefs(p *plugin.Plugin) []index.Ref {
	var refs []index.Ref
	if p.Claude != nil && p.Claude.Root.Get("name").Is(tree.String) {
		name := p.Claude.Root.Get("name")
		refs = append(refs, index.Ref{Kind: vocab.PluginRef, Name: name.Str, Place: name.Content(), Declares: true})
	}
	if p.Skill != nil {
		prompt := p.Skill.Root.Get("od", "example_prompt")
		if prompt.Is(tree.String) && !p.Supplies(prompt.Place) {
			refs = append(refs, placeholderRefs(prompt, true)...)
		}
	}
	// A surface with one of these ids replaces the one that the host would add.
	for _, id := range p.OD("genui", "surfaces").Column("id") {
		refs = append(refs, index.NameAfter(id, "__auto_diff_review_", vocab.StageRef)...)
		refs = append(refs, index.NameAfter(id, "__auto_connector_", vocab.ConnectorRef)...)
	}
	return refs
}
