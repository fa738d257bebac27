package prompt

import (
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// craftRequest is one section that an asset asks for.
type craftRequest struct {
	slug string
	from *index.Asset
	why  string
}

func (r *run) craftRequests(referred *index.Asset) []craftRequest {
	var requests []craftRequest
	ask := func(from *index.Asset, noun string, slugs ...string) {
		why := "asked for by the " + noun + " " + from.Stem()
		for _, slug := range slugs {
			requests = append(requests, craftRequest{js.Lowered(slug), from, why})
		}
	}
	var deck *index.Asset
	askAsSkill := func(a *index.Asset) {
		if a == nil || a.Skill == nil {
			return
		}
		if registered := a.Skill.Registered(nil); registered != nil {
			ask(a, "skill", registered.Craft...)
			if registered.Mode.Value == "deck" {
				deck = a
			}
		}
	}
	askAsSkill(r.skill)
	if r.plugin != nil {
		listed := r.plugin.Plugin.OD("context", "craft")
		if listed == nil && r.plugin.Plugin.Skill != nil {
			listed = r.plugin.Plugin.Skill.Root.Get("od", "craft", "requires")
		}
		ask(r.plugin, "plugin", tree.Texts(listed.Strings())...)
	}
	askAsSkill(referred)
	if r.design != nil {
		ask(r.design, "design system", r.designCraft("applies")...)
	}
	if deck != nil {
		requests = append(requests, craftRequest{"typography", deck, "added because the skill's mode is deck"})
	}
	return requests
}

func (r *run) designCraft(key string) []string {
	if r.design == nil || !r.design.Design.UsesManifest() {
		return nil
	}
	var slugs []string
	for _, slug := range r.design.Design.Manifest.Get("craft", key).Strings() {
		slugs = append(slugs, js.Lowered(slug.Str))
	}
	return slugs
}

func (r *run) addCraft(referred *index.Asset) {
	var seen, unmeasured []string
	for _, request := range r.craftRequests(referred) {
		if slices.Contains(seen, request.slug) {
			continue
		}
		seen = append(seen, request.slug)
		slug := english.Quote(request.slug)
		entry, found := r.snapshot.Catalog.Resolve(vocab.CraftRef, request.slug, request.from)
		switch {
		case slices.Contains(r.designCraft("exemptions"), request.slug):
			r.note("The design system exempts the craft section %s, so it is not sent, although it is %s.",
				slug, request.why)
		case !found || entry.Planned || entry.Blank:
			r.note("The craft section %s is %s, and has no text, so nothing is sent.", slug, request.why)
		case entry.Path == "":
			unmeasured = append(unmeasured, slug)
		default:
			if file, err := request.from.Disk.Read(entry.Path); err == nil {
				r.add(Part{Part: "craft", File: file.Path, Text: js.Trim(file.Text), Note: request.why})
			}
		}
	}
	if len(unmeasured) > 0 {
		r.note("Open Design also sends its own craft sections %s. %s", english.List(unmeasured, "and"), needsCheckout)
	}
}

const needsCheckout = `To count them, name a checkout under "roots: open-design" in ` + vocab.ConfigFile + "."
