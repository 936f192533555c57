package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/settle/internal/base/paths"
)

// below returns the place of a real path's copy.
func below(into, path string) string {
	return filepath.Join(into, strings.TrimPrefix(path, filepath.VolumeName(path)))
}

// copyProgram copies the folder at the real path root to the same path below into. Each folder above
// it holds links to its neighbours, so that ../modules, a go.mod or a hoisted node_modules is found
// as it is from the original.
func copyProgram(ctx context.Context, root, into string) error {
	link := func(path, target string) error { return linkInstalled(path, target, root, into) }
	if err := copyTree(ctx, root, below(into, root), filepath.Dir(into), link); err != nil {
		return err
	}
	for child := root; child != filepath.Dir(child); child = filepath.Dir(child) {
		parent := filepath.Dir(child)
		for _, name := range namesIn(parent) {
			path, target := filepath.Join(parent, name), filepath.Join(below(into, parent), name)
			if name == gitDir {
				if err := lendHistory(ctx, path, target); err != nil {
					return err
				}
			} else if name != filepath.Base(child) {
				_ = link(path, target) // if it is needed, the engine says so
			}
		}
	}
	return ctx.Err()
}

func copyTree(ctx context.Context, from, to, skipped string, link func(path, target string) error) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		target := filepath.Join(to, strings.TrimPrefix(path, from))
		switch {
		case path == from && entry.IsDir():
			return os.MkdirAll(target, 0o700)
		case entry.Name() == gitDir:
			return cmp.Or(lendHistory(ctx, path, target), skip(entry))
		case isLeftOut(path, skipped):
			return skip(entry)
		case entry.IsDir() && isInstalledPackages(path) && link(path, target) == nil:
			return fs.SkipDir
		case entry.IsDir():
			return os.Mkdir(target, 0o700)
		case entry.Type() == fs.ModeSymlink:
			return copyLink(path, target, from, to)
		case entry.Type().IsRegular():
			return copyFile(path, target)
		default:
			return nil // a socket or a pipe
		}
	})
}

func isLeftOut(path, scratch string) bool {
	name := filepath.Base(path)
	return path == scratch || name == gitDir || name == defaultDataDir || name == terragruntCache
}

func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

// isInstalledPackages reports whether a folder is large, never edited, and in part tied to its path.
func isInstalledPackages(dir string) bool {
	return filepath.Base(dir) == nodeModules || exists(filepath.Join(dir, "pyvenv.cfg"))
}

// copyLink keeps a link that leads into the tree inside the copy, where the edits are. A file
// outside, such as a shared lock file, is copied, so that the engine cannot rewrite the user's.
func copyLink(path, target, from, to string) error {
	destination, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil // it leads nowhere, in the original too
	}
	if inside, ok := paths.Inside(from, destination); ok {
		return os.Symlink(filepath.Join(to, inside), target)
	}
	if info, err := os.Stat(destination); err == nil && info.Mode().IsRegular() {
		return copyFile(destination, target)
	}
	return os.Symlink(destination, target)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	// Archives record modes and times, and a plan shows another archive as a change.
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close(), os.Chmod(to, info.Mode().Perm()), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// linkEntries makes a folder with copies of another's files and links to its folders.
func linkEntries(ctx context.Context, from, to string) error {
	failures := []error{os.MkdirAll(to, 0o700)}
	for _, name := range namesIn(from) {
		source, target := filepath.Join(from, name), filepath.Join(to, name)
		if info, err := os.Stat(source); err == nil && info.Mode().IsRegular() {
			failures = append(failures, copyFile(source, target))
		} else if os.Symlink(source, target) != nil { // Windows allows links only to some users
			failures = append(failures, copyTree(ctx, source, target, "", os.Symlink))
		}
	}
	return errors.Join(failures...)
}

// writeEdits puts edited files, named from the folder program, into the copy at dir, and removes
// those with nil content. It cannot write outside the copy, nor through a link to the user's files.
func writeEdits(dir, program string, files map[string][]byte) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for name, data := range files {
		name, err := filepath.Rel(dir, filepath.Join(program, filepath.FromSlash(name)))
		switch {
		case err != nil:
		case data == nil:
			err = root.RemoveAll(name)
		default:
			err = root.WriteFile(name, data, 0o644)
		}
		if errors.Is(err, fs.ErrPermission) { // the original is read-only
			err = errors.Join(root.Remove(name), root.WriteFile(name, data, 0o644))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writePrivate makes a new file, and the folders that it needs.
func writePrivate(path string, data []byte) error {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.RemoveAll(path)); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}
