package index

import (
	"slices"

	"od-lsp/core/body"
	"od-lsp/core/host"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Body is the text below an asset's frontmatter, as one target gets it.
type Body struct {
	body.Body
	host.Target
	File *text.File
	// Start is the offset in File at which the text begins.
	Start int
}

// Place turns a span of the body's text into a place in its file.
func (b Body) Place(span text.Span) text.Place { return b.File.Place(span.Shift(b.Start)) }

// Marks lists all that the host acts on.
func (b Body) Marks() []body.Mark { return b.Host.Body.Marks(b.Body) }

// Send gives the text that the host sends for a call, and where it cuts that text.
func (b Body) Send(call body.Call) body.Sent { return b.Host.Body.Send(b.Body, call) }

// Bodies gives the body for each target whose treatment of bodies is known, the certain targets first.
func (a *Asset) Bodies() []Body {
	if a.Prompt == nil {
		return nil
	}
	file, start := a.Prompt.File, a.Prompt.Lines.Body
	var names []string
	for _, word := range host.ClaudeWords(a.Prompt.Written.Get("arguments")) {
		names = append(names, word.Text)
	}
	var bodies []Body
	for _, verdict := range a.Verdicts {
		if verdict.Host.Body != nil {
			written := body.Body{Text: file.Text[start:], Scope: a.scopeFor(verdict), Names: names}
			bodies = append(bodies, Body{Body: written, Target: verdict.Target, File: file, Start: start})
		}
	}
	return bodies
}

// scopeFor takes a file outside the host's roots for a plugin's, since it has a manifest or may get one elsewhere.
func (a *Asset) scopeFor(verdict Verdict) body.Scope {
	isItsManifest := func(clue host.Clue) bool { return clue.Host == verdict.Host && clue.IsManifest() }
	inPlugin := !verdict.Scanned() || verdict.Place.InsidePlugin || slices.ContainsFunc(a.Clues, isItsManifest)
	scopes := map[vocab.Ref]body.Scope{
		vocab.SkillRef: body.Skills, vocab.CommandRef: body.Commands, vocab.SubagentRef: body.Subagents,
	}
	if inPlugin {
		return scopes[a.Prompt.Kind] & body.Plugins
	}
	return scopes[a.Prompt.Kind] &^ body.Plugins
}
