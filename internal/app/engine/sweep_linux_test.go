package engine

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// A plugin that is just starting is found through /proc.
func TestNoCopyOrEngineOutlivesAKill(t *testing.T) {
	w := newWorld(t, map[string]string{"main.tf": "hang"}, tofu)
	owner := exec.CommandContext(t.Context(), must(os.Executable()))
	owner.Env = append(os.Environ(), "FAKE_OWNS="+filepath.Join(w.temp, "copy"))
	output, writer, err := os.Pipe()
	check(err)
	defer output.Close()
	owner.Dir, owner.Stdout = w.dir, writer
	check(owner.Start())
	must(output.Read(make([]byte, 1))) // the plugin has started
	check(owner.Process.Kill())
	if err := owner.Wait(); err == nil || owner.ProcessState.Exited() {
		t.Fatalf("it was not killed: %v", err)
	}
	check(errors.Join(writer.Close(), output.SetReadDeadline(time.Now().Add(time.Minute))))
	if _, err := io.ReadAll(output); err != nil {
		t.Errorf("the engine or its plugin still holds its output open: %v", err)
	}
	for deadline := time.Now().Add(time.Minute); len(namesIn(w.temp)) > 0 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond) // the world's clean-up has the verdict
	}
}
