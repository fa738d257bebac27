package workspace

import (
	"path"
	"slices"

	"od-lsp/core/config"
	"od-lsp/core/host"
)

// setup shows the hosts this machine, as if they started in a folder.
func (s *scan) setup(folder string, settings *config.Config) host.Setup {
	configured := func(key string) (folders []string) {
		for _, written := range settings.Roots(key) {
			folders = append(folders, s.env.expand(written, path.Dir(settings.File.Path)))
		}
		return folders
	}
	names := func(parent string) (found []string) {
		for _, item := range s.disk.List(parent) {
			found = append(found, item.Name)
		}
		return found
	}
	return host.Setup{
		Home: s.env.Home, Folder: folder, Repository: s.locator.Repository(folder),
		Getenv: s.env.Getenv, Resolve: s.env.expand, Configured: configured, Read: s.disk.ReadSaved, Names: names,
	}
}

// start is a folder in which hosts are taken to start, and the config that holds there.
type start struct {
	folder   string
	settings *config.Config
}

// askHosts gathers the roots and switches that the environment and the settings give, seen from a folder.
func (s *scan) askHosts(from start) {
	if s.asked[from] {
		return
	}
	s.asked[from] = true
	setup := s.setup(from.folder, from.settings)
	for _, root := range host.OtherRoots(setup) {
		known := s.shared[root.Path]
		if !slices.ContainsFunc(known, func(other host.Root) bool { return other.Host == root.Host }) {
			s.shared[root.Path] = append(known, root)
		}
	}
	// The user's settings come first from every folder. A second copy would overrule the first folder's own.
	isKnown := func(each host.Switch) bool { return slices.Contains(s.switches, each) }
	s.switches = append(s.switches, slices.DeleteFunc(host.Switches(setup), isKnown)...)
}

// Setup is the machine as a host that starts in a folder sees it, without the means to read files.
func (w *Workspace) Setup(folder string) host.Setup {
	return host.Setup{Home: w.env.Home, Folder: folder, Repository: Repository(folder), Getenv: w.env.Getenv}
}
