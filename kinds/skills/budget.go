package skills

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/pathkey"
	"od-lsp/core/prompt"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// sizeRules are about what a skill costs in the prompt.
var sizeRules = []*diagnostics.Rule{listOverflows, skillTooLarge, unmentionedReference}

var listOverflows = &diagnostics.Rule{
	Name:     "skill-list-overflows",
	Severity: vocab.Warning,
	Summary:  "The skills of one folder or plugin do not fit in the list that a host shows the model.",
	Why: "The model then sees only the names of some skills, or does not see them at all, and so does not choose " +
		"them. Only this folder or plugin is counted, and the user's other skills take room too. The finding is " +
		"reported on the first skill.",
	Bad:        manySkills(16, strings.Repeat("Lists the tides. ", 58)),
	Good:       manySkills(1, "Lists the tides."),
	CheckNames: checkBudgets,
}

func manySkills(count int, description string) diagnostics.Example {
	example := diagnostics.Example{}
	for i := range count {
		name := fmt.Sprintf("tide-%02d", i+1)
		example[".github/skills/"+name+"/SKILL.md"] = "---\nname: " + name + "\ndescription: " + description + "\n---\n"
	}
	return example
}

func checkBudgets(p *diagnostics.Pass, catalog *index.Catalog) {
	if p.Skill == nil || p.IsFile() {
		return
	}
	for _, verdict := range p.Verdicts.Certain() {
		if verdict.Host.Budget == nil {
			continue
		}
		sources, whose := sourcesAround(p.Asset, verdict)
		// One skill speaks for them all, so that the others need not read their neighbours.
		folders := skillFolders(p.Disk, sources)
		for first := range folders {
			if first == verdict.Place.Key {
				checkBudget(p, catalog, verdict, folders, whose)
			}
			break
		}
	}
}

// sourcesAround gives the folders of skills that a host takes together with the asset's, and what they are called.
func sourcesAround(a *index.Asset, verdict index.Verdict) (sources []string, whose string) {
	if verdict.Scanned() && !verdict.Place.InsidePlugin {
		return []string{verdict.Root.Path}, "in " + pathkey.Shown(a.Project(), verdict.Root.Path)
	}
	if plugin := a.PluginOf(verdict.Host); plugin != nil {
		return plugin.Sources(host.Skills), "of the plugin " + english.Quote(plugin.Name)
	}
	return nil, ""
}

// skillFolders yields each source that is a skill, and the skills directly in the others.
func skillFolders(disk index.Disk, sources []string) iter.Seq[string] {
	isSkill := func(folder string) bool { return disk.List(folder).Has(vocab.SkillFile) }
	return func(yield func(string) bool) {
		for _, source := range sources {
			if isSkill(source) && !yield(source) {
				return
			}
			for _, item := range disk.List(source) {
				folder := path.Join(source, item.Name)
				if item.Kind != index.Regular && item.Name[0] != '.' && isSkill(folder) && !yield(folder) {
					return
				}
			}
		}
	}
}

func checkBudget(
	p *diagnostics.Pass, catalog *index.Catalog, verdict index.Verdict, folders iter.Seq[string], whose string,
) {
	// No host has a budget that fewer skills can fill.
	const few = 12
	all := slices.Compact(slices.Sorted(folders))
	if len(all) < few {
		return
	}
	var listings []host.Listing
	for _, folder := range all {
		if listing, isListed := catalog.ListingBeside(p.Asset, verdict, folder); isListed {
			listings = append(listings, listing)
		}
	}
	slices.SortFunc(listings, func(a, b host.Listing) int { return strings.Compare(a.Name, b.Name) })
	budget := verdict.Host.Budget
	usage := budget.Fit(listings)
	if len(usage.Cut) == 0 {
		return
	}
	const shown = 12
	loss := "lists " + english.Some(usage.Cut, shown) + " without a description"
	if budget.LeavesOut {
		loss = "leaves out " + english.Some(usage.Cut, shown)
	}
	const message = "the %d skills %s need about %d %s in the list of skills that the model sees, but %s has room " +
		"for only %d %[4]s, so it %[7]s. Shorten the descriptions, or offer fewer skills"
	finding := p.Report(p.Skill.File.FirstLine(), message,
		len(listings), whose, usage.Wanted, budget.Unit, verdict.Host, budget.Size, loss)
	finding.Subjects = []string{verdict.Host.ID}
}

var skillTooLarge = &diagnostics.Rule{
	Name:     "skill-over-token-limit",
	Severity: vocab.Warning,
	Summary:  "A skill's body is larger than `max-skill-tokens` in the config.",
	Why:      "The whole body is sent each time that the skill is used. There is no limit unless the config sets one.",
	Bad:      withBody("Read the table, and list each tide.\n").And(vocab.ConfigFile, "max-skill-tokens: 5\n"),
	Good:     withBody("List the tides.\n").And(vocab.ConfigFile, "max-skill-tokens: 5\n"),
	Check: func(p *diagnostics.Pass) {
		limit := p.Config.MaxSkillTokens()
		if p.Skill == nil || limit == 0 {
			return
		}
		if tokens := prompt.EstimateTokens(js.Trim(p.Skill.File.Text[p.Skill.Lines.Body:])); tokens > limit {
			p.Report(p.Skill.File.FirstLine(), `this skill's body has about %d tokens, and "max-skill-tokens" in %s `+
				`allows %d. Move sections into files in "references/", which the model reads only when it needs them`,
				tokens, vocab.ConfigFile, limit)
		}
	},
}

func withBody(body string) diagnostics.Example {
	const header = "---\nname: tide\ndescription: Lists the tides.\n---\n"
	return diagnostics.Example{exampleFolder + vocab.SkillFile: header + body}
}

const exampleFolder = ".claude/skills/tide/"
