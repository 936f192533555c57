package source

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
)

// LeftOut returns the repository's files with one of the suffixes that a sparse checkout keeps off the disk.
func (f *Folder) LeftOut(suffixes ...string) []string {
	return slices.DeleteFunc(slices.Clone(f.leftOut()), func(name string) bool { return !affix.Ends(name, suffixes...) })
}

func (f *Folder) findLeftOut() (names []string) {
	// A linked working tree has a file in place of that folder, and only git knows where its settings lie.
	own, err := os.Stat(filepath.Join(f.top, ".git"))
	if _, unset := os.Stat(filepath.Join(f.top, ".git", "info", "sparse-checkout")); err != nil || own.IsDir() && unset != nil {
		return nil
	}
	git := exec.Command("git", "-C", f.top, "-c", "core.fsmonitor=false", "ls-files", "-t", "-z")
	git.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1")
	listed, _ := git.Output() // without git, the disk is all that there is to see
	for entry := range strings.SplitSeq(string(listed), "\x00") {
		if name, skipped := strings.CutPrefix(entry, "S "); skipped {
			if _, err := os.Lstat(filepath.Join(f.top, name)); err != nil {
				names = append(names, f.Name(filepath.Join(f.top, name)))
			}
		}
	}
	return names
}

// absentUser returns a root module's or a project's file that is left out, and that may use a file outside the program's folder, or "".
func (f *Folder) absentUser(name string) string {
	if holds(f.dir, f.Abs(name)) {
		return ""
	}
	if users := f.LeftOut(slices.Concat(terraformCode, projectMarks)...); len(users) > 0 {
		return users[0]
	}
	return ""
}
