//go:build !measure

package main

import (
	"context"
	"errors"
	"io"

	"example.com/settle/diffengine/internal/catalog"
)

func measureCalls(context.Context, string, map[string]*catalog.Facts, io.Writer) error {
	return errors.New("to measure calls, build the generator with -tags measure")
}
