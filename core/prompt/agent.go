package prompt

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/body"
	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
)

// addSkill is for a host that lists each skill for the model, and sends a body once it is used.
func (p *Prompt) addSkill(catalog *index.Catalog, a *index.Asset, h *host.Host, arguments string) {
	verdict := a.VerdictOf(h)
	status, file := catalog.StatusIn(a, verdict), a.Skill.File
	name := english.Quote(status.Name)
	if slices.Contains([]index.State{index.Dropped, index.Shadowed, index.SwitchedOff}, status.State) {
		p.note("%s sends nothing of %s. Its state is: %s.", h.Title(), name, status.Describe(a.Project()))
		p.leaveOut(a)
		return
	}
	if listing, isListed := status.Listing(verdict.Reading); isListed {
		entry := strings.TrimSuffix(listing.Name+": "+listing.Text, ": ")
		p.add(Part{Part: "description", From: file.Path, When: Always, Text: entry, Note: descriptionNote(verdict)})
	} else {
		p.note("%s does not tell the model of %s, so only a user can call it.", h.Title(), name)
	}
	p.addBody(a, h, arguments)
	listed := len(p.LeftOut)
	p.leaveOut(a)
	for _, key := range p.LeftOut[listed:] {
		if strings.Contains(file.Text, path.Base(key)) {
			p.OnDemand = append(p.OnDemand, key)
		}
	}
}

func descriptionNote(verdict index.Verdict) string {
	if limit, isCut := verdict.Exceeded("description"); isCut {
		return fmt.Sprintf("cut from %d characters to %d", limit.Length, limit.Max)
	}
	return "with the name, in the model's list"
}

func (p *Prompt) addBody(a *index.Asset, h *host.Host, arguments string) {
	file := a.Skill.File
	written := js.Trim(file.Text[a.Skill.Lines.Body:])
	bodies := a.Bodies()
	i := slices.IndexFunc(bodies, func(each index.Body) bool { return each.Host == h })
	if i < 0 {
		p.add(Part{Part: "body", File: file.Path, Text: written})
		p.note("od-lsp does not know whether %s changes or cuts a body, so it is shown as it is written.", h)
		return
	}
	// Only a user types arguments. Without any, the model is taken to load the skill, which is when a host cuts it.
	values := map[string]string{body.SkillFolder: a.Folder}
	sent := bodies[i].Send(body.Call{Arguments: arguments, ByModel: arguments == "", Values: values})
	part := Part{Part: "body", File: file.Path, Text: js.Trim(sent.Text[:sent.Kept])}
	if part.Text != written {
		part.File, part.From, part.Note = "", file.Path, "after substitution"
	}
	if sent.Kept < len(sent.Text) {
		line := file.LineNumber(min(len(file.Text), bodies[i].Start+sent.Kept)) + 1
		part.Note = fmt.Sprintf("cut at line %d", line)
		p.note("%s cuts the body at %d %s, on line %d, so the last %d characters are not sent.",
			h.Title(), h.Body.Limit.Size, h.Body.Limit.Unit(), line, js.Units(sent.Text[sent.Kept:]))
	}
	p.add(part)
	if sent.Appendix != "" {
		p.add(Part{Part: "arguments", Text: arguments, Note: "added at the end, as the body has no place for them"})
	}
	for _, command := range sent.Commands {
		p.note("%s runs %s and sends its output. od-lsp never runs it, so that is not counted.",
			h.Title(), english.Quote(command.Text))
	}
}
