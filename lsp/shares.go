package lsp

import (
	"bytes"
	"regexp"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// Neovim writes the URI of a network share, such as WSL's, as file:////server/share. The protocol library refuses a
// message that holds one, so it is rewritten before the library sees it.

// shareURI matches the start of such a URI. It cannot match within a document's text, whose quotes are escaped.
// Some encoders also escape slashes.
var shareURI = regexp.MustCompile(`((?:(?:ri|"folder)"\s*:|"arguments"\s*:\s*\[)\s*"file:)(?:\\?/){4,}`)

func withStandardURIs(message jsonrpc2.Message) jsonrpc2.Message {
	switch m := message.(type) {
	case *jsonrpc2.Call:
		return jsonrpc2.NewCall(m.ID(), m.Method(), withStandardShares(platform(), m.Params()))
	case *jsonrpc2.Notification:
		return jsonrpc2.NewNotification(m.Method(), withStandardShares(platform(), m.Params()))
	}
	return message
}

func withStandardShares(system uri.Platform, params []byte) []byte {
	if !bytes.Contains(params, []byte(`"file:////`)) && !bytes.Contains(params, []byte(`"file:\/\/\/\/`)) {
		return params
	}
	if system == uri.PlatformWindows {
		return shareURI.ReplaceAll(params, []byte("$1//"))
	}
	return shareURI.ReplaceAll(params, []byte("$1///"))
}
