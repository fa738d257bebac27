// Package npm answers what Node and npm make of a package.json: which file a name loads, and which files are packed.
// It knows nothing of the disk.
package npm

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/ignore"
	"od-lsp/core/tree"
)

// Split separates a package's name from the subpath after it, which is "." if there is none.
func Split(specifier string) (name, subpath string) {
	parts := strings.Split(specifier, "/")
	length := 1
	if strings.HasPrefix(specifier, "@") {
		length = min(2, len(parts))
	}
	return strings.Join(parts[:length], "/"), strings.Join(append([]string{"."}, parts[length:]...), "/")
}

// Package is the content of a package.json.
type Package struct{ *tree.Node }

// Name is empty if the package has none.
func (p Package) Name() string { return p.Get("name").String() }

// DependsOn reports whether installing the package also installs another.
func (p Package) DependsOn(name string) bool {
	lists := []string{"dependencies", "peerDependencies", "optionalDependencies"}
	return slices.ContainsFunc(lists, func(list string) bool { return p.Get(list, name) != nil })
}

// HasBuild reports whether a script may make files that are not there yet.
func (p Package) HasBuild() bool {
	builds := func(script tree.Entry) bool {
		hasWord := func(word string) bool { return strings.Contains(script.Key.Str, word) }
		return slices.ContainsFunc([]string{"build", "bundle", "compile", "prepare", "prepack", "prepublish"}, hasWord)
	}
	return slices.ContainsFunc(p.Get("scripts").Live(), builds)
}

// Export finds what the exports key gives for a subpath, and the text that a "*" in it stands for.
func (p Package) Export(subpath string) (target *tree.Node, star string) {
	exports := p.Get("exports")
	isMapOfPaths := len(exports.Live()) > 0 && strings.HasPrefix(exports.Entries[0].Key.Str, ".")
	if !isMapOfPaths {
		if subpath == "." {
			return exports, ""
		}
		return nil, ""
	}
	if exact := exports.Get(subpath); exact != nil {
		return exact, ""
	}
	longest := -1
	for _, entry := range exports.Live() {
		prefix, suffix, isPattern := strings.Cut(entry.Key.Str, "*")
		rest, hasPrefix := strings.CutPrefix(subpath, prefix)
		middle, hasSuffix := strings.CutSuffix(rest, suffix)
		if isPattern && hasPrefix && hasSuffix && len(prefix) > longest {
			target, star, longest = entry.Value, middle, len(prefix)
		}
	}
	return target, star
}

// Candidates lists the files that importing a subpath may load, relative to the package. There are none if the
// exports key forbids it.
func (p Package) Candidates(subpath string) []string {
	switch main := p.Get("main").String(); {
	case p.Get("exports") != nil:
		target, star := p.Export(subpath)
		if file := importedFile(target); file != "" {
			return []string{path.Clean(strings.ReplaceAll(file, "*", star))}
		}
		return nil
	case subpath != ".":
		return []string{path.Clean(subpath)}
	case main != "":
		return []string{path.Clean(main), path.Clean(main) + ".js", path.Join(main, "index.js"), "index.js"}
	}
	return []string{"index.js"}
}

// importedFile follows the conditions that hold for an import in Node.
func importedFile(target *tree.Node) string {
	choices := target.Elements()
	for _, entry := range target.Live() {
		if slices.Contains([]string{"node", "node-addons", "module-sync", "import", "default"}, entry.Key.Str) {
			choices = append(choices, entry.Value)
		}
	}
	for _, choice := range choices {
		if file := importedFile(choice); file != "" {
			return file
		}
	}
	return target.String()
}

// IgnoreFile lists what npm leaves out of a package that has no files key.
const IgnoreFile = ".npmignore"

// LeftOutBy names what keeps a file out of the published package, "files" or IgnoreFile, or is empty if it is packed.
func (p Package) LeftOutBy(relative, ignoreText string) string {
	const top = "/package"
	key, main := path.Join(top, relative), path.Join(top, p.Get("main").String())
	// With publishConfig, what is published is another manifest or another folder.
	isRewritten := p.Get("publishConfig", "directory") != nil || p.Get("publishConfig", "exports") != nil
	if key == main || isRewritten {
		return ""
	}
	if !p.Get("files").Is(tree.List) {
		if (ignore.Rules{}).With(top, ignoreText).Ignores(key, false) {
			return IgnoreFile
		}
		return ""
	}
	var patterns []string
	for _, pattern := range p.Get("files").Strings() {
		if pattern.Str == "." || pattern.Str == "./" || strings.ContainsAny(pattern.Str, "{(") {
			return "" // the whole package, or a glob that Git's patterns cannot express
		}
		patterns = append(patterns, strings.TrimPrefix(pattern.Str, "./"))
	}
	if !ignore.Select(top, patterns).Has(key, false) {
		return "files"
	}
	return ""
}
