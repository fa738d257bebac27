package theme

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
)

// This file holds what a style sheet takes from the project's node_modules: Tailwind's defaults, daisyUI's themes,
// and any package that it imports.

const (
	tailwind = "tailwindcss"
	daisyUI  = "daisyui"
	// themeLayer is the cascade layer into which Tailwind compiles @theme.
	themeLayer = ".theme"
)

// inPackages lists the places at which Node.js would look for a package's file from another file, the nearest first.
func inPackages(from, name string) []string {
	var keys []string
	for folder := path.Dir(from); ; folder = path.Dir(folder) {
		keys = append(keys, path.Join(folder, "node_modules", name))
		if parent := path.Dir(folder); parent == folder || parent == "." {
			return keys
		}
	}
}

// packageSheets lists the files that an import of a package, or of a file in one, may mean.
func (s *source) packageSheets(from, target string) []string {
	var keys []string
	for _, key := range inPackages(from, target) {
		keys = append(keys, key, key+".css")
		file, err := s.disk(key + "/package.json")
		if err != nil {
			continue
		}
		manifest, _ := parseJSON(file) // a broken manifest names no sheet
		if sheet := cmp.Or(manifest.Get("exports", ".", "style"), manifest.Get("style")).String(); sheet != "" {
			keys = append(keys, path.Join(key, sheet))
		}
	}
	return keys
}

func (s *source) openInPackages(from, name string) *text.File {
	for _, key := range inPackages(from, name) {
		if file, err := s.open(key); err == nil {
			return file
		}
	}
	return nil
}

// addTailwindDefaults lets a theme refer to Tailwind's palette and scales, in the version that the project has.
func (s *source) addTailwindDefaults(from string, schemes ...*scheme) {
	file := s.openInPackages(from, tailwind+"/theme.css")
	if file == nil {
		s.missingPackage = "Tailwind's own variables could not be looked up, since there is no " +
			"node_modules/tailwindcss/theme.css. Install the project's packages, and import the theme again."
		return
	}
	sheet := &css.Sheet{File: file}
	sheet.Read(text.Span{Start: file.Start(), End: len(file.Text)})
	var defaults []variable
	for _, v := range sheet.Variables {
		defaults = append(defaults, variable{name: v.Name, label: v.Name, value: v.Value, onlyForAliases: true})
	}
	for _, each := range schemes {
		if len(each.variables) > 0 {
			each.variables = slices.Concat(defaults, each.variables)
		}
	}
}

var themePath = regexp.MustCompile(`^(?:(color)s|(spacing))\.([\w.-]+)$`)

// expandTailwind writes Tailwind's functions as its compiler does.
func expandTailwind(value string) string {
	value = css.ReplaceCalls(value, "--spacing", func(steps string) string {
		return "calc(var(--spacing) * " + js.Trim(steps) + ")"
	})
	value = css.ReplaceCalls(value, "--alpha", func(arguments string) string {
		parts := css.Split(arguments, "/")
		if len(parts) != 2 {
			return ""
		}
		return withAlpha(parts[0], parts[1])
	})
	asVariable := func(argument string) string {
		argument = unquote(argument)
		if match := themePath.FindStringSubmatch(argument); match != nil {
			argument = "--" + match[1] + match[2] + "-" + strings.ReplaceAll(match[3], ".", "-")
		}
		if !strings.HasPrefix(argument, "--") {
			return ""
		}
		return "var(" + argument + ")"
	}
	return css.ReplaceCalls(css.ReplaceCalls(value, "--theme", asVariable), "theme", asVariable)
}

// pluginOptions gathers the ordinary declarations of each @plugin rule, which are its options.
func pluginOptions(f sheetFile) map[*css.Rule]map[string]string {
	options := map[*css.Rule]map[string]string{}
	for _, statement := range f.Statements {
		rule := statement.Rule
		if rule == nil || !strings.HasPrefix(rule.Selector, "@plugin") {
			continue
		}
		if options[rule] == nil {
			options[rule] = map[string]string{}
		}
		name, value, _ := strings.Cut(css.StripComments(f.text(statement)), ":")
		options[rule][js.Trim(name)] = unquote(value)
	}
	return options
}

// enterPlugin gives the block of a @plugin rule. Only daisyUI's are known.
func (r *sheetReader) enterPlugin(from *text.File, plugin string, options map[string]string, outer *block) *block {
	switch plugin {
	case daisyUI + "/theme":
		return r.daisyBlock(outer, options["name"], options["default"] == "true", options["prefersdark"] == "true")
	case daisyUI:
		r.readDaisyThemes(from, options["themes"], outer)
	}
	return &block{isDead: true}
}

// daisyBlock is where daisyUI puts a theme's variables.
func (r *sheetReader) daisyBlock(outer *block, name string, isDefault, isPreferredDark bool) *block {
	r.usesTailwind = true
	base := r.inLayer(outer, "base")
	switch {
	case isDefault:
		return base.nest(":where(:root),[data-theme=" + name + "]")
	case isPreferredDark:
		return base.under(prefersDark).nest(":root")
	}
	return base.nest("[data-theme=" + name + "]")
}

// readDaisyThemes reads the built-in themes that are listed as the default, or as the one for a dark screen.
func (r *sheetReader) readDaisyThemes(from *text.File, themes string, outer *block) {
	if themes == "" || themes == "all" {
		themes = "light --default, dark --prefersdark"
	}
	for _, entry := range css.Split(themes, ",") {
		name, flags, _ := strings.Cut(unquote(entry), " ")
		isDefault, isPreferredDark := strings.Contains(flags, "--default"), strings.Contains(flags, "--prefersdark")
		if !isDefault && !isPreferredDark {
			continue
		}
		file := r.openInPackages(from.Path, daisyUI+"/theme/"+name+".css")
		if file == nil {
			r.note("daisyUI's built-in theme %q was not read, since it is not in node_modules/daisyui.", name)
			continue
		}
		within := r.daisyBlock(outer, name, isDefault, isPreferredDark)
		sheet := &css.Sheet{File: file}
		sheet.Read(text.Span{Start: file.Start(), End: len(file.Text)})
		for _, v := range sheet.Variables {
			own := variable{name: v.Name, label: v.Name, value: v.Value}
			r.declarations = append(r.declarations, declaration{variable: own, block: within})
		}
	}
}
