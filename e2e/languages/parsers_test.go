//go:build e2e

package languages

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var corpus = flag.String("corpus", "", "a `folder` of further source files to hold the parsers against")

// piece is the byte range of an expression.
type piece struct {
	Start, End int
	Text       *string // of a string
	Closed     bool    // what lies inside it is not listed
}

type parsed struct {
	File, Fault string
	Pieces      []piece
}

// TestParsers holds each of settle's parsers against the language's own. They must agree on where
// each call, list, object and literal lies, and on what each string says. With any one comma
// deleted, a file that the language refuses must be refused.
func TestParsers(t *testing.T) {
	ours := command{build(t, "./export/internal/code/lang/internal/ranges")}
	tools := glob(t, "testdata/parsers")[0]
	for suffix, parser := range map[string]func(*testing.T) command{
		".py":   func(*testing.T) command { return command{"python3", tools + "/ranges.py"} },
		".java": func(*testing.T) command { return command{"java", tools + "/Ranges.java"} },
		".cs": func(t *testing.T) command {
			return compileCSharp(t, []string{tools + "/Ranges.cs"}, installed(t, "dotnet/lib/dotnet/sdk/*/Roslyn/bincore/Microsoft.CodeAnalysis*.dll"))
		},
		".ts": func(t *testing.T) command {
			return command{"NODE_PATH=" + installed(t, "node/node_modules")[0], "node", tools + "/ranges.cjs"}
		},
	} {
		t.Run(suffix[1:], func(t *testing.T) {
			files := sources(t, suffix, "testdata", "../../export/internal/code/lang")
			damaged := withoutAComma(t, files)
			if *corpus != "" {
				files = append(files, sources(t, suffix, *corpus)...)
			}
			names := strings.Join(slices.Concat(files, damaged), "\n") + "\n"
			got, want := decodeLines[parsed](t, ours.run(t, ".", names)), decodeLines[parsed](t, parser(t).run(t, ".", names))
			ranges, refused := 0, 0
			for i, theirs := range want {
				switch whole := i < len(files); {
				case theirs.Fault == "" && whole && got[i].Fault != "":
					t.Errorf("%s is refused: %s", theirs.File, got[i].Fault)
				case theirs.Fault == "" && whole:
					ranges += compareRanges(t, got[i], theirs)
				case theirs.Fault != "" && !whole && got[i].Fault == "":
					t.Errorf("%s is accepted, but: %s", filepath.Base(theirs.File), theirs.Fault)
				case theirs.Fault != "" && !whole:
					refused++
				}
			}
			if t.Logf("%d ranges in %d files agree; both refuse %d of %d with a comma deleted", ranges, len(files), refused, len(damaged)); ranges < 50 || refused < 20 {
				t.Error("too little was compared")
			}
		})
	}
}

func sources(t *testing.T, suffix string, folders ...string) (names []string) {
	for _, folder := range folders {
		check(t, filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && strings.HasSuffix(name, suffix) {
				names = append(names, name)
			}
			return err
		}))
	}
	return names
}

// withoutAComma writes a copy of each file for each of its commas, and returns the copies' names.
func withoutAComma(t *testing.T, files []string) (names []string) {
	dir := t.TempDir()
	for _, file := range files {
		code, err := os.ReadFile(file)
		check(t, err)
		for i, c := range code {
			if c == ',' {
				line := 1 + strings.Count(string(code[:i]), "\n")
				names = append(names, filepath.Join(dir, fmt.Sprintf("line-%d-byte-%d-%s", line, i, filepath.Base(file))))
				check(t, os.WriteFile(names[len(names)-1], slices.Concat(code[:i], code[i+1:]), 0o644))
			}
		}
	}
	return names
}

// compareRanges checks that each of our pieces is one of theirs, and returns how many there are.
func compareRanges(t *testing.T, ours, theirs parsed) (count int) {
	code, err := os.ReadFile(ours.File)
	check(t, err)
	known := map[[2]int]piece{}
	var closed []piece
	for _, p := range theirs.Pieces {
		if at := [2]int{p.Start, p.End}; known[at].Text == nil {
			known[at] = p
		}
		if p.Closed {
			closed = append(closed, p)
		}
	}
	for _, p := range ours.Pieces {
		switch same, ok := known[[2]int{p.Start, p.End}]; {
		case !ok && slices.ContainsFunc(closed, func(c piece) bool { return c.Start <= p.Start && p.End <= c.End }):
		case !ok:
			t.Errorf("%s: no expression spans just %.80q", ours.File, code[p.Start:p.End])
		case p.Text != nil && same.Text != nil && *p.Text != *same.Text:
			t.Errorf("%s: %.80s is read as %.80q, want %.80q", ours.File, code[p.Start:p.End], *p.Text, *same.Text)
		default:
			count++
		}
	}
	return count
}
