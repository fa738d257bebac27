package index

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/pathkey"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Entry is a name that an asset gives to the others.
type Entry struct {
	Name string
	// Key is the asset's, and Path is its main file.
	Key, Path string
	Root      Root
	// Planned marks a craft slug that is announced and not yet written, and Blank one whose file is empty.
	Planned, Blank bool
	// Unmanaged marks a skill that the skills manager cannot see.
	Unmanaged bool
}

var plannedLine = regexp.MustCompile("(?m)^\\s*[-*]\\s+`?([a-z0-9][a-z0-9-]*)`?\\s*$")

func (a *Asset) entries() []Entry {
	var entries []Entry
	add := func(name string, file *text.File) *Entry {
		entries = append(entries, Entry{Name: name, Key: a.Key, Path: file.Path, Root: a.Root})
		return &entries[len(entries)-1]
	}
	switch name := path.Base(a.Key); {
	case a.Craft != nil && name == vocab.PlannedFile:
		for _, match := range plannedLine.FindAllStringSubmatch(a.Craft.Text, -1) {
			add(match[1], a.Craft).Planned = true
		}
	case a.Craft != nil && vocab.Slug.Fits(a.Stem()) && name == strings.ToLower(name):
		add(a.Stem(), a.Craft).Blank = js.Trim(a.Craft.Text) == ""
	case a.Design != nil && a.InRoot(vocab.DesignRef) && a.Design.Unlisted() == "":
		add(name, a.Design.Prose.File)
	case a.Skill == nil || !a.InRoot(vocab.SkillRef) || a.Owner != a.Root.Host || a.Dropped() != "":
	case a.Owner == vocab.DSH:
		add(a.Harness().Name, a.Skill.File).Unmanaged = strings.HasPrefix(name, ".") || a.Linked
	case a.Owner == vocab.OpenDesign:
		add(a.Skill.ID(), a.Skill.File)
		for _, id := range skill.DerivedIDs(a.Skill.ID(), a.Examples()) {
			add(id, a.Skill.File)
		}
	}
	return entries
}

// Overrides holds the skills manager's switches, by root key and skill name.
type Overrides map[string]map[string]bool

// Catalog is all that one asset may know of the others.
type Catalog struct {
	// byName keeps the winner of each name first.
	byName    map[string][]Entry
	byProject map[collection][]Entry
	overrides Overrides
}

type collection struct {
	kind    vocab.Ref
	project string
}

func newCatalog(assets []*Asset, overrides Overrides) *Catalog {
	c := &Catalog{byName: map[string][]Entry{}, byProject: map[collection][]Entry{}, overrides: overrides}
	for _, asset := range assets {
		for _, entry := range asset.exports {
			c.byName[entry.Name] = append(c.byName[entry.Name], entry)
			if key := (collection{entry.Root.Holds, entry.Root.Project}); entry.Root.Host == vocab.OpenDesign {
				c.byProject[key] = append(c.byProject[key], entry)
			}
		}
	}
	for _, entries := range c.byName {
		slices.SortFunc(entries, compareEntries)
	}
	return c
}

// projects lists the folders whose roots an asset sees, nearest first, and then the shared roots.
func (a *Asset) projects() []string {
	folder := a.Folder
	if !a.Top && a.Root.Path != folder {
		folder = path.Dir(folder) // its own sub-folders are not the host's
	}
	var projects []string
	for project := range pathkey.Ancestors(folder) {
		if projects = append(projects, project); project == a.Repository && a.Depth != 1 {
			break
		}
	}
	return append(projects, "")
}

// Resolve finds what Open Design takes a name for, seen from an asset.
func (c *Catalog) Resolve(kind vocab.Ref, name string, from *Asset) (Entry, bool) {
	switch kind {
	case vocab.SkillRef:
		name = cmp.Or(vocab.SkillAliases[name], name)
	case vocab.DesignRef:
		name = strings.TrimPrefix(name, "user:")
	default:
	}
	projects, candidates := from.projects(), c.byName[name]
	if kind == vocab.CraftRef && c.usesShippedCraft(projects) {
		candidates = shippedCraft
	}
	for _, entry := range candidates {
		if entry.Name == name && entry.Root.Holds == kind && entry.Root.Host == vocab.OpenDesign && slices.Contains(projects, entry.Root.Project) {
			return entry, true
		}
	}
	return Entry{}, false
}

// shippedCraft serves where a project has no craft folder. Its entries have no path.
var shippedCraft = func() (entries []Entry) {
	for _, name := range append(vocab.Names(vocab.ShippedCraft), vocab.PlannedCraft...) {
		entries = append(entries, Entry{Name: name, Root: Root{Holds: vocab.CraftRef, Host: vocab.OpenDesign}, Planned: slices.Contains(vocab.PlannedCraft, name)})
	}
	return entries
}()

func (c *Catalog) usesShippedCraft(projects []string) bool {
	return !slices.ContainsFunc(projects, func(project string) bool { return len(c.byProject[collection{vocab.CraftRef, project}]) > 0 })
}

// Visible lists the names of a kind that an asset can use, nearest first. Complete
// says that a built-in root is among their sources, so that any other name is missing.
func (c *Catalog) Visible(kind vocab.Ref, from *Asset) (entries []Entry, complete bool) {
	projects := from.projects()
	if kind == vocab.CraftRef && c.usesShippedCraft(projects) {
		return shippedCraft, true
	}
	for _, project := range projects {
		entries = append(entries, c.byProject[collection{kind, project}]...)
	}
	return entries, slices.ContainsFunc(entries, func(e Entry) bool { return e.Root.Source == builtIn })
}

// Winner finds the skill that takes an asset's name from it.
func (c *Catalog) Winner(a *Asset) (Entry, bool) {
	if a.Skill == nil || len(a.exports) == 0 || !a.InRoot(vocab.SkillRef) {
		return Entry{}, false
	}
	own := a.exports[0]
	for _, entry := range c.byName[own.Name] {
		if competes(entry.Root, own.Root) {
			return entry, entry.Key != own.Key
		}
	}
	return Entry{}, false
}

// Rival reports whether another asset would clash with this one if it took a name.
func (c *Catalog) Rival(a *Asset, name string) bool {
	return slices.ContainsFunc(c.byName[name], func(entry Entry) bool { return entry.Key != a.Key && !entry.Planned && competes(entry.Root, a.Root) })
}

// competes reports whether two roots share one set of names.
func competes(a, b Root) bool {
	return a.Host == b.Host && a.Holds == b.Holds && (a.Project == b.Project || a.Project == "" || b.Project == "")
}

// Override finds the skills manager's switch for a skill. It counts only on the winner of the name.
func (c *Catalog) Override(a *Asset) (enabled, found bool) {
	if _, shadowed := c.Winner(a); shadowed || a.Owner != vocab.DSH || len(a.exports) == 0 || a.exports[0].Unmanaged {
		return false, false
	}
	key := strings.TrimPrefix(a.Root.Source, "user-")
	if a.Root.Source == CustomSource {
		key += "@" + a.Root.Path
	} else if a.Root.Project != "" {
		key += "@" + a.Root.Project
	}
	if !strings.HasPrefix(a.Root.Path, "/") {
		key = strings.ToLower(key) // as the manager writes a Windows path
	}
	enabled, found = c.overrides[key][a.exports[0].Name]
	return enabled, found
}
