package read

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/diff"
)

const casesFolder = "../../../testdata/cases"

func caseText(t testing.TB, name string) string {
	t.Helper()
	return fileText(t, filepath.Join(casesFolder, name))
}

func fileText(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// caseFiles returns the names below casesFolder that match a pattern, of which there must be some.
func caseFiles(t testing.TB, pattern string) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(casesFolder), pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("no case matches %s: %v", pattern, err)
	}
	return names
}

func diffOf(t testing.TB, text string) *diff.Diff {
	t.Helper()
	d, err := Diff(t.Context(), "input", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// outline renders what the rules would see of a diff.
func outline(d *diff.Diff) string {
	var out strings.Builder
	fmt.Fprintln(&out, d.Tool, d.Form, d.Failed, d.Gaps, d.Problems)
	for _, r := range d.Resources {
		fmt.Fprintln(&out, r.Address, r.Action, r.Importing, r.ID, r.Changes, r.Drift, r.Problems)
	}
	return out.String()
}
