package index

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Entry is a name that an asset gives to the others.
type Entry struct {
	Name string
	// Key is the asset's, and Path is its main file.
	Key, Path string
	Root      host.Root
	// Planned marks a craft slug that is announced and not yet written, and Blank one whose file is empty.
	Planned, Blank bool
	// Plugin is the name of the coding agent's plugin that ships it, if any.
	Plugin string
	// IsManual marks a skill that is hidden from the model.
	IsManual bool

	// at is the path by which the root reaches the asset, and identity is the same under each of its paths.
	at, identity string
	// isAlias marks the `name` of a skill that its host calls by its folder.
	isAlias bool
}

func (a *Asset) entries() []Entry {
	var entries []Entry
	for _, role := range a.Roles {
		entries = append(entries, role.Model.Names()...)
	}
	for i := range entries {
		entries[i].Name = strings.Clone(entries[i].Name) // a part of the text would keep all of it in memory
	}
	return entries
}

// NewEntry is a name that the asset has in its own root.
func (a *Asset) NewEntry(name string, file *text.File) Entry {
	return Entry{Name: name, Key: a.Key, Path: file.Path, Root: a.Root, at: a.Key, identity: a.Key}
}

// SkillEntries gives the skill's name in each root whose host finds and keeps it, be that a target or not.
func (a *Asset) SkillEntries() []Entry {
	var entries []Entry
	for _, place := range a.Places {
		for _, root := range place.Roots {
			if root.Holds != vocab.SkillRef || root.Misses(place) != host.Found {
				continue
			}
			verdict := a.verdictAt(root, place)
			if !verdict.Loads() {
				continue
			}
			entries = append(entries, a.entryOf(verdict, verdict.Name))
			if root.Host.DerivedNames != nil {
				for _, id := range root.Host.DerivedNames(verdict.Name, a.Examples()) {
					entries = append(entries, a.entryOf(verdict, id))
				}
			}
		}
	}
	return append(entries, a.agentSkillEntries(entries)...)
}

func (a *Asset) entryOf(verdict Verdict, name string) Entry {
	place := verdict.Place
	isManual := false
	if flag := a.Prompt.Lines.Root.Get(vocab.DisableModelKey); flag != nil {
		isManual, _ = frontmatter.Truth(flag)
	}
	return Entry{
		Name:     name,
		Key:      a.Key,
		Path:     a.Prompt.File.Path,
		IsManual: isManual,
		Root:     verdict.Root,
		at:       place.Key,
		identity: a.identity(),
	}
}

// compareEntries puts the winner of a name first.
func compareEntries(a, b Entry) int {
	switch {
	case a.Planned && !b.Planned:
		return 1
	case b.Planned && !a.Planned:
		return -1
	case a.Root.Host != b.Root.Host:
		return strings.Compare(a.Root.Host.ID, b.Root.Host.ID)
	}
	inRoot := func(e Entry) string { return strings.TrimPrefix(e.at, e.Root.Path) }
	return cmp.Or(a.Root.Compare(b.Root), a.Root.CompareEntries(inRoot(a), inRoot(b)), strings.Compare(a.Key, b.Key))
}

// projects lists the folders whose roots an asset sees, nearest first, and then the shared roots.
func (a *Asset) projects() []string {
	folder := a.Folder
	if !a.StandsAlone && a.Root.Path != folder {
		folder = path.Dir(folder) // its own sub-folders are not the host's
	}
	var projects []string
	for project := range pathkey.Ancestors(folder) {
		projects = append(projects, project)
		if project == a.Repository && a.Depth != 1 {
			break
		}
	}
	return append(projects, "")
}

// Resolve finds what a host takes a name for, seen from an asset.
func (c *Catalog) Resolve(kind vocab.Ref, name string, from *Asset) (Entry, bool) {
	namesUsers := false
	switch kind {
	case vocab.SubagentRef, vocab.AgentSkillRef:
		return c.resolveForAgent(kind, name, from)
	case vocab.SkillRef:
		name = cmp.Or(vocab.SkillAliases[name], name)
	case vocab.DesignRef:
		// With the prefix, one of the project's own will do too: its author may install it in the data folder.
		name, namesUsers = strings.CutPrefix(name, UserPrefix)
	default:
	}
	projects, candidates := from.projects(), c.named(name)
	if kind == vocab.CraftRef && c.usesShippedCraft(projects) {
		candidates = shippedCraft
	}
	for _, entry := range candidates {
		isOfKind := entry.Root.Holds == kind && entry.Root.Host.ResolvesNames
		isNamed := entry.Name == name && (namesUsers || !holdsUserDesigns(entry.Root))
		if isNamed && isOfKind && slices.Contains(projects, entry.Root.Project) {
			return entry, true
		}
	}
	return Entry{}, false
}

// shippedCraft serves where a project has no craft folder. Its entries have no path.
var shippedCraft = func() (entries []Entry) {
	for _, name := range append(vocab.Names(vocab.ShippedCraft), vocab.PlannedCraft...) {
		root := host.Root{Holds: vocab.CraftRef, Host: host.OpenDesign}
		entries = append(entries, Entry{Name: name, Root: root, Planned: slices.Contains(vocab.PlannedCraft, name)})
	}
	return entries
}()

func (c *Catalog) usesShippedCraft(projects []string) bool {
	hasCraft := func(project string) bool { return len(c.collection(vocab.CraftRef, project)) > 0 }
	return !slices.ContainsFunc(projects, hasCraft)
}

// Visible lists the names of a kind that an asset can use, nearest first. Complete
// says that a built-in root is among their sources, so that any other name is missing.
func (c *Catalog) Visible(kind vocab.Ref, from *Asset) (entries []Entry, complete bool) {
	projects := from.projects()
	if kind == vocab.CraftRef && c.usesShippedCraft(projects) {
		return shippedCraft, true
	}
	for _, project := range projects {
		entries = append(entries, c.collection(kind, project)...)
	}
	return entries, slices.ContainsFunc(entries, func(e Entry) bool { return e.Root.Source == host.BuiltIn })
}

// Winner finds the skill that takes an asset's name from it in one host. In a race, that is any rival.
func (c *Catalog) Winner(a *Asset, verdict Verdict) (Entry, bool) {
	return c.winnerAmong(a, verdict, verdict.Root.Competes)
}

// winnerAmong looks only in the roots that pass a test.
func (c *Catalog) winnerAmong(a *Asset, verdict Verdict, counts func(host.Root) bool) (Entry, bool) {
	if !verdict.Reached() || !verdict.Loads() || verdict.Host.Clash == host.BothStay {
		return Entry{}, false
	}
	for _, entry := range c.named(verdict.Name) {
		if entry.Root.Host != verdict.Host || entry.Root.Holds != vocab.SkillRef || !counts(entry.Root) {
			continue
		}
		if entry.identity != a.identity() {
			return entry, true
		}
		if verdict.Host.Clash == host.FirstWins {
			break
		}
	}
	return Entry{}, false
}

// Rival reports whether another asset would clash with this one if it took a name.
func (c *Catalog) Rival(a *Asset, name string) bool {
	return slices.ContainsFunc(c.named(name), func(entry Entry) bool {
		if entry.identity == a.identity() || entry.Planned {
			return false
		}
		return slices.ContainsFunc(a.Places, func(place host.Place) bool {
			return slices.ContainsFunc(place.Roots, entry.Root.Competes)
		})
	})
}
