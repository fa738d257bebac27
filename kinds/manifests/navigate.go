package manifests

import (
	"path"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Definition leads from a path in a manifest to its file, and from a hook's command to its script.
func (b *bundle) Definition(v index.View, offset int) (text.Place, bool) {
	holdsCursor := func(at text.Place) bool { return at.File == v.File && at.Span.Touches(offset) }
	for _, m := range b.manifests {
		for _, written := range m.Paths() {
			if holdsCursor(written.Content()) {
				return b.open(written.Target())
			}
		}
	}
	for _, set := range b.hookSets() {
		for _, hook := range set.hooks() {
			if script, found := manifest.ScriptOf(hook.node); found && holdsCursor(script.Place()) {
				return b.open(path.Join(set.folder, script.Path))
			}
		}
	}
	return text.Place{}, false
}

// open gives the start of a file. A folder stands for its plugin manifest or its skill.
func (b *bundle) open(key string) (text.Place, bool) {
	names := []string{""}
	for _, h := range host.Packagers() {
		names = append(names, h.Packaging.Manifest.Path)
	}
	for _, name := range append(names, vocab.SkillFile) {
		file := path.Join(key, name)
		if info := b.asset.Disk.Stat(file); info.Exists && !info.IsFolder {
			return (&text.File{Path: file}).FirstLine(), true
		}
	}
	return text.Place{}, false
}
