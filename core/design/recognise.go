package design

import (
	"strings"

	"od-lsp/core/jsondoc"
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
	return IsOurManifest(manifest) || tokens != nil && Resembles(tokens) && !NamesOtherSchema(manifest)
}

// NamesOtherSchema reports whether a manifest says that it is in some other tool's format. A name that starts as
// Open Design's does is a slip.
func NamesOtherSchema(manifest *text.File) bool {
	if manifest == nil {
		return false
	}
	version := jsondoc.Parse(manifest).Root.Get("schemaVersion").String()
	return strings.Contains(version, "/") && !strings.HasPrefix(version, "od-")
}
