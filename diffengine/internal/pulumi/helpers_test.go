package pulumi_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/read"
	"example.com/settle/model"
)

const (
	cases     = "../../../testdata/cases"
	thingURN  = "urn:pulumi:dev::shop::acme:index/thing:Thing::one"
	secretOf  = `{"4dabf18193072939515e22adb298388d":"1b47061264138c4ac30d75fd1eb44270",`
	unknownID = `"04da6b54-80e4-46f7-96ec-b56ff0331ba9"`
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(cases, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func tryLoad(input string) (*diff.Diff, error) {
	return read.Diff(context.Background(), "input", strings.NewReader(input))
}

func load(t testing.TB, input string) *diff.Diff {
	t.Helper()
	d, err := tryLoad(input)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func resource(t *testing.T, d *diff.Diff, name string) *diff.Resource {
	t.Helper()
	for _, r := range d.Resources {
		if r.Name == name {
			return r
		}
	}
	t.Fatalf("no resource %s in\n%s", name, describe(d))
	return nil
}

// describe puts on lines what a diff says, for tests to compare.
func describe(d *diff.Diff) string {
	var lines []string
	add := func(format string, arguments ...any) { lines = append(lines, fmt.Sprintf(format, arguments...)) }
	for _, r := range d.Resources {
		add("%s %s%s%s%s", r.Name, r.Action, when(r.Importing, " importing"), when(r.ImportFails, " fails"), when(r.ReplaceReason != "", ": "+r.ReplaceReason))
		for _, c := range r.Changes {
			add("%s: %s => %s%s%s%s", c.Name, c.Live, c.Planned, paths("at", c.Marks().Paths), paths("replace", c.Marks().Replace), paths("defaulted", c.Marks().Defaulted))
		}
		for _, c := range r.Drift {
			add("drift %s: %s => %s", c.Name, c.Planned, c.Live)
		}
		for _, p := range r.Problems {
			add("problem %.40q", p.Summary)
		}
	}
	for _, p := range d.Problems {
		add("general problem %.40q", p.Summary)
	}
	for _, gap := range d.Gaps {
		add("gap: %s", gap.Message)
	}
	return strings.Join(lines, "\n") + when(d.Failed, "\nfailed") + when(d.RefreshOnly, "\nrefresh")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func paths(label string, list []model.Path) string {
	return when(len(list) > 0, fmt.Sprintf(" %s %v", label, list))
}

type example struct{ name, input, want string }

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, test := range examples {
		t.Run(test.name, func(t *testing.T) {
			want := strings.ReplaceAll(strings.TrimSpace(test.want), "\t", "")
			if got := describe(load(t, test.input)); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}
