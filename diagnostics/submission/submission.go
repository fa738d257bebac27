// Package submission holds the rules that predict a pull request to Open Design: what its CI enforces, what its
// guides ask for, and what its artifact linter says of example pages. They run only for an asset that is submitted.
package submission

import (
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// Rules lists the rules about the repository's demands.
func Rules() []*diagnostics.Rule {
	return []*diagnostics.Rule{
		fileTooLarge, javaScriptFile, namedOrchestrator, frontmatterFailsCI, inexactCraft, framedExample,
		officialMetadata, missingFromRoster, packageFailsCI, brandExtension, invalidRuntime, websiteBuildFails,
		scaffoldLeftover, skillGuide, templateGuide, designGuide, pluginGuide, guideAdvice,
	}
}

const ciFails = "so Open Design's CI fails"

// on runs a check for an asset of one of some homes, or with none named of any.
func on(check func(*diagnostics.Pass), homes ...index.Home) func(*diagnostics.Pass) {
	return func(p *diagnostics.Pass) {
		home := p.Home()
		// A folder of a skill root counts even with no skill in it. Any other may only share a file's name.
		isSkillFolder := home == index.SkillHome || home == index.TemplateHome
		isAsset := isSkillFolder || p.Skill != nil || p.Plugin != nil || p.Design != nil || p.Craft != nil
		// The asset around a nested skill answers for its files.
		if isAsset && (len(homes) == 0 && home != index.NestedHome || slices.Contains(homes, home)) {
			check(p)
		}
	}
}

// assetPlace is where a finding about the asset as a whole goes.
func assetPlace(p *diagnostics.Pass) text.Place {
	switch {
	case p.Design != nil:
		return p.DesignFile().FirstLine()
	case p.Plugin != nil && (p.Home() == index.PluginHome || p.Skill == nil):
		return p.Plugin.NamePlace()
	case p.Skill != nil:
		return p.Skill.NamePlace()
	case p.Craft != nil:
		return p.Craft.FirstLine()
	}
	return absentFile(p, vocab.SkillFile).FirstLine()
}

func absentFile(p *diagnostics.Pass, name string) *text.File {
	return &text.File{Path: p.Folder + "/" + name}
}

// lacks reports whether the asset is known not to have a file by exactly that name.
func lacks(p *diagnostics.Pass, name string) bool {
	_, _, presence := p.Listing.Find(name)
	return presence == index.Absent || presence == index.OtherCase
}

// report records one of the several things that a rule asks for. A baseline knows it by its topic, since many
// share one place.
func report(p *diagnostics.Pass, topic string, at text.Place, format string, args ...any) *diagnostics.Finding {
	finding := p.Report(at, format, args...)
	finding.Subjects = []string{topic}
	return finding
}
