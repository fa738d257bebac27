package theme

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
)

// MayHold reports whether a file's name allows it to be a theme, or to say where one is.
func MayHold(name string) bool {
	name = strings.ToLower(name)
	switch path.Ext(name) {
	case ".css", ".scss", ".less", ".pcss", ".tokens":
		return !strings.Contains(name, ".min.")
	case ".json":
		isPart := func(word string) bool { return strings.Contains(name, word) }
		return name == shadcnConfig || slices.ContainsFunc([]string{"token", "theme", "resolver"}, isPart)
	}
	return isScript(name) && (strings.HasPrefix(name, "tailwind.config.") || strings.HasPrefix(name, "theme."))
}

// InTokenFolder reports whether a relative path is that of JSON under a folder such as design-tokens/.
func InTokenFolder(relative string) bool {
	return path.Ext(relative) == ".json" && strings.Contains(strings.ToLower(path.Dir(relative)), "token")
}

const shadcnConfig = "components.json"

// Choose finds a project's theme among the files of a folder: the one that shadcn is set up to use, or else the one
// that gives the most tokens a value. Of equals it takes the first. Design Tokens files are also tried all together.
func Choose(folder string, keys []string, disk Disk) (*Theme, error) {
	var best *Theme
	var nearest *noColorsError
	var themeFiles []string
	consider := func(candidate *Theme, err error) {
		if refusal, isRefusal := errors.AsType[*noColorsError](err); isRefusal {
			if nearest == nil || slices.Compare(refusal.size, nearest.size) > 0 {
				nearest = refusal
			}
		}
		if candidate != nil && (best == nil || candidate.worth() > best.worth()) {
			best = candidate
		}
	}
	for _, key := range keys {
		candidate, err := Read(key, disk)
		if err == nil && path.Base(key) == shadcnConfig {
			return candidate, nil
		}
		if err == nil {
			themeFiles = append(themeFiles, key)
		}
		consider(candidate, err)
	}
	consider(readSplitTokens(folder, keys, disk))
	if best != nil {
		best.notePassedOver(folder, themeFiles)
		return best, nil
	}
	if i := slices.IndexFunc(keys, isScript); i >= 0 {
		return nil, scriptError(keys[i])
	}
	if nearest != nil {
		return nil, nearest
	}
	return nil, errors.New("no style sheet, shadcn item or Design Tokens file in that folder holds a theme")
}

// notePassedOver names the files that hold a theme and are no part of this one, since one of them may have been meant.
func (t *Theme) notePassedOver(folder string, themeFiles []string) {
	var names []string
	for _, key := range themeFiles {
		if !slices.Contains(t.Files, key) {
			names = append(names, strings.TrimPrefix(strings.TrimPrefix(key, folder), "/"))
		}
	}
	if len(names) > 0 {
		t.Notes = append(t.Notes, "The folder holds more than one theme, and the most complete one was taken. "+
			"To import another, name its file: "+english.Some(names, 5)+".")
	}
}

// worth orders two themes: by the tokens that they give, and then by having a second scheme.
func (t *Theme) worth() int { return 2*t.found() + min(1, len(t.Dark)+len(t.Light)) }

// readSplitTokens reads a folder's Design Tokens files as one theme. It gives nothing if two define the same token,
// since they may then be different brands, and only a resolver could say which is meant.
func readSplitTokens(folder string, keys []string, disk Disk) (*Theme, error) {
	files := (&source{disk: disk}).tokenFiles()
	var sets []tokenSet
	var used []string
	for _, key := range keys {
		if extension := path.Ext(key); extension != ".json" && extension != ".tokens" {
			continue
		}
		root, err := files.load(key, path.Base(key))
		if err == nil && root.Get("resolutionOrder") == nil && files.entryOf(root).hasTokens() {
			sets, used = append(sets, tokenSet{strings.TrimPrefix(key, folder), root}), append(used, key)
		}
	}
	if _, _, overlaps := files.overlap(sets); overlaps || len(sets) < 2 {
		return nil, nil
	}
	files.files = used
	if err := files.readSets(sets); err != nil {
		return nil, err
	}
	return files.bind()
}

// hasTokens reports whether an entry holds a token with a "$value" or a "value", as other JSON files do not.
func (e *entry) hasTokens() bool {
	if !e.isGroup() {
		return cmp.Or(e.definition.Get("$value"), e.definition.Get("value")) != nil
	}
	return slices.ContainsFunc(e.names, func(name string) bool { return e.members[name].hasTokens() })
}
