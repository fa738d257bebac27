package index

import (
	"path"
	"slices"

	"od-lsp/core/design"
	"od-lsp/core/host"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// foundSign is a sign, the host that it points to, and its key, which all the assets that it speaks for share.
type foundSign struct {
	host.Sign
	host *host.Host
	key  string
}

func (l *Locator) isPlugin(folder string) bool {
	return slices.ContainsFunc(l.signsIn(folder), func(sign foundSign) bool { return sign.IsManifest })
}

// signsIn lists the signs that one folder holds.
func (l *Locator) signsIn(folder string) []foundSign {
	if known, found := l.signs.Load(folder); found {
		return known.([]foundSign)
	}
	var signs []foundSign
	for _, each := range host.All {
		for _, sign := range each.Signs {
			if l.holdsSign(folder, sign) {
				signs = append(signs, foundSign{sign, each, path.Join(folder, sign.Path)})
			}
		}
	}
	l.signs.Store(folder, signs)
	return signs
}

func (l *Locator) holdsSign(folder string, sign host.Sign) bool {
	if !l.HasPath(folder, sign.Path) {
		return false
	}
	key := path.Join(folder, sign.Path)
	switch {
	case sign.Holds != nil:
		file := l.Read(key)
		return file != nil && sign.Holds(file)
	case sign.Path == host.DesignFolder:
		return l.holdsOurDesigns(key)
	case sign.Path == host.CraftFolder:
		items := l.List(key)
		isSection := func(item Item) bool { return path.Ext(item.Name) == ".md" }
		return !items.Has(vocab.SkillFile) && slices.ContainsFunc(items, isSection)
	}
	return true
}

// holdsOurDesigns looks at the first few packages of a folder for one that is plainly Open Design's.
func (l *Locator) holdsOurDesigns(folder string) bool {
	const few = 8
	items := l.List(folder)
	for _, item := range items[:min(len(items), few)] {
		read := func(name string) *text.File { return l.Read(path.Join(folder, item.Name, name)) }
		if item.Kind != Regular && design.IsPlainlyOurs(read(vocab.ManifestFile), read(vocab.TokensFile)) {
			return true
		}
	}
	return false
}

// reaches is false for a marketplace whose entries all lead elsewhere.
func (l *Locator) reaches(sign foundSign, folder string) bool {
	if sign.host.Packaging == nil || sign.Path != sign.host.Packaging.Marketplace.Path {
		return true
	}
	return manifest.Parse(l.Read(sign.key)).Reaches(folder)
}

// clues lists the signs for an asset: those in its own folder, those beside the
// folder that holds it, and the manifests of the nearest package above it.
func (l *Locator) clues(at Path) []host.Clue {
	start := at.Key
	if at.IsFile {
		start = path.Dir(at.Key)
	}
	var clues []host.Clue
	below, hasPackage := "", false
	for folder := range pathkey.Ancestors(start) {
		if folder == l.Home {
			break
		}
		inNearerPackage := hasPackage
		for _, sign := range l.signsIn(folder) {
			applies := slices.Contains(sign.Beside, below) || sign.InSkill && folder == start
			if sign.Beside == nil && !sign.InSkill && l.reaches(sign, start) {
				applies, hasPackage = !inNearerPackage, true
			}
			if applies {
				clues = append(clues, host.Clue{Host: sign.host, Path: sign.key})
			}
		}
		if l.Has(folder, ".git") && len(l.Roots(path.Dir(folder))) == 0 {
			break
		}
		below = path.Base(folder)
	}
	return clues
}
