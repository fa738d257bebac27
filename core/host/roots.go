package host

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Root is a folder as one host scans it. A folder that several hosts scan has a Root for each.
type Root struct {
	Host *Host
	Path string
	// Holds is the kind of asset in it.
	Holds vocab.Ref
	// Source is the host's name for the root. Of two roots, the lower Rank wins, then the lower Order.
	Source      string
	Rank, Order int
	// Project is the folder whose assets see this root. It is empty for one that all see, such as a user's.
	Project string

	// Borrowed marks a folder that is another host's, or that several share.
	Borrowed bool
	// NeedsSign marks a folder whose name is so common that it says nothing of the host.
	NeedsSign bool
	// Raw says that files are read with no check for text, and with no byte order mark stripped.
	Raw bool
	// Scan replaces the host's own, if it is set.
	Scan *Scan
}

// skillRoot describes a root of skills.
func skillRoot(source string, rank int, folder string) Root {
	return Root{Path: folder, Holds: vocab.SkillRef, Source: source, Rank: rank}
}

func borrowed(root Root) Root {
	root.Borrowed = true
	return root
}

func scannedAs(scan *Scan, root Root) Root {
	root.Scan = scan
	return root
}

// Scanner is how the root is scanned.
func (r Root) Scanner() *Scan { return cmp.Or(r.Scan, &r.Host.Scan) }

// Competes reports whether two roots share one set of names wherever their host starts.
func (r Root) Competes(other Root) bool {
	return r.Host == other.Host && r.Holds == other.Holds && r.SharesProject(other)
}

// Compare puts first the root that wins a name. Of two equals, that of the nearer project wins.
func (r Root) Compare(other Root) int {
	return cmp.Or(cmp.Compare(r.Rank, other.Rank), cmp.Compare(r.Order, other.Order),
		strings.Compare(other.Project, r.Project))
}

// CompareEntries puts first the path that the scan meets first.
func (r Root) CompareEntries(a, b string) int {
	if r.Scanner().LocaleOrder {
		return js.Collate(a, b)
	}
	return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/"))
}

// RootsOf lists every host's roots under a project.
func RootsOf(project string) []Root {
	var roots []Root
	for _, each := range All {
		for _, root := range each.ProjectRoots {
			root.Host, root.Project, root.Path = each, project, path.Join(project, root.Path)
			roots = append(roots, root)
		}
	}
	return roots
}

// RootsAt recognises a project's root by its path alone.
func RootsAt(folder string) []Root {
	var inDotFolder, bare []Root
	for _, each := range All {
		for _, root := range each.ProjectRoots {
			project, found := cutFolder(folder, root.Path)
			if !found {
				continue
			}
			isBare := !strings.Contains(root.Path, "/")
			root.Host, root.Project, root.Path = each, project, folder
			if isBare {
				bare = append(bare, root)
			} else {
				inDotFolder = append(inDotFolder, root)
			}
		}
	}
	if len(inDotFolder) > 0 {
		return inDotFolder
	}
	if root, found := otherToolsRoot(folder); found {
		return []Root{root}
	}
	if isInDotFolder(folder) {
		return nil
	}
	return bare
}

// cutFolder removes a relative path from the end of a folder.
func cutFolder(folder, relative string) (string, bool) {
	rest, found := strings.CutSuffix(folder, relative)
	if !found || !strings.HasSuffix(rest, "/") {
		return "", false
	}
	return path.Clean(rest), true
}

// RootsMeantBy gives the roots that a folder such as .dsh/skill or .claude/Skills just misses.
func RootsMeantBy(folder string) []Root {
	name, tool := path.Base(folder), path.Base(path.Dir(folder))
	isClose := strings.EqualFold(name, "skill") || strings.EqualFold(name, "skills")
	if !isClose || !strings.HasPrefix(tool, ".") {
		return nil
	}
	meant := path.Join(path.Dir(path.Dir(folder)), strings.ToLower(tool), "skills")
	if meant == folder || !IsHostFolder(strings.ToLower(tool)) {
		return nil
	}
	return slices.DeleteFunc(RootsAt(meant), func(root Root) bool { return root.NeedsSign })
}

// Folders are the names of the dot folders in which a project has roots, such as .claude.
var Folders = dotFolders()

func dotFolders() []string {
	var names []string
	for _, each := range All {
		for _, root := range each.ProjectRoots {
			first, _, _ := strings.Cut(root.Path, "/")
			if strings.HasPrefix(first, ".") && !slices.Contains(names, first) {
				names = append(names, first)
			}
		}
	}
	return names
}

// IsHostFolder reports whether a name is one of Folders.
func IsHostFolder(name string) bool { return slices.Contains(Folders, name) }

// Setup is the machine on which a host starts. The workspace supplies its functions.
type Setup struct {
	// Home is the user's home folder, or empty.
	Home string
	// Folder is where the host starts, and Repository the nearest folder at or above it with a .git, or empty.
	Folder, Repository string
	Getenv             func(name string) string
	// Resolve makes a key of a path that may start with ~ or be relative to a base. It keeps an empty path empty.
	Resolve func(written, base string) string
	// Configured lists the folders under a key of `roots` in od-lsp's own config.
	Configured func(key string) []string
	// Read gives a file, or nil, and Names what a folder holds.
	Read  func(key string) *text.File
	Names func(folder string) []string
}

// top is the repository, or without one the folder where the host starts.
func (s Setup) top() string { return cmp.Or(s.Repository, s.Folder) }

// variable is the folder that an environment variable names, or empty.
func (s Setup) variable(name string) string {
	return s.Resolve(strings.TrimSpace(s.Getenv(name)), s.top())
}

// variableOrHome is the folder that a variable names, else one in the home folder.
func (s Setup) variableOrHome(name, inHome string) string {
	return cmp.Or(s.variable(name), below(s.Home, inHome))
}

// below joins a path to a folder, and is empty if the folder is unknown.
func below(folder, relative string) string {
	if folder == "" {
		return ""
	}
	return path.Join(folder, relative)
}

// read gives a file of a folder that may be unknown, or nil.
func (s Setup) read(folder, name string) *text.File {
	if folder == "" {
		return nil
	}
	return s.Read(path.Join(folder, name))
}

// settings reads a JSON file, and is nil if it is absent or beyond understanding.
func (s Setup) settings(folder, name string) *tree.Node {
	document := jsondoc.Parse(s.read(folder, name))
	if !document.Understood() {
		return nil
	}
	return document.Root
}

// OtherRoots lists the roots that a machine adds to a project's own, for every host.
func OtherRoots(setup Setup) []Root {
	var roots []Root
	for _, each := range All {
		if each.OtherRoots == nil {
			continue
		}
		for _, root := range each.OtherRoots(setup) {
			root.Host = each
			if root.Path != "" {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// Reach says which folders a host takes for projects. The chain is the folder
// where it starts, and each one above up to the top of the repository.
type Reach uint8

// The reaches.
const (
	// Chain goes on to every parent when there is no repository.
	Chain Reach = iota
	// ChainInRepository is the starting folder alone when there is no repository.
	ChainInRepository
	StartOnly
	// TopOnly is the top of the repository, or without one the starting folder.
	TopOnly
)

// Projects lists the folders whose roots a host scans when it starts, nearest first.
func (r Reach) Projects(setup Setup) []string {
	switch {
	case r == TopOnly:
		return []string{setup.top()}
	case r == StartOnly, r == ChainInRepository && setup.Repository == "":
		return []string{setup.Folder}
	}
	var chain []string
	for folder := range pathkey.Ancestors(setup.Folder) {
		chain = append(chain, folder)
		if folder == setup.Repository {
			break
		}
	}
	return chain
}

// ScannedFrom reports whether the root's host scans it when it starts on a machine.
func (r Root) ScannedFrom(setup Setup) bool {
	if r.Host.Skips != nil && r.Host.Skips(r, setup) {
		return false
	}
	return r.Project == "" || slices.Contains(r.Host.Reach.Projects(setup), r.Project)
}

// Clash is what a host does with two skills of one name.
type Clash uint8

// The outcomes of a clash.
const (
	FirstWins Clash = iota
	BothStay
	// Race keeps one, which changes from run to run.
	Race
)
