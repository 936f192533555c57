package ui

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/export"
	"example.com/settle/model"
)

const casesDir = "../testdata/cases"

// openCase opens one input of a case, with the case's program and state if it has them.
func openCase(t *testing.T, input string) *story {
	t.Helper()
	beside := func(name string) string {
		path := filepath.Join(filepath.Dir(input), name)
		if _, err := os.Stat(path); err != nil {
			return ""
		}
		return path
	}
	var inputs []diffengine.Input
	for _, name := range []string{input, beside("state.json")} {
		if file, err := os.Open(name); err == nil {
			defer file.Close()
			inputs = append(inputs, diffengine.Input{Name: name, Reader: file})
		}
	}
	session, err := diffengine.Review(t.Context(), inputs, diffengine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return open(t, session, func(o *Options) {
		if o.Workspace, err = export.Open(session.Tool, export.Options{Program: beside("program"), State: beside("state.json")}); err != nil {
			t.Fatal(err)
		}
	})
}

func TestNoSecretOfTheCasesIsOnAnyScreen(t *testing.T) {
	inputs, _ := filepath.Glob(filepath.Join(casesDir, "*", "*", "input*"))
	secrets, looked := regexp.MustCompile(`\b(fixture|fake)-\S*`), 0
	for _, input := range inputs {
		if files, _ := filepath.Glob(filepath.Join(filepath.Dir(input), "*.*")); !holdsAny(t, secrets, files) {
			continue
		}
		st := openCase(t, input).resize(160, 120)
		look := func(keys ...string) {
			if found := secrets.FindString(st.press(keys...).view()); found != "" {
				t.Fatalf("%s shows %s after %q", input, found, keys)
			}
			looked++
		}
		for range st.screen.listLength() {
			look("j")
		}
		look("g")
		look("E", "enter", "x")
		for range 3 {
			look("pgdown")
		}
		st.press("esc", "t", "g")
		for range st.screen.listLength() {
			look("j")
		}
		look("g")
	}
	if looked < 100 {
		t.Errorf("only %d screens were looked at", looked)
	}
}

func holdsAny(t *testing.T, pattern *regexp.Regexp, files []string) bool {
	for _, file := range files {
		if pattern.MatchString(readFile(t, file)) {
			return true
		}
	}
	return false
}

// Each of these is what its user would ask, answered at 80x24 with no key but those that move.
func TestTheCoreCasesAnswerTheirQuestions(t *testing.T) {
	core := func(name string) *story { return openCase(t, filepath.Join(casesDir, "core", name)) }
	core("instance-network-interface/input.txt").sees("fails the import", "adding it later replaces", "stop managing it (suggested)")
	core("subnet-zone-conflict/input.txt").sees("0/1 decided", "keep availabilityZone (suggested)", "Takes availabilityZoneId out")
	core("instance-replaced-after-import/input.txt").sees("ephemeral_block_device replace", "ipv6_addresses replace", "tags update", "only because of the replacement")
	core("default-missing-from-read/input.json").press("n").sees("does not help", "ignoreChanges", "(suggested)")
	st := core("autoscaling-group-defaults/input.txt").sees("provider's default", "changes only the state", "still names provider")
	if st.screen.verdict.Effect() != model.EffectNone {
		t.Error("the cloud is not shown untouched")
	}
}
