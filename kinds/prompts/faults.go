package prompts

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// On runs a check only for a subagent, or only for a command.
func On(kind vocab.Ref, check func(*diagnostics.Pass)) func(*diagnostics.Pass) {
	return func(p *diagnostics.Pass) {
		if p.Prompt != nil && p.Prompt.Kind == kind {
			check(p)
		}
	}
}

// ReportFaults makes a check that reports each fault of some causes in the words of the target that meets it.
func ReportFaults(causes ...host.Cause) func(*diagnostics.Pass) {
	return func(p *diagnostics.Pass) {
		if p.Prompt == nil || p.Skill != nil || IsNote(p.Asset) {
			return
		}
		for _, verdict := range p.Verdicts {
			for _, fault := range verdict.Faults {
				if slices.Contains(causes, fault.Cause) && verdict.Miss == host.Found && !IsSetAside(verdict) {
					reportFault(p, verdict, fault)
				}
			}
		}
	}
}

func reportFault(p *diagnostics.Pass, verdict index.Verdict, fault host.Fault) {
	at := placeOf(p.Prompt, fault)
	question := ""
	if fault.Meant != "" {
		question = "; did you mean " + english.Quote(fault.Meant) + "?"
	}
	finding := p.Report(at, "%s %s%s", verdict.Host, fault.Words, question).ErrorIf(fault.Drops || fault.Fails)
	if fault.Cause == host.ExtraTools {
		finding.As(vocab.Info)
	}
	if at.Text() == fault.Item {
		finding.SuggestName(at, fault.Meant) // never in bulk, since it may change what the subagent is permitted
	}
	if fault.Span.Len() > 0 {
		finding.OnceFor(at.Text())
	}
}

// placeOf finds a fault in the file. The host may have read a repaired copy, so an item is looked up by its text.
func placeOf(prompt *index.Prompt, fault host.Fault) text.Place {
	entry, isWritten := prompt.Written.Entry(fault.Key)
	switch {
	case fault.Span.Len() > 0:
		return prompt.File.Place(fault.Span)
	case !isWritten:
		return prompt.File.FirstLine()
	case entry.Value.Key(fault.Item) != nil:
		return entry.Value.Key(fault.Item).Content()
	}
	for _, word := range host.ClaudeWords(entry.Value) {
		if name, _ := word.Rule(); word.Text == fault.Item || name == fault.Item {
			word.Text, word.Span.End = fault.Item, word.Span.Start+len(fault.Item)
			return word.Place()
		}
	}
	for _, node := range append(entry.Value.Strings(), entry.Value) {
		if i := strings.Index(node.Str, fault.Item); i >= 0 && fault.Item != "" {
			return host.Word{Text: fault.Item, Node: node, Span: text.Span{Start: i, End: i + len(fault.Item)}}.Place()
		}
	}
	return entry.Key.Place
}

// CheckDropped reports each target that loses a subagent or a command for a reason that has no rule to itself.
func CheckDropped(p *diagnostics.Pass) {
	if IsNote(p.Asset) {
		return
	}
	for _, verdict := range p.Verdicts {
		if IsSetAside(verdict) || verdict.Miss == host.NotListed {
			continue // the rules about the manifest speak for a file that it leaves out
		}
		if verdict.Miss != host.Found {
			const message = "%s never finds this %s, because %s. Put the file itself directly in %s"
			root := pathkey.Shown(verdict.Root.Project, verdict.Root.Path)
			p.Report(p.Prompt.File.FirstLine(), message, verdict.Host, p.Noun(), verdict.Dropped(), root)
			continue
		}
		isWanted := func(fault host.Fault) bool { return isUnexplainedLoss(p, verdict, fault) }
		if i := slices.IndexFunc(verdict.Faults, isWanted); i >= 0 {
			reportLoss(p, verdict, verdict.Faults[i])
		}
	}
}

func reportLoss(p *diagnostics.Pass, verdict index.Verdict, fault host.Fault) {
	at := placeOf(p.Prompt, fault)
	switch {
	case fault.StopsHost:
		const message = "%s refuses to start at all while this %s is there, because %s"
		p.Report(at, message, verdict.Host, p.Noun(), fault.Words)
	case fault.Drops:
		p.Report(at, "%s drops this %s, because %s", verdict.Host, p.Noun(), fault.Words)
	case fault.Cause == host.FieldsLost:
		p.Report(at, "%s cannot parse the frontmatter, and %s", verdict.Host, fault.Words)
	default:
		p.Report(at, "%s %s", verdict.Host, fault.Words).As(vocab.Warning)
	}
}

func isUnexplainedLoss(p *diagnostics.Pass, verdict index.Verdict, fault host.Fault) bool {
	switch fault.Cause {
	case host.BadName, host.TooLarge:
		return true
	case host.BadYAML, host.NoFrontmatter, host.FieldsLost:
		isFirst := fault.Drops || verdict.Loads()
		return isFirst && p.Prompt.Sound() && !verdict.Has(host.EndsEarly) && len(StrayTags(p)) == 0
	case host.MissingField, host.WrongType, host.UnknownKey, host.TooLong:
		entry, _ := p.Prompt.Written.Entry(fault.Key)
		isCommented := p.Prompt.Sound() && p.Prompt.LostToHash(entry.Key, entry.Value)
		isThere := func(m schema.Mismatch) bool {
			return m.TopKey() == fault.Key || m.Wanted != nil && m.Wanted.Key == fault.Key
		}
		isReported := isCommented || slices.ContainsFunc(p.Documents[0].Mismatches, isThere)
		return fault.Drops && verdict.Fields.Is(tree.Map) && !verdict.Has(host.EndsEarly) && !isReported
	default:
		return false
	}
}

// CheckShadowed reports the first target in which another file takes the name of a subagent or a command.
func CheckShadowed(p *diagnostics.Pass, catalog *index.Catalog) {
	for _, verdict := range p.Verdicts {
		status := catalog.FileStatusIn(p.Asset, verdict)
		// Of two that race, the copy is the one to mend: it kept a name that its file does not bear.
		isOriginal := status.Races && p.Stem() == path.Base(strings.ReplaceAll(status.Name, ":", "/")) &&
			path.Base(status.Winner) != path.Base(p.Key)
		if status.State != index.Shadowed || isOriginal {
			continue
		}
		message := "%s never uses this %s, because %s also has the name %s and takes priority. Rename or remove one " +
			"of them"
		if status.Races {
			message = "%s may not use this %s, because %s also has the name %s and either one may be chosen. Rename " +
				"or remove one of them"
		}
		other := pathkey.Shown(verdict.Root.Project, status.Winner)
		finding := p.Report(status.Place, message, verdict.Host, p.Noun(), other, english.Quote(status.Name))
		finding.See((&text.File{Path: status.Winner}).FirstLine(), "the other file")
		return
	}
}
