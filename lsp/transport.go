package lsp

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// stdio joins two streams that belong to the caller.
type stdio struct {
	io.Reader
	io.Writer
}

func (stdio) Close() error { return nil }

// tolerantStream answers a message that is not JSON-RPC and reads on, where the library would hang up.
type tolerantStream struct {
	jsonrpc2.Stream
	life context.Context
}

func (t tolerantStream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for t.life.Err() == nil {
		message, size, err := t.Stream.Read(ctx)
		var refusal *jsonrpc2.Error
		if errors.Is(err, jsonrpc2.ErrInvalidHeader) {
			refusal = jsonrpc2.NewError(jsonrpc2.ParseError, err.Error())
		} else if !errors.As(err, &refusal) {
			return withStandardURIs(message), size, err
		}
		if _, err := t.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, refusal)); err != nil {
			return nil, 0, err
		}
	}
	return nil, 0, io.EOF
}

// codec is the protocol package's, which knows its union types.
type codec struct{}

// Growing a buffer from nothing for each reply would be most of what a completion allocates.
var scratch = sync.Pool{New: func() any { return new([]byte) }}

func (codec) Marshal(value any) (encoded []byte, err error) {
	buffer := scratch.Get().(*[]byte)
	defer scratch.Put(buffer)
	*buffer, err = protocol.AppendMarshal((*buffer)[:0], value)
	return slices.Clone(*buffer), err
}

func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }
