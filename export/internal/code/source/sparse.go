package source

import (
	"cmp"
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
	for entry := range strings.SplitSeq(f.git("ls-files", "-t", "-z"), "\x00") {
		if name, skipped := strings.CutPrefix(entry, "S "); skipped {
			if _, err := os.Lstat(filepath.Join(f.top, name)); err != nil {
				names = append(names, f.Name(filepath.Join(f.top, name)))
			}
		}
	}
	return names
}

// absentUser returns a root module's or a project's file that is left out, and that may use a file, or "". Any may use
// one outside the program's folder; inside it, one that has a path to the file or its folder.
func (f *Folder) absentUser(name string) string {
	users := f.LeftOut(slices.Concat(terraformCode, projectMarks)...)
	switch file := f.Abs(name); {
	case len(users) == 0:
		return ""
	case holds(f.dir, file):
		return cmp.Or(f.absentPaths()[file], f.absentPaths()[filepath.Dir(file)])
	}
	return users[0]
}

// findAbsentPaths maps what the paths in left-out Terraform code lead to, to a file that has the path. A path after an
// interpolation may start at its file or at the top of the repository. What a partial clone has not fetched is not seen.
func (f *Folder) findAbsentPaths() map[string]string {
	absent := map[string]bool{}
	for _, name := range f.LeftOut(terraformCode...) {
		absent[name] = true
	}
	args := []string{"grep", "--cached", "--no-color", "--no-line-number", "--no-column", "-I", "-z", "-o", "-E", `(\.\.|\})/[A-Za-z0-9_./-]+`, "--"}
	for _, suffix := range terraformCode {
		args = append(args, "*"+suffix)
	}
	users := map[string]string{}
	for line := range strings.Lines(f.git(args...)) {
		file, written, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\x00")
		file = filepath.Join(f.top, file)
		if name := f.Name(file); absent[name] {
			written, interpolated := strings.CutPrefix(written, "}")
			users[filepath.Join(filepath.Dir(file), written)] = name
			if interpolated {
				users[filepath.Join(f.top, written)] = name
			}
		}
	}
	return users
}

// git returns what a command prints, which fetches nothing. Without git, the disk is all that there is to see.
func (f *Folder) git(args ...string) string {
	git := exec.Command("git", append([]string{"-C", f.top, "-c", "core.fsmonitor=false"}, args...)...)
	git.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1")
	out, _ := git.Output()
	return string(out)
}
