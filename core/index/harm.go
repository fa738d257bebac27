package index

import (
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/vocab"
)

// Harm is what one mistake costs among a skill's targets.
type Harm struct {
	// Severity is zero if it costs nothing that is worth a finding.
	Severity vocab.Severity
	// Dropping are the targets that drop the skill for it, and Reason is why the first does.
	Dropping host.List
	Reason   string
	// Misreadings say what each certain target that keeps the skill does: "Codex ends the frontmatter here".
	Misreadings []string

	noun string
	// stopping are those of Dropping that do not even start.
	stopping host.List
}

// Harm weighs the faults that pass a test. What a possible target merely reads differently is left out.
func (a *Asset) Harm(concerns func(host.Fault) bool) Harm {
	harm := Harm{noun: a.Noun()}
	for _, verdict := range a.Verdicts {
		drop := slices.IndexFunc(verdict.Faults, func(f host.Fault) bool { return f.Drops && concerns(f) })
		if drop >= 0 && harm.Dropping == nil {
			harm.Reason = verdict.Faults[drop].Words
		}
		if drop >= 0 && verdict.Faults[drop].StopsHost {
			harm.stopping = append(harm.stopping, verdict.Host)
		}
		if drop >= 0 {
			harm.Dropping = append(harm.Dropping, verdict.Host)
		} else if i := slices.IndexFunc(verdict.Faults, concerns); i >= 0 && verdict.Certain {
			harm.Misreadings = append(harm.Misreadings, verdict.Host.Name+" "+verdict.Faults[i].Words)
		}
	}
	if len(harm.Dropping) > 0 {
		harm.Severity = a.SeverityOfLosing(harm.Dropping)
	} else if len(harm.Misreadings) > 0 {
		harm.Severity = vocab.Warning
	}
	return harm
}

// SeverityOfLosing is an error if one of some targets that lose the skill is certain, or if no target keeps it.
func (a *Asset) SeverityOfLosing(hosts host.List) vocab.Severity {
	isSideFile := a.Places[0].IsSideFile() && !slices.ContainsFunc(a.Verdicts, Verdict.Reached)
	if isSideFile && a.Places[0].InsideSkill {
		return vocab.Warning // it may be a sample or a template
	}
	if slices.ContainsFunc(hosts, a.Verdicts.Certain().Hosts().Has) {
		return vocab.Error
	}
	// The format only stands in for another tool, which may be more forgiving.
	if len(a.Verdicts.Keeping()) == 0 && !hosts.Has(host.Format) {
		return vocab.Error
	}
	return vocab.Warning
}

// String is the consequence in words: "Codex and OpenCode drop the skill, and Claude Code reads it as false".
func (h Harm) String() string {
	parts := h.Misreadings
	if len(h.Dropping) > 0 {
		parts = append([]string{h.DropWords()}, parts...)
	}
	return strings.Join(parts, ", and ")
}

// DropWords says that some hosts drop the file.
func (h Harm) DropWords() string {
	hosts := h.Dropping
	if len(h.stopping) > 0 {
		return h.stopping.Do("refuse") + " to start at all"
	}
	if len(hosts) == 1 && hosts.Has(host.Format) {
		return "tools that follow " + host.Format.Name + " may refuse the skill"
	}
	return hosts.Do("drop") + " the " + h.noun
}

// Caused tests a fault for one of some causes.
func Caused(causes ...host.Cause) func(host.Fault) bool {
	return func(fault host.Fault) bool { return slices.Contains(causes, fault.Cause) }
}

// AtKey tests a fault for its key, and for one of some causes.
func AtKey(key string, causes ...host.Cause) func(host.Fault) bool {
	return func(fault host.Fault) bool { return fault.Key == key && slices.Contains(causes, fault.Cause) }
}
