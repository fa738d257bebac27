package pages

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func styled(rule string) diagnostics.Example {
	page := "<style>\n:root { --accent: #0b6477; }\n" + rule + "\n</style>\n"
	return diagnostics.SkillAt(vocab.TemplatesFolder).And(vocab.TemplatesFolder+"/tide/"+vocab.ExampleFile, page)
}

var undefinedInExample = &diagnostics.Rule{
	Name:     "undefined-in-example",
	Severity: vocab.Warning,
	Summary:  "A `var()` in an example page names something that the page does not declare.",
	Why: "A browser drops the declaration, in the gallery and in each page that an agent copies from this one. A use " +
		"with a fallback is not reported, and neither is a page that loads a script or a style sheet from elsewhere. " +
		"In a template, which gets more content later, only a likely typo of a known name is reported.",
	Bad:  styled("a { color: var(--acent); }"),
	Good: styled("a { color: var(--accent); }"),
	Check: func(p *diagnostics.Pass) {
		m, _ := index.ModelOf[model](p.Asset)
		for _, each := range m.pages {
			if strings.Contains(each.file.Text, "var(") {
				checkPage(p, m, each)
			}
		}
	},
}

func checkPage(p *diagnostics.Pass, m model, each page) {
	uses := undeclaredUses(each)
	if len(uses) == 0 {
		return
	}
	s := m.stylesOf(each.file)
	if !s.isComplete {
		return
	}
	declared, known, awaitsBrand := s.declarations(), s.names(), s.awaitsBrand()
	if awaitsBrand {
		for _, token := range vocab.Tokens {
			known = append(known, token.Name)
		}
	}
	for _, use := range uses {
		if declared[use.Name].Variable != nil || awaitsBrand && vocab.FindToken(use.Name) != nil {
			continue
		}
		near, question := diagnostics.DidYouMean(vocab.TokenRef, use.Name, known)
		if isTemplate(each.file) && !isSureSlip(use.Name, near) {
			continue
		}
		at := each.file.Place(use.Span)
		p.Report(at, "this page does not declare %s and gives it no fallback, so a browser drops the declaration%s",
			english.Shorten(use.Name, 60), question).SuggestName(at, near).OnceFor(use.Name).MarkEach()
	}
}

// undeclaredUses lists the uses without a fallback of names that the page itself gives no value.
func undeclaredUses(each page) []css.Use {
	parsed, declared := each.parsed(), map[string]bool{}
	for _, v := range parsed.Variables {
		declared[v.Name] = true
	}
	// An event handler may set a variable, as in onmousemove="this.style.setProperty('--x', event.x)".
	isQuoted := func(name string) bool {
		return each.file.Contains("'"+name+"'") || each.file.Contains(`"`+name+`"`)
	}
	return slices.DeleteFunc(slices.Clone(parsed.Uses), func(use css.Use) bool {
		hasValue := declared[use.Name] || use.HasFallback || use.FallbackOf != ""
		return hasValue || parsed.ScriptMayName(use.Name) || isQuoted(use.Name)
	})
}

// isTemplate reports whether a page is a frame for content that may set variables, such as a deck's slides.
func isTemplate(file *text.File) bool { return path.Base(file.Path) == "template.html" }

// isSureSlip is false for a short name such as --i, which is near to any other, and for another step of a scale.
func isSureSlip(name, near string) bool {
	const digits = "0123456789"
	return near != "" && len(name) > len("--abc") && strings.TrimRight(name, digits) != strings.TrimRight(near, digits)
}
