package host

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// skillTables is Codex's format: a [[skills.config]] table for each switch, with a name or a path.
type skillTables struct{}

// skillTable is one switch. The TOML library gives no positions, so its lines are found by their look.
type skillTable struct {
	Name, Path string
	Enabled    *bool

	// lines runs from the header to the end of the last value. All three are empty for a table written inline.
	lines, selector, enabled text.Span
}

var (
	skillTableHeader = regexp.MustCompile(`^\s*\[\[\s*skills\s*\.\s*config\s*\]\]`)
	skillTableValue  = regexp.MustCompile(`^\s*(name|path|enabled)\s*=\s*("(?:[^"\\]|\\.)*"|'[^']*'|true|false)`)
	// No table may be added to one that is written inline, though the TOML library lets that pass.
	inlineSkills = regexp.MustCompile(`(?m)^[ \t]*skills[ \t]*=[ \t]*\{`)
)

func (skillTables) key() string { return "skills.config" }

func parseSkillTables(file *text.File) ([]skillTable, error) {
	var settings struct{ Skills struct{ Config []skillTable } }
	if _, err := toml.Decode(file.Text, &settings); err != nil {
		return soundSkillTables(file), errors.New("it is not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: "))
	}
	tables := settings.Skills.Config
	if located := locateSkillTables(file); len(located) == len(tables) {
		for i, found := range located {
			tables[i].lines, tables[i].selector, tables[i].enabled = found.lines, found.selector, found.enabled
		}
	}
	return tables, nil
}

// soundSkillTables gives what the user meant in a file that has a mistake elsewhere.
func soundSkillTables(file *text.File) []skillTable {
	var tables []skillTable
	for _, table := range locateSkillTables(file) {
		_, values, _ := strings.Cut(file.Slice(table.lines), "\n")
		if _, err := toml.Decode(values, &table); err == nil {
			tables = append(tables, table)
		}
	}
	return tables
}

func locateSkillTables(file *text.File) []skillTable {
	var tables []skillTable
	inTable := false
	for number := range file.LineNumber(len(file.Text)) + 1 {
		span := file.Line(number)
		span.Start = max(span.Start, file.Start())
		line := file.Slice(span)
		if strings.HasPrefix(strings.TrimSpace(line), "[") {
			inTable = skillTableHeader.MatchString(line)
			if inTable {
				tables = append(tables, skillTable{lines: span})
			}
		}
		match := skillTableValue.FindStringSubmatchIndex(line)
		if !inTable || match == nil {
			continue
		}
		table := &tables[len(tables)-1]
		table.lines.End = span.End
		value := text.Span{Start: match[4], End: match[5]}.Shift(span.Start)
		if line[match[2]:match[3]] == "enabled" {
			table.enabled = value
		} else {
			table.selector = value
		}
	}
	return tables
}

// asSwitch fails for a table that Codex ignores, such as one with both a name and a path.
func (t skillTable) asSwitch(file *text.File, setup Setup) (Switch, bool) {
	found := Switch{Name: t.Name, Path: setup.Resolve(t.Path, path.Dir(file.Path)), Span: t.selector}
	if t.Enabled == nil || (t.Name == "") == (t.Path == "") {
		return found, false
	}
	if *t.Enabled {
		found.Effect = Unchanged
	}
	return found, true
}

func (skillTables) read(file *text.File, setup Setup) ([]Switch, error) {
	tables, err := parseSkillTables(file)
	var switches []Switch
	for _, table := range tables {
		if found, counts := table.asSwitch(file, setup); counts {
			switches = append(switches, found)
		}
	}
	return switches, err
}

var errInlineTables = errors.New("its skills.config is not written as [[skills.config]] tables")

func skillTableText(name string, enabled bool) string {
	return fmt.Sprintf("[[skills.config]]\nname = %s\nenabled = %t", tree.NewString(name).JSON(""), enabled)
}

func (skillTables) disable(file *text.File, skill Switched) (string, error) {
	table := skillTableText(skill.Name, false)
	if file == nil {
		return table + "\n", nil
	}
	// A file that does not end with a line break stays so.
	addition := "\n\n" + table
	if len(file.Text) == file.Start() || strings.HasSuffix(file.Text, "\n") {
		addition = "\n" + table + "\n"
	}
	after := &text.File{Text: text.Apply(file.Text, []text.Edit{file.Insert(len(file.Text), addition)})}
	tables, err := parseSkillTables(after)
	if err != nil || tables[0].lines.Len() == 0 || inlineSkills.MatchString(file.Text) {
		return "", errInlineTables
	}
	return after.Text, nil
}

func (skillTables) enable(file *text.File, skill Switched, setup Setup) ([]*text.File, error) {
	file = cmp.Or(file, &text.File{})
	tables, err := parseSkillTables(file)
	if err != nil {
		return nil, err
	}
	for _, table := range slices.Backward(tables) {
		if found, counts := table.asSwitch(file, setup); !counts || !found.names(skill) {
			continue
		}
		if table.enabled.Len() == 0 {
			return nil, errInlineTables
		}
		switchedOn := &text.File{Text: text.Apply(file.Text, []text.Edit{file.Replace(table.enabled, "true")})}
		// A table in any other form is the user's own writing, and may hold a comment.
		if strings.ReplaceAll(file.Slice(table.lines), "\r\n", "\n") != skillTableText(table.Name, false) {
			return []*text.File{switchedOn}, nil
		}
		return []*text.File{withoutLines(file, table.lines), switchedOn}, nil
	}
	return nil, nil
}

// withoutLines removes some lines and a blank one above them. It gives nil if they were the whole file.
func withoutLines(file *text.File, lines text.Span) *text.File {
	removal := file.WholeLines(lines)
	if removal == file.Whole().Span {
		return nil
	}
	number := file.LineNumber(lines.Start)
	if number > 0 && strings.TrimPrefix(file.Slice(file.Line(number-1)), text.BOM) == "" {
		number--
		removal.Start = max(file.Line(number).Start, file.Start())
	}
	if lines.Start == 0 {
		removal.End = len(file.Text) - len(strings.TrimLeft(file.Text[removal.End:], "\r\n"))
	}
	if removal.End == lines.End && number > 0 {
		removal.Start = file.Line(number - 1).End
	}
	return &text.File{Text: file.Text[:removal.Start] + file.Text[removal.End:]}
}
