// Package vocab is the hosts' vocabulary as data: fields, atoms, signals,
// capabilities and tokens. Checks, completion, hover and the reference pages
// all read these tables. It knows no file and no workspace.
package vocab

import (
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/tree"
)

// KeyGroup is a set of keys that hosts read together. Groups are bits, so that a
// field can be in several, and a host can read several.
type KeyGroup uint16

// The groups. Open Design reads a SKILL.md in two ways: into its skill registry,
// and as one layer of a plugin.
const (
	OpenDesign KeyGroup = 1 << iota
	PluginLoader
	// BasicKeys is for a host that reads only name and description, which are in every group.
	BasicKeys
	InvocationFlags
	CommandKeys
	Metadata
	FormatKeys
	ClaudeKeys
	CodexKeys
	HarnessKeys
	GeminiKeys
	CopilotKeys
	OpenCodeKeys
	AllKeys KeyGroup = 1<<iota - 1
)

// Ref is the kind of thing that a value names.
type Ref uint8

// The kinds of reference.
const (
	NoRef Ref = iota
	CraftRef
	SkillRef
	PluginRef
	DesignRef
	AtomRef
	CapabilityRef
	StageRef
	InputRef
	ConnectorRef
	ServerRef
	TokenRef
	FileRef
	FolderRef
	SubagentRef
	CommandRef
	// AgentSkillRef is a skill as a coding agent names it. SkillRef is how Open Design does.
	AgentSkillRef
)

// String names the kind for a message.
func (r Ref) String() string {
	return [...]string{"value", "craft section", "skill", "plugin", "design system", "atom", "capability",
		"stage", "input", "connector", "MCP server", "token", "file", "folder", "subagent", "command", "skill"}[r]
}

// Syntax is a small language inside a string.
type Syntax uint8

// The languages inside strings.
const (
	NoSyntax Syntax = iota
	UntilSyntax
	QuerySyntax
)

// Value is a word and its meaning.
type Value struct{ Name, Doc string }

// Names lists the words.
func Names(values []Value) []string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = value.Name
	}
	return names
}

// Find looks a word up.
func Find(values []Value, name string) (Value, bool) {
	i := slices.IndexFunc(values, func(v Value) bool { return v.Name == name })
	if i < 0 {
		return Value{}, false
	}
	return values[i], true
}

// Field describes one key, or the items of a list.
type Field struct {
	Key string
	Doc string
	// Type is the kinds accepted. Zero means that the host never checks it.
	Type     tree.Kind
	Required bool
	Form     *Form
	// Values are the only words accepted, or with Open the usual ones.
	Values []Value
	Open   bool
	// Lowered says that the host trims and lower-cases a value before it compares it.
	Lowered bool
	// Default says in words what holds when the key is absent or unusable.
	Default string
	// Sample starts a value where an empty one would be a mistake. For a list it is the JSON of an item.
	Sample string
	// Ref is what the value names, and Declares that this is where the name is given.
	Ref      Ref
	Declares bool
	Syntax   Syntax
	Section  Section
	// Groups say which hosts read the field. Zero means the parent's; Unread marks a key in common use that none reads.
	Groups KeyGroup
	Unread bool
	// Grants says that the field lets something run without asking, so no safe fix may bring it to life.
	Grants bool
	// Mistaken is other spellings that authors try, too far off for a near miss.
	Mistaken []string
	// Fields are a map's keys, and Closed forbids any other. Each describes
	// the items of a list, or the values of a map with free keys.
	Fields []*Field
	Closed bool
	Each   *Field
	// Joined says that the items of a list may also be written as one string, with commas between them.
	Joined bool
	// Variants gives more Fields by the value of the key VariantKey.
	VariantKey string
	Variants   map[string][]*Field
}

// FieldsOf is the keys that a given map may hold.
func (f *Field) FieldsOf(node *tree.Node) []*Field {
	if f.Variants == nil {
		return f.Fields
	}
	return slices.Concat(f.Fields, f.Variants[node.Get(f.VariantKey).String()])
}

// Child describes a key of a given map, or is nil.
func (f *Field) Child(node *tree.Node, key string) *Field {
	if f == nil {
		return nil
	}
	for _, child := range f.FieldsOf(node) {
		if child.Key == key {
			return child
		}
	}
	if f.Type&tree.Map != 0 {
		return f.Each
	}
	return nil
}

// At follows a dotted path of keys, passing through lists.
func (f *Field) At(path string) *Field {
	for key := range strings.SplitSeq(path, ".") {
		if f != nil && f.Type == tree.List {
			f = f.Each
		}
		f = f.Child(nil, key)
	}
	return f
}

// ReadBy reports whether the field is in one of the groups.
func (f *Field) ReadBy(groups KeyGroup) bool { return f.Groups&groups != 0 }

// NamesAsset reports whether the field gives an asset its own name.
func (f *Field) NamesAsset() bool {
	return f.Declares && (f.Ref == SkillRef || f.Ref == PluginRef || f.Ref == DesignRef || f.Ref == SubagentRef)
}

// Word finds a string among Values, as the host compares it.
func (f *Field) Word(s string) (Value, bool) {
	if f.Lowered {
		s = js.Lowered(s)
	}
	return Find(f.Values, s)
}

// Accepts reports whether the host can use a value as a whole.
func (f *Field) Accepts(node *tree.Node) bool {
	if f.Type == 0 {
		return node != nil
	}
	if !node.Is(f.Type) || f.Form != nil && !f.Form.Accepts(node) {
		return false
	}
	_, known := f.Word(node.Str)
	return known || f.Open || len(f.Values) == 0 || !node.Is(tree.String)
}

// Expects says in Markdown what the value must be.
func (f *Field) Expects() string {
	words := "`" + strings.Join(Names(f.Values), "`, `") + "`"
	switch {
	case f.Type == 0:
		return "anything"
	case len(f.Values) > 0 && !f.Open:
		return words
	case f.Form != nil && !slices.Contains([]tree.Kind{tree.String, tree.List, tree.Map}, f.Type):
		return f.Form.Describe // a form for numbers, or for several types, names them itself
	case f.Form != nil:
		return f.Type.Describe() + ": " + f.Form.Describe
	case len(f.Values) > 0:
		return "a string, usually " + words
	}
	return f.Type.Describe()
}

// document finishes a table by handing each field's groups down to its children.
func document(groups KeyGroup, root *Field) *Field {
	var inherit func(f *Field, groups KeyGroup) *Field
	all := func(fields []*Field, groups KeyGroup) []*Field {
		var copies []*Field
		for _, field := range fields {
			copies = append(copies, inherit(field, groups))
		}
		return copies
	}
	inherit = func(shared *Field, groups KeyGroup) *Field {
		if shared == nil {
			return nil
		}
		f := *shared // a row may be used under several parents
		if f.Groups == 0 && !f.Unread {
			f.Groups = groups
		}
		if f.Section != NoSection {
			return &f // its table is finished already, and shared
		}
		f.Fields, f.Each = all(f.Fields, f.Groups), inherit(f.Each, f.Groups)
		if shared.Variants != nil {
			f.Variants = map[string][]*Field{}
			for name, fields := range shared.Variants {
				f.Variants[name] = all(fields, f.Groups)
			}
		}
		return &f
	}
	return inherit(root, groups)
}

func str(key, doc string) *Field { return &Field{Key: key, Doc: doc, Type: tree.String} }

func flag(key, doc string) *Field { return &Field{Key: key, Doc: doc, Type: tree.Bool} }

func need(key string, form *Form, doc string) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.String, Required: true, Form: form}
}

func object(key, doc string, fields ...*Field) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.Map, Fields: fields}
}

func list(key, doc string, each *Field) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.List, Each: each}
}

func strs(key, doc string, ref Ref) *Field {
	return list(key, doc, &Field{Type: tree.String, Ref: ref})
}

func objects(key, doc string, fields ...*Field) *Field {
	return list(key, doc, object("", "", fields...))
}

func unread(key, doc string) *Field { return &Field{Key: key, Doc: doc, Unread: true} }

func required(f *Field) *Field {
	f.Required = true
	return f
}

func sampled(sample string, f *Field) *Field {
	f.Sample = sample
	return f
}

func naming(ref Ref, f *Field) *Field {
	f.Ref = ref
	return f
}

func declaring(ref Ref, f *Field) *Field {
	f.Ref, f.Declares = ref, true
	return f
}

func readBy(groups KeyGroup, f *Field) *Field {
	f.Groups = groups
	return f
}
