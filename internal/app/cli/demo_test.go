package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheDemoShowsEveryClassATrailAndAStateEdit(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, demoFiles); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(dir, "demo"))
	run := func(want int, args ...string) string {
		var out, complaints bytes.Buffer
		if code := Main(append(args, "plan.json", "--program", "program", "--state", "state.json"), nil, &out, &complaints); code != want {
			t.Fatalf("%s: exit %d: %s%s", args[0], code, &out, &complaints)
		}
		return out.String()
	}
	report := run(exitDone, "report", "--format", "json")
	for _, want := range []string{"real-change", "conflicting-pair", "ephemeral-setting", "provider-default", "var.ci_session", "terraform.tfvars"} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %s", want)
		}
	}
	run(exitDone, "export", "--suggested", "--out", "out")
	for file, want := range map[string]string{"code.patch": "+ci_session = 14400", "state.json": `"recovery_window_in_days":7`} {
		if data, err := os.ReadFile(filepath.Join("out", file)); err != nil || !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %s: %v", file, want, err)
		}
	}
}
