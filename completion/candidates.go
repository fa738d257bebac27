package completion

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// spot is a place in a structured file, whatever its syntax.
type spot struct {
	index.View
	hosts vocab.Host
	// field describes the map whose key, or the value that, is being typed. Path leads to it.
	field *vocab.Field
	path  string
	// owner is the nearest map, as far as it is known.
	owner *tree.Node
	// taken is the other keys of the map, or the other items of the list.
	taken []string
	// typed is the text of the value before the cursor.
	typed string
}

func join(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

// absentKeys lists the fields that the host reads here and that are not present, required ones first.
func (s spot) absentKeys() []*vocab.Field {
	fields := slices.DeleteFunc(slices.Clone(s.field.FieldsOf(s.owner)), func(f *vocab.Field) bool {
		return !f.ReadBy(s.hosts) || slices.Contains(s.taken, f.Key) || !f.Required && s.fixesAnAbsentPath(f)
	})
	return first(fields, func(f *vocab.Field) bool { return f.Required })
}

// fixesAnAbsentPath reports whether a key's only value names a file or folder that the asset lacks.
func (s spot) fixesAnAbsentPath(f *vocab.Field) bool {
	return (f.Ref == vocab.FileRef || f.Ref == vocab.FolderRef) && len(f.Values) == 1 && !s.Asset.Listing.Has(f.Values[0].Name)
}

// first moves the wanted elements to the front, and keeps the order otherwise.
func first[T any](list []T, wanted func(T) bool) []T {
	rank := map[bool]int{true: 0, false: 1}
	slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(rank[wanted(a)], rank[wanted(b)]) })
	return list
}

func (s spot) keyItem(field *vocab.Field) Item {
	return Item{Label: field.Key, Kind: Key, Detail: field.Type.Describe(), Doc: explain.Field(join(s.path, field.Key), field, s.Asset, s.File)}
}

// words lists the strings that can stand here.
func (s spot) words() []Item {
	var items []Item
	for _, value := range s.field.Values {
		items = append(items, Item{Label: value.Name, Doc: value.Doc})
	}
	if len(items) > 0 && s.field.Ref != vocab.NoRef && s.field.Type == tree.String {
		return items
	}
	return slices.DeleteFunc(append(items, s.names()...), func(item Item) bool { return slices.Contains(s.taken, item.Label) })
}

func booleans(field *vocab.Field) []Item {
	if field.Type&tree.Bool == 0 || field.Type&tree.Number != 0 {
		return nil
	}
	return []Item{{Label: "true", Doc: field.Doc}, {Label: "false", Doc: field.Doc}}
}

// ownName is the folder's name if a field names the asset itself, and empty otherwise.
func (s spot) ownName(field *vocab.Field) string {
	if field.NamesAsset() && vocab.KebabName.Fits(s.Asset.Stem()) {
		return s.Asset.Stem()
	}
	return ""
}

func (s spot) names() []Item {
	p, kind := s.Asset.Plugin, s.field.Ref
	switch {
	case s.field.Declares:
		if folder := s.ownName(s.field); folder != "" {
			return []Item{{Label: folder, Kind: Name, Doc: "The name of its folder."}}
		}
	case kind == vocab.CraftRef || kind == vocab.SkillRef || kind == vocab.DesignRef:
		return s.entries(kind)
	case kind == vocab.FileRef || kind == vocab.FolderRef:
		return s.paths(kind)
	case p == nil:
	case kind == vocab.AtomRef:
		return s.atoms()
	case kind == vocab.CapabilityRef:
		return s.capabilities()
	case kind == vocab.StageRef:
		var items []Item
		for _, step := range p.Pipeline() {
			items = append(items, Item{Label: step.ID, Kind: Name, Detail: string(step.Origin), Doc: explain.Stage(step)})
		}
		return distinct(items)
	case kind == vocab.ConnectorRef:
		return declared(tree.Texts(p.Connectors()), "A connector declared under `od.connectors`.")
	case kind == vocab.ServerRef:
		return declared(tree.Texts(p.Servers()), "An MCP server declared under `od.context.mcp`.")
	}
	return nil
}

func declared(names []string, doc string) []Item {
	var items []Item
	for _, name := range names {
		items = append(items, Item{Label: name, Kind: Name, Doc: doc})
	}
	return distinct(items)
}

func distinct(items []Item) []Item {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(items, func(item Item) bool {
		defer func() { seen[item.Label] = true }()
		return seen[item.Label]
	})
}

func (s spot) entries(kind vocab.Ref) []Item {
	var items []Item
	visible, _ := s.Snapshot.Catalog.Visible(kind, s.Asset)
	for _, entry := range visible {
		winner, _ := s.Snapshot.Catalog.Resolve(kind, entry.Name, s.Asset)
		if winner == entry && !entry.Planned && !entry.Blank {
			items = append(items, Item{Label: entry.Name, Kind: Name, Detail: kind.String(), Doc: explain.Entry(s.Snapshot, entry)})
		}
	}
	return items
}

func (s spot) atoms() []Item {
	suits := func(atom vocab.Atom) bool { return slices.Contains(atom.TaskKinds, s.Asset.Plugin.TaskKind()) }
	items := make([]Item, 0, len(vocab.Atoms))
	for _, atom := range first(slices.Clone(vocab.Atoms), suits) {
		items = append(items, Item{Label: atom.Name, Kind: Name, Detail: "atom", Doc: explain.Atom(atom)})
	}
	return append(items, declared(s.Asset.Config.ExtraAtoms(), "An atom that the config adds.")...)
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
	return distinct(append(items, declared(s.Asset.Config.ExtraCapabilities(), "A capability that the config adds.")...))
}

const maxPaths = 300

// paths offers whole paths, so that whatever is accepted exists. The label is
// the path from the asset's folder, and a typed "./" is kept.
func (s spot) paths(kind vocab.Ref) []Item {
	lead, isSkill := "", s.path == "od.context.skills.path"
	inManifest := s.Asset.Design != nil && s.File == s.Asset.Files[vocab.ManifestFile]
	if !inManifest && (strings.HasPrefix(s.typed, ".") || s.typed == "" && s.field.Hosts == vocab.PluginLoader || isSkill) {
		lead = "./"
	}
	folder, _ := path.Split(strings.TrimPrefix(s.typed, "./"))
	var items []Item
	s.Asset.Listing.Walk("", func(name string, item index.Item) {
		unwanted := slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
			return part[0] == '.' && (name != vocab.ClaudeFile || !strings.Contains(s.path, "claudePlugins")) || s.Asset.Plugin != nil && slices.Contains(vocab.Unpacked, part)
		})
		if unwanted || len(items) >= maxPaths || !strings.HasPrefix(name, folder) || (item.Kind == index.Directory) != (kind == vocab.FolderRef) ||
			s.Asset.File(path.Join(s.Asset.Folder, name)) == s.File || isSkill && path.Ext(name) != ".md" || strings.Contains(name, "..") || english.Printable(name) != name {
			return
		}
		items = append(items, Item{Label: lead + name, Kind: map[bool]Kind{true: Folder, false: File}[item.Kind == index.Directory], Doc: explain.Code(name) + " in this asset's folder."})
	})
	return items
}
