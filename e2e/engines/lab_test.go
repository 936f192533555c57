//go:build e2e

package engines

import (
	"bytes"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The emulated AWS accounts of e2e/lab/cloud.
const (
	noAccount        = ""
	terraformAccount = "larkspur"
	pulumiAccount    = "heron"
)

// timeLimit only ends a test that hangs. The slowest takes a few minutes.
const timeLimit = "25m"

var (
	settleBinary = flag.String("settle", "", "the `binary` to test, in place of one built from this checkout")
	inLab        = flag.Bool("in-lab", false, "set by the tests, when they run themselves under e2e/lab/enter")
)

func TestMain(m *testing.M) {
	flag.Parse()
	if *settleBinary == "" {
		dir, err := os.MkdirTemp("", "settle-e2e-")
		if err != nil {
			panic(err)
		}
		defer os.RemoveAll(dir)
		*settleBinary = filepath.Join(dir, "settle")
		if output, err := exec.Command("go", "build", "-o", *settleBinary, "../..").CombinedOutput(); err != nil {
			panic(fmt.Sprintf("building settle: %v\n%s", err, output))
		}
	}
	m.Run()
}

// isolated runs body where the engines may run. It starts this same test again under e2e/lab/enter,
// so each test has a network, processes and an account of its own.
func isolated(t *testing.T, account string, body func()) {
	t.Helper()
	if *inLab {
		requireOffline(t)
		body()
		return
	}
	t.Parallel()
	var args []string
	if account != noAccount {
		args = []string{"--account", account}
	}
	args = append(args, os.Args[0], "-in-lab", "-settle", *settleBinary,
		"-test.v", "-test.timeout", timeLimit, "-test.run", patternOf(t))
	output, err := exec.CommandContext(t.Context(), "../lab/enter", args...).CombinedOutput()
	if err != nil || !bytes.Contains(output, []byte("--- PASS: "+t.Name()+" (")) {
		t.Fatalf("it did not pass in the lab (%v):\n%s", err, output)
	}
}

// patternOf returns the -run pattern that selects t alone.
func patternOf(t *testing.T) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
}

func requireOffline(t *testing.T) {
	t.Helper()
	for _, device := range must(net.Interfaces())(t) {
		if device.Flags&net.FlagUp != 0 && device.Flags&net.FlagLoopback == 0 {
			t.Fatalf("the network interface %s is up; the engines run only with loopback", device.Name)
		}
	}
}

// notInQuickPart leaves a test out of `e2e/run quick`.
func notInQuickPart(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("only in the full suite")
	}
}

// labFile names a file that the emulator writes.
func labFile(name string) string {
	return filepath.Join(os.Getenv("LAB_SCRATCH"), name)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must unwraps a result, as in must(os.ReadFile(name))(t).
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}
