package probe

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/model"
)

func eventually(condition func() bool) bool {
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if condition() {
			return true
		}
	}
	return false
}

func TestInterruptLeavesNoProcessAndKeepsWhatWasLearned(t *testing.T) {
	binary, cache := acme(t), t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	progress := func(typ string, _, _ int) {
		if typ != "acme_hang" {
			return
		}
		// The crash before it ended the provider, so a new one starts, and then that one's own child.
		want := len(startedBy(t, binary)) + 2
		go func() {
			eventually(func() bool { return len(startedBy(t, binary)) >= want })
			interrupt()
		}()
	}
	_, err := Run(ctx, binary, Options{Types: []string{"acme_crash", "acme_hang"}, CacheDir: cache, Progress: progress})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	for _, pid := range startedBy(t, binary) {
		if !eventually(func() bool { command, _ := os.ReadFile("/proc/" + pid + "/cmdline"); return len(command) == 0 }) {
			t.Errorf("process %s still runs", pid)
		}
	}
	known := catalog.New(catalog.Cache{Dir: cache})
	if known.Lookup(model.Terraform, "acme_crash") == nil || known.Lookup(model.Terraform, "acme_hang") != nil {
		t.Error("the cache should hold the finished type, and not the interrupted one")
	}
}
