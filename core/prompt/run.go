package prompt

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/vocab"
)

// run is the first turn of one run in Open Design. Any of its three assets may be nil.
type run struct {
	*Prompt
	snapshot              *index.Snapshot
	skill, plugin, design *index.Asset
}

func ofRun(snapshot *index.Snapshot, assets []*index.Asset) (*Prompt, error) {
	r := &run{Prompt: newPrompt(host.OpenDesign), snapshot: snapshot}
	for _, a := range assets {
		if err := r.choose(a); err != nil {
			return nil, err
		}
	}
	r.dropWhatDoesNotLoad()
	chosenDesign := r.design
	if r.design == nil && r.plugin != nil {
		r.design = r.resolve(vocab.DesignRef, r.plugin.Plugin.OD("context", "designSystem", "ref").String())
	}
	slot, referred := r.skillSlot()
	r.addDesign()
	r.addCraft(referred)
	r.add(slot)
	r.addPlugin()
	for _, a := range []*index.Asset{chosenDesign, r.skill, r.plugin} {
		r.leaveOut(a)
	}
	r.addSideFiles(slot, referred)
	return r.Prompt, nil
}

func (r *run) choose(a *index.Asset) error {
	slot, noun := &r.skill, "skill"
	if a.Plugin != nil {
		slot, noun = &r.plugin, "plugin"
	} else if a.Design != nil {
		slot, noun = &r.design, "design system"
	}
	if *slot != nil && (*slot).Key != a.Key {
		return fmt.Errorf("a run in Open Design has one %s, and both %s and %s were given",
			noun, english.Quote((*slot).Stem()), english.Quote(a.Stem()))
	}
	*slot = a
	return nil
}

func (r *run) dropWhatDoesNotLoad() {
	drop := func(slot **index.Asset, reason string) {
		if reason != "" {
			r.note("Open Design does not load %s (%s), so nothing of it is sent.",
				english.Quote((*slot).Stem()), reason)
			r.leaveOut(*slot)
			*slot = nil
		}
	}
	if r.skill != nil {
		drop(&r.skill, r.skill.VerdictOf(host.OpenDesign).Dropped())
	}
	if r.plugin != nil {
		drop(&r.plugin, r.plugin.Plugin.Refusal())
	}
	if r.design != nil {
		drop(&r.design, r.design.Design.Unlisted())
	}
}

// resolve loads the asset that the plugin names. It is nil for an empty name, and for one that is not in the workspace.
func (r *run) resolve(kind vocab.Ref, name string) *index.Asset {
	if name = js.Trim(name); name == "" {
		return nil
	}
	if entry, found := r.snapshot.Catalog.Resolve(kind, name, r.plugin); found {
		if a := r.snapshot.Asset(entry.Key); a != nil {
			return a
		}
	}
	r.note("The plugin names the %s %s, which is not in this workspace and is not counted.", kind, english.Quote(name))
	return nil
}

// skillSlot gives the one skill that is sent, and its asset if the plugin named it by a ref.
func (r *run) skillSlot() (slot Part, referred *index.Asset) {
	if r.plugin != nil {
		switch entry, isLocal := r.plugin.RunSkill(); {
		case isLocal:
			slot = r.pluginFile("skill", path.Join(r.plugin.Folder, plugin.InFolder(entry.Str)))
		case entry != nil:
			referred = r.resolve(vocab.SkillRef, entry.Str)
			slot = skillPart(referred)
		}
	}
	if slot.File == "" {
		return skillPart(r.skill), nil
	}
	if r.skill != nil && r.skill.Skill.File.Path != slot.File {
		r.note("A run has one skill, and the plugin's own skill takes that place. So %s is not sent, "+
			"but the craft sections that it asks for are.", english.Quote(r.skill.Stem()))
	}
	return slot, referred
}

func skillPart(a *index.Asset) Part {
	if a == nil || a.Skill == nil {
		return Part{}
	}
	file := a.Skill.File
	return Part{Part: "skill", File: file.Path, Text: js.Trim(file.Text[a.Skill.Lines.Body:])}
}

// pluginFile reads a Markdown file as the plugin loader does. Behind a byte order mark it finds no frontmatter.
func (r *run) pluginFile(name, key string) Part {
	file, err := r.plugin.Disk.Read(key)
	if err != nil {
		return Part{}
	}
	content := file.Text
	if _, after, isClosed := strings.Cut(content, "\n---"); isClosed && strings.HasPrefix(content, "---") {
		content = after
	}
	return Part{Part: name, File: key, Text: js.Trim(content)}
}

// addSideFiles says which files the model can find. Only the note before a skill's body names their folder.
func (r *run) addSideFiles(slot Part, referred *index.Asset) {
	owner := cmp.Or(referred, r.skill)
	if owner == nil || owner.Skill.File.Path != slot.File {
		if slot.File != "" && len(r.plugin.NamedSideFiles()) > 0 {
			r.note("The skill names side files, and Open Design never tells the model where a plugin's files are.")
		}
		return
	}
	for _, ref := range owner.NamedSideFiles() {
		if key := path.Join(owner.Folder, ref.Name); !slices.Contains(r.OnDemand, key) {
			r.OnDemand = append(r.OnDemand, key)
		}
	}
}
