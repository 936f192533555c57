package engine

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"example.com/settle/internal/base/affix"
)

const gitDir = ".git"

// lendHistory gives the copy a repository of its own at target, with the commit, branches and index of the .git at
// path, as a program may tag or name its resources by those. Objects are borrowed, so git writes nothing to the user's.
func lendHistory(ctx context.Context, path, target string) error {
	own := pointedAt(path, path) // a submodule's or a linked work tree's lies elsewhere
	common := pointedAt(filepath.Join(own, "commondir"), own)
	config, _ := os.ReadFile(filepath.Join(common, "config")) // git needs none
	failures := []error{
		writePrivate(filepath.Join(target, "config"), append(config, "\n[core]\n\tbare = false\n\tworktree = ..\n"...)),
		writePrivate(filepath.Join(target, "objects", "info", "alternates"), []byte(filepath.Join(common, "objects")+"\n")),
		os.MkdirAll(filepath.Join(target, "refs"), 0o700),
	}
	take := func(from string, starts ...string) {
		for _, name := range namesIn(from) {
			if affix.Starts(name, starts...) && !strings.HasSuffix(name, ".lock") {
				failures = append(failures, copyTree(ctx, filepath.Join(from, name), filepath.Join(target, name), "", os.Symlink))
			}
		}
	}
	take(own, "HEAD", "index", "sharedindex.")
	take(common, "refs", "packed-refs", "reftable", "shallow", "info")
	return errors.Join(failures...)
}

// pointedAt returns the folder that one of git's files names, or otherwise if there is no such file.
func pointedAt(file, otherwise string) string {
	text, err := os.ReadFile(file)
	if err != nil {
		return otherwise
	}
	dir := strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:"))
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(filepath.Dir(file), dir)
}
