package config_test

import (
	"testing"

	"od-lsp/core/config"
	"od-lsp/core/text"
)

func TestLoneCarriageReturnsAreNamedAsTheCause(t *testing.T) {
	file := &text.File{Path: "/project/.od-lsp.yaml", Text: "hosts: [codex]\rexclude: [drafts]\r"}
	slips := config.Parse(file, nil).Slips
	if len(slips) != 1 || slips[0].Message != "the lines end in CR alone, instead of LF or CRLF" {
		t.Fatalf("got %+v", slips)
	}
	mended := &text.File{Path: file.Path, Text: text.Apply(file.Text, slips[0].Edits)}
	if !config.Parse(mended, nil).Valid() {
		t.Errorf("%q is still not valid", mended.Text)
	}
}
