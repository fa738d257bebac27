package plugin

import (
	"path"

	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
)

// PagePaths lists the HTML files that a manifest, which may be nil, names as its preview and its examples.
func PagePaths(sidecar *text.File) []string {
	if sidecar == nil {
		return nil
	}
	od := jsondoc.Shared(sidecar).Root.Get("od")
	var paths []string
	for _, node := range append(od.Get("useCase", "exampleOutputs").Column("path"), od.Get("preview", "entry")) {
		if IsPage(node.String()) {
			paths = append(paths, path.Clean(node.Str))
		}
	}
	return paths
}

// PathUse is what the host does with a path in a manifest.
type PathUse uint8

// The uses of a path.
const (
	// Recorded paths are stored, and nothing opens or copies them for a run.
	Recorded PathUse = iota
	SkillPath
	PreviewPath
	ExamplePath
	ComponentPath
)

// UseOf tells the use of a path by the dotted name of its field.
func UseOf(field string) PathUse {
	switch field {
	case "od.context.skills.path":
		return SkillPath
	case "od.preview.entry":
		return PreviewPath
	case "od.useCase.exampleOutputs.path":
		return ExamplePath
	case "od.genui.surfaces.component.path":
		return ComponentPath
	}
	return Recorded
}

// WhenLost says what follows if the host finds no file at such a path.
func (u PathUse) WhenLost() string {
	switch u {
	case SkillPath:
		return "the agent gets no instructions from this file"
	case PreviewPath:
		return "Open Design previews another page of the plugin, or none"
	case ExamplePath:
		return "Open Design cannot show this example"
	case ComponentPath:
		return "the surface has no component to show"
	default:
		return "the manifest lists a file that the plugin does not ship"
	}
}
