package learn

import (
	"os/exec"
	"strings"
	"testing"
)

func TestSourceThatHasMovedOnIsNoRelease(t *testing.T) {
	const released, commit = "## 1.0.0\n\n- First\n", "commit --allow-empty -m x"
	for _, test := range []struct {
		changelog string
		git       []string
		want      string
	}{
		{released, nil, "1.0.0"},
		{"## Unreleased\n\n" + released, nil, "1.0.0"},
		{"## 1.1.0 (Unreleased)\n\n### Fixed\n\n* No restart\n\n" + released, nil, "1.0.0+unreleased"},
		{released, []string{"init", commit}, "1.0.0"},
		{released, []string{"init", commit, "tag v1.0.0", commit}, "1.0.0+unreleased"},
		{"", []string{"init", commit, "tag -a v1.1.0 -m x", "tag latest"}, "1.1.0"},
	} {
		dir, said := t.TempDir(), &prose{}
		for _, command := range test.git {
			args := append([]string{"-C", dir, "-c", "user.name=a", "-c", "user.email=a@example.com"}, strings.Fields(command)...)
			if out, err := exec.CommandContext(t.Context(), "git", args...).CombinedOutput(); err != nil {
				t.Fatalf("git %s: %s", command, out)
			}
		}
		said.readChangelog([]byte(test.changelog))
		if got := releaseOf(t.Context(), dir, said); got != test.want {
			t.Errorf("%q after %q: got %q, want %q", test.changelog, test.git, got, test.want)
		}
	}
}
