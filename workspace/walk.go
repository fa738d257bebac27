package workspace

import (
	"fmt"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"od-lsp/core/config"
	"od-lsp/core/host"
	"od-lsp/core/ignore"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// step is a folder that is to be entered, with the rules that hold for it.
type step struct {
	folder  string
	ignored ignore.Rules
	config  *config.Config
}

// entered is what came of a step.
type entered struct {
	next []step
	// isPromising says that the folder holds something that could be, or lead to, an asset.
	isPromising bool
}

// walk searches a target, one level at a time and each level in parallel.
func (s *scan) walk(target string) {
	level := []step{{target, s.inheritedIgnores(target), s.configFor(target)}}
	for len(level) > 0 {
		var next []step
		for i, result := range iter.Map(level, s.enter) {
			s.markWalked(level[i].folder, result.isPromising)
			next = append(next, result.next...)
		}
		level = next
	}
}

func (s *scan) markWalked(folder string, isPromising bool) {
	if !s.isWalked(folder) {
		s.walked[folder] = false
	}
	if !isPromising {
		return
	}
	for ancestor := range pathkey.Ancestors(folder) {
		if s.isWalked(ancestor) {
			s.walked[ancestor] = true
		}
	}
}

func (s *scan) isWalked(folder string) bool {
	_, isWalked := s.walked[folder]
	return isWalked
}

// isStillBarren reports whether an earlier walk found nothing at or below a folder, and nothing there has changed.
// That is most of a large repository.
func (s *scan) isStillBarren(folder string) bool {
	isPromising, isWalked := s.walked[folder]
	isUntouched := !s.changed.affects(folder) && s.unsaved[folder] == nil
	// Under a target inside another, the rules are not the same.
	return isWalked && !isPromising && isUntouched && !s.hasNestedTargets
}

func (s *scan) enter(at *step) entered {
	items := s.list(at.folder)
	result := entered{isPromising: s.isRoot(at.folder)}
	if err := s.disk.failure(at.folder); err != nil {
		s.notice(fmt.Sprintf("skipped a folder: %v", err))
		result.isPromising = true
	}
	s.visit(at.folder, true)
	ignored, settings := s.disk.ignoresIn(at.folder, items, at.ignored), at.config
	if items.Has(vocab.ConfigFile) {
		settings = s.configFor(at.folder)
	}
	for _, item := range items {
		result.isPromising = result.isPromising || s.kinds.AffectsDiscovery(item.Name)
		if item.Kind != index.Directory && host.IsHostFolder(item.Name) {
			s.visitHostLink(pathkey.Child(at.folder, item.Name))
			result.isPromising = true
		}
		if unentered(item.Name) || item.Kind == index.Regular && !isDotFolder(at.folder) {
			continue
		}
		child := pathkey.Child(at.folder, item.Name)
		switch {
		case s.isStillBarren(child):
		case item.Kind == index.Directory && !settings.Excludes(child, true) && !ignored.Ignores(child, true):
			result.next = append(result.next, step{child, ignored, settings})
		case item.Name[0] == '.':
			s.visitRootsOf(at.folder, true) // hosts load their dot folders whatever .gitignore says
			result.isPromising = true
		case s.isRoot(child):
			s.visitRoot(child, item.Kind == index.Symlink || isDotFolder(at.folder) || items.Has(gitFolder))
			result.isPromising = true
		}
	}
	s.visitRoot(at.folder, true)
	return result
}

// nestsTargets reports whether one of some targets lies in another.
func nestsTargets(targets []string) bool {
	all := map[string]bool{}
	for _, target := range targets {
		all[target] = true
	}
	return slices.ContainsFunc(targets, func(target string) bool { return isUnderAny(all, pathkey.Parent(target)) })
}
