package compositions

import (
	"fmt"
	"slices"

	"od-lsp/core/cordis"
	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/tree"
)

// checkRows records the faults in the asset's own lists.
func (m *model) checkRows() {
	for _, file := range m.files {
		for _, problem := range file.Problems {
			m.fail(invalidRows, file.Place(problem.Span), "%s", problem.Message).
				offer(!problem.Guess, problem.Remedy, problem.Edits...)
		}
		for _, entry := range file.Entries() {
			if !m.isPreset {
				m.checkEntry(entry)
			}
		}
	}
	for _, step := range m.ownSteps() {
		switch step.Effect {
		case cordis.Adds:
			m.checkAdded(step)
		case cordis.Changes:
			m.checkChange(step)
		case cordis.Skips:
			m.checkSkipped(step)
		}
	}
	m.checkServerNames()
}

func (m *model) checkEntry(entry *tree.Node) {
	rows := entry.Get("insert")
	switch {
	case !entry.Is(tree.Map):
		m.fail(invalidRows, anchor(entry), "this entry is not a map of keys").
			advise(`Give it an "id" or an "insert", or remove it`)
		return
	case rows == nil:
		return
	case !rows.Is(tree.List | tree.Null):
		key := entry.Key("insert")
		fault := m.fail(invalidRows, key.Place, `"insert" holds %s and not a list of rows`, rows.Kind.Describe())
		if rows.Is(tree.Map) && rows.Style != tree.Flow && rows.Style != tree.Alias {
			fault.suggest("Put a dash before the row", cordis.AsListItem(rows)...)
		}
	}
	for _, other := range entry.Live() {
		if key := other.Key; key.Str != "insert" && key.Str != "id" {
			what := english.Quote(key.Str) + ` is at the same level as "insert" instead of inside a row`
			m.warn(ignoredRowKey, key.Place, what, ignored).advise("Indent it to the level of the row's other keys")
		}
	}
}

const ignored = "DeepSeek Harness ignores it"

func (m *model) checkAdded(step cordis.Step) {
	node, row := step.Node, step.Row
	switch {
	case node.Is(tree.String):
		m.fail(invalidRows, node.Place, "this row is only a name, but must be a map of keys").
			suggest(`Put "name:" before it`, node.File.Insert(node.Span.Start, "name: "))
		return
	case m.isPreset && node.Get("insert") != nil:
		m.fail(invalidRows, node.Key("insert").Place, `a preset must be a plain list of rows, without "insert"`)
		return
	case row.Name == "":
		m.fail(invalidRows, anchor(node), `this row has no "name"`).advise("Add the name of the package to load")
		return
	}
	if step.Twin != nil {
		m.reportTwin(step)
	}
	m.checkRowKeys(step)
	if row.IsLoaded() {
		m.checkName(node.Get("name"))
	}
	m.checkConfig(step)
}

func (m *model) reportTwin(step cordis.Step) {
	id, twin := step.Node.Get("id"), step.Twin
	what := "an earlier row has the id " + english.Quote(id.Str) + " too"
	if shipped, _ := cordis.FindShipped(id.Str); twin.Node == nil {
		what = fmt.Sprintf("the shipped %s profile already has a row with the id %s",
			shipped.Profiles[0], english.Quote(id.Str))
	}
	var fault draft
	if twin.Group == step.Row.Group {
		fault = m.fail(repeatedRowID, id.Place, "%s", what)
	} else {
		fault = m.warn(repeatedRowID, id.Place, what, "one of the two never loads")
	}
	if m.isPreset {
		fault.advise("Choose another id")
	} else {
		fault.advise(`Choose another id, or change that row with an entry that has no "insert"`)
	}
	if twin.Node != nil {
		fault.see(twin.Node.Get("id").Place, "the earlier row")
	}
}

func (m *model) checkChange(step cordis.Step) {
	m.checkRowKeys(step)
	entry := step.Node
	shipped, _ := cordis.FindShipped(step.Row.ID)
	webLeavesItToPreset := shipped.InDefaultPreset && slices.Contains(shipped.DisabledIn, cordis.Web)
	isPresets := m.mayBeWeb && step.Row.Node == nil && webLeavesItToPreset
	disabled := entry.Get("disabled")
	isTurnedOn := disabled != nil && !step.Row.IsOff || m.isTurnedOnElsewhere(step)
	if isPresets && !isTurnedOn && (disabled != nil || entry.Get("config") != nil) {
		what := `in the web profile the "standard" preset adds ` + english.Quote(shipped.ID) +
			" again, and a patch cannot change a preset"
		m.warn(presetOverrides, entry.Get("id").Place, what, "this entry has no effect on the agent in that profile").
			advise("Make the change in a preset of your own")
		return
	}
	m.checkConfig(step)
}

// isTurnedOnElsewhere reports whether another entry sets the same row's disabled to false or to an expression.
func (m *model) isTurnedOnElsewhere(step cordis.Step) bool {
	return !step.Row.IsOff && slices.ContainsFunc(m.rows.Steps, func(other cordis.Step) bool {
		return other.Row == step.Row && other.Node.Get("disabled") != nil
	})
}

var rowKeys = cordis.RowKeys(nil)

// checkRowKeys is about the keys that a row and an entry that changes one have in common.
func (m *model) checkRowKeys(step cordis.Step) {
	var known []string
	for _, field := range rowKeys {
		known = append(known, field.Key)
	}
	for _, entry := range step.Node.Live() {
		key, value := entry.Key, entry.Value
		switch {
		case !slices.Contains(known, key.Str):
			m.reportUnknownKey(step, entry, known)
		case step.File.IsComputed(value):
		case key.Str == "disabled" && value.Is(tree.String):
			m.checkDisabledText(value)
		case key.Str == "inject" && value.Is(tree.String):
			m.fail(invalidRows, value.Place, `"inject" is text and not a list`).
				suggest("Make it a list", value.Replace("["+value.Text()+"]"))
		case key.Str == "isolate" && value.Is(tree.List|tree.String):
			m.fail(invalidRows, key.Place, `"isolate" is not a map`).advise(`Write each service as "name: true"`)
		}
	}
}

func (m *model) reportUnknownKey(step cordis.Step, entry tree.Entry, known []string) {
	key := entry.Key
	if key.Str == "<<" {
		m.reportMerge(key)
		return
	}
	fault := m.warn(ignoredRowKey, key.Place, english.Quote(key.Str)+" is not a key of a row", ignored)
	near, isSlip := english.Nearest(key.Str, known)
	isOpposite := (key.Str == "enabled" || key.Str == "enable") && entry.Value.Is(tree.Bool)
	switch {
	case isOpposite && step.Node.Get("disabled") == nil:
		opposite := fmt.Sprintf("disabled: %t", !entry.Value.True)
		fault.advise("Write %q", opposite).
			suggest("Change to "+english.Quote(opposite), key.File.Replace(entry.Span(), opposite))
	case isSlip && step.Node.Get(near) == nil:
		fault.didYouMean(key, near)
	default:
		fault.advise(`A plugin's options belong under "config"`)
	}
}

func (m *model) reportMerge(key *tree.Node) {
	m.warn(ignoredRowKey, key.Place, `DeepSeek Harness reads "<<" as an ordinary key`, "nothing is merged").
		advise("Write out each key instead")
}

func (m *model) checkDisabledText(value *tree.Node) {
	meant, isTruth := frontmatter.Truth(value)
	if meant || value.Str == "" {
		return // the host does what the author means
	}
	what := `"disabled" holds the text ` + english.Quote(value.Str) + ", and any text counts as true"
	fault := m.warn(disabledByText, anchor(value), what, "the row is always disabled")
	if isTruth {
		// The row has been off until now, and turning it on runs its code.
		fault.advise("Write false to keep the row enabled").suggest("Change to false", value.Replace("false"))
	} else {
		fault.advise(`Put "!!js" before an expression`).
			suggest(`Add "!!js"`, value.File.Insert(value.Span.Start, "!!js "))
	}
}
