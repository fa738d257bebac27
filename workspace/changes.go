package workspace

import (
	"maps"
	"path"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// This file compares the paths that were reported with what the disk remembers, to find how little must be redone.

// report is word that something happened at a path.
type report struct {
	key string
	// isShallow says that only a file's content or a folder's names can differ. Otherwise all below it can too.
	isShallow bool
}

// changes is what some reports turned out to mean. The zero value is no change, and cannot be added to.
type changes struct {
	// paths holds those at or under which anything may differ, and parents every folder above one.
	paths, parents map[string]bool
	// relisted holds the folders in or below which names may differ.
	relisted map[string]bool
	// stale holds those of the paths that the search had read or read below, and the folders that are new.
	stale map[string]bool
	// needsSearch says that assets may have come, gone or changed hands. Otherwise only their content has changed.
	needsSearch bool
	// needsFullWalk says that the rules for which folders are searched may differ.
	needsFullWalk bool
}

// affects reports whether a change lies in a folder, or replaced it.
func (c *changes) affects(key string) bool { return c.parents[key] || c.covers(key) }

func (c *changes) covers(key string) bool { return isUnderAny(c.paths, key) }

func isUnderAny(folders map[string]bool, key string) bool {
	if len(folders) == 0 {
		return false
	}
	for ancestor := range pathkey.Ancestors(key) {
		if folders[ancestor] {
			return true
		}
	}
	return false
}

func (c *changes) add(key string) {
	c.paths[key] = true
	addAncestors(c.parents, pathkey.Parent(key))
}

// addAncestors adds a folder and all above it to a set that is filled only in this way.
func addAncestors(set map[string]bool, folder string) {
	for ancestor := range pathkey.Ancestors(folder) {
		if set[ancestor] {
			return
		}
		set[ancestor] = true
	}
}

// outdatesFiles reports whether an asset's text may differ.
func (c *changes) outdatesFiles(summary *index.Summary) bool {
	if c.covers(summary.Key) {
		return true
	}
	if !c.parents[summary.Key] {
		return false
	}
	for key := range c.paths {
		if _, inside := pathkey.Within(summary.Key, key); inside && (c.stale[key] || summary.MayRead(key)) {
			return true
		}
	}
	return false
}

// spellings lists a path under every name that links give it, and the links that lead through it.
// It needs d.mu held.
func (d *disk) spellings(key string) []string {
	if len(d.detours) == 0 {
		return []string{key}
	}
	// What happened to a link itself, happened in the real folder that holds it.
	inPlace := pathkey.Child(d.throughLinks(pathkey.Parent(key)), path.Base(key))
	keys := []string{key, inPlace}
	for link, target := range d.links {
		if rest, inside := pathkey.Within(target, inPlace); inside {
			keys = append(keys, path.Join(link, rest))
		}
	}
	for link, detours := range d.detours {
		isBroken := !d.followed[link].exists
		isOnTheWay := func(detour string) bool {
			_, isAbove := pathkey.Within(inPlace, detour)
			_, isBelow := pathkey.Within(detour, inPlace)
			return isAbove || isBelow && isBroken
		}
		if slices.ContainsFunc(detours, isOnTheWay) {
			keys = append(keys, link)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// concerns reports whether a change at a path could outdate anything. It costs no look at the disk.
func (d *disk) concerns(key string) bool {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return slices.ContainsFunc(d.spellings(key), func(each string) bool {
		_, isProbed := d.probes[each]
		_, isInListed := d.folders[pathkey.Parent(each)]
		return isProbed || isInListed || d.steersSearch(each) || len(d.unknownAbove(each)) > 0
	})
}

// steersSearch reports whether the search has read a path itself, or something below it. It needs d.mu held.
func (d *disk) steersSearch(key string) bool {
	_, isSetting := d.settings[key]
	_, isFollowed := d.followed[key]
	return isSetting || isFollowed || d.parents[key]
}

// unknownAbove lists the folders above a path that are remembered as absent. It needs d.mu held.
func (d *disk) unknownAbove(key string) []string {
	var unknown []string
	for ancestor := range pathkey.Ancestors(pathkey.Parent(key)) {
		parent, isListed := d.folders[pathkey.Parent(ancestor)]
		item, _ := parent.items.Item(path.Base(ancestor))
		isUnlisted := isListed && item.Kind == index.Regular && ancestor != pathkey.Parent(ancestor)
		exists, isProbed := d.probes[ancestor]
		to, isFollowed := d.followed[ancestor]
		isGone := isProbed && !exists || isFollowed && !to.exists
		if isUnlisted || isGone {
			unknown = append(unknown, ancestor)
		}
	}
	return unknown
}

// refresher brings what the disk remembers up to date.
type refresher struct {
	*disk
	kinds index.Kinds
	changes
	// listed holds the folders that have been read again.
	listed map[string]bool
}

// refresh takes in some reports, and says what they came to.
func (d *disk) refresh(reports []report, kinds index.Kinds) changes {
	d.mu.Lock()
	defer d.mu.Unlock()
	r := refresher{disk: d, kinds: kinds, listed: map[string]bool{}}
	r.paths, r.changes.parents = map[string]bool{}, map[string]bool{}
	r.relisted, r.stale = map[string]bool{}, map[string]bool{}
	seen := map[report]bool{}
	for _, each := range reports {
		if seen[each] {
			continue
		}
		seen[each] = true
		for _, key := range d.spellings(each.key) {
			r.take(report{key, each.isShallow})
		}
	}
	r.needsSearch = r.needsSearch || d.holdsMoreThanNames(r.stale)
	d.forget(r.stale)
	return r.changes
}

func (r *refresher) take(news report) {
	key := news.key
	for _, folder := range r.unknownAbove(key) {
		if isThere(folder) {
			r.relist(pathkey.Parent(folder))
			r.replace(folder)
		}
	}
	if news.isShallow && r.isStillFolder(key) {
		r.relist(key)
		return
	}
	r.relist(pathkey.Parent(key))
	r.replace(key)
}

// isStillFolder reports whether a path that is remembered as a folder leads to the same place as before.
func (r *refresher) isStillFolder(key string) bool {
	before, isFollowed := r.followed[key]
	if !r.disk.parents[key] && !before.isFolder {
		return false
	}
	now := resolve(key)
	return now.isFolder && (!isFollowed || now == before)
}

// replace notes that anything at or under a path may differ.
func (r *refresher) replace(key string) {
	r.add(key)
	r.stamps.remove(key)
	existed, isProbed := r.probes[key]
	if r.steersSearch(key) || isProbed && existed != isThere(key) {
		r.stale[key] = true
		addAncestors(r.relisted, key)
	}
	if slices.Contains([]string{vocab.ConfigFile, gitFolder, ignoreFile, excludeFile}, path.Base(key)) {
		r.needsSearch, r.needsFullWalk = true, true
	}
}

// relist reads a remembered folder again, and takes in each name that differs.
func (r *refresher) relist(key string) {
	before, isListed := r.folders[key]
	if !isListed || r.listed[key] {
		return
	}
	r.listed[key] = true
	now := readFolder(key)
	if (now.err == nil) != (before.err == nil) {
		r.replace(key)
		r.relist(pathkey.Parent(key))
		return
	}
	r.folders[key] = now
	for _, item := range slices.Concat(missingFrom(before.items, now.items), missingFrom(now.items, before.items)) {
		addAncestors(r.relisted, key)
		r.replace(pathkey.Child(key, item.Name))
		r.needsSearch = r.needsSearch || r.isTelling(key, item)
		if item.Kind == index.Directory {
			r.stale[pathkey.Child(key, item.Name)] = true
		}
	}
	for _, item := range now.items {
		if item.Kind != index.Symlink {
			continue
		}
		link := pathkey.Child(key, item.Name)
		if to, isFollowed := r.followed[link]; isFollowed && to.target != RealPath(link) {
			r.replace(link)
		}
	}
}

// missingFrom lists the items that a listing lacks, or has as another kind.
func missingFrom(listing, items index.Listing) index.Listing {
	var missing index.Listing
	for _, item := range items {
		if other, found := listing.Item(item.Name); !found || other.Kind != item.Kind {
			missing = append(missing, item)
		}
	}
	return missing
}

// isTelling reports whether the search could notice that an item has come or gone.
func (r *refresher) isTelling(folder string, item index.Item) bool {
	_, wasAsked := r.askedNames.Load(item.Name)
	isHeeded := r.everyName[folder] || isDotFolder(folder)
	return item.Kind == index.Symlink || wasAsked || isHeeded || r.kinds.AffectsDiscovery(item.Name)
}

// holdsMoreThanNames reports whether some paths lie in a root, or the search did more below them than list folders.
// It needs d.mu held.
func (d *disk) holdsMoreThanNames(paths map[string]bool) bool {
	if len(paths) == 0 {
		return false
	}
	isAsked := hasUnder(d.probes, paths) || hasUnder(d.settings, paths) || hasUnder(d.followed, paths)
	return isAsked || hasUnder(d.everyName, paths) || hasUnder(paths, d.everyName)
}

func hasUnder[V any](byPath map[string]V, folders map[string]bool) bool {
	for key := range byPath {
		if isUnderAny(folders, key) {
			return true
		}
	}
	return false
}

// forget drops all that is remembered at or under some paths. It needs d.mu held.
func (d *disk) forget(stale map[string]bool) {
	// Nothing is remembered of a new folder, and to search for it would cost as much as the workspace is large.
	stale = maps.Clone(stale)
	maps.DeleteFunc(stale, func(key string, _ bool) bool {
		_, isProbed := d.probes[key]
		return !isProbed && !d.steersSearch(key)
	})
	if len(stale) == 0 {
		return
	}
	deleteUnder(d.folders, stale)
	deleteUnder(d.probes, stale)
	deleteUnder(d.settings, stale)
	deleteUnder(d.followed, stale)
	deleteUnder(d.links, stale)
	deleteUnder(d.detours, stale)
	deleteUnder(d.parents, stale)
	deleteUnder(d.everyName, stale)
	d.stamps.removeUnder(stale)
}

func deleteUnder[V any](byPath map[string]V, folders map[string]bool) {
	isUnder := func(key string) bool { return isUnderAny(folders, key) }
	// Comparing with a few folders is much quicker than looking up each ancestor of each path.
	const few = 8
	if len(folders) <= few {
		listed := slices.Collect(maps.Keys(folders))
		isUnder = func(key string) bool {
			return slices.ContainsFunc(listed, func(folder string) bool {
				_, inside := pathkey.Within(folder, key)
				return inside
			})
		}
	}
	maps.DeleteFunc(byPath, func(key string, _ V) bool { return isUnder(key) })
}
