//go:build unix

package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/model"
)

// liveAt returns a diff of a_b.c in which the engine read the given JSON.
func liveAt(live, variables string) *model.Session {
	session := diffOf("update size=update")
	session.Tool = model.Terraform
	f := session.Resources[0].Findings[0]
	f.Decision, f.Cause, f.Properties[0].Live = nil, model.CauseDiffers, must(model.ParseValue(live)).Field("size")
	session.Run = model.Run{Variables: must(model.ParseValue(variables)), Values: func(string) (model.Value, model.Value) {
		return must(model.ParseValue(live)), model.Value{}
	}}
	return session
}

func TestOnlyWhatWasReviewedIsVerified(t *testing.T) {
	const live, variables = `{"id":"x","size":1}`, `{"env":"prod","size":2}`
	elsewhere := liveAt(live, variables)
	elsewhere.Resources[0].Address = "a_b.other"
	for name, c := range map[string]struct {
		after  *model.Session
		edited string
		want   string
	}{
		"the same":             {after: liveAt(live, `{"env":"prod","size":"2"}`)},
		"drift in the same":    {after: liveAt(`{"id":"x","size":5}`, variables)},
		"an edited variable":   {after: liveAt(live, `{"env":"prod","size":1}`), edited: "size = 1"},
		"another variable":     {after: liveAt(live, `{"env":"test","size":1}`), edited: "size = 1", want: `the variable "env"`},
		"another object":       {after: liveAt(`{"id":"y","size":1}`, variables), want: "another live object"},
		"another value, no id": {after: liveAt(`{"size":5}`, variables), want: "another live value"},
		"another program":      {after: elsewhere, want: "none of the review's resources"},
	} {
		t.Run(name, func(t *testing.T) {
			_, trial := terraformWorld(t, "s3")
			trial.Session, trial.Edits = liveAt(live, variables), Edits{Files: map[string][]byte{"a.tfvars": []byte(c.edited)}}
			trial.Classify = func(context.Context, *Run, Edits) (*model.Session, error) { return c.after, nil }
			if _, err := Verify(t.Context(), trial, nil); (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestAnotherWorkspaceIsNotPlanned(t *testing.T) {
	w, trial := terraformWorld(t, "s3")
	trial.Session.Run.Workspace = "staging"
	_, err := Verify(t.Context(), trial, nil)
	if wantIn(t, fmt.Sprint(err), `"staging"`, `"prod"`); read(w.log) != "" {
		t.Errorf("it ran %s", read(w.log))
	}
}

func TestAResourceThatLeftThePlanIsNotGone(t *testing.T) {
	v := Compare(diffOf("update a=update"), &model.Session{}, &Run{listsAll: true})
	if v.Passed() || v.Results[0].Status != Untried {
		t.Errorf("got %+v", v.Results)
	}
}

func TestAnAcceptedChangeMustStayTheSame(t *testing.T) {
	before, after := diffOf("update a=update"), diffOf("update a=update")
	was, now := before.Resources[0].Findings[0], after.Resources[0].Findings[0]
	was.Decision.Method, was.Properties[0].Planned, now.Properties[0].Planned = model.Accept, model.NumberValue("1"), model.NumberValue("2")
	if v := Compare(before, after, &Run{}); v.Passed() || !v.Results[0].Altered {
		t.Errorf("got %+v", v.Results)
	}
}

func TestATypedValueIsToldFromAnEditThatFailed(t *testing.T) {
	for planned, want := range map[string]bool{"1": false, "2": true} {
		before, after := diffOf("update a=update"), diffOf("update a=update")
		before.Resources[0].Findings[0].Decision = &model.Decision{Method: model.SetValue, Value: model.NumberValue("2")}
		after.Resources[0].Findings[0].Properties[0].Planned = model.NumberValue(planned)
		if v := Compare(before, after, &Run{}); v.Results[0].Typed != want {
			t.Errorf("with %s planned, got %+v", planned, v.Results)
		}
	}
}

func TestNoRunIsSavedOnARemoteBackend(t *testing.T) {
	w, trial := terraformWorld(t, "cloud")
	if seen, _ := try(t, trial); seen != "edited outside remote" || strings.Contains(read(w.log), "-out") {
		t.Errorf("it ran %s and saw %q", read(w.log), seen)
	}
}

func TestACopyTakesBackEarlierEditsAndIsSetUpOnce(t *testing.T) {
	w, trial := terraformWorld(t, "s3")
	c := must(NewCopy(t.Context(), trial.Session, trial.Program, nil))
	defer c.Close()
	must(c.Preview(t.Context(), Edits{map[string][]byte{"main.tf": []byte("edited"), "new.tf": []byte("new")}, []byte("first")}))
	run := must(c.Preview(t.Context(), Edits{State: []byte("second")}))
	if seen := string(run.Outputs[0].Data); seen != "original outside remote second" || exists(filepath.Join(c.dir, "new.tf")) || strings.Count(read(w.log), "init") != 1 {
		t.Errorf("it ran %s and saw %q", read(w.log), seen)
	}
}

func TestAnotherStacksChangedOutputFailsTheVerification(t *testing.T) {
	w := newWorld(t, map[string]string{
		"Pulumi.yaml": "", "Pulumi.dev.yaml": "", "Pulumi.prod.yaml": "", "outputs.json": `{"days":30,"name":"a","run":PID}`,
	}, pulumi)
	verify := func(outputs string) *Verification {
		return must(Verify(t.Context(), Trial{
			Session: &model.Session{Tool: model.Pulumi}, Program: Program{Dir: w.dir},
			Edits:    Edits{Files: map[string][]byte{"outputs.json": []byte(outputs)}},
			Classify: func(context.Context, *Run, Edits) (*model.Session, error) { return &model.Session{}, nil },
		}, nil))
	}
	if v := verify(`{"days":400,"name":"a","run":PID}`); v.Passed() || len(v.Results) != 1 || v.Results[0].Title != "the output days" || !v.Results[0].Elsewhere {
		t.Errorf("for an output that changes: %+v", v)
	}
	if v := verify(`{"name":"a","days":30,"run":PID}`); !v.Passed() {
		t.Errorf("for one that differs in every preview: %+v", v)
	}
}

func TestOtherStacksThatRunEditedCodeArePreviewed(t *testing.T) {
	w := newWorld(t, map[string]string{
		"app/Pulumi.yaml": "", "app/Pulumi.dev.yaml": "", "app/Pulumi.prod.yaml": "", "app/index.ts": "original",
		"web/Pulumi.yaml": "", "web/Pulumi.dev.yaml": "", "lib/queue.ts": "",
	}, pulumi)
	verify := func(file string) *Verification {
		return must(Verify(t.Context(), Trial{
			Session: &model.Session{Tool: model.Pulumi}, Program: Program{Dir: filepath.Join(w.dir, "app"), Root: w.dir},
			Edits: Edits{Files: map[string][]byte{file: []byte("edited")}},
			Classify: func(_ context.Context, run *Run, _ Edits) (*model.Session, error) {
				if run.Neighbour && strings.HasPrefix(string(run.Outputs[0].Data), "edited") {
					return diffOf("replace a=replace"), nil
				}
				return &model.Session{}, nil
			},
		}, nil))
	}
	if v := verify("Pulumi.dev.yaml"); v.Others != nil {
		t.Errorf("for the stack's own settings: %q", v.Others)
	}
	if v := verify("index.ts"); v.Passed() || len(v.Others) != 1 || !strings.Contains(v.Others[0], "change the stack prod") {
		t.Errorf("for the program: %+v", v)
	}
	wantIn(t, strings.Join(verify("../lib/queue.ts").Others, "\n"), "leave the stack prod", "leave the stack dev of ../web")

	t.Setenv("FAKE_LOCKED", "--stack=org/prod")
	v := verify("index.ts")
	if wantIn(t, strings.Join(v.Others, "\n"), "prod runs the edited code too, and could not be previewed"); !v.Passed() {
		t.Errorf("got %+v", v)
	}
}

func TestCancellingAnotherStacksPendingChangeFailsVerification(t *testing.T) {
	w := newWorld(t, map[string]string{"Pulumi.yaml": "", "Pulumi.dev.yaml": "", "Pulumi.prod.yaml": "", "index.ts": "original"}, pulumi)
	for left, cancels := range map[string]bool{"update a=update b=update": false, "update b=update": true, "update": true} {
		v := must(Verify(t.Context(), Trial{
			Session: &model.Session{Tool: model.Pulumi}, Program: Program{Dir: w.dir},
			Edits: Edits{Files: map[string][]byte{"index.ts": []byte("edited")}},
			Classify: func(_ context.Context, run *Run, _ Edits) (*model.Session, error) {
				switch {
				case !run.Neighbour:
					return &model.Session{}, nil
				case strings.HasPrefix(string(run.Outputs[0].Data), "edited"):
					session := diffOf(left)
					if resource := session.Resources[0]; len(resource.Findings) == 0 {
						resource.Action = model.ActionNone
					}
					return session, nil
				default:
					return diffOf("update a=update b=update"), nil
				}
			},
		}, nil))
		if v.Passed() == cancels || strings.Contains(v.Others[0], "change the stack prod") != cancels {
			t.Errorf("with %q left: %+v", left, v)
		}
	}
}

func TestAStackThatOnlyTheBackendHasIsANeighbour(t *testing.T) {
	w := newWorld(t, map[string]string{"Pulumi.yaml": "", "Pulumi.prod.yaml": ""}, pulumi)
	session := &model.Session{Tool: model.Pulumi, Stack: "dev"}
	copied := must(NewCopy(t.Context(), session, Program{Dir: w.dir, Stacks: *ListStacks(t.Context(), w.dir)}, nil))
	defer copied.Close()
	wantIn(t, copied.Unplanned(session, map[string][]byte{"index.ts": nil}), "were not previewed: prod, pr-7.")
}

func TestStacksThatAreNotListedAreSparedAndSaidSo(t *testing.T) {
	w := newWorld(t, map[string]string{"Pulumi.yaml": ""}, pulumi)
	t.Setenv("FAKE_FAILS", "pulumi stack ls")
	stacks := ListStacks(t.Context(), w.dir)
	if spared := stacks.ToSpare(); len(spared) != 1 || spared[0] != model.UnlistedStack {
		t.Errorf("edits spare %q", spared)
	}
	trial := Trial{Session: &model.Session{Tool: model.Pulumi, Stack: "dev"}, Program: Program{Dir: w.dir, Stacks: *stacks}}
	_, v := try(t, trial)
	copied := must(NewCopy(t.Context(), trial.Session, trial.Program, nil))
	defer copied.Close()
	for _, said := range []string{strings.Join(v.Others, ""), copied.Unplanned(trial.Session, nil)} {
		if wantIn(t, said, "did not list its stacks", "no access"); strings.Contains(said, "hunter22") {
			t.Errorf("a secret is in %q", said)
		}
	}
}

func TestAGivenStateMustBeTheBackends(t *testing.T) {
	const state = `{"deployment":{"resources":[{"urn":"urn:pulumi:dev::shop::t::n"}]}}`
	for file, c := range map[string]struct {
		tool         model.Tool
		engine, pull string
	}{"Pulumi.yaml": {model.Pulumi, pulumi, "pulumi stack export"}, "main.tf": {model.Terraform, tofu, "tofu state pull"}} {
		t.Run(c.engine, func(t *testing.T) {
			w, session := newWorld(t, map[string]string{file: ""}, c.engine), &model.Session{Tool: c.tool}
			preview := func(same bool) string {
				copied := must(NewCopy(t.Context(), session, Program{Dir: w.dir, IsGivenState: func([]byte) (bool, error) { return same, nil }}, nil))
				defer copied.Close()
				run, err := copied.Preview(t.Context(), Edits{State: []byte(state)})
				if err != nil {
					return err.Error()
				}
				if run.Unconfirmed != (os.Getenv("FAKE_FAILS") == c.pull) {
					t.Errorf("the run's Unconfirmed is %v", run.Unconfirmed)
				}
				return copied.Unplanned(session, nil)
			}
			if said := preview(true); said != "" {
				t.Errorf("of the current state: %s", said)
			}
			wantIn(t, preview(false), "is not the backend's state")
			t.Setenv("FAKE_FAILS", c.pull)
			wantIn(t, preview(false), "only if the given state is current")
		})
	}
}

func TestCodeThatChangesWhileTheEngineRunsIsNoticed(t *testing.T) {
	newWorld(t, nil, tofu)
	dir := t.TempDir()
	check(writePrivate(filepath.Join(dir, "main.tf"), []byte("original")))
	c := must(NewCopy(t.Context(), &model.Session{Tool: model.Terraform}, Program{Dir: dir}, nil))
	defer c.Close()
	must(c.Preview(t.Context(), Edits{}))
	check(writePrivate(filepath.Join(dir, "solve.log"), []byte("output")))
	check(c.CheckUnchanged(t.Context()))
	check(writePrivate(filepath.Join(dir, "late.auto.tfvars"), []byte("size = 1")))
	wantIn(t, fmt.Sprint(c.CheckUnchanged(t.Context())), "late.auto.tfvars changed")
}
