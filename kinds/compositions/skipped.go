package compositions

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/cordis"
	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/npm"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

const skipped = "DeepSeek Harness silently skips this entry"

func (m *model) checkSkipped(step cordis.Step) {
	entry, id := step.Node, step.Node.Get("id")
	switch step.Skip {
	case cordis.NoID:
		m.reportNoID(entry)
	case cordis.OtherName:
		name := entry.Get("name")
		what := fmt.Sprintf("the row %s has the name %s, and a patch cannot rename a row",
			english.Quote(id.Str), english.Quote(step.Row.Name))
		m.warn(skippedEntry, valuePlace(entry, "name"), what, skipped).
			advise(`To replace the plugin, disable that row and insert one with another id`).
			suggest("Change to "+english.Quote(step.Row.Name), frontmatter.Respell(name, step.Row.Name))
	case cordis.NoGroup:
		m.reportIDBesideInsert(entry, english.Quote(id.Str)+" is not a group")
	case cordis.NoSuchRow:
		m.checkUnknownID(step)
	}
}

func (m *model) reportNoID(entry *tree.Node) {
	name := entry.Get("name").String()
	fault := m.skip(anchor(entry), `this entry has neither "id" nor "insert"`, name)
	switch row := m.rowNamed(name); {
	case row != nil:
		fault.advise(`To change the row of that package, add "id: %s"`, row.ID)
	case name != "":
		fault.advise(`To add a row, put it under "insert"`).suggest(`Put it under "insert"`, underInsert(entry)...)
	default:
		fault.advise(`To turn a row off, give its "id" and "disabled: true"`)
	}
}

// skip is an error if it costs a bundle its own plugin, which a row of some name would have loaded.
func (m *model) skip(at text.Place, what, name string) draft {
	if m.isOwnPackage(name) && m.rowNamed(name) == nil {
		return m.record(skippedEntry, vocab.Error, at, what, "DeepSeek Harness skips it, and the plugin never loads")
	}
	return m.warn(skippedEntry, at, what, skipped)
}

func (m *model) isOwnPackage(specifier string) bool {
	name, _ := npm.Split(specifier)
	return name != "" && name == m.own.Name()
}

func (m *model) rowNamed(name string) *cordis.Row {
	i := slices.IndexFunc(m.rows.Rows, func(row *cordis.Row) bool { return row.Name == name && row.ID != "" })
	if name == "" || i < 0 {
		return nil
	}
	return m.rows.Rows[i]
}

func (m *model) reportIDBesideInsert(entry *tree.Node, cause string) {
	name := ""
	for _, each := range entry.Get("insert").Column("name") {
		if m.isOwnPackage(each.Str) {
			name = each.Str
		}
	}
	what := `an "id" beside "insert" names the group to add the rows to, and ` + cause
	m.skip(valuePlace(entry, "id"), what, name).advise(`Remove the "id" to add the rows at the top level`)
}

// checkUnknownID speaks only where there is evidence of a slip, since the id may be that of a later release, or of a
// bundle that has not been read.
func (m *model) checkUnknownID(step cordis.Step) {
	entry, id := step.Node, step.Node.Get("id")
	at, name := valuePlace(entry, "id"), entry.Get("name").String()
	unknown := "no earlier row has the id " + english.Quote(id.Str)
	shipped, _ := cordis.FindShipped(id.Str)
	later, namesake := m.rows.Find(id.Str), cmp.Or(m.rowNamed(id.Str), m.rowNamed(cordis.Scope+id.Str))
	near, isSlip := english.Nearest(id.Str, m.rows.IDs())
	switch {
	case step.Row != nil:
		what := fmt.Sprintf(`the row %s is in a group that lacks "group: true"`, english.Quote(id.Str))
		m.warn(skippedEntry, at, what, skipped).see(anchor(step.Row.Group.Node), "the group")
	case later != nil:
		m.warn(skippedEntry, at, "the row "+english.Quote(id.Str)+" is inserted only later", skipped).
			advise("Move this entry below the one that inserts it").see(anchor(later.Node), "the row")
	case entry.Get("insert") != nil && m.isInsertOfItsOwn(entry):
		m.reportIDBesideInsert(entry, unknown)
	case m.isNewRow(entry):
		fault := m.skip(at, unknown+`, and this entry is not under "insert"`, name)
		fault.suggest(`Put it under "insert"`, m.intoInsert(step)...)
	case namesake != nil:
		m.warn(skippedEntry, at, english.Quote(id.Str)+" is a package's name and not a row's id", skipped).
			didYouMean(id, namesake.ID)
	case shipped.InPreset && len(shipped.Profiles) == 0:
		what := "only a preset has a row " + english.Quote(id.Str) + ", and a patch cannot change a preset"
		m.warn(skippedEntry, at, what, skipped).advise("Make the change in a preset of your own")
	case isSlip && shipped.ID == "" && name == "":
		m.warn(skippedEntry, at, unknown, skipped).didYouMean(id, near)
	}
}

// isInsertOfItsOwn reports whether the id beside an insert can be no group of another bundle.
func (m *model) isInsertOfItsOwn(entry *tree.Node) bool {
	isOwn := func(name *tree.Node) bool { return m.isOwnPackage(name.Str) }
	return m.isComplete || slices.ContainsFunc(entry.Get("insert").Column("name"), isOwn)
}

// isNewRow reports whether an entry's name cannot be the guard of a row that od-lsp does not know.
func (m *model) isNewRow(entry *tree.Node) bool {
	name := entry.Get("name").String()
	switch {
	case name == "" || m.rowNamed(name) != nil && name != cordis.SkillsPlugin && name != cordis.MCPPlugin:
		return false
	case m.isOwnPackage(name):
		return true
	case strings.HasPrefix(name, cordis.Scope):
		// Authors mount these two themselves. Any other may have a row in a later release.
		isAuthors := name == cordis.SkillsPlugin || name == cordis.MCPPlugin
		return isAuthors && (m.isComplete || m.own.Node != nil) && entry.Get("disabled") == nil
	}
	return m.isComplete
}

// intoInsert indents an entry under an empty insert just above it, or else gives it an insert of its own.
func (m *model) intoInsert(step cordis.Step) []text.Edit {
	entry, entries := step.Node, step.File.Entries()
	i := slices.Index(entries, entry)
	if i > 0 && entries[i-1].Get("insert").Is(tree.Null) && entry.Style != tree.Flow {
		const indent = "    "
		first := entry.File.Insert(entry.File.LineAt(entry.Span.Start).Start, indent)
		return append(cordis.IndentLater(entry, indent), first)
	}
	return underInsert(entry)
}

func underInsert(entry *tree.Node) []text.Edit {
	if entry.Style == tree.Flow || entry.Style == tree.Alias {
		return nil
	}
	const indent = "    "
	opening := "insert:\n" + entry.File.Indent(entry.Span.Start) + indent + "- "
	return append(cordis.IndentLater(entry, indent), entry.File.Insert(entry.Span.Start, opening))
}
