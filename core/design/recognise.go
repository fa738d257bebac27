package design

import (
	"strings"

	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// IsOurManifest reports whether a manifest names Open Design's schema.
func IsOurManifest(manifest *text.File) bool {
	family, _, _ := strings.Cut(vocab.ManifestVersion, "/")
	return manifest != nil && strings.Contains(manifest.Text, family)
}

// IsPlainlyOurs reports whether either file, which may be nil, can only be Open Design's.
func IsPlainlyOurs(manifest, tokens *text.File) bool {
	return IsOurManifest(manifest) || tokens != nil && Resembles(tokens)
}
