package report

import (
	"bufio"
	"bytes"
	"io"
	"runtime"
)

// lineWriter leaves errors to Flush, which reports the first.
type lineWriter struct{ *bufio.Writer }

func newLineWriter(out io.Writer) lineWriter { return lineWriter{bufio.NewWriterSize(out, 64<<10)} }

func (w lineWriter) put(parts ...string) {
	for _, part := range parts {
		_, _ = w.WriteString(part)
	}
}

func (w lineWriter) line(parts ...string) {
	w.put(parts...)
	_ = w.WriteByte('\n')
}

// each writes an entry for each of a list, in order, while all cores word them a batch at a time.
// newWorker is called for each core, and returns the function that writes one entry to its argument.
func each[T any](w lineWriter, list []T, newWorker func(lineWriter) func(T)) {
	const size = 64
	batches := (len(list) + size - 1) / size
	worded := make([]chan []byte, min(batches, runtime.GOMAXPROCS(0)))
	for core := range worded {
		worded[core] = make(chan []byte)
		go func() {
			// The channel has no room, so once a buffer is taken, the one before it has been written.
			buffer, spare := new(bytes.Buffer), new(bytes.Buffer)
			own := lineWriter{bufio.NewWriter(buffer)}
			write := newWorker(own)
			for batch := core; batch < batches; batch += len(worded) {
				buffer.Reset()
				own.Reset(buffer)
				for _, one := range list[batch*size : min(len(list), (batch+1)*size)] {
					write(one)
				}
				_ = own.Flush() // a buffer does not fail
				worded[core] <- buffer.Bytes()
				buffer, spare = spare, buffer
			}
		}()
	}
	for batch := range batches {
		_, _ = w.Write(<-worded[batch%len(worded)])
	}
}
