package diffengine_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/model"
)

const cases = "../testdata/cases"

// labels is a case's expected.json.
type labels struct {
	Findings []struct {
		Resource, Path string
		Class          model.Class
		Also           []model.Class
		Effect         model.Effect
		AbsentFrom     []string `json:"absent_from"`
	}
	LeftOut map[string]string `json:"left_out"`
	Without []string          `json:"inputs_without_findings"`
}

func readLabels(t *testing.T, dir string) labels {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var l labels
	if err := json.Unmarshal(content, &l); err != nil {
		t.Fatal(err)
	}
	return l
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	files, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func review(t *testing.T, options diffengine.Options, files ...string) *model.Session {
	t.Helper()
	var inputs []diffengine.Input
	for _, name := range files {
		file, err := os.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		inputs = append(inputs, diffengine.Input{Name: name, Reader: file})
	}
	session, err := diffengine.Review(t.Context(), inputs, options)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

type judgement struct {
	class  model.Class
	effect model.Effect
}

// gravest returns the gravest class and effect found in each top-level property, by "name.property".
func gravest(session *model.Session) map[string]judgement {
	classes := []model.Class{0, model.ProviderDefault, model.EphemeralSetting, model.ConflictingPair, model.RealChange}
	found := map[string]judgement{}
	for resource, finding := range session.Findings() {
		for _, property := range finding.Properties {
			key := resource.Name + "." + property.Path.Root()
			j := found[key]
			if slices.Index(classes, finding.Class) > slices.Index(classes, j.class) {
				j.class = finding.Class
			}
			if j.effect == 0 || finding.Effect.Gravity() > j.effect.Gravity() {
				j.effect = finding.Effect
			}
			found[key] = j
		}
	}
	return found
}

type tally struct{ inputs, labels, right, live, harmless, cleared, extra int }

func (n *tally) add(t *testing.T, input string, want labels) {
	found := gravest(review(t, diffengine.Options{}, input))
	n.inputs++
	for _, label := range want.Findings {
		key := label.Resource + "." + label.Path
		got := found[key]
		delete(found, key)
		if slices.Contains(label.AbsentFrom, filepath.Base(input)) {
			continue
		}
		n.labels++
		if got.class == label.Class || slices.Contains(label.Also, got.class) {
			n.right++
		} else {
			t.Logf("%s: %s is %q, labelled %s", input, key, got.class, label.Class)
		}
		switch {
		case label.Class == model.RealChange || label.Effect == model.EffectUpdate || label.Effect == model.EffectReplace:
			if n.live++; got.effect == 0 || got.effect == model.EffectNone {
				t.Errorf("%s: UNSAFE: %s has effect %q, labelled %s", input, key, got.effect, label.Effect)
			}
		case label.Effect == model.EffectNone && got.effect == model.EffectNone:
			n.harmless++
			n.cleared++
		case label.Effect == model.EffectNone:
			n.harmless++
			t.Logf("%s: %s has effect %q, labelled none", input, key, got.effect)
		}
	}
	for key := range found {
		if _, leftOut := want.LeftOut[key]; !leftOut {
			n.extra++
			t.Logf("%s: %s has no label", input, key)
		}
	}
}

// TestAccuracy scores each input of the model-labelled cases on its own. Run it with -v for the figures.
func TestAccuracy(t *testing.T) {
	var n tally
	for _, dir := range glob(t, cases+"/*/*") {
		want := readLabels(t, dir)
		for _, input := range glob(t, dir+"/input*") {
			if !slices.Contains(want.Without, filepath.Base(input)) {
				n.add(t, input, want)
			}
		}
	}
	t.Logf("%d inputs: class right %d/%d; %d touch the cloud; harmless cleared %d/%d; %d unlabelled",
		n.inputs, n.right, n.labels, n.live, n.cleared, n.harmless, n.extra)
	if n.labels == 0 || 100*n.right < 97*n.labels || 100*n.cleared < 90*n.harmless || 100*n.extra > 5*n.labels {
		t.Error("accuracy has fallen below its floor")
	}
}

// An input that lacks the facts, and every other form of a run, must still not read as harmless.
func TestNoFormOfADangerousRunReadsAsClean(t *testing.T) {
	checked := 0
	for _, dir := range glob(t, cases+"/*/*") {
		want := readLabels(t, dir)
		dangerous := false
		for _, label := range want.Findings {
			dangerous = dangerous || label.Effect != model.EffectNone
		}
		for _, input := range slices.Concat(glob(t, dir+"/input*"), glob(t, dir+"/more/preview*"), glob(t, dir+"/more/saved-plan.json")) {
			session := review(t, diffengine.Options{}, input)
			if checked++; dangerous && session.Verdict().Effect() == model.EffectNone && len(session.Warnings) == 0 {
				t.Errorf("%s reads as clean", input)
			}
			for _, label := range want.Findings {
				got := gravest(session)[label.Resource+"."+label.Path]
				if label.Effect != model.EffectNone && label.Effect != model.EffectBlocks && got.effect == model.EffectNone {
					t.Errorf("%s: UNSAFE: %s.%s has effect none", input, label.Resource, label.Path)
				}
			}
		}
	}
	if checked == 0 {
		t.Fatal("no input was found")
	}
}
