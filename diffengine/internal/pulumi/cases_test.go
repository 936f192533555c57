package pulumi_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// inputs returns the name of every file of Pulumi's among the cases.
func inputs(t testing.TB) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(cases), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "program" || strings.HasPrefix(name, "terraform-") || name == "services" || name == "core/instance-replaced-after-import"):
			return fs.SkipDir
		case slices.Contains([]string{".json", ".jsonl", ".txt"}, path.Ext(name)) &&
			!slices.Contains([]string{"expected.json", "commands.txt", "import-file.json"}, entry.Name()):
			names = append(names, name)
		}
		return nil
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d inputs: %v", len(names), err)
	}
	return names
}

const clippedTable = "pulumi-runs/sdkv2-bridge-after-import/more/preview-table-tty.txt"

func TestEveryInputLoadsWhole(t *testing.T) {
	for _, name := range inputs(t) {
		d, err := tryLoad(fixture(t, name))
		if err != nil || d.Tool != model.Pulumi {
			t.Errorf("%s: %v", name, err)
			continue
		}
		// The digest of a refresh counts updates that it does not show, and that of an import has no values.
		lacks := name == clippedTable || d.RefreshOnly && d.Form == diff.JSON ||
			slices.ContainsFunc(d.Gaps, func(w model.Warning) bool { return strings.Contains(w.Message, "compares nothing") })
		if len(d.Gaps) > 0 != lacks {
			t.Errorf("%s: %v", name, d.Gaps)
		}
		checkContract(t, d)
	}
}

func TestLabelledPropertiesAreRead(t *testing.T) {
	for _, name := range inputs(t) {
		folder, file := path.Split(name)
		if !strings.HasPrefix(file, "input.") {
			continue
		}
		var labels struct {
			Findings []struct {
				Resource, Path, Class string
				AbsentFrom            []string `json:"absent_from"`
			}
		}
		if err := json.Unmarshal([]byte(fixture(t, folder+"expected.json")), &labels); err != nil {
			t.Fatal(err)
		}
		d := load(t, fixture(t, name))
		for _, label := range labels.Findings {
			r := resource(t, d, label.Resource)
			changed := slices.ContainsFunc(r.Changes, func(c diff.Change) bool { return c.Name == label.Path })
			showsNothing := d.Form == diff.Text && r.Action == model.ActionUpdate && len(r.Changes) == 0
			if !changed && len(r.Problems) == 0 && !showsNothing && !slices.Contains(label.AbsentFrom, file) {
				t.Errorf("%s: nothing of %s.%s", name, label.Resource, label.Path)
			}
		}
	}
}

func TestFormsOfOneRunAgree(t *testing.T) {
	sameRun := []string{
		"input.json", "input.txt", "preview.grpc.jsonl", "preview-streaming.jsonl", "preview-table.txt", "preview-table-tty.txt",
		"preview-diff-color.txt", "preview-full-output.txt", "preview-show-secrets.json", "saved-plan.json",
		"preview-replacement-steps.json", "preview-replacement-steps.txt",
	}
	for _, name := range inputs(t) {
		parts := strings.Split(name, "/")
		if parts[0] != "pulumi-runs" || !slices.Contains(sameRun, path.Base(name)) {
			continue
		}
		events, d := load(t, fixture(t, path.Join(parts[0], parts[1], "input.jsonl"))), load(t, fixture(t, name))
		if d.Failed != events.Failed {
			t.Errorf("%s: failed is %v", name, d.Failed)
		}
		for _, want := range events.Resources {
			if want.Action == model.ActionNone && !want.Importing && len(want.Problems) == 0 {
				continue
			}
			got := resource(t, d, want.Name)
			if got.Action != want.Action || got.Importing != want.Importing {
				t.Errorf("%s: %s is %s, importing %v", name, want.Name, got.Action, got.Importing)
			}
			if d.Form >= diff.SavedPlan && len(want.Problems) == 0 && got.ProviderVersion != want.ProviderVersion {
				t.Errorf("%s: %s has provider version %q", name, want.Name, got.ProviderVersion)
			}
			if d.Form >= diff.GRPCLog && !slices.Equal(changedNames(got), changedNames(want)) {
				t.Errorf("%s: %s changes %v, want %v", name, want.Name, changedNames(got), changedNames(want))
			}
			// A saved plan lists dropped inputs whether or not they differ, and a replacement's text all outputs.
			for _, property := range changedNames(got) {
				if d.Form != diff.SavedPlan && want.Action != model.ActionReplace && !slices.Contains(changedNames(want), property) {
					t.Errorf("%s: %s also changes %s", name, want.Name, property)
				}
			}
		}
	}
}

func changedNames(r *diff.Resource) (names []string) {
	for _, change := range r.Changes {
		names = append(names, change.Name)
	}
	return names
}

func TestOddlySavedFilesReadLikeCleanOnes(t *testing.T) {
	prefixed := func(prefix string) func(string) string {
		return func(text string) string {
			return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix)
		}
	}
	ways := map[string]func(string) string{
		"CRLF and a mark": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"PowerShell": func(text string) string {
			text, _ = charmap.CodePage437.NewDecoder().String(text)
			text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return text
		},
		"ticket":   func(text string) string { return "Hello,\nwe get this:\n```\n" + text + "\n```\nIs it safe?\nThanks" },
		"quoted":   prefixed("> "),
		"CI":       prefixed("2025-03-11T14:02:51.0311433Z "),
		"Jenkins":  prefixed("14:02:51  "),
		"web page": func(text string) string { return strings.ReplaceAll(text, "  ", "\u00a0 ") },
		"no indentation": func(text string) string {
			var out strings.Builder
			for line := range strings.Lines(text) {
				out.WriteString(strings.TrimLeft(line, " "))
			}
			return out.String()
		},
	}
	for _, name := range inputs(t) {
		text := fixture(t, name)
		isText := path.Ext(name) == ".txt"
		if strings.Contains(text, "\x1b") || strings.HasPrefix(text, "2025") || !isText && !strings.Contains(name, "sdkv2-bridge-after-import/input") {
			continue
		}
		want := describe(load(t, text))
		for way, save := range ways {
			d, err := tryLoad(save(text))
			if err != nil {
				t.Errorf("%s, %s: %v", name, way, err)
			} else if got := describe(d); got != want {
				t.Errorf("%s, %s: got\n%s\nwant\n%s", name, way, got, want)
			}
		}
	}
}

// checkContract tests what package diff promises of every input.
func checkContract(t *testing.T, d *diff.Diff) {
	t.Helper()
	addresses := map[string]bool{}
	for _, r := range d.Resources {
		if addresses[r.Address] || r.Action == "" {
			t.Errorf("%q is listed twice or has no action", r.Address)
		}
		addresses[r.Address] = true
		for i, change := range r.Changes {
			if i > 0 && r.Changes[i-1].Name >= change.Name {
				t.Errorf("%s: %q is out of order", r.Address, change.Name)
			}
			for _, at := range slices.Concat(change.Marks().Paths, change.Marks().Replace, change.Marks().Defaulted) {
				if at.Root() != change.Name {
					t.Errorf("%s: path %s is not in %s", r.Address, at, change.Name)
				}
			}
			if change.Name == "__defaults" || hasDefaults(change.Live) || hasDefaults(change.Planned) {
				t.Errorf("%s: %s has bookkeeping", r.Address, change.Name)
			}
		}
		if r.Context != nil {
			if live, planned := r.Context(); hasDefaults(live) || hasDefaults(planned) {
				t.Errorf("%s: the context has bookkeeping", r.Address)
			}
		}
	}
	for _, gap := range d.Gaps {
		if gap.Effect.Gravity() < model.EffectUpdate.Gravity() {
			t.Errorf("gap %q reads as harmless", gap.Message)
		}
	}
}

func hasDefaults(value model.Value) bool {
	return slices.ContainsFunc(value.Fields(), func(field model.Field) bool { return field.Name == "__defaults" || hasDefaults(field.Value) })
}
