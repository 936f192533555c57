package read

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

func TestTerraformCasesShowEveryLabelledProperty(t *testing.T) {
	for _, name := range caseFiles(t, "terraform-*/*/input*") {
		t.Run(name, func(t *testing.T) {
			d := diffOf(t, caseText(t, name))
			if d.Tool != model.Terraform || len(d.Gaps) > 0 && !strings.Contains(name, "-pasted/") || len(d.Resources) == 0 {
				t.Fatalf("read as\n%s", outline(d))
			}
			if d.Form == diff.Diagnostics || d.Failed {
				return
			}
			var expected struct {
				Findings []struct{ Resource, Path, Effect string }
			}
			if err := json.Unmarshal([]byte(caseText(t, path.Dir(name)+"/expected.json")), &expected); err != nil {
				t.Fatal(err)
			}
			for _, label := range expected.Findings {
				if !slices.ContainsFunc(d.Resources, func(r *diff.Resource) bool {
					block, _, _ := strings.Cut(r.Name, "[")
					return (r.Name == label.Resource || block == label.Resource) && slices.ContainsFunc(r.Changes, func(c diff.Change) bool { return c.Name == label.Path })
				}) {
					t.Errorf("%s has no change of %s", label.Resource, label.Path)
				}
			}
		})
	}
}

func TestPlanTextAgreesWithJSON(t *testing.T) {
	for _, name := range caseFiles(t, "terraform-runs/*/input.json") {
		full := diffOf(t, caseText(t, name))
		for _, textName := range caseFiles(t, path.Dir(name)+"/input*.txt") {
			t.Run(textName, func(t *testing.T) { checkAgreement(t, diffOf(t, caseText(t, textName)), full) })
		}
	}
}

// The plans in testdata are of one program, with every kind of value and of action.
func TestPlanTextAgreesWithJSONOnAwkwardValues(t *testing.T) {
	for _, engine := range []string{"terraform", "tofu"} {
		folder := "testdata/values-" + engine
		text, full := diffOf(t, fileText(t, folder+"/plan.txt")), diffOf(t, fileText(t, folder+"/plan.json"))
		checkAgreement(t, text, full)
		if text.Engine != engine || full.Engine != engine || !slices.Equal(text.Gaps, full.Gaps) {
			t.Errorf("%s: engines %q and %q, gaps %v and %v", engine, text.Engine, full.Engine, text.Gaps, full.Gaps)
		}
	}
}

func checkAgreement(t *testing.T, text, full *diff.Diff) {
	if text.Failed != full.Failed {
		t.Errorf("failed: text says %v, JSON %v", text.Failed, full.Failed)
	}
	for _, want := range full.Resources {
		i := slices.IndexFunc(text.Resources, func(r *diff.Resource) bool { return r.Address == want.Address })
		if i < 0 {
			if want.Action != model.ActionNone {
				t.Errorf("the text lacks %s", want.Address)
			}
			continue
		}
		got := text.Resources[i]
		if got.Action != want.Action || got.Importing != want.Importing && !full.Failed {
			t.Errorf("%s: text has %s, importing %v; JSON %s, %v", want.Address, got.Action, got.Importing, want.Action, want.Importing)
		}
		shown := map[string]diff.Change{}
		for _, change := range got.Changes {
			shown[change.Name] = change
		}
		for _, w := range want.Changes {
			g, found := shown[w.Name]
			delete(shown, w.Name)
			if !found && w.Live.Empty() && w.Planned.Empty() {
				continue // the printer takes "" for null
			}
			// The engines print no "forces replacement" for an attribute of dynamic type.
			sameCause := g.Forces() == w.Forces() || w.Name == "triggers_replace"
			if !found || !shows(g.Live, w.Live) || !shows(g.Planned, w.Planned) || !sameCause {
				t.Errorf("%s:\ntext %v\nJSON %v", want.Address, g, w)
			}
		}
		if len(shown) > 0 {
			t.Errorf("%s: only the text has %v", want.Address, shown)
		}
	}
}

// shows reports whether a value from text is what the printer makes of the full one.
func shows(text, full model.Value) bool {
	switch {
	case text.Empty() && full.Empty(), text.Kind() == model.Cut && full.Kind() == model.String:
		return true
	case text.Kind() == model.Secret && full.Kind() == model.Unknown: // the mask hides that too
		return true
	case text.Kind() != full.Kind():
		return false
	case text.Kind() == model.Object:
		return !slices.ContainsFunc(full.Fields(), func(f model.Field) bool {
			shown := text.Field(f.Name)
			return !shows(shown, f.Value) && (shown.Kind() != model.Absent || !text.Has(model.Partial))
		})
	case text.Kind() == model.List:
		return (len(text.Fields()) == len(full.Fields()) || text.Has(model.Partial)) &&
			!slices.ContainsFunc(text.Fields(), func(item model.Field) bool {
				return !slices.ContainsFunc(full.Fields(), func(f model.Field) bool { return shows(item.Value, f.Value) })
			})
	case text.Kind() == model.String:
		a, errA := model.ParseValue(text.Text())
		b, errB := model.ParseValue(full.Text())
		return strings.TrimSpace(text.Text()) == strings.TrimSpace(full.Text()) || errA == nil && errB == nil && a.Equal(b)
	default:
		return text.Kind() == model.Unknown || text.Kind() == model.Secret || text.Equal(full)
	}
}

func TestErrorTextAgreesWithTheStream(t *testing.T) {
	problems := func(d *diff.Diff) (all []string) {
		for _, r := range d.Resources {
			for _, p := range r.Problems {
				all = append(all, fmt.Sprint(r.Address, p))
			}
		}
		slices.Sort(all)
		return all
	}
	for _, run := range []string{"subnet-generate-config-terraform", "subnet-conflict-handwritten"} {
		text := problems(diffOf(t, caseText(t, "terraform-runs/"+run+"/input.txt")))
		stream := problems(diffOf(t, caseText(t, "terraform-runs/"+run+"/input.jsonl")))
		if len(text) == 0 || !slices.Equal(text, stream) {
			t.Errorf("%s:\ntext   %q\nstream %q", run, text, stream)
		}
	}
}

func TestInterleavedUnitsAreReadApart(t *testing.T) {
	var log strings.Builder
	for line := range strings.Lines("  # aws_vpc.main will be updated in-place\n  ~ resource \"aws_vpc\" \"main\" {\n      ~ size = 1 -> N\n    }\n") {
		log.WriteString("14:07:31.118 STDOUT [test] tofu: " + strings.Replace(line, "N", "2", 1))
		log.WriteString("14:07:31.119 STDOUT [live] tofu: " + strings.Replace(line, "N", "3", 1))
	}
	got := outline(diffOf(t, log.String()))
	for _, want := range []string{"aws_vpc.main (test) update false  [{size 1 2 ", "aws_vpc.main (live) update false  [{size 1 3 "} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestErrorsThatTerragruntRepeatsStayWithTheirResource(t *testing.T) {
	errors := caseText(t, "terraform-runs/subnet-conflict-handwritten/input.txt")
	d := diffOf(t, eachLine("14:07:31.118 STDERR [net] tofu: ")(errors)+"14:07:32.000 ERROR  error occurred:\n"+errors)
	if len(d.Resources) != 1 || d.Resources[0].Address != "aws_subnet.private" || len(d.Resources[0].Problems) != 2 {
		t.Error(outline(d))
	}
}

// Whatever line a plan's text is cut at, what is missing must not go unmentioned.
func TestCutOffPlanTextNeverReadsAsWhole(t *testing.T) {
	text := caseText(t, "terraform-runs/iam-s3-sg-import-block/input.txt")
	for end := range strings.Index(text, "Plan: ") {
		if text[end] != '\n' {
			continue
		}
		if d := diffOf(t, text[:end]); len(d.Gaps) == 0 || d.Gaps[0].Effect == model.EffectNone || d.Gaps[0].Command == "" {
			t.Fatalf("cut at byte %d: gaps are %v", end, d.Gaps)
		}
	}
}

func TestAPlanBehindAnUnknownPrefixIsNotHiddenByACleanOne(t *testing.T) {
	const clean = "No changes. Your infrastructure matches the configuration.\n"
	for _, prefix := range []string{"tf-1  | ", "#8 1.234 ", "infra:plan: "} {
		hidden := prefix + "  # aws_vpc.a will be destroyed\n" + prefix + "Plan: 0 to add, 0 to change, 1 to destroy.\n"
		for _, text := range []string{hidden + clean, clean + hidden} {
			if gaps := diffOf(t, text).Gaps; len(gaps) != 1 || gaps[0].Effect != model.EffectReplace {
				t.Errorf("%q has the gaps %v", text, gaps)
			}
		}
	}
}
