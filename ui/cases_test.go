package ui

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/export"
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
		st := openCase(t, input).resize(130, 120)
		look := func(keys ...string) {
			if found := secrets.FindString(st.press(keys...).view()); found != "" {
				t.Fatalf("%s shows %s after %q", input, found, keys)
			}
			looked++
		}
		look("tab")
		look("tab")
		for row := 0; row < st.listLength(); row++ {
			for _, key := range []string{"l", "j", "tab"} {
				st.deliver(keyMsg(key))
			}
			look()
			st.deliver(keyMsg("tab"))
		}
		look("E", "enter", "P")
		look("esc", "x")
		for range 3 {
			look("pgdown")
		}
		st.press("esc", "t", "g")
		for range st.listLength() {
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

// Each of these is what its user must know to decide, on the first screen at 80x24.
func TestTheCoreCasesAreDecidedFromTheFirstScreen(t *testing.T) {
	core := func(name string) *story { return openCase(t, filepath.Join(casesDir, "core", name)) }
	core("instance-network-interface/input.txt").at("networkInterfaces", "blocks").sees("The run fails", "stop managing it (suggested")
	core("subnet-zone-conflict/input.txt").at("availabilityZone with availabilityZoneId", "blocks").sees("keep availabilityZone (suggested)")
	core("instance-replaced-after-import/input.txt").at("replace").sees("ephemeral_block_device", "ipv6_addresses", `"Nightly"`, "destroys the resource", "(suggested")
	core("default-missing-from-read/input.json").at("changeReason").sees("The diff stays", "(suggested")
	core("autoscaling-group-defaults/input.txt").at("8 that change only the state").sees("now: 8 state only", `waitForCapacityTimeout unset → "10m" workers, search`).
		press("enter").sees("8/8 decided")
}
