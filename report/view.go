package report

import (
	"path"

	"od-lsp/core/index"
	"od-lsp/core/plugin"
	"od-lsp/core/skill"
	"od-lsp/core/vocab"
)

// Subject is one skill, plugin or design system of an asset.
type Subject struct {
	*index.Asset
	Kind vocab.Ref
}

// SubjectAt picks what a path means, for a folder that may be several things.
func SubjectAt(snapshot *index.Snapshot, key string) (Subject, bool) {
	for _, asset := range snapshot.Around(key) {
		switch name := path.Base(key); {
		case asset.Skill != nil && key == asset.Skill.File.Path:
			return Subject{asset, vocab.SkillRef}, true
		case asset.Plugin != nil && (asset.Design == nil || name == vocab.PluginFile):
			return Subject{asset, vocab.PluginRef}, true
		case asset.Design != nil:
			return Subject{asset, vocab.DesignRef}, true
		case asset.Skill != nil:
			return Subject{asset, vocab.SkillRef}, true
		}
	}
	return Subject{}, false
}

func kindID(kind vocab.Ref) string {
	return map[vocab.Ref]string{vocab.SkillRef: "skill", vocab.PluginRef: "plugin", vocab.DesignRef: "design-system"}[kind]
}

func orNull[T comparable](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}

func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

// View prints, on one line, what the hosts make of a subject.
func (p *Printer) View(s Subject) {
	view := object{"kind": kindID(s.Kind)}
	switch s.Kind {
	case vocab.SkillRef:
		view["open-design"], view["dsh"] = registeredView(registered(s.Asset)), harnessView(s.Skill.Harness(false))
	case vocab.PluginRef:
		addPluginView(view, s.Asset)
	default:
		addDesignView(view, s.Asset)
	}
	p.json(view, "")
}

func registered(a *index.Asset) *skill.Registered {
	if a.IsFile() {
		return nil
	}
	return a.Skill.Registered(a.Examples())
}

func registeredView(r *skill.Registered) object {
	if r == nil {
		return object{"loads": false}
	}
	return object{
		"loads": true, "id": r.ID, "description": r.Description, "triggers": orEmpty(r.Triggers), "mode": r.Mode.Value, "surface": r.Surface,
		"platform": orNull(r.Platform.Value), "scenario": r.Scenario.Value, "category": orNull(r.Category), "craftRequires": orEmpty(r.Craft),
		"critiquePolicy": orNull(r.CritiquePolicy), "featured": r.Featured, "designSystemRequired": r.NeedsDesignSystem,
		"examplePrompt": r.ExamplePrompt, "derived": orEmpty(r.Derived),
	}
}

func harnessView(h skill.Harness) object {
	if h.Dropped != "" {
		return object{"loads": false, "reason": h.Dropped}
	}
	return object{"loads": true, "name": h.Name, "description": h.Description, "whenToUse": orNull(h.WhenToUse),
		"modelInvocable": h.ModelInvocable, "userInvocable": h.UserInvocable}
}

func addPluginView(view object, a *index.Asset) {
	state := a.PluginStatus().State
	if view["loads"] = state != index.Dropped; state == index.Dropped {
		return
	}
	view["id"], view["valid"], view["pipeline"] = a.Plugin.ID(), state == index.Loads, nil
	view["capabilitiesRequired"], view["restrictedGrants"], view["digest"] = a.Plugin.Capabilities(), a.Plugin.Grants(), a.Plugin.Digest()
	if pipeline := a.Plugin.Pipeline(); len(pipeline) > 0 {
		source := string(plugin.Declared)
		if len(a.Plugin.Stages) == 0 {
			source = "scenario"
		}
		view["pipeline"] = object{"source": source, "stages": pipeline}
	}
}

func addDesignView(view object, a *index.Asset) {
	d := a.Design
	view["id"], view["listed"], view["manifestValid"], view["selfCheck"], view["contract"] = d.ID, d.Unlisted() == "", nil, d.SelfCheck(), d.Contract()
	if d.Manifest != nil {
		view["manifestValid"] = d.Manifest.Fits()
	}
	if d.Unlisted() == "" {
		card := d.Card()
		view["title"], view["category"], view["summary"], view["surface"] = card.Title, card.Category, card.Summary, card.Surface
	}
}

// List prints every asset with its host, root, rank and state.
func (p *Printer) List(snapshot *index.Snapshot, assets []*index.Asset, asJSON bool) {
	rows, objects := [][]string{{"KIND", "NAME", "HOST", "ROOT", "RANK", "PATH", "STATE"}}, []object{}
	for _, asset := range assets {
		for _, status := range snapshot.Catalog.Statuses(asset) {
			root, rank, winner := "", 0, ""
			if asset.Root.Holds == status.Kind {
				root, rank = p.path(asset.Root.Path), asset.Root.Rank
			}
			if status.Winner != "" {
				winner = p.path(status.Winner)
			}
			file := p.path(status.Place.File.Path)
			rows = append(rows, []string{kindID(status.Kind), status.Name, status.Host.ID(), dash(orNull(root)), dash(orNull(rank)), file, status.Describe(p.From)})
			objects = append(objects, object{"kind": kindID(status.Kind), "name": status.Name, "host": status.Host.ID(), "root": orNull(root), "rank": orNull(rank),
				"path": file, "state": status.State, "reason": orNull(status.Reason), "shadowedBy": orNull(winner)})
		}
	}
	switch {
	case asJSON:
		p.json(object{"assets": objects}, "")
	case len(objects) == 0:
		p.WriteString("No skill, plugin or design system was found.\n")
	default:
		p.table("", rows)
	}
}
