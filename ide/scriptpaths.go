package ide

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/js"
	"od-lsp/core/skill"
	"od-lsp/core/text"
)

var (
	// scriptPath matches a path in a shell script, after any variable or substitution that it starts with.
	scriptPath    = regexp.MustCompile(`[\w.@/-]*/[\w.@/-]*`)
	shellVariable = regexp.MustCompile(`\$\{?(\w+)`)
	plainLead     = regexp.MustCompile(`(~|\$[\w-]+)$`)
	subfolder     = regexp.MustCompile(`/\.?\w`)
)

// followInScript updates the paths in a shell script. Where a script runs is not known, so only the last name of
// what moves is changed, and only in a path that leads to it from the script's folder, the checkout's top or home.
func (w *proseWalk) followInScript(key string) {
	file := w.files.Read(key)
	if file == nil || !w.mayConcern(key, file.Text) {
		return
	}
	for _, match := range scriptPath.FindAllStringIndex(file.Text, -1) {
		span := text.Span{Start: match[0], End: match[1]}
		if strings.HasPrefix(file.Slice(span), "//") || !w.mayConcern(key, file.Slice(span)) {
			continue
		}
		// In $HOME/x, the variable's name stands for the base.
		if strings.HasSuffix(file.Text[:span.Start], "$") {
			span.Start = js.NameEnd(file.Text, span.Start)
		}
		lead := leadOf(file.Text[file.LineAt(span.Start).Start:span.Start])
		bases := w.nearScript(key)
		if lead != "" {
			bases = w.foldersMeant(file, lead, nil)
		} else if strings.HasPrefix(file.Slice(span), "/") && path.Base(key) != gitIgnore {
			bases = []string{"/"}
		}
		w.add(w.scriptPathEdits(file, span, bases)...)
		if len(bases) == 0 {
			for _, edit := range w.scriptPathEdits(file, span, append(w.nearScript(key), w.files.Home())) {
				w.Left = append(w.Left, edit.Place)
			}
		}
	}
}

func (w *proseWalk) nearScript(key string) []string {
	return []string{path.Dir(key), w.files.Top(path.Dir(key))}
}

// leadOf is the ~, variable or substitution with which some text ends, or empty.
func leadOf(before string) string {
	before = strings.TrimSuffix(before, `"`)
	if !strings.HasSuffix(before, ")") && !strings.HasSuffix(before, "}") {
		return plainLead.FindString(before)
	}
	depth := 0
	for i := len(before) - 1; i > 0; i-- {
		switch before[i] {
		case ')', '}':
			depth++
		case '(', '{':
			depth--
		}
		if depth == 0 {
			return before[i-1:]
		}
	}
	return before
}

// foldersMeant lists the folders for which an expression in a script may stand. There is none if the script does not
// say, as for a variable from the environment. Those in seen are the variables that are being looked up.
func (w *proseWalk) foldersMeant(script *text.File, expression string, seen []string) []string {
	switch {
	case expression == "~":
		return []string{w.files.Home()}
	case subfolder.MatchString(strings.ReplaceAll(expression, "/dev/null", "")):
		return nil // such as $ROOT/dist
	}
	variables := shellVariable.FindAllStringSubmatch(expression, -1)
	if len(variables) == 0 && (strings.Contains(expression, "--show-toplevel") || expression == "$(pwd)") {
		return w.nearScript(script.Path)
	}
	var folders []string
	for _, variable := range variables {
		meant := w.foldersIn(script, variable[1], seen)
		if len(meant) == 0 {
			return nil
		}
		folders = append(folders, meant...)
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// foldersIn is foldersMeant for one variable.
func (w *proseWalk) foldersIn(script *text.File, variable string, seen []string) []string {
	const longestChain = 4
	holdsPlugin := func(h *host.Host) bool { return slices.Contains(h.Packaging.Hooks.RootVariables, variable) }
	switch variable {
	case "HOME":
		return []string{w.files.Home()}
	case "0", "BASH_SOURCE", "PWD":
		return w.nearScript(script.Path)
	case "CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR":
		return []string{w.files.Top(path.Dir(script.Path))}
	case "CLAUDE_SKILL_DIR":
		return w.bases(script.Path, skill.InSkillFolder)
	}
	assignment := regexp.MustCompile(`(?m)(?:^|[\s;])` + variable + `=([^\r\n]*)`)
	assignments := assignment.FindAllStringSubmatch(script.Text, 2)
	switch {
	case len(assignments) == 0 && slices.ContainsFunc(host.Packagers(), holdsPlugin):
		return w.bases(script.Path, skill.InPluginFolder)
	case len(assignments) != 1 || slices.Contains(seen, variable) || len(seen) == longestChain:
		return nil
	}
	return w.foldersMeant(script, strings.Trim(assignments[0][1], `" `), append(seen, variable))
}

func (w *proseWalk) scriptPathEdits(file *text.File, span text.Span, bases []string) []text.Edit {
	var edits []text.Edit
	for _, move := range w.moves {
		old := path.Base(move.From)
		if path.Dir(move.From) != path.Dir(move.To) {
			continue
		}
		for at := range text.Occurrences(file.Slice(span), old) {
			name := text.Span{Start: span.Start + at, End: span.Start + at + len(old)}
			endsName := name.End == span.End || file.Text[name.End] == '/'
			leadsThere := func(base string) bool { return path.Join(base, file.Text[span.Start:name.End]) == move.From }
			if endsName && slices.ContainsFunc(bases, leadsThere) {
				edits = append(edits, file.Replace(name, path.Base(move.To)))
			}
		}
	}
	return edits
}
