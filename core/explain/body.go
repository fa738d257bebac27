package explain

import (
	"fmt"
	"strconv"

	"od-lsp/core/body"
	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
)

var ordinals = []string{
	"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
}

// Argument says in plain words what a host puts in the place of an argument's placeholder.
func Argument(b index.Body, mark body.Mark) string {
	arguments := b.Host.Body.Arguments
	switch {
	case mark.Kind == body.All:
		return "all the arguments, as they were typed"
	case mark.Position < 0:
		return "the word " + english.Quote(arguments.Absent(mark.Position+arguments.First))
	}
	which := "argument number " + strconv.Itoa(mark.Position+1)
	if mark.Position < len(ordinals) {
		which = "the " + ordinals[mark.Position] + " argument"
	}
	if mark.Kind == body.Named || arguments.Absent != nil {
		return which + ", or with nothing if there is none"
	}
	return which + ", if there is one"
}

// Scope names the files in which a variable is replaced.
func Scope(scope body.Scope) string {
	if scope == body.Plugins {
		return "a plugin"
	}
	var names []string
	add := func(kind body.Scope, noun string) {
		if scope&kind == kind {
			names = append(names, "a "+noun)
		} else if scope&kind != 0 {
			names = append(names, "a plugin's "+noun)
		}
	}
	add(body.Skills, "skill")
	add(body.Commands, "command")
	add(body.Subagents, "subagent")
	return english.List(names, "or")
}

// Mark says in a sentence what a host does with a part of a body.
func Mark(b index.Body, mark body.Mark) string {
	dialect, does := b.Host.Body, ""
	switch mark.Kind {
	case body.Value:
		return b.Host.Name + " replaces it."
	case body.Escape:
		does = "removes the backslash, and keeps what follows as text"
	case body.Command:
		does = "runs this command without asking, and puts its output here"
		if dialect.Shell.NeedsApproval != nil {
			does = "runs this command and puts its output here. If the command fails or is not permitted, " +
				"the model gets none of this file"
		}
	case body.Mention:
		does = "attaches this file, if it is in the user's working folder"
	default:
		does = "replaces it with " + Argument(b, mark)
	}
	if dialect.OnlyWhenTyped && b.Scope&body.Skills != 0 {
		return fmt.Sprintf("When a user calls the skill by name, %s %s.", b.Host, does)
	}
	return fmt.Sprintf("%s %s.", b.Host, does)
}

// Variable describes one of a host's variables, and says where that host replaces it.
func Variable(name string) string {
	for _, each := range host.All {
		if variable, found := each.Variable(name); found {
			where := each.Name + " knows it in " + Scope(variable.In) + "."
			return Join(Code("${"+name+"}"), variable.Doc+" "+where)
		}
	}
	return ""
}
