package diagnostics

import (
	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Fix is one way to resolve a finding.
type Fix struct {
	Title string
	// Safe says that it needs no guess about what the author meant. It is only the rule's claim until the
	// finding has been through Checker.Prove.
	Safe bool
	// OnlyOnRequest keeps it out of any run of many fixes, even one that takes suggestions.
	OnlyOnRequest bool
	// Change is worked out only when it is wanted.
	Change func() text.Change
}

// MayChange declares what the finding's safe fixes may reword or remove. Without it, that is the underlined text.
// A fix that loses any other word or value is offered only as a suggestion.
func (f *Finding) MayChange(places ...text.Place) *Finding {
	f.changeable = places
	return f
}

// Fix offers edits that need no guess. They may reword only the underlined text, unless MayChange says more.
func (f *Finding) Fix(title string, edits ...text.Edit) *Finding {
	return f.Offer(true, title, edits...)
}

// Suggest offers edits that assume what the author meant.
func (f *Finding) Suggest(title string, edits ...text.Edit) *Finding {
	return f.Offer(false, title, edits...)
}

// Offer adds a fix. With no edits it adds nothing.
func (f *Finding) Offer(safe bool, title string, edits ...text.Edit) *Finding {
	if len(edits) == 0 {
		return f
	}
	return f.OfferChange(safe, title, func() text.Change { return text.Change{Edits: edits} })
}

// OfferChange adds a fix that is costly to work out, or that creates or moves files.
func (f *Finding) OfferChange(safe bool, title string, change func() text.Change) *Finding {
	f.Fixes = append(f.Fixes, Fix{Title: english.Printable(title), Safe: safe, Change: change})
	return f
}

// OnlyOnRequest marks the last fix as one that only starts the work, such as an empty file. In bulk, it would hide
// the finding and leave the fault.
func (f *Finding) OnlyOnRequest() *Finding {
	f.Fixes[len(f.Fixes)-1].OnlyOnRequest = true
	return f
}

// Possible turns an edit that may not be possible into a list of one or none.
func Possible(edit text.Edit, ok bool) []text.Edit {
	if !ok {
		return nil
	}
	return []text.Edit{edit}
}

// DidYouMean finds the name that a word is a slip for, and the words to end a message with.
func DidYouMean(kind vocab.Ref, word string, names []string) (near, question string) {
	near = vocab.Renamed[kind][word]
	if near == "" {
		near, _ = english.Nearest(word, names)
	}
	if near == "" {
		return "", ""
	}
	return near, "; did you mean " + english.Quote(near) + "?"
}

// SuggestName offers to put a name in place of another, if there is one.
func (f *Finding) SuggestName(at text.Place, near string) *Finding {
	if near == "" {
		return f
	}
	return f.Suggest("Change to "+english.Quote(near), at.Replace(near))
}
