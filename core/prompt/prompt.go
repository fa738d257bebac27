// Package prompt works out which of an author's words reach the model, and what they cost. It counts a host's own
// wording where the size is known, and never reproduces it.
package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/pathkey"
)

// When says at which point a part is sent.
type When string

// The points at which a part is sent.
const (
	Always When = "always"
	OnUse  When = "on-use"
)

// Part is one piece of a prompt.
type Part struct {
	Part string `json:"part"`
	// File is given for a file that is sent as it is written, and From for a part that is derived from one.
	File string `json:"file,omitempty"`
	From string `json:"from,omitempty"`
	// Chars counts UTF-16 units, without the host's words around the part.
	Chars  int  `json:"chars"`
	Tokens int  `json:"estimatedTokens"`
	When   When `json:"when"`
	// Note says why the part is there, or what is special about it.
	Note string `json:"note,omitempty"`
	// Text is the author's words in it.
	Text string `json:"-"`
}

// Prompt is what one host sends of some assets. Its paths are absolute until RelativeTo is called.
type Prompt struct {
	Host  string `json:"host"`
	Parts []Part `json:"parts"`
	// LeftOut lists the assets' files that are not sent, and OnDemand those of them that the model is led to.
	LeftOut  []string `json:"leftOut"`
	OnDemand []string `json:"onDemand"`
	// Notes are full sentences about what is lost, and about what could not be measured.
	Notes []string `json:"notes"`
}

func newPrompt(h *host.Host) *Prompt {
	return &Prompt{Host: h.ID, Parts: []Part{}, LeftOut: []string{}, OnDemand: []string{}, Notes: []string{}}
}

// add measures a part by its text, unless it has a size already. It leaves out an empty one, as the hosts do.
func (p *Prompt) add(part Part) {
	written := js.Units(part.Text)
	part.Chars = cmp.Or(part.Chars, written)
	part.When = cmp.Or(part.When, OnUse)
	part.Tokens = EstimateTokens(part.Text) + max(0, part.Chars-written)/charsPerToken
	if part.Chars > 0 {
		p.Parts = append(p.Parts, part)
	}
}

func (p *Prompt) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

const charsPerToken = 4

// EstimateTokens takes four ASCII characters for a token, and any other character for one. Models differ.
func EstimateTokens(s string) int {
	ascii, others := 0, 0
	for _, r := range s {
		if r < utf8.RuneSelf {
			ascii++
		} else {
			others++
		}
	}
	return (ascii+charsPerToken-1)/charsPerToken + others
}

// Size is the total of some parts.
type Size struct {
	Chars  int `json:"chars"`
	Tokens int `json:"estimatedTokens"`
}

// Size adds up the parts that are sent at one point.
func (p *Prompt) Size(when When) Size {
	var size Size
	for _, part := range p.Parts {
		if part.When == when {
			size.Chars += part.Chars
			size.Tokens += part.Tokens
		}
	}
	return size
}

// leaveOut lists an asset's files from which no part comes.
func (p *Prompt) leaveOut(a *index.Asset) {
	if a == nil || a.IsFile() {
		return
	}
	sent := map[string]bool{}
	for _, part := range p.Parts {
		sent[cmp.Or(part.File, part.From)] = true
	}
	a.Listing.WalkFiles(a.Folder+"/", func(key string, _ index.Item) {
		if !sent[key] {
			p.LeftOut = append(p.LeftOut, key)
		}
	})
}

// RelativeTo makes each path relative to a folder.
func (p *Prompt) RelativeTo(dir string) {
	shorten := func(key *string) {
		if *key != "" {
			*key = pathkey.Relative(dir, *key)
		}
	}
	for i := range p.Parts {
		shorten(&p.Parts[i].File)
		shorten(&p.Parts[i].From)
	}
	for _, keys := range [][]string{p.LeftOut, p.OnDemand} {
		for i := range keys {
			shorten(&keys[i])
		}
	}
}

// HostOf picks the host for which to show an asset when the user has named none. It is nil for a kind of asset whose
// part in a prompt is not modelled.
func HostOf(a *index.Asset) *host.Host {
	switch {
	case a.Plugin != nil, a.Design != nil:
		return host.OpenDesign
	case a.Skill == nil:
		return nil
	}
	candidates := a.Verdicts.Certain()
	if len(candidates) == 0 {
		candidates = a.Verdicts
	}
	// Of several, one that loads the skill has most to show, and then one whose treatment of a body is known.
	if keeping := candidates.Keeping(); len(keeping) > 0 {
		candidates = keeping
	}
	isModelled := func(v index.Verdict) bool { return v.Host.HasOwnFormat || v.Host.Body != nil }
	return candidates[max(0, slices.IndexFunc(candidates, isModelled))].Host
}

// Of gives what a host sends of some assets. Arguments is what a user types after a skill's name.
func Of(snapshot *index.Snapshot, h *host.Host, assets []*index.Asset, arguments string) (*Prompt, error) {
	if h == host.OpenDesign {
		return ofRun(snapshot, assets)
	}
	p := newPrompt(h)
	for _, a := range assets {
		if a.Skill == nil {
			return nil, fmt.Errorf("%s does not read %s; only Open Design does", h.Title(), english.Quote(a.Stem()))
		}
		p.addSkill(snapshot.Catalog, a, h, arguments)
	}
	return p, nil
}
