package ide

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/skill"
	"od-lsp/core/text"
)

// gitIgnore has to follow a move, or a private file in what moves would be committed.
const gitIgnore = ".gitignore"

// proseWalk follows moves into the Markdown and HTML of a checkout: READMEs, docs and side files.
type proseWalk struct {
	*renaming
	moves moveList
	// exists holds each file of the checkout, and each folder that has one.
	exists map[string]bool
}

// followInProse acts only on moves that concern an asset: other files are none of our business.
func (r *renaming) followInProse(moves moveList) {
	var folders []string
	for _, move := range moves {
		for _, asset := range r.snapshot.Near([]string{move.From}) {
			if concerns(move, asset) {
				// Hosts load an asset that Git ignores, which the search of the checkout leaves out.
				folders = append(folders, r.files.Top(asset.Folder), asset.Folder)
				folders = append(folders, r.callersOf(asset)...)
			}
		}
	}
	slices.Sort(folders)
	walk := proseWalk{renaming: r, moves: moves, exists: map[string]bool{}}
	var keys []string
	for _, folder := range slices.Compact(folders) {
		if !walk.exists[folder] {
			keys = append(keys, walk.note(r.files.Under(folder))...)
		}
	}
	for _, key := range keys {
		switch path.Ext(key) {
		case ".md", ".html":
			walk.followInFile(key)
		case ".sh", ".bash", ".zsh", gitIgnore:
			walk.followInScript(key)
		}
	}
}

func concerns(move text.Move, asset *index.Asset) bool {
	_, movesAsset := pathkey.Within(move.From, asset.Key)
	_, movesPart := pathkey.Within(asset.Key, move.From)
	// A folder that only holds a manifest is often a whole repository, of which little is an asset's.
	hasSideFiles := asset.Skill != nil || asset.Plugin != nil || asset.Design != nil
	isConcerned := movesAsset && asset.OwnConfig == nil || movesPart && hasSideFiles
	return asset.Reported && isConcerned
}

func (w *proseWalk) note(keys []string) []string {
	for _, key := range keys {
		for each := range pathkey.Ancestors(key) {
			if w.exists[each] {
				break
			}
			w.exists[each] = true
		}
	}
	return keys
}

func (w *proseWalk) followInFile(key string) {
	file := w.files.Read(key)
	if file == nil || !w.mayConcern(key, file.Text) {
		return
	}
	var links []skill.Link
	if path.Ext(key) == ".md" {
		links = skill.LinksIn(file)
	}
	for _, link := range links {
		w.followURL(file.Place(link.Span), link.Path)
	}
	// A value in frontmatter has quotes to mind, and follows as a field or not at all.
	body := file.Start()
	if header, found := frontmatter.Extent(file); found {
		body = header.End
	}
	for _, word := range skill.PathWordsIn(file, body, links) {
		if w.mayConcern(key, file.Slice(word.Span)) {
			w.followWord(file.Place(word.Span), word.Anchor)
		}
	}
}

// mayConcern spares most files and words any work: a path to what moves holds its name, or its file moves too.
func (w *proseWalk) mayConcern(key, written string) bool {
	return slices.ContainsFunc(w.moves, func(move text.Move) bool {
		_, movesAlong := pathkey.Within(move.From, key)
		name := path.Base(move.From)
		mayBeEscaped := url.PathEscape(name) != name && strings.Contains(written, "%")
		return movesAlong || mayBeEscaped || strings.Contains(written, name)
	})
}

// followURL updates a link or an attribute, which starts at its own file wherever that goes.
func (w *proseWalk) followURL(at text.Place, written string) {
	target := path.Join(path.Dir(at.File.Path), written)
	if !w.exists[target] {
		return
	}
	newBase := path.Dir(w.moves.after(at.File.Path))
	if rerouted, changes := spellPath(written, newBase, w.moves.after(target)); changes {
		w.add(at.Replace(linkEscapes.Replace(rerouted)))
	}
}

// followWord updates a path in code or prose, if it leads to something from the first base that fits.
func (w *proseWalk) followWord(at text.Place, anchor skill.Anchor) {
	if anchor == skill.InAttribute {
		w.followURL(at, at.Text())
		return
	}
	if isHistory(at.File.Path) || path.Ext(at.File.Path) != ".md" || !isSpecific(at, anchor) {
		return
	}
	for _, base := range w.bases(at.File.Path, anchor) {
		target := path.Join(base, at.Text())
		if !w.exists[target] {
			continue
		}
		if rerouted, changes := w.moves.reroute(base, at.Text()); changes {
			w.add(at.Replace(rerouted))
		}
		return
	}
}

// isSpecific leaves out a word such as assets/ or README.md, which may as well mean one in the user's project.
func isSpecific(at text.Place, anchor skill.Anchor) bool {
	written := at.Text()
	if anchor != skill.Unanchored || strings.Contains(strings.Trim(written, "./"), "/") {
		return true
	}
	return !strings.HasSuffix(written, "/") && skill.NamesOwnFile(at)
}

// bases lists the folders that a path in a file may start from, the likeliest first.
func (w *proseWalk) bases(key string, anchor skill.Anchor) []string {
	folder := path.Dir(key)
	var bases []string
	if anchor == skill.InPluginFolder {
		for _, each := range w.manifestsAbove(folder) {
			bases = append(bases, each.Folder)
		}
		return bases
	}
	if anchor != skill.InSkillFolder {
		bases = append(bases, folder)
	}
	for _, asset := range w.snapshot.Around(folder) {
		bases = append(bases, asset.Folder)
	}
	if anchor == skill.Unanchored {
		bases = append(bases, w.files.Top(folder))
	}
	return bases
}
