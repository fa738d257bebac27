package diagnostics

import (
	"strings"
)

// SkillAt is an example of one skill under a root. Its frontmatter has a name and a description, and then more lines.
func SkillAt(root string, lines ...string) Example {
	header := append([]string{"---", "name: tide", "description: Lists the tides."}, lines...)
	return Example{root + "/tide/SKILL.md": strings.Join(header, "\n") + "\n---\n"}
}

// Skill is an example of an Open Design skill.
func Skill(lines ...string) Example { return SkillAt("design-templates", lines...) }

// Plugin is an example of a manifest with the given keys under od.
func Plugin(od string) Example {
	manifest := `{ "name": "menu", "version": "1.0.0", "od": {` + "\n  " + od + "\n} }\n"
	return Example{"plugins/menu/open-design.json": manifest}
}
