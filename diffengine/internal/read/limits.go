package read

import (
	"context"
	"fmt"
	"io"
)

const (
	// MaxSize is the size in bytes of the largest input.
	MaxSize int64 = 2 << 30
	// searchLength is how far into an input its form must show.
	searchLength = 64 << 20
)

// ErrTooLarge is the cause of refusing an input larger than MaxSize.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d GiB; plan a part of the program at a time with --target", MaxSize>>30)

// guard ends a read that is cancelled or has gone past the size limit.
type guard struct {
	ctx    context.Context
	source io.Reader
	left   int64
}

func (g *guard) Read(p []byte) (int, error) {
	if g.ctx.Err() != nil {
		return 0, context.Cause(g.ctx)
	}
	n, err := g.source.Read(p)
	if g.left -= int64(n); g.left < 0 {
		return 0, ErrTooLarge
	}
	return n, err
}
