//go:build e2e

package services

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const cases = "../../testdata/cases/services"

var (
	settle = flag.String("settle", "", "the `binary` to test, in place of one built from this checkout")
	inLab  = flag.Bool("in-lab", false, "set by the test, when it runs itself under e2e/lab/enter")
)

// environment points the services' own clients and their providers at loopback.
var environment = map[string]string{
	"VAULT_ADDR": "http://127.0.0.1:8200", "VAULT_TOKEN": "fixture-root-token",
	"PGHOST": "127.0.0.1", "PGUSER": "postgres",
}

// TestAnApplyAfterSolveLeavesTheServiceAsItWas starts itself again for each service, with a network
// and processes of its own.
func TestAnApplyAfterSolveLeavesTheServiceAsItWas(t *testing.T) {
	binary := *settle
	if binary == "" {
		binary = filepath.Join(t.TempDir(), "settle")
		run(t, "../..", "go", "build", "-o", binary, ".")
	}
	for _, name := range []string{"vault-import-block", "postgresql-import-block"} {
		t.Run(name, func(t *testing.T) {
			if *inLab {
				adopt(t, name)
				return
			}
			t.Parallel()
			output := run(t, ".", "../lab/enter", os.Args[0], "-in-lab", "-settle", binary, "-test.v", "-test.timeout", "15m", "-test.run", t.Name())
			if !strings.Contains(output, "--- PASS: "+t.Name()) {
				t.Fatalf("it did not run in the lab:\n%s", output)
			}
		})
	}
}

func adopt(t *testing.T, name string) {
	devices, err := net.Interfaces()
	check(t, err)
	if slices.ContainsFunc(devices, func(d net.Interface) bool { return d.Flags&(net.FlagUp|net.FlagLoopback) == net.FlagUp }) {
		t.Fatal("a network interface is up; the services run only with loopback")
	}
	source, err := filepath.Abs(filepath.Join(cases, name))
	check(t, err)
	scratch := t.TempDir()
	program := filepath.Join(scratch, "program")
	check(t, os.CopyFS(program, os.DirFS(filepath.Join(source, "program"))))
	configure(t, scratch)
	run(t, scratch, filepath.Join(source, "up"), filepath.Join(os.Getenv("LAB_SCRATCH"), "service"))
	before := run(t, scratch, filepath.Join(source, "snapshot"))

	plan := func() {
		run(t, program, "terraform", "plan", "-input=false", "-out", "../plan")
		check(t, os.WriteFile(filepath.Join(scratch, "plan.json"), []byte(run(t, program, "terraform", "show", "-json", "../plan")), 0o600))
	}
	run(t, program, "terraform", "init", "-input=false")
	plan()
	wantAsLabelled(t, source, run(t, scratch, *settle, "report", "--format", "json", "plan.json"))

	// What settle must leave to a person is in the case's by-hand folder. The gate fails until it is done.
	byHand := filepath.Join(source, "by-hand")
	gate := []string{"report", "--fail-on", "update", "plan.json"}
	if _, err := os.Stat(byHand); err == nil {
		wantExit(t, 3, program, *settle, "solve", "--write", "--out", "../export")
		plan()
		wantExit(t, 3, scratch, *settle, gate...)
		check(t, os.CopyFS(program, os.DirFS(byHand)))
	} else {
		run(t, program, *settle, "solve", "--write", "--out", "../export")
	}
	plan()
	run(t, scratch, *settle, gate...)
	run(t, program, "terraform", "apply", "-input=false", "../plan")
	if after := run(t, scratch, filepath.Join(source, "snapshot")); after != before {
		t.Errorf("the apply changed the service\nlost:   %q\ngained: %q", without(before, after), without(after, before))
	}
	run(t, program, "terraform", "plan", "-input=false", "-detailed-exitcode")
}

func configure(t *testing.T, scratch string) {
	installed, settings := filepath.Join(os.Getenv("SETTLE_LAB"), "services"), filepath.Join(scratch, "cli.tfrc")
	mirror := fmt.Sprintf("provider_installation {\n  filesystem_mirror { path = %q }\n}\n", filepath.Join(installed, "plugins"))
	check(t, os.WriteFile(settings, []byte(mirror), 0o600))
	t.Setenv("TF_CLI_CONFIG_FILE", settings)
	t.Setenv("PATH", filepath.Join(installed, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	for name, value := range environment {
		t.Setenv(name, value)
	}
}

// wantAsLabelled checks that each labelled property is found with its class, and that none which
// touches the service is called harmless.
func wantAsLabelled(t *testing.T, source, reportJSON string) {
	type finding struct{ Property, Class, Effect string }
	var report struct {
		Resources []struct {
			Address  string
			Findings []finding
		}
	}
	var labels struct {
		Findings []struct {
			Address, Path, Class, Effect string
			Also                         []string
		}
	}
	expected, err := os.ReadFile(filepath.Join(source, "expected.json"))
	check(t, errors.Join(err, json.Unmarshal(expected, &labels), json.Unmarshal([]byte(reportJSON), &report)))
	found := map[string][]finding{}
	for _, resource := range report.Resources {
		found[resource.Address] = resource.Findings
	}
	for _, label := range labels.Findings {
		if !slices.ContainsFunc(found[label.Address], func(f finding) bool {
			return f.Property == label.Path && (f.Class == label.Class || slices.Contains(label.Also, f.Class)) &&
				(f.Effect != "none" || label.Effect == "none")
		}) {
			t.Errorf("%s of %s is labelled %s, %s; its resource has %v", label.Path, label.Address, label.Class, label.Effect, found[label.Address])
		}
	}
}

// without returns the lines of text that other lacks.
func without(text, other string) []string {
	others := strings.Split(other, "\n")
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return slices.Contains(others, line) })
}

// run returns the output of a command that must succeed.
func run(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	return wantExit(t, 0, dir, name, args...)
}

func wantExit(t *testing.T, code int, dir, name string, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir, command.Stdout, command.Stderr = dir, &stdout, &stderr
	if err := command.Run(); command.ProcessState.ExitCode() != code {
		t.Fatalf("%s was to exit with %d: %v\n%s%s", command, code, err, &stdout, &stderr)
	}
	return stdout.String()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
