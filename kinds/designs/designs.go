// Package designs holds the rules about a design system package.
package designs

import (
	"od-lsp/diagnostics"
)

// Rules lists the package's rules.
func Rules() []*diagnostics.Rule {
	return []*diagnostics.Rule{
		invalidCSS, missingTokens, unknownToken, hiddenTokens, undefinedVariable, variableCycle, tokenKind, lowContrast,
		repeatedToken, undefinedInPreview,
		fixtureDrift, unsyncedToken, accentOveruse, proseContradictsToken, swatchMismatch,
		incompletePackage, draftDesignSystem, manifestConflict, packageQuality, staleDerivedFile,
	}
}

func onPackage(check func(*diagnostics.Pass)) func(*diagnostics.Pass) {
	return func(p *diagnostics.Pass) {
		if p.Design != nil {
			check(p)
		}
	}
}

// onTokens runs a check only when tokens.css is there, and no fault in it hides what follows.
func onTokens(check func(*diagnostics.Pass)) func(*diagnostics.Pass) {
	return onPackage(func(p *diagnostics.Pass) {
		if p.Design.Tokens != nil && p.Design.Tokens.Understood() {
			check(p)
		}
	})
}

const examplePackage = "design-systems/harbor/"

// The examples leave out the other tokens of the schema.
func tokens(declarations string) diagnostics.Example {
	return diagnostics.Example{examplePackage + "tokens.css": ":root {\n  " + declarations + "\n}\n"}
}

func withFixture(declarations, style string) diagnostics.Example {
	return tokens(declarations).And(examplePackage+"components.html", "<style>\n"+style+"\n</style>\n")
}

func withManifest(id, more string) diagnostics.Example {
	return tokens("--bg: #fff;").And(examplePackage+"manifest.json", `{
  "schemaVersion": "od-design-system-project/v1", "id": "`+id+`", "name": "Harbor", "category": "Travel",
  "source": { "type": "bundled" }, "files": { "design": "DESIGN.md", "tokens": "tokens.css"`+more+`
}
`)
}
