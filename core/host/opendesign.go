package host

import (
	"cmp"
	"path"

	"od-lsp/core/skill"
	"od-lsp/core/vocab"
)

// OpenDesign is the one host that other packages may name, since plugins and design systems are its alone.
// What its registry makes of the keys under od is in package skill.
var OpenDesign = &Host{
	ID: "open-design", Name: "Open Design", Version: "0.19.2 (b084ab075ba2)",
	Keys:           vocab.OpenDesign | vocab.PluginLoader,
	HasOwnFormat:   true,
	ResolvesNames:  true,
	DerivedNames:   skill.DerivedIDs,
	Load:           loadOpenDesign,
	HasCommonRoots: true,
	ProjectRoots:   append(resourceRoots(""), dataRoots(".od")...),
	Reach:          Chain,
	OtherRoots:     openDesignRoots,
	Scan:           Scan{MaxDepth: 1},
	Signs: []Sign{
		{Path: vocab.PluginFile, IsManifest: true},
		{Path: CraftFolder, Beside: openDesignFolders},
		{Path: "design-templates", Beside: openDesignFolders},
		{Path: DesignFolder, Beside: openDesignFolders},
	},
}

// The folders of an Open Design checkout that hold no skills.
const (
	DesignFolder = "design-systems"
	CraftFolder  = "craft"
)

// BuiltIn is Open Design's name for a root of its own checkout.
const BuiltIn = "built-in"

var openDesignFolders = []string{"skills", "design-templates", "plugins", DesignFolder}

// The ranks are od-lsp's numbering of the order in which Open Design resolves an id.
func dataRoots(folder string) []Root { return rootsUnder(folder, "user", 1) }

func resourceRoots(folder string) []Root {
	roots := rootsUnder(folder, BuiltIn, 3)
	roots[0].NeedsSign = folder == ""
	return append(roots, Root{Path: path.Join(folder, CraftFolder), Holds: vocab.CraftRef, Source: BuiltIn})
}

func rootsUnder(folder, source string, rank int) []Root {
	return []Root{
		skillRoot(source, rank, path.Join(folder, "skills")),
		skillRoot(source, rank+1, path.Join(folder, "design-templates")),
		{Path: path.Join(folder, DesignFolder), Holds: vocab.DesignRef, Source: source, Rank: rank},
	}
}

func openDesignRoots(setup Setup) []Root {
	var roots []Root
	checkout := cmp.Or(setup.Configured("open-design")...)
	if resources := cmp.Or(setup.variable("OD_RESOURCE_ROOT"), checkout); resources != "" {
		roots = resourceRoots(resources)
	}
	if checkout != "" {
		setup.Repository = checkout // a relative data folder starts there
	}
	if data := cmp.Or(setup.variable("OD_DATA_DIR"), below(checkout, ".od")); data != "" {
		roots = append(roots, dataRoots(data)...)
	}
	return roots
}

// loadOpenDesign mirrors listSkills.
func loadOpenDesign(file File, r *Reading) {
	if file.Lines.Crash != nil {
		r.drop(ReaderFails, "", "its frontmatter reader fails")
		return
	}
	if file.Lines.Found {
		r.noteEnd(file, file.Lines.Header.End)
	}
	root := file.Lines.Root
	r.Name = cmp.Or(root.Get("name").String(), file.Folder)
	r.Description = root.Get("description").String()
	if len(root.Entries) == 0 {
		r.warn(FieldsLost, "", "reads none of these fields")
	}
	if root.Get("name") == nil {
		r.warn(MissingField, "name", "uses the folder's name")
	}
	if root.Get("description") == nil {
		r.warn(MissingField, "description", "has no description for it")
	}
}
