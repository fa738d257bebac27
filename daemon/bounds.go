package daemon

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// A decoded row takes far more memory than its text, so a bound on a reply's bytes is not enough.
// A daemon with all that Open Design ships has fewer than 500 rows in a list.
const (
	maxRows    = 20_000
	maxRowSize = 1 << 20
)

// rows decodes a list into a slice, within the bounds.
type rows[T any] struct{ into *[]T }

func rowsOf[T any](into *[]T) *rows[T] { return &rows[T]{into} }

// UnmarshalJSON is given valid JSON, so only its shape can be wrong.
func (r *rows[T]) UnmarshalJSON(list []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(list))
	if opener, _ := decoder.Token(); opener != json.Delim('[') {
		return errors.New("it is not a list")
	}
	for decoder.More() {
		if len(*r.into) == maxRows {
			return fmt.Errorf("it has more than %d rows", maxRows)
		}
		var written json.RawMessage
		if err := decoder.Decode(&written); err != nil {
			return err
		}
		if len(written) > maxRowSize {
			return fmt.Errorf("one of its rows is longer than %d bytes", maxRowSize)
		}
		var row T
		if err := json.Unmarshal(written, &row); err != nil {
			return err
		}
		*r.into = append(*r.into, row)
	}
	return nil
}

// pick takes the route's own keys from a reply and keeps no others. It fails if the reply is not a JSON object.
func (r route) pick(reply []byte) (map[string]json.RawMessage, bool) {
	decoder := json.NewDecoder(bytes.NewReader(reply))
	if opener, _ := decoder.Token(); opener != json.Delim('{') || !json.Valid(reply) {
		return nil, false
	}
	picked := map[string]json.RawMessage{}
	for decoder.More() {
		token, _ := decoder.Token() // the reply is valid, so this is a key
		key, _ := token.(string)
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			return nil, false
		}
		if slices.ContainsFunc(r.fields, func(wanted field) bool { return wanted.key == key }) {
			picked[key] = value
		}
	}
	return picked, true
}
