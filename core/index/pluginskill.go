package index

import (
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// WhySkillIsEmpty says why a plugin's first local skill, though it is there, gives no text. Otherwise it is empty.
func (a *Asset) WhySkillIsEmpty() string {
	locals := a.Plugin.LocalSkills()
	if len(locals) == 0 {
		return ""
	}
	item, spelt, presence := a.Listing.Find(plugin.InFolder(locals[0].Str))
	isEmptyFile := item.Kind == Regular && item.Size == 0 && a.Files[spelt] == nil
	if presence == Present && (item.Kind == Directory || isEmptyFile) {
		return "this is a folder or an empty file"
	}
	if !a.Plugin.ReadsOwnSkill() || a.Plugin.OD("kind").String() == "atom" {
		return ""
	}
	if js.Trim(a.Skill.File.Text[a.Plugin.Skill.Body:]) == "" {
		return vocab.SkillFile + " has no body below its frontmatter"
	}
	return ""
}

// RunSkill is the one entry of od.context.skills that reaches the agent, or nil: the
// path of the first local skill if that gives a body, and otherwise the first ref.
func (a *Asset) RunSkill() (entry *tree.Node, isLocal bool) {
	if locals := a.Plugin.LocalSkills(); len(locals) > 0 && !plugin.Climbs(locals[0].Str) {
		_, _, presence := a.Listing.Find(plugin.InFolder(locals[0].Str))
		if presence != Absent && presence != OtherCase && a.WhySkillIsEmpty() == "" {
			return locals[0], true
		}
	}
	if refs := a.Plugin.SkillRefs(); len(refs) > 0 {
		return refs[0], false
	}
	return nil, false
}
