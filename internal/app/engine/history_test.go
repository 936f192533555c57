//go:build unix

package engine

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheCopyHasTheHistoryAndCannotChangeIt(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", "/dev/null")
	git := func(dir, command string) string {
		t.Helper()
		args := append([]string{"-C", dir, "-c", "user.name=a", "-c", "user.email=a@example.com"}, strings.Fields(command)...)
		out, err := exec.CommandContext(t.Context(), "git", args...).CombinedOutput()
		if err != nil {
			t.Fatalf("git %s: %v: %s", command, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	top := must(filepath.EvalSymlinks(t.TempDir()))
	repo, linked := filepath.Join(top, "repo"), filepath.Join(top, "linked")
	check(writePrivate(filepath.Join(repo, "infra", "main.tf"), nil))
	for _, command := range []string{"init", "add .", "commit -m first", "tag -a v1 -m v1", "pack-refs", "worktree add -b other ../linked"} {
		git(repo, command)
	}
	for _, root := range []string{repo, filepath.Join(repo, "infra"), linked, filepath.Join(linked, "infra")} {
		into := filepath.Join(must(filepath.EvalSymlinks(t.TempDir())), "copy")
		check(copyProgram(t.Context(), root, into))
		for _, question := range []string{"rev-parse HEAD", "branch --show-current", "describe --dirty", "status --short"} {
			if got, want := git(below(into, root), question), git(root, question); got != want {
				t.Errorf("%s: git %s gives %q, want %q", root, question, got, want)
			}
		}
		if got, want := git(below(into, root), "rev-parse --show-toplevel"), below(into, git(root, "rev-parse --show-toplevel")); got != want {
			t.Errorf("%s: the work tree is %s, want %s", root, got, want)
		}
		before := git(root, "for-each-ref") + git(root, "count-objects")
		git(below(into, root), "commit --allow-empty -m second")
		if git(root, "for-each-ref")+git(root, "count-objects") != before {
			t.Errorf("%s: the user's repository changed", root)
		}
	}
}
