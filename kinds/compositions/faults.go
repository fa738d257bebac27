package compositions

import (
	"fmt"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// fault is one thing that goes wrong in the host. The rule of its name reports it.
type fault struct {
	rule     string
	severity vocab.Severity
	at       text.Place
	// what says what is wrong, and result what follows from it and what to do.
	what, result string
	related      []diagnostics.Related
	fixes        []diagnostics.Fix
}

// draft lets the caller finish the fault that it has just recorded.
type draft struct{ *fault }

func (m *model) record(rule string, severity vocab.Severity, at text.Place, what, result string) draft {
	m.faults = append(m.faults, fault{rule: rule, severity: severity, at: at, what: what, result: result})
	return draft{&m.faults[len(m.faults)-1]}
}

// fail records a fault for which the host refuses the whole asset.
func (m *model) fail(rule string, at text.Place, format string, args ...any) draft {
	return m.record(rule, vocab.Error, at, fmt.Sprintf(format, args...), m.refusal())
}

func (m *model) refusal() string {
	if m.isPreset {
		return "DeepSeek Harness cannot start a conversation with this preset"
	}
	return "DeepSeek Harness does not start"
}

// warn records a fault that the host passes over in silence.
func (m *model) warn(rule string, at text.Place, what, result string) draft {
	return m.record(rule, vocab.Warning, at, what, result)
}

func (d draft) advise(format string, args ...any) draft {
	d.result += ". " + fmt.Sprintf(format, args...)
	return d
}

// didYouMean offers a near name in place of a scalar.
func (d draft) didYouMean(node *tree.Node, near string) {
	d.advise("Did you mean %q?", near).suggest("Change to "+english.Quote(near), frontmatter.Respell(node, near))
}

func (d draft) see(at text.Place, message string) {
	d.related = append(d.related, diagnostics.Related{Place: at, Message: message})
}

func (d draft) suggest(title string, edits ...text.Edit) {
	d.offer(false, title, edits...)
}

func (d draft) offer(isSafe bool, title string, edits ...text.Edit) {
	if len(edits) > 0 {
		change := func() text.Change { return text.Change{Edits: edits} }
		d.fixes = append(d.fixes, diagnostics.Fix{Title: title, Safe: isSafe, Change: change})
	}
}

// reporting finishes a rule with the check that reports the faults of its name.
func reporting(rule diagnostics.Rule) *diagnostics.Rule {
	rule.Check = func(p *diagnostics.Pass) {
		for m := range index.ModelsOf[*model](p.Asset) {
			for _, each := range m.faults {
				if each.rule == rule.Name {
					report(p, each)
				}
			}
		}
	}
	return &rule
}

func report(p *diagnostics.Pass, f fault) {
	finding := p.Report(f.at, "%s, so %s", f.what, f.result).As(f.severity)
	for _, related := range f.related {
		finding.See(related.Place, related.Message)
	}
	for _, fix := range f.fixes {
		finding.OfferChange(fix.Safe, fix.Title, fix.Change)
	}
}

// anchor is the smallest place that stands for a row or an entry: its first key, or the start of its line.
func anchor(node *tree.Node) text.Place {
	switch {
	case len(node.Entries) > 0 && node.Style != tree.Alias:
		return node.Entries[0].Key.Place
	case node.Span.Len() == 0 || strings.Contains(node.Text(), "\n"):
		return node.File.Place(text.TrimSpan(node.File.Text, node.File.LineAt(node.Span.Start)))
	}
	return node.Place
}

// valuePlace is a key's value if that stands on one line, and otherwise the key.
func valuePlace(parent *tree.Node, key string) text.Place {
	value := parent.Get(key)
	if value.Span.Len() == 0 || strings.Contains(value.Text(), "\n") {
		return parent.Key(key).Place
	}
	return value.Place
}
