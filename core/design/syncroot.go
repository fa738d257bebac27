package design

import (
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// This file keeps the fixture's copy of :root in step with tokens.css, one declaration at a time.

// BlockHasProblems reports whether a slip lies in the fixture's copy of the tokens.
func (f *Fixture) BlockHasProblems() bool {
	return f.Block.Found && slices.ContainsFunc(f.Problems, func(problem text.Problem) bool {
		return f.Block.Body.Covers(problem.Span)
	})
}

// FixtureNeeds reports whether the page may use a variable that only its copy of the tokens declares. It does not if
// the name is written nowhere else, and nothing that the page loads or runs could read it.
func (p *Package) FixtureNeeds(name string) bool {
	f := p.Fixture
	if !strings.HasPrefix(name, "--") || p.Tokens.Block.has(name) {
		return false
	}
	isUsedByTokens := slices.ContainsFunc(p.Tokens.Uses, func(use css.Use) bool { return use.Name == name })
	isWrittenTwice := len(wholeOccurrences(lowerASCII(f.File.Text), name)) > 1
	return isWrittenTwice || isUsedByTokens || f.ScriptMayName(name) || f.LoadsOtherStyles()
}

// blocks gives the statements of the fixture's copy, and those of tokens.css that can be put in a page.
func (p *Package) blocks() (copied, source []statement) {
	source = slices.DeleteFunc(p.Tokens.Block.statements(p.Tokens.File), func(s statement) bool {
		return !css.SelfContained(s.name + s.value)
	})
	return p.Fixture.Block.statements(p.Fixture.File), source
}

// TakeValue gives one declaration of the fixture the value that tokens.css has.
func (p *Package) TakeValue(name string) []text.Edit {
	copied, source := p.blocks()
	ours, inFixture := lastNamed(copied, name)
	theirs, inTokens := lastNamed(source, name)
	if !inFixture || !inTokens || ours.value == theirs.value {
		return nil
	}
	return []text.Edit{ours.withValue(theirs.value)}
}

// DropPiece takes a declaration out of the fixture's copy.
func (p *Package) DropPiece(name string) []text.Edit {
	copied, _ := p.blocks()
	if ours, found := lastNamed(copied, name); found {
		return p.dropStatement(ours)
	}
	return nil
}

// dropStatement gives what the page still needs a rule of its own, which the guards do not read.
func (p *Package) dropStatement(s statement) []text.Edit {
	f := p.Fixture
	edits := []text.Edit{s.drop()}
	isProperty := s.name != "" && !strings.HasPrefix(s.name, "--") && !p.Tokens.Block.has(s.name)
	if isProperty || p.FixtureNeeds(s.name) {
		rule := "\n" + f.File.Indent(f.Block.Head.Start) + "html { " + s.String() + " }"
		edits = append(edits, f.File.Insert(f.Block.Body.End+1, rule))
	}
	return edits
}

// AddLackingPieces puts each declaration that only tokens.css has into the fixture, at the same place.
func (p *Package) AddLackingPieces() []text.Edit {
	copied, source := p.blocks()
	position := map[string]int{}
	for i, s := range copied {
		position[s.name] = i
	}
	additions := map[int][]addition{}
	slot := 0
	for _, s := range source {
		if i, found := position[s.name]; found {
			slot = i + 1
		} else {
			additions[slot] = append(additions[slot], addition{name: s.name, line: s.String()})
		}
	}
	return fillGaps(p.Fixture.File, p.Fixture.Block, copied, additions)
}

// fillGaps inserts lines into a block. They are keyed by how many of the statements precede them.
func fillGaps(file *text.File, block Block, statements []statement, additions map[int][]addition) []text.Edit {
	var edits []text.Edit
	for slot := range len(statements) + 1 {
		room := gap{file: file, head: block.Head, body: block.Body}
		if slot > 0 {
			room.previous = &statements[slot-1]
		}
		if slot < len(statements) {
			room.next = &statements[slot]
		}
		edits = append(edits, room.fill(additions[slot])...)
	}
	return edits
}

// staysAsCopied reports whether a declaration of the fixture must be left alone, as source has nothing to replace it.
func (p *Package) staysAsCopied(name string, source []statement) bool {
	if !p.Tokens.Block.has(name) {
		// The copy may be the last place that holds a schema token which tokens.css has lost.
		return vocab.FindToken(name) != nil
	}
	// A value that holds markup, such as an inline SVG, is never copied into a page.
	_, canBeCopied := lastNamed(source, name)
	return !canBeCopied
}

// uncopied lists the declarations that differ in the fixture, and stay so because their value holds markup.
func (p *Package) uncopied() []string {
	copied := p.Fixture.Block.statements(p.Fixture.File)
	var names []string
	for _, theirs := range p.Tokens.Block.statements(p.Tokens.File) {
		ours, _ := lastNamed(copied, theirs.name)
		if !css.SelfContained(theirs.name+theirs.value) && ours.value != theirs.value {
			names = append(names, theirs.name)
		}
	}
	return names
}

// SyncRoot makes the fixture's token block a copy of the one in tokens.css. It changes only the declarations
// that differ, and keeps every comment.
func (p *Package) SyncRoot() []text.Edit {
	f := p.Fixture
	copied, source := p.blocks()
	if !f.Block.Found {
		return []text.Edit{f.addBlock(source)}
	}
	copied = slices.DeleteFunc(copied, func(s statement) bool { return p.staysAsCopied(s.name, source) })
	partners := align(copied, source)

	var edits []text.Edit
	var staying []statement
	stays := map[int]bool{} // by index in source
	moving := map[string][]statement{}
	for i, ours := range copied {
		if j, found := partners[i]; found {
			staying = append(staying, ours)
			stays[j] = true
			if ours.value != source[j].value {
				edits = append(edits, ours.withValue(source[j].value))
			}
		} else {
			moving[ours.name] = append(moving[ours.name], ours)
		}
	}

	additions := map[int][]addition{}
	moved := map[text.Span]bool{}
	slot := 0
	for j, theirs := range source {
		if stays[j] {
			slot++
			continue
		}
		line := theirs.String()
		if waiting := moving[theirs.name]; len(waiting) > 0 {
			deletion, notes := waiting[0].cut()
			edits = append(edits, deletion)
			line += notes
			moved[waiting[0].span] = true
			moving[theirs.name] = waiting[1:]
		}
		additions[slot] = append(additions[slot], addition{name: theirs.name, line: line})
	}
	for i, ours := range copied {
		if _, found := partners[i]; !found && !moved[ours.span] {
			edits = append(edits, p.dropStatement(ours)...)
		}
	}
	return append(edits, fillGaps(f.File, f.Block, staying, additions)...)
}

// align pairs as many statements of the same name as can stay in order. It maps an index of ours to one of theirs.
func align(ours, theirs []statement) map[int]int {
	waiting := map[string][]int{}
	for j, s := range theirs {
		waiting[s.name] = append(waiting[s.name], j)
	}
	// The longest rising run of partners, by patience sorting. Each pair links to the one before it in its run.
	type pair struct {
		ours, theirs int
		previous     *pair
	}
	var ends []*pair // of the best run of each length
	for i, s := range ours {
		if len(waiting[s.name]) == 0 {
			continue
		}
		next := &pair{ours: i, theirs: waiting[s.name][0]}
		waiting[s.name] = waiting[s.name][1:]
		length, _ := slices.BinarySearchFunc(ends, next.theirs, func(end *pair, j int) int { return end.theirs - j })
		if length > 0 {
			next.previous = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, next)
		}
		ends[length] = next
	}
	partners := map[int]int{}
	if len(ends) > 0 {
		for link := ends[len(ends)-1]; link != nil; link = link.previous {
			partners[link.ours] = link.theirs
		}
	}
	return partners
}

// addBlock gives a fixture its first copy of the tokens.
func (f *Fixture) addBlock(source []statement) text.Edit {
	var out strings.Builder
	out.WriteString(":root {\n")
	for _, s := range source {
		out.WriteString("  " + s.String() + "\n")
	}
	out.WriteString("}")
	block := out.String()
	if len(f.Page.Styles) > 0 {
		style := f.Page.Styles[0]
		if strings.Contains(f.File.Slice(style), "@import") { // which must stay first
			return f.File.Insert(style.End, block+"\n")
		}
		return f.File.Insert(style.Start, "\n"+block)
	}
	at := strings.Index(lowerASCII(f.File.Text), "</head>")
	if at < 0 {
		at = len(f.File.Text)
	}
	return f.File.Insert(at, "<style>\n"+block+"\n</style>\n")
}
