package lsp

import (
	"context"
	"runtime"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/vfs"
)

// source names us in diagnostics.
const source = "od-lsp"

func platform() uri.Platform {
	if runtime.GOOS == "windows" {
		return uri.PlatformWindows
	}
	return uri.PlatformPOSIX
}

// keyOf is the path of a file URI. Files are keyed by path, as clients spell one URI in several ways.
func keyOf(location uri.URI) string { return keyOn(platform(), location) }

func keyOn(system uri.Platform, location uri.URI) string {
	if !location.IsFile() {
		return ""
	}
	if rest, isLocal := strings.CutPrefix(string(location), "file://localhost/"); isLocal {
		location = uri.URI("file:///" + rest)
	}
	// A decoded string shares the whole message's memory.
	native := strings.Clone(uri.FsPathFor(location, system, false))
	if system == uri.PlatformWindows {
		return vfs.WindowsKey(native)
	}
	return vfs.Key(native)
}

func uriOf(key string) uri.URI { return uriOn(platform(), key) }

func uriOn(system uri.Platform, key string) uri.URI { return uri.FileFor(system, key) }

func (s *server) position(file *text.File, offset int) protocol.Position {
	p := file.Position(offset, s.can.encoding)
	return protocol.Position{Line: uint32(p.Line), Character: uint32(p.Character)}
}

func (s *server) offset(file *text.File, p protocol.Position) int {
	return file.Offset(text.Position{Line: int(p.Line), Character: int(p.Character)}, s.can.encoding)
}

func (s *server) rangeOf(at text.Place) protocol.Range {
	return protocol.Range{Start: s.position(at.File, at.Span.Start), End: s.position(at.File, at.Span.End)}
}

func (s *server) span(file *text.File, r protocol.Range) text.Span {
	start, end := s.offset(file, r.Start), s.offset(file, r.End)
	return text.Span{Start: min(start, end), End: max(start, end)}
}

func (s *server) location(at text.Place) protocol.Location {
	return protocol.Location{URI: uriOf(at.File.Path), Range: s.rangeOf(at)}
}

func (s *server) textEdit(edit text.Edit) protocol.TextEdit {
	return protocol.TextEdit{Range: s.rangeOf(edit.Place), NewText: edit.New}
}

func markup(markdown string, supported bool) *protocol.MarkupContent {
	if supported {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: markdown}
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: explain.Plain(markdown)}
}

// answer runs a request about one file. For a file that is no asset's, the answer is empty.
func answer[T any](
	ctx context.Context, s *server, document protocol.TextDocumentIdentifier, handle func(index.View) (T, error),
) (T, error) {
	var nothing T
	key := s.documentKey(document.URI)
	snapshot, err := s.snapshot(ctx, key)
	if err != nil {
		return nothing, err
	}
	if view, isAsset := snapshot.View(key); isAsset {
		return handle(view)
	}
	return nothing, nil
}

// each converts a list.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}
