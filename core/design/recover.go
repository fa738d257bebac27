package design

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Recovered is the best value for a token that tokens.css lacks.
type Recovered struct {
	Token vocab.Token
	Value string
	// From names the file that still holds the value. It is empty for the schema's default.
	From string
	// Certain says that nothing in the package speaks for another value.
	Certain bool
}

// Placeholder reports whether the value only stands in for one that the brand must choose.
func (r Recovered) Placeholder() bool { return r.From == "" && r.Token.Layer.OwnValue }

// record is the values that one file of a package repeats from tokens.css.
type record struct {
	from   string
	values map[string]string
	// hearsay marks a place that need not give the very value: prose, or a comment.
	hearsay bool
}

// Recover looks for each missing token's value in the rest of the package, and else takes the schema's default.
func (p *Package) Recover(missing []vocab.Token) []Recovered {
	records := slices.Concat(p.copies(), []record{p.Tokens.commentedOut(), p.Prose.claims()})
	leftovers := p.Tokens.leftovers()
	var all []Recovered
	for _, token := range missing {
		recovered := recoverToken(token, records)
		// The name may be there in a form that nothing reads, such as with one hyphen or under another selector.
		if p.Tokens.Find(token.Name) != nil || strings.Contains(leftovers, strings.TrimPrefix(token.Name, "--")) {
			recovered.Certain = false
		}
		all = append(all, recovered)
	}
	return all
}

func recoverToken(token vocab.Token, records []record) Recovered {
	best := Recovered{Token: token, Value: token.Default, Certain: !token.Layer.OwnValue}
	for _, each := range records {
		value := each.values[token.Name]
		switch {
		case value == "":
		case !css.SelfContained(value):
			best.Certain = false
		case best.From == "":
			best = Recovered{Token: token, Value: value, From: each.from, Certain: !each.hearsay}
		case value != best.Value && !each.hearsay:
			best.Certain = false
		}
	}
	return best
}

// copies lists the files that repeat the tokens' values as they were last synced.
func (p *Package) copies() []record {
	var records []record
	if f := p.Fixture; f != nil {
		values := map[string]string{}
		for _, v := range f.Variables {
			if v.Global() {
				values[v.Name] = statementOf(f.File, v).value
			}
		}
		records = append(records, record{from: vocab.FixtureFile, values: values, hearsay: f.BlockHasProblems()})
	}
	if p.Report != nil {
		values := map[string]string{}
		for _, entry := range p.Report.entries {
			values[entry.name] = js.Squeeze(css.StripComments(entry.value))
		}
		records = append(records, record{from: path.Base(p.Report.File.Path), values: values})
	}
	if p.TokenJSON != nil {
		records = append(records, listedValues(p.TokenJSON))
	}
	if p.SourceTokens != nil {
		evidence := listedValues(p.SourceTokens)
		evidence.hearsay = true // no guard keeps it up to date
		records = append(records, evidence)
	}
	return records
}

// listedValues reads a JSON file whose tokens are a list of names and values.
func listedValues(file *text.File) record {
	values := map[string]string{}
	for _, item := range jsondoc.Parse(file).Root.Get("tokens").Elements() {
		if value := item.Get("value"); value.Is(tree.String) {
			values[item.Get("name").String()] = js.Squeeze(css.StripComments(value.Str))
		}
	}
	return record{from: path.Base(file.Path), values: values}
}

// commentedOut gives the declarations that stand inside comments.
func (t *Tokens) commentedOut() record {
	values := map[string]string{}
	for _, declaration := range scan(comments(t.File.Text)) {
		values[declaration.Name] = declaration.Value
	}
	return record{from: "its comment", values: values, hearsay: true}
}

// claims gives the first value that the prose, which may not exist, gives each token.
func (p *Prose) claims() record {
	values := map[string]string{}
	if p != nil {
		for _, mention := range slices.Backward(p.Mentions) {
			if mention.Claim.Len() > 0 {
				values[mention.Name] = p.File.Slice(mention.Claim)
			}
		}
	}
	return record{from: vocab.ProseFile, values: values, hearsay: true}
}

// leftovers is what the token block holds besides comments, variables and ordinary properties.
func (t *Tokens) leftovers() string {
	var out strings.Builder
	for _, piece := range t.Block.Pieces {
		switch {
		case piece.Name == "":
			out.WriteString(piece.Value + "\n")
		case t.Find(piece.Name) == nil:
			out.WriteString(piece.Name + "\n")
		}
	}
	return strings.ToLower(out.String())
}

// InsertTokens puts tokens back where they were, as far as the package tells. The fixture gets those that it
// lacks too, unless it is out of step in other ways.
func (p *Package) InsertTokens(tokens []Recovered) []text.Edit {
	t, order := p.Tokens, p.tokenOrder()
	var additions []addition
	for _, name := range order {
		i := slices.IndexFunc(tokens, func(r Recovered) bool { return r.Token.Name == name })
		if i < 0 {
			continue
		}
		line := name + ": " + tokens[i].Value + ";"
		if tokens[i].Placeholder() {
			line += placeholderNote
		}
		additions = append(additions, addition{name: name, line: line, headsNext: p.headedItsGroup(name)})
	}
	if t.Main() == nil {
		block := "\n:root {\n"
		for _, a := range additions {
			block += "  " + a.line + "\n"
		}
		return []text.Edit{t.File.Insert(len(t.File.Text), block+"}\n")}
	}
	edits := insertInOrder(t.Sheet, t.Main(), order, additions)
	if rule := p.faithfulCopy(); rule != nil {
		lacking := slices.DeleteFunc(additions, func(a addition) bool { return p.Fixture.Block.has(a.name) })
		edits = append(edits, insertInOrder(p.Fixture.Sheet, rule, order, lacking)...)
	}
	return edits
}

// faithfulCopy is the fixture's token block, if it differs from tokens.css only by the tokens that are missing there.
func (p *Package) faithfulCopy() *css.Rule {
	f := p.Fixture
	if f == nil || !f.Block.Found || !p.Tokens.Block.Found {
		return nil
	}
	for _, drift := range p.Drifts() {
		if drift.Tokens != nil {
			return nil
		}
	}
	for _, rule := range f.Roots {
		if rule.Body.Start == f.Block.Body.Start {
			return rule
		}
	}
	return nil
}

// tokenOrder is the order of the fixture's copy, with each other token after the one before it in the schema.
func (p *Package) tokenOrder() []string {
	var order []string
	if p.Fixture != nil {
		seen := map[string]bool{}
		for _, piece := range p.Fixture.Block.Pieces {
			if !seen[piece.Name] {
				order = append(order, piece.Name)
			}
			seen[piece.Name] = true
		}
	}
	slot := 0
	for _, token := range vocab.Tokens {
		if i := slices.Index(order, token.Name); i >= 0 {
			slot = i + 1
		} else {
			order = slices.Insert(order, slot, token.Name)
			slot++
		}
	}
	return order
}

// headedItsGroup reports whether the report last saw a token right above the next, and apart from the one before.
func (p *Package) headedItsGroup(name string) bool {
	line := p.Report.citedLine(name)
	if line == 0 {
		return false
	}
	before, after := 0, 0
	for _, entry := range p.Report.entries {
		other := p.Report.citedLine(entry.name)
		if other < line {
			before = max(before, other)
		} else if other > line && (after == 0 || other < after) {
			after = other
		}
	}
	return after > 0 && after-line < line-before
}

// insertInOrder puts each line after the declaration of a rule that precedes its name in an order.
func insertInOrder(sheet *css.Sheet, rule *css.Rule, order []string, additions []addition) []text.Edit {
	var statements []statement
	position := map[string]int{}
	for _, v := range sheet.Variables {
		if v.Rule == rule {
			position[v.Name] = len(statements)
			statements = append(statements, statementOf(sheet.File, v))
		}
	}
	bySlot := map[int][]addition{}
	slot := 0
	for _, name := range order {
		if i, declared := position[name]; declared {
			slot = i + 1
		} else if i := slices.IndexFunc(additions, func(a addition) bool { return a.name == name }); i >= 0 {
			bySlot[slot] = append(bySlot[slot], additions[i])
		}
	}
	return fillGaps(sheet.File, Block{Head: rule.Head, Body: rule.Body}, statements, bySlot)
}
