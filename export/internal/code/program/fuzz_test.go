package program_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// No file makes an editor panic, and whatever it changes it changes only once.
func FuzzEdit(f *testing.F) {
	order := slices.Sorted(maps.Keys(languages))
	for i, name := range order {
		archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
		check(f, err)
		f.Add(uint8(i), string(archive.Files[0].Data))
		f.Add(uint8(i), strings.Replace(frames[name].before, `"q"`, `"orders"`, 1)+frames[name].after)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, which uint8, code string) {
		name := order[int(which)%len(order)]
		var edits []edit.Edit
		for _, line := range []string{
			`set Queue/orders delaySeconds 1`, `set Queue/orders tags["a"] "b"`, `remove Queue/orders fifoQueue`,
			`ignore Queue/orders name`, `set Group/web vpcZoneIdentifiers ["s-1","s-3"] ["s-1","s-2"]`,
		} {
			edits = append(edits, editOf(t, line))
		}
		editor := open(t, languages[name], dir, map[string]string{frames[name].file: code})
		editor.Configured(edits[0].Resource)
		after, _ := apply(t, editor, edits...)
		if len(after) == 0 {
			return
		}
		if again, _ := apply(t, open(t, languages[name], dir, after), edits...); len(again) > 0 {
			t.Errorf("a second export changes %q to %q", after, again)
		}
	})
}

// estate returns 500 files of ten queues, and an edit for each queue.
func estate(b *testing.B) (string, []edit.Edit) {
	files := map[string]string{}
	var edits []edit.Edit
	for i := range 5000 {
		file, name := fmt.Sprintf("part%d.ts", i/10), fmt.Sprint("queue-", i)
		files[file] += "new aws.sqs.Queue(\"" + name + "\", {\n    delaySeconds: 1,\n    tags: { team: \"shop\" },\n});\n"
		edits = append(edits, edit.Edit{Resource: resourceOf("Queue/" + name), Path: model.Path{}.Name("fifoQueue"), Value: model.BoolValue(true)})
	}
	dir := b.TempDir()
	open(b, languages["typescript"], dir, files)
	return dir, edits
}

func BenchmarkExport5000Edits(b *testing.B) {
	dir, edits := estate(b)
	for b.Loop() {
		if files, _ := apply(b, open(b, languages["typescript"], dir, nil), edits...); len(files) != 500 {
			b.Fatalf("%d files changed", len(files))
		}
	}
}

func BenchmarkPreviewOneEdit(b *testing.B) {
	dir, edits := estate(b)
	editor := open(b, languages["typescript"], dir, nil)
	apply(b, editor, edits[0])
	for b.Loop() {
		apply(b, editor, edits[2500])
	}
}

func BenchmarkLongList(b *testing.B) {
	var code []string
	var old, live []model.Value
	for i := range 10_000 {
		code = append(code, fmt.Sprintf(`"%d"`, i))
		old, live = append(old, model.StringValue(fmt.Sprint(i))), append(live, model.StringValue(fmt.Sprint(2*i)))
	}
	editor := open(b, languages["typescript"], b.TempDir(), map[string]string{"index.ts": `new aws.sqs.Queue("q", { ids: [` + strings.Join(code, ", ") + `] })`})
	e := edit.Edit{Resource: resourceOf("Queue/q"), Path: model.Path{}.Name("ids"), Old: model.ListValue(old...), Value: model.ListValue(live...)}
	for b.Loop() {
		if files, outcomes := apply(b, editor, e); len(files) != 1 {
			b.Fatal(outcomes)
		}
	}
}
