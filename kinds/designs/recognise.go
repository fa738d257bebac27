package designs

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/design"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// isDesign keeps out an application's own tokens.css and manifest.json, and another tool's packages.
func isDesign(a *index.Asset) bool {
	manifest, tokens := a.Files[vocab.ManifestFile], a.Files[vocab.TokensFile]
	prose, fixture := a.Listing.Has(vocab.ProseFile), a.Listing.Has(vocab.FixtureFile)
	switch {
	case design.IsOurManifest(manifest):
		return true
	case isOtherProducts(a) && !isNamedForOpenDesign(a):
		return false
	case !a.InRoot(vocab.DesignRef):
		hasOurTokens := tokens != nil && design.Resembles(tokens)
		hasBothParts, hasOnePart := prose && fixture, prose || fixture
		return a.StandsAlone && (hasBothParts || hasOnePart && hasOurTokens)
	case tokens != nil && design.Resembles(tokens):
		return true
	case design.NamesOtherSchema(manifest):
		return false
	case isInOpenDesignProject(a):
		return true
	case tokens != nil && hasOtherTokens(tokens):
		// Open Design's importer takes any theme, and its DESIGN.md gives a category in a way of its own.
		return hasOurProse(a)
	case a.InLookalikeRoot && tokens == nil && !fixture:
		return hasOurProse(a) // any skill or manual may keep some DESIGN.md files in a folder of that name
	}
	return !a.InLookalikeRoot || prose || fixture
}

// isOtherProducts holds for a fork's package, which may well have Open Design's tokens, and for an npm package.
func isOtherProducts(a *index.Asset) bool {
	hasOurFiles := a.Listing.Has(vocab.ProseFile) || a.Listing.Has(vocab.FixtureFile)
	return design.NamesOtherSchema(a.Files[vocab.ManifestFile]) || a.Listing.Has("package.json") && !hasOurFiles
}

func isNamedForOpenDesign(a *index.Asset) bool {
	return a.HostOverrides.Forced.Has(host.OpenDesign) || a.HostOverrides.Configured.Has(host.OpenDesign)
}

func hasOurProse(a *index.Asset) bool {
	return strings.Contains(textOf(a, vocab.ProseFile), "> Category:")
}

func textOf(a *index.Asset, name string) string {
	if file := a.Files[name]; file != nil {
		return file.Text
	}
	return ""
}

// isInOpenDesignProject reports whether more than the name of its root says that a package is Open Design's.
func isInOpenDesignProject(a *index.Asset) bool {
	isConventional := path.Dir(a.Root.Path) == a.Root.Project
	isSigned := slices.ContainsFunc(a.Clues, func(clue host.Clue) bool { return clue.Host == host.OpenDesign })
	return !isConventional || isNamedForOpenDesign(a) || isSigned
}

// hasOtherTokens reports whether a sheet declares several variables, and most are outside the schema.
func hasOtherTokens(tokens *text.File) bool {
	ours, others := 0, 0
	for at := range text.Occurrences(tokens.Text, "--") {
		end := js.NameEnd(tokens.Text, at)
		if !strings.HasPrefix(js.TrimStart(tokens.Text[end:]), ":") {
			continue
		}
		if vocab.FindToken(tokens.Text[at:end]) != nil {
			ours++
		} else {
			others++
		}
	}
	const several = 3
	return others >= several && others > ours
}
