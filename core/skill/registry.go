package skill

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

const (
	promptLimit  = 320
	sentenceEnds = ".!?。！？"
)

// Setting is a value under od, and how Open Design came by it.
type Setting struct {
	Value string
	// Guessed says that it was inferred, from the word Clue or else as the fallback.
	Guessed bool
	Clue    string
}

// String shows a guess with its reason: video, from "promotion".
func (s Setting) String() string {
	if s.Clue == "" {
		return s.Value
	}
	return s.Value + ", from the word " + english.Quote(s.Clue)
}

// Registered is a skill as Open Design's registry lists it. It mirrors listSkills.
type Registered struct {
	ID, Description          string
	Triggers                 []*tree.Node
	Mode, Platform, Scenario Setting
	Surface, Category        string
	Craft                    []string
	CritiquePolicy           string
	Featured                 *float64
	NeedsDesignSystem        bool
	ExamplePrompt            string
	// Derived is the ids of the cards made from pages in examples/.
	Derived []string
}

// Guess is a key under od whose value was inferred.
type Guess struct {
	Key     string
	Setting Setting
}

// Guesses lists the inferred values.
func (r *Registered) Guesses() []Guess {
	all := []Guess{{"mode", r.Mode}, {"platform", r.Platform}, {"scenario", r.Scenario}}
	return slices.DeleteFunc(all, func(g Guess) bool { return !g.Setting.Guessed })
}

// ID is the name under which Open Design knows the skill.
func (s *Skill) ID() string {
	return cmp.Or(s.Lines.Root.Get("name").String(), path.Base(path.Dir(s.File.Path)))
}

// word is a value under od as the host normalises it, or empty if it is not accepted.
func (s *Skill) word(key string) string {
	field, node := vocab.Skill.At("od."+key), s.Lines.Root.Get("od").Get(strings.Split(key, ".")...)
	switch {
	case !field.Accepts(node):
		return ""
	case field.Lowered:
		return js.Lowered(node.Str)
	}
	return node.Str
}

// Registered loads the skill, given the file names in its examples folder. It is nil if the reader throws.
func (s *Skill) Registered(examples []string) *Registered {
	if s.Lines.Crash != nil {
		return nil
	}
	root := s.Lines.Root
	od := root.Get("od")
	r := &Registered{
		ID: s.ID(), Description: root.Get("description").String(), Triggers: root.Get("triggers").Elements(),
		Mode: s.Setting("mode"), Scenario: s.Setting("scenario"), Surface: s.word("surface"),
		Category: js.CutUnits(s.word("category"), vocab.CategoryLimit), CritiquePolicy: s.word("critique.policy"),
		Featured: featured(od.Get("featured")), Derived: DerivedIDs(s.ID(), examples),
	}
	if r.Mode.Value == "prototype" || s.word("platform") != "" {
		r.Platform = s.Setting("platform")
	}
	if r.Surface == "" {
		r.Surface = "web"
		if slices.Contains(vocab.MediaModes, r.Mode.Value) {
			r.Surface = r.Mode.Value
		}
	}
	for _, item := range od.Get("craft", "requires").Strings() {
		if slug := js.Lowered(item.Str); vocab.Slug.Fits(slug) && !slices.Contains(r.Craft, slug) {
			r.Craft = append(r.Craft, slug)
		}
	}
	requires := od.Get("design_system", "requires")
	r.NeedsDesignSystem = !requires.Is(tree.Bool) || requires.True
	r.ExamplePrompt = cmp.Or(js.Trim(od.Get("example_prompt").String()), firstSentence(r.Description))
	return r
}

// Setting is the mode, platform or scenario: as written if the host accepts it, else guessed.
func (s *Skill) Setting(key string) Setting {
	if written := s.word(key); written != "" {
		return Setting{Value: written}
	}
	haystack := js.Lower(Stringify(s.Lines.Root.Get("description")) + "\n" + s.File.Text[s.Lines.Body:])
	for _, clue := range vocab.Clues[key] {
		for _, keyword := range clue.Keywords {
			if word, found := findKeyword(haystack, keyword); found {
				return Setting{clue.Value, true, word}
			}
		}
		if clue.Keywords == nil {
			return Setting{Value: clue.Value, Guessed: true}
		}
	}
	return Setting{}
}

// Stringify is what a JavaScript template literal makes of a value.
func Stringify(node *tree.Node) string {
	switch {
	case node == nil || node.Is(tree.Null):
		return ""
	case node.Is(tree.Map):
		return "[object Object]"
	case node.Is(tree.Number):
		return js.FormatNumber(node.Num)
	case node.Is(tree.Bool):
		return node.JSON("")
	case node.Is(tree.List):
		var items []string
		for _, item := range node.Items {
			items = append(items, Stringify(item))
		}
		return strings.Join(items, ",")
	}
	return node.Str
}

// findKeyword returns the whole word that holds a keyword, which is what an author can search for.
func findKeyword(haystack, keyword string) (string, bool) {
	keyword, startsWord := strings.CutPrefix(keyword, "<")
	keyword, endsWord := strings.CutSuffix(keyword, ">")
	for start := range text.Occurrences(haystack, keyword) {
		end := start + len(keyword)
		if startsWord && isWordAt(haystack, start-1) || endsWord && isWordAt(haystack, end) {
			continue
		}
		for start > 0 && js.IsWordByte(haystack[start-1]) {
			start--
		}
		for end < len(haystack) && js.IsWordByte(haystack[end]) {
			end++
		}
		return strings.Clone(haystack[start:end]), true
	}
	return "", false
}

// isWordAt reports whether an offset, which may be outside the text, holds a word character.
func isWordAt(s string, offset int) bool {
	return 0 <= offset && offset < len(s) && js.IsWordByte(s[offset])
}

func featured(node *tree.Node) *float64 {
	switch {
	case node.IsTrue():
		return new(1.0)
	case node.Is(tree.Number) && !math.IsInf(node.Num, 0):
		return &node.Num
	case node.Is(tree.String) && vocab.Skill.At("od.featured").Accepts(node):
		n, _ := js.Number(node.Str)
		return &n
	}
	return nil
}

func firstSentence(description string) string {
	prompt := js.Squeeze(description)
	for i, r := range prompt {
		end := i + len(string(r))
		isFollowedByBlank := end == len(prompt) || prompt[end] == ' '
		if i > 0 && strings.ContainsRune(sentenceEnds, r) && isFollowedByBlank {
			prompt = prompt[:end]
			break
		}
	}
	return js.CutUnits(prompt, promptLimit)
}

// ExampleStem gives the name of a page in examples/ without its suffix, if it is HTML.
func ExampleStem(name string) (string, bool) {
	return strings.TrimSuffix(name, path.Ext(name)), strings.EqualFold(path.Ext(name), ".html")
}

// DerivedIDs lists the cards that a skill's example pages give.
func DerivedIDs(id string, examples []string) []string {
	var ids []string
	for _, name := range examples {
		if stem, isPage := ExampleStem(name); isPage && vocab.FileSafe.Fits(stem) {
			ids = append(ids, id+":"+stem)
		}
	}
	slices.SortFunc(ids, js.Collate)
	return ids
}

// SideFiles lists the paths that Open Design picks out of the body and announces to the agent.
// It never checks that they exist.
func (s *Skill) SideFiles() []text.Span {
	src := s.File.Text
	var spans []text.Span
	for _, prefix := range []string{"assets/", "references/", "example.html"} {
		for i := range text.Occurrences(src[s.Lines.Body:], prefix) {
			start := s.Lines.Body + i
			end := start + len(prefix)
			isFolder := strings.HasSuffix(prefix, "/")
			for isFolder && end < len(src) && (js.IsNameByte(src[end]) || src[end] == '.') {
				end++
			}
			end = start + len(strings.TrimRight(src[start:end], ".-"))
			if !isWordAt(src, start-1) && src[end-1] != '/' && !isWordAt(src, end) {
				spans = append(spans, text.Span{Start: start, End: end})
			}
		}
	}
	slices.SortFunc(spans, func(a, b text.Span) int { return cmp.Compare(a.Start, b.Start) })
	return spans
}
