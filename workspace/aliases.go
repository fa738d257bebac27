package workspace

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// Links can lead to one skill by several paths. It becomes one asset, which knows them all.

func (s *scan) realPath(key string) string { return s.disk.Stat(key).RealPath }

// identity is the same for all paths to one skill. Any other asset has an identity of its own.
func (s *scan) identity(key string, isFile bool) string {
	file := key
	if !isFile {
		file = pathkey.Child(key, vocab.SkillFile)
	}
	item, found := s.disk.List(pathkey.Parent(file)).Item(path.Base(file))
	if !found || path.Base(file) == vocab.ConfigFile {
		return key
	}
	if item.Kind == index.Symlink {
		return s.realPath(file)
	}
	return pathkey.Child(s.realPath(pathkey.Parent(file)), item.Name) // a Stat of the file would also record its size
}

// candidate is an asset that is still to be loaded.
type candidate struct {
	// paths lead to it, its own first.
	paths    []index.Path
	reported bool
}

// candidates merges what the search found.
func (s *scan) candidates() []candidate {
	groups := map[string][]index.Path{}
	for key, isFile := range s.found {
		identity := s.identity(key, isFile)
		groups[identity] = append(groups[identity], index.Path{Key: key, IsFile: isFile})
	}
	var candidates []candidate
	for _, identity := range slices.Sorted(maps.Keys(groups)) {
		candidates = append(candidates, s.merge(groups[identity])...)
	}
	return candidates
}

// merge gives one candidate for some paths, and one more for each further path that the user has opened or named.
func (s *scan) merge(paths []index.Path) []candidate {
	if len(paths) == 1 {
		return []candidate{{paths, s.isReported(paths[0].Key)}}
	}
	slices.SortFunc(paths, func(a, b index.Path) int {
		return cmp.Or(s.preference(b)-s.preference(a), strings.Compare(a.Key, b.Key))
	})
	reported := slices.ContainsFunc(paths, func(each index.Path) bool { return s.isReported(each.Key) })
	candidates := []candidate{{paths, reported}}
	for i, other := range paths[1:] {
		if s.disk.IsOpen(other.Key) || s.isNamed(other.Key) {
			ownFirst := slices.Concat([]index.Path{other}, paths[:i+1], paths[i+2:])
			candidates = append(candidates, candidate{ownFirst, s.disk.IsOpen(other.Key)})
		}
	}
	return candidates
}

// preference is highest for the path at which an asset is reported: the real one, unless the user looks at another.
func (s *scan) preference(at index.Path) int {
	score := 0
	for _, holds := range []bool{s.disk.IsOpen(at.Key), s.isReported(at.Key), s.isUnlinked(at)} {
		score *= 2
		if holds {
			score++
		}
	}
	return score
}

// isUnlinked reports whether no link lies between a skill's project and its file.
func (s *scan) isUnlinked(at index.Path) bool {
	project := s.project(at.Key)
	file := at.Key
	if !at.IsFile {
		file = path.Join(at.Key, vocab.SkillFile)
	}
	relative, _ := pathkey.Within(project, file)
	return s.identity(at.Key, at.IsFile) == path.Join(s.realPath(project), relative)
}

func (s *scan) isReported(key string) bool {
	isFile := s.found[key]
	return s.reported[key] || slices.Contains(s.targets, key) || isFile && s.disk.IsOpen(key)
}

// isNamed reports whether a target is an asset, or lies in it.
func (s *scan) isNamed(key string) bool {
	return slices.ContainsFunc(s.targets, func(target string) bool {
		_, inside := pathkey.Within(key, target)
		return inside
	})
}
