package theme

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
)

// sheetReader gathers the declarations of a style sheet and of those that it imports, in a browser's order.
type sheetReader struct {
	*source
	declarations []declaration
	// layers gives each cascade layer its position, by its full name.
	layers map[string]int
	// importing lists the files that are being read, so that a ring of imports ends.
	importing    []string
	imports      int
	usesTailwind bool
}

func (s *source) readSheet(file *text.File) {
	r := &sheetReader{source: s, layers: map[string]int{themeLayer: 0}}
	r.read(file, &block{})
	s.chooseSchemes(r.declarations)
	if r.usesTailwind {
		s.addTailwindDefaults(file.Path, &s.main, &s.dark, &s.light)
	}
}

// sheetFile is one file while it is read.
type sheetFile struct {
	*css.Sheet
	// blocks holds the block of each rule. That of nil is the top of the file.
	blocks map[*css.Rule]*block
	// options holds the ordinary declarations of each @plugin rule.
	options map[*css.Rule]map[string]string
}

func (f sheetFile) text(statement css.Statement) string {
	return js.Squeeze(f.File.Slice(statement.Span))
}

func (r *sheetReader) read(file *text.File, outer *block) {
	r.importing = append(r.importing, file.Path)
	defer func() { r.importing = r.importing[:len(r.importing)-1] }()

	sheet := &css.Sheet{File: file, KeepStatements: true}
	sheet.Read(text.Span{Start: file.Start(), End: len(file.Text)})
	if i := slices.IndexFunc(sheet.Problems, func(p text.Problem) bool { return p.Remedy == "" }); i >= 0 {
		problem := sheet.Problems[i]
		r.note("%s has a syntax error on line %d, so values may be missing: %s.",
			path.Base(file.Path), file.LineNumber(problem.Span.Start)+1, problem.Message)
	}
	f := sheetFile{Sheet: sheet, blocks: map[*css.Rule]*block{nil: outer}}
	f.options = pluginOptions(f)
	variables := sheet.Variables
	for _, statement := range sheet.Statements {
		for ; len(variables) > 0 && variables[0].Span.Start < statement.Span.Start; variables = variables[1:] {
			r.declare(f, variables[0])
		}
		r.take(f, statement)
	}
	for _, v := range variables {
		r.declare(f, v)
	}
}

func (r *sheetReader) declare(f sheetFile, v *css.Variable) {
	// Tailwind's `--font-sans: var(--font-sans)` only passes on a variable that is declared elsewhere.
	if v.Value != "var("+v.Name+")" {
		own := variable{name: v.Name, label: v.Name, value: v.Value}
		r.declarations = append(r.declarations, declaration{own, r.blockOf(f, v.Rule), v.Important})
	}
}

var (
	atKeyword  = regexp.MustCompile(`^(@[\w-]+)\s*(.*)$`)
	importRule = regexp.MustCompile(`(?i)^(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s)]+))\s*\)?(.*)$`)
)

// splitAtRule gives the lower-case keyword of an at-rule and the rest. The keyword is empty for any other text.
func splitAtRule(head string) (keyword, rest string) {
	match := atKeyword.FindStringSubmatch(head)
	if match == nil {
		return "", head
	}
	return strings.ToLower(match[1]), match[2]
}

func (r *sheetReader) take(f sheetFile, statement css.Statement) {
	within := r.blockOf(f, statement.Rule)
	keyword, rest := splitAtRule(f.text(statement))
	property, value, _ := strings.Cut(rest, ":")
	switch {
	case keyword == "@import":
		r.takeImport(f.File, rest, within)
	case keyword == "@layer":
		for _, name := range css.Split(rest, ",") {
			r.inLayer(within, name)
		}
	case keyword == "@plugin" && unquote(rest) == daisyUI:
		r.readDaisyThemes(f.File, "", within)
	case keyword == "@config":
		r.note("%s is a program, and od-lsp never runs one, so its theme was not read.", unquote(rest))
	case keyword == "" && strings.EqualFold(js.Trim(property), colorScheme):
		own := variable{name: colorScheme, value: value}
		r.declarations = append(r.declarations, declaration{variable: own, block: within})
	}
}

func unquote(value string) string { return strings.Trim(value, `"' `) }

func (r *sheetReader) blockOf(f sheetFile, rule *css.Rule) *block {
	if f.blocks[rule] == nil {
		f.blocks[rule] = r.enter(f, rule, r.blockOf(f, rule.Parent))
	}
	return f.blocks[rule]
}

// enter gives the block of a rule that stands in another block.
func (r *sheetReader) enter(f sheetFile, rule *css.Rule, outer *block) *block {
	inner := *outer
	switch keyword, rest := splitAtRule(js.Squeeze(rule.Selector)); {
	case keyword == "":
		return outer.nest(rest)
	case keyword == "@layer":
		return r.inLayer(outer, rest)
	case keyword == "@media":
		return outer.under(rest)
	case keyword == "@variant" && rest == "dark":
		return outer.under(prefersDark)
	case keyword == "@supports":
		inner.isDead = inner.isDead || strings.HasPrefix(strings.TrimLeft(rest, "("), "not")
	case keyword == "@theme":
		r.usesTailwind = true
		inner.selector, inner.layer, inner.rank = ":root", themeLayer, []int{r.layers[themeLayer]}
	case keyword == "@plugin":
		return r.enterPlugin(f.File, unquote(rest), f.options[rule], outer)
	default:
		inner.isDead = true
	}
	return &inner
}

const prefersDark = "(prefers-color-scheme: dark)"

// under adds a list of media queries to a block's conditions.
func (b *block) under(queries string) *block {
	inner := *b
	inner.media = append(slices.Clip(b.media), strings.ToLower(queries))
	return &inner
}

// nest gives the block of a style rule inside this one.
func (b *block) nest(selectors string) *block {
	const longest = 4096 // each & can double the length
	inner := *b
	inner.selector = selectors
	if b.selector != "" && len(selectors) <= longest {
		list := css.Split(selectors, ",")
		for i, selector := range list {
			if !strings.Contains(selector, "&") {
				selector = "& " + selector
			}
			list[i] = strings.ReplaceAll(selector, "&", ":is("+b.selector+")")
		}
		inner.selector = strings.Join(list, ",")
	}
	if len(inner.selector) > longest {
		inner.selector, inner.isDead = "", true
	}
	return &inner
}

// inLayer gives the block of a layer inside another block. A layer's position is that of its first mention.
func (r *sheetReader) inLayer(outer *block, name string) *block {
	if name == "" {
		name = "#" + strconv.Itoa(len(r.layers))
	}
	inner := *outer
	for part := range strings.SplitSeq(name, ".") {
		inner.layer += "." + part
		if _, known := r.layers[inner.layer]; !known {
			r.layers[inner.layer] = len(r.layers)
		}
		inner.rank = append(slices.Clip(inner.rank), r.layers[inner.layer])
	}
	return &inner
}

// takeImport follows what comes after the word @import.
func (r *sheetReader) takeImport(from *text.File, rest string, within *block) {
	match := importRule.FindStringSubmatch(rest)
	if match == nil {
		return
	}
	target := match[1] + match[2] + match[3]
	if target == tailwind || strings.HasPrefix(target, tailwind+"/") {
		r.usesTailwind = true
		for _, name := range []string{"base", "components", "utilities"} {
			r.inLayer(within, name)
		}
		return
	}
	var queries []string
	for _, word := range css.Split(match[4], " ") {
		switch function, argument, _ := strings.Cut(strings.TrimSuffix(word, ")"), "("); function {
		case "layer":
			within = r.inLayer(within, js.Trim(argument))
		case "supports", "source", "theme", "prefix":
		default:
			queries = append(queries, word)
		}
	}
	if len(queries) > 0 {
		within = within.under(strings.Join(queries, " "))
	}
	r.follow(from, target, within)
}

// follow reads an imported file if it is on this disk: beside the sheet, or else in node_modules.
func (r *sheetReader) follow(from *text.File, target string, within *block) {
	if strings.Contains(target, ":") || strings.HasPrefix(target, "/") {
		r.note("%s is not a relative path, so it was not read.", target)
		return
	}
	if r.imports++; r.imports > maxFiles {
		r.note("od-lsp follows at most %d imports, so the later ones were not read.", maxFiles)
		return
	}
	beside := path.Join(path.Dir(from.Path), target)
	candidates := []string{beside, beside + ".css"}
	if !strings.HasPrefix(target, ".") {
		candidates = append(candidates, r.packageSheets(from.Path, strings.TrimPrefix(target, "~"))...)
	}
	for _, key := range candidates {
		if slices.Contains(r.importing, key) {
			return
		}
		if file, err := r.open(key); err == nil {
			r.read(file, within)
			return
		}
	}
	r.note("%s imports %s, which cannot be read.", path.Base(from.Path), target)
}
