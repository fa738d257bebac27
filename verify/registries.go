package verify

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/skill"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/daemon"
)

// row is one entry of a registry, on either side.
type row struct {
	id      string
	builtIn bool
	// fields is a struct of package daemon. It is nil where only the id is compared.
	fields any
	// key is the file that the model made the row from.
	key string
	// fieldKeys holds, for a row that is made from several files, the file that each field comes from.
	fieldKeys map[string]string
}

// registry is one of the daemon's lists, which it fills from the folders of one name.
type registry struct {
	kind, folder string
	theirs       []row
	// model gives the rows that an entry of a root is expected to make.
	model    func(a *index.Asset, builtIn bool) []row
	compared *int
}

func (v *verifier) compareRegistries() {
	theirs, count := v.state, &v.Compared
	for _, r := range []registry{
		{"skill", "skills", listedSkills(theirs.Skills), modelSkill, &count.Skills},
		{"design template", "design-templates", listedSkills(theirs.Templates), modelSkill, &count.Templates},
		{"design system", host.DesignFolder, listedDesigns(theirs.DesignSystems), modelDesign, &count.DesignSystems},
		{"craft section", host.CraftFolder, listedCraft(theirs.Craft), modelCraft, &count.Craft},
	} {
		v.compareRegistry(r)
	}
	v.noteAssetsOutsideRoots()
}

func (v *verifier) compareRegistry(r registry) {
	ours := v.expectedRows(r)
	outOfReach := 0
	for _, theirs := range r.theirs {
		expected, found := ours[theirs.id]
		delete(ours, theirs.id)
		if theirs.builtIn && v.checkout == "" || !theirs.builtIn && v.data == "" {
			outOfReach++
			continue
		}
		*r.compared++
		if found {
			v.compareRow(r.kind, expected, theirs)
		} else {
			v.differ(Remark{Code: onlyInDaemon, Subject: subject(r.kind, theirs.id),
				Message: "the daemon has it, but od-lsp finds nothing in the daemon's folders that would load under " +
					"that id"})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(ours)) {
		*r.compared++
		message := "od-lsp says that it loads, and the daemon lacks it"
		if !ours[id].builtIn {
			message += ", or hides it because a workspace has claimed it"
		}
		v.differ(Remark{missingInDaemon, subject(r.kind, id), v.relative(ours[id].key), message})
	}
	if outOfReach > 0 {
		v.note(Remark{Code: notCompared, Message: fmt.Sprintf(
			"not compared, as their folder is not on this machine: %s", english.Count(outOfReach, r.kind))})
	}
}

// expectedRows gives each id to its first holder: the data folder comes first, and a root is read in byte order.
func (v *verifier) expectedRows(r registry) map[string]row {
	rows := map[string]row{}
	addFrom := func(base string, builtIn bool) {
		for _, asset := range v.assets {
			if base == "" || path.Dir(asset.Key) != path.Join(base, r.folder) {
				continue
			}
			for _, expected := range r.model(asset, builtIn) {
				if _, taken := rows[expected.id]; !taken {
					expected.builtIn = builtIn
					rows[expected.id] = expected
				}
			}
		}
	}
	addFrom(v.data, false)
	addFrom(v.checkout, true)
	return rows
}

func (v *verifier) compareRow(kind string, ours, theirs row) {
	remark := Remark{Code: fieldDiffers, Subject: subject(kind, ours.id), Path: v.relative(ours.key)}
	if ours.builtIn != theirs.builtIn {
		remark.Message = "the daemon loads it from its other folder"
		v.differ(remark)
		return
	}
	if ours.fields == nil {
		return
	}
	for _, field := range differingFields(ours.fields, theirs.fields) {
		remark.Path = v.relative(cmp.Or(ours.fieldKeys[field.path], ours.key))
		remark.Message = fmt.Sprintf("%s is %s in the daemon, and %s for od-lsp", field.path, field.theirs, field.ours)
		v.differ(remark)
	}
}

// noteAssetsOutsideRoots keeps a user from taking the daemon's agreement for a verdict on their own folder.
func (v *verifier) noteAssetsOutsideRoots() {
	outside := 0
	for _, asset := range v.reported() {
		base := path.Dir(path.Dir(asset.Key))
		isCandidate := asset.Plugin == nil && (asset.Skill != nil || asset.Design != nil)
		if isCandidate && base != v.checkout && base != v.data {
			outside++
		}
	}
	if outside > 0 {
		v.note(Remark{Code: notCompared, Message: fmt.Sprintf(
			"not compared, as the daemon does not look where they lie: %s of this folder",
			english.Count(outside, "asset"))})
	}
}

func listedSkills(skills []daemon.Skill) []row {
	var rows []row
	for _, listed := range skills {
		rows = append(rows, row{id: listed.ID, builtIn: listed.Source == daemon.BuiltIn, fields: listed.SkillFields})
	}
	return rows
}

func modelSkill(a *index.Asset, _ bool) []row {
	if a.Skill == nil || a.IsFile() || path.Base(a.Skill.File.Path) != vocab.SkillFile {
		return nil
	}
	registered := a.Skill.Registered(a.Examples())
	if registered == nil {
		return nil
	}
	rows := []row{{id: registered.ID, fields: skillFields(registered), key: a.Skill.File.Path}}
	for _, id := range registered.Derived {
		rows = append(rows, row{id: id, key: a.Skill.File.Path})
	}
	return rows
}

func skillFields(r *skill.Registered) daemon.SkillFields {
	return daemon.SkillFields{
		Description:          r.Description,
		Triggers:             json.RawMessage(jsondoc.Encode(jsondoc.OrEmpty(r.Triggers), "")),
		Mode:                 r.Mode.Value,
		Surface:              r.Surface,
		Platform:             r.Platform.Value,
		Scenario:             r.Scenario.Value,
		Category:             r.Category,
		CraftRequires:        jsondoc.OrEmpty(r.Craft),
		CritiquePolicy:       r.CritiquePolicy,
		Featured:             r.Featured,
		DesignSystemRequired: r.NeedsDesignSystem,
		ExamplePrompt:        r.ExamplePrompt,
	}
}

func listedDesigns(systems []daemon.DesignSystem) []row {
	var rows []row
	for _, listed := range systems {
		isUsers := strings.HasPrefix(listed.ID, index.UserPrefix)
		rows = append(rows, row{id: listed.ID, builtIn: !isUsers, fields: listed.Card})
	}
	return rows
}

func modelDesign(a *index.Asset, builtIn bool) []row {
	if a.Design == nil || a.Design.Unlisted() != "" {
		return nil
	}
	id := path.Base(a.Key)
	if !builtIn {
		// The daemon shows a claimed package only to a caller that names its workspace.
		if metadata := a.Design.Metadata; metadata.Valid() && metadata.Root.Get("workspaceId").String() != "" {
			return nil
		}
		id = index.UserPrefix + id
	}
	card := a.Design.Card()
	fields := daemon.Card{Title: card.Title, Category: card.Category, Summary: card.Summary, Surface: card.Surface}
	return []row{{id: id, fields: fields, key: a.Design.Prose.File.Path, fieldKeys: cardSources(a.Design)}}
}

// cardSources finds the fields of a card that come from another file than DESIGN.md, in the order of Package.Card.
func cardSources(d *design.Package) map[string]string {
	sources := map[string]string{}
	if d.UsesManifest() {
		for field, key := range map[string]string{"title": "name", "category": "category", "summary": "description"} {
			if d.Manifest.Get(key).String() != "" {
				sources[field] = d.Manifest.File.Path
			}
		}
	}
	for _, field := range []string{"title", "category", "surface"} {
		if d.Metadata.Valid() && d.Metadata.Root.Get(field).Is(tree.String) {
			sources[field] = d.Metadata.File.Path
		}
	}
	return sources
}

// isCraftSlug leaves out the notes in the craft folder, which the daemon lists and no asset can ask for.
func isCraftSlug(id string) bool { return vocab.Slug.Fits(id) && id == strings.ToLower(id) }

func listedCraft(sections []daemon.Named) []row {
	var rows []row
	for _, listed := range sections {
		if isCraftSlug(listed.ID) {
			rows = append(rows, row{id: listed.ID, builtIn: true})
		}
	}
	return rows
}

func modelCraft(a *index.Asset, builtIn bool) []row {
	if a.Craft == nil || !builtIn || !isCraftSlug(a.Stem()) {
		return nil
	}
	return []row{{id: a.Stem(), key: a.Key}}
}
