package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/model"
)

// besideStaging opens a review of a program that another environment uses too.
func besideStaging(t *testing.T, decision *model.Decision) (st *story, dir string) {
	t.Helper()
	dir, program := withProgram(t, "variable \"name\" { default = \"a\" }\nresource \"t\" \"a\" {\n  size = 1\n}\n")
	if err := os.WriteFile(filepath.Join(dir, "staging.tfvars"), []byte(`name = "b"`), 0o600); err != nil {
		t.Fatal(err)
	}
	size := realChange("size", model.EffectUpdate, model.NumberValue("2"), model.NumberValue("1"))
	size.Decision = decision
	return open(t, &model.Session{Tool: model.Terraform, Resources: []*model.Resource{resource("t", "a", size)}}, program), dir
}

func TestTheReachOfASuppressionIsShownBeforeItIsChosen(t *testing.T) {
	st, dir := besideStaging(t, nil)
	st.press("s").sees("0/1 decided", "It is ignored for the environment of staging.tfvars.")
	st.press("enter").sees("1/1 decided").press("x", "i", "y")
	if got := readFile(t, dir, "main.tf"); !strings.Contains(got, "ignore_changes = [size]") {
		t.Errorf("main.tf:\n%s", got)
	}
}

func TestASuppressionChosenWithoutSeeingItsReachIsByHandUntilChosenAgain(t *testing.T) {
	st, _ := besideStaging(t, &model.Decision{Method: model.Suppress, Author: "kim"})
	st.sees("1 by hand", "would also stop its changes in the environment of staging.tfvars")
	st.press("s").sees("✓ ignored").lacks("1 by hand")
	st.press("u").sees("1 by hand")
}

func TestTheHeaderCountsNoUpdateThatASiblingsSuppressionEnds(t *testing.T) {
	_, program := withProgram(t, "resource \"t\" \"a\" {\n  count = 2\n  size  = 1\n}\n")
	instance := func(name, live string) *model.Resource {
		return resource("t", name, realChange("size", model.EffectUpdate, model.NumberValue(live), model.NumberValue("1")))
	}
	st := open(t, &model.Session{Tool: model.Terraform, Resources: []*model.Resource{instance("a[0]", "2"), instance("a[1]", "3")}}, program)
	st.press("s", "enter").sees("1/2 decided", "with your decisions: no changes")
	st.press("u").sees("0/2 decided", "2 updates").lacks("no changes")
}
