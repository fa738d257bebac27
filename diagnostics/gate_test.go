package diagnostics_test

import (
	"strings"
	"testing"

	"od-lsp/core/text"
	"od-lsp/diagnostics"
	"od-lsp/kinds"
	"od-lsp/tools/fixture"
)

const (
	skillPath    = ".dsh/skills/tide/SKILL.md"
	manifestPath = "plugins/menu/open-design.json"
	soundSkill   = `---
name: tide
description: Lists the tides.
# checked by Mira
license: MIT
metadata: {version: 1.10, ports: [dover, hull]}
---
Read the almanac.
`
	soundManifest = `{ "name": "menu", "version": "1.0.0", "tags": ["say hi"], "od": { "kind": "skill" } }`
)

// careless is a rule that underlines one text, and calls it safe to replace another.
type careless struct{ underlined, old, replacement string }

func (c careless) rule() *diagnostics.Rule {
	return &diagnostics.Rule{Name: "careless", Check: func(p *diagnostics.Pass) {
		for _, file := range p.Files {
			find := func(needle string) text.Place {
				start := strings.Index(file.Text, needle)
				return file.Place(text.Span{Start: start, End: start + len(needle)})
			}
			if strings.Contains(file.Text, c.old) {
				p.Report(find(c.underlined), "careless").Fix("Replace", find(c.old).Replace(c.replacement))
			}
		}
	}}
}

func grade(fixes []diagnostics.Fix) string {
	switch {
	case len(fixes) == 0:
		return "withheld"
	case fixes[0].Safe:
		return "safe"
	}
	return "suggestion"
}

func TestGate(t *testing.T) {
	for name, test := range map[string]struct {
		path string
		fix  careless
		want string
	}{
		"adds quotes":         {skillPath, careless{"name", "license: MIT", `license: "MIT"`}, "safe"},
		"declared value":      {skillPath, careless{"MIT", "MIT", "ISC"}, "safe"},
		"declared key":        {skillPath, careless{"ports", "ports", "harbours"}, "safe"},
		"other value":         {skillPath, careless{"name", "MIT", "ISC"}, "suggestion"},
		"value with its key":  {skillPath, careless{"license", "license: MIT\n", ""}, "suggestion"},
		"spelling":            {skillPath, careless{"name", "1.10", "1.1"}, "suggestion"},
		"comment":             {skillPath, careless{"name", "# checked by Mira\n", ""}, "suggestion"},
		"body":                {skillPath, careless{"name", "the almanac", "it"}, "suggestion"},
		"list becomes text":   {skillPath, careless{"name", "[dover, hull]", `"[dover, hull]"`}, "suggestion"},
		"items change places": {skillPath, careless{"name", "dover, hull", "hull, dover"}, "suggestion"},
		"drops the skill":     {skillPath, careless{"name: tide", "name: tide", "name: Tide"}, "withheld"},
		"breaks the YAML":     {skillPath, careless{"MIT", "MIT", "a: b"}, "withheld"},
		"splits a string":     {manifestPath, careless{"name", `"say hi"`, `"say", "hi"`}, "suggestion"},
		"rejects the plugin":  {manifestPath, careless{`"skill"`, `"skill"`, `"meal"`}, "withheld"},
		"adds an error": {
			manifestPath, careless{"name", `"skill" }`, `"skill", "context": { "atoms": ["zzz"] } }`}, "suggestion",
		},
	} {
		t.Run(name, func(t *testing.T) {
			content := soundSkill
			if test.path == manifestPath {
				content = soundManifest
			}
			tree := fixture.New(t, map[string]string{test.path: content})
			checker := diagnostics.NewChecker(append(kinds.Rules(), test.fix.rule()))
			view := tree.View(test.path)
			var got []string
			for _, finding := range checker.CheckFile(view.Snapshot, view.File.Path) {
				if finding.Rule.Name == "careless" {
					got = append(got, grade(checker.Offers(view.Snapshot, finding)))
				}
			}
			if len(got) != 1 || got[0] != test.want {
				t.Errorf("got %q, want %s", got, test.want)
			}
			plan := checker.FixAll(view.Asset, view.Snapshot.Catalog, diagnostics.Selection{})
			if applied := len(plan.Edits) > 0; applied != (test.want == "safe") {
				t.Errorf("fixing all gives %d rewrites", len(plan.Edits))
			}
		})
	}
}

func TestOneRefusedFixDoesNotHoldBackTheOthers(t *testing.T) {
	tree := fixture.New(t, map[string]string{skillPath: soundSkill})
	checker := diagnostics.NewChecker([]*diagnostics.Rule{
		careless{"MIT", "MIT", "ISC"}.rule(),
		careless{"name", "1.10", "1.1"}.rule(),
		careless{"almanac", "almanac", "chart"}.rule(),
	})
	view := tree.View(skillPath)
	plan := checker.FixAll(view.Asset, view.Snapshot.Catalog, diagnostics.Selection{})
	want := strings.NewReplacer("MIT", "ISC", "almanac", "chart").Replace(soundSkill)
	if len(plan.Edits) != 1 || plan.Edits[0].New != want {
		t.Errorf("got %+v", plan.Edits)
	}
}

func TestAFaultyFixCostsOnlyItself(t *testing.T) {
	faulty := &diagnostics.Rule{Name: "faulty", Check: func(p *diagnostics.Pass) {
		at := p.Skill.NamePlace()
		p.Report(at, "panics").OfferChange(true, "Panic", func() text.Change { panic("boom") })
		p.Report(at, "overlaps").Fix("Overlap", at.Replace("ebb"), at.Replace("flow"))
	}}
	view := fixture.New(t, map[string]string{skillPath: soundSkill}).View(skillPath)
	checker, catalog := diagnostics.NewChecker([]*diagnostics.Rule{faulty}), view.Snapshot.Catalog
	proven := checker.Prove(view.Asset, catalog, checker.Check(view.Asset, catalog))
	if len(proven) != 2 || len(proven[0].Fixes)+len(proven[1].Fixes) > 0 {
		t.Errorf("got %+v", proven)
	}
	if plan := checker.FixAll(view.Asset, catalog, diagnostics.Selection{Unsafe: true}); len(plan.Edits) > 0 {
		t.Errorf("got %+v", plan)
	}
}

func TestAFileThatIsNotUTF8IsNeverEdited(t *testing.T) {
	const gbk, latin = "\xb3\xb1\xcf\xab", "Mar\xe9e"
	for name, content := range map[string]string{
		"skills/tide/SKILL.md": "---\nname: tide\ndescription: Use: " + gbk + "\n---\n",
		skillPath:              "---\nname: Tide\ndescription: Tides.\n---\n" + latin + "\n",
		manifestPath:           `{ "name": "menu", "version": "1.0.0", "title": '` + latin + `', }`,
		".od-lsp.yaml":         "# " + latin + "\nrules:\n\tunknown-key: off\n",
	} {
		t.Run(name, func(t *testing.T) {
			tree := fixture.New(t, map[string]string{name: content})
			findings := tree.Findings()
			if said := strings.Join(tree.Describe(findings), "\n"); !strings.Contains(said, "is not UTF-8") {
				t.Errorf("no finding says so: %s", said)
			}
			for _, finding := range findings {
				for _, fix := range append(diagnostics.MuteFixes(tree.Snapshot(), finding), finding.Fixes...) {
					if len(fix.Change().Edits) > 0 {
						t.Errorf("%q is offered", fix.Title)
					}
				}
			}
			if tree.FixAll(true) {
				t.Error("fixing changed it")
			}
		})
	}
}

func TestABufferIsNotEditedUntilItsFileIsUTF8(t *testing.T) {
	const saved = "---\nname: tide\ndescription: Use: \xb3\xb1\n---\n"
	tree := fixture.New(t, map[string]string{skillPath: saved})
	state := func() (saysSo bool, fixes int) {
		for _, finding := range tree.Findings() {
			saysSo = saysSo || finding.Rule.Name == "invalid-encoding"
			fixes += len(finding.Fixes) + len(diagnostics.MuteFixes(tree.Snapshot(), finding))
		}
		return saysSo, fixes
	}
	tree.Open(tree.Key(skillPath), strings.ToValidUTF8(saved, "\uFFFD"), 1)
	decoded := strings.ToValidUTF8(saved, "潮")
	tree.Type(skillPath, decoded)
	if saysSo, fixes := state(); !saysSo || fixes > 0 {
		t.Errorf("before saving: %d fixes, and %q", fixes, tree.Describe(tree.Findings()))
	}
	tree.Write(skillPath, decoded)
	tree.Touch(tree.Key(skillPath))
	tree.Scan()
	if saysSo, fixes := state(); saysSo || fixes == 0 {
		t.Errorf("after saving: %d fixes, and %q", fixes, tree.Describe(tree.Findings()))
	}
}

func TestAFileWithTwoPathsIsFixedOnce(t *testing.T) {
	tree := fixture.New(t, map[string]string{
		"docs/tide.md":         "---\nname: tide\ndescription: Tides: a week\nod:\n  mode: deck # slides\n---\n",
		"skills/tide/SKILL.md": "-> ../../docs/tide.md",
		skillPath:              "-> ../../../docs/tide.md",
	})
	tree.FixAll(false)
	const want = "---\nname: tide\ndescription: \"Tides: a week\"\nod:\n  # slides\n  mode: deck\n---\n"
	if got := tree.Files()["docs/tide.md"]; got != want {
		t.Errorf("got %q", got)
	}
}
