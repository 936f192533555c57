package folder

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"

	"example.com/settle/internal/base/atomicfile"
)

const ignoreName = ".gitignore"

// ignored is what a folder's .gitignore gains before a state is written there.
const ignored = "# States hold secrets.\n/" + StateName + "\n/backup-*.json\n"

// keepOutOfGit has git ignore the state and its backups. That does nothing for a file that git
// tracks already.
func (p *planner) keepOutOfGit() error {
	if exec.Command("git", "-C", p.dir, "ls-files", "--error-unmatch", StateName).Run() == nil {
		return fmt.Errorf("git tracks its %s, and a state holds secrets (`git rm --cached` ends that)", StateName)
	}
	path := filepath.Join(p.dir, ignoreName)
	old, exists, err := readExisting(path)
	switch {
	case err != nil:
		return err
	case exists && old == nil:
		return errors.New("its " + ignoreName + " is not a regular file")
	case bytes.Contains(bytes.ReplaceAll(old, []byte("\r"), nil), []byte(ignored)):
		return nil
	}
	data := bytes.Clone(old)
	if len(data) > 0 && !bytes.HasSuffix(data, []byte("\n")) {
		data = append(data, '\n')
	}
	p.changes = append(p.changes, atomicfile.Change{Path: path, Data: append(data, ignored...), Mode: 0o644, KeepMode: true, Expect: old, Fresh: !exists})
	return nil
}

// BackUp keeps a state in an export's folder, under a name of its own, and returns the file.
func BackUp(dir string, state []byte) (string, error) {
	sum, p := sha256.Sum256(state), &planner{dir: dir}
	path := filepath.Join(dir, fmt.Sprintf("backup-%x.json", sum[:6]))
	if err := p.keepOutOfGit(); err != nil {
		return "", fmt.Errorf("cannot keep a backup in %s: %w", dir, err)
	}
	return path, atomicfile.Commit(append(p.changes, atomicfile.Change{Path: path, Data: state, Mode: 0o600})...)
}
