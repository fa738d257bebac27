package kind

import "od-lsp/diagnostics"

// Guide is what someone needs in order to write a first asset of a kind. The explain command shows it.
type Guide struct {
	// About says what such an asset is, and where it goes.
	About string
	// Example is a small one. A test holds that it loads, and has no warning.
	Example diagnostics.Example
}
