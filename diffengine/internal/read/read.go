// Package read tells an input's form from its content and hands it to the reader of that form.
//
// JSON that starts the input is streamed. Anything else is cleaned line by line and then searched
// for the first thing that a form recognises.
package read

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/diffengine/internal/paste"
	"example.com/settle/internal/base/charset"
)

// Diff reads one input of any form. Errors start with name and say what to do next. When ctx ends
// it returns at once, although a Read that is blocked in r may still be outstanding.
func Diff(ctx context.Context, name string, r io.Reader) (*diff.Diff, error) {
	type result struct {
		diff *diff.Diff
		err  error
	}
	done := make(chan result, 1)
	go func() {
		source := bufio.NewReaderSize(&guard{ctx: ctx, source: r, left: MaxSize}, 64<<10)
		first, _ := source.Peek(1) // an error comes again
		shell := garbling{suspect: charset.Marked(first)}
		d, err := anyForm(io.TeeReader(charset.Reader(source), &shell.ascii))
		if err == nil {
			distrustGarbled(d, shell)
		}
		done <- result{d, err}
	}()
	select {
	case <-ctx.Done():
		return nil, fmt.Errorf("%s: %w", name, context.Cause(ctx))
	case read := <-done:
		if read.err != nil {
			return nil, fmt.Errorf("%s: %w", name, withNextStep(read.err))
		}
		return read.diff, nil
	}
}

// headLength is how much of an input is looked at to tell JSON, text and binary apart.
const headLength = 4 << 10

func anyForm(r io.Reader) (*diff.Diff, error) {
	var seen bytes.Buffer
	if _, err := io.CopyN(&seen, r, headLength); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := refuseBinary(seen.Bytes()); err != nil {
		return nil, err
	}
	if jsonscan.Starts(bytes.TrimSpace(seen.Bytes())) {
		// The copy of the head keeps its bytes while seen grows.
		head := bytes.NewReader(bytes.Clone(seen.Bytes()))
		form, _ := jsonFormOf(jsonscan.New(io.MultiReader(head, io.TeeReader(io.LimitReader(r, searchLength), &seen))))
		if form != nil {
			rest := ahead(r)
			defer rest.Close()
			return form.readAll(jsonscan.New(io.MultiReader(&seen, rest)))
		}
	}
	return pasted(io.MultiReader(&seen, r))
}

// ahead reads from r on another core while the caller works on what came before.
func ahead(r io.Reader) io.ReadCloser {
	out, in := io.Pipe()
	go func() {
		buffer := bufio.NewWriterSize(in, jsonscan.Window)
		_, err := buffer.ReadFrom(r)
		in.CloseWithError(cmp.Or(buffer.Flush(), err))
	}()
	return out
}

// pasted reads text, or JSON with other text around it.
func pasted(r io.Reader) (*diff.Diff, error) {
	lines := paste.NewScanner(r)
	text, err := cleanText(lines, func(start string) error {
		_, err := findForm(start)
		return err
	})
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, errEmpty
	}
	read, err := findForm(text)
	if err != nil {
		return nil, err
	}
	around := readLog(text)
	d, err := read()
	if err != nil {
		return nil, err
	}
	if lines.Garbled() {
		distrustGarbled(d, garbling{suspect: true})
	}
	around.addTo(d)
	return d, nil
}
