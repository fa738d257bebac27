package compositions

import (
	"strconv"
	"strings"

	"od-lsp/core/cordis"
	"od-lsp/core/index"
	"od-lsp/core/layout"
	"od-lsp/core/pathkey"
)

// View is what a bundle, a patch or a preset does to the host's rows.
type View struct {
	index.Heading
	// HostVersion is the release whose shipped rows were used.
	HostVersion string    `json:"hostVersion"`
	Rows        []RowView `json:"rows"`
}

// RowView is one row that is added or changed, or one entry that is skipped.
type RowView struct {
	Effect cordis.Effect `json:"effect"`
	ID     string        `json:"id"`
	Name   string        `json:"name"`
	Path   string        `json:"path"`
	Line   int           `json:"line"`
	// Detail says which keys change, or why the entry is skipped.
	Detail string `json:"detail,omitempty"`
}

// Inspect lists the rows in the order in which the host meets them.
func (m *model) Inspect(snapshot *index.Snapshot, dir string) index.Inspection {
	view := &View{Heading: snapshot.Catalog.Heading(m.asset, m, dir), HostVersion: harness.Version, Rows: []RowView{}}
	for _, step := range m.ownSteps() {
		row := RowView{
			Effect: step.Effect,
			Name:   step.Node.Get("name").String(),
			Path:   pathkey.Relative(dir, step.File.Path),
			Line:   step.File.LineNumber(step.Node.Span.Start) + 1,
			Detail: m.detailOf(step),
		}
		if id := step.Node.Get("id"); id != nil {
			row.ID = id.Str
		}
		if step.Row != nil {
			row.Name = step.Row.Name
		}
		view.Rows = append(view.Rows, row)
	}
	return view
}

func (m *model) detailOf(step cordis.Step) string {
	switch {
	case step.Skip == cordis.NoSuchRow && m.isComplete:
		return string(step.Skip) + " in this release"
	case step.Skip == cordis.NoSuchRow:
		return string(step.Skip) + ", unless another bundle or release adds one"
	case step.Effect == cordis.Skips:
		return string(step.Skip)
	}
	var details []string
	for _, entry := range step.Node.Live() {
		switch key := entry.Key.Str; {
		case key == "disabled" && step.File.IsComputed(entry.Value):
			details = append(details, "disabled if an expression says so")
		case key == "disabled" && cordis.IsTruthy(entry.Value):
			details = append(details, "disabled")
		case key == "disabled":
			details = append(details, "enabled")
		case step.Effect == cordis.Changes && key != "id" && key != "name":
			details = append(details, "replaces "+key)
		}
	}
	if step.Effect == cordis.Adds && step.Row.Group != nil {
		details = append(details, "in the group "+step.Row.Group.ID)
	}
	return strings.Join(details, ", ")
}

// Print writes the view for a person.
func (view *View) Print(page *layout.Page) {
	view.PrintHeading(page)
	if len(view.Rows) == 0 {
		page.WriteString("  No row is added or changed.\n")
		return
	}
	rows := [][]string{{"LINE", "EFFECT", "ROW", "PLUGIN", ""}}
	for _, row := range view.Rows {
		rows = append(rows, []string{strconv.Itoa(row.Line), string(row.Effect), row.ID, row.Name, row.Detail})
	}
	page.Table("  ", rows)
	page.Printf("\n  The shipped rows are those of %s. No !!js expression was run.\n", cordis.Release)
}
