//go:build e2e

package engines

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// TestAdoption runs each repository in testdata/adoptions. Its comment has a line for each environment:
// the folder, the engine and the engine's flags, the one under review first. All are applied with the
// text in [[live|written]] marks as live. Then that one drifts, and settle's one edit has to bring
// back the live text, with no environment planning anything.
func TestAdoption(t *testing.T) {
	names := must(filepath.Glob("testdata/adoptions/*.txtar"))(t)
	if len(names) == 0 {
		t.Fatal("there are no adoptions")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			isolated(t, noAccount, func() { adopt(t, must(txtar.ParseFile(name))(t)) })
		})
	}
}

func adopt(t *testing.T, repository *txtar.Archive) {
	p := &project{T: t, root: t.TempDir(), scratch: t.TempDir()}
	t.Setenv("TG_TF_PATH", "tofu")
	lay := func(side int) {
		for _, file := range repository.Files {
			p.write(filepath.Join(p.root, file.Name), pick(string(file.Data), side))
		}
	}
	environments := strings.Split(strings.TrimSpace(string(repository.Comment)), "\n")
	in := func(environment, command string, more ...string) result {
		words := strings.Fields(environment)
		p.program = filepath.Join(p.root, words[0])
		if command == "apply" || command == "plan" {
			more = append(more, words[2:]...)
		}
		return p.try(words[1], append([]string{command}, more...)...)
	}
	lay(0)
	for _, environment := range environments {
		if cmp.Or(in(environment, "init").code, in(environment, "apply", "-auto-approve").code) != 0 {
			t.Fatalf("%s cannot be applied", environment)
		}
	}
	lay(1)
	binary := filepath.Join(p.scratch, "tfplan")
	if in(environments[0], "plan", "-detailed-exitcode", "-out", binary).code != 2 {
		t.Fatal("the plan shows no difference")
	}
	plan := p.save("plan.json", in(environments[0], "show", "-json", binary).stdout)
	p.exportSuggested(planAt(plan), "--root", p.root, "--write")
	for _, file := range repository.Files {
		if got, want := p.read(filepath.Join(p.root, file.Name)), pick(string(file.Data), 0); got != want {
			t.Errorf("%s is\n%s\nwant\n%s", file.Name, got, want)
		}
	}
	for _, environment := range environments {
		if in(environment, "plan", "-detailed-exitcode").code != 0 {
			t.Errorf("%s still plans a change", environment)
		}
	}
}

func planAt(file string) plan { return plan{file: file} }

// pick takes one side of each [[live|written]] mark.
func pick(text string, side int) string {
	for {
		before, rest, found := strings.Cut(text, "[[")
		if !found {
			return text
		}
		mark, after, _ := strings.Cut(rest, "]]")
		text = before + strings.Split(mark, "|")[side] + after
	}
}
