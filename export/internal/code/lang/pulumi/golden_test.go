package pulumi_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/pulumi"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Each archive holds a program and, before it, paragraphs of edits. Every paragraph is applied to
// the program as it is there, and the golden file beside the archive shows what came of it.
func TestPrograms(t *testing.T) {
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatalf("there are no programs: %v", err)
	}
	for _, file := range archives {
		name := strings.TrimSuffix(filepath.Base(file), ".txtar")
		language := languages[strings.Split(name, "-")[0]]
		t.Run(name, func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			check(t, err)
			files := map[string]string{}
			for _, file := range archive.Files {
				files[file.Name] = string(file.Data)
			}
			editor := open(t, language, t.TempDir(), files)
			windows := open(t, language, t.TempDir(), forWindows(files))
			var report strings.Builder
			for paragraph := range strings.SplitSeq(strings.TrimSpace(string(archive.Comment)), "\n\n") {
				edits := readParagraph(t, &report, editor, paragraph)
				after, outcomes := apply(t, editor, edits...)
				describe(&report, files, after, outcomes)
				if got, _ := apply(t, windows, edits...); !maps.Equal(got, forWindows(after)) {
					t.Errorf("%s\nwith CRLF and a BOM, the result differs: %q", paragraph, got)
				}
				checkSettled(t, language, files, after, edits, outcomes)
			}
			compareGolden(t, name, report.String())
		})
	}
}

func readParagraph(t *testing.T, report *strings.Builder, editor edit.Editor, paragraph string) (edits []edit.Edit) {
	for line := range strings.SplitSeq(paragraph, "\n") {
		fmt.Fprintln(report, line)
		if resource, ok := strings.CutPrefix(line, "configured "); ok {
			value, certain := editor.Configured(resourceOf(resource))
			fmt.Fprintln(report, "  =>", certain, value)
		} else if !strings.HasPrefix(line, "#") {
			edits = append(edits, editOf(t, line))
		}
	}
	return edits
}

func forWindows(files map[string]string) map[string]string {
	converted := map[string]string{}
	for name, text := range files {
		converted[name] = source.BOM + strings.ReplaceAll(text, "\n", "\r\n")
	}
	return converted
}

func describe(report *strings.Builder, before, after map[string]string, outcomes []edit.Outcome) {
	for _, o := range outcomes {
		if o.Refusal != "" {
			fmt.Fprintf(report, "  refused at %s:%d: %s\n", o.Place.File, o.Place.Line, o.Refusal)
		} else if o.Caveat != "" {
			fmt.Fprintf(report, "  caveat: %s\n", o.Caveat)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		for line := range strings.Lines(string(diff.Diff(name, []byte(before[name]), name, []byte(after[name])))) {
			if (line[0] == '+' || line[0] == '-') && !strings.HasPrefix(line, "--- ") {
				report.WriteString(line)
			}
		}
	}
	report.WriteString("\n")
}

// checkSettled applies the edits to their own result, which must change nothing and refuse nothing new.
func checkSettled(t *testing.T, language *form.Language, before, after map[string]string, edits []edit.Edit, first []edit.Outcome) {
	if len(after) == 0 {
		return
	}
	files := maps.Clone(before)
	maps.Copy(files, after)
	again, second := apply(t, open(t, language, t.TempDir(), files), edits...)
	if len(again) > 0 {
		t.Errorf("a second export of %s changes more: %v", edits[0].Path, again)
	}
	for i, outcome := range second {
		if outcome.Refusal != "" && first[i].Refusal == "" && edits[i].Resource.Source.File == "" {
			t.Errorf("a second export of %s is refused: %s", edits[i].Path, outcome.Refusal)
		}
	}
}

func compareGolden(t *testing.T, name, got string) {
	file := filepath.Join("testdata", name+".golden")
	if *update {
		check(t, os.WriteFile(file, []byte(got), 0o644))
	}
	want, err := os.ReadFile(file)
	check(t, err)
	if got != string(want) {
		t.Errorf("run with -update if this is meant:\n%s", diff.Diff(file, want, "got", []byte(got)))
	}
}

func TestSnippets(t *testing.T) {
	var edits []edit.Edit
	for _, line := range []string{
		`set Group/web minSize 2`,
		`set Group/web launchTemplate.version "$Latest \"${x}\"\n"`,
		`set Group/web trafficSources [{"identifier":"a","type":null}]`,
		`set Group/web metadataOptions {"httpTokens":"required"}`,
		`set Group/web labels["a.b/c"] "d"`,
		`set Group/web ["x\n\u0001()"] 1`,
		`remove Group/web availabilityZones`,
		`ignore Group/web forceDelete`,
		`ignore Group/web labels["a.b/c"]`,
	} {
		edits = append(edits, editOf(t, line))
	}
	var report strings.Builder
	for _, name := range slices.Sorted(maps.Keys(languages)) {
		fmt.Fprintf(&report, "== %s\n%s", name, pulumi.Snippet(languages[name], edits))
	}
	compareGolden(t, "snippets", report.String())
}
