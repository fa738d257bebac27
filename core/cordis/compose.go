package cordis

import (
	"slices"

	"od-lsp/core/tree"
)

// Row is one plugin in the list that the host starts.
type Row struct {
	ID, Name string
	// Node is the map that inserts the row, in File. Both are nil for a shipped row.
	Node *tree.Node
	File *File
	// Group is the row in whose config it lies, if any.
	Group *Row
	// IsGroup says that a patch can reach the rows in its config.
	IsGroup bool
	// IsOff says that it is certainly disabled, and so is never imported.
	IsOff bool
	// Config is the last config that a file gave it, and ConfigKeys are that one's keys, or else the shipped ones.
	Config     *tree.Node
	ConfigKeys []string
}

// Effect is what one entry of a patch does.
type Effect string

// The effects.
const (
	Adds    Effect = "adds"
	Changes Effect = "changes"
	Skips   Effect = "skips"
)

// Skip is why the host passes an entry over.
type Skip string

// The reasons for a skip.
const (
	NoID      Skip = "it has no id"
	NoSuchRow Skip = "no earlier row has its id"
	OtherName Skip = "its name differs from the row's"
	NoGroup   Skip = "its id is not that of a group"
)

// Step is one row that an entry adds or changes, or an entry that is skipped.
type Step struct {
	File *File
	// Node is the inserted row, or else the entry.
	Node   *tree.Node
	Effect Effect
	Skip   Skip
	// Row is nil if the entry finds none.
	Row *Row
	// Twin is an earlier row with the id of one that is added.
	Twin *Row
	// Before is the row as it was, for an entry that changes it.
	Before Row
}

// Composition is the rows after some patches, and what each entry did.
type Composition struct {
	Rows  []*Row
	Steps []Step
	byID  map[string]*Row
}

// NewComposition starts from the rows of some shipped profiles. A row is off only if it is off in all that have it.
func NewComposition(profiles ...string) *Composition {
	c := &Composition{byID: map[string]*Row{}}
	for _, shipped := range ShippedRows() {
		row := &Row{ID: shipped.ID, Name: shipped.Name, ConfigKeys: shipped.ConfigKeys, IsOff: true}
		isThere := false
		for _, profile := range profiles {
			if slices.Contains(shipped.Profiles, profile) {
				isThere = true
				row.IsOff = row.IsOff && slices.Contains(shipped.DisabledIn, profile)
			}
		}
		if isThere {
			c.Rows, c.byID[row.ID] = append(c.Rows, row), row
		}
	}
	return c
}

// Find gives the first row of an id, or nil.
func (c *Composition) Find(id string) *Row { return c.byID[id] }

// IDs lists the ids of the rows, in their order.
func (c *Composition) IDs() []string {
	var ids []string
	for _, row := range c.Rows {
		if c.byID[row.ID] == row {
			ids = append(ids, row.ID)
		}
	}
	return ids
}

// Mount adds the rows of a preset, which is a plain list of them.
func (c *Composition) Mount(preset *File) { c.insert(preset, preset.Entries(), nil) }

// Apply runs the entries of a patch in their order. The file may be nil.
func (c *Composition) Apply(patch *File) {
	for _, entry := range patch.Entries() {
		if entry.Is(tree.Map) {
			c.applyEntry(patch, entry)
		}
	}
}

func (c *Composition) applyEntry(patch *File, entry *tree.Node) {
	id, rows, name := entry.Get("id"), entry.Get("insert"), entry.Get("name")
	step := Step{File: patch, Node: entry, Effect: Skips}
	if id != nil {
		step.Row = c.Find(id.Str)
	}
	switch {
	case id == nil && rows != nil:
		c.insert(patch, rows.Elements(), nil)
		return
	case id == nil:
		step.Skip = NoID
	case step.Row == nil || step.Row.Group != nil && !step.Row.Group.IsGroup:
		step.Skip = NoSuchRow
	case rows != nil && !step.Row.IsGroup:
		step.Skip = NoGroup
	case rows != nil:
		c.insert(patch, rows.Elements(), step.Row)
		return
	case name != nil && name.Str != step.Row.Name:
		step.Skip = OtherName
	default:
		step.Effect, step.Before = Changes, *step.Row
		step.Row.take(patch, entry)
	}
	c.Steps = append(c.Steps, step)
}

func (c *Composition) insert(file *File, nodes []*tree.Node, group *Row) {
	for _, node := range nodes {
		row := &Row{Name: node.Get("name").String(), Node: node, File: file, Group: group}
		if id := node.Get("id"); id != nil {
			row.ID = id.Str
		}
		row.take(file, node)
		twin := c.Find(row.ID)
		if twin == nil && row.ID != "" {
			c.byID[row.ID] = row
		}
		c.Rows = append(c.Rows, row)
		c.Steps = append(c.Steps, Step{File: file, Node: node, Effect: Adds, Row: row, Twin: twin})
		// An alias could make a group hold itself.
		if (row.IsGroup || row.Name == GroupPlugin) && node.Style != tree.Alias && row.Config.Is(tree.List) {
			c.insert(file, row.Config.Items, row)
		}
	}
}

// take lets each key of an entry replace that key of the row, whole.
func (r *Row) take(file *File, entry *tree.Node) {
	if disabled := entry.Get("disabled"); disabled != nil {
		r.IsOff = IsTruthy(disabled) && !file.IsComputed(disabled)
	}
	if group := entry.Get("group"); group != nil {
		r.IsGroup = IsTruthy(group)
	}
	if config := entry.Get("config"); config != nil {
		r.Config, r.ConfigKeys = config, nil
		for _, setting := range config.Live() {
			r.ConfigKeys = append(r.ConfigKeys, setting.Key.Str)
		}
	}
}

// IsLoaded reports whether the host may import the row.
func (r *Row) IsLoaded() bool { return !r.IsOff && (r.Group == nil || r.Group.IsLoaded()) }

// IsTruthy tests a value as JavaScript does.
func IsTruthy(node *tree.Node) bool {
	switch {
	case node.Is(tree.String):
		return node.Str != ""
	case node.Is(tree.Number):
		return node.Num != 0
	}
	return node.IsTrue() || node.Is(tree.List|tree.Map)
}
