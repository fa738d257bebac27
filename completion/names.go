package completion

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// names lists the things that a value can name here.
func (s spot) names() []Item {
	if s.field.Declares {
		return plainNames([]string{s.ownName(s.field)}, "The name of its folder or file.")
	}
	switch s.field.Ref {
	case vocab.CraftRef, vocab.SkillRef, vocab.DesignRef:
		return s.catalogNames()
	case vocab.SubagentRef, vocab.AgentSkillRef:
		return s.callableNames()
	case vocab.FileRef, vocab.FolderRef:
		return s.paths()
	default:
		return s.pluginNames()
	}
}

// ownName is the folder's name if a field names the asset itself, and empty otherwise.
func (s spot) ownName(field *vocab.Field) string {
	if field.NamesAsset() && vocab.KebabName.Fits(s.Asset.Stem()) {
		return s.Asset.Stem()
	}
	return ""
}

func plainNames(names []string, doc string) []Item {
	var items []Item
	for _, name := range names {
		items = append(items, Item{Label: name, Kind: Name, Doc: doc})
	}
	return distinct(items)
}

func (s spot) catalogNames() []Item {
	catalog, kind := s.Snapshot.Catalog, s.field.Ref
	visible, _ := catalog.Visible(kind, s.Asset)
	var items []Item
	for _, entry := range visible {
		winner, _ := catalog.Resolve(kind, entry.ID(), s.Asset)
		if winner == entry && !entry.Planned && !entry.Blank {
			doc := explain.Entry(s.Snapshot, entry)
			items = append(items, Item{Label: entry.ID(), Kind: Name, Detail: kind.String(), Doc: doc})
		}
	}
	return items
}

// callableNames lists the subagents or the skills that a coding agent can find from here.
func (s spot) callableNames() []Item {
	kind, subagents := s.field.Ref, s.Asset.NamingHost().Subagents
	var items []Item
	for _, entry := range s.Snapshot.Catalog.Callable(kind, s.Asset) {
		name := entry.FullName()
		if entry.IsSkill() {
			name = entry.Name // the parts of one plugin need no prefix for its skills
		}
		if !entry.IsSkill() || !entry.IsManual || !subagents.SkipsManualSkills {
			doc := explain.Entry(s.Snapshot, entry)
			items = append(items, Item{Label: name, Kind: Name, Detail: kind.String(), Doc: doc})
		}
	}
	if kind == vocab.SubagentRef {
		for _, builtIn := range subagents.BuiltIn {
			items = append(items, Item{Label: builtIn.Name, Kind: Name, Detail: "built-in subagent", Doc: builtIn.Doc})
		}
	}
	return distinct(items)
}

// pluginNames lists the things that have a meaning only in a plugin.
func (s spot) pluginNames() []Item {
	plugin := s.Asset.Plugin
	if plugin == nil {
		return nil
	}
	switch s.field.Ref {
	case vocab.AtomRef:
		return s.atoms()
	case vocab.CapabilityRef:
		return s.capabilities()
	case vocab.StageRef:
		return s.stages()
	case vocab.ConnectorRef:
		return plainNames(tree.Texts(plugin.Connectors()), "A connector declared under `od.connectors`.")
	case vocab.ServerRef:
		return plainNames(tree.Texts(plugin.Servers()), "An MCP server declared under `od.context.mcp`.")
	default:
		return nil
	}
}

func (s spot) atoms() []Item {
	taskKind := s.Asset.Plugin.TaskKind()
	suitsTheTask := func(atom vocab.Atom) bool { return slices.Contains(atom.TaskKinds, taskKind) }
	var items []Item
	for _, atom := range withFirst(vocab.Atoms, suitsTheTask) {
		items = append(items, Item{Label: atom.Name, Kind: Name, Detail: "atom", Doc: explain.Atom(atom)})
	}
	return append(items, plainNames(s.Asset.Config.ExtraAtoms(), "An atom that the config adds.")...)
}

func (s spot) capabilities() []Item {
	names := vocab.Names(vocab.Capabilities)
	for _, id := range s.Asset.Plugin.Connectors() {
		if vocab.GrantableConnector.Fits(id.Str) {
			names = append(names, vocab.ConnectorPrefix+id.Str)
		}
	}
	var items []Item
	for _, name := range names {
		items = append(items, Item{Label: name, Kind: Name, Doc: explain.Capability(name)})
	}
	extra := plainNames(s.Asset.Config.ExtraCapabilities(), "A capability that the config adds.")
	return distinct(append(items, extra...))
}

func (s spot) stages() []Item {
	var items []Item
	for _, step := range s.Asset.Plugin.Pipeline() {
		items = append(items, Item{Label: step.ID, Kind: Name, Detail: string(step.Origin), Doc: explain.Stage(step)})
	}
	return distinct(items)
}

const maxPaths = 300

// paths offers whole paths from the asset's folder, so that whatever is accepted exists.
func (s spot) paths() []Item {
	kind := File
	if s.field.Ref == vocab.FolderRef {
		kind = Folder
	}
	lead := s.pathLead()
	typedFolder, _ := path.Split(strings.TrimPrefix(s.typed, "./"))
	var items []Item
	s.Asset.Listing.Walk("", func(name string, found index.Item) {
		isOfKind := (found.Kind == index.Directory) == (kind == Folder)
		if len(items) < maxPaths && isOfKind && strings.HasPrefix(name, typedFolder) && s.mayName(name) {
			doc := explain.Code(name) + " in this asset's folder."
			items = append(items, Item{Label: lead + name, Kind: kind, Doc: doc})
		}
	})
	return items
}

// wantsSkillPath reports whether the value is the path of a plugin's skill.
func (s spot) wantsSkillPath() bool { return s.path == "od.context.skills.path" }

// pathLead is "./" where that is typed, usual or needed. A design system's manifest refuses it.
func (s spot) pathLead() string {
	if s.Asset.Design != nil && s.File == s.Asset.Files[vocab.ManifestFile] {
		return ""
	}
	isUsual := s.typed == "" && s.field.Groups == vocab.PluginLoader
	if isUsual || strings.HasPrefix(s.typed, ".") || s.wantsSkillPath() {
		return "./"
	}
	return ""
}

// mayName reports whether a path in the asset's folder makes sense as this value.
func (s spot) mayName(name string) bool {
	switch {
	case path.Join(s.Asset.Folder, name) == s.File.Path:
		return false
	case strings.Contains(name, "..") || english.Printable(name) != name:
		return false
	case s.wantsSkillPath() && path.Ext(name) != ".md":
		return false
	case name == vocab.ClaudeFile:
		return strings.Contains(s.path, "claudePlugins")
	}
	return !slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		isLeftOutOfPackage := s.Asset.Plugin != nil && slices.Contains(vocab.Unpacked, part)
		return strings.HasPrefix(part, ".") || isLeftOutOfPackage
	})
}
