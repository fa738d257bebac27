package diagnostics

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/text"
)

// Try makes a whole change in memory, and says what harm it would do to one asset. The gate judges single fixes, so as
// to tell the safe ones. This is the last test of any change, wherever it comes from.
func (c *Checker) Try(asset *index.Asset, catalog *index.Catalog, change text.Change, mayAddErrors bool) error {
	edits := asset.OwnEdits(change.Edits)
	if !isOrderly(edits) {
		return errors.New("two edits of one of its files overlap")
	}
	var after *index.Asset
	if asset.OwnConfig != nil {
		after = c.edited(asset, edits)
	} else {
		after = asset.After(change)
	}
	still := loadedAs(after)
	for _, role := range loadedAs(asset) {
		if !slices.Contains(still, role) {
			return fmt.Errorf("it would no longer load as a %s", role)
		}
	}
	for _, group := range text.EditsByFile(edits) {
		file := group[0].File
		if !read(asset, file).sound {
			// Mending a file's syntax uncovers the errors that it hid, and those are not new.
			mayAddErrors = true
		} else if !read(after, after.File(file.Path)).sound {
			return fmt.Errorf("%s would get a syntax error", path.Base(file.Path))
		}
	}
	if mayAddErrors {
		return nil
	}
	if added := newError(c.Check(asset, catalog), c.evaluate(after, catalog, result{}).all); added != nil {
		return fmt.Errorf("it would get a new error (%s: %s)", added.Rule.Name, added.Message)
	}
	return nil
}
