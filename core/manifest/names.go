package manifest

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
)

// Names lists the hosts' manifests and marketplaces, by their paths from the folder that they describe.
func Names() []string {
	var names []string
	for _, h := range host.Packagers() {
		for _, format := range h.Packaging.Formats() {
			names = append(names, format.Path)
		}
	}
	return names
}

// FileNames is Names with the usual files of hooks and of MCP servers.
func FileNames() []string {
	names := Names()
	for _, h := range host.Packagers() {
		for _, part := range JSONParts {
			if name := h.Packaging.Parts[part].Default; name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// JSONParts are the parts of a plugin that lie in JSON files.
var JSONParts = []host.Part{host.Hooks, host.Servers}

// FolderOf gives the folder that a file describes, if it has one of FileNames.
func FolderOf(file string) (string, bool) {
	for _, name := range FileNames() {
		if strings.HasSuffix(file, "/"+name) {
			return path.Clean(strings.TrimSuffix(file, name)), true
		}
	}
	return "", false
}

// IsManifest reports whether a file lies one folder below the plugin that it describes.
func IsManifest(file string) bool {
	folder, found := FolderOf(file)
	return found && folder == path.Dir(path.Dir(file))
}
