package lsp

import (
	"encoding/json"
	"testing"
)

func TestDocumentationComesLaterForAClientThatResolves(t *testing.T) {
	eager, lazy := spawn(t, demo(t)), spawn(t, demo(t))
	eager.expectNone(eager.initialize(`{}`, "."), `"resolveProvider":true`)
	const resolves = `{"textDocument": {"completion": {"completionItem":
		{"resolveSupport": {"properties": ["documentation"]}}}}}`
	lazy.expect(lazy.initialize(resolves, "."), `"resolveProvider":true`)
	list := func(c *client, name string, line, character int) []json.RawMessage {
		reply := c.result("textDocument/completion", c.at(name, line, character))
		return decode[struct{ Items []json.RawMessage }](t, reply).Items
	}
	documentation := func(item json.RawMessage) string {
		return decode[struct{ Documentation struct{ Value string } }](t, item).Documentation.Value
	}

	whole, bare := list(eager, tokensFile, 5, 14), list(lazy, tokensFile, 5, 14)
	if len(bare) == 0 || len(bare) != len(whole) {
		t.Fatalf("got %d items, and %d with documentation", len(bare), len(whole))
	}
	for i, item := range bare {
		lazy.expectNone(item, "documentation")
		got, want := documentation(lazy.result("completionItem/resolve", item)), documentation(whole[i])
		if got != want || want == "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	list(lazy, skillFile, 6, 8)
	lazy.expectNone(lazy.result("completionItem/resolve", bare[0]), "documentation")
}

func TestItemsShareTheirRangeForAClientThatTakesDefaults(t *testing.T) {
	type edit struct {
		Range   json.RawMessage
		NewText string
	}
	type list struct {
		ItemDefaults struct{ EditRange json.RawMessage }
		Items        []struct {
			TextEdit     *edit
			TextEditText string
		}
	}
	complete := func(capabilities string) list {
		c := spawn(t, demo(t))
		c.initialize(capabilities, ".")
		return decode[list](t, c.result("textDocument/completion", c.at(tokensFile, 5, 14)))
	}
	whole := complete(`{}`)
	short := complete(`{"textDocument": {"completion": {"completionList": {"itemDefaults": ["editRange"]}}}}`)
	if len(short.Items) == 0 || len(short.Items) != len(whole.Items) {
		t.Fatalf("got %d items, and %d without defaults", len(short.Items), len(whole.Items))
	}
	for i, item := range short.Items {
		want := whole.Items[i].TextEdit
		hasSameRange := string(short.ItemDefaults.EditRange) == string(want.Range)
		if item.TextEdit != nil || item.TextEditText != want.NewText || !hasSameRange {
			t.Errorf("got %+v in %s, want %+v", item, short.ItemDefaults.EditRange, want)
		}
	}
}
