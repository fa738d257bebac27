package mcp

import (
	"cmp"
	"fmt"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/jsondoc"
)

const (
	defaultLimit = 20
	// maxPageBytes ends a page early. It is some 5,000 tokens, which every known client passes on whole.
	maxPageBytes = 20_000
	maxNotices   = 5
)

// Paging is the arguments that choose one page of a long answer.
type Paging struct {
	Offset int `json:"offset,omitempty" jsonschema:"How many items to skip: the last reply's nextOffset."`
	Limit  int `json:"limit,omitempty" jsonschema:"The most items to return."`
}

// Page says where in a long answer a reply stands.
type Page struct {
	Total      int `json:"total" jsonschema:"The number of items on all pages."`
	NextOffset int `json:"nextOffset,omitempty" jsonschema:"Set if there are more items: pass it as offset."`
}

// pageOf converts the items of one page.
func pageOf[From, To any](items []From, paging Paging, convert func(From) To) ([]To, Page, error) {
	if paging.Offset < 0 || paging.Limit < 0 {
		return nil, Page{}, fmt.Errorf("offset and limit cannot be negative; leave them out for the first %d items",
			defaultLimit)
	}
	if paging.Offset > 0 && paging.Offset >= len(items) {
		return nil, Page{}, fmt.Errorf("offset %d is past the end, as the answer now has %s; start again from 0",
			paging.Offset, english.Count(len(items), "item"))
	}
	converted, page := []To{}, Page{Total: len(items)}
	size := 0
	for i := paging.Offset; i < len(items); i++ {
		item := convert(items[i])
		size += len(jsondoc.Encode(item, ""))
		isFull := len(converted) == cmp.Or(paging.Limit, defaultLimit) || len(converted) > 0 && size > maxPageBytes
		if isFull {
			page.NextOffset = i
			break
		}
		converted = append(converted, item)
	}
	return converted, page, nil
}

// fewOf keeps the start of a list of messages, and says how many more there are.
func fewOf(messages []string) []string {
	if len(messages) <= maxNotices {
		return messages
	}
	return append(messages[:maxNotices:maxNotices], fmt.Sprintf("and %d more", len(messages)-maxNotices))
}

// maxTextBytes bounds the text or the diff of one file.
const maxTextBytes = 8_000

// cutShort keeps the whole lines that fit, and says if there are more.
func cutShort(text string) string {
	if len(text) <= maxTextBytes {
		return text
	}
	return text[:strings.LastIndexByte(text[:maxTextBytes], '\n')+1] + "(the rest is left out)\n"
}
