package host

import (
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// File is a skill, a subagent or a command as a host meets it.
type File struct {
	*skill.Skill
	// Folder is the name of its folder, or of a command's file without .md.
	Folder string
	// Raw is that of its root, and IsCommand says that the root holds commands.
	Raw, IsCommand bool
	// InPlugin says that the skill comes with a plugin, whose name goes before its own.
	InPlugin bool
	// Relative is the path of a subagent or a command below its root, and Plugin the name of its plugin, if any.
	Relative, Plugin string
	// Side holds the files of its folder that have been read, by relative path.
	Side map[string]*text.File
}

// text is the file's content after any byte order mark.
func (f File) text() string { return f.File.Text[f.File.Start():] }

// Reading is what a host makes of a skill that its scan has reached.
type Reading struct {
	// Faults are all that goes wrong, in the order in which the host meets it.
	Faults []Fault
	// Fields is the frontmatter as the host parses it, for the hosts whose rules need it. Its places may be in a copy.
	Fields *tree.Node
	// Name and Description are as the host lists them.
	Name, Description string
	// NoDescription says that it has none at all, which is not the same as an empty one.
	NoDescription bool
	// Listed is the text that the model is shown.
	Listed                        string
	ModelInvocable, UserInvocable bool
	// Hidden says what in its own files keeps a skill from the model, and ToShow how to undo that.
	Hidden, ToShow string
	// Details are the host's own further findings, for inspect.
	Details []Detail
	// Limits are the lengths that it measures.
	Limits []Limit
	// Tolerated lists the keys whose value has an unusual type, and is read as it is meant all the same.
	Tolerated []string
	// Tools are those that a subagent gets.
	Tools *Toolset
	// IsUnchecked says that the file is in a form that is not modelled, so it may have faults that are not listed.
	IsUnchecked bool

	hasFrontmatter bool
}

// Detail is a key and its value in a host's JSON view.
type Detail struct {
	Key   string
	Value *tree.Node
}

// Limit is the length of a key's text, as one host counts it, and the most that the host takes.
type Limit struct {
	Key         string
	Length, Max int
}

// Cause is the kind of a fault. It is the `reason` of a dropped skill in JSON.
type Cause string

// The causes.
const (
	TooLarge      Cause = "too-large"
	NotText       Cause = "not-text"
	ByteOrderMark Cause = "byte-order-mark"
	NoFrontmatter Cause = "no-frontmatter"
	BadYAML       Cause = "yaml"
	ReaderFails   Cause = "reader-fails"
	// FieldsLost is frontmatter from which a host gets no key, though it loads the skill.
	FieldsLost Cause = "fields-lost"
	// EndsEarly is frontmatter that a host closes before its author does.
	EndsEarly    Cause = "ends-early"
	MissingField Cause = "missing-field"
	WrongType    Cause = "wrong-type"
	BadName      Cause = "name"
	TooLong      Cause = "too-long"
	BadFlag      Cause = "invocation"
	Unmerged     Cause = "unmerged"
	// NoFolder is a loose file in a host that takes only folders.
	NoFolder Cause = "no-folder"
	// Withheld is a sound skill that the host leaves out on purpose.
	Withheld Cause = "withheld"

	// The rest concern subagents and commands.

	// NotFound is a file in a root that the host's scan passes by.
	NotFound     Cause = "not-found"
	UnknownKey   Cause = "unknown-key"
	IgnoredKey   Cause = "ignored-key"
	UnknownModel Cause = "unknown-model"
	UnknownTool  Cause = "unknown-tool"
	// LostTools and ExtraTools are fewer or more tools than the frontmatter seems to say.
	LostTools  Cause = "lost-tools"
	ExtraTools Cause = "extra-tools"
	BadHooks   Cause = "hooks"
	BadPrompt  Cause = "prompt"
)

// Fault is one thing that goes wrong when a host reads a skill.
type Fault struct {
	Cause Cause
	// Key is the top-level key at fault, if any, and Span the text, if no key says it.
	Key  string
	Span text.Span
	// Item is the name at fault in the key's value, if any, and Meant what it is a slip for.
	Item, Meant string
	// Drops says that the host does not keep the file, and StopsHost that it does not even start.
	Drops, StopsHost bool
	// Fails says that it keeps the file, and fails whenever that is used.
	Fails bool
	// Words are why it is dropped ("its name is missing"), or else what the host does ("uses the folder's name").
	Words string
}

// Read loads a skill as the host does.
func (h *Host) Read(file File) Reading {
	reading := Reading{ModelInvocable: true, UserInvocable: true}
	if h.MaxSize > 0 && len(file.File.Text) > h.MaxSize {
		reading.drop(TooLarge, "", "it is larger than %d bytes", h.MaxSize)
		return reading
	}
	h.Load(file, &reading)
	if reading.Listed == "" {
		reading.Listed = reading.Description
	}
	return reading
}

// Drop is the first fault for which the host does not keep the skill.
func (r Reading) Drop() (Fault, bool) {
	i := slices.IndexFunc(r.Faults, func(fault Fault) bool { return fault.Drops })
	if i < 0 {
		return Fault{}, false
	}
	return r.Faults[i], true
}

// Exceeded finds the limit that a key's text is past.
func (r Reading) Exceeded(key string) (Limit, bool) {
	for _, limit := range r.Limits {
		if limit.Key == key && limit.Length > limit.Max {
			return limit, true
		}
	}
	return Limit{}, false
}

// Notes says what a host that keeps the skill gets wrong.
func (r Reading) Notes() []string {
	var notes []string
	for _, fault := range r.Faults {
		switch fault.Cause {
		case EndsEarly:
			notes = append(notes, `ends the frontmatter at a "---" inside it`)
		case FieldsLost:
			return append(notes, "reads no field of the frontmatter")
		default:
			notes = append(notes, fault.note())
		}
	}
	return notes
}

// note says what the host does, and names the key if the words do not.
func (f Fault) note() string {
	key := english.Quote(f.Key)
	switch {
	case f.Cause == MissingField:
		return "finds no " + key + ", and so " + f.Words
	case f.Cause == TooLong:
		return "finds " + key + " too long, and " + f.Words
	case f.Key == "" || strings.Contains(f.Words, f.Key):
		return f.Words
	}
	return "finds a problem in " + key + ", and " + f.Words
}

// Has reports whether some fault has a cause.
func (r Reading) Has(cause Cause) bool {
	return slices.ContainsFunc(r.Faults, func(fault Fault) bool { return fault.Cause == cause })
}

// Loads reports whether the host keeps the skill.
func (r Reading) Loads() bool {
	_, dropped := r.Drop()
	return !dropped
}

func (r *Reading) drop(cause Cause, key, format string, args ...any) {
	r.Faults = append(r.Faults, Fault{Cause: cause, Key: key, Drops: true, Words: fmt.Sprintf(format, args...)})
}

func (r *Reading) warn(cause Cause, key, format string, args ...any) {
	r.Faults = append(r.Faults, Fault{Cause: cause, Key: key, Words: fmt.Sprintf(format, args...)})
}

func (r *Reading) hide(cause, remedy string) {
	r.ModelInvocable, r.Hidden, r.ToShow = false, cause, remedy
}

// hideIfManual takes the host's reading of the flag by which an author keeps a skill for the user alone.
func (r *Reading) hideIfManual(isManual bool) {
	if isManual {
		r.hide("it sets "+vocab.DisableModelKey, "Remove that key from its frontmatter.")
	}
}

func (r *Reading) dropNoFrontmatter() { r.drop(NoFrontmatter, "", "it has no readable frontmatter") }

func (r *Reading) dropBadYAML(why string) { r.drop(BadYAML, "", "its frontmatter %s", why) }

func (r *Reading) dropMissing(key string) { r.drop(MissingField, key, "its %s is missing", key) }

func (r *Reading) dropWrongType(key, wanted string) {
	r.drop(WrongType, key, "its %s is not %s", key, wanted)
}

// exceeds records a limit, and reports whether the text is past it.
func (r *Reading) exceeds(key string, length, limit int) bool {
	r.Limits = append(r.Limits, Limit{key, length, limit})
	return length > limit
}

// dropIfLonger is for a host that drops a skill whose text is past a limit.
func (r *Reading) dropIfLonger(key string, length, limit int) {
	if r.exceeds(key, length, limit) {
		r.drop(TooLong, key, "its %s is longer than %d characters", key, limit)
	}
}

func (r *Reading) detail(key string, value *tree.Node) {
	r.Details = append(r.Details, Detail{key, value})
}

// textOrNull is a detail's value for text that may be absent.
func textOrNull(s string) *tree.Node {
	if s == "" {
		return &tree.Node{Kind: tree.Null}
	}
	return tree.NewString(s)
}

// noteEnd records that the host closes the frontmatter at an offset, if the author's goes on past it.
func (r *Reading) noteEnd(file File, end int) {
	if file.YAML.Found && end < file.YAML.Header.End {
		span := text.Span{Start: end, End: end + len(fence)}
		r.Faults = append(r.Faults, Fault{Cause: EndsEarly, Span: span, Words: "ends the frontmatter here"})
	}
}

// noteUnmerged is for a host whose parser gives `<<` no meaning.
func (r *Reading) noteUnmerged(fields *tree.Node) {
	if fields.Get("<<") != nil {
		r.warn(Unmerged, "<<", `reads "<<" as an ordinary key and merges nothing`)
	}
}
