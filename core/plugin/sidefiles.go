package plugin

import (
	"od-lsp/core/js"
	"od-lsp/core/text"
)

// CopiesFolder is where, in a project, the host copies the folder of each skill and plugin of a run.
const CopiesFolder = ".od-skills"

// WayToFiles is a sentence for a plugin's skill. It says what the host tells the model only for an installed skill.
const WayToFiles = "The files that this skill names are in its own folder under `" + CopiesFolder + "/` in the project."

// PointToFiles puts WayToFiles at the start of a skill's body, which begins at an offset.
func PointToFiles(file *text.File, body int) text.Edit {
	return file.Insert(js.SkipSpace(file.Text, body), WayToFiles+"\n\n")
}
