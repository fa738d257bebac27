//go:build !race

package lsp

var buildFlags []string
