package export

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"example.com/settle/export/internal/folder"
	"example.com/settle/export/internal/patch"
	"example.com/settle/internal/base/atomicfile"
)

// Write puts code.patch, state.json and NEXT.md into outDir, and with inPlace edits the program
// too. It does all of that or nothing. What an earlier export left in outDir is replaced, and
// its patch is kept; no other file there is overwritten, and neither is the state that was given.
func (b *Bundle) Write(outDir string, inPlace bool) error {
	w := b.workspace
	if inPlace && w.code == nil {
		return errors.New("there is no program to edit: pass --program DIR")
	}
	outDir = cmp.Or(outDir, DefaultFolder)
	changes, err := b.programChanges(inPlace)
	if err == nil {
		contents := folder.Contents{Patch: []byte(b.patchText(inPlace)), Record: b.record(inPlace), State: b.state, Next: b.Next(outDir, inPlace)}
		err = folder.Write(outDir, contents, w.stateFile, changes)
	}
	if errors.Is(err, atomicfile.ErrChanged) {
		w.rereadProgram()
		return fmt.Errorf("%w; nothing was written, so look at the change and export again", err)
	}
	if err == nil && len(changes) > 0 {
		w.rereadProgram()
	}
	return err
}

// CheckFolder returns the error that Write may give for outDir, so that long work need not
// end in it.
func CheckFolder(outDir, stateFile string) error {
	return folder.Check(cmp.Or(outDir, DefaultFolder), stateFile)
}

// patchText returns what code.patch holds. Beside an edited program it is the record of what was
// done, which is of no use unless it is whole.
func (b *Bundle) patchText(inPlace bool) string {
	if inPlace && b.Counts.InPlaceOnly > 0 {
		return ""
	}
	return b.Patch
}

// record returns the changed lines of an edit in place that code.patch cannot show, without their secrets.
func (b *Bundle) record(inPlace bool) (record []byte) {
	if inPlace && b.patchText(inPlace) == "" {
		for _, file := range b.territory.fromRoot(b.files) {
			record = append(record, patch.Compare(asText(file), &b.secrets).Record()...)
		}
	}
	return record
}

// programChanges returns what writing in place changes. Either way each edited file must still be
// as it was read, or the patch would not apply.
func (b *Bundle) programChanges(inPlace bool) (changes []atomicfile.Change, err error) {
	for _, file := range b.files {
		path, err := b.territory.file(file.Path)
		if err != nil {
			return nil, err
		}
		current, err := os.ReadFile(path)
		switch {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return nil, err
		case inPlace && err == nil && bytes.Equal(current, file.After):
			// This bundle has been written before.
		case err != nil && len(file.Before) > 0, !bytes.Equal(current, file.Before):
			return nil, fmt.Errorf("%s: %w", path, atomicfile.ErrChanged)
		case inPlace:
			changes = append(changes, atomicfile.Change{Path: path, Data: file.After, Mode: 0o666, KeepMode: true, Expect: current, Fresh: current == nil})
		}
	}
	return changes, nil
}
