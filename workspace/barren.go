package workspace

import (
	"maps"
	"path"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
)

// areBarren reports whether the folders that have come, gone or been replaced held nothing before and hold nothing
// now, as is usual for source code. It walks those alone, and spares the search of all the others.
func (s *scan) areBarren(folders map[string]bool, last *outcome) bool {
	if len(folders) == 0 {
		return true
	}
	if nestsTargets(s.targets) {
		return false
	}
	s.walked = last.walked
	defer func() { s.walked = map[string]bool{} }()
	for folder := range folders {
		parent := pathkey.Parent(folder)
		if isUnderAny(folders, parent) {
			continue
		}
		mayLeadToRoot := isDotFolder(folder) || isDotFolder(parent) || s.isRoot(folder)
		if !s.isWalked(parent) || s.walked[folder] || mayLeadToRoot || s.unsaved[folder] != nil {
			return false
		}
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(folders)), s.isWalked) {
		deleteUnder(s.walked, folders)
	}
	for folder := range folders {
		parent, name := pathkey.Parent(folder), path.Base(folder)
		item, _ := s.list(parent).Item(name)
		if isUnderAny(folders, parent) || item.Kind != index.Directory || unentered(name) {
			continue
		}
		at := s.stepTo(folder)
		isSkipped := at.config.Excludes(folder, true) || at.ignored.Ignores(folder, true)
		if !isSkipped && s.holdsAnything(at) {
			return false
		}
	}
	return true
}

// holdsAnything walks a folder until it meets something that could be an asset.
func (s *scan) holdsAnything(at step) bool {
	result := s.enter(&at)
	s.markWalked(at.folder, result.isPromising)
	return result.isPromising || slices.ContainsFunc(result.next, s.holdsAnything)
}

// stepTo gives the step by which a walk reaches a folder under a target.
func (s *scan) stepTo(folder string) step {
	if slices.Contains(s.targets, folder) {
		return step{folder, s.inheritedIgnores(folder), s.configFor(folder)}
	}
	above := s.stepTo(pathkey.Parent(folder))
	ignored := s.disk.ignoresIn(above.folder, s.list(above.folder), above.ignored)
	return step{folder, ignored, s.configFor(above.folder)}
}
