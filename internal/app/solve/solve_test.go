package solve_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/settle/export"
	"example.com/settle/internal/app/engine"
	"example.com/settle/internal/app/solve"
	"example.com/settle/model"
)

const program = `resource "a_b" "one" {
  a = 1
  b = 1
}

resource "a_b" "two" {
  c = 1
  d = 1
}
`

var owners = map[string]string{"a": "one", "b": "one", "c": "two", "d": "two"}

// cloud plays an engine. Each property is 2 in the cloud, and differs while the code says otherwise.
type cloud struct {
	// quirk changes the effects, by property, that the plain comparison gives for the code's values.
	// It may return the engine's failure.
	quirk func(code map[string]string, effects map[string]model.Effect) string
	class model.Class // of all findings; a real change if empty
	plans int
	text  string // the code last planned
	diff  *model.Session
}

func (c *cloud) preview(ctx context.Context, edits engine.Edits) (*engine.Run, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c.plans++
	text, code, effects := program, map[string]string{}, map[string]model.Effect{}
	if edited, ok := edits.Files["main.tf"]; ok {
		text = string(edited)
	}
	c.text = text
	for _, match := range regexp.MustCompile(`(\w) = (\d)`).FindAllStringSubmatch(text, -1) {
		if code[match[1]] = match[2]; match[2] != "2" {
			effects[match[1]] = model.EffectUpdate
		}
	}
	if c.quirk != nil {
		if failure := c.quirk(code, effects); failure != "" {
			return &engine.Run{Failure: failure}, nil
		}
	}
	c.diff = &model.Session{Tool: model.Terraform}
	for _, name := range []string{"one", "two"} {
		resource := &model.Resource{Address: "a_b." + name, Type: "a_b", Name: name, Action: model.ActionNone}
		for _, property := range slices.Sorted(maps.Keys(effects)) {
			if owners[property] == name {
				resource.Action, resource.Findings = model.ActionUpdate, append(resource.Findings, &model.Finding{
					Properties: []model.Property{{Path: model.Path{}.Name(property), Live: model.NumberValue("2"), Planned: model.NumberValue(code[property])}},
					Class:      cmp.Or(c.class, model.RealChange), Cause: model.CauseDiffers, Effect: effects[property],
					Reason: "The provider minds " + property + ".",
				})
			}
		}
		c.diff.Resources = append(c.diff.Resources, resource)
	}
	return &engine.Run{Outputs: []engine.Output{{}}}, nil
}

// run solves and writes, and returns the code's values, as in "a2 b1".
func (c *cloud) run(ctx context.Context, t *testing.T, saved ...*model.Session) (*solve.Result, string) {
	t.Helper()
	t.Setenv("SETTLE_STATE_DIR", t.TempDir())
	dir := t.TempDir()
	file := filepath.Join(dir, "main.tf")
	if err := os.WriteFile(file, []byte(program), 0o644); err != nil {
		t.Fatal(err)
	}
	c.plans = 0
	result, err := solve.Run(ctx, solve.Job{
		Saved: saved, Preview: c.preview,
		Classify:    func(context.Context, *engine.Run, engine.Edits) (*model.Session, error) { return c.diff, nil },
		CheckTarget: func(_, _ *model.Session, _ *engine.Run) error { return nil },
		Open: func(files map[string][]byte) (*export.Workspace, error) {
			return export.Open(model.Terraform, export.Options{Program: dir, Edited: files})
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(file); string(text) != program || c.plans != result.Rounds+1 {
		t.Errorf("after %d plans in %d rounds, the user's file is\n%s", c.plans, result.Rounds, text)
	}
	if err := result.Bundle.Write(filepath.Join(dir, "out"), true); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(file)
	values := strings.Join(regexp.MustCompile(`\w = \d`).FindAllString(string(text), -1), ",")
	return result, strings.NewReplacer(" = ", "", ",", " ").Replace(values)
}

func TestWhatIsKeptAndWhatIsDropped(t *testing.T) {
	type code = map[string]string
	type effects = map[string]model.Effect
	for name, c := range map[string]struct {
		quirk  func(code, effects) string
		want   string
		rounds int
		note   string
	}{
		"all at once": {want: "a2 b2 c2 d2", rounds: 1},
		"a failed plan hides the rest": {want: "a2 b2 c2 d2", rounds: 2, quirk: func(c code, e effects) string {
			if c["a"] != "2" {
				clear(e)
				e["a"] = model.EffectBlocks
			} else if c["c"] != "2" {
				e["c"] = model.EffectReplace
			}
			return ""
		}},
		"an edit makes its own finding worse": {want: "a1 b2 c2 d2", rounds: 2, note: `became "replace"`, quirk: func(c code, e effects) string {
			if c["a"] == "2" {
				e["a"] = model.EffectReplace
			}
			return ""
		}},
		"the provider refuses an edit": {want: "a2 b1 c2 d2", rounds: 2, note: "dropped. The provider minds b.", quirk: func(c code, e effects) string {
			if c["b"] == "2" {
				e["b"] = model.EffectBlocks
			}
			return ""
		}},
		"an edit does nothing": {want: "a2 b2 c2 d1", rounds: 2, note: "planned the same", quirk: func(c code, e effects) string {
			c["d"], e["d"] = "1", model.EffectUpdate
			return ""
		}},
		"an edit moves another resource": {want: "a2 b1 c1 d1", rounds: 3, note: "c of `a_b.two`", quirk: func(c code, e effects) string {
			if delete(e, "d"); c["b"] != "2" {
				delete(e, "c")
			}
			return ""
		}},
		"an edit fails the run": {want: "a2 b2 c1 d2", rounds: 6, note: "no such thing", quirk: func(c code, _ effects) string {
			return map[string]string{"2": "no such thing"}[c["c"]]
		}},
		"an edit fails the run twice": {want: "a2 b2 c1 d2", rounds: 6, note: "No such thing. No other.", quirk: func(c code, _ effects) string {
			return map[string]string{"2": "No such thing.\nNo other."}[c["c"]]
		}},
	} {
		t.Run(name, func(t *testing.T) {
			result, got := (&cloud{quirk: c.quirk}).run(t.Context(), t)
			if got != c.want || result.Rounds > c.rounds || result.Settled() != (c.note == "") || result.Stopped != nil {
				t.Errorf("got %s in %d rounds, settled: %v, stopped: %v", got, result.Rounds, result.Settled(), result.Stopped)
			}
			if next := result.Bundle.Next("out", true); !strings.Contains(next, c.note) {
				t.Errorf("%q is not in\n%s", c.note, next)
			}
			for _, step := range result.Steps {
				for _, finding := range step.Findings() {
					if len(finding.Notes) > 0 {
						t.Errorf("an earlier round keeps the note %q", finding.Notes[0].Text)
					}
				}
			}
			if got, want := strings.Count(result.Bundle.Patch, "\n+ "), strings.Count(c.want, "2"); got != want || strings.Count(result.Bundle.Patch, "+++") != 1 {
				t.Errorf("the patch is\n%s", result.Bundle.Patch)
			}
		})
	}
}

func TestASpellingThatCannotBeWrittenIsSuppressed(t *testing.T) {
	c := &cloud{class: model.ProviderDefault}
	c.quirk = func(code map[string]string, effects map[string]model.Effect) string {
		if code["d"], effects["d"] = "1", model.EffectUpdate; strings.Contains(c.text, "ignore_changes = [d]") {
			delete(effects, "d")
		}
		return ""
	}
	if result, got := c.run(t.Context(), t); got != "a2 b2 c2 d1" || !result.Settled() || result.Rounds != 2 {
		t.Errorf("got %s in %d rounds:\n%s", got, result.Rounds, result.Bundle.Patch)
	}
}

func TestTheUsersDecisionsStand(t *testing.T) {
	c := &cloud{}
	if _, err := c.preview(t.Context(), engine.Edits{}); err != nil {
		t.Fatal(err)
	}
	saved := c.diff
	saved.Resources[0].Findings[0].Decision = &model.Decision{Method: model.Accept}
	saved.Resources[0].Findings[1].Decision = &model.Decision{Method: model.SetValue, Value: model.NumberValue("7")}
	if result, got := c.run(t.Context(), t, saved); got != "a1 b7 c2 d2" || !result.Settled() || result.Rounds != 1 {
		t.Errorf("got %s in %d rounds, settled: %v", got, result.Rounds, result.Settled())
	}

	saved.Resources[0].Findings[0].Properties[0].Planned = model.NumberValue("9")
	if result, got := c.run(t.Context(), t, saved); got != "a1 b7 c2 d2" || result.Settled() {
		t.Errorf("with a stale decision: got %s, settled: %v", got, result.Settled())
	}
}

func TestAnInterruptKeepsTheFinishedRounds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := &cloud{quirk: func(code map[string]string, effects map[string]model.Effect) string {
		if code["a"] != "2" {
			clear(effects)
			effects["a"] = model.EffectBlocks
		} else {
			cancel()
		}
		return ""
	}}
	result, got := c.run(ctx, t)
	if got != "a2 b1 c1 d1" || result.Settled() || !errors.Is(result.Stopped, context.Canceled) {
		t.Errorf("got %s, stopped by %v", got, result.Stopped)
	}
}

func TestAFirstPlanThatFailsIsAnError(t *testing.T) {
	c := &cloud{quirk: func(map[string]string, map[string]model.Effect) string { return "no credentials" }}
	_, err := solve.Run(t.Context(), solve.Job{Preview: c.preview, Open: func(map[string][]byte) (*export.Workspace, error) {
		return export.Open(model.Terraform, export.Options{})
	}})
	if fmt.Sprint(err) != "no credentials" {
		t.Errorf("got %v", err)
	}
}
