package cli

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"example.com/settle/export"
)

// stalled is an output that ends the context at its first write, which then waits until released is closed.
type stalled struct {
	cancel   context.CancelFunc
	released chan struct{}
}

func (s stalled) Write([]byte) (int, error) {
	s.cancel()
	<-s.released
	return 0, io.ErrClosedPipe
}

func TestAnInterruptEndsAReportThatIsUnderWay(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	out := stalled{cancel, make(chan struct{})}
	defer close(out.released)
	a := &app{stdin: strings.NewReader(""), stdout: out, stderr: io.Discard, now: time.Now}
	review, err := a.loadGiven(ctx, sources{inputs: []string{"../../../testdata/reviews/v1.json"}})
	if err != nil {
		t.Fatal(err)
	}
	if err := a.printReport(ctx, export.FormatText, review); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
