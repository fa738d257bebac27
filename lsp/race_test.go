//go:build race

package lsp

// Under the race detector, the server that the tests drive has it too.
var buildFlags = []string{"-race"}
