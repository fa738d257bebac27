package workspace

import (
	"path"
	"slices"

	"od-lsp/core/config"
	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// setup shows the hosts this machine, as if they started in a folder.
func (s *scan) setup(folder string, settings *config.Config) host.Setup {
	configured := func(key string) (folders []string) {
		for _, written := range settings.Roots(key) {
			folders = append(folders, s.env.expand(written, path.Dir(settings.File.Path)))
		}
		return folders
	}
	read := func(key string) *text.File {
		// A folder above the workspace may be huge, so it is neither listed nor watched.
		if _, isAbove := pathkey.Within(path.Dir(key), folder); !isAbove {
			s.list(path.Dir(key))
		}
		return s.read(key)
	}
	names := func(parent string) (found []string) {
		for _, item := range s.list(parent) {
			found = append(found, item.Name)
		}
		return found
	}
	return host.Setup{
		Home: s.env.Home, Folder: folder, Repository: s.locator.Repository(folder),
		Getenv: s.env.Getenv, Resolve: s.env.expand, Configured: configured, Read: read, Names: names,
	}
}

// read gives a file that is no asset's, or nil. Like the hosts, it takes one that cannot be read for absent.
func (s *scan) read(key string) *text.File {
	if !s.disk.has(path.Dir(key), path.Base(key)) {
		return nil
	}
	content, err := readFile(key)
	if err != nil {
		return nil
	}
	return &text.File{Path: key, Text: content}
}

// start is a folder in which hosts are taken to start, and the config that holds there.
type start struct {
	folder   string
	settings *config.Config
}

// askHosts gathers the roots and switches that the environment and the settings give, seen from a folder.
func (s *scan) askHosts(folder string, settings *config.Config) {
	if s.asked[start{folder, settings}] {
		return
	}
	s.asked[start{folder, settings}] = true
	setup := s.setup(folder, settings)
	for _, root := range host.OtherRoots(setup) {
		known := s.locator.Shared[root.Path]
		if !slices.ContainsFunc(known, func(other host.Root) bool { return other.Host == root.Host }) {
			s.locator.Shared[root.Path] = append(known, root)
		}
	}
	s.switches = append(s.switches, host.Switches(setup)...)
}

// Setup is the machine as a host that starts in a folder sees it, without the means to read files.
func (w *Workspace) Setup(folder string) host.Setup {
	w.scanning.Lock()
	defer w.scanning.Unlock()
	w.mu.Lock()
	s := w.newScan(w.disk, changes{})
	w.mu.Unlock()
	return host.Setup{Home: w.env.Home, Folder: folder, Repository: s.locator.Repository(folder), Getenv: w.env.Getenv}
}
