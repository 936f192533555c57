package pulumi_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// large returns a program of files with ten resources each, half of them rows of a table, and an
// edit for each resource.
func large(files int) (map[string]string, []edit.Edit) {
	program := map[string]string{"Pulumi.prod.yaml": "config: {}\n"}
	var index strings.Builder
	var edits []edit.Edit
	for f := range files {
		fmt.Fprintf(&index, "import \"./parts/part%d\";\n", f)
		code, rows := "import * as aws from \"@pulumi/aws\";\nconst tags = { team: \"shop\" };\n", ""
		for i := range 10 {
			name := fmt.Sprint("thing-", f, "-", i)
			if i%2 == 0 {
				code += fmt.Sprintf("new aws.Thing(%q, {\n    size: 1,\n    tags,\n});\n", name)
			} else {
				rows += fmt.Sprintf("    { name: %q, size: 1 },\n", name)
			}
			edits = append(edits, edit.Edit{Resource: thing(name), Path: model.Path{}.Name("size"), Old: model.NumberValue("1"), Value: model.NumberValue("2")})
		}
		program[fmt.Sprintf("parts/part%d.ts", f)] = code + "[\n" + rows + "].forEach(row => new aws.Thing(row.name, { size: row.size, tags }));\n"
	}
	program["index.ts"] = index.String()
	return program, edits
}

func BenchmarkExport(b *testing.B) {
	for _, files := range []int{50, 500} {
		b.Run(fmt.Sprint(10*files, "-edits"), func(b *testing.B) {
			program, edits := large(files)
			dir := b.TempDir()
			inTypeScript.EditorIn(b, dir, program)
			for b.Loop() {
				if after, outcomes := apply(b, inTypeScript.EditorIn(b, dir, nil), edits...); len(after) != files {
					b.Fatal(len(after), outcomes[0])
				}
			}
		})
	}
}

func BenchmarkPreviewOneEditOf5000(b *testing.B) {
	program, edits := large(500)
	editor := inTypeScript.Editor(b, program)
	apply(b, editor, edits[0])
	for b.Loop() {
		apply(b, editor, edits[2501])
	}
}

// Of all that the editor does, only this comes before the first screen, and only for a resource that a provider refuses.
func BenchmarkConfiguredAmong2000Files(b *testing.B) {
	program, edits := large(2000)
	dir := b.TempDir()
	inTypeScript.EditorIn(b, dir, program)
	for b.Loop() {
		inTypeScript.EditorIn(b, dir, nil).Configured(edits[0].Resource)
	}
}

// table returns a program that makes a resource of each row of one table, and an edit for each. A row is a format for its number.
func table(rows int, file, head, row, tail string, more map[string]string) (map[string]string, []edit.Edit) {
	var text strings.Builder
	var edits []edit.Edit
	for i := range rows {
		fmt.Fprintf(&text, row, i)
		edits = append(edits, edit.Edit{
			Resource: thing(fmt.Sprint("t", i)), Path: model.Path{}.Name("size"), Old: model.NumberValue("1"), Value: model.NumberValue(fmt.Sprint(2 + i%2)),
		})
	}
	program := map[string]string{file: head + text.String() + tail}
	maps.Copy(program, more)
	return program, edits
}

const (
	importsSDK = "import * as pulumi from \"@pulumi/pulumi\";\nimport * as aws from \"@pulumi/aws\";\n"
	eachRow    = ".forEach(row => new aws.Thing(row.name, { size: row.size ?? 1 }));\n"
)

func BenchmarkExportOneTable(b *testing.B) {
	readsConfig := map[string]string{"index.ts": importsSDK + `new pulumi.Config().requireObject<any[]>("rows")` + eachRow}
	for _, c := range []struct {
		name, file, head, row, tail string
		more                        map[string]string
	}{
		{"rows", "index.ts", importsSDK + "[\n", "{ name: \"t%d\", size: 1 },\n", "]" + eachRow, nil},
		{"missing-keys", "index.ts", importsSDK + "const rows: any[] = [\n", "{ name: \"t%d\" },\n", "];\nrows" + eachRow, nil},
		{"config", "Pulumi.dev.yaml", "config:\n  p:rows:\n", "    - name: t%d\n      size: 1\n", "", readsConfig},
	} {
		for _, rows := range []int{500, 5000} {
			b.Run(fmt.Sprint(c.name, "-", rows), func(b *testing.B) {
				program, edits := table(rows, c.file, c.head, c.row, c.tail, c.more)
				dir := b.TempDir()
				inTypeScript.EditorIn(b, dir, program)
				for b.Loop() {
					if after, outcomes := apply(b, inTypeScript.EditorIn(b, dir, nil), edits...); len(after) != 1 {
						b.Fatal(len(after), outcomes[0])
					}
				}
			})
		}
	}
}
