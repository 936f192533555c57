package engine

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/model"
)

func TestWhatDiffersOnlyByTheCopysPathIsNoFinding(t *testing.T) {
	for _, c := range []struct {
		live         string
		action, want model.Action
	}{
		{"/work/app/a.zip", model.ActionUpdate, model.ActionNone},
		{"/work/old/a.zip", model.ActionUpdate, model.ActionUpdate},
		{"/work/app/a.zip", model.ActionReplace, model.ActionReplace},
	} {
		resource := &model.Resource{Action: c.action, Findings: []*model.Finding{{Cause: model.CauseDiffers, Properties: []model.Property{
			{Live: model.StringValue(c.live), Planned: model.StringValue("/scratch/copy/work/app/a.zip")},
		}}}}
		(&Run{copyIn: "/scratch/copy"}).Discount(&model.Session{Resources: []*model.Resource{resource}})
		if resource.Action != c.want || (len(resource.Findings) == 0) != (c.want == model.ActionNone) {
			t.Errorf("%+v: got %v with %d findings", c, resource.Action, len(resource.Findings))
		}
	}
}

func TestADifferenceInAProgramThatReadsItsPathIsSaidToBeInDoubt(t *testing.T) {
	differs := &model.Session{Resources: []*model.Resource{{Action: model.ActionReplace, Findings: []*model.Finding{
		{Effect: model.EffectReplace, Properties: []model.Property{{}}},
	}}}}
	for _, c := range []struct {
		file, text string
		session    *model.Session
		want       string
	}{
		{"main.tf", "md5(path.cwd)", differs, "main.tf uses path.cwd, and"},
		{".terraform/modules/a/main.tf", "abspath(path.module)", differs, ".terraform/modules/a/main.tf uses abspath, and"},
		{"main.tf", "md5(path.module)", differs, ""},
		{"main.tf", "md5(path.cwd)", &model.Session{}, ""},
	} {
		dir := t.TempDir()
		name := filepath.Join(dir, c.file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(c.text), 0o600)); err != nil {
			t.Fatal(err)
		}
		copied := &Copy{original: dir, stamps: map[string]stamp{filepath.Join(dir, "main.tf"): {}}}
		if got := copied.PlaceRemark(c.session); !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s in %s: got %q", c.text, c.file, got)
		}
	}
}
