package export

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/paths"
)

// territory is where an export may write: the root if one was named, and else the program's folder.
type territory struct {
	root    string // absolute, without links
	program string // the program's folder within it, with slashes
}

func (w *Workspace) territory() (t territory, err error) {
	program, err := filepath.EvalSymlinks(w.programDir)
	if err != nil {
		return t, err
	}
	if t.root, err = paths.Real(cmp.Or(w.options.Root, program)); err != nil {
		return t, err
	}
	inside, ok := paths.Inside(t.root, program)
	if !ok {
		return t, fmt.Errorf("the root %s is no folder around the program", t.root)
	}
	t.program = filepath.ToSlash(inside)
	return t, nil
}

// file returns where a file of the program is on disk, if it may be written. It need not exist.
func (t territory) file(name string) (string, error) {
	file := filepath.Join(t.root, filepath.FromSlash(t.program), filepath.FromSlash(name))
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	} else if folder, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil {
		file = filepath.Join(folder, filepath.Base(file))
	}
	inside, ok := paths.Inside(t.root, file)
	if !ok || path.IsAbs(name) {
		return "", fmt.Errorf("cannot edit %s: it lies outside %s; --root DIR names a wider folder", name, t.root)
	}
	for part := range strings.SplitSeq(filepath.ToSlash(inside), "/") {
		if paths.IsToolFolder(part) {
			return "", fmt.Errorf("cannot edit %s: what is in %s is not the program's own", name, part)
		}
	}
	return file, nil
}

// fromRoot names files as the patch does, since git takes no path that starts with "..".
func (t territory) fromRoot(files []edit.File) []edit.File {
	files = slices.Clone(files)
	for i := range files {
		files[i].Path = path.Join(t.program, files[i].Path)
	}
	return files
}

// editorFromRoot is target with its files named by fromRoot.
func (t territory) editorFromRoot(target editor) editor {
	return editorFunc(func(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) {
		files, outcomes, err := target.Apply(edits)
		return t.fromRoot(files), outcomes, err
	})
}
