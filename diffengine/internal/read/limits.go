package read

import (
	"context"
	"fmt"
	"io"
)

const (
	// MaxSize is the size in bytes of the largest input.
	MaxSize int64 = 2 << 30
	// maxText is the length of the longest input that is not streamed JSON, once it is cleaned.
	maxText = 128 << 20
	// searchLength is how far into an input its form must show.
	searchLength = 64 << 20
)

// ErrTooLarge is the cause of refusing an input larger than MaxSize.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d GiB; %s", MaxSize>>30, planParts)

const planParts = "plan a part of the program at a time with --target"

var errLongText = fmt.Errorf("it has more text than the limit of %d MiB; cut the plan out of the log, or give the plan's JSON alone", maxText>>20)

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
