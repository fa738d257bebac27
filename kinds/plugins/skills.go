package plugins

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var skillNotInjected = &diagnostics.Rule{
	Name:     "skill-not-injected",
	Severity: vocab.Warning,
	Summary:  "The agent never gets one of a plugin's skills.",
	Why: "A run gets one skill: the first local `path` in `od.context.skills`, or else the first `ref`. The plugin's " +
		"own `SKILL.md` is not loaded by `compat`, nor by a `ref` to the plugin's own name.",
	Bad:  diagnostics.Plugin(`"mode": "prototype"`).And(exampleSkillPath, exampleSkill),
	Good: diagnostics.Plugin(wired).And(exampleSkillPath, exampleSkill),
	Check: onPlugin(func(p *diagnostics.Pass) {
		var soundRefs []*tree.Node
		for _, entry := range p.Plugin.OD("context", "skills").Elements() {
			reported := checkSkillEntry(p, entry)
			if ref := entry.Get("ref"); !reported && js.Trim(ref.String()) != "" {
				soundRefs = append(soundRefs, ref)
			}
		}
		checkLocalSkills(p)
		checkSkillRefs(p, soundRefs)
		checkOwnSkillIsListed(p)
	}),
}

// checkSkillEntry reports an entry that the host reads otherwise than its author means, and says whether it did.
func checkSkillEntry(p *diagnostics.Pass, entry *tree.Node) bool {
	file, ref := entry.Get("path"), entry.Get("ref")
	isLocal := strings.Contains(file.String(), "/")
	switch {
	case ref == nil && !isLocal && js.Trim(file.String()) != "":
		reportBarePath(p, entry)
	case isLocal && js.Trim(ref.String()) != "":
		finding := p.Report(ref.Content(), `this entry has a "ref", so Open Design looks for an installed skill and `+
			`never reads %s. Remove the "ref" to use the file`,
			english.Quote(file.Str))
		suggestRemoval(p, finding, "Remove the ref", entry, entry.Key("ref"))
	case file == nil && plugin.IsPathLike(ref.String()):
		edits := []text.Edit{entry.Key("ref").Content().Replace("path")}
		if !strings.Contains(ref.Str, "/") {
			edits = append(edits, ref.File.Insert(ref.Content().Span.Start, "./"))
		}
		p.Report(ref.Content(), `"ref" takes the id of an installed skill, not a path, so the agent never gets this `+
			`file. Use the key "path" for a file`).Suggest(`Change the key to "path"`, edits...)
	case file == nil && meansOwnSkill(p, ref):
		p.Report(ref.Content(), `"ref" names an installed skill, so the agent never gets this plugin's own %s. Use `+
			`the key "path" to name that file`,
			vocab.SkillFile).Suggest("Point at "+plugin.OwnSkill, entry.Replace(`{ "path": "`+plugin.OwnSkill+`" }`))
	default:
		return false
	}
	return true
}

func reportBarePath(p *diagnostics.Pass, entry *tree.Node) {
	file := entry.Get("path")
	if path.Ext(file.Str) == ".md" {
		p.Report(file.Content(), "Open Design treats a path with no slash as the id of an installed skill, so the "+
			`agent never gets this file. Start the path with "./"`).
			Fix("Write ./"+file.Str, file.File.Insert(file.Content().Span.Start, "./"))
		return
	}
	p.Report(file.Content(), `"od plugin doctor" accepts a "path" with no slash, but the agent never gets the skill. `+
		`Use the key "ref" for an installed skill`).
		Formerly("unknown-skill", file.Str).
		Suggest(`Change the key to "ref"`, entry.Key("path").Content().Replace("ref"))
}

// meansOwnSkill reports whether a ref is the plugin's own name, under which no skill is installed.
func meansOwnSkill(p *diagnostics.Pass, ref *tree.Node) bool {
	isUnlisted := p.Plugin.Skill != nil && len(p.Plugin.LocalSkills()) == 0
	return isUnlisted && ref != nil && ref.String() == p.Plugin.ID() && !p.InRoot(vocab.SkillRef)
}

func checkLocalSkills(p *diagnostics.Pass) {
	locals := p.Plugin.LocalSkills()
	if len(locals) == 0 {
		return
	}
	first := locals[0].Content()
	if emptiness := p.WhySkillIsEmpty(); emptiness != "" {
		p.Report(first, "%s, so the agent gets no instructions", emptiness)
	}
	for _, later := range locals[1:] {
		p.Report(later.Content(), `Open Design reads only the first skill that has a local "path", so the agent `+
			"never gets this skill. Merge it into the first skill, or remove it").
			See(first, "the one that is read").OnceFor("later path")
	}
}

func checkSkillRefs(p *diagnostics.Pass, refs []*tree.Node) {
	winner, isLocal := p.RunSkill()
	kind := `the first "ref"`
	if isLocal {
		kind = `the one with a local "path"`
	}
	for _, ref := range refs {
		if ref != winner {
			p.Report(ref.Content(), "a run gets only one skill, which is %s, so the agent never gets %s",
				kind, english.Quote(ref.Str)).See(winner.Content(), "the one that is used").OnceFor("later ref")
		}
	}
}

func checkOwnSkillIsListed(p *diagnostics.Pass) {
	if p.Plugin.Skill == nil || p.Plugin.OD("kind").String() == "atom" {
		return
	}
	entries := p.Plugin.OD("context", "skills")
	listsAny := len(entries.Column("path"))+len(entries.Column("ref")) > 0
	hasSlip := slices.ContainsFunc([]string{"context", "skills", "path"}, func(key string) bool {
		return misspelt(p, nil, key)
	})
	if listsAny || hasSlip || mistyped(entries, tree.List) {
		return
	}
	addition := appendTo(p, tree.NewMap().SetString("path", plugin.OwnSkill), "context", "skills")
	p.Report(p.Plugin.NamePlace(), `"od.context.skills" does not list %q, so the agent never gets the instructions `+
		"in that file. Add the file to the list",
		plugin.OwnSkill).Suggest("Add "+plugin.OwnSkill+" to od.context.skills", addition...)
}
