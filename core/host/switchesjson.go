package host

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// jsonDialect is what a host accepts in a settings file.
type jsonDialect uint8

const (
	strictJSON jsonDialect = iota
	jsonAfterBOM
	jsonWithComments
)

// parse gives the file's top-level value as far as it can be made out, and fails if the host cannot read it.
func (d jsonDialect) parse(file *text.File) (*tree.Node, error) {
	document := jsondoc.Parse(file)
	fault := document.FirstFault()
	for i, problem := range document.Problems {
		isAccepted := d == jsonWithComments || d == jsonAfterBOM && file.Slice(problem.Span) == text.BOM
		if !isAccepted {
			fault = &document.Problems[i]
			break
		}
	}
	if fault != nil {
		line := file.LineNumber(fault.Span.Start) + 1
		return document.Root, fmt.Errorf("it is not valid JSON at line %d (%s)", line, fault.Message)
	}
	if !document.Root.Is(tree.Map) {
		return nil, errors.New("it does not hold a JSON object")
	}
	return document.Root, nil
}

// jsonSetting is one value in a settings file: the value of a key, or an item of a list.
type jsonSetting struct {
	dialect jsonDialect
	// keys lead to the value, or to its list.
	keys   []string
	value  *tree.Node
	inList bool
	// newFile holds what a new file needs besides. It is nil if nothing.
	newFile *tree.Node
}

// from is the setting as it stands under the keys from some depth on.
func (s jsonSetting) from(depth int) *tree.Node {
	value := s.value
	if s.inList {
		value = tree.NewList(value)
	}
	for _, key := range slices.Backward(s.keys[depth:]) {
		value = tree.NewMap().Set(key, value)
	}
	return value
}

// add gives a file's text with the setting in it. The file is nil if there is none.
func (s jsonSetting) add(file *text.File) (string, error) {
	if file == nil || isBlank(file) {
		root := tree.NewMap()
		root.Entries = slices.Concat(s.newFile.Live(), s.from(0).Entries)
		if file == nil {
			return root.JSON("  ") + "\n", nil
		}
		return file.Text + file.Insert(len(file.Text), root.JSON("  ")).New, nil
	}
	node, err := s.dialect.parse(file)
	if err != nil {
		return "", err
	}
	for depth, key := range s.keys {
		if !node.Is(tree.Map) {
			return "", fmt.Errorf("its %q is not an object with keys", strings.Join(s.keys[:depth], "."))
		}
		if node.Get(key) == nil {
			return text.Apply(file.Text, jsondoc.AddMember(node, key, s.from(depth+1))), nil
		}
		node = node.Get(key)
	}
	if !s.inList {
		return text.Apply(file.Text, []text.Edit{node.Replace(s.value.JSON(""))}), nil
	}
	if !node.Is(tree.List) {
		return "", fmt.Errorf("its %q is not a list", strings.Join(s.keys, "."))
	}
	return text.Apply(file.Text, jsondoc.AddMember(node, "", s.value)), nil
}

func isBlank(file *text.File) bool { return strings.TrimSpace(file.Text[file.Start():]) == "" }

// remove gives the file without the setting, or nil if the file itself should go. Lists and objects that held only
// the setting go with it if they are laid out as add writes them, so that remove undoes add byte for byte.
func (s jsonSetting) remove(file *text.File, root *tree.Node) *text.File {
	without := func(edits ...text.Edit) *text.File {
		return &text.File{Path: file.Path, Text: text.Apply(file.Text, edits)}
	}
	candidates := []*text.File{nil, without(file.Delete(root.Span))}
	node := root
	for _, key := range s.keys {
		if node.Get(key) == nil {
			return file
		}
		candidates = append(candidates, without(jsondoc.RemoveMember(node, node.Key(key))...))
		node = node.Get(key)
	}
	if s.inList {
		i := slices.IndexFunc(node.Items, func(item *tree.Node) bool { return item.String() == s.value.Str })
		if i < 0 {
			return file
		}
		candidates = append(candidates, without(jsondoc.RemoveMember(node, node.Items[i])...))
	}
	for _, candidate := range candidates {
		if again, err := s.add(candidate); err == nil && again == file.Text {
			return candidate
		}
	}
	return candidates[len(candidates)-1]
}

// nameList is the format of a host that lists the names of the skills that are off.
type nameList struct {
	keys        []string
	ignoresCase bool
}

func (l nameList) key() string { return strings.Join(l.keys, ".") }

func (l nameList) read(file *text.File, _ Setup) ([]Switch, error) {
	root, err := jsonWithComments.parse(file)
	var switches []Switch
	for _, name := range root.Get(l.keys...).Strings() {
		switches = append(switches, Switch{Name: name.Str, IgnoresCase: l.ignoresCase, Span: name.Span})
	}
	return switches, err
}

func (l nameList) setting(name string) jsonSetting {
	return jsonSetting{dialect: jsonWithComments, keys: l.keys, value: tree.NewString(name), inList: true}
}

func (l nameList) disable(file *text.File, skill Switched) (string, error) {
	return l.setting(skill.Name).add(file)
}

func (l nameList) enable(file *text.File, skill Switched, setup Setup) ([]*text.File, error) {
	for file != nil && !isBlank(file) {
		switches, err := l.read(file, setup)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(switches, func(each Switch) bool { return each.names(skill) })
		if i < 0 {
			break
		}
		root, _ := jsonWithComments.parse(file) // read has parsed it
		file = l.setting(switches[i].Name).remove(file, root)
	}
	return []*text.File{file}, nil
}

// nameMap is the format of a host that has a value for each skill's name.
type nameMap struct {
	dialect jsonDialect
	// keysFor leads to the value for one skill.
	keysFor func(Switched) []string
	off, on *tree.Node
	newFile *tree.Node
	// name is the setting's, for messages, and switches reads all of it from a file's top-level object.
	name     string
	switches func(root *tree.Node) ([]Switch, error)
}

func (m nameMap) key() string { return m.name }

func (m nameMap) read(file *text.File, _ Setup) ([]Switch, error) {
	root, err := m.dialect.parse(file)
	switches, unaccepted := m.switches(root)
	return switches, cmp.Or(err, unaccepted)
}

func unknownValue(entry tree.Entry, known []string) error {
	var quoted []string
	for _, value := range known {
		quoted = append(quoted, english.Quote(value))
	}
	return fmt.Errorf("it gives %s the value %s, and the host accepts only %s",
		english.Quote(entry.Key.Str), english.Quote(entry.Value.Str), english.List(quoted, "or"))
}

func (m nameMap) setting(skill Switched, value *tree.Node) jsonSetting {
	return jsonSetting{dialect: m.dialect, keys: m.keysFor(skill), value: value, newFile: m.newFile}
}

// wholeEntry is the setting that switches a skill off. Where that is the only key of an object under the skill's
// name, it is the whole object.
func (m nameMap) wholeEntry(skill Switched, root *tree.Node) jsonSetting {
	setting := m.setting(skill, m.off)
	last := len(setting.keys) - 1
	if setting.keys[last] != skill.Name && len(root.Get(setting.keys[:last]...).Live()) == 1 {
		setting.keys, setting.value = setting.keys[:last], setting.from(last)
	}
	return setting
}

func (m nameMap) disable(file *text.File, skill Switched) (string, error) {
	return m.setting(skill, m.off).add(file)
}

func (m nameMap) enable(file *text.File, skill Switched, _ Setup) ([]*text.File, error) {
	var candidates []*text.File
	if file != nil && !isBlank(file) {
		root, err := m.dialect.parse(file)
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, m.wholeEntry(skill, root).remove(file, root))
	}
	switchedOn, err := m.setting(skill, m.on).add(file)
	return append(candidates, &text.File{Text: switchedOn}), err
}
