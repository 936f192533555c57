//go:build unix

package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestTheLockFileSaysWhichEngine(t *testing.T) {
	w := newWorld(t, map[string]string{"a/main.tf": "a", "b/main.tf": "b", "b/" + lockFile: `# maintained by "tofu init".`}, tofu, terraform)
	for dir, want := range map[string]string{"a": terraform, "b": tofu} {
		run := must(Preview(t.Context(), Program{Dir: filepath.Join(w.dir, dir)}, nil))
		if run.Engine != want || string(run.Outputs[0].Data) != dir {
			t.Errorf("in %s: %s gave %q", dir, run.Engine, run.Outputs)
		}
	}
	wantIn(t, read(w.log), "tofu plan -json -input=false -lock=false")
}

func TestAFailedPlanGivesItsDiagnostics(t *testing.T) {
	w := newWorld(t, map[string]string{"main.tf": "conflict"}, tofu)
	run := must(Preview(t.Context(), Program{Dir: w.dir}, nil))
	wantIn(t, run.Failure, "Conflicting arguments")
	wantIn(t, string(run.Outputs[0].Data), `"address":"a_b.c"`)
}

func TestAFailedSetUpIsAnErrorWithoutSecretsOrColour(t *testing.T) {
	w := newWorld(t, map[string]string{"main.tf": ""}, tofu)
	t.Setenv("FAKE_FAILS", "tofu plan")
	_, err := Preview(t.Context(), Program{Dir: w.dir}, nil)
	if want := "`tofu plan` failed: no access with password=(secret)"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestShowPlanTriesBothEngines(t *testing.T) {
	w := newWorld(t, map[string]string{"-plan": "json"}, tofu, terraform)
	t.Setenv("FAKE_FAILS", "terraform show")
	t.Chdir(w.dir)
	if got := string(must(io.ReadAll(must(ShowPlan(t.Context(), "-plan", ""))))); got != "json" {
		t.Errorf("got %q", got)
	}
}

func TestCancellingEndsPluginsInTheirOwnGroups(t *testing.T) {
	w := newWorld(t, map[string]string{"main.tf": "hang"}, tofu)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	plugin := 0
	_, err := Preview(ctx, Program{Dir: w.dir}, func(line string) {
		if _, err := fmt.Sscanf(line, "plugin %d", &plugin); err == nil {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	for deadline := time.Now().Add(time.Minute); isRunning(plugin); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the plugin is still running")
		}
	}
}

// isRunning does not count a process that has ended and waits for a container's init to notice.
func isRunning(pid int) bool {
	return syscall.Kill(pid, 0) == nil && !strings.Contains(read(fmt.Sprintf("/proc/%d/stat", pid)), ") Z ")
}

// try verifies edits, and returns what the engine saw.
func try(t *testing.T, trial Trial) (seen string, v *Verification) {
	t.Helper()
	trial.Classify = func(_ context.Context, run *Run, _ Edits) (*model.Session, error) {
		seen = string(run.Outputs[0].Data)
		return &model.Session{Tool: trial.Session.Tool}, nil
	}
	v, err := Verify(t.Context(), trial, nil)
	if err != nil {
		t.Fatal(err)
	}
	return seen, v
}

func terraformWorld(t *testing.T, backend string) (world, Trial) {
	w := newWorld(t, map[string]string{
		"prod/main.tf":                         "original",
		"prod/terraform.tfstate":               "user's state",
		"prod/.terraform/environment":          "prod",
		"prod/.terraform/terraform.tfstate":    `{"backend":{"type":"` + backend + `"}}`,
		"prod/.terraform/modules/remote/r.tf":  "remote",
		"prod/.terraform/providers/p/provider": "",
		"modules/m.tf":                         "outside",
	}, tofu)
	return w, Trial{
		Session: &model.Session{Tool: model.Terraform, Engine: "rm -rf"},
		Program: Program{Dir: filepath.Join(w.dir, "prod")}, Edits: Edits{map[string][]byte{"main.tf": []byte("edited")}, []byte("state")},
	}
}

func TestTerraformSeesTheEditsAndALocalState(t *testing.T) {
	w, trial := terraformWorld(t, "s3")
	if seen, v := try(t, trial); seen != "edited outside remote state" || !v.Passed() || v.Caveat != "" {
		t.Errorf("the engine saw %q: %+v", seen, v)
	}
	wantIn(t, read(w.log), "tofu init -reconfigure", "-plugin-dir=")
}

func TestAStateThatCannotBeTriedIsSaidSo(t *testing.T) {
	for backend, want := range map[string]string{"cloud": "remote workspace", "s3": "`tofu init` failed"} {
		t.Run(backend, func(t *testing.T) {
			_, trial := terraformWorld(t, backend)
			t.Setenv("FAKE_FAILS", "tofu init")
			seen, v := try(t, trial)
			if wantIn(t, v.Caveat, want); seen != "edited outside remote" {
				t.Errorf("the engine saw %q", seen)
			}
		})
	}
}

func TestAFailedPreviewFailsVerification(t *testing.T) {
	_, trial := terraformWorld(t, "s3")
	t.Setenv("FAKE_FAILS", "tofu plan")
	if _, v := try(t, trial); v.Passed() || v.Session != nil {
		t.Errorf("got %+v", v)
	}
}

func TestPulumiUsesALocalBackendOrTheSelectedStack(t *testing.T) {
	w := newWorld(t, map[string]string{"Pulumi.yaml": "", "index.ts": "original", "node_modules/sdk": "sdk"}, pulumi)
	state := `{"deployment":{"resources":[{"urn":"urn:pulumi:dev::shop::t::n"}],"secrets_providers":{"type":"passphrase"}}}`
	trial := Trial{
		Session: &model.Session{Tool: model.Pulumi, Stack: "dev"},
		Program: Program{Dir: w.dir}, Edits: Edits{map[string][]byte{"index.ts": []byte("edited")}, []byte(state)},
	}
	if seen, _ := try(t, trial); seen != "edited sdk "+state {
		t.Errorf("the engine saw %q", seen)
	}

	trial.State = []byte(strings.Replace(state, "passphrase", "service", 1))
	seen, v := try(t, trial)
	if wantIn(t, v.Caveat, "Pulumi Cloud"); seen != "edited sdk " {
		t.Errorf("the engine saw %q", seen)
	}
	wantIn(t, read(w.log), "--no-select", "--stack=org/shop/dev")

	trial.Session.Stack = "--refresh"
	_, err := Verify(t.Context(), trial, nil)
	if wantIn(t, fmt.Sprint(err), "pulumi stack select"); strings.Contains(read(w.log), "--refresh") {
		t.Error("the review's stack reached the command line")
	}
}

func TestTheEnvironmentCannotNarrowOrUnmaskAPreview(t *testing.T) {
	w := newWorld(t, map[string]string{"Pulumi.yaml": ""}, pulumi)
	for _, option := range []string{"TARGET", "EXCLUDE", "SHOW_SECRETS", "REFRESH"} {
		t.Setenv("PULUMI_OPTION_"+option, option)
	}
	if seen := must(Preview(t.Context(), Program{Dir: w.dir}, nil)).Outputs[0].Data; string(seen) != "  REFRESH" {
		t.Errorf("the engine saw %q", seen)
	}
}

func TestEditsAreNeverWrittenThroughALink(t *testing.T) {
	w := newWorld(t, map[string]string{"Pulumi.yaml": "", "node_modules/sdk": "sdk"}, pulumi)
	trial := Trial{Session: &model.Session{Tool: model.Pulumi}, Program: Program{Dir: w.dir}, Edits: Edits{Files: map[string][]byte{"node_modules/sdk": {}}}}
	if _, err := Verify(t.Context(), trial, nil); err == nil {
		t.Error("there was no error")
	}
}

func TestEditsUnderTheRootReachTheCopyAlone(t *testing.T) {
	w, trial := terraformWorld(t, "s3")
	trial.State, trial.Files = nil, map[string][]byte{"../modules/m.tf": []byte("shared")}
	if _, err := Verify(t.Context(), trial, nil); err == nil {
		t.Error("without a root, there was no error")
	}
	trial.Program.Root, trial.Program.VarFiles = w.dir, []string{"prod.tfvars"}
	if seen, _ := try(t, trial); seen != "original shared remote" {
		t.Errorf("the engine saw %q", seen)
	}
	wantIn(t, read(w.log), "-var-file="+must(paths.Real(w.temp)), "/prod/prod.tfvars")
}

func TestAUnitIsRunByTerragrunt(t *testing.T) {
	w := newWorld(t, map[string]string{"terragrunt.hcl": "", "main.tf": "unit"}, tofu, terragrunt)
	if run := must(Preview(t.Context(), Program{Dir: w.dir}, nil)); string(run.Outputs[0].Data) != "unit" {
		t.Errorf("got %q", run.Outputs)
	}
	wantIn(t, read(w.log), "terragrunt plan", "terragrunt show")
}
